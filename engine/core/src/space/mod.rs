//! Instanced meshes under a camera. Lengths are metres, and y is up.

mod camera;
mod mesh;

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};

pub use self::camera::{Camera, Frustum, Ray};
pub use self::mesh::{Bounds, Finish, Material, Mesh, Part, Poses, Texture, Vertex};
use crate::color::Rgba;

/// A view of a world with depth. It covers the whole picture, and only the GL painter draws it.
#[derive(Clone, Debug)]
pub struct Space {
    /// Where it is seen from.
    pub camera: Camera,
    /// The sun, the sky and the fog.
    pub air: Air,
    /// Where the sun casts shadows. The larger it is, the softer they are.
    pub shadows: Option<Bounds>,
    /// Whether textures are filtered more sharply, and lit through normal maps that are made from them.
    pub is_enhanced: bool,
    /// Drives wind, ripples and clouds.
    pub seconds: f32,
    /// What is in it. The painter leaves out what the camera cannot see.
    pub batches: Vec<Batch>,
}

/// Light and weather.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Air {
    /// Towards the sun, of length 1.
    pub sun: Vec3,
    /// The colour of its light.
    pub sunlight: Rgba,
    /// The sky overhead, which also lights what is in shade.
    pub zenith: Rgba,
    /// The sky at the horizon, and the fog.
    pub horizon: Rgba,
    /// The distance at which the fog hides everything.
    pub visibility: f32,
}

/// One mesh in many places. It takes a draw call for each of the mesh's parts, however many places there are.
#[derive(Clone, Debug)]
pub struct Batch {
    /// What it is, for inspectors.
    pub name: Arc<str>,
    /// The mesh.
    pub mesh: Arc<Mesh>,
    /// How it is treated.
    pub role: Role,
    /// Each colour moves towards this one by its alpha.
    pub wash: Rgba,
    /// The places.
    pub instances: Vec<Instance>,
}

/// How a batch is treated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It has a fine grain from close by, and casts no shadow.
    Ground,
    /// It casts a shadow.
    Thing,
    /// It bends in the wind, is lit as the ground is, and casts no shadow. The painter culls none of its instances.
    Plant,
}

/// One place of a mesh.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Instance {
    /// Where the mesh's origin is.
    pub position: [f32; 3],
    /// Multiplies its size.
    pub scale: f32,
    /// Its turn about +y, in radians, anticlockwise from above.
    pub yaw: f32,
    /// Which of the mesh's [`Poses`] it is in. A fraction leads towards the next.
    pub pose: f32,
    /// The distance from the camera at which it has shrunk to nothing.
    pub reach: f32,
    /// Multiplies its colours.
    pub tint: Rgba,
}

impl Instance {
    /// The mesh as it is, at `position`.
    pub fn at(position: Vec3) -> Self {
        Self { position: position.into(), scale: 1.0, yaw: 0.0, pose: 0.0, reach: 1e9, tint: Rgba::WHITE }
    }

    /// From the mesh's own coordinates to the world's.
    pub fn world_from_mesh(&self) -> Affine3A {
        let (scale, turn) = (Vec3::splat(self.scale), Quat::from_rotation_y(self.yaw));
        Affine3A::from_scale_rotation_translation(scale, turn, self.position.into())
    }

    /// How far along `ray` it first meets `mesh` at rest in this place.
    pub fn hit(&self, mesh: &Mesh, ray: Ray) -> Option<f32> {
        // The origin is taken out first, since a float has few digits to spare far from the world's corner.
        let (back, offset) = (Quat::from_rotation_y(-self.yaw), ray.origin - Vec3::from(self.position));
        let local = Ray { origin: back * offset / self.scale, direction: back * ray.direction };
        mesh.hit(local).map(|distance| distance * self.scale)
    }
}

#[cfg(test)]
mod tests;
