//! MPF: a creature's frames, and which of them make up each animation.

use std::sync::Arc;

use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::problem::Problem;
use lanthorn_core::sprite::{Cel, Frame, Sprite};

use crate::blob::{Blob, Slot, check_frame};
use crate::bytes::{Put, Reader, error_at, fit};

const LONG_HEADER: [u8; 4] = [0xff; 4];
/// In a long header's flags: a counted list of words follows.
const HAS_WORDS: u32 = 4;
const THREE_ATTACKS: [u8; 2] = [0xff; 2];
/// How the row that names the palette starts.
const PALETTE_ROW: [u8; 4] = [0xff; 4];
const ROW_BYTES: usize = 16;

/// An animation: `count` frames from `first` face up (away), and the next `count` face right (towards the viewer).
/// The other two directions are their mirror images.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameRun {
    /// The first frame.
    pub first: u8,
    /// The frames in one direction.
    pub count: u8,
}

impl FrameRun {
    fn read(file: &mut Reader<'_>) -> Result<Self, Problem> {
        file.array("the header").map(|[first, count]| Self { first, count })
    }

    fn bytes(self) -> [u8; 2] {
        [self.first, self.count]
    }
}

/// Which frames play when.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Animations {
    /// Walking.
    pub walk: FrameRun,
    /// Standing.
    pub stand: FrameRun,
    /// The length of the standing animation with its occasional extra frames; 0 where the creature stands still.
    pub optional_count: u8,
    /// A speed or a chance, by the kind of idling: see [`Self::idle`].
    pub idle_byte: u8,
    /// Attacking. Older files hold only the first.
    pub attacks: [FrameRun; 3],
}

/// How a creature idles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Idle {
    /// The time that each frame shows for.
    pub interval_ms: u32,
    /// The chance, in percent, that a loop goes on into the extra frames.
    pub optional_percent: u8,
}

impl Animations {
    /// What [`Self::idle_byte`] means for this creature.
    pub fn idle(&self) -> Idle {
        const USUAL_MS: u32 = 300;
        let plain_loop = self.stand.count == 0 || self.stand.count == self.optional_count;
        let (interval_ms, optional_percent) = match self.idle_byte {
            _ if self.optional_count == 0 => (10_000, 0),
            0 => (USUAL_MS, 0),
            tenths if plain_loop => (u32::from(tenths) * 100, 0),
            percent => (USUAL_MS, percent),
        };
        Idle { interval_ms, optional_percent }
    }
}

/// One frame of an [`Mpf`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MpfFrame {
    /// Where it lies on the canvas. May be empty or inverted.
    pub rect: Rect,
    /// The point of the canvas that stands on the tile's centre.
    pub anchor: Point,
    /// Palette indexes, row by row; 0 is clear.
    pub pixels: Vec<u8>,
    slot: Option<Slot>,
}

impl MpfFrame {
    /// A frame of `rect.size().area()` pixels.
    pub fn new(rect: Rect, anchor: Point, pixels: Vec<u8>) -> Self {
        Self { rect, anchor, pixels, slot: None }
    }
}

/// An MPF file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mpf {
    /// The canvas.
    pub size: Size,
    /// The number in `mnsNNN.pal`. Most files name none, and use palette 0.
    pub palette: Option<u32>,
    /// Which frames play when.
    pub animations: Animations,
    /// The frames. An empty one keeps its number.
    pub frames: Vec<MpfFrame>,
    header_extra: Vec<u8>,
    three_attacks: bool,
    /// How many frames follow the palette's row, and the unused middle of that row.
    palette_row: Option<(usize, [u8; 8])>,
    before_data: Vec<u8>,
    blob: Blob,
}

impl Mpf {
    /// A new file.
    pub fn new(size: Size, palette: Option<u32>, animations: Animations, frames: Vec<MpfFrame>) -> Self {
        Self { size, palette, animations, frames, ..Self::default() }
    }

    /// Decodes a file.
    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        let mut file = Reader::new(bytes);
        let mut mpf = Self::default();
        if file.skip_if(&LONG_HEADER) {
            if file.u32("the header")? & HAS_WORDS != 0 {
                let words = file.u32("the header")? as usize;
                file.records(words, 4, "the header's list")?;
            }
            mpf.header_extra = bytes[LONG_HEADER.len()..file.offset()].to_vec();
        }
        let rows = usize::from(file.u8("the header")?);
        mpf.size = Size::new(file.u16("the header")?.into(), file.u16("the header")?.into());
        let data_length = file.u32("the header")? as usize;
        mpf.read_animations(&mut file)?;
        let mut table = file.records(rows, ROW_BYTES, "the frame table")?;

        // The pixel data is found from the file's end.
        let gap = file.rest().len().saturating_sub(data_length);
        mpf.before_data = file.take(gap, "the pixel data")?.to_vec();
        mpf.blob = Blob::new(file.take(data_length, "the pixel data")?);

