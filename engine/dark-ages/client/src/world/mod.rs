//! The world as a fold of the journal. Nothing here does I/O or reads art.

mod boards;
mod chat;
mod desk;
mod entity;
mod entrance;
mod exchange;
mod hero;
mod interface;
mod library;
mod light_table;
mod metafiles;
mod panel;
mod place;
mod popups;
mod privacy;
mod rules;
mod social;
mod sounds;
#[cfg(test)]
mod tests;
mod tree;
mod user_options;
mod visit;

use std::any::Any;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use dark_ages_protocol::link::Note;
use dark_ages_protocol::{ClientPacket, Dialect, ServerPacket};
use lanthorn_core::game::{self, ClientSummary};
use lanthorn_core::journal::{ConnId, Event, EventIndex, EventKind, Events, Sender};
use lanthorn_core::sound::Soundscape;
use lanthorn_core::state::{Node, Occasion};
use lanthorn_wire::Protocol;

pub(crate) use self::boards::Boards;
pub(crate) use self::chat::{Line, Voice};
pub(crate) use self::desk::Desk;
pub(crate) use self::entity::{Aisling, Body, Effect, Entity, Form, Gesture, STEP_TIME, is_emote};
pub(crate) use self::entrance::{Errand, Looks, Milestone, Plea};
pub(crate) use self::exchange::{Exchange, Offer};
pub(crate) use self::hero::{Ability, Hero};
pub(crate) use self::library::{Download, Library, MapKey, map_path};
pub(crate) use self::light_table::{Darkness, LightTable};
pub(crate) use self::metafiles::{MOST_METAFILES, metafile_path};
pub(crate) use self::panel::{Panel, Var};
pub(crate) use self::place::{Climate, Place, Sky};
pub use self::rules::Rules;
pub(crate) use self::social::{Member, is_same_name};
pub(crate) use self::tree::MONEY;
pub(crate) use self::tree::shape::Shape;
pub(crate) use self::visit::Visit;

/// Everything that the clients in one journal have been told.
#[derive(Clone)]
pub struct World {
    dialect: Dialect,
    /// Names the project's own packets in the state tree. The fold itself never asks it.
    protocol: Arc<dyn Protocol>,
    visits: BTreeMap<ConnId, Visit>,
    /// Each connection's client, which is named by its first connection.
    clients: BTreeMap<ConnId, ConnId>,
    /// The redirects that nobody has followed yet, by id, each with its client.
    tickets: BTreeMap<u32, ConnId>,
    /// The client of each of our own links. No redirect leads to the connection that a link reconnects by.
    links: BTreeMap<u64, ConnId>,
    library: Library,
}

/// Adds `item` at the back, and drops the oldest if there would be more than `limit`.
fn push_bounded<T>(queue: &mut VecDeque<T>, item: T, limit: usize) {
    if queue.len() == limit {
        queue.pop_front();
    }
    queue.push_back(item);
}

impl World {
    /// The world before anything has happened, holding every map that is downloaded anywhere in `events`.
    pub fn new(dialect: Dialect, events: &Events) -> Self {
        let library = Library::of(dialect, events);
        Self {
            dialect,
            protocol: Arc::new(dialect),
            visits: BTreeMap::new(),
            clients: BTreeMap::new(),
            tickets: BTreeMap::new(),
            links: BTreeMap::new(),
            library,
        }
    }

    /// The world behind the seam, if it is this game's.
    pub(crate) fn behind(world: &dyn game::World) -> Option<&Self> {
        (world as &dyn Any).downcast_ref()
    }

    pub(crate) fn dialect(&self) -> Dialect {
        self.dialect
    }

    pub(crate) fn tree_of(&self, visit: &Visit) -> Node {
        let tiles = visit.map.as_ref().and_then(|map| self.library.get(MapKey::of(map)));
        tree::of_visit(visit, tiles.map(|tiles| &**tiles), self.protocol.schemas())
    }

    pub(crate) fn library(&self) -> &Library {
        &self.library
    }

