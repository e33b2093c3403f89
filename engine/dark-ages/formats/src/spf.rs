//! SPF: frames with a built-in palette, or in 16-bit colour. UI art, portraits and projectiles.

use std::sync::Arc;

use lanthorn_core::color::{Palette, Rgba};
use lanthorn_core::geometry::{Point, Rect};
use lanthorn_core::problem::Problem;
use lanthorn_core::sprite::{Cel, Frame, Sprite};

use crate::blob::{Blob, Slot, check_frame};
use crate::bytes::{Put, Reader, error_at};
use crate::palette::{Rgb555, Rgb565};

const ROW_BYTES: usize = 32;
const PALETTIZED: u16 = 0;
const COLORIZED: u16 = 2;
const HAS_ANCHOR: u32 = 1;

/// The palette of a palettized file, once for each display mode of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpfPalette {
    /// The copy that is drawn with.
    pub rgb565: [Rgb565; 256],
    /// The copy for 15-bit displays.
    pub rgb555: [Rgb555; 256],
}

impl SpfPalette {
    /// Both copies of `colors`.
    pub fn new(colors: &[Rgba; 256]) -> Self {
        Self { rgb565: colors.map(Rgb565::from), rgb555: colors.map(Rgb555::from) }
    }

    /// The palette as painters take it, with index 0 clear.
    pub fn to_palette(&self) -> Palette {
        let mut colors = self.rgb565.map(Rgba::from);
        colors[0] = Rgba::CLEAR;
        Palette::new(colors)
    }
}

/// The pixels of an [`SpfFrame`], row by row with no padding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SpfPixels {
    /// Indexes into the file's palette; 0 is clear.
    Indexed(Vec<u8>),
    /// Colours; black is clear.
    Colors(Vec<Rgb565>),
}

impl SpfPixels {
    fn count(&self) -> usize {
        match self {
            Self::Indexed(indexes) => indexes.len(),
            Self::Colors(colors) => colors.len(),
        }
    }
}

/// The fields of a frame's row that say how its data is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Storage {
    slot: Slot,
    pitch: usize,
    length: usize,
    /// From the frame's data to its 15-bit copy.
    alternate: usize,
}

impl Storage {
    /// From the first pixel to the end of the last, at `depth` bytes a pixel.
    fn span(&self, depth: usize) -> usize {
        let (width, height) = (self.slot.size.width as usize, self.slot.size.height as usize);
        height.saturating_sub(1).saturating_mul(self.pitch.max(width * depth)).saturating_add(width * depth)
    }

    fn decode(&self, data: &[u8], depth: usize) -> SpfPixels {
        let row_bytes = self.slot.size.width as usize * depth;
        let rows = data.chunks(self.pitch.max(row_bytes).max(1)).map(|row| &row[..row_bytes]);
        let bytes = rows.collect::<Vec<_>>().concat();
        match depth {
            1 => SpfPixels::Indexed(bytes),
            _ => SpfPixels::Colors(bytes.as_chunks().0.iter().map(|&pair| Rgb565(u16::from_le_bytes(pair))).collect()),
        }
    }
}

/// One frame of an [`Spf`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpfFrame {
    /// Where it lies. May be empty or inverted.
    pub rect: Rect,
    /// The point that it is placed by, where it has one.
    pub anchor: Option<Point>,
    /// Indexed if the file has a palette, and colours if not.
    pub pixels: SpfPixels,
    /// What the anchor's fields hold when there is none.
    unused_anchor: Point,
    flags: u32,
    storage: Option<Storage>,
}

impl SpfFrame {
    /// A frame of `rect.size().area()` pixels.
    pub fn new(rect: Rect, anchor: Option<Point>, pixels: SpfPixels) -> Self {
        Self { rect, anchor, pixels, unused_anchor: Point::ZERO, flags: 0, storage: None }
    }

    /// Appends the pixels to `data`.
    fn encode(&self, data: &mut Vec<u8>) -> Storage {
        let slot = Slot { offset: data.len(), size: self.rect.size() };
        let (width, area) = (slot.size.width as usize, slot.size.area());
        match &self.pixels {
            SpfPixels::Indexed(indexes) => {
                data.extend(indexes);
                Storage { slot, pitch: width, length: area, alternate: 0 }
            }
            SpfPixels::Colors(colors) => {
                colors.iter().for_each(|color| data.put_u16(color.0));
                colors.iter().for_each(|&color| data.put_u16(Rgb555::from(Rgba::from(color)).0));
                Storage { slot, pitch: 2 * width, length: 4 * area, alternate: 2 * area }
            }
        }
    }
}

/// An SPF file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spf {
    /// Present in a palettized file, absent in a colorized one.
    pub palette: Option<Box<SpfPalette>>,
    /// The frames. An empty one keeps its number.
    pub frames: Vec<SpfFrame>,
    before_mode: [u8; 8],
    after_mode: [u8; 2],
    blob: Blob,
    trailer: Vec<u8>,
}

impl Spf {
    /// A new file.
    pub fn new(palette: Option<SpfPalette>, frames: Vec<SpfFrame>) -> Self {
        Self { palette: palette.map(Box::new), frames, before_mode: [0, 0, 0, 0, 1, 0, 0, 0], ..Self::default() }
    }

