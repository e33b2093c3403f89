use glam::Vec2;

/// Finds the things that may lie over a place on the map, without looking at the others.
pub(super) struct Grid {
    corner: Vec2,
    cells_a_metre: Vec2,
    side: usize,
    /// Where each cell's things begin, and then where the last cell's end.
    starts: Vec<u32>,
    things: Vec<u32>,
}

impl Grid {
    /// Each of `boxes` is a thing's least and greatest corner.
    pub(super) fn new(boxes: &[[Vec2; 2]]) -> Self {
        let [corner, far] = boxes.iter().copied().reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default();
        let (starts, things, side) = (Vec::new(), Vec::new(), (boxes.len() / 2).isqrt().clamp(1, 1024));
        let mut grid =
            Self { corner, cells_a_metre: side as f32 / (far - corner).max(Vec2::ONE), side, starts, things };
        // Things that each cover much of the map would be listed in most cells.
        while grid.side > 1 && boxes.iter().map(|it| grid.count_under(*it)).sum::<usize>() > 16 * boxes.len() {
            (grid.cells_a_metre, grid.side) = (grid.cells_a_metre / 2.0, grid.side.div_ceil(2));
        }
        let mut ends = vec![0_u32; grid.side * grid.side + 1];
        boxes.iter().flat_map(|it| grid.cells_under(*it)).for_each(|cell| ends[cell] += 1);
        (1..ends.len()).for_each(|cell| ends[cell] += ends[cell - 1]);
        let mut things = vec![0; ends[ends.len() - 1] as usize];
        for (thing, bounds) in (0..).zip(boxes) {
            for cell in grid.cells_under(*bounds) {
                ends[cell] -= 1;
                things[ends[cell] as usize] = thing;
            }
        }
        Self { starts: ends, things, ..grid }
    }

    /// The things that may reach into a box, by their place in the list. One may come more than once.
    pub(super) fn near(&self, bounds: [Vec2; 2]) -> impl Iterator<Item = usize> {
        let in_cell = |cell: usize| &self.things[self.starts[cell] as usize..self.starts[cell + 1] as usize];
        self.cells_under(bounds).flat_map(in_cell).map(|thing| *thing as usize)
    }

    pub(super) fn bytes(&self) -> usize {
        4 * (self.starts.len() + self.things.len())
    }

    fn cell_of(&self, place: Vec2) -> [usize; 2] {
        ((place - self.corner) * self.cells_a_metre).to_array().map(|it| (it as usize).min(self.side - 1))
    }

    fn count_under(&self, bounds: [Vec2; 2]) -> usize {
        let [[left, top], [right, bottom]] = bounds.map(|corner| self.cell_of(corner));
        (right + 1 - left) * (bottom + 1 - top)
    }

    fn cells_under(&self, bounds: [Vec2; 2]) -> impl Iterator<Item = usize> + use<> {
        let ([[left, top], [right, bottom]], side) = (bounds.map(|corner| self.cell_of(corner)), self.side);
        (top..=bottom).flat_map(move |row| row * side + left..=row * side + right)
    }
}
