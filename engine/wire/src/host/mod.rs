//! What every game's sandbox has: its port, its threads and its options.

mod content;

use std::io;
use std::net::{Ipv4Addr, Shutdown, SocketAddrV4, TcpListener, TcpStream};
use std::sync::{Arc, Weak, mpsc};
use std::thread;
use std::time::Duration;

use lanthorn_core::clock::Clock;
use lanthorn_core::problem::Problem;
use parking_lot::Mutex;

pub use self::content::{CONTENT_FILE, StartingPlace, content_file};

/// How often a clock is looked at that does not tell when it advances.
const TICK: Duration = Duration::from_millis(25);

/// How a sandbox is run.
#[derive(Clone, Debug)]
pub struct Options<Dialect> {
    /// The port on 127.0.0.1 that clients first connect to. With 0 the system picks a free one.
    pub port: u16,
    /// The dialect to speak.
    pub dialect: Dialect,
    /// Its only source of time.
    pub clock: Clock,
    /// Its only source of chance.
    pub seed: u64,
}

/// A port on loopback that is not served yet.
pub struct Listener {
    socket: TcpListener,
    address: SocketAddrV4,
}

/// A port that is being served. Dropping it closes the port and every connection.
pub struct Host {
    address: SocketAddrV4,
    /// `None` once it has stopped.
    connections: Arc<Mutex<Option<Vec<Weak<TcpStream>>>>>,
}

impl Listener {
    /// Takes `port` on 127.0.0.1. With 0 the system picks a free one.
    pub fn bind(port: u16) -> Result<Self, Problem> {
        let wanted = SocketAddrV4::new(Ipv4Addr::LOCALHOST, port);
        let failed =
            |error: io::Error| Problem::error(format!("the sandbox cannot listen here: {error}")).about(wanted);
        let socket = TcpListener::bind(wanted).map_err(failed)?;
        let port = socket.local_addr().map_err(failed)?.port();
        Ok(Self { socket, address: SocketAddrV4::new(Ipv4Addr::LOCALHOST, port) })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddrV4 {
        self.address
    }

    /// The socket, for a sandbox that has threads of its own.
    pub fn into_socket(self) -> TcpListener {
        self.socket
    }

    /// Gives each connection to `serve`, on a thread of its own.
    pub fn serve(self, serve: impl Fn(TcpStream) + Send + Sync + 'static) -> Host {
        let host = Host { address: self.address, connections: Arc::new(Mutex::new(Some(Vec::new()))) };
        let (connections, serve) = (Arc::clone(&host.connections), Arc::new(serve));
        thread::spawn(move || {
            for stream in self.socket.incoming().flatten() {
                let Some(open) = &mut *connections.lock() else { break };
                let (Ok(handle), serve) = (stream.try_clone().map(Arc::new), Arc::clone(&serve)) else { continue };
                open.retain(|other| other.strong_count() > 0);
                open.push(Arc::downgrade(&handle));
                thread::spawn(move || {
                    serve(stream);
                    drop(handle);
                });
            }
        });
        host
    }
}

impl Host {
    /// Where it listens.
    pub fn address(&self) -> SocketAddrV4 {
        self.address
    }

    /// Calls `tick` as `clock` runs, until this is dropped. A stepped clock does not settle before it has returned.
    pub fn keep_time(&self, clock: &Clock, tick: impl Fn() + Send + 'static) {
        let ((alarm, advances), connections) = (mpsc::channel(), Arc::clone(&self.connections));
        let own_alarm = alarm.clone();
        clock.on_advance(move |hold| alarm.send(hold).is_ok());
        thread::spawn(move || {
            // A real clock drops its alarm, which would end every wait at once.
            let _alarm = own_alarm;
            while connections.lock().is_some() {
                let _hold = advances.recv_timeout(TICK);
                tick();
            }
        });
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        // What is queued for a client still goes out, since only reading ends.
        let open = self.connections.lock().take().unwrap_or_default();
        open.iter().filter_map(Weak::upgrade).for_each(|stream| _ = stream.shutdown(Shutdown::Read));
        // A listener notices only when someone knocks.
        _ = TcpStream::connect(self.address);
    }
}
