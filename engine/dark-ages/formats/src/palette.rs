//! `.pal` files, and the 16-bit colours of the other formats.

use lanthorn_core::color::{Palette, Rgba};
use lanthorn_core::problem::Problem;

use crate::bytes::{Reader, error_at};

/// Where the colours of a RIFF palette start.
const RIFF_COLORS: usize = 24;

/// A `.pal` file: 256 RGB triples, perhaps with more bytes after them, or a Windows RIFF palette.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pal {
    /// The colours, all opaque. Those that a short RIFF palette lacks are black, and are not written.
    pub colors: [Rgba; 256],
    /// The file as it was read, which the colours are written over.
    frame: Vec<u8>,
    layout: Layout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Layout {
    start: usize,
    stride: usize,
    count: usize,
}

const PLAIN: Layout = Layout { start: 0, stride: 3, count: 256 };

impl Pal {
    /// A new, plain file.
    pub fn new(colors: [Rgba; 256]) -> Self {
        Self { colors, frame: vec![0; 768], layout: PLAIN }
    }

    /// Decodes a file.
    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        let mut file = Reader::new(bytes);
        let mut layout = PLAIN;
        if bytes.starts_with(b"RIFF") && bytes.get(8..16) == Some(b"PAL data") {
            file.take(RIFF_COLORS - 2, "the RIFF header")?;
            let count = usize::from(file.u16("the RIFF header")?);
            if count > 256 {
                return Err(error_at(RIFF_COLORS - 2, format!("{count} colours, and a palette holds 256")));
            }
            layout = Layout { start: RIFF_COLORS, stride: 4, count };
        }
        let mut colors = [Rgba::BLACK; 256];
        let stored = file.take(layout.count * layout.stride, "the colours")?;
        for (color, stored) in colors.iter_mut().zip(stored.chunks(layout.stride)) {
            *color = Rgba::rgb(stored[0], stored[1], stored[2]);
        }
        Ok(Self { colors, frame: bytes.to_vec(), layout })
    }

    /// Encodes the file.
    pub fn write(&self) -> Vec<u8> {
        let Layout { start, stride, count } = self.layout;
        let mut out = self.frame.clone();
        for (stored, color) in out[start..].chunks_mut(stride).zip(&self.colors[..count]) {
            stored[..3].copy_from_slice(&[color.r, color.g, color.b]);
        }
        out
    }

    /// Whether it is a RIFF palette, which other tools misread as plain triples.
    pub fn is_riff(&self) -> bool {
        self.layout != PLAIN
    }

    /// The palette as painters take it, with index 0 clear.
    pub fn to_palette(&self) -> Palette {
        let mut colors = self.colors;
        colors[0] = Rgba::CLEAR;
        Palette::new(colors)
    }
}

/// A colour with five bits of red (on top), six of green and five of blue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rgb565(pub u16);

/// A colour with five bits each of red (on top), green and blue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rgb555(pub u16);

/// The low bits of `packed`, up to `max`, as a byte.
fn widen(packed: u16, max: u16) -> u8 {
    (((packed & max) * 255 + max / 2) / max) as u8
}

fn narrow(channel: u8, max: u16) -> u16 {
    (u16::from(channel) * max + 127) / 255
}

impl From<Rgb565> for Rgba {
    fn from(Rgb565(packed): Rgb565) -> Self {
        Self::rgb(widen(packed >> 11, 31), widen(packed >> 5, 63), widen(packed, 31))
    }
}

impl From<Rgb555> for Rgba {
    fn from(Rgb555(packed): Rgb555) -> Self {
        Self::rgb(widen(packed >> 10, 31), widen(packed >> 5, 31), widen(packed, 31))
    }
}

impl From<Rgba> for Rgb565 {
    fn from(color: Rgba) -> Self {
        Self(narrow(color.r, 31) << 11 | narrow(color.g, 63) << 5 | narrow(color.b, 31))
    }
}

impl From<Rgba> for Rgb555 {
    fn from(color: Rgba) -> Self {
        Self(narrow(color.r, 31) << 10 | narrow(color.g, 31) << 5 | narrow(color.b, 31))
    }
}
