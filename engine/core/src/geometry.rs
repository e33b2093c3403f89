//! Whole-number points, sizes and rectangles, for pixels and tiles alike.

use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A position or an offset. Y grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Point {
    /// Distance to the right.
    pub x: i32,
    /// Distance down.
    pub y: i32,
}

impl Point {
    /// The origin.
    pub const ZERO: Self = Self::new(0, 0);

    /// The point at `x`, `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The number of steps to `other` when only straight steps are allowed.
    pub fn steps_to(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A width and a height, written `640x480`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Size {
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
}

impl Size {
    /// A size of `width` by `height`.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Where `point` is in a row-major grid of this size, if it is inside.
    pub fn index_of(self, point: Point) -> Option<usize> {
        let (x, y) = (u32::try_from(point.x).ok()?, u32::try_from(point.y).ok()?);
        (x < self.width && y < self.height).then(|| y as usize * self.width as usize + x as usize)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Some(Self::new(width.trim().parse().ok()?, height.trim().parse().ok()?)))
            .ok_or_else(|| format!("`{text}` is not a size such as 25x16"))
    }
}

/// A rectangle that excludes its right and bottom edges. It may be empty or inverted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The first column inside.
    pub left: i32,
    /// The first row inside.
    pub top: i32,
    /// The first column beyond.
    pub right: i32,
    /// The first row beyond.
    pub bottom: i32,
}

impl Rect {
    /// The rectangle with these edges.
    pub const fn new(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self { left, top, right, bottom }
    }

    /// The rectangle of `size` whose top left corner is `corner`.
    pub const fn at(corner: Point, size: Size) -> Self {
        let right = corner.x.saturating_add_unsigned(size.width);
        Self::new(corner.x, corner.y, right, corner.y.saturating_add_unsigned(size.height))
    }

    /// The top left corner.
    pub const fn corner(self) -> Point {
        Point::new(self.left, self.top)
    }

    /// The size, which is zero for an inverted rectangle.
    pub const fn size(self) -> Size {
        if self.is_empty() {
            return Size::new(0, 0);
        }
        Size::new(self.right.abs_diff(self.left), self.bottom.abs_diff(self.top))
    }

    /// Whether it covers nothing.
    pub const fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    /// Whether `point` is inside.
    pub const fn contains(self, point: Point) -> bool {
        self.left <= point.x && point.x < self.right && self.top <= point.y && point.y < self.bottom
    }

    /// What both rectangles cover.
    pub fn intersection(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        Self::new(left, top, self.right.min(other.right), self.bottom.min(other.bottom))
    }

    /// The smallest rectangle that covers both.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() {
            return other;
        }
        if other.is_empty() {
            return self;
        }
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self::new(left, top, self.right.max(other.right), self.bottom.max(other.bottom))
    }

    /// The same rectangle moved by `offset`.
    pub const fn moved(self, offset: Point) -> Self {
        Self::new(self.left + offset.x, self.top + offset.y, self.right + offset.x, self.bottom + offset.y)
    }

    /// Every point inside, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| Point::new(x, y)))
    }
}

impl From<Size> for Rect {
    fn from(size: Size) -> Self {
        Self::at(Point::ZERO, size)
    }
}
