//! A proxy that any client can play through. It follows redirects, and its [`Interceptor`] records what passes.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;
use std::{io, thread};

use lanthorn_core::journal::{Packet, Sender, Tampering};
use lanthorn_core::problem::{Problem, Problems};
use parking_lot::Mutex;

use crate::intercept::{Interceptor, Line, Silence};
use crate::socket;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// More servers than any game has, so that one which redirects without end cannot use up the ports.
const MOST_REDIRECT_TARGETS: usize = 64;
const STOPPED: &str = "the proxy was stopped";

/// A running proxy. Dropping it closes its ports and connections.
pub struct Proxy {
    address: SocketAddr,
    shared: Arc<Shared>,
}

struct Shared {
    interceptor: Interceptor,
    problems: Problems,
    next_seed: AtomicU64,
    stopped: AtomicBool,
    /// For each of our addresses and each server that a redirect has named, where we listen in that server's stead.
    stand_ins: Mutex<BTreeMap<(IpAddr, SocketAddr), SocketAddr>>,
}

impl Proxy {
    /// Listens on `listen` for clients of the server at `upstream`. Whatever is random in frames comes from `seed`.
    ///
    /// `listen` is `HOST:PORT`, or a port alone for loopback. Port 0 takes any that is free.
    pub fn start(listen: &str, upstream: &str, interceptor: Interceptor, seed: u64) -> Result<Self, Problem> {
        let listener = match listen.trim().trim_start_matches(':').parse::<u16>() {
            Ok(port) => TcpListener::bind((Ipv4Addr::LOCALHOST, port)),
            Err(_) => TcpListener::bind(&resolve(listen)?[..]),
        };
        let cannot_listen = |error: io::Error| Problem::error(format!("cannot listen here: {error}")).about(listen);
        let listener = listener.map_err(cannot_listen)?;
        let address = listener.local_addr().map_err(cannot_listen)?;
        let servers = resolve(upstream)?;
        if servers.iter().any(|server| reachable(*server) == reachable(address)) {
            return Err(Problem::error("this is the proxy's own address").about(upstream));
        }
        let shared = Arc::new(Shared {
            interceptor,
            problems: Problems::default(),
            next_seed: AtomicU64::new(seed),
            stopped: AtomicBool::new(false),
            stand_ins: Mutex::default(),
        });
        shared.serve(listener, servers).map_err(cannot_listen)?;
        Ok(Self { address, shared })
    }

    /// Where clients connect.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where rules are set and packets injected.
    pub fn interceptor(&self) -> &Interceptor {
        &self.shared.interceptor
    }

    /// What has gone wrong since it started.
    pub fn problems(&self) -> &Problems {
        &self.shared.problems
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        let stand_ins = self.shared.stand_ins.lock();
        self.shared.stopped.store(true, Ordering::SeqCst);
        // A listener notices that only when it accepts something.
        for address in stand_ins.values().chain([&self.address]) {
            _ = TcpStream::connect_timeout(&reachable(*address), Duration::from_secs(1));
        }
        self.interceptor().connections().into_iter().for_each(|conn| self.interceptor().cut(conn, STOPPED));
    }
}

impl Shared {
    /// Starts a thread that relays each client of `listener` to the first of `servers` that answers.
    fn serve(self: &Arc<Self>, listener: TcpListener, servers: Vec<SocketAddr>) -> io::Result<()> {
        let shared = self.clone();
        let accept = move || {
            for client in listener.incoming().take_while(|_| !shared.stopped.load(Ordering::SeqCst)) {
                let (relaying, servers) = (shared.clone(), servers.clone());
                let relay = |client| {
                    thread::Builder::new().name("proxy".into()).spawn(move || relaying.relay(client, &servers))
                };
                if let Err(error) = client.and_then(relay) {
                    shared.problems.report(Problem::error(format!("cannot accept a client: {error}")));
                    // Running out of sockets makes every try fail at once.
                    thread::sleep(Duration::from_millis(100));
                }
            }
        };
        thread::Builder::new().name("proxy listener".into()).spawn(accept).map(drop)
    }

