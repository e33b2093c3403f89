//! Fences, crops and carts.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};

use super::plants::rosette;
use super::{IRON, OAK, PLANK};
use crate::ramp::Ramp;
use crate::render::model::{moved, pitched, spaced, turned};
use crate::render::{Model, TILE};

/// Posts and rails along X between two posts that are `tiles` apart.
pub(crate) fn fence(m: &mut Model, tiles: usize) {
    let post_x = |post: usize| (post as f32 - tiles as f32 / 2.) * TILE;
    for post in 0..=tiles {
        let (x, lean, wood) = (post_x(post), m.dice.offset([1., 1., 1.5]), m.vary(PLANK, 0.3));
        m.beam([x, 0., 0.], vec3(x, 0., 25.) + lean, 4.2, wood);
    }
    for (post, z) in (0..tiles).flat_map(|post| [(post, 9.), (post, 19.)]) {
        let (sag, wood) = (m.dice.spread(1.), m.vary(PLANK.lighter(0.3), 0.4));
        m.beam([post_x(post), 0., z + sag], [post_x(post + 1), 0., z - sag], 2.7, wood);
    }
}

/// What a tile of garden grows.
#[derive(Clone, Copy)]
pub(crate) enum Crop {
    Cabbages,
    Pumpkins,
    Sunflowers,
    Wheat,
}

pub(crate) fn crop(m: &mut Model, crop: Crop) {
    let rows = [[-10., -10.], [10., -10.], [-10., 10.], [10., 10.]].map(|[x, y]| vec3(x, y, 0.));
    for (number, spot) in rows.into_iter().enumerate() {
        let root = spot + m.dice.offset([1.5, 1.5, 0.]);
        match crop {
            Crop::Cabbages => {
                rosette(m, root, Ramp::Teal, [8.5, 4.5, 2.8]);
                m.ball(root + Vec3::Z * 4.5, 4., Ramp::Lime.smooth(0.9));
            }
            Crop::Pumpkins if m.dice.chance(0.45) => pumpkin(m, root),
            Crop::Pumpkins => rosette(m, root, Ramp::Leaf, [10., 4., 3.]),
            Crop::Sunflowers if matches!(number, 1 | 2) => sunflower(m, root),
            Crop::Sunflowers => rosette(m, root, Ramp::Leaf, [8., 9., 2.2]),
            Crop::Wheat => {
                for _ in 0..16 {
                    let foot = spot + m.dice.offset([10., 9., 0.]);
                    let (ear, straw) = (foot + m.dice.offset([2., 2., 3.]) + vec3(2., -1., 21.), m.dice.spread(0.7));
                    m.rod(foot, ear, [1.3; 2], Ramp::Straw.smooth(0.6 + straw));
                    let grain = m.foliage(Ramp::Straw, 0.9 + straw, Vec3::Z);
                    m.spindle(ear - Vec3::Z * 2., ear + vec3(1., -1., 7.), 1.9, grain);
                }
            }
        }
    }
}

fn pumpkin(m: &mut Model, root: Vec3) {
    let size = m.dice.between(0.8, 1.25);
    for angle in spaced(0., TAU, 7) {
        let lobe = root + Vec2::from_angle(angle).extend(1.3) * 3.6 * size;
        m.egg(lobe, vec3(3.6, 3.6, 5.) * size, Ramp::Amber.smooth(0.4));
    }
    m.rod(root + Vec3::Z * 7. * size, root + vec3(1., 0., 12. * size), [1.3, 0.9], Ramp::Leaf.smooth(-1.));
}

fn sunflower(m: &mut Model, root: Vec3) {
    let head = root + m.dice.offset([2., 2., 6.]) + Vec3::Z * 38.;
    m.rod(root, head, [1.2, 0.9], Ramp::Leaf.smooth(0.5));
    for share in [0.3, 0.6] {
        rosette(m, root.lerp(head, share), Ramp::Leaf, [7., 1., 1.7]);
    }
    m.within(moved(head) * turned(65.) * pitched(62.), |m| {
        for angle in spaced(0., TAU, 9) {
            let petal = m.vary(Ramp::Flame.smooth(-0.6), 0.6);
            m.spindle(Vec3::Z, (Vec2::from_angle(angle) * 8.).extend(1.5), 1.6, petal);
        }
        m.egg([0., 0., 2.], [2.7, 2.7, 1.8], Ramp::Timber.smooth(-1.));
    });
}

