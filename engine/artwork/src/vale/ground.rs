//! The lie of the land, its colours, and what grows on it. A place is metres east and south.

use glam::{FloatExt as _, Vec2, Vec3, vec2, vec3};
use lanthorn_core::geometry::{Rect, Size};
use lanthorn_core::image::Image;
use lanthorn_core::space::Vertex;

use super::Piece;
use super::shape::{color_of, rgb};
use crate::noise::{floor, ramp, smooth};

pub(super) const HAMLET: Vec2 = vec2(1475.0, 820.0);
pub(super) const KEEP: Vec2 = vec2(1275.0, 770.0);
pub(super) const STONES: Vec2 = vec2(1712.0, 776.0);
pub(super) const WATER_LEVEL: f32 = 50.0;
/// Its least and its greatest corner.
pub(super) const CORNFIELD: [Vec2; 2] = [vec2(1432.0, 848.0), vec2(1470.0, 892.0)];
/// Each with its radius and its height.
const HILLS: [(Vec2, f32, f32); 6] = [
    (vec2(1050.0, 640.0), 260.0, 72.0),
    (vec2(1110.0, 1040.0), 230.0, 58.0),
    (vec2(1590.0, 500.0), 220.0, 52.0),
    (vec2(1620.0, 1130.0), 210.0, 40.0),
    (vec2(1960.0, 640.0), 240.0, 48.0),
    (STONES, 70.0, 7.0),
];
const ROADS: [&[[f32; 2]]; 2] = [
    &[
        [2100.0, 900.0],
        [1900.0, 800.0],
        [1760.0, 835.0],
        [1640.0, 820.0],
        [1560.0, 828.0],
        [1500.0, 821.0],
        [1440.0, 820.0],
        [1372.0, 820.0],
        [1348.0, 808.0],
        [1332.0, 772.0],
        [1300.0, 770.0],
        [1276.0, 770.0],
    ],
    &[[1479.0, 821.0], [1484.0, 880.0], [1470.0, 960.0], [1500.0, 1080.0], [1480.0, 1250.0]],
];
/// Between the heights of the terrain's mesh.
const SPACING: f32 = 6.4;
const COLUMNS: i32 = 513;
const ROWS: i32 = 257;

/// Two zones side by side: a vale with a river, and a moor to its east.
pub struct Vale {
    heights: Vec<f32>,
    roads: Vec<[Vec2; 2]>,
}

pub(super) fn river_x(south: f32) -> f32 {
    1400.0 + 38.0 * ((south - 820.0) / 130.0).sin() - 14.0 * ((south - 820.0) / 47.0).sin()
}

pub(super) fn from_river(at: Vec2) -> f32 {
    (at.x - river_x(at.y)).abs()
}

/// From 0 in the vale to 1 on the moor.
pub(super) fn moor(at: Vec2) -> f32 {
    ramp(at.x + 45.0 * smooth(at / 70.0, 20), 1610.0, 1700.0)
}

/// From 0 to 1: how thickly trees stand.
pub(super) fn woods(at: Vec2) -> f32 {
    let wild = ramp(smooth(at / 120.0, 21) + 0.35 * smooth(at / 40.0, 22), 0.12, 0.42);
    let groves = [
        (vec2(1462.0, 742.0), 58.0),
        (vec2(1335.0, 880.0), 62.0),
        (vec2(1205.0, 715.0), 66.0),
        (vec2(1570.0, 772.0), 44.0),
    ];
    let planted =
        groves.into_iter().map(|(centre, radius)| ramp(at.distance(centre), radius, radius * 0.6)).fold(0.0, f32::max);
    // The way from the hamlet to the keep stays open, so that each is seen from the other.
    let view = ramp(from_line(at, [HAMLET, KEEP]), 26.0, 50.0);
    (wild * (1.0 - 0.85 * moor(at))).max(planted)
        * view
        * ramp(at.distance(HAMLET + vec2(8.0, 16.0)), 56.0, 76.0)
        * ramp(at.distance(KEEP), 42.0, 56.0)
}

