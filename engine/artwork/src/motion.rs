//! Which way something faces, and what it is doing.

use glam::Affine3A;

use crate::render::model::turned;

/// A direction on the map. North is towards the screen's upper right, and east towards its lower right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    /// Away from the viewer.
    North,
    /// Towards the viewer.
    East,
}

impl Facing {
    /// Turns a model that faces +X, with its right hand towards +Y. Either way that hand is the nearer one.
    pub(crate) fn frame(self) -> Affine3A {
        turned(match self {
            Self::North => -90.,
            Self::East => 0.,
        })
    }
}

/// An animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// At rest.
    Stand,
    /// At rest, and fidgeting in a loop.
    Idle,
    /// Two steps.
    Walk,
    /// Drawing back, then striking.
    Attack,
    /// Both hands up.
    Cheer,
    /// Blowing a kiss.
    Kiss,
    /// Waving.
    Wave,
}

impl Motion {
    /// The number of frames in one direction.
    pub const fn frames(self) -> usize {
        match self {
            Self::Stand | Self::Cheer => 1,
            Self::Attack | Self::Kiss | Self::Wave => 2,
            Self::Idle | Self::Walk => 4,
        }
    }

    /// Its frames in one direction.
    pub fn moments(self, facing: Facing) -> impl Iterator<Item = Moment> {
        (0..self.frames()).map(move |frame| Moment { facing, motion: self, frame })
    }
}

/// One frame of one animation in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub(crate) facing: Facing,
    pub(crate) motion: Motion,
    pub(crate) frame: usize,
}

impl Moment {
    /// How far forward the right leg is, and how far it is lifted, each from -1 to 1. The left leg does the opposite.
    pub(crate) fn stride(self) -> [f32; 2] {
        match self.motion {
            Motion::Walk => [[1., 0.], [0., -1.], [-1., 0.], [0., 1.]][self.frame],
            _ => [0., 0.],
        }
    }
}
