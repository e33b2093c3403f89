//! Body, face and hair.

use glam::{Vec3, vec3};

use super::Figure;
use crate::ramp::Ramp;
use crate::render::model::moved;
use crate::render::{Material, Model};

const SKIN: Material = Ramp::Skin.smooth(0.4);

/// The shape of a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Build {
    /// Broad in the shoulders.
    Male,
    /// Narrow in the waist.
    Female,
}

impl Build {
    pub(super) fn shoulder_reach(self) -> f32 {
        match self {
            Self::Male => 7.4,
            Self::Female => 6.4,
        }
    }
}

/// A hairstyle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hair {
    /// Short and untidy.
    Tousled,
    /// Down to the shoulders.
    Long,
    /// Tied high at the back.
    Ponytail,
    /// Pinned up.
    Bun,
}

impl Figure {
    /// The trunk from the waist up, `padding` fatter than the skin.
    pub(super) fn chest(&self, m: &mut Model, padding: f32, material: Material) {
        let (reach, waist) = (self.build.shoulder_reach(), if self.build == Build::Male { 4.9 } else { 4. });
        m.within(self.bones.torso, |m| {
            m.egg([0.3, 0., 12.], vec3(4.3, reach - 0.9, 5.6) + padding, material);
            m.egg([0., 0., 6.], vec3(3.7, waist, 6.) + padding, material);
        });
    }

    pub(super) fn hips(&self, m: &mut Model, padding: f32, material: Material) {
        m.within(self.bones.torso, |m| m.egg([0., 0., 1.], vec3(4., 5.8, 4.2) + padding, material));
    }

    pub(super) fn body(&self, m: &mut Model) {
        let linen = Ramp::Plaster.smooth(0.);
        self.chest(m, 0., linen);
        self.hips(m, 0., linen);
        for leg in self.bones.legs {
            m.limb(leg.root, leg.middle, [2.9, 2.2], linen);
            m.limb(leg.middle, leg.end, [2.1, 1.6], SKIN);
            m.within(leg.tip, |m| m.egg([1.5, 0., -1.], [3.4, 1.8, 1.4], SKIN));
        }
        for arm in self.bones.arms {
            m.limb(arm.root, arm.middle, [2.1, 1.7], SKIN);
            m.limb(arm.middle, arm.end, [1.7, 1.4], SKIN);
            m.within(arm.tip, |m| m.ball([0., 0., -1.], 2.1, SKIN));
        }
        m.within(self.bones.torso, |m| m.drum([15., 22.], [2.2; 2], SKIN.lighter(-0.8)));
        m.within(self.bones.head, |m| {
            m.ball(Vec3::ZERO, 6.7, SKIN);
            m.egg([1.4, 0., -2.4], [5., 5., 4.8], SKIN);
        });
    }

    pub(super) fn face(&self, m: &mut Model) {
        m.within(self.bones.head, |m| {
            for side in [-1., 1.] {
                m.block([5., side * 2.1, -2.2], [6.5, side * 3.2, 0.4], Ramp::Iron.glowing(1.));
                if self.build == Build::Female {
                    m.ball([4.4, side * 3.8, -3.5], 1., Ramp::Red.glowing(6.));
                }
            }
            m.block([5., -0.9, -4.9], [6., 0.9, -4.], Ramp::Skin.glowing(3.));
        });
    }

    pub(super) fn hair(&self, m: &mut Model, style: Hair, color: Ramp) {
        let hair = color.smooth(-0.3);
        m.within(self.bones.head, |m| {
            m.egg([-1.3, 0., 1.6], [7.1, 7.5, 6.7], hair);
            for (y, drop, shine) in [(-4.6, 1., -0.5), (-1.8, 2.4, 0.), (1.4, 1.8, -0.6), (4.4, 1.2, 0.)] {
                m.spindle([0., y * 0.4, 8.6], [7.6 - 0.09 * y * y, y * 1.1, drop], 2.2, hair.lighter(shine));
            }
            let length = if style == Hair::Long { 11. } else { 3.5 };
            for side in [-1., 1.] {
                m.spindle([0.5, side * 6., 4.], [1.5, side * 6.8, -length], 1.9, hair.lighter(-0.3));
            }
            match style {
                Hair::Tousled => {
                    for tip in [
                        [-3., -3., 11.],
                        [-7., 3., 9.],
                        [-10., -1., 3.],
                        [-8., 4., -4.],
                        [-8., -4., -4.],
                        [1., 3., 10.6],
                    ] {
                        let (tip, tuft) = (Vec3::from(tip), m.vary(hair, 0.5));
                        m.rod(tip * 0.5, tip, [3.2, 0.6], tuft);
                    }
                }
                Hair::Long => {
                    for (y, shine) in [(-4.4, 0.), (-1.5, 0.5), (1.5, -0.3), (4.4, 0.4)] {
                        m.spindle([-4.5, y, 5.], [-6.5, y * 1.1, -15.], 3.1, hair.lighter(shine));
                    }
                }
                Hair::Ponytail => {
                    m.ball([-7.4, 0., 5.], 2.3, Ramp::Red.smooth(0.5));
                    m.limb([-9.5, 0., 5.5], [-11.5, 1., -1.], [2.6, 3.], hair);
                    m.rod([-11.5, 1., -1.], [-10., 2., -11.], [3., 0.7], hair);
                }
                Hair::Bun => m.ball([-5., 0., 8.], 3.9, hair.lighter(0.3)),
            }
        });
    }

    pub(super) fn beard(&self, m: &mut Model, color: Ramp) {
        m.within(self.bones.head * moved([3.4, 0., -6.]), |m| m.egg(Vec3::ZERO, [3.8, 4.4, 4.2], color.fibrous(0.)));
    }
}
