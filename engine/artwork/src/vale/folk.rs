//! People: one jointed body in four outfits.

use glam::{Affine3A, Quat, Vec3, vec3};

use super::shape::Shape;
use super::{Joint, Model, Motion, Stuff};

const HIPS: usize = 0;
const CHEST: usize = 1;
const HEAD: usize = 2;
const CLOAK: usize = 3;
/// Each side's shoulder, which its elbow, hip and knee follow, and which way along x it lies.
const SIDES: [(usize, f32); 2] = [(4, 1.0), (8, -1.0)];
const SKIN: u32 = 0xe8b48e;
const LEATHER: u32 = 0x54392a;

struct Outfit {
    tunic: u32,
    sleeves: u32,
    hose: u32,
    hair: u32,
    /// How far down the tunic reaches.
    hem: f32,
}

fn joints() -> Vec<Joint> {
    let joint = |name, parent, pivot: [f32; 3]| Joint { name, parent: Some(parent), pivot: pivot.into() };
    let mut joints = vec![
        Joint { parent: None, ..joint("hips", 0, [0.0, 0.95, 0.0]) },
        joint("chest", HIPS, [0.0, 1.03, 0.0]),
        joint("head", CHEST, [0.0, 1.52, 0.0]),
        joint("cloak", CHEST, [0.0, 1.45, -0.1]),
    ];
    let names = [
        ["left shoulder", "left elbow", "left hip", "left knee"],
        ["right shoulder", "right elbow", "right hip", "right knee"],
    ];
    for ((first, x), [shoulder, elbow, hip, knee]) in SIDES.into_iter().zip(names) {
        joints.extend([
            joint(shoulder, CHEST, [0.22 * x, 1.41, 0.0]),
            joint(elbow, first, [0.265 * x, 1.14, 0.0]),
            joint(hip, HIPS, [0.095 * x, 0.92, 0.0]),
            joint(knee, first + 2, [0.1 * x, 0.5, 0.0]),
        ]);
    }
    joints
}

/// A walk, or with more `vigour` a run. A turn about x swings a limb backwards.
fn stride(phase: f32, vigour: f32, reach: f32) -> (Vec3, Vec<Quat>) {
    let (swing, lean) = ((0.42 + 0.36 * vigour) * reach, 0.03 + 0.2 * vigour);
    let (pitch, twist) = (Quat::from_rotation_x, Quat::from_rotation_y(0.1 * phase.sin()));
    let mut turns = vec![
        twist.inverse(),
        pitch(lean) * twist * twist,
        pitch(-0.7 * lean),
        pitch(0.1 + 0.42 * vigour + 0.06 * (2.0 * phase).sin()),
    ];
    for (_, x) in SIDES {
        let (ahead, lifted) = (phase.sin() * x, (phase.cos() * x).max(0.0));
        let knee = 0.08 + (0.75 + 0.75 * vigour) * lifted * reach + 0.3 * vigour;
        turns.extend([
            pitch(0.9 * swing * ahead),
            pitch(-0.25 - 1.05 * vigour),
            pitch(-swing * ahead - 0.22 * vigour),
            pitch(knee),
        ]);
    }
    (Vec3::Y * ((0.018 - 0.055 * vigour) * (2.0 * phase).cos() - 0.02), turns)
}

fn idle(phase: f32) -> (Vec3, Vec<Quat>) {
    let (breath, pitch) = ((2.0 * phase).sin(), Quat::from_rotation_x);
    let mut turns = vec![
        Quat::IDENTITY,
        pitch(0.018 * breath),
        Quat::from_rotation_y(0.32 * phase.sin().powi(3)),
        pitch(0.04 + 0.03 * phase.cos()),
    ];
    for (_, x) in SIDES {
        turns.extend([
            Quat::from_rotation_z(x * (0.04 + 0.015 * breath)),
            pitch(-0.2),
            Quat::from_rotation_z(0.04 * x),
            Quat::IDENTITY,
        ]);
    }
    (Vec3::Y * 0.004 * breath, turns)
}

