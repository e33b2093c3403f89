//! The three ways to say where something is. They are different types, so that one cannot be taken for another.

use std::f32::consts::TAU;
use std::fmt;

use glam::{Vec2, Vec3};

/// The length of a game unit.
pub const METRES_PER_UNIT: f32 = 0.025;

/// A place in a region, in game units: x runs east, y south and z up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RegionPoint {
    /// East.
    pub x: f32,
    /// South.
    pub y: f32,
    /// Up.
    pub z: f32,
}

/// A place in game units from the north-west corner of a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ZonePoint {
    /// The zone's id, which has nine bits.
    pub zone: u16,
    /// East.
    pub x: u16,
    /// South.
    pub y: u16,
    /// Up, as in the region.
    pub z: u16,
}

/// A place as meshes have it, in metres: x runs east, y up and z south.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EnginePoint(pub Vec3);

impl RegionPoint {
    /// The point with these coordinates.
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self { x, y, z }
    }

    /// The point at height `z` over a place on the map.
    pub const fn over(map: Vec2, z: f32) -> Self {
        Self::new(map.x, map.y, z)
    }

    /// Its place on the map.
    pub const fn on_map(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }

    /// In game units.
    pub fn distance(self, other: Self) -> f32 {
        self.units().distance(other.units())
    }

    /// The same place for drawing.
    pub fn to_engine(self) -> EnginePoint {
        EnginePoint(Vec3::new(self.x, self.z, self.y) * METRES_PER_UNIT)
    }

    pub(crate) const fn units(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }

    pub(crate) const fn of_units(units: Vec3) -> Self {
        Self::new(units.x, units.y, units.z)
    }
}

impl ZonePoint {
    /// The same place in the region, given the zone's corner there.
    pub(crate) fn to_region(self, corner: Vec2) -> RegionPoint {
        RegionPoint::over(corner + Vec2::new(self.x.into(), self.y.into()), self.z.into())
    }
}

impl EnginePoint {
    /// The same place for the game.
    pub(crate) fn to_region(self) -> RegionPoint {
        RegionPoint::of_units(Vec3::new(self.0.x, self.0.z, self.0.y) / METRES_PER_UNIT)
    }
}

impl fmt::Display for RegionPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z] = self.units().to_array().map(|it| (f64::from(it) * 10.0).round() / 10.0);
        write!(f, "{x}, {y}, {z}")
    }
}

impl fmt::Display for EnginePoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2}, {:.2}, {:.2}", self.0.x, self.0.y, self.0.z)
    }
}

/// The way that something faces, in 4096 steps clockwise from south: 1024 is west.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bearing(u16);

impl Bearing {
    /// The steps in a whole turn.
    pub const STEPS: u16 = 4096;

    /// That in the low twelve bits of `word`.
    pub const fn new(word: u16) -> Self {
        Self(word % Self::STEPS)
    }

    /// That of a direction on the map.
    pub fn along(direction: Vec2) -> Self {
        Self::default().turned((-direction.x).atan2(direction.y))
    }

    /// As packets have it.
    pub const fn steps(self) -> u16 {
        self.0
    }

    /// Clockwise from south.
    pub(crate) fn radians(self) -> f32 {
        f32::from(self.0) / f32::from(Self::STEPS) * TAU
    }

    /// Its direction on the map, of length 1.
    pub fn direction(self) -> Vec2 {
        let (sin, cos) = self.radians().sin_cos();
        Vec2::new(-sin, cos)
    }

    /// This one after a turn clockwise.
    #[must_use]
    pub fn turned(self, radians: f32) -> Self {
        Self::new(self.0.wrapping_add((radians / TAU * f32::from(Self::STEPS)).round() as i32 as u16))
    }

    /// The shortest turn to `other`, in radians clockwise.
    pub fn turn_to(self, other: Self) -> f32 {
        (other.radians() - self.radians() + TAU / 2.0).rem_euclid(TAU) - TAU / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_goes_from_its_zone_through_the_region_to_metres_with_y_up() {
        let region = ZonePoint { zone: 260, x: 400, y: 800, z: 2000 }.to_region(Vec2::new(393_216.0, 524_288.0));
        assert_eq!(region, RegionPoint::new(393_616.0, 525_088.0, 2000.0));
        assert_eq!(region.to_engine().to_string(), "9840.40, 50.00, 13127.20");
        assert!(region.to_engine().to_region().distance(region) < 0.1);
    }

    #[test]
    fn bearing_0_is_south_and_1024_west() {
        assert!(Bearing::new(0).direction().abs_diff_eq(Vec2::Y, 1e-6));
        assert!(Bearing::new(0x1000 | 1024).direction().abs_diff_eq(-Vec2::X, 1e-6));
        assert_eq!(Bearing::along(Vec2::X).steps(), 3072);
        assert!((Bearing::new(4000).turn_to(Bearing::new(928)) - TAU / 4.0).abs() < 1e-4);
    }
}
