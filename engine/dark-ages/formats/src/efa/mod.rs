//! EFA: an effect's frames in 16-bit colour, each compressed, with a way to blend them.

mod planes;

use std::sync::Arc;

use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::problem::Problem;
use lanthorn_core::sprite::{Cel, Frame, Sprite};

pub use self::planes::Planes;
use crate::blob::check_frame;
use crate::bytes::{Put, Reader, error_at, fit};
use crate::{limits, zlib};

const ROW_BYTES: usize = 64;

/// How an effect is laid over the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EfaBlend {
    /// Added.
    Additive = 1,
    /// Screened: each channel is its own opacity.
    SelfAlpha = 2,
    /// By an opacity in the second plane.
    SeparateAlpha = 3,
    /// By an opacity for each channel in the second plane, of which the greatest is used here.
    PerChannelAlpha = 4,
}

impl EfaBlend {
    fn uses_second_plane(self) -> bool {
        matches!(self, Self::SeparateAlpha | Self::PerChannelAlpha)
    }
}

/// One frame of an [`Efa`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EfaFrame {
    /// The canvas.
    pub canvas: Size,
    /// The point of the canvas that it is placed by.
    pub anchor: Point,
    rect: Rect,
    planes: Planes,
    /// The row's words at 0x00, 0x10, 0x14, 0x2c and 0x3c.
    unknown: [u32; 5],
    /// The planes, compressed.
    stream: Vec<u8>,
    /// Where the stream was in the file's data.
    offset: Option<usize>,
}

impl EfaFrame {
    /// A frame of `rect.size().area()` colours, for a file with this `blend`.
    pub fn new(canvas: Size, anchor: Point, rect: Rect, colors: &[Rgba], blend: EfaBlend) -> Result<Self, Problem> {
        let (planes, unknown) = (Planes::blank(Size::default(), blend), [3, 1, 0, 0, 0]);
        let stream = zlib::deflate(&[])?;
        let mut frame = Self { canvas, anchor, rect: Rect::default(), planes, unknown, stream, offset: None };
        frame.set_colors(rect, colors, blend)?;
        Ok(frame)
    }

    /// Where it lies on the canvas. May be empty or inverted.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// The inflated data.
    pub fn planes(&self) -> &Planes {
        &self.planes
    }

    /// The pixels of [`Self::rect`], row by row. They are opaque unless `blend` takes opacity from the second plane.
    pub fn colors(&self, blend: EfaBlend) -> Vec<Rgba> {
        self.planes.colors(self.rect.size(), blend)
    }

    /// Replaces the pixels. While the size stays, so do the padding and a second plane that `blend` does not use.
    pub fn set_colors(&mut self, rect: Rect, colors: &[Rgba], blend: EfaBlend) -> Result<(), Problem> {
        check_frame(0, rect, colors.len())?;
        let mut planes =
            if rect.size() == self.rect.size() { self.planes.clone() } else { Planes::blank(rect.size(), blend) };
        planes.paint(rect.size(), colors, blend);
        if planes != self.planes {
            (self.stream, self.planes, self.offset) = (zlib::deflate(&planes.bytes())?, planes, None);
        }
        self.rect = rect;
        Ok(())
    }

    /// Reads the next row of `table`. `budget` is the memory that the file's frames may still take.
    fn read(table: &mut Reader<'_>, data: &Reader<'_>, budget: &mut usize) -> Result<Self, Problem> {
        let (place, what) = (table.offset(), "a frame");
        let (words, _) = table.take(40, what)?.as_chunks();
        let [at_00, offset, length, inflated, at_10, at_14, pitch, kind, split, second_pitch] =
            std::array::from_fn(|word| u32::from_le_bytes(words[word]));
        let ([x, y], at_2c) = (table.coordinates(what)?, table.u32(what)?);
        let canvas = Size::new(table.u16(what)?.into(), table.u16(what)?.into());
        let (rect, at_3c) = (table.rect(what)?, table.u32(what)?);

        let [offset, length, inflated, split] = [offset, length, inflated, split].map(|word| word as usize);
        let stream = data.rest().get(offset..).and_then(|rest| rest.get(..length));
        let stream = stream.ok_or_else(|| error_at(place, "this frame's data runs past the end of the file"))?;
        let size = rect.size();
        let left = budget.checked_sub(length + inflated.max(2 * size.area()));
        *budget = left.filter(|_| size.width.max(size.height) <= limits::FRAME_SIDE).ok_or_else(|| {
            error_at(place, format!("a frame of {size} and {inflated} bytes takes the file past the limits"))
        })?;
        let mut first =
            if inflated == 0 { Vec::new() } else { zlib::inflate(stream, inflated, data.offset() + offset)? };
        if first.len() != inflated || split > inflated {
            return Err(error_at(place, format!("this frame's planes do not match its {} bytes of data", first.len())));
        }
        let second = first.split_off(split);
        let planes = Planes { first, pitch, second, second_kind: kind, second_pitch };
        let (anchor, unknown) = (Point::new(x, y), [at_00, at_10, at_14, at_2c, at_3c]);
        Ok(Self { canvas, anchor, rect, planes, unknown, stream: stream.to_vec(), offset: Some(offset) })
    }

