//! The sandbox's sockets and threads. One port is both the login server and the game server.

use std::net::{SocketAddr, SocketAddrV4, TcpStream};
use std::sync::Arc;

use lanthorn_core::journal::Sender;
use lanthorn_core::problem::Problem;
use lanthorn_wire::Protocol as _;
use lanthorn_wire::host::{self, Host, Listener};
use lanthorn_wire::socket::{self, PacketReader, PacketWriter};
use parking_lot::Mutex;

use super::realm::Realm;
use super::{Console, Content};
use crate::formats::Terrain;
use crate::protocol::server::*;
use crate::protocol::{ClientPacket, Dialect, ServerPacket};

const CHARACTER_SLOTS: usize = 5;

/// How a [`Sandbox`] is run.
pub type Options = host::Options<Dialect>;

/// A small server that speaks the real protocol on loopback. Any account logs in, and has one character of its own
/// name. Dropping it stops it.
pub struct Sandbox {
    realm: Arc<Mutex<Realm>>,
    host: Host,
}

struct Gate {
    address: SocketAddrV4,
    options: Options,
    realm: Arc<Mutex<Realm>>,
}

impl Sandbox {
    /// Starts to serve `content` on `terrain`.
    pub fn start(content: Content, terrain: Arc<Terrain>, options: Options) -> Result<Self, Problem> {
        let (listener, clock) = (Listener::bind(options.port)?, options.clock.clone());
        let realm = Arc::new(Mutex::new(Realm::new(content, terrain, &options)?));
        let gate = Gate { address: listener.address(), options, realm: Arc::clone(&realm) };
        let timed = Arc::clone(&realm);
        let host = listener.serve(move |stream| _ = gate.serve(stream));
        host.keep_time(&clock, move || timed.lock().keep_time());
        Ok(Self { realm, host })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.host.address().into()
    }

    /// A handle with which to teleport, spawn, give and set the time.
    pub fn console(&self) -> Console {
        Console::new(&self.realm)
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        self.realm.lock().close();
    }
}

impl Gate {
    fn serve(&self, stream: TcpStream) -> Option<()> {
        let Options { dialect, clock, seed, .. } = &self.options;
        let (mut reader, writer) = socket::split_on(clock, stream, dialect.codec(*seed), Sender::Client).ok()?;
        let name = self.log_in(&mut reader, &writer)?;
        let id = self.realm.lock().admit(&name, writer)?;
        while let Some(packet) = self.next(&mut reader) {
            self.realm.lock().handle(id, packet);
        }
        self.realm.lock().dismiss(id);
        Some(())
    }

    /// The name of the character that the client has chosen or made.
    fn log_in(&self, reader: &mut PacketReader, writer: &PacketWriter) -> Option<String> {
        loop {
            let answer: ServerPacket = match self.next(reader)? {
                ClientPacket::AccountLogin(_) => {
                    let (name, address) = ("Sandbox".into(), self.address.ip().to_bits());
                    ServerList { servers: vec![ServerEntry { name, address, ..Default::default() }] }.into()
                }
                ClientPacket::SelectServer(_) => Relay { address: self.address, key: self.realm.lock().key() }.into(),
                ClientPacket::GameLogin(login) => {
                    let mut characters = vec![CharacterSlot::default(); CHARACTER_SLOTS];
                    characters[0].name = login.account;
                    let cities = vec![City { index: 0, name: "Sandbox".into(), building: "The square".into() }];
                    CharacterList { characters, cities, flags: Some(0) }.into()
                }
                ClientPacket::PlayCharacter(character) => return Some(character.name),
                ClientPacket::CreateCharacter(character) => return Some(character.name),
                _ => continue,
            };
            writer.send(&answer.to_packet(self.options.dialect)).ok()?;
        }
    }

    /// What cannot be read is passed over.
    fn next(&self, reader: &mut PacketReader) -> Option<ClientPacket> {
        let mut packets = std::iter::from_fn(|| reader.read().ok().flatten());
        packets.find_map(|it| ClientPacket::parse(&it, self.options.dialect).ok())
    }
}
