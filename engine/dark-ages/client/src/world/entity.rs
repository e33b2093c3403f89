use std::time::Duration;

use dark_ages_protocol::server::{BodyAnimation, DisplayAisling, Look, VisibleEntity};
use dark_ages_protocol::types::{CreatureType, Direction, EntityKind, LanternSize, Motion, NameTagStyle};
use lanthorn_core::clock::Time;
use lanthorn_core::geometry::Point;
use lanthorn_core::journal::EventIndex;
use lanthorn_core::state::{Occasion, Timed, Traced};

use super::chat::Line;

/// How long one step takes.
pub(crate) const STEP_TIME: Duration = Duration::from_millis(400);

/// Whether it is a face that is made, and no movement of the body.
pub(crate) fn is_emote(motion: Motion) -> bool {
    matches!(motion.number(), 9..=17 | 23..=44)
}

/// Packets that come this close together were sent at once.
const VOLLEY: Duration = Duration::from_millis(50);

/// Something on the map.
#[derive(Clone, Default)]
pub(crate) struct Entity {
    pub body: Traced<Body>,
    pub form: Traced<Form>,
    /// The last thing that it said.
    pub speech: Option<Line>,
    pub chant: Option<Timed<String>>,
    /// The last movement of its body.
    pub gesture: Option<Traced<Timed<Gesture>>>,
    /// The last face that it made, which goes on whatever the body does.
    pub emote: Option<Traced<Timed<Motion>>>,
    /// In percent.
    pub health: Option<Traced<Timed<u8>>>,
    /// The last few effects on it, oldest first.
    pub effects: Vec<Timed<Effect>>,
}

impl Entity {
    const EFFECTS_KEPT: usize = 4;

    pub(super) fn turn(&mut self, direction: Direction, now: Occasion) {
        self.body = now.set(Body { direction, ..*self.body });
    }

    pub(super) fn perform(&mut self, packet: &BodyAnimation, now: Occasion) {
        let motion = packet.body_animation;
        // One blow can be several skills, each with its motion. The first is the one that shows.
        let is_busy =
            self.body.stride_at(now.time).is_some() || self.gesture.is_some_and(|it| it.age(now.time) < VOLLEY);
        match motion.number() {
            0 => {}
            _ if is_emote(motion) => self.emote = Some(now.set(now.timed(motion))),
            _ if is_busy => {}
            _ => self.gesture = Some(now.set(now.timed(Gesture { motion, speed: packet.animation_speed }))),
        }
    }

    /// An effect that is playing already starts again.
    pub(super) fn play(&mut self, effect: Timed<Effect>) {
        self.effects.retain(|earlier| earlier.value.number != effect.value.number);
        self.effects.drain(..self.effects.len().saturating_sub(Self::EFFECTS_KEPT - 1));
        self.effects.push(effect);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gesture {
    pub motion: Motion,
    /// Hundredths of a second for each frame, or 0 for the usual.
    pub speed: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Effect {
    pub number: u16,
    /// The time that each frame shows for, unless the art has its own.
    pub frame_ms: u16,
    pub set_by: EventIndex,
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
    Aisling(Aisling),
    Creature { name: String, sprite: u16, kind: CreatureType },
    Item { sprite: u16, dye: u8 },
}

/// A player. With neither a look nor a disguise it is hidden.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Aisling {
    pub name: String,
    pub look: Option<Look>,
    /// The sprite of the creature that it looks like.
    pub disguise: Option<u16>,
    pub name_tag: NameTagStyle,
    /// The title of the group that it recruits for.
    pub group_box: String,
}

impl Default for Form {
    fn default() -> Self {
        Self::Aisling(Aisling::default())
    }
}

impl Form {
    pub(super) fn of_aisling(aisling: DisplayAisling) -> Self {
        Self::Aisling(Aisling {
            name: aisling.name,
            look: aisling.look,
            disguise: aisling.disguise.map(|disguise| disguise.sprite),
            name_tag: aisling.name_tag_style,
            group_box: aisling.group_box_text,
        })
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
            Self::Aisling(Aisling { name, .. }) | Self::Creature { name, .. } if !name.is_empty() => Some(name),
            _ => None,
        }
    }

    /// The creature that it is, or looks like.
    pub(crate) fn creature_sprite(&self) -> Option<u16> {
        match self {
            Self::Aisling(aisling) => aisling.disguise,
            Self::Creature { sprite, .. } => Some(*sprite),
            Self::Item { .. } => None,
        }
    }

    /// The packet of a creature form has no room for a lantern, so it is given a small one.
    pub(crate) fn lantern(&self) -> LanternSize {
        match self {
            Self::Aisling(Aisling { disguise: Some(_), .. }) => LanternSize::Small,
            Self::Aisling(Aisling { look: Some(look), .. }) => look.lantern_size,
            _ => LanternSize::None,
        }
    }

    pub(crate) fn is_in_the_way(&self) -> bool {
        !matches!(self, Self::Item { .. } | Self::Creature { kind: CreatureType::WalkThrough, .. })
    }
}
