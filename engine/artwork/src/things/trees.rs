//! Trees and bushes.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};

use crate::ramp::Ramp;
use crate::render::model::spaced;
use crate::render::{Material, Model, SUN};

/// `count` directions spread evenly over a sphere, from the top down.
pub(crate) fn directions(count: usize) -> impl Iterator<Item = Vec3> {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    spaced(1., -1., count)
        .enumerate()
        .map(|(step, z)| (Vec2::from_angle(step as f32 * GOLDEN_ANGLE) * (1. - z * z).sqrt()).extend(z))
}

/// Leaves on the far side are never seen, and the core behind them casts their shadow.
fn is_seen(outwards: Vec3) -> bool {
    outwards.dot(vec3(0.61, 0.61, 0.5)) > -0.3
}

/// A mass of leaves made of smaller clumps.
#[derive(Clone, Copy)]
pub(crate) struct Crown {
    pub(crate) leaves: Ramp,
    /// Fruit or flowers among the leaves.
    pub(crate) fruit: Option<Ramp>,
    pub(crate) radii: Vec3,
    pub(crate) clump_radius: f32,
}

impl Crown {
    /// Builds it around `center`, and gives the middles of the clumps.
    fn build(&self, m: &mut Model, center: Vec3) -> Vec<Vec3> {
        let inner = self.radii - self.clump_radius * 0.7;
        m.egg(center, inner * 0.9, self.leaves.smooth(-2.));
        let count = (inner.x * inner.z / self.clump_radius.powi(2) * 7.) as usize + 5;
        let clumps = directions(count).filter(|outwards| outwards.z > -0.72).map(|outwards| {
            let middle = center + (outwards + m.dice.offset([0.17; 3])) * inner;
            let radius = self.clump_radius * m.dice.between(0.75, 1.2);
            self.clump(m, middle, radius, outwards);
            middle
        });
        clumps.collect()
    }

    fn clump(&self, m: &mut Model, middle: Vec3, radius: f32, side_of_crown: Vec3) {
        let radii = vec3(radius, radius, radius * 0.72);
        let tone = m.dice.spread(0.25) + 0.5 * side_of_crown.z - 0.1;
        m.egg(middle, radii * 0.86, self.leaves.smooth(tone - 1.2));
        if !is_seen(side_of_crown) {
            return;
        }
        for outwards in directions((radius * radius * 0.5) as usize).filter(|&outwards| is_seen(outwards)) {
            let at = middle + outwards * radii + m.dice.offset([1.9; 3]);
            let facing = outwards + side_of_crown * 0.55;
            match self.fruit {
                Some(fruit) if m.dice.chance(0.07) => m.ball(at + outwards * 2., 2.2, fruit.smooth(0.9)),
                _ => {
                    let leaf = m.foliage(self.leaves, tone + 0.5 * outwards.dot(SUN), facing);
                    let tip = (outwards.with_z(-0.45) + m.dice.offset([0.5; 3])).normalize_or(Vec3::X) * 3.9;
                    m.spindle(at - tip, at + tip, 1.9, leaf);
                }
            }
        }
    }
}

fn trunk(m: &mut Model, top: Vec3, radius: f32, bark: Material) {
    let bend = top * 0.5 + m.dice.offset([3., 3., 0.]);
    m.rod(Vec3::ZERO, bend, [radius * 1.15, radius * 0.85], bark);
    m.limb(bend, top, [radius * 0.85, radius * 0.6], bark);
    for angle in spaced(0., TAU, 5) {
        let tip = Vec2::from_angle(angle + m.dice.spread(0.4)) * radius * m.dice.between(1.7, 2.3);
        m.rod(Vec3::Z * radius * 1.5, tip.extend(0.5), [radius * 0.7, radius * 0.22], bark);
    }
}

/// A round-headed tree; `size` 1 is an oak as tall as a cottage.
pub(crate) fn broadleaf(m: &mut Model, leaves: Ramp, fruit: Option<Ramp>, size: f32) {
    let bark = Ramp::Timber.fibrous(0.9);
    let radii = vec3(56., 56., 46.) * size;
    let center = m.dice.offset([4., 4., 4.]) + Vec3::Z * (42. + radii.z + 8. * size);
    let fork = center.with_z(center.z - radii.z * 1.05);
    trunk(m, fork, 7.5 * size, bark);
    let clumps = Crown { leaves, fruit, radii, clump_radius: 9. + 8. * size }.build(m, center);
    for clump in clumps.into_iter().filter(|clump| clump.z < center.z).step_by(2) {
        m.rod(fork - Vec3::Z * 6., clump, [3.8 * size, 1.6], bark);
    }
}

pub(crate) fn birch(m: &mut Model) {
    let top = m.dice.offset([6., 6., 10.]) + Vec3::Z * 100.;
    m.rod(Vec3::ZERO, top, [4.4, 2.2], Ramp::White.mottled(0.8));
    for share in spaced(0., 0.62, 8) {
        let scar = top * share + m.dice.offset([1.2, 1.2, 3.]) + vec3(1., 1., 0.);
        m.egg(scar, [3., 3., 0.9], Ramp::Iron.smooth(0.));
    }
    Crown { leaves: Ramp::Lime, fruit: None, radii: vec3(36., 36., 52.), clump_radius: 13.5 }.build(m, top);
}

pub(crate) fn pine(m: &mut Model, height: f32) {
    const CLEAR_TRUNK: f32 = 34.;
    trunk(m, Vec3::Z * height * 0.5, 5.5, Ramp::Timber.fibrous(0.6));
    let tiers = (height / 21.) as usize;
    for share in spaced(0., 1., tiers) {
        let (z, radius) = (CLEAR_TRUNK + (height - CLEAR_TRUNK - 22.) * share, height * 0.27 * (1.06 - share));
        let peak = Vec3::Z * (z + 14. + radius * 0.55);
        m.rod(Vec3::Z * (z + 3.), peak, [radius * 0.8, 0.5], Ramp::Pine.smooth(-1.));
        for angle in spaced(0., TAU, 5 + (radius * 0.3) as usize) {
            let outwards = Vec2::from_angle(angle + m.dice.spread(0.2));
            let tip = (outwards * radius * m.dice.between(0.85, 1.12)).extend(z + m.dice.spread(3.));
            if is_seen(outwards.extend(0.5)) {
                bough(m, peak, tip, outwards);
            }
        }
    }
}

/// Sprays of needles, lighter towards the tip.
fn bough(m: &mut Model, root: Vec3, tip: Vec3, outwards: Vec2) {
    for share in spaced(0.3, 1., (root.distance(tip) / 7.) as usize + 1) {
        let at = root.lerp(tip, share);
        for fan in [-0.8, 0., 0.8] {
            let needles = m.foliage(Ramp::Pine, 2. * share - 1.2, outwards.extend(0.75));
            let along = Vec2::from_angle(fan + m.dice.spread(0.25)).rotate(outwards).extend(-0.55);
            m.spindle(at - along * 2., at + along * 8., 1.7, needles);
        }
    }
}

pub(crate) fn bush(m: &mut Model, leaves: Ramp, flowers: Option<Ramp>, radius: f32) {
    let crown = Crown { leaves, fruit: flowers, radii: vec3(radius, radius, radius * 0.8), clump_radius: radius * 0.5 };
    crown.build(m, Vec3::Z * radius * 0.62);
}
