//! CSV as spreadsheets save it. It knows where each cell lies in the file, so that an edit changes nothing else.

mod cells;
mod number;

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use lanthorn_assets::files::TEXT_LIMIT;
use lanthorn_core::problem::{Place, Problem};
use lanthorn_wire::text;

use super::Partial;

/// How many bad lines of one file are named.
const NAMED_FAULTS: usize = 100;
/// How many lines may stand above the headings.
const TITLE_LINES: usize = 10;
const TOTALS: [&str; 4] = ["total", "totals", "grand total", "sum"];

/// The cells of a file.
#[derive(Clone, Debug)]
pub struct Sheet {
    text: String,
    encoding: &'static Encoding,
    byte_order_mark: Vec<u8>,
    separator: char,
    /// Where the file's own numbers tell.
    decimal_mark: Option<char>,
    /// In lower case, without spaces and underscores.
    headings: Vec<String>,
    rows: Vec<Row>,
}

/// A line that holds something.
#[derive(Clone, Debug)]
pub struct Row {
    /// Its number in the file, from 1.
    pub line: usize,
    /// With its line ending.
    span: Range<usize>,
    /// With their quotes. `None` where a quote is never closed.
    cells: Option<Vec<Range<usize>>>,
}

/// A row, with the sheet that gives its cells their meaning.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    sheet: &'a Sheet,
    row: &'a Row,
}

impl Sheet {
    /// Reads a file. Its headings are the first line that names two of `usual`, which otherwise stand for them.
    pub fn read(bytes: &[u8], usual: &[&str]) -> Result<Self, Problem> {
        if bytes.len() as u64 > TEXT_LIMIT {
            return Err(Problem::error(format!("larger than the limit of {TEXT_LIMIT} bytes")));
        }
        let unmarked = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
        let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((unmarked, 0));
        let text = text::decode(encoding, &bytes[mark..]).into_owned();
        if text.contains('\0') {
            return Err(Problem::error("is not text; save it as CSV"));
        }
        let (separator, rows) = cells::split(&text);
        let (byte_order_mark, headings) = (bytes[..mark].to_vec(), Vec::new());
        let mut sheet = Self { text, encoding, byte_order_mark, separator, decimal_mark: None, headings, rows };
        let usual = Vec::from_iter(usual.iter().map(|name| plain(name)));
        let names = sheet.records().take(TITLE_LINES + 1).map(|it| Vec::from_iter(it.cells().map(|cell| plain(&cell))));
        let found = names.enumerate().find(|(_, names)| names.iter().filter(|name| usual.contains(name)).count() > 1);
        let (above, headings) = found.map_or_else(|| (0, usual.clone()), |(place, names)| (place + 1, names));
        sheet.rows.drain(..above);
        sheet.headings = headings;
        let numbers = sheet.records().flat_map(|record| usual.iter().filter_map(move |name| record.text(name)));
        let mark = numbers.into_iter().find_map(|cell| number::decimal_mark_in(&cell));
        sheet.decimal_mark = mark;
        Ok(sheet)
    }

    /// Fails unless it has all of these columns.
    pub fn require(&self, columns: &[&str]) -> Result<(), Problem> {
        match columns.iter().find(|name| self.column(name).is_none()) {
            Some(name) => Err(Problem::error(format!("has no column `{name}`")).at(Place::Line(1))),
            None => Ok(()),
        }
    }

