use std::time::Duration;

use dark_ages_protocol::server::{DisplayAisling, Look, VisibleEntity};
use dark_ages_protocol::types::{CreatureType, Direction, EntityKind};
use lanthorn_core::clock::Time;
use lanthorn_core::geometry::Point;
use lanthorn_core::state::Traced;

use super::chat::Line;

/// How long one step takes.
pub(crate) const STEP_TIME: Duration = Duration::from_millis(400);

/// Something on the map.
#[derive(Clone, Default)]
pub(crate) struct Entity {
    pub body: Traced<Body>,
    pub form: Traced<Form>,
    /// The last thing that it said.
    pub speech: Option<Line>,
}

/// Where something is, and how it got there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Body {
    pub tile: Point,
    pub direction: Direction,
    /// The tile that its last step left, and when.
    pub last_step: Option<(Point, Time)>,
}

impl Body {
    pub(super) fn standing(tile: Point, direction: Direction) -> Self {
        Self { tile, direction, last_step: None }
    }

    pub(super) fn stepping(from: Point, direction: Direction, time: Time) -> Self {
        Self { tile: from + direction.step(), direction, last_step: Some((from, time)) }
    }

    /// While a step is under way: the tile that it left, and how far it has got, from 0 to 1.
    pub(crate) fn stride_at(&self, time: Time) -> Option<(Point, f32)> {
        let (from, started) = self.last_step?;
        Some((from, time.since(started).div_duration_f32(STEP_TIME))).filter(|(_, progress)| *progress < 1.0)
    }

    /// The same body at `tile`. A step that already ends there is not cut short.
    pub(super) fn placed(self, tile: Point, direction: Direction) -> Self {
        if tile == self.tile { Self { direction, ..self } } else { Self::standing(tile, direction) }
    }
}

/// What something is and looks like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// A player. With neither a look nor a disguise it is hidden.
    Aisling {
        name: String,
        look: Option<Look>,
        disguise: Option<u16>,
    },
    Creature {
        name: String,
        sprite: u16,
        kind: CreatureType,
    },
    Item {
        sprite: u16,
        dye: u8,
    },
}

impl Default for Form {
    fn default() -> Self {
        Self::Aisling { name: String::new(), look: None, disguise: None }
    }
}

impl Form {
    pub(super) fn of_aisling(aisling: DisplayAisling) -> Self {
        Self::Aisling {
            name: aisling.name,
            look: aisling.look,
            disguise: aisling.disguise.map(|disguise| disguise.sprite),
        }
    }

    pub(super) fn of_visible(entity: VisibleEntity) -> Self {
        match entity.creature.filter(|_| entity.kind == EntityKind::Creature) {
            Some(creature) => {
                Self::Creature { name: creature.name, sprite: entity.sprite, kind: creature.creature_type }
            }
            None => Self::Item { sprite: entity.sprite, dye: entity.color.number() },
        }
    }

    /// Only players and merchants are sent with one.
    pub(crate) fn name(&self) -> Option<&str> {
        match self {
            Self::Aisling { name, .. } | Self::Creature { name, .. } if !name.is_empty() => Some(name),
            _ => None,
        }
    }

    pub(crate) fn is_in_the_way(&self) -> bool {
        !matches!(self, Self::Item { .. } | Self::Creature { kind: CreatureType::WalkThrough, .. })
    }
}
