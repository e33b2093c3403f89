//! The live world as a fold of the journal. Of the game's files it reads `zones.csv` alone, since no packet says where
//! a zone lies.

mod desk;
mod entity;
mod privacy;
#[cfg(test)]
mod tests;
mod track;
mod tree;
mod visit;

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use lanthorn_core::clock::Time;
use lanthorn_core::disclosure::Disclosure;
use lanthorn_core::game::{self, ClientSummary, Game};
use lanthorn_core::journal::{ConnId, Event, EventIndex, EventKind, Events, Sender};
use lanthorn_core::sound::Soundscape;
use lanthorn_core::state::{Node, Occasion};
use parking_lot::Mutex;

pub(crate) use self::desk::Desk;
pub(crate) use self::entity::{Corner, Encoding, Entity, Kind};
pub(crate) use self::track::Track;
pub(crate) use self::visit::{Stranger, Visit};
use crate::formats::zones::Zones;
use crate::protocol::{ClientPacket, OpenDaoc, ServerPacket};

/// What the packets mean.
#[derive(Clone, Default)]
pub struct Rules {
    /// Shared by every world of these rules.
    zones: Arc<Mutex<Arc<Zones>>>,
}

impl Rules {
    /// Has its worlds read `zones` from their next event on. The corner of a zone that is not there is guessed.
    pub fn set_zones(&self, zones: Arc<Zones>) {
        *self.zones.lock() = zones;
    }
}

impl Game for Rules {
    fn world(&self, _: &Events) -> Box<dyn game::World> {
        Box::new(World { rules: self.clone(), visits: BTreeMap::new(), now: Time::ZERO })
    }

    fn map_entered(&self, event: &Event) -> Option<String> {
        let packet =
            event.packet().filter(|packet| packet.opcode == crate::protocol::server::PositionAndObjectID::OPCODE)?;
        let Ok(ServerPacket::PositionAndObjectID(entry)) = ServerPacket::parse(packet, OpenDaoc) else { return None };
        Some(visit::place_name(&self.zones.lock(), entry.region, entry.at.point()?))
    }

    fn disclosure(&self, event: &Event) -> Disclosure {
        privacy::of_event(event)
    }
}

/// Everything that the clients in one journal have been told. A client has one connection.
#[derive(Clone)]
pub(crate) struct World {
    rules: Rules,
    /// Shared with snapshots until they change, so that a connection that has ended costs nothing more.
    visits: BTreeMap<ConnId, Arc<Visit>>,
    /// That of the latest event.
    now: Time,
}

impl World {
    /// What `conn` has seen of the world behind the seam, once it is in a region.
    pub(crate) fn visit_in(world: &dyn game::World, conn: ConnId) -> Option<&Visit> {
        (world as &dyn Any).downcast_ref::<Self>()?.visit(conn)
    }

    fn visit(&self, conn: ConnId) -> Option<&Visit> {
        self.visits.get(&conn).map(|visit| &**visit).filter(|visit| visit.player.is_some())
    }
}

impl game::World for World {
    fn apply(&mut self, index: EventIndex, event: &Event) {
        let (visit, now) =
            (Arc::make_mut(self.visits.entry(event.conn).or_default()), Occasion { index, time: event.time });
        (self.now, visit.zones) = (self.now.max(event.time), Arc::clone(&self.rules.zones.lock()));
        // What cannot be read is left out here. The Packets tab shows it, and says why.
        match &event.kind {
            EventKind::Action(action) => visit.desk.act(action, now),
            EventKind::Packet(packet) if !packet.takes_effect() => {}
            EventKind::Packet(packet) if packet.sender == Sender::Server => {
                ServerPacket::parse(packet, OpenDaoc).into_iter().for_each(|packet| visit.receive(packet, now));
            }
            EventKind::Packet(packet) => {
                ClientPacket::parse(packet, OpenDaoc).into_iter().for_each(|packet| visit.send(packet, now));
            }
            _ => {}
        }
    }

    fn snapshot(&self) -> Box<dyn game::World> {
        Box::new(self.clone())
    }

    fn clients(&self) -> Vec<ClientSummary> {
        let summary = |(conn, visit): (&ConnId, &Arc<Visit>)| {
            let name = visit.player.as_ref().map(|it| it.look.name.clone()).filter(|name| !name.is_empty());
            ClientSummary { conns: vec![*conn], name, entered_world: visit.player.is_some() }
        };
        self.visits.iter().map(summary).collect()
    }

    fn state(&self, conn: ConnId) -> Option<Node> {
        self.state_at(conn, self.now)
    }

    fn state_at(&self, conn: ConnId, time: Time) -> Option<Node> {
        tree::of_visit(self.visit(conn)?, time)
    }

    /// A converted zone has no sound.
    fn sounds(&self, _: ConnId) -> Soundscape {
        Soundscape::default()
    }
}
