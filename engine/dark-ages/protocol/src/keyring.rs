//! Which keys a connection has, learnt from the packets that pass.

use lanthorn_core::journal::{Packet, Sender};
use lanthorn_wire::text;

use crate::cipher::Keys;
use crate::client::ClientRedirected;
use crate::server::{ConnectionInfo, SynchronizeTicks};
use crate::{ClientPacket, Dialect, ENCODING, ServerPacket};

pub(crate) struct Keyring {
    dialect: Dialect,
    /// The keys that hold before any are given.
    initial: Option<Keys>,
    /// The keys that were given.
    given: Option<Keys>,
    /// Whether the connection was seen to begin, so that it is known to have the initial keys until others come.
    pub(crate) seen_opening: bool,
    server_has_encrypted: bool,
}

impl Keyring {
    pub(crate) fn new(dialect: Dialect) -> Self {
        Self { dialect, initial: None, given: None, seen_opening: false, server_has_encrypted: false }
    }

    /// Takes the keys from a plain packet that gives some.
    pub(crate) fn learn(&mut self, packet: &Packet) {
        let (seed, key, name) = match (packet.sender, packet.opcode) {
            (Sender::Server, ConnectionInfo::OPCODE) => match ServerPacket::parse(packet, self.dialect) {
                Ok(ServerPacket::ConnectionInfo(info)) => (info.seed, info.key, String::new()),
                _ => return,
            },
            (Sender::Client, ClientRedirected::OPCODE) => match ClientPacket::parse(packet, self.dialect) {
                Ok(ClientPacket::ClientRedirected(ticket)) => (ticket.seed, ticket.key, ticket.name),
                _ => return,
            },
            _ => return,
        };
        if let Some(keys) = Keys::new(seed, &text::encode(ENCODING, &key).0, &name, self.dialect) {
            self.given = Some(keys);
        }
    }

    /// The keys of the next encrypted packet, if they are known or may be `assumed` to be the initial ones.
    #[inline]
    pub(crate) fn choose(&mut self, sender: Sender, opcode: u8, sequence: u8, assumed: bool) -> Option<&Keys> {
        // A Chaos world server sends its first packet as it accepts the connection, before it has been told any key.
        let is_first = sender == Sender::Server && !std::mem::replace(&mut self.server_has_encrypted, true);
        let is_early = is_first && (self.dialect, opcode, sequence) == (Dialect::Chaos, SynchronizeTicks::OPCODE, 0);
        if !is_early && (self.given.is_some() || !(assumed || self.seen_opening)) {
            return self.given.as_ref();
        }
        if self.initial.is_none() {
            self.initial = Keys::initial(self.dialect);
        }
        self.initial.as_ref()
    }
}
