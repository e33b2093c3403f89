//! `.fnt`: one-bit glyphs of a fixed size, with no header.

use std::ops::RangeInclusive;

use lanthorn_core::geometry::Size;
use lanthorn_core::problem::Problem;
use lanthorn_core::sprite::Frame;

use crate::bytes::error_at;
use crate::text;

const ROWS: usize = 12;
/// Code page 949 has the common syllables in 25 rows of 94, and the jamo in another row.
const SYLLABLE_LEADS: RangeInclusive<u8> = 0xb0..=0xc8;
const JAMO_LEAD: u8 = 0xa4;
const FIRST_TRAIL: u8 = 0xa1;
const ROW_LENGTH: usize = 94;
const SYLLABLES: usize = 25 * ROW_LENGTH;
const JAMO: usize = 51;

/// Which characters a font has. The file does not say; its name does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    /// `engNN.fnt`: `!` to `~`, 8 pixels wide.
    Latin,
    /// `hanNN.fnt`: 2,350 syllables and then 51 jamo, 16 pixels wide.
    Hangul,
}

impl Script {
    /// The script of the font with this file name.
    pub fn of_file(name: &str) -> Self {
        if name.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("han")) { Self::Hangul } else { Self::Latin }
    }

    /// The size of a glyph's cell.
    pub const fn glyph_size(self) -> Size {
        Size::new(8 * self.row_bytes() as u32, ROWS as u32)
    }

    const fn row_bytes(self) -> usize {
        match self {
            Self::Latin => 1,
            Self::Hangul => 2,
        }
    }

    /// The number of the glyph for `character`. A space has none.
    pub fn glyph_index(self, character: char) -> Option<usize> {
        match self {
            Self::Latin => character.is_ascii_graphic().then(|| character as usize - usize::from(b'!')),
            Self::Hangul => {
                let [lead, trail] = *text::encode(character.encode_utf8(&mut [0; 4])).ok()? else {
                    return None;
                };
                let column = usize::from(trail.checked_sub(FIRST_TRAIL)?);
                if SYLLABLE_LEADS.contains(&lead) {
                    Some(usize::from(lead - SYLLABLE_LEADS.start()) * ROW_LENGTH + column)
                } else {
                    (lead == JAMO_LEAD && column < JAMO).then_some(SYLLABLES + column)
                }
            }
        }
    }

    /// The character of each glyph of a full font, in order.
    pub fn characters(self) -> Vec<char> {
        let row = |lead: u8, length: usize| (FIRST_TRAIL..=u8::MAX).take(length).flat_map(move |trail| [lead, trail]);
        match self {
            Self::Latin => ('!'..='~').collect(),
            Self::Hangul => {
                let bytes = SYLLABLE_LEADS.flat_map(|lead| row(lead, ROW_LENGTH)).chain(row(JAMO_LEAD, JAMO));
                text::decode(&bytes.collect::<Vec<_>>()).chars().collect()
            }
        }
    }
}

/// The rows of one character, from the top. The highest bit is the leftmost pixel, in both scripts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Glyph(pub [u16; ROWS]);

/// A font file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Font {
    /// Which characters it has.
    pub script: Script,
    /// The glyphs, numbered as [`Script::glyph_index`] says.
    pub glyphs: Vec<Glyph>,
}

impl Font {
    /// Decodes a file.
    pub fn read(bytes: &[u8], script: Script) -> Result<Self, Problem> {
        let width = script.row_bytes();
        let cells = bytes.chunks_exact(ROWS * width);
        if !cells.remainder().is_empty() || bytes.is_empty() {
            let offset = bytes.len() - cells.remainder().len();
            return Err(error_at(offset, format!("the file ends inside glyph {}", cells.len())));
        }
        let row = |row: &[u8]| u16::from_be_bytes([row[0], *row.get(1).unwrap_or(&0)]);
        let glyphs = cells.map(|cell| Glyph(std::array::from_fn(|y| row(&cell[y * width..][..width]))));
        Ok(Self { script, glyphs: glyphs.collect() })
    }

    /// Encodes the file.
    pub fn write(&self) -> Vec<u8> {
        let rows = self.glyphs.iter().flat_map(|glyph| glyph.0);
        rows.flat_map(|row| row.to_be_bytes().into_iter().take(self.script.row_bytes())).collect()
    }

    /// The glyph for `character`, if this font has one.
    pub fn glyph(&self, character: char) -> Option<&Glyph> {
        self.glyphs.get(self.script.glyph_index(character)?)
    }

    /// A glyph as painters take it: index 1 is ink.
    pub fn frame(&self, glyph: &Glyph) -> Frame {
        let size = self.script.glyph_size();
        let pixels = glyph.0.iter().flat_map(|row| (0..size.width).map(move |x| (row >> (15 - x) & 1) as u8));
        Frame::indexed(size, pixels.collect())
    }
}
