//! People and creatures.

use std::time::Duration;

use lanthorn_core::state::{Occasion, Timed, Traced};
use lanthorn_core::terrain::{Heading, Spot};

use super::visit::tiles_between;
use crate::protocol::server::{Animation, Figure, Gauge};
use crate::protocol::types::{Facing, MobileFlag, Notoriety};

const LIVING_BODIES: [u16; 2] = [400, 401];
const GHOST_BODIES: [u16; 2] = [402, 403];
const WALKING_STEP: Duration = Duration::from_millis(400);

/// Where a mobile stands, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pose {
    pub spot: Spot,
    pub heading: Heading,
    pub running: bool,
}

impl Pose {
    pub(super) fn new(spot: Spot, facing: &Facing) -> Self {
        Self { spot, heading: facing.direction.into(), running: facing.running }
    }

    pub(super) fn of(figure: &Figure) -> Self {
        Self::new(figure.position.spot(), &figure.facing)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Look {
    pub body: u16,
    pub hue: u16,
    pub flags: u8,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Mobile {
    /// The player's is the predicted one.
    pub pose: Traced<Pose>,
    /// Where its latest step began, unless it has been put somewhere since.
    pub stride: Option<Traced<Timed<Spot>>>,
    pub look: Traced<Look>,
    pub notoriety: Traced<Notoriety>,
    pub name: Option<Traced<String>>,
    /// The name with its job, from a paperdoll or a label.
    pub title: Option<Traced<String>>,
    pub hits: Option<Traced<Gauge>>,
    pub gesture: Option<Traced<Timed<Animation>>>,
}

impl Mobile {
    /// How long one step takes. Running halves it, and so does riding.
    pub(crate) fn step_time(is_running: bool, is_mounted: bool) -> Duration {
        WALKING_STEP / (1 << (u32::from(is_running) + u32::from(is_mounted)))
    }

    pub(crate) fn has(&self, flag: MobileFlag) -> bool {
        self.look.flags & flag.number() != 0
    }

    pub(crate) fn is_ghost(&self) -> bool {
        GHOST_BODIES.contains(&self.look.body)
    }

    pub(crate) fn is_human(&self) -> bool {
        LIVING_BODIES.contains(&self.look.body) || self.is_ghost()
    }

    /// Slides it to a neighbouring tile, or puts it on any other.
    pub(super) fn move_to(&mut self, pose: Pose, now: Occasion) {
        let from = self.pose.spot;
        match tiles_between(from, pose.spot) {
            0 => {}
            1 => self.stride = Some(now.start(from)),
            _ => self.stride = None,
        }
        if pose != *self.pose {
            self.pose = now.set(pose);
        }
    }

    pub(super) fn put(&mut self, pose: Pose, now: Occasion) {
        (self.pose, self.stride) = (now.set(pose), None);
    }

    pub(super) fn dress(&mut self, look: Look, now: Occasion) {
        if look != *self.look {
            self.look = now.set(look);
        }
    }
}
