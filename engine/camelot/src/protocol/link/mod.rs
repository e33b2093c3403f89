//! Our client's connection, on threads of its own.

mod login;
mod pulse;
mod session;

use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, thread};

use lanthorn_core::game::Status;
use lanthorn_core::journal::Journal;
use lanthorn_core::problem::Problem;
use lanthorn_wire::intercept::{Interceptor, Tether};

use super::{ClientPacket, OpenDaoc};

/// Where to connect, and as whom.
#[derive(Clone)]
pub struct LinkOptions {
    /// The server's name or address.
    pub host: String,
    /// Its port.
    pub port: u16,
    /// The client version to claim: 1127 or 1129.
    pub version: u16,
    /// The account's name.
    pub account: String,
    /// Its password, which goes to the socket and nowhere else.
    pub password: String,
    /// The character to play. Without a name it is the account's first, or a new one named after the account.
    pub character: String,
    /// Whether to make the character if the account lacks it.
    pub create: bool,
    /// How long a server may take over each step before the world, in wall time.
    pub patience: Duration,
}

impl Default for LinkOptions {
    fn default() -> Self {
        let (host, (account, password, character)) = ("127.0.0.1".to_owned(), Default::default());
        let patience = Duration::from_secs(20);
        Self { host, port: 10300, version: 1127, account, password, character, create: false, patience }
    }
}

impl fmt::Debug for LinkOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "LinkOptions({} at {}:{}, ..)", self.account, self.host, self.port)
    }
}

/// A client's connection to a server. It keeps itself alive, and dropping it closes it.
pub(crate) struct Link {
    tether: Arc<Tether>,
}

impl Link {
    /// Starts to connect, and returns at once.
    pub(crate) fn connect(journal: Journal, options: LinkOptions) -> Self {
        let tether = Arc::new(Tether::new(Interceptor::new(journal, Arc::new(OpenDaoc), 0)));
        let running = Arc::clone(&tether);
        if let Err(error) = thread::Builder::new().name("link".into()).spawn(move || session::run(&running, &options)) {
            tether.set_status(Status::Closed(Problem::error(error)));
        }
        Self { tether }
    }

    /// Records `packet` and queues it, without waiting for the socket. On a closed link nothing happens.
    pub(crate) fn send(&self, packet: impl Into<ClientPacket>) {
        self.tether.send(packet.into().to_packet(OpenDaoc));
    }
}

impl Deref for Link {
    type Target = Tether;

    fn deref(&self) -> &Tether {
        &self.tether
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.tether.cut();
    }
}