fn from_line(at: Vec2, [from, to]: [Vec2; 2]) -> f32 {
    at.distance(from.lerp(to, ((at - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)))
}

/// How far inside the cornfield a place is.
pub(super) fn in_corn(at: Vec2) -> f32 {
    (at - CORNFIELD[0]).min(CORNFIELD[1] - at).min_element()
}

fn relief(at: Vec2) -> f32 {
    let rolling = 66.0 + 12.0 * smooth(at / 260.0, 1) + 5.0 * smooth(at / 95.0, 2) + 1.1 * smooth(at / 30.0, 3);
    let hills: f32 =
        HILLS.iter().map(|(centre, radius, height)| height * ramp(at.distance(*centre), *radius, 0.0)).sum();
    let from_edge = at.min(vec2(2.0 * Vale::ZONE, Vale::ZONE) - at).min_element();
    let wild = rolling
        + (hills + 110.0 * ramp(from_edge, 380.0, 0.0))
            * (1.0 + 0.22 * smooth(at / 75.0, 4) + 0.06 * smooth(at / 24.0, 5));
    let valley = (WATER_LEVEL + 2.2).lerp(wild, ramp(from_river(at), 20.0, 190.0));
    let settled = valley
        .lerp(52.7, ramp(at.distance(HAMLET + Vec2::X * 8.0), 120.0, 48.0))
        .lerp(76.0, ramp(at.distance(KEEP), 108.0, 38.0));
    settled - (settled - 47.4) * ramp(from_river(at), 17.5, 3.0)
}

impl Default for Vale {
    fn default() -> Self {
        Self::new()
    }
}

impl Vale {
    /// The side of a zone.
    pub const ZONE: f32 = 1638.4;

    /// It is the same every time.
    pub fn new() -> Self {
        let heights =
            Rect::new(0, 0, COLUMNS, ROWS).points().map(|it| relief(vec2(it.x as f32, it.y as f32) * SPACING));
        let rounded = |points: Vec<Vec2>| {
            let cut = points.windows(2).flat_map(|it| [it[0].lerp(it[1], 0.25), it[0].lerp(it[1], 0.75)]);
            Vec::from_iter([points[0]].into_iter().chain(cut).chain([points[points.len() - 1]]))
        };
        let lengths = |road: &[[f32; 2]]| {
            let points = rounded(rounded(road.iter().copied().map(Vec2::from).collect()));
            Vec::from_iter(points.windows(2).map(|it| [it[0], it[1]]))
        };
        Self { heights: heights.collect(), roads: ROADS.into_iter().flat_map(lengths).collect() }
    }

    pub(super) fn height(&self, at: Vec2) -> f32 {
        let (grid, sample) = (at / SPACING, |x: i32, y: i32| {
            self.heights[(y.clamp(0, ROWS - 1) * COLUMNS + x.clamp(0, COLUMNS - 1)) as usize]
        });
        let (x, y) = (floor(grid.x), floor(grid.y));
        let row = |y| sample(x, y).lerp(sample(x + 1, y), grid.x - x as f32);
        row(y).lerp(row(y + 1), grid.y - y as f32)
    }

    pub(super) fn normal(&self, at: Vec2) -> Vec3 {
        let fall = |way: Vec2| self.height(at - way * SPACING) - self.height(at + way * SPACING);
        vec3(fall(Vec2::X), 2.0 * SPACING, fall(Vec2::Y)).normalize()
    }

    /// From the nearest road's middle, or 12 where that is further.
    pub(super) fn off_road(&self, at: Vec2) -> f32 {
        let near =
            self.roads.iter().filter(|[from, to]| (at - from.max(*to)).max(from.min(*to) - at).max_element() < 12.0);
        let yards = (at.distance(vec2(1473.0, 822.0)) - 7.5).min(at.distance(KEEP) - 11.0).max(0.8);
        near.map(|road| from_line(at, *road)).fold(yards.min(12.0), f32::min)
    }

    fn color(&self, at: Vec2, off_road: f32) -> Vec3 {
        let (height, fleck) = (self.height(at), 0.6 * smooth(at / 2.3, 6) + 0.4 * smooth(at / 0.9, 7));
        let meadow =
            rgb(0x5b8838).lerp(rgb(0x83a045), ramp(smooth(at / 55.0, 8) + 0.5 * smooth(at / 11.0, 9), -0.7, 1.0));
        let heath = rgb(0x7c8248).lerp(rgb(0x86667a), ramp(smooth(at / 34.0, 23) + 0.3 * fleck, 0.0, 0.5));
        let mut color = meadow.lerp(heath, moor(at)).lerp(rgb(0x4a6630), 0.75 * woods(at));
        color = color.lerp(rgb(0x8e9a58), 0.6 * ramp(height, 95.0, 150.0));
        color = color
            .lerp(rgb(0x8c887c), ramp(self.normal(at).y + 0.05 * smooth(at / 8.0, 10) + 0.015 * fleck, 0.84, 0.77));
        color = color.lerp(rgb(0xb09a50) * (1.0 + 0.06 * (at.x * 3.0).sin()), ramp(in_corn(at), -0.6, 0.8));
        let track = rgb(0xa8906a).lerp(rgb(0x96805c), ramp((off_road - 0.85).abs(), 0.45, 0.0));
        color = color.lerp(track, ramp(off_road + 0.5 * fleck, 2.7, 1.7));
        color = color.lerp(rgb(0xa89c78), ramp(height + 0.25 * fleck, WATER_LEVEL + 0.9, WATER_LEVEL + 0.3));
        color.lerp(rgb(0x4c5c48), ramp(height, WATER_LEVEL, WATER_LEVEL - 1.6)) * (1.0 + 0.045 * fleck)
    }

    /// A square of the terrain and its picture, which is finer near the hamlet.
    pub fn tile(&self, corner: Vec2, side: f32) -> (Piece, Image) {
        let (cells, mut piece) = ((side / SPACING).round() as i32, Piece::default());
        let vertices = Rect::new(0, 0, cells + 1, cells + 1).points().map(|it| {
            let share = vec2(it.x as f32, it.y as f32) / cells as f32;
            let at = corner + share * side;
            Vertex::new(vec3(at.x, self.height(at), at.y), self.normal(at), share.to_array())
        });
        piece.add_sheet(cells as usize + 1, vertices.collect());

        let away = HAMLET.clamp(corner, corner + side).distance(HAMLET);
        let texels =
            [(100.0, 1024), (300.0, 512)].into_iter().find(|(within, _)| away < *within).map_or(256, |it| it.1);
        // Its outer texels lie on its edges, so that neighbours meet in one colour.
        let place = |x: i32, y: i32| corner + vec2(x as f32, y as f32) / (texels - 1) as f32 * side;
        let mut pixels = Vec::new();
        for (y, first) in (0..texels).flat_map(|y| (0..texels).step_by(4).map(move |x| (y, x))) {
            let is_clear = self.off_road(place(first, y)) > 10.0;
            let color = |at| color_of(self.color(at, if is_clear { 12.0 } else { self.off_road(at) }));
            pixels.extend((first..first + 4).map(|x| color(place(x, y))));
        }
        (piece, Image::new(Size::new(texels as u32, texels as u32), pixels))
    }

    /// The water's surface, which is clear where it is shallow.
    pub fn river(&self) -> Piece {
        let vertices = Rect::new(0, 0, 13, 2 * ROWS - 1).points().map(|it| {
            let south = it.y as f32 * SPACING / 2.0;
            let at = vec2(river_x(south) + 2.5 * (it.x - 6) as f32, south);
            let depth = WATER_LEVEL - self.height(at);
            let color = color_of(rgb(0x5c9490).lerp(rgb(0x2c6078), ramp(depth, 0.2, 2.2)));
            let color = color.with_alpha((90.0 + 150.0 * ramp(depth, -0.2, 1.3)) as u8);
            Vertex { color, ..Vertex::new(vec3(at.x, WATER_LEVEL, at.y), Vec3::Y, [0.0; 2]) }
        });
        let mut piece = Piece::default();
        piece.add_sheet(13, vertices.collect());
        piece
    }

    /// How thickly plants stand, from 0 to 255, and which of [`plants::all`](super::plants::all) they are.
    pub fn plants_at(&self, at: Vec2) -> (u8, u8) {
        let (over_water, patch) = (self.height(at) - WATER_LEVEL, smooth(at / 17.0, 24));
        let (thickness, group) = match () {
            () if in_corn(at) > 0.0 => (1.0, 4),
            () if over_water < 1.1 => (ramp(patch, -0.5, 0.2) * ramp(over_water, -0.7, -0.1), 2),
            () if moor(at) > 0.5 && smooth(at / 34.0, 23) > 0.2 => (0.9, 3),
            () => (0.8 + 0.2 * patch - 0.55 * woods(at), u8::from(smooth(at / 12.0, 25) > 0.42 && moor(at) < 0.5)),
        };
        let open = ramp(self.off_road(at), 2.6, 5.0)
            * ramp(self.normal(at).y, 0.78, 0.86)
            * f32::from(!super::layout::is_built_on(at));
        ((255.0 * thickness * open) as u8, group)
    }
}
