//! Splits a filter into tokens.

use std::ops::Range;

use super::FilterError;

/// How a term compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Contains,
    HasBits,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word(String),
    Number(i64),
    Text(String),
    Compare(Operator),
    In,
    And,
    Or,
    Not,
    Open,
    Close,
    OpenList,
    CloseList,
    Comma,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) range: Range<usize>,
}

/// Longer symbols come before those that they begin with.
const SYMBOLS: [(&str, Kind); 16] = [
    ("==", Kind::Compare(Operator::Equal)),
    ("!=", Kind::Compare(Operator::NotEqual)),
    ("<=", Kind::Compare(Operator::AtMost)),
    (">=", Kind::Compare(Operator::AtLeast)),
    ("&&", Kind::And),
    ("||", Kind::Or),
    ("<", Kind::Compare(Operator::Less)),
    (">", Kind::Compare(Operator::Greater)),
    ("~", Kind::Compare(Operator::Contains)),
    ("&", Kind::Compare(Operator::HasBits)),
    ("!", Kind::Not),
    ("(", Kind::Open),
    (")", Kind::Close),
    ("[", Kind::OpenList),
    ("]", Kind::CloseList),
    (",", Kind::Comma),
];

pub(super) fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '.')
}

/// The tokens of `text`. They end with the first error.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = Result<Token, FilterError>> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let ahead = rest.take().map(str::trim_start).filter(|ahead| !ahead.is_empty())?;
        let start = text.len() - ahead.len();
        let (length, kind) = token(ahead);
        let range = start..start + length;
        rest = kind.is_ok().then(|| &ahead[length..]);
        Some(kind.map(|kind| Token { kind, range: range.clone() }).map_err(|cause| FilterError { range, cause }))
    })
}

/// The length and kind of the token that `text`, which is not empty, begins with.
fn token(text: &str) -> (usize, Result<Kind, String>) {
    if let Some((symbol, kind)) = SYMBOLS.iter().find(|(symbol, _)| text.starts_with(symbol)) {
        return (symbol.len(), Ok(kind.clone()));
    }
    let first = text.chars().next().unwrap_or_default();
    let after = &text[first.len_utf8()..];
    let word = &text[..text.len() - after.trim_start_matches(is_word_character).len()];
    match first {
        '"' | '\'' => quoted(first, after),
        '-' | '0'..='9' => {
            (word.len(), number(word).map(Kind::Number).ok_or(format!("`{word}` is not a whole number")))
        }
        '=' => (1, Err("compare with `==`".into())),
        '|' => (1, Err("write `||` for or".into())),
        _ if !is_word_character(first) => (first.len_utf8(), Err(format!("`{first}` means nothing here"))),
        _ => (
            word.len(),
            Ok(match word {
                "and" => Kind::And,
                "or" => Kind::Or,
                "not" => Kind::Not,
                "in" => Kind::In,
                _ => Kind::Word(word.to_owned()),
            }),
        ),
    }
}

fn number(word: &str) -> Option<i64> {
    let (sign, digits) = word.strip_prefix('-').map_or((1, word), |digits| (-1, digits));
    let magnitude = match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        Some(hex) => i64::from_str_radix(hex, 16),
        None => digits.parse(),
    };
    magnitude.ok().map(|magnitude| sign * magnitude)
}

/// Reads the text that follows an opening `quote`.
fn quoted(quote: char, after: &str) -> (usize, Result<Kind, String>) {
    let (mut text, mut characters) = (String::new(), after.char_indices());
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => text.extend(characters.next().map(|(_, escaped)| match escaped {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                '0' => '\0',
                other => other,
            })),
            _ if character == quote => return (at + 2, Ok(Kind::Text(text))),
            _ => text.push(character),
        }
    }
    (after.len() + 1, Err("this text has no closing quote".into()))
}

/// `text` as a literal that [`tokens`] reads back.
pub(super) fn quote(text: &str) -> String {
    let escapes = [("\\", "\\\\"), ("\"", "\\\""), ("\n", "\\n"), ("\r", "\\r"), ("\t", "\\t"), ("\0", "\\0")];
    format!("\"{}\"", escapes.iter().fold(text.to_owned(), |text, (plain, escaped)| text.replace(plain, escaped)))
}
