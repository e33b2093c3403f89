//! `tilea.bmp` and `tileas.bmp`: ground tiles, one after another with no header. They are not BMP files.

use std::ops::Range;

use lanthorn_core::geometry::Size;
use lanthorn_core::problem::Problem;
use lanthorn_core::sprite::Frame;

use crate::bytes::error_at;

/// The size of a ground tile. Its diamond touches all four sides, and the corners are index 0.
pub const TILE_SIZE: Size = Size::new(56, 27);

/// One tile's palette indexes, row by row.
pub type Tile = [u8; TILE_SIZE.area()];

/// Where the tile with this ground id is in a bank, so that it can be read alone. Id 0 is no ground.
pub fn tile_range(ground_id: u16) -> Option<Range<u64>> {
    let (record, length) = (u64::from(ground_id.checked_sub(1)?), size_of::<Tile>() as u64);
    Some(record * length..(record + 1) * length)
}

/// The bytes of [`tile_range`] as painters take them.
pub fn read_tile(record: &[u8]) -> Result<Frame, Problem> {
    if record.len() != size_of::<Tile>() {
        return Err(Problem::error(format!("a ground tile has {} bytes, not {}", size_of::<Tile>(), record.len())));
    }
    Ok(Frame::indexed(TILE_SIZE, record.to_vec()))
}

/// A whole bank.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TileBank {
    /// The tiles. The first has ground id 1.
    pub tiles: Vec<Tile>,
}

impl TileBank {
    /// Decodes a file.
    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        match bytes.as_chunks() {
            (tiles, []) => Ok(Self { tiles: tiles.to_vec() }),
            (tiles, rest) => {
                Err(error_at(bytes.len() - rest.len(), format!("the file ends inside tile {}", tiles.len() + 1)))
            }
        }
    }

    /// Encodes the file.
    pub fn write(&self) -> Vec<u8> {
        self.tiles.as_flattened().to_vec()
    }
}
