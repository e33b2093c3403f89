//! Animals on four legs.

use glam::{Quat, Vec3, vec3};

use super::shape::Shape;
use super::{Joint, Model, Motion, Stuff};

const BODY: usize = 0;
const HEAD: usize = 1;
const TAIL: usize = 2;
/// Each with its side and its end. Those of a diagonal move together.
const LEGS: [(&str, f32, f32); 4] = [
    ("left foreleg", 1.0, 1.0),
    ("right foreleg", -1.0, 1.0),
    ("left hind leg", 1.0, -1.0),
    ("right hind leg", -1.0, -1.0),
];

/// The legs and the movements of an animal whose legs are this far from its middle and this long.
fn beast(leg: Vec3, color: u32, grazing: f32) -> Shape {
    let (mut shape, pitch) = (Shape::new(0.6), Quat::from_rotation_x);
    let joint = |name, pivot| Joint { name, parent: Some(BODY), pivot };
    let mut joints = vec![
        Joint { parent: None, ..joint("body", Vec3::Y * leg.y) },
        joint("head", vec3(0.0, leg.y + 0.1, leg.z)),
        joint("tail", vec3(0.0, leg.y + 0.15, -leg.z - 0.12)),
    ];
    for (name, side, end) in LEGS {
        let top = leg * vec3(side, 1.0, end);
        shape.on(joints.len()).of(Stuff::Cloth, color).limb(top, top.with_y(0.03), [0.065, 0.035]);
        joints.push(joint(name, top));
    }
    let walk = |phase: f32| {
        let upper = [Quat::IDENTITY, pitch(0.07 * (2.0 * phase).sin()), Quat::from_rotation_y(0.25 * phase.sin())];
        let legs = LEGS.map(|(_, side, end)| pitch(0.5 * side * end * phase.sin()));
        (Vec3::Y * 0.012 * (2.0 * phase).cos(), upper.into_iter().chain(legs).collect())
    };
    let idle = |phase: f32| {
        let head =
            Quat::from_rotation_y(0.2 * (2.0 * phase).sin()) * pitch(grazing * (0.6 - phase.cos()).clamp(0.0, 1.0));
        (
            Vec3::ZERO,
            [Quat::IDENTITY, head, Quat::from_rotation_y(0.3 * (3.0 * phase).sin())]
                .into_iter()
                .chain([Quat::IDENTITY; 4])
                .collect(),
        )
    };
    (shape.model.joints, shape.model.motions) =
        (joints, vec![Motion::of("idle", 7.0, idle), Motion::of("walk", 0.62, walk)]);
    shape
}

pub(super) fn sheep() -> Model {
    let (mut shape, wool, face) = (beast(vec3(0.15, 0.45, 0.3), 0x3c3634, 1.25), 0xf4eedd, 0x3c3634);
    shape.on(BODY).of(Stuff::Plaster, wool).lump([0.0, 0.62, 0.16], [0.31, 0.3, 0.36], 0.14).lump(
        [0.0, 0.63, -0.17],
        [0.33, 0.31, 0.37],
        0.14,
    );
    shape.on(TAIL).lump([0.0, 0.6, -0.55], [0.06, 0.11, 0.06], 0.1);
    shape.on(HEAD).lump([0.0, 0.86, 0.53], [0.12, 0.09, 0.12], 0.15).of(Stuff::Cloth, face).limb(
        [0.0, 0.8, 0.52],
        [0.0, 0.72, 0.72],
        [0.1, 0.055],
    );
    [-1.0, 1.0].into_iter().for_each(|x| _ = shape.lump([0.15 * x, 0.81, 0.53], [0.075, 0.025, 0.04], 0.0));
    shape.finish()
}

pub(super) fn wolf() -> Model {
    let (mut shape, fur, pale) = (beast(vec3(0.11, 0.55, 0.33), 0x6c6a68, 0.35), 0x7e7c7a, 0xc4beb2);
    shape.on(BODY).of(Stuff::Plaster, fur).limb([0.0, 0.64, 0.25], [0.0, 0.64, -0.35], [0.2, 0.15]);
    shape.on(TAIL).limb([0.0, 0.42, -0.78], [0.0, 0.7, -0.45], [0.07, 0.04]);
    shape.on(HEAD).limb([0.0, 0.68, 0.3], [0.0, 0.82, 0.53], [0.18, 0.12]).lump(
        [0.0, 0.85, 0.6],
        [0.12, 0.11, 0.13],
        0.05,
    );
    [-0.07, 0.07].into_iter().for_each(|x| _ = shape.limb([x, 0.92, 0.56], [x * 1.2, 1.04, 0.55], [0.04, 0.005]));
    shape.of(Stuff::Plaster, pale).limb([0.0, 0.82, 0.66], [0.0, 0.79, 0.84], [0.065, 0.04]).lump(
        [0.0, 0.62, 0.42],
        [0.12, 0.15, 0.1],
        0.1,
    );
    shape.of(Stuff::Cloth, 0x1c1a18).lump([0.0, 0.805, 0.87], [0.024; 3], 0.0);
    [-0.06, 0.06].into_iter().for_each(|x| _ = shape.block([x, 0.87, 0.705], [0.02; 3]));
    shape.finish()
}