fn flattened(shape: &mut Shape, depth: f32, profile: &[[f32; 2]]) {
    shape.within(Affine3A::from_scale(vec3(1.0, 1.0, depth)), |shape| _ = shape.turned([0.0; 3], 10, profile));
}

fn person(Outfit { tunic, sleeves, hose, hair, hem }: Outfit) -> Shape {
    let (mut shape, joints, flare) = (Shape::new(0.9), joints(), 0.2 + 0.2 * (0.95 - hem));
    flattened(
        shape.on(HIPS).of(Stuff::Cloth, tunic),
        if hem < 0.5 { 0.95 } else { 0.8 },
        &[[0.0, hem + 0.05], [flare, hem], [0.18, 0.95], [0.155, 1.05]],
    );
    flattened(shape.of(Stuff::Cloth, LEATHER), 0.8, &[[0.178, 0.99], [0.17, 1.055]]);
    shape.of(Stuff::Cloth, 0xd8b050).block([0.0, 0.99, 0.135], [0.06, 0.06, 0.02]);
    flattened(shape.on(CHEST).of(Stuff::Cloth, tunic), 0.68, &[[0.16, 1.0], [0.205, 1.3], [0.2, 1.41], [0.07, 1.49]]);

    shape.on(HEAD).of(Stuff::Cloth, SKIN).limb([0.0, 1.46, 0.0], [0.0, 1.58, 0.0], [0.055, 0.05]);
    shape.lump([0.0, 1.66, 0.01], [0.108, 0.13, 0.115], 0.0).lump([0.0, 1.645, 0.12], [0.018, 0.026, 0.022], 0.0);
    shape.of(Stuff::Cloth, hair).lump([0.0, 1.7, -0.022], [0.122, 0.115, 0.125], 0.06).of(Stuff::Cloth, 0x2a2420);
    [-0.044, 0.044].into_iter().for_each(|x| _ = shape.block([x, 1.665, 0.106], [0.02, 0.024, 0.014]));

    for (first, _) in SIDES {
        let [shoulder, elbow, hip, knee] = std::array::from_fn(|n| joints[first + n].pivot);
        let (wrist, ankle) = (elbow + vec3(0.0, -0.24, 0.01), knee.with_y(0.08));
        shape.on(first).of(Stuff::Cloth, sleeves).limb(shoulder, elbow, [0.068, 0.052]);
        shape.on(first + 1).limb(elbow, wrist, [0.052, 0.042]).of(Stuff::Cloth, SKIN).limb(
            wrist,
            wrist - Vec3::Y * 0.07,
            [0.042, 0.036],
        );
        shape.on(first + 2).of(Stuff::Cloth, hose).limb(hip, knee, [0.088, 0.064]);
        shape.on(first + 3).limb(knee, knee.with_y(0.3), [0.064, 0.055]).of(Stuff::Cloth, LEATHER).limb(
            knee.with_y(0.33),
            ankle,
            [0.068, 0.054],
        );
        shape.limb(ankle + vec3(0.0, -0.025, -0.02), ankle + vec3(0.0, -0.035, 0.13), [0.055, 0.045]);
    }
    // A long skirt shortens the step.
    let reach = if hem < 0.5 { 0.55 } else { 1.0 };
    shape.model.joints = joints;
    shape.model.motions = vec![
        Motion::of("idle", 6.0, idle),
        Motion::of("walk", 1.0, |phase| stride(phase, 0.0, reach)),
        Motion::of("run", 0.66, |phase| stride(phase, 1.0, reach)),
    ];
    shape
}