    /// The rows under the headings.
    pub fn records(&self) -> impl Iterator<Item = Record<'_>> {
        self.rows.iter().map(|row| Record { sheet: self, row })
    }

    /// What `read` makes of each row. A row that it refuses is left out, and named with its line.
    ///
    /// A spreadsheet's row of totals is passed over.
    pub fn gather<T>(&self, read: impl Fn(Record<'_>) -> Result<T, String>) -> Partial<Vec<T>> {
        let (mut all, mut faults) = (Partial::<Vec<T>>::default(), 0);
        for record in self.records().filter(|record| !record.is_total()) {
            let whole = record.row.cells.as_ref().ok_or_else(|| "a quote is never closed".to_owned());
            match whole.and_then(|_| read(record)) {
                Ok(value) => all.value.push(value),
                Err(cause) => {
                    faults += 1;
                    let problem = || Problem::error(format!("{cause}, so the line is left out"));
                    all.problems.extend((faults <= NAMED_FAULTS).then(|| problem().at(Place::Line(record.line()))));
                }
            }
        }
        let more = faults.saturating_sub(NAMED_FAULTS);
        all.problems.extend((more > 0).then(|| Problem::error(format!("{more} more lines are left out"))));
        all
    }

    /// A number as this file writes them.
    pub fn spell(&self, number: f32) -> String {
        let mark = self.decimal_mark.unwrap_or(self.usual_decimal_mark());
        number.to_string().replace('.', mark.encode_utf8(&mut [0; 4]))
    }

    /// The file with other texts in some cells of the row at `line`.
    pub(crate) fn with_cells(&self, line: usize, changes: &[(&str, String)]) -> Result<Vec<u8>, Problem> {
        let row = self.row_at(line)?;
        let old = row.cells.iter().flatten().map(|cell| self.text[cell.clone()].to_owned());
        let end = row.cells.iter().flatten().last().map_or(row.span.start, |cell| cell.end);
        self.spliced(row.span.start..end, &self.joined(old.collect(), changes)?)
    }

    /// The file with one more row at its end, and that row's line.
    pub(crate) fn with_row(&self, cells: &[(&str, String)]) -> Result<(Vec<u8>, usize), Problem> {
        let ending = ["\r\n", "\r"].into_iter().find(|it| self.text.contains(it)).unwrap_or("\n");
        let row = self.joined(vec![String::new(); self.headings.len()], cells)?;
        let is_ended = self.text.is_empty() || self.text.ends_with(['\r', '\n']);
        let added = if is_ended { format!("{row}{ending}") } else { format!("{ending}{row}") };
        let line = cells::line_breaks(&self.text) + 1 + usize::from(!is_ended);
        Ok((self.spliced(self.text.len()..self.text.len(), &added)?, line))
    }

    /// The file with a copy of the row at `line` after it.
    pub fn with_copy(&self, line: usize) -> Result<Vec<u8>, Problem> {
        let span = self.row_at(line)?.span.clone();
        let (row, ending) = (&self.text[span.clone()], if self.text.contains('\r') { "\r\n" } else { "\n" });
        let copy = if row.ends_with(['\r', '\n']) { row.to_owned() } else { format!("{row}{ending}") };
        self.spliced(span.start..span.start, &copy)
    }

    /// The file without the row at `line`.
    pub fn without(&self, line: usize) -> Result<Vec<u8>, Problem> {
        self.spliced(self.row_at(line)?.span.clone(), "")
    }

    fn column(&self, name: &str) -> Option<usize> {
        self.headings.iter().position(|heading| heading.bytes().eq(name.bytes().filter(|letter| *letter != b'_')))
    }

    fn usual_decimal_mark(&self) -> char {
        if self.separator == ';' { ',' } else { '.' }
    }

    fn row_at(&self, line: usize) -> Result<&Row, Problem> {
        let row = self.rows.iter().find(|row| row.line == line && row.cells.is_some());
        row.ok_or_else(|| Problem::error("there is no row here").at(Place::Line(line)))
    }

    fn joined(&self, mut cells: Vec<String>, changes: &[(&str, String)]) -> Result<String, Problem> {
        for (name, text) in changes {
            self.require(&[name])?;
            let column = self.column(name).unwrap_or_default();
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = cells::spell(text, self.separator, cells[column].trim_start().starts_with('"'));
        }
        Ok(cells.join(self.separator.encode_utf8(&mut [0; 4])))
    }

    fn spliced(&self, range: Range<usize>, inserted: &str) -> Result<Vec<u8>, Problem> {
        match text::encode(self.encoding, &[&self.text[..range.start], inserted, &self.text[range.end..]].concat()) {
            (bytes, None) => Ok([&self.byte_order_mark[..], &bytes].concat()),
            (_, Some(letter)) => Err(Problem::error(format!("its encoding has no `{letter}`; save it as UTF-8 first"))),
        }
    }
}

impl<'a> Record<'a> {
    /// Its number in the file, from 1.
    pub fn line(self) -> usize {
        self.row.line
    }

    /// The line as it stands in the file.
    pub fn source(self) -> &'a str {
        self.sheet.text[self.row.span.clone()].trim_end()
    }

    /// What it has under a heading, which is given in lower case. `None` for an empty cell.
    pub fn text(self, column: &str) -> Option<Cow<'a, str>> {
        let cell = self.row.cells.as_ref()?.get(self.sheet.column(column)?)?;
        Some(cells::content(&self.sheet.text[cell.clone()])).filter(|text| !text.is_empty())
    }

    /// A number that is usually in the thousands, so that a spreadsheet may have grouped its digits.
    pub(crate) fn large_number(self, column: &str) -> Result<f32, String> {
        let mark = self.sheet.decimal_mark.unwrap_or(self.sheet.usual_decimal_mark());
        self.read_number(column, Some(mark))?.ok_or_else(|| format!("`{column}` is missing"))
    }

    /// A number that is usually small. `None` for an empty cell.
    pub(crate) fn small_number(self, column: &str) -> Result<Option<f32>, String> {
        self.read_number(column, None)
    }

    /// A whole number from 0 to 65535.
    pub fn id(self, column: &str) -> Result<u16, String> {
        let number = self.large_number(column)?;
        let id = number as u16;
        if f32::from(id) == number { Ok(id) } else { Err(format!("`{column}` is {number}, and not from 0 to 65535")) }
    }

    fn read_number(self, column: &str, decimal_mark: Option<char>) -> Result<Option<f32>, String> {
        let read = |text: Cow<'_, str>| {
            let shown = || String::from_iter(text.chars().take(40));
            number::parse(&text, decimal_mark).ok_or_else(|| format!("`{column}` is `{}`, which is no number", shown()))
        };
        self.text(column).map(read).transpose()
    }

    fn is_total(self) -> bool {
        let is_label = |cell: Cow<'_, str>| TOTALS.iter().any(|it| cell.trim_end_matches(':').eq_ignore_ascii_case(it));
        self.cells().next().is_some_and(is_label)
    }

    fn cells(self) -> impl Iterator<Item = Cow<'a, str>> {
        self.row.cells.iter().flatten().map(|cell| cells::content(&self.sheet.text[cell.clone()]))
    }
}

fn plain(heading: &str) -> String {
    heading.to_lowercase().replace([' ', '_', '-', '#'], "")
}