        for rows_after in (0..rows).rev() {
            let row_offset = table.offset();
            if mpf.palette.is_none() && table.skip_if(&PALETTE_ROW) {
                mpf.palette_row = Some((rows_after, table.array("the palette row")?));
                mpf.palette = Some(table.u32("the palette row")?);
                continue;
            }
            let rect = table.rect("a frame")?;
            let [x, y] = table.coordinates("a frame")?;
            let slot = Slot { offset: table.u32("a frame")? as usize, size: rect.size() };
            let pixels = mpf.blob.claim(slot, slot.size.area(), row_offset)?.to_vec();
            mpf.frames.push(MpfFrame { rect, anchor: Point::new(x, y), pixels, slot: Some(slot) });
        }
        if rows == 0 && gap > 0 {
            return Err(error_at(0, "not an MPF file: it has no frames, and data that nothing points at"));
        }
        Ok(mpf)
    }

    fn read_animations(&mut self, file: &mut Reader<'_>) -> Result<(), Problem> {
        let animations = &mut self.animations;
        animations.walk = FrameRun::read(file)?;
        self.three_attacks = file.skip_if(&THREE_ATTACKS);
        if !self.three_attacks {
            animations.attacks[0] = FrameRun::read(file)?;
        }
        animations.stand = FrameRun::read(file)?;
        [animations.optional_count, animations.idle_byte] = file.array("the header")?;
        if self.three_attacks {
            animations.attacks = [FrameRun::read(file)?, FrameRun::read(file)?, FrameRun::read(file)?];
        }
        Ok(())
    }

    /// Encodes the file.
    pub fn write(&self) -> Result<Vec<u8>, Problem> {
        let (data, offsets) = self.layout();
        let (rows_after, unused) = self.palette_row.unwrap_or((0, [0xff; 8]));
        let palette_at = self.frames.len().saturating_sub(rows_after);
        let mut rows = Vec::new();
        for (number, (MpfFrame { rect, anchor, pixels, .. }, offset)) in self.frames.iter().zip(offsets).enumerate() {
            check_frame(number, *rect, pixels.len())?;
            // Only the first row that starts so is taken for the palette's.
            let follows_palette = self.palette.is_some() && number >= palette_at;
            if rect.corner() == Point::new(-1, -1) && !pixels.is_empty() && !follows_palette {
                return Err(Problem::error(format!("frame {number} starts at (-1, -1), which marks the palette row")));
            }
            let mut row = Vec::new();
            row.put_coordinates(&[rect.left, rect.top, rect.right, rect.bottom, anchor.x, anchor.y])?;
            row.put_len(offset, "a frame's offset")?;
            rows.push(row);
        }
        if let Some(palette) = self.palette {
            let row = [&PALETTE_ROW[..], &unused, &palette.to_le_bytes()].concat();
            rows.insert(palette_at, row);
        }

        let mut out = Vec::new();
        if !self.header_extra.is_empty() {
            out.extend(LONG_HEADER);
            out.extend(&self.header_extra);
        }
        out.push(fit(rows.len(), "the number of frames")?);
        out.put_u16(fit(self.size.width, "the width")?);
        out.put_u16(fit(self.size.height, "the height")?);
        out.put_len(data.len(), "the size of the pixel data")?;
        let Animations { walk, stand, optional_count, idle_byte, attacks } = self.animations;
        let (walk, stand, idle) = (walk.bytes(), stand.bytes(), [optional_count, idle_byte]);
        let [first, second, third] = attacks.map(FrameRun::bytes);
        if self.has_three_attacks() {
            out.extend([walk, THREE_ATTACKS, stand, idle, first, second, third].as_flattened());
        } else {
            out.extend([walk, first, stand, idle].as_flattened());
        }
        out.extend(rows.concat());
        out.extend(&self.before_data);
        out.extend(data);
        Ok(out)
    }

    /// The pixel data to write, and where each frame is in it.
    fn layout(&self) -> (Vec<u8>, Vec<usize>) {
        let unedited = |frame: &MpfFrame| frame.slot.filter(|&slot| self.blob.holds(slot, frame.rect, &frame.pixels));
        if self.blob.has_slots(self.frames.iter().map(unedited)) {
            let offsets = self.frames.iter().filter_map(|frame| Some(frame.slot?.offset));
            return (self.blob.bytes().to_vec(), offsets.collect());
        }
        let (mut data, mut offsets) = (Vec::new(), Vec::new());
        for frame in &self.frames {
            offsets.push(data.len());
            data.extend(&frame.pixels);
            data.extend(frame.slot.map_or(&[][..], |slot| self.blob.after(slot, slot.size.area())));
        }
        (data, offsets)
    }

    /// The flags and words that a long header adds; empty for the short one.
    pub fn header_extra(&self) -> &[u8] {
        &self.header_extra
    }

    /// Whether the header has room for all three attacks.
    pub fn has_three_attacks(&self) -> bool {
        self.three_attacks || self.animations.attacks[1..] != [FrameRun::default(); 2]
    }

    /// The frames as painters take them, each offset from its anchor.
    pub fn to_sprite(&self) -> Sprite {
        let cel = |frame: &MpfFrame| Cel {
            frame: Arc::new(Frame::indexed(frame.rect.size(), frame.pixels.clone())),
            offset: frame.rect.corner() - frame.anchor,
        };
        Sprite { cels: self.frames.iter().map(cel).collect() }
    }
}