pub(super) fn wayfarer() -> Model {
    let mut shape = person(Outfit { tunic: 0xb89868, sleeves: 0xe0d6bc, hose: 0x5a5448, hair: 0x6a4226, hem: 0.72 });
    flattened(shape.on(CHEST).of(Stuff::Cloth, 0x35609c), 0.72, &[[0.29, 1.3], [0.26, 1.43], [0.1, 1.53]]);
    shape.lump([0.0, 1.5, -0.13], [0.12, 0.085, 0.08], 0.1).on(CLOAK);
    for fold in [-2.0, -1.0, 0.0, 1.0, 2.0_f32] {
        let depth = 0.018 * fold * fold - 0.012 * (fold.abs() % 2.0);
        shape.of(Stuff::Cloth, if fold % 2.0 == 0.0 { 0x35609c } else { 0x2f568e });
        shape.limb([0.075 * fold, 1.36, -0.11 + depth * 0.5], [0.11 * fold, 0.62, -0.21 + depth], [0.06, 0.075]);
    }
    shape.on(HIPS).of(Stuff::Cloth, LEATHER).limb([0.2, 0.98, 0.1], [0.27, 0.45, -0.22], [0.028, 0.02]);
    shape.of(Stuff::Cloth, 0xc8ccd0).beam([0.2, 0.97, 0.09], [0.18, 1.13, 0.19], 0.03);
    shape.finish()
}

pub(super) fn goodwife() -> Model {
    let mut shape = person(Outfit { tunic: 0x9c3c48, sleeves: 0xf0e8d8, hose: 0x9c3c48, hair: 0xc89040, hem: 0.16 });
    shape.on(HEAD).of(Stuff::Cloth, 0xc89040).limb([0.0, 1.66, -0.12], [0.0, 1.3, -0.17], [0.05, 0.028]);
    shape.on(HIPS).of(Stuff::Cloth, 0xf0e8d8).face([
        vec3(-0.15, 0.4, 0.305),
        vec3(0.15, 0.4, 0.305),
        vec3(0.1, 0.99, 0.175),
        vec3(-0.1, 0.99, 0.175),
    ]);
    shape.finish()
}

pub(super) fn farmer() -> Model {
    let mut shape = person(Outfit { tunic: 0x6f8a4a, sleeves: 0x6f8a4a, hose: 0x7a6448, hair: 0xb0a898, hem: 0.66 });
    shape.on(HEAD).of(Stuff::Thatch, 0xe4c470).turned(
        [0.0, 1.73, 0.0],
        10,
        &[[0.0, 0.0], [0.27, -0.01], [0.125, 0.04], [0.1, 0.13], [0.0, 0.15]],
    );
    shape.of(Stuff::Cloth, 0xb0a898).lump([0.0, 1.57, 0.07], [0.075, 0.06, 0.06], 0.1);
    shape.finish()
}

pub(super) fn guard() -> Model {
    let mut shape = person(Outfit { tunic: 0xb8342c, sleeves: 0x9aa2aa, hose: 0x7c848c, hair: 0x7c848c, hem: 0.6 });
    shape.on(HEAD).of(Stuff::Cloth, 0xc0c8d0).turned(
        [0.0, 1.7, -0.005],
        10,
        &[[0.0, 0.0], [0.17, 0.0], [0.13, 0.025], [0.11, 0.11], [0.0, 0.19]],
    );
    shape.on(CHEST).of(Stuff::Cloth, 0xf0c850).block([0.0, 1.17, 0.13], [0.11, 0.16, 0.025]);
    shape.on(SIDES[1].0 + 1).of(Stuff::Timber, 0x8a6a44).limb([-0.27, 0.2, 0.2], [-0.27, 2.1, -0.17], [0.018, 0.018]);
    shape.of(Stuff::Cloth, 0xd0d8e0).limb([-0.27, 2.1, -0.17], [-0.27, 2.36, -0.22], [0.036, 0.002]);
    shape.on(SIDES[0].0 + 1).of(Stuff::Timber, 0xb8342c).lump([0.33, 1.0, 0.02], [0.03, 0.3, 0.26], 0.0);
    shape.of(Stuff::Cloth, 0xf0c850).lump([0.36, 1.0, 0.02], [0.035, 0.07, 0.07], 0.0);
    shape.finish()
}
