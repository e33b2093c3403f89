//! `gndattr.tbl`: ground that tints whatever stands in it, or has to be swum.

use std::ops::{Range, RangeInclusive};

use lanthorn_core::color::Rgba;
use lanthorn_core::problem::{Place, Problem};

use super::Table;
use super::scan::{self, Found, Syntax, spaced};
use crate::text;

/// One `set_attr` block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GroundRule {
    /// The tint.
    pub color: Rgba,
    /// How many pixels up from the feet are tinted. 1 and 2 are flags instead: see [`GroundAttributes`].
    pub height: u32,
    /// Ground ids.
    pub tiles: Vec<RangeInclusive<u32>>,
}

/// What all rules together say about one ground tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GroundAttributes {
    /// The tint of whatever stands here.
    pub color: Rgba,
    /// How many pixels up from the feet are tinted.
    pub paint_height: u32,
    /// Has to be swum (a rule of height 1).
    pub deep_water: bool,
    /// Lies beside deep water (a rule of height 2).
    pub shore: bool,
}

/// `gndattr.tbl`.
pub type GroundTable = Table<GroundRule>;

impl GroundTable {
    /// The attributes of a ground id, if any rule names it.
    pub fn attributes(&self, ground_id: u32) -> Option<GroundAttributes> {
        let rules = self.rows().iter().filter(|rule| rule.tiles.iter().any(|tiles| tiles.contains(&ground_id)));
        rules.fold(None, |so_far, rule| {
            let so_far: GroundAttributes = so_far.unwrap_or_default();
            Some(match rule.height {
                0 => so_far,
                1 => GroundAttributes { deep_water: true, ..so_far },
                2 => GroundAttributes { shore: true, ..so_far },
                paint_height => GroundAttributes { color: rule.color, paint_height, ..so_far },
            })
        })
    }
}

/// The words and brackets of a file. Spaces, commas, colons and comments only part them.
struct Tokens<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Tokens<'a> {
    /// The next token, which is empty at the end of the file.
    fn peek(&mut self) -> &'a [u8] {
        loop {
            let rest = &self.bytes[self.offset..];
            match rest {
                [b'/', b'*', comment @ ..] => {
                    self.offset += comment.windows(2).position(|pair| pair == b"*/").map_or(rest.len(), |end| end + 4);
                }
                [first, ..] if first.is_ascii_whitespace() || b",:".contains(first) => {
                    self.offset += 1;
                }
                _ => {
                    let word = rest.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
                    return &rest[..word.max(1).min(rest.len())];
                }
            }
        }
    }

    fn skip_if(&mut self, token: &str) -> bool {
        let found = self.peek().eq_ignore_ascii_case(token.as_bytes());
        self.offset += if found { token.len() } else { 0 };
        found
    }

    fn expect(&mut self, tokens: &[&str]) -> Result<(), Problem> {
        match tokens.iter().find(|token| !self.skip_if(token)) {
            Some(missing) => Err(self.here(Problem::error(format!("expected `{missing}`")))),
            None => Ok(()),
        }
    }

    fn number<T: TryFrom<i32>>(&mut self, what: &str) -> Result<T, Problem> {
        let token = self.peek();
        let value = scan::number(&text::decode(token)).map_err(|problem| self.here(problem))?;
        let value = value.and_then(|value| value.try_into().ok());
        let value = value.ok_or_else(|| self.here(Problem::error(format!("expected {what}"))))?;
        self.offset += token.len();
        Ok(value)
    }

    fn here(&self, problem: Problem) -> Problem {
        problem.at(Place::Line(1 + self.bytes[..self.offset].iter().filter(|&&byte| byte == b'\n').count()))
    }

    fn rule(&mut self) -> Result<(Range<usize>, GroundRule), Problem> {
        let start = self.offset;
        self.expect(&["[", "set_attr", "[", "ATTR_gnd_paint", "("])?;
        let mut channel = || self.number("a channel from 0 to 255");
        let color = Rgba::new(channel()?, channel()?, channel()?, channel()?);
        self.expect(&[")"])?;
        let height = self.number("a height")?;
        self.expect(&["]", "apply_to"])?;
        let mut tiles = Vec::new();
        while !self.skip_if("]") {
            let is_range = self.skip_if("(");
            let first = self.number("a ground id or `]`")?;
            tiles.push(first..=if is_range { self.number("the range's last id")? } else { first });
            self.expect(if is_range { &[")"] } else { &[] })?;
        }
        let line_end = [&b"\r\n"[..], b"\n"].into_iter().find(|end| self.bytes[self.offset..].starts_with(end));
        self.offset += line_end.map_or(0, <[u8]>::len);
        Ok((start..self.offset, GroundRule { color, height, tiles }))
    }
}

impl Syntax for GroundRule {
    fn scan(bytes: &[u8], found: &mut Found<Self>) -> Result<(), Problem> {
        let mut tokens = Tokens { bytes, offset: scan::start_of(bytes) };
        while !tokens.peek().is_empty() {
            found.rows.push(tokens.rule()?);
        }
        Ok(())
    }

    fn lines(&self) -> Vec<String> {
        let (Rgba { r, g, b, a }, height) = (self.color, self.height);
        let tiles = self.tiles.iter().map(|tiles| match (tiles.start(), tiles.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("( {first}, {last} )"),
        });
        vec![
            "[ set_attr :".to_owned(),
            format!("\t[ ATTR_gnd_paint : ( {r}, {g}, {b}, {a} ), {height} ]"),
            "  apply_to :".to_owned(),
            format!("\t{}", spaced(tiles)),
            "]".to_owned(),
        ]
    }
}
