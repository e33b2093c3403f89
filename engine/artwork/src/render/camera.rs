//! Parallel projection.

use glam::{Mat3, Vec3, vec3};
use lanthorn_core::geometry::{Point, Size};

use crate::noise::floor;

/// The side of a map tile in world units. X runs to the lower right, Y to the lower left and Z up.
/// A person is about 58 units tall.
pub(crate) const TILE: f32 = 40.;

/// Turns world units into pixels. The world's origin, the top corner of tile (0, 0), is pixel (0, 0).
///
/// The third coordinate on the screen is nearness, in world units.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub(super) screen_from_world: Mat3,
    pub(super) world_from_screen: Mat3,
}

impl Camera {
    /// The view in which a tile is a diamond of this size, which must be wider than it is tall.
    pub fn isometric(diamond: Size) -> Self {
        let rise = diamond.height as f32 / diamond.width as f32;
        let run = ((1. - rise * rise) / 2.).sqrt();
        Self::looking_from(vec3(run, run, rise), diamond.width as f32 / (TILE * std::f32::consts::SQRT_2))
    }

    /// The view in which a tile is a square on its corner, `width` across, and a unit of height is a pixel.
    ///
    /// It stretches what is round, so figures are better seen through [`Self::beside_oblique`].
    pub(crate) fn oblique(width: u32) -> Self {
        let step = width as f32 / (2. * TILE);
        let near = vec3(1., 1., 2. * step).normalize();
        let screen_from_world = Mat3::from_cols(vec3(step, -step, 0.), vec3(step, step, -1.), near).transpose();
        Self { screen_from_world, world_from_screen: screen_from_world.inverse() }
    }

    /// A view from about the same direction as [`Self::oblique`], in which a ball is round.
    pub fn beside_oblique(pixels_per_unit: f32) -> Self {
        Self::looking_from(vec3(1., 1., 0.95), pixels_per_unit)
    }

    pub(crate) fn looking_from(direction: Vec3, pixels_per_unit: f32) -> Self {
        let near = direction.normalize();
        let right = near.cross(Vec3::Z).normalize_or(Vec3::X);
        let down = near.cross(right);
        let screen_from_world = Mat3::from_cols(right * pixels_per_unit, down * pixels_per_unit, near).transpose();
        Self { screen_from_world, world_from_screen: screen_from_world.inverse() }
    }

    #[inline]
    pub(crate) fn project(&self, world: Vec3) -> Vec3 {
        self.screen_from_world * world
    }

    pub(crate) fn pixel_of(&self, world: Vec3) -> Point {
        let screen = self.project(world);
        Point::new(floor(screen.x), floor(screen.y))
    }

    /// The point behind the middle of `pixel`.
    #[inline]
    pub(crate) fn unproject(&self, pixel: Point, nearness: f32) -> Vec3 {
        self.world_from_screen * vec3(pixel.x as f32 + 0.5, pixel.y as f32 + 0.5, nearness)
    }

    /// The point of the ground behind the middle of `pixel`.
    #[inline]
    pub(crate) fn ground_at(&self, pixel: Point) -> Vec3 {
        let (point, near) = (self.unproject(pixel, 0.), self.world_from_screen.z_axis);
        point - near * (point.z / near.z)
    }
}
