use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::Ray;
use crate::color::{ArtId, Rgba};
use crate::image::Image;

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// Where it is at rest.
    pub position: [f32; 3],
    /// Which way its surface faces at rest.
    pub normal: [f32; 3],
    /// Its place in the texture, which repeats.
    pub uv: [f32; 2],
    /// Which of the texture's pictures it wears.
    pub layer: f32,
    /// Multiplies the material's colour.
    pub color: Rgba,
    /// The joints that move it.
    pub joints: [u8; 4],
    /// How much each does.
    pub weights: [u8; 4],
}

impl Vertex {
    /// A white one that only the first joint moves.
    pub fn new(position: Vec3, normal: Vec3, uv: [f32; 2]) -> Self {
        let (position, normal) = (position.into(), normal.into());
        Self { position, normal, uv, layer: 0.0, color: Rgba::WHITE, joints: [0; 4], weights: [255, 0, 0, 0] }
    }
}

/// Pictures of one size that a mesh wears, so that one call can draw several materials. It never changes.
#[derive(Debug)]
pub struct Texture {
    id: ArtId,
    layers: Vec<Arc<Image>>,
}

impl Texture {
    /// The most pictures that every GL allows.
    pub const MOST_LAYERS: usize = 256;

    /// The texture of `first` and of those `others` that have its size.
    pub fn new(first: Arc<Image>, others: impl IntoIterator<Item = Arc<Image>>) -> Self {
        let size = first.size();
        let layers = [first].into_iter().chain(others.into_iter().filter(|other| other.size() == size));
        Self { id: ArtId::fresh(), layers: layers.take(Self::MOST_LAYERS).collect() }
    }

    /// The identity that painters cache by.
    pub fn id(&self) -> ArtId {
        self.id
    }

    /// Its pictures, of which there is at least one.
    pub fn layers(&self) -> &[Arc<Image>] {
        &self.layers
    }
}

/// What a surface does with its alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finish {
    /// It ignores it.
    #[default]
    Solid,
    /// It is not there where the alpha is under a half.
    Cutout,
    /// It is blended, after all that is solid.
    Clear,
    /// The same, and it ripples and mirrors the sky.
    Water,
}

/// What a surface looks like.
#[derive(Clone, Debug)]
pub struct Material {
    /// Its picture.
    pub texture: Option<Arc<Texture>>,
    /// Multiplies the picture.
    pub color: Rgba,
    /// What it does with its alpha.
    pub finish: Finish,
    /// Whether it is drawn from behind too.
    pub is_two_sided: bool,
    /// Whether the texture's edge goes on, where otherwise the texture would repeat.
    pub is_clamped: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self { texture: None, color: Rgba::WHITE, finish: Finish::Solid, is_two_sided: false, is_clamped: false }
    }
}

/// The triangles of a mesh that have one material.
#[derive(Clone, Debug)]
pub struct Part {
    /// Which of [`Mesh::triangles`].
    pub triangles: Range<usize>,
    /// What they look like.
    pub material: Material,
    /// Where they are at rest.
    pub bounds: Bounds,
}

/// Every frame of a mesh's animations, so that playing one costs only the choice of a frame.
#[derive(Clone, Debug, Default)]
pub struct Poses {
    /// How many joints there are.
    pub joints: usize,
    /// How each joint moves its vertices from rest: all joints of the first pose, then of the next.
    pub moves: Vec<Affine3A>,
}

/// Triangles with their materials. It never changes.
#[derive(Debug)]
pub struct Mesh {
    id: ArtId,
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
    parts: Vec<Part>,
    poses: Poses,
    bounds: Bounds,
}

impl Mesh {
    /// A mesh with a part for each of `surfaces`. Triangles face the side from which they run anticlockwise.
    ///
    /// A triangle that names a vertex which is not there is left out.
    pub fn new(vertices: Vec<Vertex>, mut surfaces: Vec<(Material, Vec<[u32; 3]>)>, poses: Poses) -> Self {
        // The solid parts come first, so that one call draws the shadow of them all.
        surfaces.sort_by_key(|(material, _)| material.finish);
        let (mut triangles, mut parts) = (Vec::new(), Vec::new());
        for (material, listed) in surfaces {
            let first = triangles.len();
            triangles.extend(listed.into_iter().filter(|it| it.iter().all(|index| (*index as usize) < vertices.len())));
            let corners = triangles[first..].as_flattened().iter().map(|it| vertices[*it as usize].position.into());
            let bounds = Bounds::around(corners);
            parts.extend(bounds.map(|bounds| Part { triangles: first..triangles.len(), material, bounds }));
        }
        let bounds = Bounds::around(parts.iter().flat_map(|part| [part.bounds.min, part.bounds.max]));
        Self { id: ArtId::fresh(), vertices, triangles, parts, poses, bounds: bounds.unwrap_or_default() }
    }

    /// The identity that painters cache by.
    pub fn id(&self) -> ArtId {
        self.id
    }

    /// The corners.
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    /// Three indexes into [`Self::vertices`] each.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The triangles by material, in the order of [`Finish`].
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// Its animations. A mesh that does not move has none.
    pub fn poses(&self) -> &Poses {
        &self.poses
    }

    /// Where it is at rest.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The corners of a part's triangles.
    pub fn corners(&self, part: &Part) -> impl Iterator<Item = [Vec3; 3]> {
        let triangles = self.triangles[part.triangles.clone()].iter();
        triangles.map(|triangle| triangle.map(|index| self.vertices[index as usize].position.into()))
    }

    /// The memory that it takes, without its textures.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.vertices[..]) + size_of_val(&self.triangles[..]) + size_of_val(&self.poses.moves[..])
    }

    /// How far along `ray` it is first met, from either side.
    pub fn hit(&self, ray: Ray) -> Option<f32> {
        let near = self.parts.iter().filter(|part| part.bounds.hit(ray).is_some());
        near.flat_map(|part| self.corners(part)).filter_map(|corners| hit_triangle(corners, ray)).reduce(f32::min)
    }
}

fn hit_triangle([a, b, c]: [Vec3; 3], ray: Ray) -> Option<f32> {
    let (ab, ac, from_a) = (b - a, c - a, ray.origin - a);
    let (across, along) = (ray.direction.cross(ac), from_a.cross(ab));
    let volume = ab.dot(across);
    let (u, v, distance) = (from_a.dot(across) / volume, ray.direction.dot(along) / volume, ac.dot(along) / volume);
    (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance > 0.0).then_some(distance)
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// Its least corner.
    pub min: Vec3,
    /// Its greatest.
    pub max: Vec3,
}

impl Bounds {
    /// The smallest that holds `points`, if there are any.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let boxes = points.into_iter().map(|point| Self { min: point, max: point });
        boxes.reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) })
    }

    /// Its middle.
    pub fn centre(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    /// Its eight corners. Bits 0, 1 and 2 of a corner's index say whether it has the greater x, y and z.
    pub fn corners(self) -> [Vec3; 8] {
        let ends = [self.min, self.max];
        std::array::from_fn(|n| Vec3::new(ends[n & 1].x, ends[n >> 1 & 1].y, ends[n >> 2].z))
    }

    /// How far `point` is outside it.
    pub fn distance_to(self, point: Vec3) -> f32 {
        point.max(self.min).min(self.max).distance(point)
    }

    /// How far along `ray` it begins. That is 0 from inside.
    pub fn hit(self, ray: Ray) -> Option<f32> {
        let [a, b] = [self.min, self.max].map(|corner| (corner - ray.origin) / ray.direction);
        let (enter, leave) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
        (enter <= leave).then_some(enter)
    }
}
