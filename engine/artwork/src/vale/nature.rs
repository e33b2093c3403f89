//! Trees and stones.

use glam::{Affine3A, Vec3, vec3};

use super::shape::Shape;
use super::{Model, Stuff};
use crate::noise::Dice;

/// Lumps of leaves on boughs that fork from the trunk at `fork`. Each is its middle and its radius.
fn crown(shape: &mut Shape, fork: f32, (bark, greens): (u32, [u32; 2]), lumps: &[([f32; 3], f32)]) {
    for (n, &(centre, radius)) in lumps.iter().enumerate() {
        shape.of(Stuff::Leaves, greens[n % 2]).lump(centre, vec3(1.0, 0.8, 1.0) * radius, 0.3);
        if n < 3 {
            shape.of(Stuff::Bark, bark).limb([0.0, fork, 0.0], centre, [0.07 * radius, 0.03 * radius]);
        }
    }
}

pub(super) fn oak() -> Model {
    let (mut shape, bark) = (Shape::new(3.0), 0x6e5640);
    shape.of(Stuff::Bark, bark).turned([0.0; 3], 7, &[[0.85, -0.6], [0.5, 0.5], [0.4, 3.2], [0.2, 6.5]]);
    let lumps = [
        ([2.5, 5.6, 0.6], 2.5),
        ([-1.9, 5.9, 1.9], 2.4),
        ([-0.9, 5.5, -2.5], 2.5),
        ([0.2, 7.9, 0.0], 3.0),
        ([1.6, 7.0, -1.8], 2.0),
        ([0.0, 6.2, 0.0], 2.3),
    ];
    crown(&mut shape, 2.8, (bark, [0x5f8f34, 0x77a03c]), &lumps);
    shape.finish()
}

pub(super) fn birch() -> Model {
    let (mut shape, bark) = (Shape::new(2.0), 0xe6e2d2);
    shape.of(Stuff::Bark, bark).turned([0.0; 3], 6, &[[0.32, -0.6], [0.2, 0.5], [0.08, 8.0]]);
    let lumps = [
        ([1.1, 5.0, 0.3], 1.5),
        ([-0.9, 5.7, 0.8], 1.5),
        ([-0.3, 6.2, -1.0], 1.5),
        ([0.2, 7.4, 0.1], 1.7),
        ([0.0, 8.8, 0.0], 1.1),
    ];
    crown(&mut shape, 3.4, (bark, [0x8fb448, 0xa8c052]), &lumps);
    shape.finish()
}

pub(super) fn pine() -> Model {
    let (mut shape, mut dice) = (Shape::new(3.0), Dice::new(4));
    shape.of(Stuff::Bark, 0x6b4c38).turned([0.0; 3], 6, &[[0.5, -0.6], [0.3, 0.5], [0.06, 12.0]]);
    for tier in (0..6).map(|tier| tier as f32) {
        let (radius, foot) = (3.1 - 0.44 * tier, dice.offset([0.15, 0.1, 0.15]) + Vec3::Y * (2.4 + 1.65 * tier));
        shape.of(Stuff::Needles, if tier % 2.0 == 0.0 { 0x3a6b45 } else { 0x487a4a }).at(foot, 25.0 * tier, |shape| {
            shape.turned([0.0; 3], 8, &[[radius, 0.0], [radius * 0.42, 1.4], [0.0, 3.3]]);
        });
    }
    shape.finish()
}

pub(super) fn bush() -> Model {
    let mut shape = Shape::new(1.2);
    shape.of(Stuff::Leaves, 0x4f7e34).lump([0.0, 0.5, 0.0], [0.75, 0.6, 0.75], 0.1);
    shape.of(Stuff::Leaves, 0x679a3c).lump([0.2, 0.7, 0.1], [1.05, 0.85, 1.0], 0.3).lump(
        [-0.7, 0.45, -0.3],
        [0.8, 0.65, 0.8],
        0.3,
    );
    shape.finish()
}

pub(super) fn boulder() -> Model {
    let mut shape = Shape::new(1.0);
    shape.of(Stuff::Rock, 0xa5a39a).lump([0.0, 0.35, 0.0], [1.3, 0.95, 1.0], 0.3).lump(
        [1.2, 0.1, 0.7],
        [0.6, 0.45, 0.55],
        0.3,
    );
    shape.finish()
}

pub(super) fn menhir() -> Model {
    let mut shape = Shape::new(2.0);
    shape.of(Stuff::Rock, 0xaaa9a6).within(Affine3A::from_scale(vec3(1.0, 1.0, 0.6)), |shape| {
        shape.turned([0.0; 3], 6, &[[0.85, -0.6], [1.0, 1.3], [0.8, 3.3], [0.45, 4.1], [0.0, 4.25]]);
    });
    shape.finish()
}
