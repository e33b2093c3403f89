//! Where a character can stand and go: over the terrain and on fixtures, but not through them.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use lanthorn_core::geometry::{Point, Size};
use lanthorn_core::space::{Instance, Ray};
use lanthorn_core::terrain::{self, Footing, Heading, Spot};

use super::{Body, Land};
use crate::place::{METRES_PER_UNIT, RegionPoint};

/// The side of the tiles that the navigator and scripts divide a region into, in game units.
pub const TILE_UNITS: f32 = 64.0;
const REGION_TILES: u32 = 1 << 14;

// In game units.
const HIGHEST_STEP: f32 = 28.0;
const BODY_RADIUS: f32 = 14.0;
const BODY_HEIGHT: u32 = 72;
/// A swimmer's feet are this far under the surface.
const DRAUGHT: f32 = 52.0;

pub(crate) fn tile_of(point: RegionPoint) -> Point {
    Point::new((point.x / TILE_UNITS).floor() as i32, (point.y / TILE_UNITS).floor() as i32)
}

pub(crate) fn centre_of(tile: Point) -> Vec2 {
    (Vec2::new(tile.x as f32, tile.y as f32) + 0.5) * TILE_UNITS
}

impl Land {
    /// The height at which someone stands who comes to a place at about `from.z`. `None` where there is no terrain.
    pub fn floor(&self, from: RegionPoint) -> Option<f32> {
        let ground = self.height(from.on_map())?;
        let water = self.grounds().find_map(|it| it.water_level(from.on_map() * METRES_PER_UNIT));
        let lowest = water.map_or(ground, |level| ground.max(level / METRES_PER_UNIT - DRAUGHT));
        let top = from.z.max(lowest) + HIGHEST_STEP;
        let down = Ray { origin: RegionPoint { z: top, ..from }.to_engine().0, direction: Vec3::NEG_Y };
        let drop =
            self.sceneries().filter_map(|it| it.hit_within(down, (top - lowest) * METRES_PER_UNIT)).reduce(f32::min);
        Some(drop.map_or(lowest, |metres| top - metres / METRES_PER_UNIT))
    }

    /// How far someone can go from `from` towards `to` before a fixture or one of `others`, if not all the way.
    pub(crate) fn clearance(
        &self,
        from: RegionPoint,
        to: RegionPoint,
        others: &[(Arc<Body>, Instance)],
    ) -> Option<f32> {
        let [from, to] = [from, to].map(|end| RegionPoint { z: end.z + HIGHEST_STEP + 2.0, ..end }.to_engine().0);
        let direction = (to - from).try_normalize()?;
        let (reach, aside) = (from.distance(to) + BODY_RADIUS * METRES_PER_UNIT, direction.cross(Vec3::Y) * 0.2);
        let hit = |origin| {
            let (ray, sceneries) = (Ray { origin, direction }, self.sceneries());
            let other = Self::hit_other(others, ray).filter(|distance| *distance <= reach);
            sceneries.filter_map(move |scenery| scenery.hit_within(ray, reach)).chain(other)
        };
        let nearest = [from - aside, from + aside].into_iter().flat_map(hit).reduce(f32::min)?;
        Some((nearest / METRES_PER_UNIT - BODY_RADIUS).max(0.0))
    }

    /// The middle of a tile, for someone who comes to it at about the height `z`.
    pub(crate) fn stand_on(&self, tile: Point, z: f32) -> RegionPoint {
        let place = RegionPoint::over(centre_of(tile), z);
        RegionPoint { z: self.floor(place).unwrap_or(z), ..place }
    }
}

/// Without terrain, a region is flat at whatever height one is.
impl terrain::Terrain for Land {
    fn size(&self) -> Size {
        Size::new(REGION_TILES, REGION_TILES)
    }

    fn step(&self, from: Spot, way: Heading) -> Option<Footing> {
        let (start, tile) = (RegionPoint::over(centre_of(from.tile()), from.z as f32), from.tile() + way.offset());
        let end = self.stand_on(tile, start.z);
        let leaves_terrain = self.height(start.on_map()).is_some() && self.height(end.on_map()).is_none();
        let is_open = (end.z - start.z).abs() <= TILE_UNITS && !leaves_terrain && self.size().index_of(tile).is_some();
        let water = self.grounds().find_map(|it| it.water_level(end.on_map() * METRES_PER_UNIT));
        let toll = if water.is_some_and(|level| level > end.z * METRES_PER_UNIT) { 40 } else { 0 };
        (is_open && self.clearance(start, end, &[]).is_none()).then_some(Footing { z: end.z.round() as i32, toll })
    }

    fn floors(&self, tile: Point) -> Vec<i32> {
        let Some(ground) = self.height(centre_of(tile)) else { return vec![0] };
        let mut floors = Vec::from([ground, ground + 400.0].map(|z| self.stand_on(tile, z).z.round() as i32));
        floors.dedup();
        floors
    }

    fn scenery(&self, tile: Point) -> Vec<terrain::Scenery> {
        let near = self.sceneries().flat_map(|it| it.near([centre_of(tile) * METRES_PER_UNIT; 2]));
        let standing = near.map(|it| &it.fixture).filter(|fixture| tile_of(fixture.at) == tile);
        standing
            .map(|it| terrain::Scenery { name: it.model.clone(), sprite: 0, at: Spot::on(tile, it.at.z as i32) })
            .collect()
    }

    fn has_diagonals(&self) -> bool {
        true
    }

    fn body_height(&self) -> u32 {
        BODY_HEIGHT
    }
}
