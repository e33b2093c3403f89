//! The sandbox's port, and the way from a login into the realm.

use std::net::{SocketAddr, TcpStream};
use std::sync::Arc;

use lanthorn_assets::store::Store;
use lanthorn_core::clock::Clock;
use lanthorn_core::journal::Sender;
use lanthorn_core::problem::Problem;
use lanthorn_wire::Protocol as _;
use lanthorn_wire::host::{self, Host, Listener};
use lanthorn_wire::socket::{self, PacketWriter};
use parking_lot::Mutex;

use super::content::on_map;
use super::country::Country;
use super::realm::{NEWCOMER_MODEL, Realm};
use super::{Console, Content};
use crate::protocol::server::{self, *};
use crate::protocol::{ClientPacket, OpenDaoc, ServerPacket, types};

/// How a [`Sandbox`] is run.
pub type Options = host::Options<OpenDaoc>;

/// A small server that speaks the real protocol on loopback. Any account logs in, and has one character of its own
/// name until it makes another. Dropping it stops it.
pub struct Sandbox {
    realm: Arc<Mutex<Realm>>,
    host: Host,
}

impl Sandbox {
    /// Starts to serve `content` on the zones of `store`.
    pub fn start(content: Content, store: &Store, options: Options) -> Result<Self, Problem> {
        let listener = Listener::bind(options.port)?;
        let country = Country::open(store, content.region, content.places.first().map(|place| on_map(place.at)));
        let realm = Arc::new(Mutex::new(Realm::new(content, country, &options)));
        let (served, timed, clock, port) =
            (Arc::clone(&realm), Arc::clone(&realm), options.clock.clone(), listener.address().port());
        let host = listener.serve(move |stream| _ = serve(&served, &clock, port, stream));
        host.keep_time(&options.clock, move || timed.lock().keep_time());
        Ok(Self { realm, host })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.host.address().into()
    }

    /// A handle with which to teleport and spawn.
    pub fn console(&self) -> Console {
        Console { realm: Arc::clone(&self.realm) }
    }
}

fn serve(realm: &Mutex<Realm>, clock: &Clock, port: u16, stream: TcpStream) -> Option<()> {
    let (mut reader, writer) = socket::split_on(clock, stream, OpenDaoc.codec(0), Sender::Client).ok()?;
    // A wrong checksum ends the connection, as on a real server. What cannot be read is passed over.
    let packets = std::iter::from_fn(|| reader.read().ok().flatten()).take_while(|packet| packet.flaw.is_none());
    let mut packets = packets.filter_map(|packet| ClientPacket::parse(&packet, OpenDaoc).ok());
    let session_id = realm.lock().open_session();
    let name = log_in(&mut packets, &writer, session_id, port)?;
    let id = realm.lock().admit(name, session_id, writer)?;
    packets.for_each(|packet| realm.lock().handle(id, packet));
    realm.lock().dismiss(id);
    Some(())
}

/// The name of the character that the client has chosen or made.
fn log_in(
    packets: &mut impl Iterator<Item = ClientPacket>,
    writer: &PacketWriter,
    session_id: u16,
    port: u16,
) -> Option<String> {
    let (mut account, mut names) = (String::new(), [const { String::new() }; 10]);
    let granted = |account: &str| LoginGranted {
        account: account.into(),
        server_name: "Sandbox".into(),
        server_id: 5,
        rules: 7,
        trial: false,
    };
    loop {
        let answers: Vec<ServerPacket> = match packets.next()? {
            ClientPacket::CryptKeyRequest(it) => {
                vec![
                    CryptKey { version: format!("{}.{}{:02}", it.major, it.minor, it.patch), end: [0; 3].into() }
                        .into(),
                ]
            }
            ClientPacket::LoginRequest(it) => {
                (account, names[0]) = (it.account.clone(), it.account);
                vec![granted(&account).into()]
            }
            ClientPacket::CharacterSelectRequest(_) => vec![granted(&account).into(), SessionID { session_id }.into()],
            ClientPacket::CharacterOverviewRequest(it) if it.realm == types::Realm::None => {
                vec![server::Realm { realm: types::Realm::Albion }.into()]
            }
            ClientPacket::CharacterOverviewRequest(_) => {
                vec![CharacterOverview1126 { flags: 0, slots: names.iter().map(|name| slot_of(name)).collect() }.into()]
            }
            ClientPacket::DupNameCheckRequest(it) => vec![DupNameCheckReply { name: it.name, verdict: 0 }.into()],
            ClientPacket::CharacterCreateRequest(it) => {
                *names.get_mut(usize::from(it.slot))? = it.name;
                vec![granted(&account).into()]
            }
            ClientPacket::RegionListRequest(_) => {
                vec![ClientRegion { host: "127.0.0.1".into(), from_port: port.into(), to_port: port.into() }.into()]
            }
            ClientPacket::WorldInitRequest(it) => {
                return names.get(usize::from(it.slot)).filter(|name| !name.is_empty()).cloned();
            }
            _ => continue,
        };
        answers.into_iter().try_for_each(|answer| writer.send(&answer.to_packet(OpenDaoc))).ok()?;
    }
}

fn slot_of(name: &str) -> Slot {
    let character = || Character {
        level: 1,
        name: name.into(),
        looks: [0; 24].into(),
        place: "The sandbox".into(),
        class_name: "Wayfarer".into(),
        race_name: "Briton".into(),
        model: NEWCOMER_MODEL,
        stats: vec![60; 8],
        realm: types::Realm::Albion,
        ..Character::default()
    };
    Slot { character: (!name.is_empty()).then(character) }
}
