//! What creatures do: appear, wander and answer.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use dark_ages_protocol::types::{Direction, PublicMessageType};
use lanthorn_core::clock::Time;
use lanthorn_core::geometry::Point;

use super::Realm;
use super::actor::{Id, Mind, Role};
use crate::content::Spawn;

/// However many a spawn asks for, it gets no more than this.
const CROWD_LIMIT: u16 = 500;
const EARSHOT: u32 = 8;
const TIME_TO_ANSWER: Duration = Duration::from_millis(700);
/// A client takes this long to show a step.
const QUICKEST_STEP: u32 = 450;

impl Realm {
    pub(super) fn populate(&mut self, now: Time) {
        let content = Arc::clone(&self.content);
        for (place, spawns) in content.places.iter().map(|place| &place.spawns).enumerate() {
            for (number, spawn) in spawns.iter().enumerate() {
                let mut tiles: Vec<Point> = spawn.tile.map_or_else(|| spawn.area.points().collect(), |tile| vec![tile]);
                self.rng.shuffle(&mut tiles);
                let is_fit = |tile: &Point| spawn.tile.is_some() || self.may_go(place, spawn, *tile);
                let chosen = tiles.into_iter().filter(is_fit).take(spawn.amount.min(CROWD_LIMIT).into());
                for tile in Vec::from_iter(chosen) {
                    let mind =
                        Mind { spawn: number, next_step: now + self.pause(spawn), answer: None, answers_given: 0 };
                    let direction = spawn.direction.unwrap_or_else(|| self.any_direction());
                    self.add(place, tile, direction, Role::Creature(mind));
                }
            }
        }
    }

    /// Moves the creatures that are due, on the maps where someone is there to see.
    pub(super) fn animate(&mut self, now: Time) {
        let watched: BTreeSet<usize> = self.guests.keys().map(|id| self.actors[id].place).collect();
        let content = Arc::clone(&self.content);
        let awake = self.actors.iter().filter(|(_, actor)| watched.contains(&actor.place));
        for (id, spawn) in Vec::from_iter(awake.filter_map(|(id, actor)| Some((*id, actor.spawn(&content.places)?)))) {
            let Some(mind) = self.mind(id) else { continue };
            if let Some((_, asker)) = mind.answer.take_if(|(due, _)| *due <= now) {
                let words = &spawn.species.says[mind.answers_given % spawn.species.says.len()];
                mind.answers_given += 1;
                self.face(id, asker);
                self.say(id, &spawn.species.name, words, PublicMessageType::Normal);
            } else if spawn.species.step_ms > 0 && mind.next_step <= now {
                self.wander(id, spawn, now);
            }
        }
    }

    /// The nearest creature that has something to say will answer `speaker`.
    pub(super) fn overhear(&mut self, speaker: Id, now: Time) {
        let (place, tile) = (self.actors[&speaker].place, self.actors[&speaker].tile);
        let talkers = self.actors.iter().filter(|(_, actor)| {
            actor.place == place
                && actor.spawn(&self.content.places).is_some_and(|spawn| !spawn.species.says.is_empty())
        });
        let nearest =
            talkers.map(|(id, actor)| (actor.tile.steps_to(tile), *id)).min().filter(|(steps, _)| *steps <= EARSHOT);
        if let Some(mind) = nearest.and_then(|(_, id)| self.mind(id)) {
            (mind.answer, mind.next_step) = (Some((now + TIME_TO_ANSWER, speaker)), now + TIME_TO_ANSWER * 6);
        }
    }

    fn wander(&mut self, id: Id, spawn: &Spawn, now: Time) {
        let next_step = now + self.pause(spawn);
        self.mind(id).into_iter().for_each(|mind| mind.next_step = next_step);
        // Keeping its course half the time looks like going somewhere.
        let direction = if self.rng.bool() { self.actors[&id].direction } else { self.any_direction() };
        let actor = &self.actors[&id];
        if self.may_go(actor.place, spawn, actor.tile + direction.step()) {
            self.step(id, direction);
        } else if direction != actor.direction {
            self.turn(id, direction);
        }
    }

    fn face(&mut self, id: Id, other: Id) {
        let (from, Some(other)) = (self.actors[&id].tile, self.actors.get(&other)) else { return };
        let straightness =
            |way: &Direction| (other.tile.x - from.x) * way.step().x + (other.tile.y - from.y) * way.step().y;
        Direction::ALL.into_iter().max_by_key(straightness).into_iter().for_each(|way| self.turn(id, way));
    }

    fn may_go(&self, place: usize, spawn: &Spawn, tile: Point) -> bool {
        let is_reserved = self.content.places[place].warps.contains_key(&tile)
            || (place, tile) == (self.content.start_place, self.start);
        spawn.area.contains(tile) && !spawn.avoid.contains(&tile) && !is_reserved && self.is_free(place, tile)
    }

    fn pause(&mut self, spawn: &Spawn) -> Duration {
        let usual = spawn.species.step_ms;
        Duration::from_millis((usual / 2).saturating_add(self.rng.u32(0..=usual)).max(QUICKEST_STEP).into())
    }

    fn any_direction(&mut self) -> Direction {
        self.rng.u8(0..4).into()
    }

    fn mind(&mut self, id: Id) -> Option<&mut Mind> {
        match &mut self.actors.get_mut(&id)?.role {
            Role::Creature(mind) => Some(mind),
            Role::Player { .. } => None,
        }
    }
}