    /// Decodes a file.
    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        let mut file = Reader::new(bytes);
        let mut spf = Self { before_mode: file.array("the header")?, ..Self::default() };
        let mode = file.u16("the header")?;
        spf.after_mode = file.array("the header")?;
        match mode {
            PALETTIZED => {
                let (pairs, _) = file.take(1024, "the palette")?.as_chunks();
                let rgb565 = std::array::from_fn(|index| Rgb565(u16::from_le_bytes(pairs[index])));
                let rgb555 = std::array::from_fn(|index| Rgb555(u16::from_le_bytes(pairs[256 + index])));
                spf.palette = Some(Box::new(SpfPalette { rgb565, rgb555 }));
            }
            COLORIZED => {}
            _ => {
                return Err(error_at(8, format!("pixel mode {mode} is neither palettized (0) nor colorized (2)")));
            }
        }
        let count = file.u32("the frame count")? as usize;
        let mut table = file.records(count, ROW_BYTES, "the frame table")?;
        let data_length = file.u32("the size of the pixel data")? as usize;
        spf.blob = Blob::new(file.take(data_length, "the pixel data")?);
        spf.trailer = file.rest().to_vec();

        let depth = spf.depth();
        for _ in 0..count {
            let row_offset = table.offset();
            let rect = table.rect("a frame")?;
            let [x, y] = table.coordinates("a frame")?;
            let flags = table.u32("a frame")?;
            let mut field = || table.u32("a frame").map(|value| value as usize);
            let slot = Slot { offset: field()?, size: rect.size() };
            let storage = Storage { slot, pitch: field()?, length: field()?, alternate: field()? };
            let pixels = storage.decode(spf.blob.claim(slot, storage.span(depth), row_offset)?, depth);
            let (anchor, unused_anchor) = ((flags & HAS_ANCHOR != 0).then_some(Point::new(x, y)), Point::new(x, y));
            spf.frames.push(SpfFrame { rect, anchor, pixels, unused_anchor, flags, storage: Some(storage) });
        }
        Ok(spf)
    }

    /// Encodes the file.
    pub fn write(&self) -> Result<Vec<u8>, Problem> {
        let mut out = self.before_mode.to_vec();
        out.put_u16(if self.palette.is_some() { PALETTIZED } else { COLORIZED });
        out.extend(self.after_mode);
        if let Some(palette) = &self.palette {
            palette.rgb565.iter().for_each(|color| out.put_u16(color.0));
            palette.rgb555.iter().for_each(|color| out.put_u16(color.0));
        }
        out.put_len(self.frames.len(), "the number of frames")?;
        let (data, storages) = self.layout();
        for (number, (frame, storage)) in self.frames.iter().zip(storages).enumerate() {
            check_frame(number, frame.rect, frame.pixels.count())?;
            if matches!(frame.pixels, SpfPixels::Indexed(_)) != self.palette.is_some() {
                return Err(Problem::error(format!(
                    "frame {number} must be indexed exactly if the file has a palette"
                )));
            }
            let (rect, anchor) = (frame.rect, frame.anchor.unwrap_or(frame.unused_anchor));
            out.put_coordinates(&[rect.left, rect.top, rect.right, rect.bottom, anchor.x, anchor.y])?;
            out.put_u32(frame.flags & !HAS_ANCHOR | u32::from(frame.anchor.is_some()));
            for field in [storage.slot.offset, storage.pitch, storage.length, storage.alternate] {
                out.put_len(field, "a frame's offset")?;
            }
        }
        out.put_len(data.len(), "the size of the pixel data")?;
        out.extend(data);
        out.extend(&self.trailer);
        Ok(out)
    }

    /// The frames as painters take them, each offset from its anchor, or from the origin where it has none.
    pub fn to_sprite(&self) -> Sprite {
        let keyed = |&color: &Rgb565| if color.0 == 0 { Rgba::CLEAR } else { color.into() };
        let cel = |frame: &SpfFrame| Cel {
            frame: Arc::new(match &frame.pixels {
                SpfPixels::Indexed(indexes) => Frame::indexed(frame.rect.size(), indexes.clone()),
                SpfPixels::Colors(colors) => Frame::true_color(frame.rect.size(), colors.iter().map(keyed).collect()),
            }),
            offset: frame.rect.corner() - frame.anchor.unwrap_or_default(),
        };
        Sprite { cels: self.frames.iter().map(cel).collect() }
    }

    /// Bytes to a pixel.
    fn depth(&self) -> usize {
        if self.palette.is_some() { 1 } else { 2 }
    }

    fn unedited_storage(&self, frame: &SpfFrame) -> Option<Storage> {
        let storage = frame.storage.filter(|storage| storage.slot.size == frame.rect.size())?;
        let unedited = frame.rect.is_empty() || {
            let data = self.blob.get(storage.slot.offset, storage.span(self.depth()))?;
            storage.decode(data, self.depth()) == frame.pixels
        };
        unedited.then_some(storage)
    }

    /// The pixel data to write, and how each frame is stored in it.
    fn layout(&self) -> (Vec<u8>, Vec<Storage>) {
        let unedited: Vec<_> = self.frames.iter().map(|frame| self.unedited_storage(frame)).collect();
        if self.blob.has_slots(unedited.iter().map(|storage| storage.map(|storage| storage.slot))) {
            return (self.blob.bytes().to_vec(), unedited.into_iter().flatten().collect());
        }
        let mut data = Vec::new();
        let storages = self.frames.iter().zip(unedited).map(|(frame, unedited)| {
            let kept = unedited
                .and_then(|old| Some((old, self.blob.get(old.slot.offset, old.length.max(old.span(self.depth())))?)));
            let Some((old, bytes)) = kept else { return frame.encode(&mut data) };
            let slot = Slot { offset: data.len(), ..old.slot };
            data.extend(bytes);
            Storage { slot, ..old }
        });
        let storages = storages.collect();
        (data, storages)
    }
}
