use std::collections::BTreeSet;

use dark_ages_protocol::client::ClientRedirected;
use dark_ages_protocol::server::{CreatureInfo, DisplayAisling, Look, VisibleEntity};
use dark_ages_protocol::server_end::ToClient;
use dark_ages_protocol::types::{BodySprite, CreatureType, Direction, EntityKind};
use lanthorn_core::clock::Time;
use lanthorn_core::geometry::Point;

use crate::content::{Gender, Looks, Place, Spawn};

/// An entity's id on the wire.
pub(super) type Id = u32;

/// Something that stands on a map.
pub(super) struct Actor {
    pub place: usize,
    pub tile: Point,
    pub direction: Direction,
    pub role: Role,
}

pub(super) enum Role {
    Player { name: String },
    Creature(Mind),
}

/// What a creature will do next.
pub(super) struct Mind {
    /// Which of its place's spawns it came from.
    pub spawn: usize,
    pub next_step: Time,
    /// When it will answer, and whom.
    pub answer: Option<(Time, Id)>,
    pub answers_given: usize,
}

/// A player's connection.
pub(super) struct Guest {
    pub ticket: ClientRedirected,
    pub to: ToClient,
    /// The actors that it has been shown.
    pub sees: BTreeSet<Id>,
    pub next_heartbeat: Time,
    pub unanswered_heartbeats: u8,
}

impl Actor {
    pub(super) fn spawn<'a>(&self, places: &'a [Place]) -> Option<&'a Spawn> {
        match &self.role {
            Role::Creature(mind) => Some(&places[self.place].spawns[mind.spawn]),
            Role::Player { .. } => None,
        }
    }

    pub(super) fn as_aisling(&self, id: Id, looks: Looks) -> Option<DisplayAisling> {
        let Role::Player { name } = &self.role else { return None };
        let look = Look {
            body_sprite: match looks.gender {
                Gender::Male => BodySprite::Male,
                Gender::Female => BodySprite::Female,
            },
            body_color: looks.skin.into(),
            face_sprite: looks.face,
            head_sprite: looks.head,
            head_color: looks.hair_color.into(),
            armor_sprite1: looks.armor,
            armor_sprite2: looks.armor,
            boots_sprite: looks.boots,
            boots_color: looks.boots_color.into(),
            weapon_sprite: looks.weapon,
            shield_sprite: looks.shield,
            ..Look::default()
        };
        let (position, direction) = (self.tile, self.direction);
        Some(DisplayAisling {
            id,
            position,
            direction,
            name: name.clone(),
            look: Some(look),
            ..DisplayAisling::default()
        })
    }

    pub(super) fn as_creature(&self, id: Id, places: &[Place]) -> Option<VisibleEntity> {
        let Spawn { species, is_merchant, .. } = self.spawn(places)?;
        let creature_type = if *is_merchant { CreatureType::Merchant } else { CreatureType::Normal };
        let creature = Some(CreatureInfo { direction: self.direction, creature_type, name: species.name.clone() });
        Some(VisibleEntity {
            id,
            position: self.tile,
            kind: EntityKind::Creature,
            sprite: species.sprite,
            creature,
            ..VisibleEntity::default()
        })
    }
}
