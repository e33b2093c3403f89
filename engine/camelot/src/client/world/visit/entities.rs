//! What appears, moves and leaves.

use std::sync::Arc;
use std::time::Duration;

use lanthorn_core::clock::Time;
use lanthorn_core::state::Occasion;

use super::{RANGE, Stranger, Swing, Visit};
use crate::client::world::Track;
use crate::client::world::entity::{Corner, Encoding, Entity, Kind, Look, Report};
use crate::place::{Bearing, RegionPoint, ZonePoint};
use crate::protocol::ServerPacket;
use crate::protocol::server::*;
use crate::protocol::types::Movement;

/// A moving NPC is reported so many seconds of its way behind where it is, and its goal as far beyond.
const LEAD_SECONDS: f32 = 0.15;
const LEAST_LEAD: f32 = 15.0;
/// For how many seconds a player, and an NPC without a goal, go on with no news.
const PLAYER_PATIENCE: f32 = 1.2;
const NPC_PATIENCE: f32 = 6.0;
/// The server's idea of the range is a little older than ours.
const RANGE_SLACK: f32 = 100.0;
/// How long what is out of range keeps its name, in case the server still takes it for known.
const MEMORY: Duration = Duration::from_secs(60);
const CORNER_GRID: f32 = 8192.0;
/// Bounds on what a server can make a client keep.
const MOST_STRANGERS: usize = 256;
const MOST_DOORS: usize = 4096;

impl Entity {
    pub(super) fn new(id: u16, look: Look, report: Report, now: Occasion) -> Self {
        Self {
            id,
            look: now.set(look),
            report: now.set(report),
            health: None,
            appeared: now.time,
            left: None,
            is_stray: false,
        }
    }

    pub(super) fn move_on(&mut self, report: Report, now: Occasion) {
        (self.report, self.left) = (now.set(Report { track: report.track.after(self.track()), ..report }), None);
    }

    pub(super) fn face(&mut self, heading: u16, now: Occasion) {
        let track = Track::standing(self.track().at(now.time), Bearing::new(heading), now.time);
        self.move_on(Report { track, ..*self.report }, now);
    }
}

pub(super) fn report_of(movement: &Movement, time: Time) -> Option<Report> {
    let at = movement.at.point()?;
    let [speed, z_speed] = [movement.speed, movement.z_speed].map(|it| if it.0.abs() < 1e4 { it.0 } else { 0.0 });
    let track = Track::standing(at, Bearing::new(movement.heading), time).onwards(speed, z_speed, PLAYER_PATIENCE);
    Some(Report { opcode: PlayerPosition::OPCODE, encoding: Encoding::Floats(at, Some(movement.zone)), track })
}

fn in_whole_units(opcode: u8, (x, y, z): (u32, u32, u16), heading: u16, time: Time) -> Report {
    let at = RegionPoint::new(x as f32, y as f32, z.into());
    Report { opcode, encoding: Encoding::Integers(at), track: Track::standing(at, Bearing::new(heading), time) }
}

impl Visit {
    pub(super) fn see(&mut self, packet: ServerPacket, now: Occasion) {
        let opcode = packet.opcode();
        match packet {
            ServerPacket::NPCCreate(it) => {
                let mut report = in_whole_units(opcode, (it.x, it.y, it.z), it.heading, now.time);
                report.track = report.track.onwards(it.speed.into(), it.z_speed.into(), NPC_PATIENCE);
                let (guild, size, level) = (it.guild, it.size, it.level & 0x7F);
                let (is_flying, is_peaceful) = (it.flags & 0x20 != 0, it.flags & 0x10 != 0);
                let look =
                    Look { guild, size, level, is_flying, is_peaceful, ..Look::of(Kind::Npc, it.name, it.model) };
                self.create(Entity::new(it.id, look, report, now));
            }
            ServerPacket::PlayerCreate172(it) => {
                let Some(at) = it.at.point() else { return };
                let track = Track::standing(at, Bearing::new(it.heading), now.time);
                let look =
                    Look { guild: it.guild, level: it.level, ..Look::of_player(it.session_id, it.name, it.model) };
                self.strangers.remove(&Stranger::Session(it.session_id));
                self.create(Entity::new(
                    it.id,
                    look,
                    Report { opcode, encoding: Encoding::Floats(at, None), track },
                    now,
                ));
            }
            ServerPacket::ObjectCreate(it) => {
                let kind = it.door_id.map_or(Kind::Object, |door_id| Kind::Door { door_id });
                let report = in_whole_units(opcode, (it.x, it.y, it.z), it.heading, now.time);
                self.create(Entity::new(it.id, Look::of(kind, it.name, it.model), report, now));
            }
            ServerPacket::MovingObjectCreate(it) => {
                let report = in_whole_units(opcode, (it.x, it.y, it.z), it.heading, now.time);
                self.create(Entity::new(it.id, Look::of(Kind::Siege, it.name, it.model), report, now));
            }
            ServerPacket::ObjectUpdate(it) => self.update(&it, now),
            ServerPacket::PlayerPosition(PlayerPosition { movement }) => {
                match (self.player_of(movement.session_id), report_of(&movement, now.time)) {
                    (Some(player), Some(report)) => {
                        player.move_on(report, now);
                        player.health = Some(now.set(movement.health & 0x7F));
                    }
                    (None, _) => self.wonder_at(Stranger::Session(movement.session_id), now),
                    _ => {}
                }
            }
            ServerPacket::PlayerHeading(PlayerHeading { turn }) => {
                self.player_of(turn.session_id).into_iter().for_each(|player| player.face(turn.heading, now));
            }
            ServerPacket::CharacterJump(it) => self.jump(&it, now),
            ServerPacket::DoorState(it) if self.doors.len() < MOST_DOORS => {
                let before = self.doors.get(&it.door_id);
                let since = before.and_then(|old| if old.is_open == it.open { old.since } else { Some(now.time) });
                self.doors.insert(it.door_id, now.set(Swing { is_open: it.open, since }));
            }
            ServerPacket::RemoveObject(RemoveObject { id, .. }) | ServerPacket::ObjectDelete(ObjectDelete { id }) => {
                self.entities.remove(&id);
                self.hero.target.take_if(|target| **target == id);
            }
            _ => {}
        }
    }

