//! A map with its statics and tile data, read a block at a time.

use std::sync::OnceLock;

use lanthorn_assets::store::Detached;
use lanthorn_core::geometry::{Point, Size};
use lanthorn_core::problem::{Problem, Problems};

use super::Files;
use super::block::{self, LAND_BYTES, Land, MAP_FILE, SIDE, Static};
use super::records::{Pair, Records};
use super::tiledata::TileData;
use super::verdata::{Target, Verdata};

/// The most statics in a block. The game's fullest has about a thousand.
const STATIC_LIMIT: usize = u16::MAX as usize;

/// The heights of one tile of land.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LandHeights {
    /// Its lowest corner.
    pub low: i32,
    /// Where someone stands.
    pub stand: i32,
    /// Its highest corner.
    pub high: i32,
}

struct Block {
    land: [Land; 64],
    /// By cell, and within a cell in the file's order.
    statics: Vec<Static>,
    /// Where each cell's statics start, and where the last one's end.
    starts: [u16; 65],
}

impl Block {
    fn new(land: [Land; 64], mut statics: Vec<Static>) -> Self {
        let cell_of = |it: &Static| block::cell_of(Point::new(it.x.into(), it.y.into()));
        statics.sort_by_key(cell_of);
        let starts = std::array::from_fn(|cell| statics.partition_point(|it| cell_of(it) < cell) as u16);
        Self { land, statics, starts }
    }
}

/// The ground of the world. A block that cannot be read is void, and is reported.
pub struct Terrain {
    tiles: TileData,
    map: Detached,
    statics: Records,
    patches: Verdata,
    /// They lie over the patches.
    drafts: Verdata,
    shape: Size,
    blocks: Box<[OnceLock<Box<Block>>]>,
    problems: Problems,
}

impl Terrain {
    /// The name under which an editor lays its unsaved blocks over the files, as patches.
    pub(crate) const DRAFTS: &str = "unsaved-map.mul";

    /// Opens the map among `files`, under its patches.
    pub fn open(files: &mut impl Files) -> Result<Self, Problem> {
        let map = files.detach(MAP_FILE)?;
        let shape = block::shape_of(map.length()).map_err(|problem| problem.about(MAP_FILE))?;
        Ok(Self {
            tiles: TileData::open(files)?,
            statics: Records::open(files, Pair::STATICS)?,
            patches: Verdata::open(files)?,
            drafts: Verdata::named(files, Self::DRAFTS)?,
            blocks: (0..shape.area()).map(|_| OnceLock::new()).collect(),
            problems: Problems::default(),
            map,
            shape,
        })
    }

    /// The same, with broken blocks reported to `problems`.
    #[must_use]
    pub fn reporting_to(self, problems: &Problems) -> Self {
        Self { problems: problems.clone(), ..self }
    }

    /// In tiles.
    pub fn size(&self) -> Size {
        Size::new(self.shape.width * SIDE as u32, self.shape.height * SIDE as u32)
    }

    /// What its tiles are.
    pub fn tiles(&self) -> &TileData {
        &self.tiles
    }

    /// `None` outside the map.
    #[inline]
    pub fn land(&self, tile: Point) -> Option<Land> {
        Some(self.block(tile)?.land[block::cell_of(tile)])
    }

    /// The statics on `tile`, in the file's order.
    #[inline]
    pub(crate) fn statics(&self, tile: Point) -> &[Static] {
        let cell = block::cell_of(tile);
        self.block(tile).map_or(&[], |block| &block.statics[block.starts[cell].into()..block.starts[cell + 1].into()])
    }

    /// The heights at a tile's top, right, bottom and left in the view. Beyond the map they are 0.
    #[inline]
    pub fn corners(&self, tile: Point) -> [i8; 4] {
        let cell = block::cell_of(tile);
        match self.block(tile) {
            Some(block) if tile.x & 7 < 7 && tile.y & 7 < 7 => [0, 1, 9, 8].map(|next| block.land[cell + next].z),
            _ => [(0, 0), (1, 0), (1, 1), (0, 1)]
                .map(|(x, y)| Point::new(tile.x.saturating_add(x), tile.y.saturating_add(y)))
                .map(|corner| self.land(corner).map_or(0, |land| land.z)),
        }
    }

    /// The heights of the land. `None` where it is void, and outside the map.
    #[inline]
    pub fn footing(&self, tile: Point) -> Option<LandHeights> {
        self.land(tile).filter(|land| !land.is_void())?;
        Some(LandHeights::of(self.corners(tile)))
    }

    #[inline]
    fn block(&self, tile: Point) -> Option<&Block> {
        let number = block::number_of(self.shape, tile)?;
        Some(self.blocks[number as usize].get_or_init(|| Box::new(self.read_block(number))))
    }

    #[cold]
    fn read_block(&self, number: u32) -> Block {
        let land = self.problems.ok(self.read_land(number)).unwrap_or([Land { id: 2, z: 0 }; 64]);
        Block::new(land, self.problems.ok(self.read_statics(number)).unwrap_or_default())
    }

    fn read_land(&self, number: u32) -> Result<[Land; 64], Problem> {
        if let Some(patch) = self.drafts.get(Target::MAP, number)?.or(self.patches.get(Target::MAP, number)?) {
            return block::read_land(&patch.bytes).map_err(|problem| problem.about(super::verdata::FILE));
        }
        let start = u64::from(number) * LAND_BYTES as u64;
        block::read_land(&self.map.read(start..start + LAND_BYTES as u64)?)
    }

    fn read_statics(&self, number: u32) -> Result<Vec<Static>, Problem> {
        let record = self.drafts.get(Target::STATICS, number)?.or(self.statics.get(number)?);
        let statics = record.map(|record| block::read_statics(&record.bytes)).unwrap_or_default();
        let too_many = || Problem::error(format!("block {number} has more than the limit of {STATIC_LIMIT} statics"));
        Some(statics).filter(|it| it.len() <= STATIC_LIMIT).ok_or_else(|| too_many().about(Pair::STATICS.data))
    }
}

impl LandHeights {
    /// Of a tile with these [`Terrain::corners`]. One stands between the two opposite corners that differ less.
    #[inline]
    pub fn of(corners: [i8; 4]) -> Self {
        let [top, right, bottom, left] = corners.map(i32::from);
        let sum = if (top - bottom).abs() > (left - right).abs() { left + right } else { top + bottom };
        let (low, high) = (top.min(right).min(bottom).min(left), top.max(right).max(bottom).max(left));
        Self { low, stand: sum.div_euclid(2), high }
    }
}