pub(crate) fn scarecrow(m: &mut Model) {
    m.within(turned(-25.), |m| {
        m.beam(Vec3::ZERO, [0., 0., 48.], 2.6, OAK);
        m.limb([-14., 0., 38.], [14., 0., 40.], [2.8; 2], Ramp::Blue.mottled(0.));
        m.spindle([-22., 0., 37.], [22., 0., 41.], 2.4, Ramp::Straw.fibrous(1.));
        m.drum([19., 41.], [7., 5.], Ramp::Blue.mottled(0.));
        m.drum([40., 43.], [5., 3.5], Ramp::Red.smooth(0.5));
        m.ball([0., 1., 48.], 5.6, Ramp::Plaster.mottled(0.3));
        [-2.2, 2.2].into_iter().for_each(|x| m.ball([x, 5.8, 48.], 1., IRON));
        m.drum([53., 54.5], [9., 6.], Ramp::Straw.fibrous(0.));
        m.drum([54., 62.], [5., 2.], Ramp::Straw.fibrous(0.));
    });
}

/// Loose straw over an egg.
fn hay(m: &mut Model, center: Vec3, radii: Vec3) {
    m.egg(center, radii, Ramp::Straw.mottled(-0.3));
    for outwards in super::trees::directions((radii.x * radii.z * 1.6) as usize).filter(|it| it.z > -0.3) {
        let (at, tone) = (center + outwards * radii, m.dice.spread(0.7) + 0.4);
        let along = (outwards * outwards.z - Vec3::Z + m.dice.offset([0.35; 3])).normalize_or(Vec3::X) * 5.;
        let straw = m.foliage(Ramp::Straw, tone, outwards);
        m.spindle(at - along, at + along, 1., straw);
    }
}

pub(crate) fn haystack(m: &mut Model) {
    for (z, radius, height) in [(7., 22., 11.), (17., 18., 11.), (27., 12., 10.), (35., 6., 7.)] {
        hay(m, Vec3::Z * z, vec3(radius, radius, height));
    }
    m.drum([30., 52.], [1.4; 2], OAK);
}

/// A hay cart of two tiles by one.
pub(crate) fn cart(m: &mut Model) {
    m.within(moved([-10., 0., 17.]) * pitched(9.), |m| {
        m.block([-24., -13., 0.], [24., 13., 2.5], PLANK);
        for y in [-13., 13.] {
            m.beam([20., y * 0.8, 0.], [52., y * 0.7, -3.], 2.6, PLANK);
            for z in [4.5, 10.5] {
                m.block([-25., y - 1., z - 2.3], [25., y + 1., z + 2.3], Ramp::Wood.mottled(0.2));
            }
            spaced(-33., 33., 3).for_each(|x| m.beam([x, y * 1.08, 0.], [x, y * 1.08, 16.], 2.4, OAK));
        }
        m.block([23., -13., 2.], [25., 13., 12.], Ramp::Wood.mottled(0.2));
        hay(m, Vec3::Z * 13., vec3(22., 11., 13.));
    });
    for y in [-17., 17.] {
        m.within(moved([-10., y, 14.]), wheel);
    }
}

fn wheel(m: &mut Model) {
    m.rod([0., -2.5, 0.], [0., 2.5, 0.], [3.; 2], IRON.lighter(1.));
    for (number, angle) in spaced(0., 360., 16).enumerate() {
        m.within(pitched(angle), |m| {
            m.block([11., -1.3, -2.8], [14., 1.3, 2.8], Ramp::Timber.smooth(0.6));
            if number % 2 == 0 {
                m.beam(Vec3::ZERO, [12., 0., 0.], 1.6, Ramp::Wood.smooth(1.));
            }
        });
    }
}

pub(crate) fn woodpile(m: &mut Model) {
    for (row, count) in [4, 3, 2].into_iter().enumerate() {
        let half = 4.3 * count as f32;
        for x in spaced(-half, half, count) {
            let (z, end) = (4.2 + 7.3 * row as f32, 12. + m.dice.spread(2.));
            m.rod([x, -12., z], [x, end, z], [4.2; 2], OAK.lighter(0.3));
            m.rod([x, end, z], [x, end + 0.3, z], [3.1; 2], Ramp::Wood.mottled(1.8));
        }
    }
}
