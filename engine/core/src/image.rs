//! A finished picture.

use crate::color::Rgba;
use crate::geometry::{Point, Rect, Size};

/// Colours with straight alpha, row by row: what a painter produces and a PNG holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    size: Size,
    pixels: Vec<Rgba>,
}

impl Image {
    /// An image of `size`. Pixels that `pixels` lacks are clear.
    pub fn new(size: Size, mut pixels: Vec<Rgba>) -> Self {
        pixels.resize(size.area(), Rgba::CLEAR);
        Self { size, pixels }
    }

    /// Width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every pixel.
    pub fn pixels(&self) -> &[Rgba] {
        &self.pixels
    }

    /// The colour at `point`, which is clear outside the image.
    pub fn pixel(&self, point: Point) -> Rgba {
        self.size.index_of(point).map_or(Rgba::CLEAR, |index| self.pixels[index])
    }

    /// The part of the image inside `rect`.
    #[must_use]
    pub fn cropped(&self, rect: Rect) -> Self {
        Self::new(rect.size(), rect.points().map(|point| self.pixel(point)).collect())
    }

    /// The smallest rectangle that holds every pixel that is not clear.
    pub fn drawn_bounds(&self) -> Rect {
        let rows = (0..).zip(self.pixels.chunks(self.size.width.max(1) as usize));
        rows.filter_map(|(y, row)| {
            let first = row.iter().position(|pixel| pixel.a > 0)?;
            let last = row.iter().rposition(|pixel| pixel.a > 0)?;
            Some(Rect::new(first as i32, y, last as i32 + 1, y + 1))
        })
        .fold(Rect::default(), Rect::union)
    }
}
