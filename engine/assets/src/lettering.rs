//! Lines of outlined text, for games whose own fonts are not at hand.

use std::fmt;

use lanthorn_artwork::font;
use lanthorn_core::color::{ArtId, Rgba};
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::problem::Problem;
use lanthorn_core::scene::{Origin, Quad};
use lanthorn_core::sprite::Frame;

use crate::cache::{Assets, Loader, Request};

/// From one line to the next.
pub const LINE_HEIGHT: i32 = 14;
/// With room for the outline, and for letters beyond ASCII.
const FRAME_HEIGHT: usize = 18;
/// A line is cut after this many characters.
const LENGTH_LIMIT: usize = 200;

/// Each column of a letter as bits from the top, and then a gap.
fn columns_of(letter: char) -> Vec<u32> {
    let columns = |width: usize, height: usize, top: usize, is_set: &dyn Fn(usize, usize) -> bool| {
        Vec::from_iter((0..width).map(|x| (0..height).map(|y| u32::from(is_set(x, y)) << (top + y)).sum::<u32>()))
    };
    let mut columns = match (font::glyph(letter), unifont::get_glyph(letter)) {
        _ if letter.is_whitespace() || letter.is_control() => return vec![0; 4],
        (Some(rows), _) => columns(font::WIDTH, font::HEIGHT, 3, &|x, y| rows[y][x]),
        (None, Some(glyph)) => columns(glyph.get_width(), 16, 1, &|x, y| glyph.get_pixel(x, y)),
        (None, None) => return columns_of('?'),
    };
    columns.truncate(columns.iter().rposition(|&column| column != 0).map_or(0, |last| last + 1));
    columns.drain(..columns.iter().take_while(|&&column| column == 0).count());
    columns.push(0);
    columns
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Line(String);

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "“{}”", self.0)
    }
}

impl Request for Line {
    type Asset = Frame;
    const KIND: &'static str = "text";

    fn load(&self, _: &mut Loader<'_>) -> Result<Frame, Problem> {
        let columns = Vec::from_iter([0].into_iter().chain(self.0.chars().take(LENGTH_LIMIT).flat_map(columns_of)));
        let size = Size::new(columns.len() as u32, FRAME_HEIGHT as u32);
        let column = |x: i32| usize::try_from(x).ok().and_then(|x| columns.get(x)).copied().unwrap_or(0);
        let color_at =
            |Point { x, y }| match (column(x) >> y & 1, (column(x - 1) | column(x) | column(x + 1)) << 1 >> y & 7) {
                (1, _) => Rgba::WHITE,
                (_, 1..) => Rgba::BLACK,
                _ => Rgba::CLEAR,
            };
        Ok(Frame::true_color(size, Rect::from(size).points().map(color_at).collect()))
    }

    fn bytes(frame: &Frame) -> usize {
        frame.bytes()
    }

    fn holds(frame: &Frame, art: ArtId) -> bool {
        frame.id() == art
    }
}

/// One line, with its top left corner at `corner`.
pub fn line(assets: &Assets, text: &str, corner: Point, color: Rgba, origin: Origin) -> Option<Quad> {
    let frame = assets.get(&Line(text.to_owned()))?;
    Some(Quad::upright(&frame, None, corner - Point::new(0, 2), origin).tinted(color))
}

/// In pixels.
pub fn width(assets: &Assets, text: &str) -> i32 {
    assets.get(&Line(text.to_owned())).map_or(0, |frame| frame.size().width as i32)
}

/// Breaks `text` between words into lines of at most `limit` characters.
pub fn wrapped(text: &str, limit: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        for part in Vec::from_iter(word.chars()).chunks(limit) {
            match lines.last_mut().filter(|line| line.chars().count() + part.len() < limit) {
                Some(line) => line.extend([' '].iter().chain(part)),
                None => lines.push(part.iter().collect()),
            }
        }
    }
    lines
}
