//! Where a person's joints are at each moment. Everything worn hangs on these, so all layers stay in register.

use glam::{Affine3A, Vec3, vec3};

use crate::motion::{Facing, Moment, Motion};
use crate::render::model::{moved, pitched, rolled, turned};

const THIGH: f32 = 11.;
const SHIN: f32 = 10.5;
const ANKLE_HEIGHT: f32 = 2.5;
const UPPER_ARM: f32 = 8.;
const FOREARM: f32 = 8.;
/// One row of pixels. Heights snap to it, so that a face keeps its pixels while the body bobs.
const PIXEL_ROW: f32 = 7. / 6.;

/// A limb's angles in degrees: swung forward, bent at its middle joint, and spread sideways.
type Angles = [f32; 3];

/// Left limbs come first.
struct Pose {
    legs: [Angles; 2],
    arms: [Angles; 2],
    lean: f32,
    glance: f32,
}

impl Pose {
    fn at(moment: Moment) -> Self {
        const HANGING: Angles = [0., 14., 13.];
        let rest = Self { legs: [[0., 0., 3.]; 2], arms: [HANGING; 2], lean: 0., glance: 0. };
        let lunge = [[24., -22., 4.], [-20., -6., 4.]];
        match (moment.motion, moment.frame) {
            (Motion::Stand, _) => rest,
            (Motion::Idle, frame) => Self { glance: [0., 0., 22., 22.][frame], ..rest },
            (Motion::Walk, _) => {
                let [forward, lift] = moment.stride();
                let leg = |side: f32| {
                    let lift = (lift * side).max(0.);
                    [25. * forward * side + 22. * lift + 2., -6. - 52. * lift, 2.]
                };
                let arm = |side: f32| [-26. * forward * side, 22., 12.];
                Self { legs: [-1., 1.].map(leg), arms: [-1., 1.].map(arm), lean: 3., ..rest }
            }
            (Motion::Attack, 0) => Self { arms: [[30., 50., 14.], [125., 55., 22.]], lean: -7., ..rest },
            (Motion::Attack, _) => Self { legs: lunge, arms: [[-25., 40., 16.], [62., -8., 4.]], lean: 15., ..rest },
            (Motion::Cheer, _) => Self { arms: [[0., 10., 150.]; 2], lean: -4., ..rest },
            (Motion::Kiss, 0) => Self { arms: [HANGING, [50., 115., -8.]], ..rest },
            (Motion::Kiss, _) => Self { arms: [HANGING, [80., 15., 8.]], lean: 5., ..rest },
            (Motion::Wave, frame) => Self { arms: [HANGING, [10., 25., [125., 155.][frame]]], ..rest },
        }
    }
}

/// An arm or a leg.
#[derive(Clone, Copy)]
pub(super) struct Limb {
    pub(super) root: Vec3,
    pub(super) middle: Vec3,
    pub(super) end: Vec3,
    /// At the end, with the limb continuing along -Z.
    pub(super) tip: Affine3A,
}

impl Limb {
    fn new(root: Affine3A, side: f32, [swing, bend, spread]: Angles, lengths: [f32; 2]) -> Self {
        let middle = root * pitched(-swing) * rolled(side * spread) * moved(Vec3::NEG_Z * lengths[0]);
        let tip = middle * pitched(-bend) * moved(Vec3::NEG_Z * lengths[1]);
        Self { root: root.translation.into(), middle: middle.translation.into(), end: tip.translation.into(), tip }
    }
}

/// A person who faces +X. Left limbs come first.
pub(super) struct Skeleton {
    /// At the hips; the shoulders are 15 up.
    pub(super) torso: Affine3A,
    /// At the middle of the head.
    pub(super) head: Affine3A,
    pub(super) legs: [Limb; 2],
    pub(super) arms: [Limb; 2],
}

impl Skeleton {
    pub(super) fn at(moment: Moment, shoulder_reach: f32) -> Self {
        let pose = Pose::at(moment);
        let sides = [(0, -1.), (1, 1.)];
        let legs_from = |hips: f32| {
            sides.map(|(n, side)| Limb::new(moved(vec3(0., side * 3.2, hips)), side, pose.legs[n], [THIGH, SHIN]))
        };
        let [left, right] = legs_from(0.);
        let hips = ((ANKLE_HEIGHT - left.end.z.min(right.end.z)) / PIXEL_ROW).round() * PIXEL_ROW;

        let torso = moved(Vec3::Z * hips) * pitched(pose.lean);
        let arms = sides.map(|(n, side)| {
            Limb::new(torso * moved([0., side * shoulder_reach, 15.]), side, pose.arms[n], [UPPER_ARM, FOREARM])
        });
        // A face that looks straight ahead is mostly hidden from above, so it cheats towards the camera.
        let cheat =
            if moment.facing == Facing::East { turned(24. + pose.glance) * pitched(-15.) } else { turned(pose.glance) };
        let head = moved(torso.transform_point3(vec3(0.4, 0., 25.4))) * cheat;
        Self { torso, head, legs: legs_from(hips), arms }
    }
}
