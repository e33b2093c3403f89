//! The sample village.
//!
//! Places are given in tiles from the middle of the square. A small view centred there shows the inn at its upper
//! right, the thatched cottage at its upper left, the pond at its lower left and the garden at its lower right.

use std::sync::Arc;

use glam::{Vec2, vec2};
use lanthorn_core::geometry::{Point, Rect, Size};

use super::houses::{BARN, COTTAGE, FARMHOUSE, INN, STONE_HOUSE, TALL_HOUSE};
use super::terrain::{Disc, Path, Terrain};
use super::{Land, middle_of, one_tile};
use crate::noise::{Dice, smooth};
use crate::ramp::Ramp;
use crate::render::model::turned;
use crate::render::{Model, TILE};
use crate::things::farm::{self, Crop};
use crate::things::{plants, street, trees};

const SIZE: Size = Size::new(50, 50);
/// Off centre, because trees hide what is behind them: the wood has to be deeper on the near sides.
const CENTER: Point = Point::new(22, 22);

fn tile(x: i32, y: i32) -> Point {
    CENTER + Point::new(x, y)
}

/// The tiles from one corner to the other, both included.
fn tiles([left, top]: [i32; 2], [right, bottom]: [i32; 2]) -> Rect {
    Rect::new(left, top, right + 1, bottom + 1).moved(CENTER)
}

fn point(x: f32, y: f32) -> Vec2 {
    middle_of(one_tile(CENTER)) + vec2(x, y)
}

fn terrain() -> Terrain {
    let disc = |x, y, radius| Disc { center: point(x, y), radius };
    let path = |width, points: &[[f32; 2]]| Path { points: points.iter().map(|&[x, y]| point(x, y)).collect(), width };
    Terrain {
        paths: vec![
            path(1.7, &[[3., 0.], [8., -0.3], [12., 0.2], [16., 1.], [21., 0.5], [29., 3.]]),
            path(1.5, &[[-1., 3.], [-2.2, 7.], [-2., 11.], [-0.5, 15.], [0., 21.], [3., 29.]]),
            path(1.3, &[[-2., -2.], [-3.5, -4.5], [-4.1, -8.], [-2., -10.5], [4., -10.3], [8.5, -7.], [9., -0.3]]),
            path(1.1, &[[-3.8, -6.], [-7., -6.], [-9., -5.3], [-11., -5.8]]),
            path(1.1, &[[-2.2, 7.], [-6., 8.3], [-11., 8.2]]),
            path(1.2, &[[0., -3.], [0., -4.6]]),
            path(1.1, &[[-3., 0.], [-4.6, 0.]]),
            path(0.9, &[[13., 0.3], [12.8, -3.4]]),
        ],
        squares: vec![disc(0., 0., 4.3)],
        ponds: vec![disc(3.6, 8.4, 2.3), disc(1.6, 9.6, 1.7), disc(5.6, 10.6, 1.8)],
        beds: vec![tiles([7, 3], [10, 5]), tiles([5, -15], [11, -13])],
    }
}

impl Land {
    /// A village in a wood: a cobbled square with a well and lanterns, six buildings, a pond and gardens.
    pub fn village() -> Self {
        let mut land = Self::new(SIZE, terrain());
        land.raise_houses();
        land.furnish_square();
        land.work_the_fields();
        land.dress_pond();
        land.plant_trees();
        land.grow_wood();
        land.strew_flowers();
        land
    }

    /// Each model gets its own dice, so that no two are alike.
    fn model(&self, build: impl FnOnce(&mut Model)) -> Arc<Model> {
        Arc::new(Model::build(self.props.len() as i32, build))
    }

    fn put_over(&mut self, footprint: Rect, build: impl FnOnce(&mut Model)) {
        self.stand(footprint, Vec2::ZERO, self.model(build));
    }

    fn put(&mut self, places: &[[i32; 2]], build: impl Fn(&mut Model)) {
        places.iter().for_each(|&[x, y]| self.put_over(one_tile(tile(x, y)), &build));
    }

    /// A fence through the corners of a walk that turns only at right angles.
    fn fence(&mut self, corners: &[[i32; 2]]) {
        for ends in corners.windows(2) {
            let run = tiles(ends[0], ends[0]).union(tiles(ends[1], ends[1]));
            let Size { width, height } = run.size();
            let turn = turned(if width > height { 0. } else { 90. });
            self.put_over(run, |m| m.within(turn, |m| farm::fence(m, width.max(height) as usize - 1)));
        }
    }

