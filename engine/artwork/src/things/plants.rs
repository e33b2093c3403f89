//! Small growing things, and stones.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};

use crate::ramp::Ramp;
use crate::render::Model;
use crate::render::model::{moved, pitched, spaced, turned};

/// Leaves that spread from `root`, out by `reach` and up by `rise`.
pub(super) fn rosette(m: &mut Model, root: Vec3, ramp: Ramp, [reach, rise, width]: [f32; 3]) {
    for angle in spaced(0., TAU, 7) {
        let tip = (Vec2::from_angle(angle + m.dice.spread(0.4)) * reach).extend(rise) * m.dice.between(0.7, 1.1);
        let leaf = m.foliage(ramp, 0.2, tip + Vec3::Z * reach);
        m.spindle(root, root + tip, width, leaf);
    }
}

/// A low cushion of flowers over the area within `reach`.
pub(crate) fn flowers(m: &mut Model, petals: Ramp, reach: [f32; 2]) {
    let count = ((reach[0] + 3.) * (reach[1] + 3.) / 22.) as usize;
    for _ in 0..count {
        let root = m.dice.offset([reach[0], reach[1], 0.]);
        rosette(m, root, Ramp::Leaf, [5.5, 3.5, 1.5]);
        for _ in 0..2 {
            let (head, bloom) = (root + m.dice.offset([4., 4., 1.5]) + Vec3::Z * 6.5, m.vary(petals.smooth(1.), 0.7));
            m.egg(head, [1.9, 1.9, 1.5], bloom);
        }
    }
}

/// Tall spikes of flowers.
pub(crate) fn lupins(m: &mut Model, petals: Ramp) {
    for _ in 0..9 {
        let root = m.dice.offset([11., 11., 0.]);
        let tip = root * 1.2 + Vec3::Z * m.dice.between(20., 32.);
        rosette(m, root, Ramp::Leaf, [8., 9., 1.7]);
        m.rod(root, tip, [0.7; 2], Ramp::Leaf.smooth(0.5));
        m.rod(root.lerp(tip, 0.55), tip, [2.5, 0.9], petals.mottled(1.2));
    }
}

pub(crate) fn reeds(m: &mut Model) {
    for _ in 0..16 {
        let root = m.dice.offset([8., 8., 0.]);
        let tip = root * 1.7 + m.dice.offset([3., 3., 8.]) + Vec3::Z * 22.;
        let blade = m.vary(Ramp::Lime.smooth(1.1), 0.8);
        m.rod(root, tip, [1.9, 0.8], blade);
        if m.dice.chance(0.3) {
            m.limb(tip, tip + Vec3::Z * 4., [1.4; 2], Ramp::Timber.smooth(1.));
        }
    }
}

pub(crate) fn lily_pads(m: &mut Model) {
    for number in 0..5 {
        let (at, radius) = (m.dice.offset([17., 17., 0.]), m.dice.between(4., 7.));
        let pad = m.vary(Ramp::Leaf.smooth(0.3), 0.7);
        m.rod(at, at + Vec3::Z * (0.4 + 0.1 * number as f32), [radius; 2], pad);
        if number == 0 {
            rosette(m, at + Vec3::Z, Ramp::Pink, [4.5, 4., 1.4]);
            m.ball(at + Vec3::Z * 4., 1.3, Ramp::Flame.smooth(1.));
        }
    }
}

/// Grass that the scythe missed.
pub(crate) fn tussock(m: &mut Model) {
    for _ in 0..3 {
        let root = m.dice.offset([9., 9., 0.]);
        rosette(m, root, Ramp::Grass, [6., 9., 1.]);
        rosette(m, root, Ramp::Lime, [3., 11., 0.8]);
    }
}

/// What a tree has dropped, thickest under its middle.
pub(crate) fn fallen_leaves(m: &mut Model, color: Ramp) {
    for _ in 0..110 {
        let at = m.dice.offset([42., 42., 0.]) + m.dice.offset([42., 42., 0.]);
        let leaf = m.vary(color.smooth(1.), 0.9);
        m.egg(at, [1.7, 1.7, 0.3], leaf);
    }
}

pub(crate) fn fern(m: &mut Model) {
    rosette(m, Vec3::ZERO, Ramp::Leaf, [14., 6., 2.]);
    rosette(m, Vec3::ZERO, Ramp::Lime, [8., 11., 1.6]);
}

pub(crate) fn toadstools(m: &mut Model) {
    for _ in 0..3 {
        let (foot, height) = (m.dice.offset([7., 7., 0.]), m.dice.between(4., 7.));
        m.rod(foot, foot.with_z(height), [1.3; 2], Ramp::Plaster.smooth(1.));
        m.egg(foot.with_z(height), [3.4, 3.4, 1.9], Ramp::Red.smooth(0.5));
        m.ball(foot + vec3(0., 1.2, height + 1.3), 0.9, Ramp::White.smooth(2.));
    }
}

/// A few stones, the biggest about `size` tall.
pub(crate) fn rocks(m: &mut Model, size: f32) {
    for share in [1., 0.6, 0.4] {
        let (at, size) = (m.dice.offset([size * 2.4, size * 2.4, 0.]) * (1. - share), size * share);
        // Each is a tapering heap of tilted slabs, whose faces catch the light differently.
        for (height, girth) in [(0.1, 1.), (0.2, 0.95), (0.45, 0.75), (0.7, 0.55)] {
            let stone = m.vary(Ramp::Granite.mottled(0.3), 0.3);
            let slab = moved(at + Vec3::Z * size * height) * turned(m.dice.spread(90.)) * pitched(m.dice.spread(14.));
            let reach = vec3(0.85 * girth, 0.7 * girth, 0.3) * size;
            m.within(slab, |m| m.block(-reach, reach, stone));
        }
        rosette(m, at + vec3(0.8, 0.9, 0.) * size, Ramp::Grass, [5., 7., 1.]);
    }
}