    /// A second create replaces the first.
    fn create(&mut self, mut entity: Entity) {
        if let Some(old) =
            self.entities.get(&entity.id).filter(|old| old.left.is_none() && old.look.name == entity.look.name)
        {
            entity.appeared = old.appeared;
        }
        entity.is_stray = self.is_absurd(entity.track().from);
        self.strangers.remove(&Stranger::Object(entity.id));
        if self.player.as_ref().is_none_or(|player| player.id != entity.id) {
            self.entities.insert(entity.id, Arc::new(entity));
        }
    }

    fn is_absurd(&self, at: RegionPoint) -> bool {
        self.player.as_ref().is_some_and(|player| player.track().from.distance(at) > 2.0 * RANGE)
    }

    fn player_of(&mut self, session_id: u16) -> Option<&mut Entity> {
        self.entities.values_mut().find(|it| it.look.kind == Kind::Player { session_id }).map(Arc::make_mut)
    }

    fn wonder_at(&mut self, stranger: Stranger, now: Occasion) {
        if self.strangers.len() == MOST_STRANGERS {
            self.strangers.pop_first();
        }
        self.strangers.insert(stranger, now.time);
    }

    fn update(&mut self, update: &ObjectUpdate, now: Occasion) {
        // One may follow the removal of its entity, so it never creates one.
        let Some(known) = self.entities.get(&update.id).map(|it| it.track().at(now.time)) else {
            return self.wonder_at(Stranger::Object(update.id), now);
        };
        let local = ZonePoint { zone: update.zone, x: update.local_x, y: update.local_y, z: update.z };
        let goal =
            ZonePoint { zone: update.dest_zone, x: update.dest_local_x, y: update.dest_local_y, z: update.dest_z };
        let corner = self.corner_of(local, known);
        let (at, speed) = (local.to_region(corner.place()), f32::from(update.speed));
        let standing = Track::standing(at, Bearing::new(update.heading), now.time);
        let track = if update.speed == 0 || (goal.x, goal.y, goal.z) == (0, 0, 0) {
            standing.onwards(speed, if update.speed == 0 { 0.0 } else { update.z_speed.into() }, NPC_PATIENCE)
        } else {
            let (from, to) = (at.units(), goal.to_region(self.corner_of(goal, at).place()).units());
            // The speed is that on the map, whatever the climb.
            let share = (speed * LEAD_SECONDS / (to - from).truncate().length()).max(LEAST_LEAD / from.distance(to));
            let lead = (to - from) * share.min(0.5);
            Track::standing(RegionPoint::of_units(from + lead), standing.bearing, now.time)
                .towards(RegionPoint::of_units(to - lead), speed)
        };
        let is_stray = self.is_absurd(at);
        if let Some(entity) = self.entities.get_mut(&update.id).map(Arc::make_mut) {
            entity.move_on(
                Report { opcode: ObjectUpdate::OPCODE, encoding: Encoding::ZoneLocal(local, corner), track },
                now,
            );
            (entity.health, entity.is_stray) = (Some(now.set(update.health)), is_stray);
        }
    }

    /// The corner of the zone of `local`, which is known to be near `near`.
    fn corner_of(&mut self, local: ZonePoint, near: RegionPoint) -> Corner {
        match self.zones.get(local.zone) {
            // Region 0 is no region: a capture that starts in mid-play has not been told which it is in.
            Some(zone) if zone.region == *self.region || *self.region == 0 => Corner::Listed(zone.corner),
            _ => {
                let offset = near.on_map() - local.to_region(glam::Vec2::ZERO).on_map();
                Corner::Guessed(
                    *self.guessed_corners.entry(local.zone).or_insert((offset / CORNER_GRID).round() * CORNER_GRID),
                )
            }
        }
    }

    fn jump(&mut self, jump: &CharacterJump, now: Occasion) {
        let own = self.player.as_mut().filter(|player| player.id == jump.id);
        self.placed_by = own.as_ref().map(|_| now.index).or(self.placed_by);
        let Some(entity) = own.or_else(|| self.entities.get_mut(&jump.id).map(Arc::make_mut)) else { return };
        match (jump.x, jump.y, jump.z) {
            (0, 0, 0) => entity.face(jump.heading, now),
            at => entity.move_on(in_whole_units(CharacterJump::OPCODE, at, jump.heading, now.time), now),
        }
    }

    pub(super) fn forget_the_far(&mut self, time: Time) {
        let Some(here) = self.player.as_ref().map(|player| player.track().at(time)) else { return };
        self.entities.retain(|_, entity| {
            if entity.left.is_none() && entity.track().at(time).distance(here) > RANGE + RANGE_SLACK {
                Arc::make_mut(entity).left = Some(time);
            }
            entity.left.is_none_or(|left| time.since(left) < MEMORY)
        });
    }
}