    fn raise_houses(&mut self) {
        let houses = [
            (INN, [-2, -7]),
            (COTTAGE, [-7, -2]),
            (TALL_HOUSE, [-12, -9]),
            (STONE_HOUSE, [-2, -14]),
            (BARN, [-12, 4]),
            (FARMHOUSE, [11, -6]),
        ];
        for (house, [x, y]) in houses {
            self.put_over(Rect::at(tile(x, y), house.tiles()), |m| house.build(m));
        }
    }

    fn furnish_square(&mut self) {
        self.put(&[[-2, 2]], street::well);
        self.put(&[[-2, -3], [4, -1], [2, 5], [-4, 7], [10, -2], [-3, 12], [-9, -6], [3, -12]], street::lamp_post);
        self.put_over(tiles([5, -3], [6, -3]), |m| street::stall(m, Ramp::Red));
        self.put(&[[3, -4], [-9, 7], [15, -4]], street::barrels);
        self.put(&[[7, -3], [3, -7], [-9, -8]], street::crates);
        self.put(&[[-1, -4], [0, 6]], street::bench);
        self.put(&[[1, -4]], |m| street::planter(m, Ramp::Pink));
        self.put(&[[-4, -2]], |m| street::planter(m, Ramp::Red));
        self.put(&[[-3, 5], [-5, -8]], street::signpost);
    }

    fn work_the_fields(&mut self) {
        self.fence(&[[8, 2], [6, 2], [6, 6], [11, 6], [11, 2], [10, 2]]);
        for spot in tiles([7, 3], [10, 5]).points() {
            let crop = match spot - CENTER {
                Point { x: 9, y: 3 } => continue,
                Point { x: 9, y: 4 } => {
                    self.put_over(one_tile(spot), farm::scarecrow);
                    continue;
                }
                Point { y: 3, .. } => Crop::Sunflowers,
                Point { y: 4, .. } => Crop::Cabbages,
                _ => Crop::Pumpkins,
            };
            self.put_over(one_tile(spot), |m| farm::crop(m, crop));
        }
        for spot in tiles([5, -15], [11, -13]).points() {
            self.put_over(one_tile(spot), |m| farm::crop(m, Crop::Wheat));
        }
        self.fence(&[[-8, 10], [-12, 10], [-12, 14], [-5, 14], [-5, 10], [-6, 10]]);
        self.put_over(tiles([-6, 4], [-5, 4]), farm::cart);
        self.put(&[[-14, 7], [12, -12], [9, -11]], farm::haystack);
        self.put(&[[-8, 1], [10, -5], [2, -13]], farm::woodpile);
    }

    fn dress_pond(&mut self) {
        self.lay(point(3., 6.7), self.model(|m| street::jetty(m, 2.4 * TILE)));
        self.set_blocked(tiles([3, 6], [3, 7]), false);
        self.lay(point(4.25, 7.6), self.model(|m| m.within(turned(78.), street::boat)));
        for [x, y] in [[1.6, 9.4], [5.4, 10.2], [3.4, 9.9]] {
            self.lay(point(x, y), self.model(plants::lily_pads));
        }
        self.put(&[[0, 8], [6, 8], [7, 11], [2, 11]], plants::reeds);
        self.put(&[[6, 7], [0, 11], [7, 9]], |m| plants::rocks(m, 13.));
    }

    fn plant_trees(&mut self) {
        self.put(&[[-5, -5]], |m| trees::broadleaf(m, Ramp::Pink, None, 0.8));
        self.put(&[[-7, 3], [5, -6]], |m| trees::broadleaf(m, Ramp::Amber, None, 0.85));
        for (x, y, color) in [(-4.5, -4.5, Ramp::Pink), (-6.5, 3.6, Ramp::Amber), (5.5, -5.5, Ramp::Amber)] {
            self.lay(point(x, y), self.model(|m| plants::fallen_leaves(m, color)));
        }
        self.put(&[[-11, -2], [-7, -11]], |m| trees::broadleaf(m, Ramp::Leaf, None, 1.15));
        self.put(&[[15, 4], [15, 8], [12, 13]], |m| trees::broadleaf(m, Ramp::Leaf, Some(Ramp::Red), 0.7));
        self.put(&[[-14, 1], [4, -13], [-14, -4]], trees::birch);
        self.put(&[[-6, 2], [4, -5], [-3, -7]], |m| trees::bush(m, Ramp::Leaf, Some(Ramp::White), 19.));
        self.put(&[[5, 5], [-4, 9], [8, 8], [1, 13]], |m| trees::bush(m, Ramp::Leaf, Some(Ramp::Red), 17.));
        self.put(&[[-5, 2], [5, 2], [-1, 8]], |m| plants::lupins(m, Ramp::Violet));
        self.put(&[[4, 5], [11, -3], [-6, -3]], |m| plants::lupins(m, Ramp::Pink));
    }

