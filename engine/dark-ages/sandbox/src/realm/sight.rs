//! Who is told of what.

use std::collections::BTreeSet;

use dark_ages_protocol::ServerPacket;
use dark_ages_protocol::server::{
    CreatureTurn, CreatureWalk, DisplayPublicMessage, DisplayVisibleEntities, RemoveEntity,
};
use dark_ages_protocol::types::{Direction, PublicMessageType};

use super::Realm;
use super::actor::Id;
use crate::gate::tell;

/// In steps. It reaches just past the corners of the client's picture.
const SIGHT: u32 = 22;
/// Keeps a crowd's packet well inside a frame.
const ENTITIES_A_PACKET: usize = 100;

impl Realm {
    pub(super) fn tell(&self, id: Id, packet: impl Into<ServerPacket>) {
        if let Some(guest) = self.guests.get(&id) {
            tell(&guest.to, packet);
        }
    }

    pub(super) fn step(&mut self, id: Id, direction: Direction) {
        let Some(actor) = self.actors.get_mut(&id) else { return };
        let old_point = actor.tile;
        (actor.tile, actor.direction) = (old_point + direction.step(), direction);
        self.tell_onlookers(id, &CreatureWalk { source_id: id, old_point, direction }.into());
        self.update_sight();
    }

    pub(super) fn turn(&mut self, id: Id, direction: Direction) {
        self.actors.entry(id).and_modify(|actor| actor.direction = direction);
        self.tell_onlookers(id, &CreatureTurn { source_id: id, direction }.into());
    }

    pub(super) fn say(&self, id: Id, name: &str, words: &str, public_message_type: PublicMessageType) {
        let mark = if public_message_type == PublicMessageType::Shout { '!' } else { ':' };
        let said =
            DisplayPublicMessage { public_message_type, source_id: id, message: format!("{name}{mark} {words}") }
                .into();
        self.tell_onlookers(id, &said);
        self.tell(id, said);
    }

    /// Shows every guest what has come into its view, and removes what has left it.
    pub(super) fn update_sight(&mut self) {
        for id in Vec::from_iter(self.guests.keys().copied()) {
            let viewer = &self.actors[&id];
            let near = self.actors.iter().filter(|(other, actor)| {
                **other != id && actor.place == viewer.place && actor.tile.steps_to(viewer.tile) <= SIGHT
            });
            let sees: BTreeSet<Id> = near.map(|(other, _)| *other).collect();
            let saw = &self.guests[&id].sees;

            saw.difference(&sees).for_each(|gone| self.tell(id, RemoveEntity { source_id: *gone }));
            let new = || sees.difference(saw).map(|new| (*new, &self.actors[new]));
            new()
                .filter_map(|(new, actor)| actor.as_aisling(new, self.content.settings.player))
                .for_each(|shown| self.tell(id, shown));
            let creatures: Vec<_> =
                new().filter_map(|(new, actor)| actor.as_creature(new, &self.content.places)).collect();
            creatures
                .chunks(ENTITIES_A_PACKET)
                .for_each(|some| self.tell(id, DisplayVisibleEntities { visible_objects: some.to_vec() }));
            self.guests.entry(id).and_modify(|guest| guest.sees = sees);
        }
    }

    fn tell_onlookers(&self, id: Id, packet: &ServerPacket) {
        self.guests.values().filter(|guest| guest.sees.contains(&id)).for_each(|guest| tell(&guest.to, packet.clone()));
    }
}
