//! Hats, and what people carry.

use glam::Vec3;

use super::Figure;
use crate::ramp::Ramp;
use crate::render::Model;
use crate::render::model::{moved, pitched, scaled, turned};
use crate::things::street;

/// Something in a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Held {
    /// A lit lantern, in the right hand.
    Lantern,
    /// A sword, in the right hand.
    Sword,
    /// A round shield, on the left arm.
    Shield,
    /// A lantern on a tall staff, in the left hand.
    LanternStaff,
    /// A pitchfork, in the left hand.
    Pitchfork,
    /// A basket of apples, in the right hand.
    Basket,
}

#[derive(Clone, Copy)]
pub(crate) enum Hat {
    Straw,
    Helmet,
}

impl Figure {
    pub(super) fn held(&self, m: &mut Model, held: Held) {
        let [left, right] = self.bones.arms;
        let (wood, steel) = (Ramp::Wood.smooth(0.), Ramp::Iron.smooth(2.));
        // All but the sword stay upright whatever the arm does.

        match held {
            Held::Lantern => m.within(moved(right.end + Vec3::new(1., 1.5, -16.)) * scaled(0.64), street::lantern),
            Held::Sword => m.within(right.tip * moved([0., 0., -1.]) * pitched(100.), |m| {
                m.drum([-3.5, 3.], [1.; 2], Ramp::Timber.smooth(0.));
                m.block([-4., -0.9, 2.4], [4., 0.9, 3.8], Ramp::Straw.smooth(1.));
                m.drum([3.8, 24.], [1.7, 0.8], steel);
            }),
            Held::Shield => m.within(moved(left.middle.midpoint(left.end)) * turned(-40.) * pitched(90.), |m| {
                m.drum([2., 3.2], [8.6; 2], steel);
                m.drum([1.8, 3.6], [7.2; 2], Ramp::Red.smooth(0.));
                m.ball([0., 0., 3.4], 2.2, Ramp::Straw.smooth(1.));
            }),
            Held::LanternStaff => m.within(moved(left.end + Vec3::new(2., -1.5, 0.)), |m| {
                m.drum([-22., 32.], [1.1; 2], wood);
                m.within(moved([0., 0., 31.]) * scaled(0.66), street::lantern);
            }),
            Held::Pitchfork => m.within(moved(left.end + Vec3::new(2., -1.5, 0.)) * turned(-45.), |m| {
                m.drum([-22., 22.], [1.1; 2], wood);
                m.rod([-4., 0., 22.], [4., 0., 22.], [0.9; 2], steel);
                [-4., 0., 4.].into_iter().for_each(|x| m.rod([x, 0., 22.], [x, 0., 32.], [0.7, 0.5], steel));
            }),
            Held::Basket => m.within(moved(right.end + Vec3::new(1., 2.5, -11.)), |m| {
                m.drum([0., 6.], [4., 5.6], Ramp::Straw.mottled(0.));
                for [x, y] in [[-2.2, 0.], [2., -1.8], [1.4, 2.2]] {
                    m.ball([x, y, 6.6], 2.1, Ramp::Red.smooth(0.6));
                }
            }),
        }
    }

    pub(super) fn hat(&self, m: &mut Model, hat: Hat) {
        m.within(self.bones.head * pitched(-8.), |m| match hat {
            Hat::Straw => {
                m.drum([4., 6.], [12., 7.5], Ramp::Straw.mottled(0.4));
                m.drum([5., 7.8], [7.9; 2], Ramp::Red.smooth(-0.5));
                m.egg([0., 0., 7.], [7.4, 7.4, 5.4], Ramp::Straw.mottled(0.4));
            }
            Hat::Helmet => {
                m.drum([3., 4.8], [10., 8.], Ramp::Iron.smooth(1.));
                m.egg([-0.5, 0., 5.], [8., 8., 6.6], Ramp::Iron.smooth(1.3));
                m.spindle([1., 0., 11.], [-9., 0., 14.], 2.2, Ramp::Red.smooth(0.3));
            }
        });
    }
}