    /// What there is to show for `conn`: what it saw of the world, or else our own client's latest screen or world.
    pub(crate) fn visit(&self, conn: ConnId) -> Option<&Visit> {
        let own = self.visits.get(&conn).filter(|visit| visit.is_in_world());
        let latest = || self.visits_of(*self.clients.get(&conn)?).next().filter(|visit| visit.entrance.is_ours);
        own.or_else(latest).or_else(|| self.last_in_world(conn))
    }

    /// What `conn` saw of the world. For a lobby or login connection, that is what its client saw last.
    fn last_in_world(&self, conn: ConnId) -> Option<&Visit> {
        let others = self.visits_of(*self.clients.get(&conn)?);
        self.visits.get(&conn).into_iter().chain(others).find(|visit| visit.is_in_world())
    }

    /// The latest first.
    fn visits_of(&self, client: ConnId) -> impl Iterator<Item = &Visit> {
        self.clients
            .iter()
            .rev()
            .filter(move |(_, owner)| **owner == client)
            .filter_map(|(conn, _)| self.visits.get(conn))
    }

    /// Makes `conn` one of `client`'s connections, with what that has learned on its way in.
    fn join(&mut self, conn: ConnId, client: ConnId) {
        let Some(last) = self.visits_of(client).next().filter(|_| self.clients.get(&conn) != Some(&client)) else {
            return;
        };
        let learned = (last.entrance.left(&last.desk), last.server_name.clone());
        let visit = self.visits.entry(conn).or_default();
        (visit.entrance, visit.server_name) = learned;
        self.clients.insert(conn, client);
    }
}

impl game::World for World {
    fn apply(&mut self, index: EventIndex, event: &Event) {
        let (conn, now) = (event.conn, Occasion { index, time: event.time });
        let client = *self.clients.entry(conn).or_insert(conn);
        if let EventKind::Action(action) = &event.kind
            && let Some(Note::OpenedBy(link)) = Note::of(action)
        {
            let client = *self.links.entry(link).or_insert(client);
            self.join(conn, client);
        }
        let visit = self.visits.entry(conn).or_default();
        self.library.apply(self.dialect, event);

        // What cannot be read is left out here. The Packets tab shows it, and says why.
        match &event.kind {
            EventKind::Action(action) => visit.act(action, now),
            EventKind::Packet(packet) if !packet.takes_effect() => {}
            EventKind::Packet(packet) if packet.sender == Sender::Server => {
                visit.latest.insert(packet.opcode, now.set(Arc::clone(&packet.body)));
                visit.popups.boards.note(packet);
                match ServerPacket::parse(packet, self.dialect) {
                    Ok(ServerPacket::Redirect(redirect)) => _ = self.tickets.insert(redirect.id, client),
                    Ok(packet) => visit.receive(packet, now),
                    Err(_) => {}
                }
            }
            EventKind::Packet(packet) => {
                let Ok(packet) = ClientPacket::parse(packet, self.dialect) else { return };
                let ticket = if let ClientPacket::ClientRedirected(ticket) = &packet { Some(ticket.id) } else { None };
                visit.send(packet, now);
                if let Some(client) = ticket.and_then(|ticket| self.tickets.remove(&ticket)) {
                    self.join(conn, client);
                }
            }
            EventKind::Opened { .. } | EventKind::Closed { .. } | EventKind::Cached { .. } | EventKind::Mark { .. } => {
            }
        }
    }

    fn snapshot(&self) -> Box<dyn game::World> {
        Box::new(self.clone())
    }

    fn clients(&self) -> Vec<ClientSummary> {
        let mut conns_of = BTreeMap::<ConnId, Vec<ConnId>>::new();
        self.clients.iter().for_each(|(conn, client)| conns_of.entry(*client).or_default().push(*conn));
        let summary = |(client, conns)| {
            let visit = self.last_in_world(client);
            let name = visit.map(|visit| visit.hero.name.to_string()).filter(|name| !name.is_empty());
            ClientSummary { conns, name, entered_world: visit.is_some() }
        };
        conns_of.into_iter().map(summary).collect()
    }

    fn state(&self, conn: ConnId) -> Option<Node> {
        self.last_in_world(conn).map(|visit| self.tree_of(visit))
    }

    fn sounds(&self, conn: ConnId) -> Soundscape {
        self.visit(conn).map(|visit| visit.sounds.soundscape()).unwrap_or_default()
    }
}
