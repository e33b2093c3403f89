//! Where something is between two packets.

use glam::Vec3;
use lanthorn_core::clock::Time;

use crate::place::{Bearing, RegionPoint};

/// How long the picture takes to catch up with a correction, in seconds.
const EASING: f32 = 0.35;
/// A correction of more units than this is a jump, and is not eased.
const LONGEST_EASED: f32 = 300.0;

/// A movement that began at a moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Track {
    pub from: RegionPoint,
    pub bearing: Bearing,
    /// In units a second on the map. Without a goal it is along the bearing, and may be negative.
    pub speed: f32,
    pub z_speed: f32,
    /// In radians a second, clockwise.
    pub turning: f32,
    /// Where it stops.
    pub goal: Option<RegionPoint>,
    /// Without a goal, after how many seconds it stops for lack of news.
    pub patience: f32,
    pub since: Time,
    /// Where the picture had it, from where it turned out to be.
    slip: Vec3,
    twist: f32,
    /// How far it had gone before, so that its legs do not start again.
    travelled: f32,
}

impl Track {
    pub(crate) fn standing(from: RegionPoint, bearing: Bearing, since: Time) -> Self {
        Self { from, bearing, since, ..Self::default() }
    }

    pub(crate) fn towards(self, goal: RegionPoint, speed: f32) -> Self {
        Self { goal: Some(goal), speed, ..self }
    }

    pub(crate) fn onwards(self, speed: f32, z_speed: f32, patience: f32) -> Self {
        Self { speed, z_speed, patience, ..self }
    }

    pub(crate) fn turning(self, turning: f32) -> Self {
        Self { turning, ..self }
    }

    /// The same, with the picture led over from `earlier`.
    pub(crate) fn after(self, earlier: &Self) -> Self {
        let (shown, facing) = earlier.shown_at(self.since);
        if shown.distance(self.from) > LONGEST_EASED {
            return self;
        }
        let (slip, twist) = (shown.units() - self.from.units(), self.bearing.turn_to(facing));
        Self { slip, twist, travelled: earlier.travelled_at(self.since) % 1e5, ..self }
    }

    fn lasts(&self) -> f32 {
        self.goal.map_or(self.patience, |goal| self.from.on_map().distance(goal.on_map()) / self.speed.max(1.0))
    }

    fn elapsed(&self, time: Time) -> f32 {
        time.since(self.since).as_secs_f32().min(self.lasts())
    }

    /// How much of the way to its goal it has gone.
    pub(crate) fn progress(&self, time: Time) -> f32 {
        if self.lasts() > 0.0 { self.elapsed(time) / self.lasts() } else { 1.0 }
    }

    pub(crate) fn at(&self, time: Time) -> RegionPoint {
        if let Some(goal) = self.goal {
            return RegionPoint::of_units(self.from.units().lerp(goal.units(), self.progress(time)));
        }
        // While it turns, it goes along the chord of its arc.
        let (seconds, half_turn) = (self.elapsed(time), self.turning * self.elapsed(time) / 2.0);
        let length = self.speed * seconds * if half_turn == 0.0 { 1.0 } else { half_turn.sin() / half_turn };
        let on_map = self.from.on_map() + self.bearing.turned(half_turn).direction() * length;
        RegionPoint::over(on_map, self.from.z + self.z_speed * seconds)
    }

    pub(crate) fn bearing_at(&self, time: Time) -> Bearing {
        self.bearing.turned(self.turning * self.elapsed(time))
    }

    pub(crate) fn speed_at(&self, time: Time) -> f32 {
        if self.progress(time) < 1.0 { self.speed } else { 0.0 }
    }

    pub(crate) fn travelled_at(&self, time: Time) -> f32 {
        self.travelled + self.speed * self.elapsed(time)
    }

    /// Where to draw it, which eases into where it is.
    pub(crate) fn shown_at(&self, time: Time) -> (RegionPoint, Bearing) {
        let left = (1.0 - time.since(self.since).as_secs_f32() / EASING).max(0.0).powi(2);
        (
            RegionPoint::of_units(self.at(time).units() + self.slip * left),
            self.bearing_at(time).turned(self.twist * left),
        )
    }
}
