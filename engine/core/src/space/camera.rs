use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

use super::Bounds;
use crate::geometry::Size;

/// An eye that never rolls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where it is.
    pub eye: Vec3,
    /// Its turn about +y, in radians. At 0 it looks along +z.
    pub yaw: f32,
    /// How far it looks up, in radians.
    pub pitch: f32,
    /// The angle from the picture's top to its bottom, in radians.
    pub field_of_view: f32,
}

/// A half line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Of length 1.
    pub direction: Vec3,
}

impl Ray {
    /// The point at `distance` along it.
    pub fn at(self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }
}

impl Camera {
    /// Nothing closer than this is drawn.
    pub(crate) const NEAR: f32 = 0.3;

    /// Where it looks.
    pub fn forward(&self) -> Vec3 {
        self.axes().z_axis
    }

    /// The picture's right, its down, and the direction of the view.
    pub fn axes(&self) -> Mat3 {
        let ((sin_yaw, cos_yaw), (sin_pitch, cos_pitch)) = (self.yaw.sin_cos(), self.pitch.sin_cos());
        let forward = Vec3::new(sin_yaw * cos_pitch, sin_pitch, cos_yaw * cos_pitch);
        let right = Vec3::new(-cos_yaw, 0.0, sin_yaw);
        Mat3::from_cols(right, forward.cross(right), forward)
    }

    /// Half of the picture's width and height, one metre from the eye.
    pub fn spread(&self, picture: Size) -> Vec2 {
        Vec2::new(picture.width as f32 / picture.height.max(1) as f32, 1.0) * (self.field_of_view / 2.0).tan()
    }

    /// From an offset from the eye to GL's clip space, with the picture's top row first.
    pub fn clip_from_offset(&self, picture: Size, far: f32) -> Mat4 {
        let (spread, depth) = (self.spread(picture), far - Self::NEAR);
        let projection = Mat4::from_cols(
            Vec4::X / spread.x,
            Vec4::Y / spread.y,
            Vec4::new(0.0, 0.0, (far + Self::NEAR) / depth, 1.0),
            Vec4::Z * -2.0 * far * Self::NEAR / depth,
        );
        projection * Mat4::from_mat3(self.axes().transpose())
    }

    /// Where `point` is in the picture, unless it is behind the eye.
    pub fn project(&self, point: Vec3, picture: Size) -> Option<Vec2> {
        let seen = self.axes().transpose() * (point - self.eye);
        (seen.z > Self::NEAR).then(|| (seen.truncate() / seen.z / self.spread(picture) + 1.0) * half_of(picture))
    }

    /// What is seen at a place in the picture.
    pub fn ray(&self, pixel: Vec2, picture: Size) -> Ray {
        let seen = ((pixel / half_of(picture) - 1.0) * self.spread(picture)).extend(1.0);
        Ray { origin: self.eye, direction: (self.axes() * seen).normalize() }
    }

    /// All that it sees within `far`.
    pub fn frustum(&self, picture: Size, far: f32) -> Frustum {
        let (Vec2 { x, y }, axes) = (self.spread(picture), self.axes());
        let sides = [[1.0, 0.0, x], [-1.0, 0.0, x], [0.0, 1.0, y], [0.0, -1.0, y]];
        Frustum { eye: self.eye, inwards: sides.map(|side| axes * Vec3::from(side).normalize()), far }
    }
}

fn half_of(picture: Size) -> Vec2 {
    Vec2::new(picture.width as f32, picture.height as f32).max(Vec2::ONE) / 2.0
}

/// The part of space that a camera sees.
#[derive(Clone, Copy, Debug)]
pub struct Frustum {
    eye: Vec3,
    inwards: [Vec3; 4],
    far: f32,
}

impl Frustum {
    /// Whether any of a ball may be in it, and nearer than `reach`.
    #[inline]
    pub fn touches_ball(&self, centre: Vec3, radius: f32, reach: f32) -> bool {
        let (offset, limit) = (centre - self.eye, self.far.min(reach) + radius);
        offset.length_squared() < limit * limit && self.inwards.iter().all(|side| side.dot(offset) > -radius)
    }

    /// Whether any of a box may be in it.
    pub fn touches(&self, bounds: Bounds) -> bool {
        let innermost = |side: &Vec3| Vec3::select(side.cmpgt(Vec3::ZERO), bounds.max, bounds.min);
        bounds.distance_to(self.eye) < self.far && self.inwards.iter().all(|it| it.dot(innermost(it) - self.eye) > 0.0)
    }
}
