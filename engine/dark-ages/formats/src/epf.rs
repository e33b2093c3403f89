//! EPF: indexed frames with no palette of their own. Player layers, items, effects and older UI art.

use std::borrow::Cow;
use std::sync::Arc;

use lanthorn_core::geometry::{Rect, Size};
use lanthorn_core::problem::Problem;
use lanthorn_core::sprite::{Cel, Frame, Sprite};

use crate::blob::{Blob, Slot, check_frame};
use crate::bytes::{Put, Reader, fit};

const ROW_BYTES: usize = 16;

/// One frame of an [`Epf`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EpfFrame {
    /// Where it lies on the canvas. May be empty or inverted.
    pub rect: Rect,
    /// Palette indexes, row by row; 0 is clear.
    pub pixels: Vec<u8>,
    slot: Option<Slot>,
    second_offset: usize,
}

impl EpfFrame {
    /// A frame of `rect.size().area()` pixels.
    pub fn new(rect: Rect, pixels: Vec<u8>) -> Self {
        Self { rect, pixels, slot: None, second_offset: 0 }
    }

    /// The runs of opaque (high bit set) and clear pixels that older files store after each frame; 0 ends a row.
    fn run_mask(&self) -> Vec<u8> {
        let mut mask = Vec::new();
        for row in self.pixels.chunks(self.rect.size().width.max(1) as usize) {
            let runs = row.chunk_by(|a, b| (*a == 0) == (*b == 0)).flat_map(|run| run.chunks(0x7f));
            mask.extend(runs.map(|run| run.len() as u8 | if run[0] == 0 { 0 } else { 0x80 }));
            mask.push(0);
        }
        mask
    }
}

/// An EPF file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Epf {
    /// The canvas as the header gives it. Frames may lie outside it, and in a few files it is junk (0xCCCC).
    pub size: Size,
    /// The frames. An empty one keeps its number.
    pub frames: Vec<EpfFrame>,
    unknown: [u8; 2],
    blob: Blob,
    trailer: Vec<u8>,
}

/// Pixel data ready to be written, and the two offsets of each frame.
struct Layout<'a> {
    data: Cow<'a, [u8]>,
    offsets: Vec<[usize; 2]>,
}

impl Epf {
    /// A new file.
    pub fn new(size: Size, frames: Vec<EpfFrame>) -> Self {
        Self { size, frames, ..Self::default() }
    }

    /// Decodes a file.
    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        let mut file = Reader::new(bytes);
        let count = usize::from(file.u16("the header")?);
        let size = Size::new(file.u16("the header")?.into(), file.u16("the header")?.into());
        let unknown = file.array("the header")?;
        let data_length = file.u32("the header")? as usize;
        let mut blob = Blob::new(file.take(data_length, "the pixel data")?);
        let mut table = file.records(count, ROW_BYTES, "the frame table")?;

        let mut frames = Vec::with_capacity(count);
        for _ in 0..count {
            let row_offset = table.offset();
            let [top, left, bottom, right] = table.coordinates("a frame")?;
            let rect = Rect::new(left, top, right, bottom);
            let slot = Slot { offset: table.u32("a frame")? as usize, size: rect.size() };
            let second_offset = table.u32("a frame")? as usize;
            let pixels = blob.claim(slot, slot.size.area(), row_offset)?.to_vec();
            frames.push(EpfFrame { rect, pixels, slot: Some(slot), second_offset });
        }
        Ok(Self { size, frames, unknown, blob, trailer: file.rest().to_vec() })
    }

    /// Encodes the file.
    pub fn write(&self) -> Result<Vec<u8>, Problem> {
        for (number, frame) in self.frames.iter().enumerate() {
            check_frame(number, frame.rect, frame.pixels.len())?;
        }
        let Layout { data, offsets } = self.layout_as_read().unwrap_or_else(|| self.new_layout());

        let mut out = Vec::new();
        out.put_u16(fit(self.frames.len(), "the number of frames")?);
        out.put_u16(fit(self.size.width, "the width")?);
        out.put_u16(fit(self.size.height, "the height")?);
        out.extend(self.unknown);
        out.put_len(data.len(), "the size of the pixel data")?;
        out.extend_from_slice(&data);
        for (EpfFrame { rect, .. }, offsets) in self.frames.iter().zip(offsets) {
            out.put_coordinates(&[rect.top, rect.left, rect.bottom, rect.right])?;
            offsets.into_iter().try_for_each(|offset| out.put_len(offset, "a frame's offset"))?;
        }

        // The usual trailer is one more row, which points at the end of the pixel data.
        let mut trailer = self.trailer.clone();
        if let Some(end) = trailer.get_mut(8..12)
            && *end == (self.blob.bytes().len() as u32).to_le_bytes()
        {
            end.copy_from_slice(&(data.len() as u32).to_le_bytes());
        }
        out.extend(trailer);
        Ok(out)
    }

    /// The bytes after the frame table.
    pub fn trailer(&self) -> &[u8] {
        &self.trailer
    }

    /// The frames as painters take them, each offset from the canvas's top left corner.
    pub fn to_sprite(&self) -> Sprite {
        let cel = |frame: &EpfFrame| Cel {
            frame: Arc::new(Frame::indexed(frame.rect.size(), frame.pixels.clone())),
            offset: frame.rect.corner(),
        };
        Sprite { cels: self.frames.iter().map(cel).collect() }
    }

    fn unedited_slot(&self, frame: &EpfFrame) -> Option<Slot> {
        frame.slot.filter(|&slot| self.blob.holds(slot, frame.rect, &frame.pixels))
    }

    fn layout_as_read(&self) -> Option<Layout<'_>> {
        let offsets = self.frames.iter().filter_map(|frame| Some([frame.slot?.offset, frame.second_offset]));
        self.blob
            .has_slots(self.frames.iter().map(|frame| self.unedited_slot(frame)))
            .then(|| Layout { data: self.blob.bytes().into(), offsets: offsets.collect() })
    }

    fn new_layout(&self) -> Layout<'_> {
        let after = |frame: &EpfFrame| frame.slot.map_or(&[][..], |slot| self.blob.after(slot, slot.size.area()));
        let points_at_end =
            |frame: &EpfFrame| frame.slot.is_none_or(|slot| frame.second_offset == slot.offset + slot.size.area());
        let has_masks = self.frames.iter().any(|frame| points_at_end(frame) && !after(frame).is_empty());

        let (mut data, mut offsets) = (Vec::new(), Vec::new());
        for frame in &self.frames {
            let start = data.len();
            data.extend(&frame.pixels);
            // Newer files have no masks, and their second offset is twice the first, or zero.
            let second = match frame.slot {
                _ if points_at_end(frame) => data.len(),
                Some(slot) if frame.second_offset == 2 * slot.offset => 2 * start,
                _ => frame.second_offset,
            };
            offsets.push([start, second]);
            if has_masks && self.unedited_slot(frame).is_none() {
                data.extend(frame.run_mask());
            } else {
                data.extend(after(frame));
            }
        }
        Layout { data: data.into(), offsets }
    }
}
