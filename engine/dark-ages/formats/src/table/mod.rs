//! The text files: tables and UI prefabs.
//!
//! Each is a [`Table`] of some kind of row. A table remembers how every row was spelled and what lay between rows, so
//! an edit changes only the lines of the edited row.

mod dye;
mod effect;
mod ground;
mod numbers;
mod prefab;
mod prefab_edit;
mod scan;

use std::ops::Range;

use lanthorn_core::problem::{Problem, Severity};

pub use self::dye::{Dye, DyeTable};
pub use self::effect::{EffectSequence, EffectTable};
pub use self::ground::{GroundAttributes, GroundRule, GroundTable};
pub use self::numbers::{ColorCycle, CycleTable, PaletteRule, PaletteTable, Sex, TileAnimation, TileAnimationTable};
pub use self::prefab::{Control, ControlImage, Prefab};
pub use self::prefab_edit::ControlLines;
use self::scan::{Found, Syntax};
use crate::bytes::error_at;
use crate::text;

/// A kind of row that a [`Table`] can hold. Only this crate has them.
#[expect(private_bounds, reason = "the syntax is not part of the API")]
pub trait Row: Syntax + PartialEq {}

impl<R: Syntax + PartialEq> Row for R {}

/// How one row stood in the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Spelling {
    /// Blank lines, comments and headers before it.
    before: Vec<u8>,
    /// `None` once it has been edited.
    text: Option<Vec<u8>>,
}

/// A text file of rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table<R> {
    rows: Vec<R>,
    spellings: Vec<Spelling>,
    rows_as_read: usize,
    after: Vec<u8>,
    line_end: &'static str,
    warnings: Vec<Problem>,
}

impl<R: Row> Table<R> {
    /// A new file, with the game's CRLF line ends.
    pub fn new(rows: impl IntoIterator<Item = R>) -> Self {
        let after = R::HEADER.into();
        let mut table = Self {
            rows: Vec::new(),
            spellings: Vec::new(),
            rows_as_read: 0,
            after,
            line_end: "\r\n",
            warnings: Vec::new(),
        };
        rows.into_iter().for_each(|row| table.push(row));
        table
    }

    /// Decodes a file. Lines that mean nothing are kept, and listed in [`Self::warnings`], unless no line means anything.
    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        if scan::is_utf16(bytes) {
            return Err(error_at(0, "saved as UTF-16 (Unicode), which the game cannot read; save it as ANSI or UTF-8"));
        }
        if let Some(offset) = scan::lone_return(bytes) {
            return Err(error_at(offset, "its lines end in CR alone; save it with CRLF, as the game's own files are"));
        }
        let padding = bytes.iter().rev().take_while(|&&byte| byte == 0 || byte == scan::DOS_END).count();
        let body = &bytes[..bytes.len() - padding];
        if let Some(offset) = body.iter().position(|&byte| byte == 0) {
            return Err(error_at(offset, "not a text file: it holds a zero byte"));
        }
        let mut found = Found { rows: Vec::new(), warnings: Vec::new() };
        R::scan(body, &mut found)?;
        if let (true, Some(first)) = (found.rows.is_empty(), found.warnings.first()) {
            return Err(Problem { severity: Severity::Error, ..first.clone() });
        }

        let (mut rows, mut spellings, mut done) = (Vec::new(), Vec::new(), 0);
        for (Range { start, end }, row) in found.rows {
            rows.push(row);
            spellings.push(Spelling { before: bytes[done..start].to_vec(), text: Some(bytes[start..end].to_vec()) });
            done = end;
        }
        let line_end = if bytes.contains(&b'\n') && !bytes.contains(&b'\r') { "\n" } else { "\r\n" };
        Ok(Self {
            rows_as_read: rows.len(),
            rows,
            spellings,
            after: bytes[done..].to_vec(),
            line_end,
            warnings: found.warnings,
        })
    }

    /// Encodes the file. A row that would read back as something else is refused.
    pub fn write(&self) -> Result<Vec<u8>, Problem> {
        let mut out = Vec::new();
        let mut after_edit = false;
        for (row, Spelling { before, text }) in self.rows.iter().zip(&self.spellings) {
            out.extend(before);
            // The line before may have been the file's last, with no line end.
            if (text.is_none() || after_edit) && !scan::is_at_line_start(&out) {
                out.extend(self.line_end.as_bytes());
            }
            match text {
                Some(text) => out.extend(text),
                None => {
                    out.extend(&*text::encode(&(row.lines().join(self.line_end) + self.line_end))?);
                }
            }
            after_edit = text.is_none();
        }
        out.extend(&self.after);
        if self.rows.len() != self.rows_as_read {
            R::recount(&mut out, self.rows.len());
        }

        if self.spellings.iter().any(|spelling| spelling.text.is_none()) {
            let read_back = Self::read(&out)?.rows;
            if read_back != self.rows {
                let number = read_back.iter().zip(&self.rows).take_while(|(a, b)| a == b).count();
                return Err(Problem::error(format!("row {number} holds a value that this format cannot hold")));
            }
        }
        Ok(out)
    }

    /// The rows, in file order.
    pub fn rows(&self) -> &[R] {
        &self.rows
    }

    /// What was not understood when the file was read.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// Adds a row at the end.
    pub fn push(&mut self, row: R) {
        self.insert(self.rows.len(), row);
    }

    /// Adds a row before the one at `index`, which panics as [`Vec::insert`] does.
    pub fn insert(&mut self, index: usize, row: R) {
        // A header stays on top.
        let before = if index == 0 { std::mem::take(self.text_before(0)) } else { Vec::new() };
        self.rows.insert(index, row);
        self.spellings.insert(index, Spelling { before, text: None });
    }

    /// Replaces the row at `index`, which panics if there is none.
    pub fn set(&mut self, index: usize, row: R) {
        if self.rows[index] != row {
            self.rows[index] = row;
            self.spellings[index].text = None;
        }
    }

    /// Removes the row at `index`, which panics if there is none. Comments around it stay.
    pub fn remove(&mut self, index: usize) -> R {
        let Spelling { before, .. } = self.spellings.remove(index);
        self.text_before(index).splice(..0, before);
        self.rows.remove(index)
    }

    fn text_before(&mut self, index: usize) -> &mut Vec<u8> {
        self.spellings.get_mut(index).map_or(&mut self.after, |spelling| &mut spelling.before)
    }
}

impl<R: Row> Default for Table<R> {
    fn default() -> Self {
        Self::new([])
    }
}
