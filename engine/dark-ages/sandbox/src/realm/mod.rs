//! The sandbox's world. One thread owns it, and connections send it messages.

mod actor;
mod creature;
mod guest;
mod sight;

use std::collections::BTreeMap;
use std::sync::Arc;

use dark_ages_formats::sotp::Sotp;
use dark_ages_protocol::ClientPacket;
use dark_ages_protocol::client::ClientRedirected;
use dark_ages_protocol::server_end::ToClient;
use dark_ages_protocol::types::Direction;
use lanthorn_core::clock::Time;
use lanthorn_core::geometry::{Point, Rect};

use self::actor::{Actor, Guest, Id, Role};
use crate::content::{Content, Place};
use crate::gate::Gate;

/// What a connection tells the realm. `pass` is the id of the ticket that it came in with.
pub(crate) enum Message {
    Arrive { ticket: ClientRedirected, to: ToClient },
    Packet { pass: u32, packet: ClientPacket },
    Leave { pass: u32 },
}

pub(crate) struct Realm {
    content: Arc<Content>,
    walls: Sotp,
    gate: Arc<Gate>,
    rng: fastrand::Rng,
    start: Point,
    actors: BTreeMap<Id, Actor>,
    guests: BTreeMap<Id, Guest>,
    last_id: Id,
}

impl Realm {
    pub(crate) fn new(content: Content, walls: Sotp, gate: Arc<Gate>, now: Time, rng: fastrand::Rng) -> Self {
        let start = content.start_tile().unwrap_or_else(|| content.places[content.start_place].natural_start(&walls));
        let content = Arc::new(content);
        let mut realm =
            Self { content, walls, gate, rng, start, actors: BTreeMap::new(), guests: BTreeMap::new(), last_id: 0 };
        realm.populate(now);
        realm
    }

    pub(crate) fn handle(&mut self, message: Message, now: Time) {
        let id_of = |pass: u32| self.guests.iter().find(|(_, guest)| guest.ticket.id == pass).map(|(id, _)| *id);
        match message {
            Message::Arrive { ticket, to } => self.admit(ticket, to, now),
            Message::Packet { pass, packet } => id_of(pass).into_iter().for_each(|id| self.obey(id, &packet, now)),
            Message::Leave { pass } => id_of(pass).into_iter().for_each(|id| self.dismiss(id)),
        }
    }

    pub(crate) fn tick(&mut self, now: Time) {
        self.check_pulses(now);
        self.animate(now);
    }

    pub(crate) fn close(self) {
        self.guests.values().for_each(|guest| guest.to.close());
    }

    fn add(&mut self, place: usize, tile: Point, direction: Direction, role: Role) -> Id {
        self.last_id += 1;
        self.actors.insert(self.last_id, Actor { place, tile, direction, role });
        self.last_id
    }

    fn place_of(&self, id: Id) -> &Place {
        &self.content.places[self.actors[&id].place]
    }

    fn is_free(&self, place: usize, tile: Point) -> bool {
        let is_taken = self.actors.values().any(|actor| (actor.place, actor.tile) == (place, tile));
        self.content.places[place].is_floor(&self.walls, tile) && !is_taken
    }

    /// `tile`, or if that is not free, the nearest one that is.
    fn room_near(&self, place: usize, tile: Point) -> Point {
        let around = Rect::new(-6, -6, 7, 7).moved(tile).points();
        around.filter(|near| self.is_free(place, *near)).min_by_key(|near| near.steps_to(tile)).unwrap_or(tile)
    }
}