    fn write_row(&self, offset: usize, out: &mut Vec<u8>) -> Result<(), Problem> {
        let Self { canvas, anchor, rect, ref planes, unknown: [at_00, at_10, at_14, at_2c, at_3c], .. } = *self;
        out.put_u32(at_00);
        for length in [offset, self.stream.len(), planes.first.len() + planes.second.len()] {
            out.put_len(length, "the size of the data")?;
        }
        [at_10, at_14, planes.pitch, planes.second_kind].into_iter().for_each(|word| out.put_u32(word));
        out.put_len(planes.first.len(), "the size of the data")?;
        out.put_u32(planes.second_pitch);
        out.put_coordinates(&[anchor.x, anchor.y])?;
        out.put_u32(at_2c);
        out.put_u16(fit(canvas.width, "the width")?);
        out.put_u16(fit(canvas.height, "the height")?);
        out.put_coordinates(&[rect.left, rect.top, rect.right, rect.bottom])?;
        out.put_u32(at_3c);
        Ok(())
    }
}

/// An EFA file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Efa {
    /// How it is laid over the world.
    pub blend: EfaBlend,
    /// The time that each frame shows for. At 0 the packet that starts the effect decides.
    pub interval_ms: u32,
    /// The frames.
    pub frames: Vec<EfaFrame>,
    first_word: u32,
    header_rest: [u8; 51],
    /// Everything after the frame table, as it was read, and how many frames it held.
    data: (Vec<u8>, usize),
}

impl Efa {
    /// A new file.
    pub fn new(blend: EfaBlend, interval_ms: u32, frames: Vec<EfaFrame>) -> Self {
        Self { blend, interval_ms, frames, first_word: 0x1000, header_rest: [0; 51], data: (Vec::new(), 0) }
    }

    /// Decodes a file.
    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        let (mut file, what) = (Reader::new(bytes), "the header");
        let (first_word, count, interval_ms) = (file.u32(what)?, file.u32(what)? as usize, file.u32(what)?);
        let blend = match file.u8(what)? {
            1 => EfaBlend::Additive,
            2 => EfaBlend::SelfAlpha,
            3 => EfaBlend::SeparateAlpha,
            4 => EfaBlend::PerChannelAlpha,
            other => return Err(error_at(12, format!("blend {other} is not in 1 to 4"))),
        };
        let header_rest = file.array(what)?;
        let mut table = file.records(count, ROW_BYTES, "the frame table")?;
        let mut budget = 4 * limits::PIXELS;
        let frames = (0..count).map(|_| EfaFrame::read(&mut table, &file, &mut budget)).collect::<Result<_, _>>()?;
        Ok(Self { blend, interval_ms, frames, first_word, header_rest, data: (file.rest().to_vec(), count) })
    }

    /// Encodes the file.
    pub fn write(&self) -> Result<Vec<u8>, Problem> {
        let mut out = Vec::new();
        out.put_u32(self.first_word);
        out.put_len(self.frames.len(), "the number of frames")?;
        out.put_u32(self.interval_ms);
        out.push(self.blend as u8);
        out.extend(self.header_rest);

        let (old_data, old_count) = &self.data;
        let is_in_place = |frame: &EfaFrame| {
            frame.offset.and_then(|offset| old_data.get(offset..)).is_some_and(|data| data.starts_with(&frame.stream))
        };
        let is_unedited = self.frames.len() == *old_count && self.frames.iter().all(is_in_place);
        let mut new_data = Vec::new();
        for frame in &self.frames {
            frame.write_row(frame.offset.filter(|_| is_unedited).unwrap_or(new_data.len()), &mut out)?;
            new_data.extend(&frame.stream);
        }
        out.extend(if is_unedited { old_data } else { &new_data });
        Ok(out)
    }

    /// The frames as painters take them, each offset from its anchor.
    pub fn to_sprite(&self) -> Sprite {
        let cel = |frame: &EfaFrame| Cel {
            frame: Arc::new(Frame::true_color(frame.rect.size(), frame.colors(self.blend))),
            offset: frame.rect.corner() - frame.anchor,
        };
        Sprite { cels: self.frames.iter().map(cel).collect() }
    }
}
