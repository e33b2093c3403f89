//! `lodN.map`: a grid of cells. The file does not hold its own size.

use std::collections::HashSet;

use lanthorn_core::geometry::{Point, Size};
use lanthorn_core::problem::Problem;

use crate::bytes::error_at;

/// The bytes of one cell.
pub const CELL_BYTES: usize = 6;

/// The greatest width or height, since the protocol sends each as a byte.
pub const MAX_SIDE: u32 = 255;

/// What is on one tile. 0 is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The ground id.
    pub ground: u16,
    /// The wall id on the left half.
    pub left_wall: u16,
    /// The wall id on the right half.
    pub right_wall: u16,
}

impl Cell {
    fn read(bytes: &[u8; CELL_BYTES]) -> Self {
        let field = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        Self { ground: field(0), left_wall: field(2), right_wall: field(4) }
    }

    fn bytes(&self) -> impl Iterator<Item = u8> {
        [self.ground, self.left_wall, self.right_wall].into_iter().flat_map(u16::to_le_bytes)
    }
}

/// A map file, read at a known size.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Map {
    size: Size,
    cells: Vec<Cell>,
    surplus: Vec<u8>,
}

impl Map {
    /// An empty map.
    pub fn new(size: Size) -> Result<Self, Problem> {
        check_size(size)?;
        Ok(Self { size, cells: vec![Cell::default(); size.area()], surplus: Vec::new() })
    }

    /// Decodes a file. Bytes beyond what `size` needs are kept as the [`Self::surplus`].
    pub fn read(bytes: &[u8], size: Size) -> Result<Self, Problem> {
        let mut map = Self::new(size)?;
        let needed = size.area() * CELL_BYTES;
        let (cells, surplus) = bytes
            .split_at_checked(needed)
            .ok_or_else(|| error_at(bytes.len(), format!("the file ends early: a {size} map has {needed} bytes")))?;
        map.cells = cells.as_chunks().0.iter().map(Cell::read).collect();
        map.surplus = surplus.to_vec();
        Ok(map)
    }

    /// Encodes the file.
    pub fn write(&self) -> Vec<u8> {
        self.cells.iter().flat_map(Cell::bytes).chain(self.surplus.iter().copied()).collect()
    }

    /// The width and height, in tiles.
    pub fn size(&self) -> Size {
        self.size
    }

    /// All cells, row by row.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The cell of a tile, if the map has it.
    pub fn cell(&self, tile: Point) -> Option<Cell> {
        self.size.index_of(tile).map(|index| self.cells[index])
    }

    /// The cell of a tile, to change.
    pub fn cell_mut(&mut self, tile: Point) -> Option<&mut Cell> {
        self.size.index_of(tile).map(|index| &mut self.cells[index])
    }

    /// The bytes after the last cell.
    pub fn surplus(&self) -> &[u8] {
        &self.surplus
    }

    /// The checksum of the cells, as the retail client takes it. Chaos-Server takes [`crc16`] of the whole file.
    pub fn checksum(&self) -> u16 {
        self.cells.iter().flat_map(Cell::bytes).fold(0, crc16_step)
    }
}

pub(crate) fn check_size(size: Size) -> Result<(), Problem> {
    if size.width.max(size.height) > MAX_SIDE {
        return Err(Problem::error(format!("a map cannot be {size}: the limit is {MAX_SIDE} a side")));
    }
    Ok(())
}

/// The game's checksum. It has XMODEM's polynomial but is not XMODEM: `123456789` gives 0xBEEF.
pub fn crc16(bytes: &[u8]) -> u16 {
    bytes.iter().copied().fold(0, crc16_step)
}

fn crc16_step(crc: u16, byte: u8) -> u16 {
    (0..8).fold(crc, |crc, _| (crc << 1) ^ ((crc >> 15) * 0x1021)) ^ u16::from(byte)
}

/// Every size that a file of this length can have, the likeliest first.
///
/// At the right width each cell is compared with its true neighbour below, and the same pairs keep coming up.
pub fn likely_sizes(bytes: &[u8]) -> Vec<Size> {
    let (cells, []) = bytes.as_chunks() else { return Vec::new() };
    let sizes = (1..=MAX_SIDE).filter_map(|width| {
        let size = Size::new(width, u32::try_from(cells.len() / width as usize).ok()?);
        (size.area() == cells.len() && (1..=MAX_SIDE).contains(&size.height)).then_some(size)
    });
    let mut ranked: Vec<_> = sizes.map(|size| (misfit(cells, size), size)).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked.into_iter().map(|(_, size)| size).collect()
}

/// How irregular the map looks at `size`, with a handicap for long thin shapes.
fn misfit(cells: &[[u8; CELL_BYTES]], size: Size) -> f64 {
    let below = cells.iter().cycle().skip(size.width as usize);
    let pairs: HashSet<_> =
        cells.iter().zip(below).map(|(a, b)| (Cell::read(a).ground, Cell::read(b).ground)).collect();
    let thinness = (f64::from(size.width) / f64::from(size.height)).ln();
    (pairs.len() as f64).ln() + 0.1 * thinness * thinness
}
