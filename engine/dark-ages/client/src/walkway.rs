//! A map as the navigator's terrain.

use std::sync::{Arc, LazyLock};

use dark_ages_formats::door::DoorWalls;
use dark_ages_formats::map::Map;
use dark_ages_formats::sotp::Sotp;
use lanthorn_core::geometry::{Point, Size};
use lanthorn_core::terrain::{Footing, Heading, Spot, Terrain};

use crate::art::Grounds;

/// Whether each wall is a door's. A search asks this of every wall that it meets.
static IS_DOOR: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let mut is_door = vec![false; 1 << u16::BITS];
    DoorWalls::all().flat_map(|door| [door.closed, door.open]).for_each(|wall| is_door[usize::from(wall)] = true);
    is_door
});

/// Where one can walk on a map once its doors are open.
pub struct Walkway {
    pub(crate) map: Arc<Map>,
    pub(crate) walls: Arc<Sotp>,
    /// Only for someone who cannot enter deep water.
    pub(crate) grounds: Option<Arc<Grounds>>,
}

impl Walkway {
    /// `walls` is the `sotp.dat` of the art that the map is played on.
    pub fn new(map: Map, walls: Arc<Sotp>) -> Self {
        Self { map: Arc::new(map), walls, grounds: None }
    }

    fn is_open(&self, tile: Point) -> bool {
        let Some(cell) = self.map.cell(tile) else { return false };
        let opens = || {
            (IS_DOOR[usize::from(cell.left_wall)] || IS_DOOR[usize::from(cell.right_wall)])
                && !self.walls.blocks(cell.with_door(false))
        };
        (!self.walls.blocks(cell) || opens()) && self.grounds.as_ref().is_none_or(|it| !it.of(cell.ground).deep_water)
    }
}

impl Terrain for Walkway {
    fn size(&self) -> Size {
        self.map.size()
    }

    fn step(&self, from: Spot, way: Heading) -> Option<Footing> {
        (!way.is_diagonal() && self.is_open(from.tile() + way.offset())).then(Footing::default)
    }

    fn floors(&self, tile: Point) -> Vec<i32> {
        Vec::from_iter(self.is_open(tile).then_some(0))
    }

    fn is_flat(&self) -> bool {
        true
    }
}
