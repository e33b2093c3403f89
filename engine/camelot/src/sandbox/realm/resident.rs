//! Someone or something in the realm, and the packets that tell of it.

use std::f32::consts::TAU;
use std::time::Duration;

use glam::Vec2;
use lanthorn_core::clock::Time;
use lanthorn_wire::Real;

use crate::place::{Bearing, RegionPoint};
use crate::protocol::ServerPacket;
use crate::protocol::server::*;
use crate::protocol::types::Movement;
use crate::sandbox::content::{Being, ObjectKind, on_map};
use crate::sandbox::country::Country;

const NPC_INTERVAL: Duration = Duration::from_secs(5);
const PLAYER_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Npc,
    Player { session_id: u16, is_guest: bool },
    Object { kind: ObjectKind, door_id: u32, is_open: bool },
}

pub(super) struct Resident {
    pub id: u16,
    pub being: Being,
    pub part: Part,
    pub bearing: Bearing,
    from: RegionPoint,
    goal: Option<RegionPoint>,
    since: Time,
    /// When its walk or its rest ends.
    until: Time,
    told: Time,
    legs_walked: usize,
}

/// Evenly over a disc.
pub(super) fn somewhere_within(radius: u16, rng: &mut fastrand::Rng) -> Vec2 {
    Vec2::from_angle(rng.f32() * TAU) * rng.f32().sqrt() * f32::from(radius)
}

impl Resident {
    pub(super) fn new(id: u16, being: Being, part: Part, from: RegionPoint, now: Time) -> Self {
        let bearing = Bearing::new(being.heading);
        Self { id, being, part, bearing, from, goal: None, since: now, until: now, told: now, legs_walked: 0 }
    }

    pub(super) fn at(&self, now: Time) -> RegionPoint {
        let share = now.since(self.since).div_duration_f32(self.until.since(self.since).max(Duration::from_millis(1)));
        self.goal.map_or(self.from, |goal| RegionPoint::of_units(self.from.units().lerp(goal.units(), share.min(1.0))))
    }

    pub(super) fn stand_at(&mut self, at: RegionPoint, now: Time) {
        (self.from, self.goal, self.since) = (at, None, now);
    }

    /// Walks and rests in turn. Returns what there is to tell.
    pub(super) fn live(&mut self, now: Time, country: &Country, rng: &mut fastrand::Rng) -> Option<ServerPacket> {
        let interval = match self.part {
            Part::Npc => self.goal.map(|_| NPC_INTERVAL),
            Part::Player { is_guest: false, .. } => Some(PLAYER_INTERVAL),
            _ => return None,
        };
        let has_changed = now >= self.until && self.go_on(now, country, rng);
        let is_due = has_changed || interval.is_some_and(|interval| now.since(self.told) >= interval);
        self.told = if is_due { now } else { self.told };
        is_due.then(|| self.update(now, country))
    }

    fn go_on(&mut self, now: Time, country: &Country, rng: &mut fastrand::Rng) -> bool {
        let (&Being { at: home, roams, speed, .. }, stops) = (&self.being, self.being.route.len() + 1);
        if speed == 0 || roams == 0 && stops == 1 {
            return false;
        }
        let was_walking = self.goal.is_some();
        self.stand_at(self.at(now), now);
        // A route is walked to its end and back, with a rest at either end.
        let is_at_an_end = stops == 1 || self.legs_walked.is_multiple_of(stops - 1);
        if was_walking && is_at_an_end {
            self.until = now + Duration::from_millis(rng.u64(2000..7000));
            return true;
        }
        self.legs_walked += 1;
        let turn = self.legs_walked % (2 * stops - 2).max(1);
        let stop = turn.min(2 * stops - 2 - turn).checked_sub(1).map_or(home, |stop| self.being.route[stop]);
        let goal = country.on_ground(on_map(stop) + somewhere_within(roams, rng));
        (self.goal, self.bearing) = (Some(goal), Bearing::along(goal.on_map() - self.from.on_map()));
        self.until = now + Duration::from_secs_f32(self.from.on_map().distance(goal.on_map()) / f32::from(speed));
        true
    }

    fn update(&self, now: Time, country: &Country) -> ServerPacket {
        let (id, heading, speed) = (self.id, self.bearing.steps(), self.goal.map_or(0, |_| self.being.speed));
        let at = if self.goal.is_some() { country.on_ground(self.at(now).on_map()) } else { self.from };
        if let Part::Player { session_id, .. } = self.part {
            let (zone, speed, at) = (country.zone_of(at).id, Real(speed.into()), at.into());
            let movement = Movement {
                at,
                speed,
                session_id,
                id,
                zone,
                heading,
                on_ground: true,
                health: 100,
                ..Movement::default()
            };
            return PlayerPosition { movement }.into();
        }
        // As a real server does, it puts a walker a little behind where it is, and its goal as far beyond.
        let way = self.goal.map(|goal| (goal.units() - at.units()).normalize_or_zero()).unwrap_or_default();
        let lead = way * (f32::from(speed) * 0.15).max(15.0);
        let local = country.localise(RegionPoint::of_units(at.units() - lead));
        let mut update = ObjectUpdate {
            id,
            speed,
            heading,
            local_x: local.x,
            local_y: local.y,
            z: local.z,
            zone: local.zone,
            health: 100,
            ..Default::default()
        };
        if let Some(goal) = self.goal.map(|goal| country.localise(RegionPoint::of_units(goal.units() + lead))) {
            (update.dest_local_x, update.dest_local_y, update.dest_z, update.dest_zone) =
                (goal.x, goal.y, goal.z, goal.zone);
        }
        update.into()
    }

    /// What introduces it.
    pub(super) fn creation(&self, now: Time, country: &Country) -> Vec<ServerPacket> {
        let (Being { name, guild, model, size, level, peaceful, .. }, at) = (self.being.clone(), self.at(now));
        let (id, heading, x, y, z) = (self.id, self.bearing.steps(), at.x as u32, at.y as u32, at.z as u16);
        match self.part {
            Part::Npc => {
                let (speed, flags) = (self.goal.map_or(0, |_| self.being.speed), u8::from(peaceful) << 4);
                let create = NPCCreate {
                    id,
                    speed,
                    heading,
                    z,
                    x,
                    y,
                    model,
                    size,
                    level,
                    flags,
                    name,
                    guild,
                    ..Default::default()
                };
                vec![create.into(), self.update(now, country)]
            }
            Part::Player { session_id, .. } => {
                let at = at.into();
                vec![
                    PlayerCreate172 {
                        at,
                        session_id,
                        id,
                        heading,
                        model,
                        level,
                        flags: 4,
                        name,
                        guild,
                        ..Default::default()
                    }
                    .into(),
                ]
            }
            Part::Object { kind: ObjectKind::Siege, .. } => {
                vec![MovingObjectCreate { id, heading, z, x, y, model, name, ..Default::default() }.into()]
            }
            Part::Object { kind, door_id, is_open } => {
                let door_id = (kind == ObjectKind::Door).then_some(door_id);
                let create = ObjectCreate {
                    id,
                    heading,
                    z,
                    x,
                    y,
                    model,
                    name,
                    is_door: door_id.is_some(),
                    door_id,
                    ..Default::default()
                };
                [create.into()]
                    .into_iter()
                    .chain(door_id.map(|door_id| DoorState { door_id, open: is_open }.into()))
                    .collect()
            }
        }
    }
}
