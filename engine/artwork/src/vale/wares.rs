//! The small things of a hamlet.

use glam::{Vec3, vec3};

use super::shape::Shape;
use super::{Model, Stuff};

const OAK: u32 = 0x5c4230;
const WEATHERED: u32 = 0x9a8264;
const IRON: u32 = 0x3a3c40;

pub(super) fn well() -> Model {
    let mut shape = Shape::new(1.0);
    shape.of(Stuff::Masonry, 0xc0b8a8).turned([0.0; 3], 10, &[[1.05, -0.4], [1.05, 0.9], [0.75, 0.9], [0.75, 0.4]]);
    shape.of(Stuff::Cloth, 0x24404c).turned([0.0; 3], 10, &[[0.75, 0.45], [0.0, 0.45]]);
    shape.of(Stuff::Timber, OAK).limb([-1.1, 1.75, 0.0], [1.1, 1.75, 0.0], [0.08, 0.08]);
    for (x, degrees) in [(-0.9, 0.0), (0.9, 180.0)] {
        shape.of(Stuff::Timber, OAK).block([x, 0.9, 0.0], [0.14, 1.9, 0.14]).of(Stuff::Slate, 0xb4603f).at(
            Vec3::ZERO,
            degrees,
            |shape| {
                let under = [vec3(-1.3, 2.2, 1.0), vec3(1.3, 2.2, 1.0), vec3(1.3, 2.9, 0.0), vec3(-1.3, 2.9, 0.0)];
                shape.hull(under, under.map(|corner| corner + Vec3::Y * 0.1));
            },
        );
    }
    shape
        .of(Stuff::Timber, WEATHERED)
        .turned([0.0, 1.1, 0.0], 7, &[[0.0, 0.0], [0.13, 0.0], [0.17, 0.28], [0.0, 0.28]])
        .block([0.0, 1.35, 0.0], [0.03, 0.4, 0.03]);
    shape.finish()
}

/// Three metres along x.
pub(super) fn fence() -> Model {
    let mut shape = Shape::new(0.8);
    shape
        .of(Stuff::Timber, WEATHERED)
        .block([-1.45, -0.4, 0.0], [0.14, 1.65, 0.14])
        .block([1.45, -0.4, 0.0], [0.14, 1.6, 0.14]);
    [0.4, 0.75, 1.08].into_iter().for_each(|y| _ = shape.block([0.0, y - 0.09, 0.08], [3.0, 0.16, 0.05]));
    shape.finish()
}

/// Its hinge is at the origin, and it reaches three metres along x.
pub(super) fn gate() -> Model {
    let mut shape = Shape::new(0.8);
    shape
        .of(Stuff::Timber, 0xb08a58)
        .block([0.08, 0.05, 0.0], [0.16, 1.6, 0.14])
        .block([2.92, 0.1, 0.0], [0.14, 1.3, 0.12]);
    [0.2, 0.48, 0.72, 1.1].into_iter().for_each(|y| _ = shape.block([1.5, y, 0.0], [2.9, 0.16, 0.06]));
    shape.beam([0.1, 1.55, 0.05], [2.9, 0.25, 0.05], 0.1).of(Stuff::Cloth, IRON);
    [0.25, 1.15].into_iter().for_each(|y| _ = shape.block([0.3, y, 0.0], [0.6, 0.06, 0.17]));
    shape.finish()
}

pub(super) fn lantern() -> Model {
    let mut shape = Shape::new(1.0);
    shape
        .of(Stuff::Timber, OAK)
        .block([0.0, -0.4, 0.0], [0.16, 3.6, 0.16])
        .block([0.0, 3.0, 0.35], [0.1, 0.1, 0.9])
        .beam([0.0, 2.5, 0.0], [0.0, 3.0, 0.5], 0.07);
    shape.of(Stuff::Cloth, 0xffd67a).turned([0.0, 2.4, 0.7], 6, &[[0.0, 0.0], [0.11, 0.0], [0.16, 0.36]]);
    shape.of(Stuff::Cloth, IRON).turned([0.0, 2.76, 0.7], 6, &[[0.0, 0.0], [0.21, 0.0], [0.03, 0.15], [0.02, 0.26]]);
    shape.finish()
}

pub(super) fn haystack() -> Model {
    let mut shape = Shape::new(1.5);
    shape.of(Stuff::Thatch, 0xe0bc62).turned(
        [0.0; 3],
        10,
        &[[1.35, -0.3], [1.55, 0.8], [1.3, 1.7], [0.7, 2.5], [0.0, 2.85]],
    );
    shape.of(Stuff::Timber, OAK).block([0.0, 2.7, 0.0], [0.08, 0.7, 0.08]);
    shape.finish()
}

pub(super) fn barrel() -> Model {
    let mut shape = Shape::new(0.5);
    shape
        .of(Stuff::Timber, 0xa87848)
        .turned([0.0; 3], 10, &[[0.33, -0.1], [0.42, 0.3], [0.42, 0.65], [0.34, 1.0], [0.0, 0.98]])
        .of(Stuff::Cloth, IRON);
    [0.24, 0.66].into_iter().for_each(|y| _ = shape.turned([0.0, y, 0.0], 10, &[[0.43, 0.0], [0.43, 0.07]]));
    shape.finish()
}

pub(super) fn catapult() -> Model {
    let mut shape = Shape::new(1.0);
    for x in [-0.8, 0.8] {
        shape
            .of(Stuff::Timber, WEATHERED)
            .block([x, 0.4, 0.0], [0.22, 0.25, 3.8])
            .block([x, 0.6, 0.5], [0.2, 1.7, 0.2])
            .beam([x, 0.6, 1.7], [x, 2.1, 0.5], 0.15);
        [-1.3, 1.3]
            .into_iter()
            .for_each(|z| _ = shape.of(Stuff::Timber, OAK).lump([x * 1.25, 0.45, z], [0.1, 0.48, 0.48], 0.0));
    }
    [(0.42, -1.7), (0.42, 0.0), (0.42, 1.7), (2.1, 0.5)]
        .into_iter()
        .for_each(|(y, z)| _ = shape.of(Stuff::Timber, WEATHERED).block([0.0, y, z], [1.8, 0.2, 0.2]));
    shape.beam([0.0, 0.55, 0.2], [0.0, 1.7, -2.2], 0.18).of(Stuff::Rock, 0xa5a39a).lump(
        [0.0, 1.95, -2.2],
        [0.3; 3],
        0.1,
    );
    shape.finish()
}