    fn relay(self: &Arc<Self>, client: TcpStream, servers: &[SocketAddr]) {
        let server = socket::connect(servers, CONNECT_TIMEOUT);
        let peer = server.as_ref().ok().and_then(|server| server.peer_addr().ok()).unwrap_or(servers[0]);
        let mut line = self.interceptor.open(&peer.to_string());
        let outcome = server.and_then(|server| self.carry(&mut line, client, server).map_err(Problem::error));
        let reason = outcome.unwrap_or_else(|problem| {
            self.problems.report(problem.clone().about(peer));
            problem.cause
        });
        line.close(&reason);
    }

    /// Carries packets both ways until the line ends, and says why it did.
    fn carry(self: &Arc<Self>, line: &mut Line, client: TcpStream, server: TcpStream) -> io::Result<String> {
        if self.stopped.load(Ordering::SeqCst) {
            return Ok(STOPPED.to_owned());
        }
        let (shared, our_ip) = (self.clone(), client.local_addr()?.ip().to_canonical());
        let codec = || self.interceptor.protocol().codec(self.next_seed.fetch_add(1, Ordering::Relaxed));
        let (from_client, to_client) = socket::split(client, codec(), Sender::Client)?;
        let (from_server, to_server) = socket::split(server, codec(), Sender::Server)?;
        line.listen(from_client, |packet| packet)?;
        line.listen(from_server, move |packet| shared.problems.ok(shared.follow(&packet, our_ip)).unwrap_or(packet))?;
        loop {
            match line.next(None) {
                Ok(packet) if packet.sender == Sender::Client => _ = self.problems.ok(to_server.send(&packet)),
                Ok(packet) => _ = self.problems.ok(to_client.send(&packet)),
                Err(Silence::Ended(reason)) => return Ok(reason),
                Err(Silence::TimedOut) => {}
            }
        }
    }

    /// `packet`, or if it is a redirect, one that leads to its server by way of a port of ours on `our_ip`.
    fn follow(self: &Arc<Self>, packet: &Packet, our_ip: IpAddr) -> Result<Packet, Problem> {
        let protocol = self.interceptor.protocol();
        let Some(server) = protocol.redirect(packet) else { return Ok(packet.clone()) };
        let stand_in = (self.stand_in(our_ip, server))
            .map_err(|error| Problem::error(format!("cannot follow the redirect: {error}")).about(server))?;
        Ok(Packet { tampering: Some(Tampering::Changed), ..protocol.retarget(packet, stand_in)? })
    }

    fn stand_in(self: &Arc<Self>, our_ip: IpAddr, server: SocketAddr) -> io::Result<SocketAddr> {
        let mut stand_ins = self.stand_ins.lock();
        match stand_ins.get(&(our_ip, server)) {
            Some(known) => return Ok(*known),
            None if self.stopped.load(Ordering::SeqCst) => return Err(io::Error::other(STOPPED)),
            None if stand_ins.len() == MOST_REDIRECT_TARGETS => {
                return Err(io::Error::other("there are too many servers"));
            }
            None => {}
        }
        let listener = TcpListener::bind((our_ip, 0))?;
        let address = listener.local_addr()?;
        self.serve(listener, vec![server])?;
        stand_ins.insert((our_ip, server), address);
        Ok(address)
    }
}

/// The addresses of `HOST:PORT`. There is at least one.
fn resolve(address: &str) -> Result<Vec<SocketAddr>, Problem> {
    let cause = match address.trim().to_socket_addrs().map(Vec::from_iter) {
        Ok(found) if !found.is_empty() => return Ok(found),
        Err(error) if error.kind() == io::ErrorKind::InvalidInput => "this is not an address such as 127.0.0.1:2610",
        _ => "the host is not known",
    };
    Err(Problem::error(cause).about(address))
}

/// An address by which this machine reaches a listener on `address`.
fn reachable(address: SocketAddr) -> SocketAddr {
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST, address.port()).into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST, address.port()).into(),
        _ => address,
    }
}
