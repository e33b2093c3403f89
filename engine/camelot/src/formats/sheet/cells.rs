//! Where the rows and cells of a text are. The csv crate tells where a row is, but not a cell.

use std::borrow::Cow;
use std::ops::Range;

use super::{Row, TITLE_LINES};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// A quote that is open for more lines than this is a slip, and spoils only its own.
const MOST_LINES_IN_A_CELL: usize = 4;

/// The separator, and the rows that are neither blank nor comments.
pub(super) fn split(text: &str) -> (char, Vec<Row>) {
    let declared = text.trim_start_matches('"').strip_prefix("sep=").and_then(|rest| rest.chars().next());
    let separator = declared.unwrap_or_else(|| likeliest_separator(text));
    let (mut rows, mut start, mut line) = (Vec::new(), 0, 1);
    while start < text.len() {
        let cells = cells_from(text, start, separator);
        let last = cells.iter().flatten().last().map_or(start, |cell| cell.end);
        let end = text[last..].find(['\r', '\n']).map_or(text.len(), |offset| last + offset);
        let span = start..text.len().min(end + if text[end..].starts_with("\r\n") { 2 } else { 1 });
        let is_blank = cells.as_ref().is_some_and(|cells| cells.iter().all(|it| content(&text[it.clone()]).is_empty()));
        let is_skipped = is_blank || start == 0 && declared.is_some() || text[start..].starts_with('#');
        rows.extend((!is_skipped).then(|| Row { line, span: span.clone(), cells }));
        (line, start) = (line + line_breaks(&text[span.clone()]), span.end);
    }
    (separator, rows)
}

pub(super) fn line_breaks(text: &str) -> usize {
    text.matches(['\r', '\n']).count() - text.matches("\r\n").count()
}

/// A comma may also be a decimal mark, so any other that the first row has as often wins.
fn likeliest_separator(text: &str) -> char {
    let mut lines = text.split(['\r', '\n']).filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let is_no_title = |line: &&str| line.matches(SEPARATORS).count() > 1;
    let first = lines.clone().take(TITLE_LINES + 1).find(is_no_title).or_else(|| lines.next()).unwrap_or("");
    let unquoted = String::from_iter(first.split('"').step_by(2));
    SEPARATORS
        .into_iter()
        .max_by_key(|it| (unquoted.matches(*it).count(), *it != ',' && unquoted.contains(*it)))
        .filter(|it| unquoted.contains(*it))
        .unwrap_or(',')
}

fn cells_from(text: &str, mut start: usize, separator: char) -> Option<Vec<Range<usize>>> {
    let mut cells = Vec::new();
    loop {
        let opening = text.len() - text[start..].trim_start_matches(' ').len();
        let closed = if text[opening..].starts_with('"') { after_quote(text, opening, separator)? } else { start };
        let end = text[closed..].find([separator, '\r', '\n']).map_or(text.len(), |offset| closed + offset);
        cells.push(start..end);
        if !text[end..].starts_with(separator) {
            return Some(cells);
        }
        start = end + separator.len_utf8();
    }
}

/// The offset after the quote that closes the one at `opening`.
fn after_quote(text: &str, opening: usize, separator: char) -> Option<usize> {
    let (mut letters, mut lines) = (text[opening + 1..].char_indices().peekable(), 1);
    while let Some((offset, letter)) = letters.next().filter(|_| lines <= MOST_LINES_IN_A_CELL) {
        match letter {
            '"' if letters.next_if(|(_, next)| *next == '"').is_some() => {}
            '"' => {
                let (after, ends) = (opening + offset + 2, [separator, '\r', '\n']);
                return text[after..]
                    .trim_start_matches(' ')
                    .chars()
                    .next()
                    .is_none_or(|it| ends.contains(&it))
                    .then_some(after);
            }
            '\r' => lines += usize::from(letters.peek().is_none_or(|(_, next)| *next != '\n')),
            '\n' => lines += 1,
            _ => {}
        }
    }
    None
}

/// What a cell says, without the quotes and spaces around it.
pub(super) fn content(cell: &str) -> Cow<'_, str> {
    let quoted = cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    quoted.map_or(cell.trim().into(), |text| text.trim().replace("\"\"", "\"").into())
}

/// The cell that says `text`.
pub(super) fn spell(text: &str, separator: char, is_quoted: bool) -> String {
    let needs_quotes = is_quoted || text.contains([separator, '"', '\r', '\n']) || text.starts_with('#');
    if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.to_owned() }
}
