//! Cuts pictures into wall strips.
//!
//! The screen is divided into columns half a tile wide. The game draws tiles in stripes of equal `x + y`, back to
//! front, and each stripe has one half of a tile in each column. A thing's part of a column goes to the front-most
//! half that the thing stands on, so whoever is in that column is drawn over it exactly when they are in front.

use std::collections::BTreeMap;

use dark_ages_formats::hpf::Hpf;
use lanthorn_artwork::{Dot, Standing};
use lanthorn_core::geometry::{Point, Rect, Size};

use super::{DIAMOND, colors};

const COLUMN_WIDTH: i32 = Hpf::WIDTH as i32;
const STRIPE_STEP: i32 = DIAMOND.height as i32 / 2;

/// The left or right half of a tile, which can hold one strip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Half {
    stripe: i32,
    column: i32,
}

impl Half {
    pub(super) fn left_of(tile: Point) -> Self {
        Self { stripe: tile.x + tile.y, column: tile.x - tile.y - 1 }
    }

    pub(super) fn is_left(self) -> bool {
        (self.stripe + self.column) % 2 != 0
    }

    pub(super) fn tile(self) -> Point {
        let x = (self.stripe + self.column + 1).div_euclid(2);
        Point::new(x, self.stripe - x)
    }

    /// The corner of its part of the ground tile, in the camera's pixels.
    pub(super) fn top_left(self) -> Point {
        Point::new(self.column * COLUMN_WIDTH, self.stripe * STRIPE_STEP)
    }

    /// The first row below its strip.
    fn bottom(self) -> i32 {
        self.top_left().y + 2 * STRIPE_STEP
    }
}

/// The stripe that a thing's pixels in `column` belong in: the front of its footprint there, or nearest to there.
fn front_stripe(footprint: Rect, column: i32) -> i32 {
    let distance = |left: Half| (left.column - column).max(column - left.column - 1).max(0);
    let nearest = footprint.points().map(Half::left_of).min_by_key(|&left| (distance(left), -left.stripe));
    nearest.map_or(0, |left| left.stripe)
}

/// The strips of a map of `size`, back to front.
pub(super) fn slice(things: &[Standing], size: Size) -> Vec<(Half, Hpf)> {
    // Each strip's rows, from the bottom up.
    let mut strips = BTreeMap::<Half, Vec<[Option<Dot>; COLUMN_WIDTH as usize]>>::new();
    for Standing { footprint, picture } in things {
        let rect = picture.rect();
        for column in rect.left.div_euclid(COLUMN_WIDTH)..=rect.right.div_euclid(COLUMN_WIDTH) {
            // A strip cannot reach below its tile or stand outside the map, so some pixels have to go to another.
            let front = front_stripe(*footprint, column);
            let choices = [0, 1, 2, 3, 4, 5, -1, -2, -3, -4].map(|step| Half { stripe: front + step, column });
            for y in rect.top..rect.bottom {
                let fits = |half: &&Half| y < half.bottom() && size.index_of(half.tile()).is_some();
                let Some(&half) = choices.iter().find(fits) else { continue };
                let dots =
                    (0..COLUMN_WIDTH).map(|x| picture.get(Point::new(column * COLUMN_WIDTH + x, y)).copied().flatten());
                if dots.clone().all(|dot| dot.is_none()) {
                    continue;
                }
                let (rows, row) = (strips.entry(half).or_default(), (half.bottom() - 1 - y) as usize);
                rows.resize(rows.len().max(row + 1), Default::default());
                for (slot, dot) in rows[row].iter_mut().zip(dots) {
                    *slot = dot.filter(|dot| slot.is_none_or(|old| old.nearness < dot.nearness)).or(*slot);
                }
            }
        }
    }
    let index = |dot: &Option<Dot>| dot.map_or(0, |dot| colors::index(dot.ink));
    strips.into_iter().map(|(half, rows)| (half, Hpf::new(rows.iter().rev().flatten().map(index).collect()))).collect()
}
