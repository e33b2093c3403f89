//! What the parsers of the text files share.

use std::borrow::Cow;
use std::fmt::Display;
use std::num::IntErrorKind;
use std::ops::Range;

use lanthorn_core::problem::{Place, Problem};

use crate::{limits, text};

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
/// Old editors end a file with this.
pub(super) const DOS_END: u8 = 0x1a;

/// How a kind of row is read and spelled.
pub(crate) trait Syntax: Sized {
    /// What a new file starts with.
    const HEADER: &'static str = "";

    /// Finds the rows of a file, in order.
    fn scan(bytes: &[u8], found: &mut Found<Self>) -> Result<(), Problem>;

    /// The lines of this row.
    fn lines(&self) -> Vec<String>;

    /// Corrects a file that says how many rows it has.
    fn recount(_file: &mut Vec<u8>, _rows: usize) {}
}

/// Rows with the bytes that they take, and what was passed over.
pub(crate) struct Found<R> {
    pub(super) rows: Vec<(Range<usize>, R)>,
    pub(super) warnings: Vec<Problem>,
}

impl<R> Found<R> {
    /// Notes that a line was passed over. A flood of them is cut short.
    pub(super) fn skip(&mut self, line: &Line<'_>, expected: &str) {
        if self.warnings.len() < 100 {
            self.warnings.push(Problem::warning(format!("expected {expected}")).at(Place::Line(line.number)));
        }
    }
}

/// One line of a file.
pub(super) struct Line<'a> {
    /// From 1.
    pub(super) number: usize,
    /// With its line end.
    pub(super) span: Range<usize>,
    /// Trimmed.
    pub(super) text: Cow<'a, str>,
}

impl Line<'_> {
    pub(super) fn error(&self, cause: impl Display) -> Problem {
        Problem::error(cause).at(Place::Line(self.number))
    }

    /// The line as numbers parted by spaces or commas, up to any comment; `None` if it holds anything else.
    pub(super) fn numbers(&self) -> Result<Option<Vec<i32>>, Problem> {
        self.numbers_in(&self.text)
    }

    /// The same for a part of the line.
    pub(super) fn numbers_in(&self, text: &str) -> Result<Option<Vec<i32>>, Problem> {
        let words = text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).take_while(|word| !is_comment(word));
        words.map(|word| number(word).map_err(|problem| problem.at(Place::Line(self.number)))).collect()
    }
}

/// A word's value, `None` if it is no number, or an error if it is beyond the limit.
pub(super) fn number(word: &str) -> Result<Option<i32>, Problem> {
    match word.parse::<i32>() {
        Ok(value) if value.unsigned_abs() <= limits::ID => Ok(Some(value)),
        Err(error) if !matches!(error.kind(), IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) => Ok(None),
        _ => Err(Problem::error(format!("{word} is beyond the limit of {}", limits::ID))),
    }
}

fn is_comment(text: &str) -> bool {
    text.starts_with([';', '#']) || text.starts_with("//")
}

pub(super) fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

/// The end of the first line, in a file of several lines that has no line feed.
pub(super) fn lone_return(bytes: &[u8]) -> Option<usize> {
    let is_text = !bytes.contains(&b'\n') && !bytes.contains(&0);
    bytes.trim_ascii_end().iter().position(|&byte| byte == b'\r').filter(|_| is_text)
}

/// Where the text starts.
pub(super) fn start_of(bytes: &[u8]) -> usize {
    if bytes.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 }
}

pub(super) fn is_at_line_start(written: &[u8]) -> bool {
    written.len() == start_of(written) || written.ends_with(b"\n")
}

pub(super) fn all_lines(bytes: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let mut offset = start_of(bytes);
    bytes[offset..].split_inclusive(|&byte| byte == b'\n').zip(1..).map(move |(line, number)| {
        offset += line.len();
        Line { number, span: offset - line.len()..offset, text: text::decode(line.trim_ascii()) }
    })
}

/// The lines that are neither blank nor comments.
pub(super) fn lines(bytes: &[u8]) -> impl Iterator<Item = Line<'_>> {
    all_lines(bytes).filter(|line| !line.text.is_empty() && !is_comment(&line.text))
}

/// Finds the rows of a table that has one on each line, made of numbers.
pub(super) fn number_rows<R>(
    bytes: &[u8],
    found: &mut Found<R>,
    expected: &str,
    row: impl Fn(&[i32]) -> Option<R>,
) -> Result<(), Problem> {
    for line in lines(bytes) {
        match line.numbers()?.and_then(|numbers| row(&numbers)) {
            Some(row) => found.rows.push((line.span, row)),
            None => found.skip(&line, expected),
        }
    }
    Ok(())
}

/// `values` with spaces between them.
pub(super) fn spaced<T: ToString>(values: impl IntoIterator<Item = T>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(" ")
}
