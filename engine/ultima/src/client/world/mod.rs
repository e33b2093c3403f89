//! The world as a fold of the journal. Of the game's files it reads the map and the tile data alone: a server never
//! says how high a step leads, nor what most items are called.

mod chat;
mod desk;
mod gait;
mod gump;
mod items;
mod mobile;
mod privacy;
mod surroundings;
#[cfg(test)]
mod tests;
mod tree;
mod visit;
mod windows;
mod wording;

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use lanthorn_assets::cache::Assets;
use lanthorn_core::disclosure::Disclosure;
use lanthorn_core::game::{self, ClientSummary, Game};
use lanthorn_core::journal::{ConnId, Event, EventIndex, EventKind, Events, Sender};
use lanthorn_core::sound::Soundscape;
use lanthorn_core::state::{Node, Occasion};
use parking_lot::Mutex;

pub(crate) use self::desk::Desk;
pub(crate) use self::items::{GOLD, Item, Place};
pub(crate) use self::mobile::Mobile;
pub(crate) use self::visit::{Visit, tiles_between};
pub(crate) use self::windows::{Arrangement, Question, Shop, ShopKind, Window};
pub(crate) use self::wording::{SKILLS, SPELLS};
use crate::formats::Terrain;
use crate::protocol::server::LoginConfirm;
use crate::protocol::{ClientPacket, Dialect, ServerPacket};

/// What the packets of one dialect mean.
#[derive(Clone)]
pub struct Rules {
    dialect: Dialect,
    /// As it was at the latest event.
    terrain: Option<Arc<Terrain>>,
    /// Shared by every world of these rules.
    latest: Arc<Mutex<Option<Arc<Terrain>>>>,
}

impl Rules {
    /// Without `terrain`, the player stays at the height that the server last gave, and items have no names.
    pub fn new(dialect: Dialect, terrain: Option<Arc<Terrain>>) -> Self {
        Self { dialect, latest: Arc::new(Mutex::new(terrain.clone())), terrain }
    }

    /// Has its worlds read `terrain` from their next event on.
    pub fn set_terrain(&self, terrain: Option<Arc<Terrain>>) {
        *self.latest.lock() = terrain;
    }

    /// The same for the map that `assets` have now.
    pub fn follow(&self, assets: &Assets) {
        self.set_terrain(super::terrain_of(assets));
    }
}

impl Game for Rules {
    fn world(&self, _: &Events) -> Box<dyn game::World> {
        let (visits, clients, keys) = Default::default();
        Box::new(World { rules: self.clone(), visits, clients, keys })
    }

    fn map_entered(&self, event: &Event) -> Option<String> {
        let packet = event.packet()?;
        ((packet.sender, packet.opcode) == (Sender::Server, LoginConfirm::OPCODE)).then(|| wording::map_name(0))
    }

    fn disclosure(&self, event: &Event) -> Disclosure {
        privacy::of_event(event, self.dialect)
    }
}

/// Everything that the clients in one journal have been told.
#[derive(Clone)]
pub(crate) struct World {
    rules: Rules,
    /// Shared with snapshots until they change, so that a connection that has ended costs nothing more.
    visits: BTreeMap<ConnId, Arc<Visit>>,
    /// Each connection's client, which is named by its first connection.
    clients: BTreeMap<ConnId, ConnId>,
    /// The keys of the relays that nobody has followed yet, each with its client.
    keys: BTreeMap<u32, ConnId>,
}

impl World {
    /// The world behind the seam, if it is this game's.
    pub(crate) fn behind(world: &dyn game::World) -> Option<&Self> {
        (world as &dyn Any).downcast_ref()
    }

    /// What `conn` saw of the world. For a login connection, that is what its client saw last.
    pub(crate) fn visit(&self, conn: ConnId) -> Option<&Visit> {
        let client = self.clients.get(&conn)?;
        let others = self.clients.iter().rev().filter(|(_, owner)| *owner == client).map(|(conn, _)| conn);
        let visits = [&conn].into_iter().chain(others).filter_map(|conn| self.visits.get(conn));
        visits.map(|visit| &**visit).find(|visit| visit.is_in_world())
    }

    fn visit_mut(&mut self, conn: ConnId) -> &mut Visit {
        let visit = Arc::make_mut(self.visits.entry(conn).or_insert_with(|| Arc::new(Visit::new(self.rules.clone()))));
        visit.rules.terrain.clone_from(&self.rules.latest.lock());
        visit
    }
}

impl game::World for World {
    fn apply(&mut self, index: EventIndex, event: &Event) {
        let (conn, now, dialect) = (event.conn, Occasion { index, time: event.time }, self.rules.dialect);
        let client = *self.clients.entry(conn).or_insert(conn);
        // What cannot be read is left out here. The Packets tab shows it, and says why.
        match &event.kind {
            EventKind::Action(action) => self.visit_mut(conn).act(action, now),
            EventKind::Packet(packet) if !packet.takes_effect() => {}
            EventKind::Packet(packet) if packet.sender == Sender::Server => {
                match ServerPacket::parse(packet, dialect) {
                    Ok(ServerPacket::Relay(relay)) => _ = self.keys.insert(relay.key, client),
                    Ok(packet) => self.visit_mut(conn).receive(packet, now),
                    Err(_) => {}
                }
            }
            EventKind::Packet(packet) => match ClientPacket::parse(packet, dialect) {
                Ok(ClientPacket::GameLogin(login)) => {
                    self.clients.insert(conn, self.keys.remove(&login.key).unwrap_or(client));
                }
                Ok(packet) => self.visit_mut(conn).send(packet, now),
                Err(_) => {}
            },
            _ => {}
        }
    }

    fn snapshot(&self) -> Box<dyn game::World> {
        Box::new(self.clone())
    }

    fn clients(&self) -> Vec<ClientSummary> {
        let mut conns_of = BTreeMap::<ConnId, Vec<ConnId>>::new();
        self.clients.iter().for_each(|(conn, client)| conns_of.entry(*client).or_default().push(*conn));
        let summary = |(client, conns)| {
            let visit = self.visit(client);
            let name = visit.and_then(|visit| Some(visit.player()?.name.as_ref()?.to_string()));
            ClientSummary { conns, name, entered_world: visit.is_some() }
        };
        conns_of.into_iter().map(summary).collect()
    }

    fn state(&self, conn: ConnId) -> Option<Node> {
        self.visit(conn).map(tree::of_visit)
    }

    /// The game's sound files are not read, so the numbers of its sounds are only in the state.
    fn sounds(&self, _: ConnId) -> Soundscape {
        Soundscape::default()
    }
}
