//! Our client's connection, on threads of its own.

mod login;
mod pulse;
mod session;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use lanthorn_core::journal::Journal;
use lanthorn_wire::intercept::{self, Interceptor};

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

pub(crate) type Link = intercept::Link<ClientPacket>;

/// Starts to connect, and returns at once.
pub(crate) fn connect(journal: Journal, options: LinkOptions) -> Link {
    let interceptor = Interceptor::new(journal, Arc::new(OpenDaoc), 0);
    Link::start(interceptor, |packet| packet.to_packet(OpenDaoc), move |tether| session::run(tether, &options))
}
