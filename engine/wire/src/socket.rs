//! Packets over a TCP connection.

use std::io::{self, Read as _, Write as _};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use lanthorn_core::clock::{Clock, Pipe};
use lanthorn_core::journal::{Packet, Sender};
use lanthorn_core::problem::Problem;
use parking_lot::Mutex;

use crate::{Codec, Read};

/// How long a peer may take no bytes before it is given up, which bounds what can queue for it.
const WRITE_TIMEOUT: Duration = Duration::from_secs(30);
/// How many bytes that are not frames a peer may send before it is taken to speak something else.
const JUNK_LIMIT: usize = 64 << 10;
const FRAMES_A_WRITE: usize = 256;
/// The time between a busy server's writes. A crowd's steps then share writes, and do not wake three threads each.
const SERVER_GAP: Duration = Duration::from_millis(50);
/// How many writes it may make in a burst before it counts as busy.
const BURST: u32 = 100;

type SharedCodec = Arc<Mutex<Box<dyn Codec>>>;

/// A server as a user names it: what to [`connect`] to, and how to show that.
pub fn server_named(host: &str, port: u16) -> ((String, u16), String) {
    let host = host.trim().trim_matches(['[', ']']);
    let shown = if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") };
    ((host.to_owned(), port), shown)
}

/// Connects to the first of `address`'s hosts that answers within `timeout`. The error is in words for the user.
pub fn connect(address: impl ToSocketAddrs, timeout: Duration) -> Result<TcpStream, Problem> {
    let mut outcome = Err(Problem::error("the host is not known"));
    for candidate in address.to_socket_addrs().into_iter().flatten() {
        outcome = TcpStream::connect_timeout(&candidate, timeout).map_err(|error| match error.kind() {
            io::ErrorKind::ConnectionRefused => Problem::error("the connection was refused; is the server running?"),
            io::ErrorKind::TimedOut => Problem::error("the host did not answer"),
            _ => Problem::error(error),
        });
        if outcome.is_ok() {
            break;
        }
    }
    outcome
}

/// Divides `stream`, whose other end is `peer`, into halves that can be used from different threads.
pub fn split(stream: TcpStream, codec: Box<dyn Codec>, peer: Sender) -> io::Result<(PacketReader, PacketWriter)> {
    split_paced(&Clock::real(), stream, codec, peer, Duration::ZERO)
}

/// The same, and `clock` does not [settle](Clock::settle) until the other end has acted on all that this one sent.
///
/// On a real clock, a server that keeps sending more often than every 50 ms has its packets gathered into fewer writes.
pub fn split_on(
    clock: &Clock,
    stream: TcpStream,
    codec: Box<dyn Codec>,
    peer: Sender,
) -> io::Result<(PacketReader, PacketWriter)> {
    let gap = if peer == Sender::Client && clock.is_real() { SERVER_GAP } else { Duration::ZERO };
    split_paced(clock, stream, codec, peer, gap)
}

fn split_paced(
    clock: &Clock,
    stream: TcpStream,
    mut codec: Box<dyn Codec>,
    peer: Sender,
    gap: Duration,
) -> io::Result<(PacketReader, PacketWriter)> {
    let (here, there) = (stream.local_addr()?.port(), stream.peer_addr().map_or(0, |address| address.port()));
    codec.begin();
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(WRITE_TIMEOUT))?;
    let (codec, mut sink) = (Arc::new(Mutex::new(codec)), stream.try_clone()?);
    let (queue, frames) = mpsc::channel::<Option<Vec<u8>>>();
    thread::Builder::new().name("socket writer".into()).spawn(move || {
        // However writing ends, the shutdown makes the reader report it.
        _ = write_frames(&frames, &mut sink, gap);
        _ = sink.shutdown(Shutdown::Both);
    })?;
    let (pipe, buffer) = (clock.pipe(there, here), Vec::new());
    let reader = PacketReader { stream, codec: codec.clone(), peer, buffer, used: 0, junk: 0, pipe, last_read: 0 };
    Ok((reader, PacketWriter { codec, queue, pipe: clock.pipe(here, there) }))
}

