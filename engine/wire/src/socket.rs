//! Packets over a TCP connection.

use std::io::{self, Read as _, Write as _};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use lanthorn_core::journal::{Packet, Sender};
use lanthorn_core::problem::Problem;
use parking_lot::Mutex;

use crate::{Codec, Read};

/// How long a peer may take no bytes before it is given up, which bounds what can queue for it.
const WRITE_TIMEOUT: Duration = Duration::from_secs(30);
/// How many bytes that are not frames a peer may send before it is taken to speak something else.
const JUNK_LIMIT: usize = 64 << 10;

type SharedCodec = Arc<Mutex<Box<dyn Codec>>>;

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
pub fn split(stream: TcpStream, mut codec: Box<dyn Codec>, peer: Sender) -> io::Result<(PacketReader, PacketWriter)> {
    codec.begin();
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(WRITE_TIMEOUT))?;
    let (codec, mut sink) = (Arc::new(Mutex::new(codec)), stream.try_clone()?);
    let (queue, frames) = mpsc::channel::<Option<Vec<u8>>>();
    thread::Builder::new().name("socket writer".into()).spawn(move || {
        // However writing ends, the shutdown makes the reader report it.
        _ = frames.iter().map_while(|frame| frame).try_for_each(|frame| sink.write_all(&frame));
        _ = sink.shutdown(Shutdown::Both);
    })?;
    let reader = PacketReader { stream, codec: codec.clone(), peer, buffer: Vec::new(), used: 0, junk: 0 };
    Ok((reader, PacketWriter { codec, queue }))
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
}

impl PacketReader {
    /// Who is at the other end.
    pub fn peer(&self) -> Sender {
        self.peer
    }

    /// Waits for the next packet. There is none once either end has closed the connection.
    pub fn read(&mut self) -> io::Result<Option<Packet>> {
        loop {
            let read = self.codec.lock().read(self.peer, &self.buffer[self.used..]);
            match read {
                Read::Packet(packet, length) => {
                    (self.used, self.junk) = (self.used + length, 0);
                    return Ok(Some(packet));
                }
                Read::Junk(length) if self.junk + length > JUNK_LIMIT => return Err(self.foreign()),
                Read::Junk(length) => (self.used, self.junk) = (self.used + length, self.junk + length),
                Read::Incomplete if self.fill()? > 0 => {}
                Read::Incomplete if self.junk > 0 => return Err(self.foreign()),
                Read::Incomplete => return Ok(None),
            }
        }
    }

    fn fill(&mut self) -> io::Result<usize> {
        self.buffer.drain(..std::mem::take(&mut self.used));
        let mut chunk = [0; 8192];
        loop {
            match self.stream.read(&mut chunk) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result.inspect(|&length| self.buffer.extend(&chunk[..length])),
            }
        }
    }

    fn foreign(&self) -> io::Error {
        io::Error::new(io::ErrorKind::InvalidData, format!("the {} does not speak this game's protocol", self.peer))
    }
}

/// The sending half of a connection. It never waits for the socket. The connection closes with the last clone.
#[derive(Clone)]
pub struct PacketWriter {
    codec: SharedCodec,
    queue: mpsc::Sender<Option<Vec<u8>>>,
}

impl PacketWriter {
    /// Queues `packet`. It fails only where the packet is too long; a closed connection is for the reader to report.
    pub fn send(&self, packet: &Packet) -> Result<(), Problem> {
        // The lock is held until the frame is queued, so that frames leave in the order of their sequence numbers.
        let (mut codec, mut frame) = (self.codec.lock(), Vec::new());
        codec.write(packet, &mut frame)?;
        _ = self.queue.send(Some(frame));
        Ok(())
    }

    /// Closes the connection once what is queued has been sent.
    pub fn close(&self) {
        _ = self.queue.send(None);
    }
}
