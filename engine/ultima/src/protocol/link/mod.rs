//! Our client's connection: from the login server into the world, on threads of its own.

mod login;
mod session;

use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, thread};

use lanthorn_core::game::Status;
use lanthorn_core::journal::Journal;
use lanthorn_core::problem::Problem;
use lanthorn_wire::intercept::{Interceptor, Tether};

use super::{ClientPacket, Dialect};

/// What a client does when the login server sends it on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    /// It connects to the address that it is given, as the original does.
    Reconnect,
    /// It logs in to the game on the connection that it has.
    Stay,
}

/// Where to connect, and as whom.
#[derive(Clone)]
pub struct LinkOptions {
    /// The login server's name or address.
    pub host: String,
    /// Its port.
    pub port: u16,
    /// The client version to claim.
    pub version: String,
    /// The protocol's dialect.
    pub dialect: Dialect,
    /// The account's name.
    pub account: String,
    /// Its password, which goes to the socket and nowhere else.
    pub password: String,
    /// The character to play. Without a name it is the account's first, or a new one named after the account.
    pub character: String,
    /// Whether to make the character if the account lacks it.
    pub create: bool,
    /// Unless this says otherwise, RunUO is reconnected to, and ouo, which may name the wrong port, is stayed with.
    pub passage: Option<Passage>,
    /// Where whatever is random comes from.
    pub seed: u64,
    /// How long a server may take over each step before the world, in wall time.
    pub patience: Duration,
}

impl Default for LinkOptions {
    fn default() -> Self {
        Self {
            host: "127.0.0.1".to_owned(),
            port: 2593,
            version: "2.0.7".to_owned(),
            dialect: Dialect::default(),
            account: String::new(),
            password: String::new(),
            character: String::new(),
            create: false,
            passage: None,
            seed: 0,
            patience: Duration::from_secs(10),
        }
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
    dialect: Dialect,
}

impl Link {
    /// Starts to connect, and returns at once.
    pub(crate) fn connect(journal: Journal, options: LinkOptions) -> Self {
        let tether = Arc::new(Tether::new(Interceptor::new(journal, options.dialect.protocol(), options.seed)));
        let (running, dialect) = (Arc::clone(&tether), options.dialect);
        if let Err(error) = thread::Builder::new().name("link".into()).spawn(move || session::run(&running, &options)) {
            tether.set_status(Status::Closed(Problem::error(error)));
        }
        Self { tether, dialect }
    }

    /// Records `packet` and queues it, without waiting for the socket. On a closed link nothing happens.
    pub(crate) fn send(&self, packet: impl Into<ClientPacket>) {
        self.tether.send(packet.into().to_packet(self.dialect));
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