/// Frames that have queued up go out in one write.
fn write_frames(frames: &mpsc::Receiver<Option<Vec<u8>>>, sink: &mut TcpStream, gap: Duration) -> io::Result<()> {
    let (mut is_open, mut paid_until) = (true, Instant::now());
    while is_open && let Ok(Some(mut bytes)) = frames.recv() {
        let mut count = 0;
        for frame in frames.try_iter().take(FRAMES_A_WRITE) {
            count += 1;
            is_open &= frame.is_some();
            bytes.extend(frame.filter(|_| is_open).unwrap_or_default());
        }
        sink.write_all(&bytes)?;
        if count < FRAMES_A_WRITE {
            let now = Instant::now();
            paid_until = paid_until.max(now) + gap;
            thread::sleep((paid_until - now).saturating_sub(gap * BURST));
        }
    }
    Ok(())
}

/// The receiving half of a connection.
pub struct PacketReader {
    stream: TcpStream,
    codec: SharedCodec,
    peer: Sender,
    buffer: Vec<u8>,
    /// How much of the buffer has been made into packets.
    used: usize,
    /// How many bytes since the last packet were not frames.
    junk: usize,
    pipe: Pipe,
    /// These bytes count as consumed once more are asked for, since their packets have been handed on by then.
    last_read: usize,
}

impl Drop for PacketReader {
    fn drop(&mut self) {
        self.pipe.close();
    }
}

impl PacketReader {
    /// Who is at the other end.
    pub fn peer(&self) -> Sender {
        self.peer
    }

    /// Waits for the next packet. There is none once either end has closed the connection between packets.
    pub fn read(&mut self) -> io::Result<Option<Packet>> {
        loop {
            let read = self.codec.lock().read(self.peer, &self.buffer[self.used..]);
            match read {
                Read::Packet(packet, length) => {
                    (self.used, self.junk) = (self.used + length, 0);
                    return Ok(Some(packet));
                }
                Read::Preamble(length) => self.used += length,
                Read::Junk(length) if self.junk + length > JUNK_LIMIT => return Err(self.foreign()),
                Read::Junk(length) => (self.used, self.junk) = (self.used + length, self.junk + length),
                Read::Incomplete if self.fill()? > 0 => {}
                Read::Incomplete if self.junk > 0 => return Err(self.foreign()),
                Read::Incomplete if self.buffer.is_empty() => return Ok(None),
                Read::Incomplete => return Err(self.fault("closed the connection in the middle of a packet")),
            }
        }
    }

    fn fill(&mut self) -> io::Result<usize> {
        self.buffer.drain(..std::mem::take(&mut self.used));
        self.pipe.consumed(std::mem::take(&mut self.last_read));
        let mut chunk = [0; 8192];
        loop {
            match self.stream.read(&mut chunk) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => {
                    self.last_read = result?;
                    self.buffer.extend(&chunk[..self.last_read]);
                    return Ok(self.last_read);
                }
            }
        }
    }

    fn foreign(&self) -> io::Error {
        self.fault("does not speak this game's protocol")
    }

    fn fault(&self, deed: &str) -> io::Error {
        io::Error::new(io::ErrorKind::InvalidData, format!("the {} {deed}", self.peer))
    }
}

/// The sending half of a connection. It never waits for the socket. The connection closes with the last clone.
#[derive(Clone)]
pub struct PacketWriter {
    codec: SharedCodec,
    queue: mpsc::Sender<Option<Vec<u8>>>,
    pipe: Pipe,
}

impl PacketWriter {
    /// Queues `packet`. It fails only where the packet is too long; a closed connection is for the reader to report.
    pub fn send(&self, packet: &Packet) -> Result<(), Problem> {
        // The lock is held until the frame is queued, so that frames leave in the order of their sequence numbers.
        let (mut codec, mut frame) = (self.codec.lock(), Vec::new());
        codec.write(packet, &mut frame)?;
        self.pipe.sent(frame.len());
        _ = self.queue.send(Some(frame));
        Ok(())
    }

    /// Closes the connection once what is queued has been sent.
    pub fn close(&self) {
        _ = self.queue.send(None);
    }
}
