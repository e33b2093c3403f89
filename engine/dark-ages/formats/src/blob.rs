//! The block of pixel data that the frame tables of sprite files point into.
//!
//! Frames may lie in any order, share bytes, or have unknown bytes between them. A file therefore keeps the block that
//! it was read with, and lays out a new one only once its pixels have been edited.

use lanthorn_core::geometry::{Rect, Size};
use lanthorn_core::problem::Problem;

use crate::bytes::error_at;
use crate::limits;

/// Where a frame's data was when it was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot {
    pub(crate) offset: usize,
    pub(crate) size: Size,
}

/// A block of pixel data, and where its frames start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Blob {
    bytes: Vec<u8>,
    /// One for each frame, in the order of the frame table.
    slots: Vec<Slot>,
    pixels: usize,
}

impl Blob {
    pub(crate) fn new(bytes: &[u8]) -> Self {
        Self { bytes: bytes.to_vec(), ..Self::default() }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The `length` bytes of the next frame, whose table row is at `row_offset` in the file.
    pub(crate) fn claim(&mut self, slot: Slot, length: usize, row_offset: usize) -> Result<&[u8], Problem> {
        let (number, Slot { offset, size }) = (self.slots.len(), slot);
        self.slots.push(slot);
        if size.area() == 0 {
            return Ok(&[]);
        }
        self.pixels += size.area();
        let cause = if size.width.max(size.height) > limits::FRAME_SIDE {
            format!("frame {number} is {size}, and the limit is {} a side", limits::FRAME_SIDE)
        } else if self.pixels > limits::PIXELS {
            format!("frame {number} takes the file past the limit of {} pixels", limits::PIXELS)
        } else if let Some(data) = self.get(offset, length) {
            return Ok(data);
        } else {
            format!("frame {number} needs {length} bytes from byte {offset} of {} of pixel data", self.bytes.len())
        };
        Err(error_at(row_offset, cause))
    }

    pub(crate) fn get(&self, offset: usize, length: usize) -> Option<&[u8]> {
        self.bytes.get(offset..)?.get(..length)
    }

    /// Whether `slot` still holds these one-byte pixels.
    pub(crate) fn holds(&self, slot: Slot, rect: Rect, pixels: &[u8]) -> bool {
        slot.size == rect.size() && (pixels.is_empty() || self.get(slot.offset, pixels.len()) == Some(pixels))
    }

    /// Whether `slots` are the frames that were read, with none added, removed or moved.
    pub(crate) fn has_slots(&self, slots: impl Iterator<Item = Option<Slot>>) -> bool {
        slots.eq(self.slots.iter().copied().map(Some))
    }

    /// What lies between the `length` bytes of `slot` and the next frame.
    pub(crate) fn after(&self, slot: Slot, length: usize) -> &[u8] {
        if length == 0 || !self.slots.contains(&slot) {
            return &[];
        }
        let later = self.slots.iter().filter(|other| other.offset > slot.offset && other.size.area() > 0);
        let next = later.map(|other| other.offset).min().unwrap_or(self.bytes.len());
        self.bytes.get(slot.offset + length..next).unwrap_or_default()
    }
}

/// Refuses to write a frame that could not be read back.
pub(crate) fn check_frame(number: usize, rect: Rect, pixels: usize) -> Result<(), Problem> {
    let size = rect.size();
    if size.width.max(size.height) > limits::FRAME_SIDE {
        Err(Problem::error(format!("frame {number} is {size}, and the limit is {} a side", limits::FRAME_SIDE)))
    } else if size.area() != pixels {
        Err(Problem::error(format!("frame {number} is {size} but has {pixels} pixels")))
    } else {
        Ok(())
    }
}
