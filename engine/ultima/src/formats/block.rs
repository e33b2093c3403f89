//! The records of `map0.mul` and `statics0.mul`: the land and the statics of 8 by 8 tiles.

use lanthorn_core::geometry::{Point, Size};
use lanthorn_core::problem::Problem;

use super::fields::Fields;

/// The file of land.
pub const MAP_FILE: &str = "map0.mul";
/// Tiles along the side of a block.
pub const SIDE: i32 = 8;
/// A block's bytes in the file of land: four that mean nothing, then its tiles row by row.
pub const LAND_BYTES: usize = 196;
const STATIC_BYTES: usize = 7;
/// The maps of the game that are not square, in blocks.
const KNOWN_SHAPES: [Size; 4] = [Size::new(768, 512), Size::new(896, 512), Size::new(288, 200), Size::new(320, 256)];

/// The ground of one tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Land {
    /// Its id in the tile data and the art.
    pub id: u16,
    /// The height of its north-west corner, which is at the top in the view.
    pub z: i8,
}

impl Land {
    /// Whether there is no ground here at all, as over a cellar's stairs.
    pub(crate) fn is_void(self) -> bool {
        matches!(self.id, 2 | 0x1ae..=0x1b5 | 0x1db)
    }
}

/// An item that is part of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Static {
    /// Its id in the tile data and the art.
    pub id: u16,
    /// Its column within the block.
    pub x: u8,
    /// Its row within the block.
    pub y: u8,
    /// The height of its base.
    pub z: i8,
    /// 0 is none.
    pub hue: u16,
}

/// The names of the index and the statics that go with the map file called `name`.
pub(crate) fn statics_beside(name: &str) -> [String; 2] {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    match stem.to_lowercase().strip_prefix("map") {
        Some(number) => [format!("staidx{number}.mul"), format!("statics{number}.mul")],
        None => [format!("{stem}-staidx.mul"), format!("{stem}-statics.mul")],
    }
}

/// The size in blocks of a map whose file, which has no header, is this long.
pub(crate) fn shape_of(file_bytes: u64) -> Result<Size, Problem> {
    let blocks = file_bytes / LAND_BYTES as u64;
    let side = u32::try_from(blocks.isqrt()).unwrap_or_default();
    let fits =
        |shape: &Size| shape.area() as u64 * LAND_BYTES as u64 == file_bytes && (1..=1024).contains(&shape.width);
    KNOWN_SHAPES.into_iter().chain([Size::new(side, side)]).find(fits).ok_or_else(|| {
        let cause = "is neither one of the game's maps nor a square of up to 1024 blocks a side, at 196 bytes a block";
        Problem::error(format!("a file of {file_bytes} bytes {cause}"))
    })
}

/// The number of the block that holds `tile`, in a map of `shape` blocks. Blocks run down columns.
#[inline]
pub fn number_of(shape: Size, tile: Point) -> Option<u32> {
    let [column, row] = [tile.x, tile.y].map(|coordinate| (coordinate >> 3).cast_unsigned());
    (column < shape.width && row < shape.height).then(|| column * shape.height + row)
}

/// Where `tile` is among the 64 of its block.
#[inline]
pub fn cell_of(tile: Point) -> usize {
    ((tile.y & 7) << 3 | tile.x & 7) as usize
}

/// Decodes a block of land.
pub fn read_land(bytes: &[u8]) -> Result<[Land; 64], Problem> {
    let (cells, _) = Fields::at(bytes, 4).take(LAND_BYTES - 4, "a block of land")?.as_chunks();
    Ok(std::array::from_fn(|cell| {
        let [low, high, z] = cells[cell];
        Land { id: u16::from_le_bytes([low, high]), z: z.cast_signed() }
    }))
}

/// Encodes a block of land over `bytes`, whose header stays.
pub fn write_land(land: &[Land; 64], bytes: &mut [u8; LAND_BYTES]) {
    for (cell, land) in bytes[4..].as_chunks_mut().0.iter_mut().zip(land) {
        let [low, high] = land.id.to_le_bytes();
        *cell = [low, high, land.z.cast_unsigned()];
    }
}

/// Decodes a block's statics, which are in no order.
pub(crate) fn read_statics(bytes: &[u8]) -> Vec<Static> {
    let read = |&[id_low, id_high, x, y, z, hue_low, hue_high]: &[u8; STATIC_BYTES]| Static {
        id: u16::from_le_bytes([id_low, id_high]),
        x,
        y,
        z: z.cast_signed(),
        hue: u16::from_le_bytes([hue_low, hue_high]),
    };
    bytes.as_chunks().0.iter().map(read).collect()
}

/// Encodes a block's statics.
pub(crate) fn write_statics(statics: &[Static]) -> Vec<u8> {
    let write = |&Static { id, x, y, z, hue }: &Static| {
        let ([id_low, id_high], [hue_low, hue_high]) = (id.to_le_bytes(), hue.to_le_bytes());
        [id_low, id_high, x, y, z.cast_unsigned(), hue_low, hue_high]
    };
    statics.iter().flat_map(write).collect()
}
