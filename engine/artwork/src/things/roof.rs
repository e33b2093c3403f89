//! Pitched roofs.

use glam::{Vec3, vec2, vec3};

use super::OAK;
use crate::noise::smooth;
use crate::ramp::Ramp;
use crate::render::Model;
use crate::render::model::{moved, rolled, spaced, turned};

/// What a roof is covered with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Roofing {
    Tiles(Ramp),
    Thatch,
}

/// A roof whose ridge runs along X over the origin, and whose walls end at height 0.
#[derive(Clone, Copy)]
pub(super) struct Roof {
    pub(super) roofing: Roofing,
    pub(super) half_length: f32,
    pub(super) half_span: f32,
    pub(super) rise: f32,
    pub(super) overhang: f32,
}

impl Roof {
    pub(super) fn build(&self, m: &mut Model) {
        let pitch = self.rise.atan2(self.half_span).to_degrees();
        let (reach, fall) = (self.half_length + self.overhang, self.rise.hypot(self.half_span) + self.overhang);
        let ridge = Vec3::Z * self.rise;
        for side in [0., 180.] {
            // Y runs down the slope, and Z out of it.
            m.within(moved(ridge) * turned(side) * rolled(-pitch), |m| match self.roofing {
                Roofing::Tiles(ramp) => tiles(m, ramp, reach, fall),
                Roofing::Thatch => thatch(m, reach, fall),
            });
        }
        match self.roofing {
            Roofing::Tiles(ramp) => {
                for x in spaced(-reach, reach, (reach / 5.) as usize) {
                    let cap = m.vary(ramp.smooth(0.4), 0.4);
                    m.rod(ridge + vec3(x - 5., 0., 4.), ridge + vec3(x + 5.5, 0., 4.), [3., 3.8], cap);
                }
            }
            Roofing::Thatch => {
                let end = Vec3::X * (reach - 5.);
                m.limb(ridge - end + Vec3::Z * 8., ridge + end + Vec3::Z * 8., [7.; 2], Ramp::Straw.mottled(0.2));
                for x in spaced(-end.x, end.x, (reach / 9.) as usize) {
                    m.rod(ridge + vec3(x - 0.9, 0., 8.), ridge + vec3(x + 0.9, 0., 8.), [7.6; 2], OAK.lighter(0.5));
                }
            }
        }
    }
}

fn tiles(m: &mut Model, ramp: Ramp, reach: f32, fall: f32) {
    m.block([1. - reach, 0., -1.], [reach - 1., fall - 1., 1.5], ramp.smooth(-2.5));
    for x in [-reach, reach] {
        m.block([x - 1.5, -2., -4.], [x + 1.5, fall, 2.5], OAK.lighter(0.8));
    }
    let (rows, columns) = ((fall / 9.) as usize, (reach / 4.6) as usize);
    let (length, width) = (fall / rows as f32, 2. * reach / columns as f32);
    let weather = m.dice.between(0., 99.) as i32;
    for (row, y) in spaced(0., fall, rows).enumerate() {
        for column in 0..columns + row % 2 {
            let x = -reach + width * (column as f32 - 0.5 * (row % 2) as f32);
            let stain = smooth(vec2(x, y) / 30., weather);
            let tile = m.vary(ramp.smooth(0.45 * stain - 0.35 - 0.5 * y / fall), 0.42);
            let (left, right, slip) = (x.max(-reach), (x + width - 0.9).min(reach), m.dice.spread(0.7));
            m.within(moved([0., y + slip, 2.6]) * rolled(13.), |m| {
                m.block([left, -length * 0.6, -0.9], [right, length * 0.62, 0.9], tile);
                m.block([left, length * 0.42, -0.9], [right, length * 0.64, 1.], tile.lighter(0.8));
            });
        }
    }
}

/// Courses of straw, each dark where it leaves the one above and bleached at its tips.
fn thatch(m: &mut Model, reach: f32, fall: f32) {
    m.block([2. - reach, -3., -1.], [reach - 2., fall - 2., 5.], Ramp::Straw.mottled(-1.));
    let (weather, courses) = (m.dice.between(0., 99.) as i32, (fall / 22.).max(1.).round());
    for y in spaced(2., fall - 2., (fall / 3.6) as usize) {
        for x in spaced(-reach, reach, (reach / 0.95) as usize) {
            let sag = 0.16 * smooth(vec2(x / 13., y / 25.), weather) + m.dice.spread(0.05);
            let down_course = ((y / fall - 0.04) * courses + sag * (1. - y / fall)).rem_euclid(1.);
            let stain = 0.4 * smooth(vec2(x / 5., y / 40.), weather + 1) + m.dice.spread(0.45);
            let straw = m.foliage(Ramp::Straw, 2. * down_course.sqrt() - 1.2 + stain, vec3(0., -0.35, 1.));
            let at = vec3(x, y, 5. + 3.5 * down_course) + m.dice.offset([0.6, 1.6, 0.4]);
            let along = vec3(m.dice.spread(0.9), 6.5, 0.8);
            m.spindle(at - along, at + along, 1.2, straw);
        }
    }
    for x in [-reach, reach] {
        m.limb([x, -2., 3.5], [x, fall, 3.], [4.5; 2], Ramp::Straw.fibrous(0.2));
    }
    m.limb([-reach, fall - 1., 2.], [reach, fall - 1., 2.], [4.; 2], Ramp::Straw.mottled(-0.8));
}
