//! A rectangle of values.

use lanthorn_core::geometry::{Point, Rect};

use crate::parallel;

/// A value for each point of a rectangle, which may lie anywhere.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid<T> {
    rect: Rect,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// The grid of what `value` gives for each point.
    pub fn from_fn(rect: Rect, value: impl FnMut(Point) -> T) -> Self {
        Self { rect, cells: rect.points().map(value).collect() }
    }

    /// The same, on all cores.
    pub(crate) fn from_fn_parallel(rect: Rect, value: impl Fn(Point) -> T + Sync) -> Self
    where
        T: Send,
    {
        let row = |&y: &i32| (rect.left..rect.right).map(|x| value(Point::new(x, y))).collect::<Vec<_>>();
        let rows = parallel::map(&Vec::from_iter(rect.top..rect.bottom), row);
        Self { rect, cells: rows.into_iter().flatten().collect() }
    }

    /// The points that have a value.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// The value at `point`, if it is inside.
    pub fn get(&self, point: Point) -> Option<&T> {
        self.index(point).map(|index| &self.cells[index])
    }

    /// The value at `point`, to change.
    pub fn get_mut(&mut self, point: Point) -> Option<&mut T> {
        self.index(point).map(|index| &mut self.cells[index])
    }

    /// Every point with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Point, &T)> {
        self.rect.points().zip(&self.cells)
    }

    fn index(&self, point: Point) -> Option<usize> {
        let Rect { left, top, right, .. } = self.rect;
        self.rect.contains(point).then(|| ((point.y - top) * (right - left) + point.x - left) as usize)
    }
}
