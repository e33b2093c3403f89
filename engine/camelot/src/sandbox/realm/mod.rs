//! The sandbox's world. It tells of it as sparingly as a real server does, so that a client has the same work.

mod guests;
mod resident;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use glam::Vec2;
use lanthorn_core::clock::{Clock, Time};

use self::guests::Guest;
use self::resident::{Part, Resident};
use super::content::{Being, MOST_ENTITIES, on_map};
use super::country::Country;
use super::{Command, Content, Options};
use crate::protocol::ServerPacket;
use crate::protocol::server::{CharacterJump, RemoveObject, RemovedKind};

/// A Briton man of middle height.
pub(super) const NEWCOMER_MODEL: u16 = 0x1020;
const STEP: Duration = Duration::from_millis(100);
/// After a longer pause, as when the machine has slept, the steps that were missed are not made up.
const LONGEST_CATCH_UP: Duration = Duration::from_secs(600);
/// How far a player is told of what happens, in units.
const RANGE: f32 = 6000.0;

pub(super) struct Realm {
    pub content: Content,
    country: Country,
    clock: Clock,
    now: Time,
    rng: fastrand::Rng,
    /// The players' characters too.
    residents: BTreeMap<u16, Resident>,
    /// By their characters' ids.
    guests: BTreeMap<u16, Guest>,
    spawned: BTreeSet<u16>,
    sessions: u16,
}

impl Realm {
    pub(super) fn new(content: Content, country: Country, options: &Options) -> Self {
        let (clock, rng, (residents, guests, spawned)) =
            (options.clock.clone(), fastrand::Rng::with_seed(options.seed), Default::default());
        let mut realm = Self {
            content: content.clone(),
            country,
            now: clock.now(),
            clock,
            rng,
            residents,
            guests,
            spawned,
            sessions: 0,
        };
        for npc in &content.npcs {
            realm.settle(npc, |_| Part::Npc);
        }
        for player in &content.players {
            realm.settle(player, |realm| Part::Player { session_id: realm.open_session(), is_guest: false });
        }
        for (door_id, object) in (1..).zip(content.objects) {
            let being = Being {
                name: object.name,
                model: object.model,
                at: object.at,
                heading: object.heading,
                ..Being::default()
            };
            realm.settle(&being, |_| Part::Object { kind: object.kind, door_id, is_open: false });
        }
        realm
    }

    pub(super) fn open_session(&mut self) -> u16 {
        self.sessions = self.sessions.checked_add(1).unwrap_or(1);
        self.sessions
    }

    /// Puts all of `being` into the world, each with the lowest id that is free.
    fn settle(&mut self, being: &Being, part: impl Fn(&mut Self) -> Part) -> Vec<u16> {
        let free = (1..=u16::MAX).filter(|id| !self.residents.contains_key(id));
        let ids = Vec::from_iter(
            free.take(usize::from(being.count).min((2 * MOST_ENTITIES).saturating_sub(self.residents.len()))),
        );
        for &id in &ids {
            let astray =
                if being.count > 1 { resident::somewhere_within(being.roams, &mut self.rng) } else { Vec2::ZERO };
            let (at, part) = (self.country.on_ground(on_map(being.at) + astray), part(self));
            self.residents.insert(id, Resident::new(id, being.clone(), part, at, self.now));
        }
        ids
    }

    pub(super) fn keep_time(&mut self) {
        if self.clock.now().since(self.now) > LONGEST_CATCH_UP {
            self.now = self.clock.now();
        }
        while self.now + STEP <= self.clock.now() {
            self.now = self.now + STEP;
            let (now, country, rng) = (self.now, &self.country, &mut self.rng);
            let news =
                Vec::from_iter(self.residents.values_mut().filter_map(|it| Some((it.id, it.live(now, country, rng)?))));
            news.into_iter().for_each(|(id, packet)| self.tell_of(id, &packet));
            if (self.now.millis() / 100).is_multiple_of(3) {
                self.look_around();
            }
        }
    }

    /// Tells those who have `id` in range.
    fn tell_of(&self, id: u16, packet: &ServerPacket) {
        self.guests.values().filter(|guest| guest.in_range.contains(&id)).for_each(|guest| guest.send(packet.clone()));
    }

    /// Creates what has come into range. Nothing is said of what leaves it.
    fn look_around(&mut self) {
        for (id, guest) in self.guests.iter_mut().filter(|(_, guest)| guest.is_playing) {
            let Some(here) = self.residents.get(id).map(|own| own.at(self.now)) else { continue };
            let near = self.residents.values().filter(|it| it.id != *id && it.at(self.now).distance(here) <= RANGE);
            let before = std::mem::replace(&mut guest.in_range, near.map(|it| it.id).collect());
            for resident in guest.in_range.difference(&before).filter_map(|id| self.residents.get(id)) {
                // A newcomer has to ask about the players who were there first, once they move.
                let is_introduced = guest.has_looked || !matches!(resident.part, Part::Player { .. });
                resident
                    .creation(self.now, &self.country)
                    .into_iter()
                    .filter(|_| is_introduced)
                    .for_each(|it| guest.send(it));
            }
            guest.has_looked = true;
        }
    }

    fn remove(&mut self, id: u16) {
        let Some(resident) = self.residents.remove(&id) else { return };
        let kind = if resident.part == Part::Npc { RemovedKind::Npc } else { RemovedKind::Player };
        self.tell_of(id, &RemoveObject { id, kind }.into());
        self.guests.values_mut().for_each(|guest| _ = guest.in_range.remove(&id));
    }

    pub(super) fn carry_out(&mut self, command: Command) {
        let last = self.guests.iter().max_by_key(|(_, guest)| guest.session_id);
        let Some((guest, own)) = last.and_then(|(id, guest)| Some((guest, self.residents.get_mut(id)?))) else {
            return;
        };
        match command {
            Command::Teleport(map) => {
                let (at, heading) = (self.country.on_ground(map.max(Vec2::ONE).round()), own.bearing.steps());
                own.stand_at(at, self.now);
                guest.send(CharacterJump {
                    x: at.x as u32,
                    y: at.y as u32,
                    id: own.id,
                    z: at.z as u16,
                    heading,
                    house: 0,
                });
            }
            Command::Spawn { kind, count } => {
                let (Some(npc), here) = (self.content.npcs.get(kind), own.at(self.now)) else { return };
                let (at, roams) = ((here.x as u32, here.y as u32), (120.0 * f32::from(count).sqrt()).max(300.0) as u16);
                let ids = self.settle(&Being { at, count, roams, route: Vec::new(), ..npc.clone() }, |_| Part::Npc);
                self.spawned.extend(ids);
            }
            Command::Dismiss => std::mem::take(&mut self.spawned).into_iter().for_each(|id| self.remove(id)),
        }
    }
}
