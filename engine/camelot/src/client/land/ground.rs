//! The terrain of one zone, and its height anywhere.

use std::fmt;
use std::time::{Duration, Instant};

use glam::{Vec2, Vec3, Vec3Swizzles as _};
use lanthorn_assets::cache::{Loader, Request};
use lanthorn_core::problem::Problem;
use lanthorn_core::space::{Finish, Material, Mesh, Ray};

use super::grid::Grid;
use super::models::Body;
use crate::formats::glb::{self, Model};

/// How far a ray goes between two looks at the height, in metres.
const STRIDE: f32 = 1.5;

pub(crate) struct Ground {
    pub body: Body,
    pub load_time: Duration,
    /// Of all the mesh's triangles, of which the water's come last.
    grid: Grid,
    first_of_water: usize,
}

impl Ground {
    /// Without its textures, for whoever only wants its heights.
    pub(crate) fn bare(model: Model) -> Self {
        let surfaces =
            model.surfaces.into_iter().map(|it| (Material { finish: it.finish, ..Material::default() }, it.triangles));
        Self::of(Body::plain("", Mesh::new(model.vertices, surfaces.collect(), model.poses)))
    }

    fn of(body: Body) -> Self {
        let (count, mut parts) = (body.mesh.triangles().len(), body.mesh.parts().iter());
        let first_of_water =
            parts.find(|it| it.material.finish == Finish::Water).map_or(count, |it| it.triangles.start);
        let corners = (0..count).map(|triangle| corners_of(&body, triangle).map(|corner| corner.xz()));
        let grid = Grid::new(&Vec::from_iter(corners.map(|[a, b, c]| [a.min(b).min(c), a.max(b).max(c)])));
        Self { body, grid, first_of_water, load_time: Duration::ZERO }
    }

    /// In metres, at a place in metres east and south.
    pub(crate) fn height(&self, place: Vec2) -> Option<f32> {
        self.highest(place, false)
    }

    /// The same for the water's surface.
    pub(crate) fn water_level(&self, place: Vec2) -> Option<f32> {
        self.highest(place, true)
    }

    /// How far along `ray` it first goes under the ground.
    pub(crate) fn hit(&self, ray: Ray) -> Option<f32> {
        let bounds = self.body.mesh.bounds();
        let (start, length) = (bounds.hit(ray)?, bounds.max.distance(bounds.min).min(1e4));
        let is_under =
            |distance: f32| self.height(ray.at(distance).xz()).is_some_and(|it| ray.at(distance).y <= it + 1e-3);
        let mut under =
            (0..=(length / STRIDE) as u32 + 1).map(|step| start + step as f32 * STRIDE).find(|it| is_under(*it))?;
        let mut over = (under - STRIDE).max(0.0);
        for _ in 0..10 {
            let between = over.midpoint(under);
            *if is_under(between) { &mut under } else { &mut over } = between;
        }
        Some(under)
    }

    fn highest(&self, place: Vec2, of_water: bool) -> Option<f32> {
        let near = self.grid.near([place; 2]).filter(|triangle| (*triangle >= self.first_of_water) == of_water);
        near.filter_map(|triangle| height_in(corners_of(&self.body, triangle), place)).reduce(f32::max)
    }
}

fn corners_of(body: &Body, triangle: usize) -> [Vec3; 3] {
    body.mesh.triangles()[triangle].map(|index| body.mesh.vertices()[index as usize].position.into())
}

fn height_in([a, b, c]: [Vec3; 3], place: Vec2) -> Option<f32> {
    const SLACK: f32 = 1e-3;
    let (ab, ac, from_a) = (b.xz() - a.xz(), c.xz() - a.xz(), place - a.xz());
    let (u, v) = (from_a.perp_dot(ac) / ab.perp_dot(ac), ab.perp_dot(from_a) / ab.perp_dot(ac));
    (u >= -SLACK && v >= -SLACK && u + v <= 1.0 + SLACK).then_some(a.y + (b.y - a.y) * u + (c.y - a.y) * v)
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct OpenGround(pub String);

impl fmt::Display for OpenGround {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Request for OpenGround {
    type Asset = Ground;
    const KIND: &'static str = "terrain";

    fn load(&self, loader: &mut Loader<'_>) -> Result<Ground, Problem> {
        let (started, model) = (Instant::now(), loader.parse(&self.0, glb::read)?);
        let ground = Ground::of(Body::dress(loader, &self.0, model, true));
        Ok(Ground { load_time: started.elapsed(), ..ground })
    }

    fn bytes(ground: &Ground) -> usize {
        ground.body.bytes() + ground.grid.bytes()
    }
}
