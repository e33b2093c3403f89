//! Our client's connection: from the login server into the world, on threads of its own.

mod login;
mod session;

use std::fmt;
use std::time::Duration;

use lanthorn_core::journal::Journal;
use lanthorn_wire::intercept::{self, Interceptor};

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

pub(crate) type Link = intercept::Link<ClientPacket>;

/// Starts to connect, and returns at once.
pub(crate) fn connect(journal: Journal, options: LinkOptions) -> Link {
    let dialect = options.dialect;
    let interceptor = Interceptor::new(journal, dialect.protocol(), options.seed);
    Link::start(interceptor, move |packet| packet.to_packet(dialect), move |tether| session::run(tether, &options))
}
