//! Terrain for tests, drawn as text or rolled from a seed.

use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::terrain::{Footing, Heading, Spot, Terrain};

/// A step climbs by at most 1, and drops by any amount onto the highest floor within that reach.
#[derive(Clone)]
pub(super) struct Ground {
    size: Size,
    /// Each tile's floors, lowest first.
    floors: Vec<Vec<Footing>>,
    has_diagonals: bool,
}

impl Ground {
    /// `#` is a wall, `"` is grass, a digit is a floor at that height, and `=` is a bridge at 3 over a floor at 0.
    pub(super) fn drawn(rows: &[&str], has_diagonals: bool) -> Self {
        let at = |z| Footing { z, toll: 0 };
        let floors = |letter: char| match letter {
            '#' => vec![],
            '"' => vec![Footing { z: 0, toll: 8 }],
            '=' => vec![at(0), at(3)],
            _ => vec![at(letter.to_digit(10).unwrap_or(0) as i32)],
        };
        let size = Size::new(rows[0].len() as u32, rows.len() as u32);
        Self { size, floors: rows.concat().chars().map(floors).collect(), has_diagonals }
    }

    /// One tile in `walls` is a wall.
    pub(super) fn rolled(rng: &mut fastrand::Rng, size: Size, walls: u32, is_hilly: bool, has_diagonals: bool) -> Self {
        let mut floors = |tile: Point| {
            let is_corner = tile == Point::ZERO || size.index_of(tile) == Some(size.area() - 1);
            let count = if rng.u32(..walls) == 0 && !is_corner { 0 } else { 1 + u32::from(is_hilly && rng.bool()) };
            let floor = |level| match is_hilly {
                true => Footing { z: 2 * level + rng.i32(0..2), toll: [0, 0, 7, 255][rng.usize(..4)] },
                false => Footing::default(),
            };
            (0..count as i32).map(floor).collect()
        };
        Self { size, floors: Rect::from(size).points().map(&mut floors).collect(), has_diagonals }
    }

    fn on(&self, tile: Point) -> &[Footing] {
        self.size.index_of(tile).map_or(&[], |index| &self.floors[index])
    }
}

impl Terrain for Ground {
    fn size(&self) -> Size {
        self.size
    }

    fn step(&self, from: Spot, way: Heading) -> Option<Footing> {
        self.on(from.tile() + way.offset()).iter().rfind(|floor| floor.z <= from.z + 1).copied()
    }

    fn floors(&self, tile: Point) -> Vec<i32> {
        self.on(tile).iter().map(|floor| floor.z).collect()
    }

    fn is_flat(&self) -> bool {
        Rect::from(self.size).points().all(|tile| self.on(tile).iter().all(|floor| floor.z == 0))
    }

    fn has_diagonals(&self) -> bool {
        self.has_diagonals
    }
}
