//! Houses, from a short description.

use glam::{Vec2, Vec3, vec2, vec3};
use lanthorn_core::geometry::Size;

use super::OAK;
use super::roof::{Roof, Roofing};
use super::wall::{self, Bay, Walling};
use crate::ramp::Ramp;
use crate::render::model::{moved, scaled, spaced, turned};
use crate::render::{Model, TILE};

/// One floor. Only the two walls that the camera sees are described, each from left to right.
#[derive(Clone, Copy)]
pub(crate) struct Storey {
    pub(crate) walling: Walling,
    /// The wall towards +Y, which is sunlit.
    pub(crate) south: &'static [Bay],
    /// The wall towards +X.
    pub(crate) east: &'static [Bay],
}

/// Which of the visible walls the roof's gable is over.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Gable {
    South,
    East,
}

/// A house. It covers one tile for each bay of its ground floor.
#[derive(Clone, Copy)]
pub(crate) struct House {
    /// From the ground up; at least one.
    pub(crate) storeys: &'static [Storey],
    pub(crate) roofing: Roofing,
    pub(crate) gable: Gable,
    /// For doors and shutters.
    pub(crate) paint: Ramp,
    pub(crate) dormers: usize,
    pub(crate) has_chimney: bool,
}

impl House {
    pub(crate) fn tiles(&self) -> Size {
        Size::new(self.storeys[0].south.len() as u32, self.storeys[0].east.len() as u32)
    }

    pub(crate) fn build(&self, m: &mut Model) {
        /// How far each floor juts out over the one below.
        const JETTY: f32 = 4.;
        let tiles = self.tiles();
        let mut half = vec2(tiles.width as f32, tiles.height as f32) * TILE / 2. - 5. - JETTY;
        let (mut floor, mut top_walling) = (0., Walling::HalfTimber);
        for (number, storey) in self.storeys.iter().enumerate() {
            let height = if number == 0 { 70. } else { 49. };
            half += JETTY;
            m.within(moved(Vec3::Z * floor), |m| self.storey(m, storey, half, height));
            (floor, top_walling) = (floor + height, storey.walling);
        }
        // The roof is built with its ridge along X; `end` is the side of its visible gable.
        let (turn, half, end) = match self.gable {
            Gable::East => (0., half, 1.),
            Gable::South => (-90., vec2(half.y, half.x), -1.),
        };
        m.within(moved(Vec3::Z * floor) * turned(turn), |m| self.attic(m, top_walling, half, end));
    }

    fn storey(&self, m: &mut Model, storey: &Storey, half: Vec2, height: f32) {
        m.block((-half).extend(0.), half.extend(height), storey.walling.core());
        let south = (moved([-half.x, half.y, 0.]), half.x, storey.south);
        let east = (moved(half.extend(0.)) * turned(-90.), half.y, storey.east);
        for (frame, half_length, bays) in [south, east] {
            m.within(frame, |m| wall::wall(m, storey.walling, [2. * half_length, height], bays, self.paint));
        }
    }

    fn attic(&self, m: &mut Model, below: Walling, half: Vec2, end: f32) {
        let rise = half.y * if self.roofing == Roofing::Thatch { 1.1 } else { 0.98 };
        let walling = if let Walling::Stone(_) = below { Walling::HalfTimber } else { below };
        m.gable((-half).extend(0.), half.extend(rise), walling.core());
        m.within(moved([half.x * end, 0., 0.]) * turned(-90. * end), |m| gable_end(m, walling, half.y, rise));
        Roof { roofing: self.roofing, half_length: half.x, half_span: half.y, rise, overhang: 8. }.build(m);

        for x in spaced(-half.x, half.x, self.dormers) {
            m.within(moved([x, half.y * 0.8, rise * 0.2 + 4.]), |m| self.dormer(m));
        }
        if self.has_chimney {
            m.within(moved([-end * (half.x - 22.), 8., rise - 22.]), chimney);
        }
    }

    fn dormer(&self, m: &mut Model) {
        let plaster = Walling::HalfTimber.core();
        m.block([-13., -34., -4.], [13., 0., 22.], plaster);
        for x in [-12.5, 12.5] {
            m.beam([x, 0., -2.], [x, 0., 22.], 3., OAK);
        }
        m.within(moved([0., 0., 13.]) * scaled(0.8), |m| wall::window(m, None));
        m.within(moved([0., -19., 22.]) * turned(90.), |m| {
            m.gable([-19., -13., 0.], [19., 13., 12.], plaster);
            Roof { roofing: self.roofing, half_length: 19., half_span: 13., rise: 12., overhang: 4. }.build(m);
        });
    }
}

/// The face of a gable, centred on the origin.
fn gable_end(m: &mut Model, walling: Walling, half_span: f32, rise: f32) {
    let height_at = |x: f32| rise * (1. - x.abs() / half_span) - 2.;
    if let Walling::Boards(ramp) = walling {
        m.within(moved([-half_span, 0., 0.]), |m| wall::boards(m, ramp, 2. * half_span, |x| height_at(x - half_span)));
    } else {
        let collar = rise * 0.62;
        m.beam([-half_span * 0.36, 0., collar], [half_span * 0.36, 0., collar], 3.6, OAK);
        for x in [-15., 15.] {
            m.beam([x, 0., 0.], [x, 0., collar], 3.6, OAK);
            m.beam([x, 0., collar * 0.7], [x * 2.5, 0., 0.], 3.2, OAK);
        }
    }
    m.beam([-half_span, 0., 1.], [half_span, 0., 1.], 5., OAK);
    m.within(moved([0., 0.5, rise * 0.32]) * scaled(0.85), |m| wall::window(m, None));
}

fn chimney(m: &mut Model) {
    const HEIGHT: f32 = 49.;
    let stone = Ramp::Granite;
    m.block([-9., -9., 0.], [9., 9., HEIGHT], Walling::Stone(stone).core());
    for side in [0., 90., 180., 270.] {
        m.within(turned(side) * moved([-9., 9., 0.]), |m| wall::masonry(m, stone, 18., HEIGHT));
    }
    m.block([-12., -12., HEIGHT], [12., 12., HEIGHT + 3.5], stone.mottled(0.6));
    m.drum([HEIGHT, HEIGHT + 12.], [5.5, 4.5], Ramp::Clay.smooth(0.5));
    m.egg(vec3(0., 0., HEIGHT + 12.), [3.2, 3.2, 0.4], Ramp::Iron.glowing(0.));
}
