//! Text in the game's own bitmap fonts.

use lanthorn_assets::cache::Assets;
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::Point;
use lanthorn_core::scene::{Origin, Quad};

use crate::art::Letter;

pub(super) const LINE_HEIGHT: i32 = 13;

pub(super) fn width_of(text: &str) -> i32 {
    text.chars().map(|letter| Letter(letter).advance()).sum()
}

/// One line, with a shadow that keeps it readable on any ground.
pub(super) fn line(assets: &Assets, text: &str, corner: Point, color: Rgba, origin: Origin) -> Vec<Quad> {
    let mut quads = Vec::new();
    for (offset, tint) in [(Point::new(1, 1), Rgba::BLACK.with_alpha(color.a)), (Point::ZERO, color)] {
        let mut pen = corner + offset;
        for letter in text.chars().map(Letter) {
            if let Some(frame) = (!letter.0.is_whitespace()).then(|| assets.get(&letter)).flatten() {
                quads.push(Quad::upright(&frame, None, pen, origin).tinted(tint));
            }
            pen.x += letter.advance();
        }
    }
    quads
}

/// `text` as lines no wider than `width`, broken between words where it can be, and without colour codes.
pub(super) fn wrap(text: &str, width: i32) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in without_color_codes(text).split_whitespace() {
        let mut line = lines.pop().unwrap_or_default();
        if !line.is_empty() && width_of(&line) + width_of(" ") + width_of(word) > width {
            lines.push(std::mem::take(&mut line));
        } else if !line.is_empty() {
            line.push(' ');
        }
        for letter in word.chars() {
            if width_of(&line) + Letter(letter).advance() > width {
                lines.push(std::mem::take(&mut line));
            }
            line.push(letter);
        }
        lines.push(line);
    }
    lines
}

/// A colour code is `{=` and a small letter.
fn without_color_codes(text: &str) -> String {
    let mut parts = text.split("{=");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |kept, part| match part.strip_prefix(|code: char| code.is_ascii_lowercase()) {
        Some(rest) => kept + rest,
        None => kept + "{=" + part,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_or_else_inside_them_and_korean_is_wider() {
        assert_eq!(wrap("{=cone two three {=1 abcdefghij", 42), ["one two", "three", "{=1", "abcdefg", "hij"]);
        assert_eq!(wrap("가나다라", 42), ["가나다", "라"]);
    }
}
