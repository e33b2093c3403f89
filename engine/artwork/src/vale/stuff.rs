//! What things are made of: pale pictures that repeat, which a model's own colours tint.

use glam::{Vec2, Vec3, vec2, vec3};
use lanthorn_core::geometry::{Rect, Size};
use lanthorn_core::image::Image;

use super::shape::color_of;
use crate::noise::{floor, hash, ramp};

const SIZE: Size = Size::new(256, 256);

/// A material.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Stuff {
    Masonry,
    Plaster,
    Timber,
    Thatch,
    Slate,
    Rock,
    Bark,
    Leaves,
    Needles,
    Cloth,
}

/// From -1 to 1, with so many hills across and down a picture, and the same at opposite edges.
fn wavy(at: Vec2, [across, down]: [i32; 2], layer: i32) -> f32 {
    let at = at * vec2(across as f32, down as f32);
    let (x, y) = (floor(at.x), floor(at.y));
    let (right, low) = (ramp(at.x - x as f32, 0.0, 1.0), ramp(at.y - y as f32, 0.0, 1.0));
    let row = |y: i32| [x, x + 1].map(|x| hash(x.rem_euclid(across), y.rem_euclid(down), layer));
    let [top, bottom] = [row(y), row(y + 1)].map(|[left, next]| left + (next - left) * right);
    top + (bottom - top) * low
}

fn mottled(at: Vec2, layer: i32) -> f32 {
    [(4, 0.4), (12, 0.3), (36, 0.2), (96, 0.2)]
        .into_iter()
        .map(|(cells, weight)| wavy(at, [cells; 2], layer) * weight)
        .sum()
}

/// Courses of blocks, each shifted from the last: the place within a block, and a chance of that block's own.
fn coursed(at: Vec2, [across, down]: [i32; 2], layer: i32) -> (Vec2, f32) {
    let row = floor(at.y * down as f32);
    let along = at.x * across as f32 + 0.5 * row as f32 + 0.2 * hash(row.rem_euclid(down), 0, layer);
    (
        vec2(along - floor(along) as f32, at.y * down as f32 - row as f32),
        hash(floor(along).rem_euclid(across), row.rem_euclid(down), layer),
    )
}

/// The topmost of many small leaves at a place: its brightness.
fn leaf(at: Vec2, cells: i32, length: f32, width: f32) -> Option<f32> {
    let near = (0..3).flat_map(|layer| {
        (0..9).map(move |n| (floor(at.x * cells as f32) + n % 3 - 1, floor(at.y * cells as f32) + n / 3 - 1, layer))
    });
    let mut covering = near.filter_map(|(x, y, layer)| {
        let chance = |salt: i32| hash(x.rem_euclid(cells), y.rem_euclid(cells), 10 * layer + salt);
        let offset = at * cells as f32 - vec2(x as f32 + 0.5 + 0.45 * chance(0), y as f32 + 0.5 + 0.45 * chance(1));
        let local =
            Vec2::from_angle(chance(2) * if width < 0.2 { 0.5 } else { 1.6 }).rotate(offset) / vec2(width, length);
        (local.x.abs() < 1.0 - local.y * local.y).then(|| 0.66 + 0.1 * layer as f32 + 0.09 * chance(3) + 0.06 * local.y)
    });
    covering.next_back()
}

impl Stuff {
    /// Every one.
    pub const ALL: [Self; 10] = {
        use Stuff::*;
        [Masonry, Plaster, Timber, Thatch, Slate, Rock, Bark, Leaves, Needles, Cloth]
    };

    /// What its picture is called.
    pub fn name(self) -> &'static str {
        ["masonry", "plaster", "timber", "thatch", "slate", "rock", "bark", "leaves", "needles", "cloth"][self as usize]
    }

    /// How far one picture reaches.
    pub(super) fn metres(self) -> f32 {
        [3.2, 3.0, 1.6, 2.4, 2.4, 3.0, 1.4, 3.4, 2.6, 0.6][self as usize]
    }

    /// Its picture. Only leaves and needles have gaps.
    pub fn picture(self) -> Image {
        let places = Rect::from(SIZE).points().map(|it| vec2(it.x as f32 + 0.5, it.y as f32 + 0.5) / SIZE.width as f32);
        let gap = color_of(Vec3::splat(0.7)).with_alpha(0);
        Image::new(SIZE, places.map(|at| self.color_at(at).map_or(gap, color_of)).collect())
    }

    fn color_at(self, at: Vec2) -> Option<Vec3> {
        let (mottle, grey) = (mottled(at, self as i32), Vec3::splat);
        Some(match self {
            Self::Masonry => {
                let (within, own) = coursed(at + 0.004 * vec2(wavy(at, [24; 2], 1), wavy(at, [24; 2], 2)), [5, 9], 3);
                let inside = (within.min(1.0 - within) * vec2(1.8, 1.0)).min_element();
                let stone = grey(0.83 + 0.08 * own + 0.1 * mottle + 0.07 * (0.5 - within.y))
                    + vec3(0.025, 0.005, -0.025) * (own * 9.0).sin();
                grey(0.56 + 0.06 * mottle).lerp(stone, ramp(inside, 0.02, 0.11))
            }
            Self::Plaster => grey(0.93 + 0.055 * mottle) - vec3(0.0, 0.02, 0.05) * ramp(wavy(at, [5, 3], 4), 0.2, 0.9),
            Self::Timber => {
                let (plank, across) = (floor(at.x * 8.0), at.x * 8.0 % 1.0);
                let grain = wavy(at + vec2(0.0, 0.37 * plank as f32), [80, 4], 5) + 0.5 * wavy(at, [128, 16], 6);
                grey(
                    (0.84 + 0.06 * hash(plank, 0, 7) + 0.075 * grain)
                        * (0.66 + 0.34 * ramp(across.min(1.0 - across), 0.0, 0.08)),
                )
            }
            Self::Thatch => {
                let course = (at.y * 4.0 + 0.07 * wavy(at, [48, 4], 8) + 1.0) % 1.0;
                grey(
                    0.72 + 0.17 * ramp(course, 0.0, 0.4)
                        + 0.11 * wavy(at, [128, 10], 9)
                        + 0.05 * wavy(at, [40, 6], 10)
                        + 0.06 * mottle,
                )
            }
            Self::Slate => {
                let (within, own) = coursed(at, [8, 10], 11);
                grey(
                    (0.66 + 0.22 * ramp(within.y, 0.0, 0.5) + 0.08 * own + 0.05 * mottle)
                        * (0.75 + 0.25 * ramp(within.x, 0.0, 0.1)),
                )
            }
            Self::Rock => {
                let crack = ramp((wavy(at, [4, 6], 12) + 0.35 * mottle).abs(), 0.06, 0.0);
                grey(0.83 + 0.17 * mottle - 0.14 * crack)
                    .lerp(vec3(0.74, 0.8, 0.55), 0.6 * ramp(mottled(at, 13), 0.18, 0.4))
            }
            Self::Bark => {
                grey(0.68 + 0.3 * ramp((wavy(at, [22, 3], 14) + 0.4 * mottle).abs(), 0.0, 0.45) + 0.06 * mottle)
            }
            Self::Leaves => grey(leaf(at, 11, 0.6, 0.33)? + 0.12 * wavy(at, [4; 2], 15)),
            Self::Needles => grey(leaf(at, 12, 1.0, 0.19)? + 0.1 * wavy(at, [3; 2], 16)),
            Self::Cloth => grey(0.95 + 0.035 * mottle + 0.02 * wavy(at, [64, 64], 17)),
        })
    }
}
