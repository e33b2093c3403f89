//! LFT: the retail client's proportional font, with a record for every one- and two-byte code.

use lanthorn_core::geometry::{Rect, Size};
use lanthorn_core::problem::Problem;

use crate::blob::check_frame;
use crate::bytes::{Put, Reader, error_at, fit};
use crate::text;

const RECORDS: usize = 0xffff;
const RECORD_BYTES: usize = 11;

/// One character.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LftGlyph {
    /// How far it moves the pen.
    pub advance: u8,
    /// Where its pixels lie, from the pen and the top of the line. Empty where it has none.
    pub rect: Rect,
    /// Row by row; 1 is ink.
    pub pixels: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Record {
    advance: u8,
    edges: [u8; 4],
    length: u16,
    /// 0 where there is no bitmap.
    offset: u32,
}

impl Record {
    fn rect(self) -> Rect {
        let [left, top, right, bottom] = self.edges.map(i32::from);
        if self.offset == 0 { Rect::default() } else { Rect::new(left, top, right, bottom) }
    }
}

/// Rows are padded to four bytes.
fn row_bytes(size: Size) -> usize {
    size.width.div_ceil(32) as usize * 4
}

/// An LFT file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lft {
    /// The size of a full-width character.
    pub cell: Size,
    records: Vec<Record>,
    bitmaps: Vec<u8>,
}

impl Lft {
    /// A font with no glyphs.
    pub fn new(cell: Size) -> Self {
        Self { cell, records: vec![Record::default(); RECORDS], bitmaps: Vec::new() }
    }

    /// The code that `character` is filed under, if code page 949 has it.
    pub fn code_of(character: char) -> Option<u16> {
        let mut buffer = [0; 4];
        let bytes = text::encode(character.encode_utf8(&mut buffer)).ok()?;
        Some(bytes.iter().fold(0, |code, &byte| code << 8 | u16::from(byte)))
    }

    /// Decodes a file.
    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        let mut file = Reader::new(bytes);
        let cell = Size::new(file.u16("the header")?.into(), file.u16("the header")?.into());
        let mut table = file.records(RECORDS, RECORD_BYTES, "the glyph table")?;
        let bitmaps = file.rest().to_vec();
        let records = (0..RECORDS).map(|code| {
            let (place, what) = (table.offset(), "a glyph");
            let record = Record {
                advance: table.u8(what)?,
                edges: table.array(what)?,
                length: table.u16(what)?,
                offset: table.u32(what)?,
            };
            let size = record.rect().size();
            if size.area() > 0 && record.offset as usize + row_bytes(size) * size.height as usize > bitmaps.len() {
                return Err(error_at(place, format!("the bitmap of glyph {code:#06x} runs past the end of the file")));
            }
            Ok(record)
        });
        Ok(Self { cell, records: records.collect::<Result<_, _>>()?, bitmaps })
    }

    /// Encodes the file.
    pub fn write(&self) -> Result<Vec<u8>, Problem> {
        let mut out = Vec::new();
        out.put_u16(fit(self.cell.width, "the width")?);
        out.put_u16(fit(self.cell.height, "the height")?);
        for record in &self.records {
            out.push(record.advance);
            out.extend(record.edges);
            out.put_u16(record.length);
            out.put_u32(record.offset);
        }
        out.extend(&self.bitmaps);
        Ok(out)
    }

    /// The glyph for a code, unless it has neither pixels nor an advance.
    pub fn glyph(&self, code: u16) -> Option<LftGlyph> {
        let record = self.records.get(usize::from(code)).filter(|record| record.advance != 0 || record.offset != 0)?;
        let (rect, start) = (record.rect(), record.offset as usize);
        let pixels = Rect::from(rect.size()).points().map(|at| {
            self.bitmaps[start + at.y as usize * row_bytes(rect.size()) + at.x as usize / 8] >> (7 - at.x % 8) & 1
        });
        Some(LftGlyph { advance: record.advance, rect, pixels: pixels.collect() })
    }

    /// Replaces the glyph for a code. Its bitmap goes to the end of the file, since others may share the old one.
    pub fn set_glyph(&mut self, code: u16, glyph: &LftGlyph) -> Result<(), Problem> {
        let LftGlyph { advance, rect, ref pixels } = *glyph;
        if usize::from(code) >= RECORDS {
            return Err(Problem::error("code 0xffff has no glyph"));
        }
        check_frame(code.into(), rect, pixels.len())?;
        let edge = |value| fit(value, "a glyph's edge");
        let edges = [edge(rect.left)?, edge(rect.top)?, edge(rect.right)?, edge(rect.bottom)?];

        let mut bitmap = vec![0; row_bytes(rect.size()) * rect.size().height as usize];
        for (at, _) in Rect::from(rect.size()).points().zip(pixels).filter(|&(_, &ink)| ink != 0) {
            bitmap[at.y as usize * row_bytes(rect.size()) + at.x as usize / 8] |= 0x80 >> (at.x % 8);
        }
        self.bitmaps.resize(self.bitmaps.len().max(4), 0);
        let offset = if bitmap.is_empty() { 0 } else { fit(self.bitmaps.len(), "the font's size")? };
        self.records[usize::from(code)] = Record { advance, edges, length: bitmap.len() as u16, offset };
        self.bitmaps.extend(bitmap);
        Ok(())
    }
}
