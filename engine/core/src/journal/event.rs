use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::clock::Time;
use crate::input::Action;

/// A connection's number in its journal: from 0, in order of opening.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ConnId(pub u32);

impl fmt::Display for ConnId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Who sent a packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sender {
    /// The player's side.
    Client,
    /// The other side.
    Server,
}

impl fmt::Display for Sender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Client => "client",
            Self::Server => "server",
        })
    }
}

/// A packet in plaintext. It is decoded on demand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packet {
    /// Who sent it.
    pub sender: Sender,
    /// Which kind it is.
    pub opcode: u8,
    /// Its bytes, without framing, opcode, sequence or padding.
    pub body: Arc<[u8]>,
}

impl Packet {
    /// A packet as it was sent.
    pub fn new(sender: Sender, opcode: u8, body: impl Into<Arc<[u8]>>) -> Self {
        Self { sender, opcode, body: body.into() }
    }
}

/// Something that happened on a connection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// When.
    pub time: Time,
    /// Where.
    pub conn: ConnId,
    /// What.
    pub kind: EventKind,
}

impl Event {
    /// The packet, if that is what this is.
    pub fn packet(&self) -> Option<&Packet> {
        match &self.kind {
            EventKind::Packet(packet) => Some(packet),
            _ => None,
        }
    }
}

/// The kinds of thing that happen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EventKind {
    /// The connection opened.
    Opened {
        /// The server's address.
        peer: Box<str>,
    },
    /// The connection ended.
    Closed {
        /// Why, in words for the user.
        reason: Box<str>,
    },
    /// A packet was sent or received.
    Packet(Packet),
    /// The player did something.
    Action(Action),
    /// The client took a file from its cache instead of downloading it, so a replay needs this copy.
    Cached {
        /// The file's path in a data folder, such as `maps/lod500.map`.
        name: Box<str>,
        /// Its contents.
        bytes: Arc<[u8]>,
    },
}
