//! Where the world is seen from.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, Vec3, Vec3Swizzles as _};
use lanthorn_core::geometry::Size;
use lanthorn_core::space::{Bounds, Camera, Ray};

use super::Sight;
use crate::client::Land;
use crate::place::{Bearing, METRES_PER_UNIT, RegionPoint};

const FIELD_OF_VIEW: f32 = 0.96;
const STEEPEST: f32 = FRAC_PI_2 - 0.02;
// In metres.
const HEAD_HEIGHT: f32 = 1.9;
const CLEARANCE: f32 = 0.5;
const LEAST_SHADOWED: f32 = 60.0;

/// Where the camera is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Viewpoint {
    /// Behind the player.
    Follow(Orbit),
    /// Anywhere.
    Free(Camera),
}

/// A camera's place around the player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// From straight behind, in radians.
    pub turn: f32,
    /// How far it looks up, in radians.
    pub pitch: f32,
    /// In metres.
    pub distance: f32,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self::Follow(Orbit { turn: 0.0, pitch: -0.14, distance: 6.5 })
    }
}

impl Viewpoint {
    /// A free camera that shows all of `bounds`, from the side that `now` is on.
    pub fn framing(bounds: Bounds, now: Camera) -> Self {
        let camera = Camera { pitch: -0.45, ..now };
        let distance = (bounds.max.distance(bounds.min) * 1.3).max(6.0);
        Self::Free(Camera { eye: bounds.centre() - camera.forward() * distance, ..camera })
    }

    /// Looks to the right and down by these angles.
    pub fn look(&mut self, radians: Vec2) {
        let (yaw, pitch) = match self {
            Self::Follow(orbit) => (&mut orbit.turn, &mut orbit.pitch),
            Self::Free(camera) => (&mut camera.yaw, &mut camera.pitch),
        };
        (*yaw, *pitch) = ((*yaw - radians.x) % (2.0 * PI), (*pitch - radians.y).clamp(-STEEPEST, STEEPEST));
    }

    /// Comes nearer by so many notches of the wheel.
    pub fn zoom(&mut self, notches: f32) {
        match self {
            Self::Follow(orbit) => orbit.distance = (orbit.distance * 0.85_f32.powf(notches)).clamp(1.5, 120.0),
            Self::Free(camera) => camera.eye += camera.forward() * notches * 6.0,
        }
    }

    /// Moves a free camera by so many metres to its right, upwards, and ahead.
    pub fn fly(&mut self, metres: Vec3) {
        if let Self::Free(camera) = self {
            camera.eye += camera.axes().x_axis * metres.x + Vec3::Y * metres.y + camera.forward() * metres.z;
        }
    }

    pub(super) fn camera(self, land: &Land, (at, bearing): (RegionPoint, Bearing)) -> Camera {
        let Orbit { turn, pitch, distance } = match self {
            Self::Follow(orbit) => orbit,
            Self::Free(camera) => return camera,
        };
        let head = at.to_engine().0 + Vec3::Y * HEAD_HEIGHT;
        let camera = Camera { eye: head, yaw: turn - bearing.radians(), pitch, field_of_view: FIELD_OF_VIEW };
        let back = Ray { origin: head, direction: -camera.forward() };
        // From afar, what is in the way hides little.
        let walls =
            land.sceneries().filter_map(|it| it.hit_within(back, distance + CLEARANCE)).filter(|_| distance < 15.0);
        let eye = back.at(walls.fold(distance, |free, wall| free.min(wall - CLEARANCE)).max(0.6));
        Camera { eye: eye.with_y(eye.y.max(ground_under(land, eye).unwrap_or(f32::MIN) + CLEARANCE)), ..camera }
    }
}

fn ground_under(land: &Land, eye: Vec3) -> Option<f32> {
    land.height(eye.xz() / METRES_PER_UNIT).map(|units| units * METRES_PER_UNIT)
}

/// Straight down on all of `land`, with north at the top.
pub(super) fn over(land: &Land, picture: Size) -> Option<Camera> {
    let of_grounds = land.grounds().map(|ground| ground.body.mesh.bounds());
    let boxes = of_grounds.chain(land.sceneries().flat_map(|it| &it.placed).map(|it| it.bounds));
    let bounds = Bounds::around(boxes.flat_map(|it| [it.min, it.max]))?;
    let camera = Camera { eye: bounds.centre(), yaw: PI, pitch: -FRAC_PI_2, field_of_view: 0.5 };
    let height = ((bounds.max - bounds.min).xz() / 2.0 / camera.spread(picture)).max_element();
    Some(Camera { eye: camera.eye.with_y(bounds.max.y + height), ..camera })
}

/// The ground ahead, and more of it from higher up.
pub(super) fn shadowed(sight: &Sight<'_>) -> Bounds {
    let Camera { eye, .. } = sight.camera;
    let ground = ground_under(&sight.land, eye).unwrap_or(eye.y);
    // It grows in steps, or the edges of shadows would crawl as the camera rises.
    let radius = LEAST_SHADOWED * 1.5_f32.powf(((eye.y - ground) / 20.0).max(1.0).log(1.5).floor().min(5.0));
    let centre = eye.with_y(ground) + sight.camera.forward().with_y(0.0) * radius * 0.7;
    Bounds { min: centre - radius, max: centre + radius }
}