    /// How far into the wood a point is, in tiles.
    fn wood_depth(at: Vec2) -> f32 {
        let offset = (at - point(0., 0.)).abs();
        offset.max_element().max(offset.element_sum() * 0.6) - 16. + 0.7 * smooth(at * 0.3, 40)
    }

    /// Rings the village with trees, too close to walk among.
    fn grow_wood(&mut self) {
        let kinds = |count: i32, build: fn(&mut Model, i32)| -> Vec<_> {
            (0..count).map(|kind| Arc::new(Model::build(1000 + kind, |m| build(m, kind)))).collect()
        };
        let pines = kinds(4, |m, kind| trees::pine(m, 135. + 20. * kind as f32));
        let oaks = kinds(4, |m, kind| trees::broadleaf(m, Ramp::Leaf, None, 0.9 + 0.1 * kind as f32));
        let accents = kinds(4, |m, kind| match kind {
            0 => trees::broadleaf(m, Ramp::Amber, None, 0.95),
            1 => trees::broadleaf(m, Ramp::Lime, None, 0.9),
            _ => trees::birch(m),
        });
        let undergrowth = kinds(8, |m, kind| match kind {
            0 => plants::rocks(m, 15.),
            1 => trees::bush(m, Ramp::Lime, None, 19.),
            _ => trees::bush(m, Ramp::Leaf, None, 14. + 1.6 * kind as f32),
        });

        let (mut dice, mut trunks) = (Dice::new(5), Vec::<Vec2>::new());
        for spot in Rect::from(SIZE).points() {
            let at = middle_of(one_tile(spot));
            let depth = Self::wood_depth(at);
            if depth < 0. || self.is_blocked(spot) {
                continue;
            }
            let nudge = dice.offset([0.2, 0.2, 0.]).truncate();
            // A crown in the map's left or right corner would reach past the last column that can hold it.
            let is_cornered = (spot.x - spot.y).abs() > SIZE.width as i32 - 4;
            // Trees on the near sides keep their distance, or they would hide the village.
            let verge = 0.8 + ((at - point(0., 0.)).element_sum() * 0.22).clamp(0., 3.);
            let has_room = depth > verge && !is_cornered && trunks.iter().all(|trunk| trunk.distance(at) > 1.9);
            // An unbroken line of bushes shows where walking ends.
            let is_hedge = (0.6..1.7).contains(&depth);
            if self.terrain.trodden_depth(at) > -0.5 {
                self.set_blocked(one_tile(spot), depth > 1.);
            } else if has_room && dice.chance(0.6) {
                let stand = if smooth(at * 0.17, 41) + dice.spread(0.5) > 0. { &pines } else { &oaks };
                let kinds = if dice.chance(0.2) { &accents } else { stand };
                self.stand(one_tile(spot), nudge, dice.pick(kinds).clone());
                trunks.push(at);
            } else if !is_cornered && (is_hedge || dice.chance(if depth < verge + 1. { 0.4 } else { 0.12 })) {
                self.stand(one_tile(spot), nudge, dice.pick(&undergrowth).clone());
            } else {
                self.set_blocked(one_tile(spot), depth > 1.);
            }
        }
        self.fence(&[[16, -1], [16, 3]]);
        self.fence(&[[-2, 16], [2, 16]]);
    }

    fn strew_flowers(&mut self) {
        let mut dice = Dice::new(9);
        for spot in Rect::from(SIZE).points() {
            let at = middle_of(one_tile(spot)) + dice.offset([0.3, 0.3, 0.]).truncate();
            let is_lawn = self.terrain.trodden_depth(at) < -0.45 && self.terrain.water_depth(at) < -0.5;
            if !is_lawn || self.is_blocked(spot) || !dice.chance(0.3) {
                continue;
            }
            let petals = *dice.pick(&[Ramp::White, Ramp::Flame, Ramp::Red, Ramp::Violet, Ramp::Blue, Ramp::Pink]);
            let (is_shady, luck) = (Self::wood_depth(at) > -2., dice.between(0., 1.));
            let model = self.model(|m| match luck {
                ..0.08 => plants::rocks(m, 5.),
                ..0.25 if is_shady => plants::toadstools(m),
                ..0.6 if is_shady => plants::fern(m),
                ..0.6 => plants::tussock(m),
                _ => plants::flowers(m, petals, [7., 7.]),
            });
            self.lay(at, model);
        }
    }
}
