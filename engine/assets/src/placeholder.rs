//! What is drawn in place of an asset that is missing or broken. It needs no asset itself.

use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::sprite::Frame;

const EDGE: Rgba = Rgba::hex(0xe060c0);
const FILL: Rgba = Rgba::new(0x38, 0x18, 0x38, 0xc8);
const GLYPH: Size = Size::new(3, 5);

/// The outline of a placeholder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// For things that stand.
    Box,
    /// For ground.
    Diamond,
}

/// A magenta shape with `label` in it, one word a line.
pub fn labelled(shape: Shape, size: Size, label: &str) -> Frame {
    let (width, height) = (size.width as i32, size.height as i32);
    let inside = |Point { x, y }| match shape {
        Shape::Box => Rect::from(size).contains(Point::new(x, y)),
        Shape::Diamond => (2 * x + 1 - width).abs() * height + (2 * y + 1 - height).abs() * width <= width * height,
    };
    let surrounded =
        |point| [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().all(|(x, y)| inside(point + Point::new(x, y)));
    let color_at = |point| match (inside(point), surrounded(point)) {
        (false, _) => Rgba::CLEAR,
        (true, false) => EDGE,
        (true, true) => FILL,
    };
    let mut pixels: Vec<Rgba> = Rect::from(size).points().map(color_at).collect();

    let top = (height + 1 - 6 * label.split(' ').count() as i32) / 2;
    for (row, word) in (0..).zip(label.split(' ')) {
        let left = (width + 1 - 4 * word.chars().count() as i32) / 2;
        for (column, letter) in (0..).zip(word.chars()) {
            let corner = Point::new(left + 4 * column, top + 6 * row);
            ink(letter).filter_map(|dot| size.index_of(corner + dot)).for_each(|index| pixels[index] = Rgba::WHITE);
        }
    }
    Frame::true_color(size, pixels)
}

/// A white stand-in for a letter of a missing font, centred in a cell of `size`.
pub fn letter(letter: char, size: Size) -> Frame {
    let corner = Point::new(1, (size.height as i32 - GLYPH.height as i32) / 2);
    let mut pixels = vec![Rgba::CLEAR; size.area()];
    ink(letter).filter_map(|dot| size.index_of(corner + dot)).for_each(|index| pixels[index] = Rgba::WHITE);
    Frame::true_color(size, pixels)
}

/// The dots of a 3x5 letter. Each octal digit below is one row.
fn ink(letter: char) -> impl Iterator<Item = Point> {
    const DIGITS_AND_LETTERS: [u16; 36] = [
        0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717, 0o25755, 0o65656,
        0o34443, 0o65556, 0o74647, 0o74644, 0o34553, 0o55755, 0o72227, 0o11152, 0o55655, 0o44447, 0o57755, 0o65555,
        0o25552, 0o65644, 0o25573, 0o65655, 0o34216, 0o72222, 0o55557, 0o55552, 0o55775, 0o55255, 0o55222, 0o71247,
    ];
    let rows = match letter {
        ' ' => 0,
        '.' | ',' => 0o00002,
        ':' => 0o02020,
        '-' | '_' => 0o00700,
        _ => letter.to_digit(36).map_or(0o61202, |digit| DIGITS_AND_LETTERS[digit as usize]),
    };
    Rect::from(GLYPH).points().filter(move |dot| rows >> (14 - dot.y * 3 - dot.x) & 1 == 1)
}
