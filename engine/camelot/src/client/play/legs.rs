//! Moves the player by telling the server where it is. The view follows those packets, as it would another client's.

use std::time::Duration;

use lanthorn_core::clock::Time;
use lanthorn_core::input::{Action, Datum};
use lanthorn_core::journal::EventIndex;
use lanthorn_core::terrain::{Heading, Spot};
use lanthorn_wire::Real;

use super::Sight;
use crate::client::land::tile_of;
use crate::client::view::Figure;
use crate::client::world::Desk;
use crate::place::{Bearing, RegionPoint};
use crate::protocol::client::PositionUpdate;
use crate::protocol::types::Movement;

/// In units a second, unless the server says otherwise.
const RUNNING_SPEED: f32 = 191.0;
const MOVING_INTERVAL: Duration = Duration::from_millis(200);
const STANDING_INTERVAL: Duration = Duration::from_secs(2);
/// How far ahead the way has to be clear to set off, in units.
const LOOKAHEAD: f32 = 8.0;
/// The most that the ground may rise for each unit ahead.
const STEEPEST: f32 = 1.4;

/// What the keys ask for.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Intent {
    /// The share of the top speed. It is negative for backing.
    pub pace: f32,
    /// In degrees a second, clockwise.
    pub turning: i16,
}

/// One step of the navigator's, from the middle of a tile to that of the next.
struct Stride {
    to: RegionPoint,
    bearing: Bearing,
    due: Time,
    /// It ends one update after it is due, so that a next step can follow without a stop.
    is_over: bool,
    placed_by: Option<EventIndex>,
}

#[derive(Default)]
pub(super) struct Legs {
    stride: Option<Stride>,
}

impl Legs {
    pub(super) fn update(&mut self, sight: &Sight<'_>, intent: Intent) {
        self.stride.take_if(|stride| intent != Intent::default() || stride.placed_by != sight.visit.placed_by);
        match &mut self.stride {
            None => sight.steer(intent),
            Some(stride) if stride.is_over => {
                sight.report(stride.to, stride.bearing, 0.0, 0);
                self.stride = None;
            }
            Some(stride) => stride.is_over = sight.now >= stride.due,
        }
    }

    /// Where it will stand once its step is over.
    pub(super) fn spot(&self, sight: &Sight<'_>) -> Spot {
        let at = self.stride.as_ref().map_or_else(|| sight.here(), |stride| stride.to);
        Spot::on(tile_of(at), sight.land.stand_on(tile_of(at), at.z).z.round() as i32)
    }

    pub(super) fn is_striding(&self) -> bool {
        self.stride.is_some()
    }

    pub(super) fn can_step(&self, sight: &Sight<'_>) -> bool {
        self.stride.as_ref().is_none_or(|stride| sight.now >= stride.due) && sight.top_speed() > 0.0
    }

    pub(super) fn step(&mut self, sight: &Sight<'_>, way: Heading) {
        let from = self.stride.as_ref().map_or_else(|| sight.here(), |stride| stride.to);
        let to = sight.land.stand_on(tile_of(from) + way.offset(), from.z);
        let (bearing, speed) = (Bearing::along(to.on_map() - from.on_map()), sight.top_speed().max(1.0));
        let due = sight.now + Duration::from_secs_f32(from.on_map().distance(to.on_map()) / speed);
        sight.report(from, bearing, speed, 0);
        self.stride = Some(Stride { to, bearing, due, is_over: false, placed_by: sight.visit.placed_by });
    }

    pub(super) fn face(&mut self, sight: &Sight<'_>, bearing: Bearing) {
        sight.report(self.stride.take().map_or_else(|| sight.here(), |stride| stride.to), bearing, 0.0, 0);
    }
}

impl Sight<'_> {
    fn top_speed(&self) -> f32 {
        RUNNING_SPEED * self.visit.hero.top_speed.map_or(1.0, |percent| f32::from(*percent) / 100.0)
    }

    fn steer(&self, intent: Intent) {
        let (track, bearing) = (self.player.track(), self.player.track().bearing_at(self.now));
        let (here, was_stopped) = match self.reach(track.from, track.at(self.now)) {
            Some(stop) if track.speed != 0.0 => (stop, true),
            _ => (self.on_floor(track.at(self.now)), false),
        };
        let ahead = RegionPoint::over(here.on_map() + bearing.direction() * LOOKAHEAD.copysign(intent.pace), here.z);
        let is_free = intent.pace != 0.0 && !was_stopped && self.reach(here, ahead).is_none();
        let speed = if is_free { (intent.pace * self.top_speed()).round() } else { 0.0 };
        let interval = if speed != 0.0 || intent.turning != 0 { MOVING_INTERVAL } else { STANDING_INTERVAL };
        if (speed, intent.turning) != (track.speed, self.visit.desk.turning) || self.now.since(track.since) >= interval
        {
            self.report(here, bearing, speed, intent.turning);
        }
    }

    fn on_floor(&self, at: RegionPoint) -> RegionPoint {
        RegionPoint { z: self.land.floor(at).unwrap_or(at.z), ..at }
    }

    /// Where a move has to stop short: before a fixture, a door, a cliff or the terrain's end.
    fn reach(&self, from: RegionPoint, to: RegionPoint) -> Option<RegionPoint> {
        let (from, to, way) = (self.on_floor(from), self.on_floor(to), to.on_map() - from.on_map());
        match [from, to].map(|end| self.land.height(end.on_map())) {
            [Some(_), None] => return Some(from),
            [Some(low), Some(high)] if high - low > STEEPEST * way.length().max(LOOKAHEAD) && high >= to.z - 1.0 => {
                return Some(from);
            }
            _ => {}
        }
        let doors = self.doors().filter_map(|door| Figure::of(self.assets, &self.land, self.visit, door, self.now));
        let doors = Vec::from_iter(doors.filter(|door| !door.body.is_missing).map(|door| (door.body, door.instance)));
        let free = self.land.clearance(from, to, &doors)?;
        Some(self.on_floor(RegionPoint::over(from.on_map() + way.clamp_length_max(free), from.z)))
    }

    fn report(&self, at: RegionPoint, bearing: Bearing, speed: f32, turning: i16) {
        if turning != self.visit.desk.turning {
            self.link.record(Action::Set(Desk::turn(), Datum::of(&turning)));
        }
        let movement = Movement {
            at: at.into(),
            speed: Real(speed),
            session_id: self.visit.hero.session_id,
            id: self.player.id,
            // A server throws a player out for a zone that does not exist, and zone 0 always does.
            zone: self.visit.zone_at(at).unwrap_or(0),
            heading: bearing.steps(),
            on_ground: true,
            health: 100,
            ..Movement::default()
        };
        self.link.send(PositionUpdate { movement });
    }
}
