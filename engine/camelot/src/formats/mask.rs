//! The grass masks: a byte for each cell of a grid that covers the zone, north row first.

use glam::Vec2;
use lanthorn_core::geometry::{Point, Size};
use lanthorn_core::problem::{Place, Problem};

/// The mask of how thickly plants stand, from 0 to 255.
pub const DENSITY_FILE: &str = "densemap.pcx";
/// The mask of which plants they are: ten times the number of their group, of which 0 is plain grass.
pub const GROUP_FILE: &str = "grassmap.pcx";
/// The longest side that a mask may have.
pub const LONGEST_SIDE: u32 = 4096;

const HEADER_BYTES: usize = 128;
const PALETTE_BYTES: usize = 768;

/// One mask.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mask {
    size: Size,
    values: Vec<u8>,
    /// The colours that a paint program shows for the values.
    palette: Vec<u8>,
}

impl Mask {
    /// A mask of greys. Cells that `values` lacks are 0.
    pub fn new(size: Size, mut values: Vec<u8>) -> Self {
        values.resize(size.area(), 0);
        Self { size, values, palette: (0..=u8::MAX).flat_map(|grey| [grey; 3]).collect() }
    }

    /// Reads a PCX of 256 colours, whose indexes are the values, or one in true colour, whose greens are.
    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        if bytes.len() < HEADER_BYTES || bytes[0] != 0x0A {
            return Err(Problem::error("is not a PCX file").at(Place::Offset(0)));
        }
        let mut reader = pcx::Reader::from_mem(bytes).map_err(|error| Problem::error(error).at(Place::Offset(0)))?;
        let size = Size::new(reader.width().into(), reader.height().into());
        if size.width.max(size.height) > LONGEST_SIDE {
            return Err(Problem::error(format!("is {size}, beyond the limit of {LONGEST_SIDE} a side")));
        }
        if reader.palette_length().is_some_and(|colors| colors < 256) {
            return Err(Problem::error("has fewer than 256 colours; save it with 8 bits a pixel").at(Place::Offset(3)));
        }
        let (mut mask, mut colors) = (Self::new(size, Vec::new()), vec![0; 3 * size.width as usize]);
        for (number, row) in mask.values.chunks_mut(size.width.max(1) as usize).enumerate() {
            let read = match reader.is_paletted() {
                true => reader.next_row_paletted(row),
                false => reader.next_row_rgb(&mut colors).map(|()| {
                    row.iter_mut().zip(colors.chunks(3)).for_each(|(value, color)| *value = color[1]);
                }),
            };
            let cause = || format!("ends or is broken in row {number} of {}", size.height);
            read.map_err(|_| Problem::error(cause()).at(Place::Offset(bytes.len() as u64)))?;
        }
        if let Some([0x0C, palette @ ..]) = bytes.last_chunk::<{ PALETTE_BYTES + 1 }>().filter(|_| reader.is_paletted())
        {
            mask.palette = palette.to_vec();
        }
        Ok(mask)
    }

    /// As a PCX of 256 colours.
    pub fn write(&self) -> Result<Vec<u8>, Problem> {
        let (mut bytes, Size { width, height }) = (Vec::new(), self.size);
        let write = |bytes: &mut Vec<u8>| {
            let mut writer = pcx::WriterPaletted::new(bytes, (width as u16, height as u16), (72, 72))?;
            self.values.chunks(width as usize).try_for_each(|row| writer.write_row(row))?;
            writer.write_palette(&self.palette)
        };
        write(&mut bytes).map_err(Problem::error).map(|()| bytes)
    }

    /// In cells.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every cell.
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The cell at a place whose coordinates run from 0 to 1 across the zone.
    pub fn cell_at(&self, place: Vec2) -> Point {
        let cell = place * Vec2::new(self.size.width as f32, self.size.height as f32);
        Point::new(cell.x.floor() as i32, cell.y.floor() as i32)
    }

    /// The value of a cell. Beyond the edge it is that of the edge.
    pub fn value(&self, Point { x, y }: Point) -> u8 {
        let inside = Point::new(x.min(self.size.width as i32 - 1).max(0), y.min(self.size.height as i32 - 1).max(0));
        self.size.index_of(inside).map_or(0, |index| self.values[index])
    }

    /// Changes a cell, if there is such a one.
    pub fn set(&mut self, cell: Point, value: u8) {
        self.size.index_of(cell).into_iter().for_each(|index| self.values[index] = value);
    }

    /// The value at such a place, blended between the four nearest cells.
    pub fn blended(&self, place: Vec2) -> f32 {
        let at = place * Vec2::new(self.size.width as f32, self.size.height as f32) - 0.5;
        let (corner, along) = (Point::new(at.x.floor() as i32, at.y.floor() as i32), at - at.floor());
        let value = |x, y| f32::from(self.value(corner + Point::new(x, y)));
        let row = |y| value(0, y) * (1.0 - along.x) + value(1, y) * along.x;
        row(0) * (1.0 - along.y) + row(1) * along.y
    }
}
