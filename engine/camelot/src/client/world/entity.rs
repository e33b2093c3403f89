//! Something that a server has put in view.

use glam::Vec2;
use lanthorn_core::clock::Time;
use lanthorn_core::state::Traced;

use super::Track;
use crate::client::Source;
use crate::formats::figures::ModelId;
use crate::place::{RegionPoint, ZonePoint};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Npc,
    Player { session_id: u16 },
    Object,
    Door { door_id: u32 },
    Siege,
}

impl Kind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Npc => "npc",
            Self::Player { .. } => "player",
            Self::Object => "object",
            Self::Door { .. } => "door",
            Self::Siege => "moving_object",
        }
    }

    pub(crate) fn source(self) -> Source {
        match self {
            Self::Npc => Source::Npcs,
            Self::Player { .. } => Source::Players,
            _ => Source::Objects,
        }
    }
}

/// What the packet that created it said.
#[derive(Clone, Debug)]
pub(crate) struct Look {
    pub kind: Kind,
    pub name: String,
    pub guild: String,
    pub model: u16,
    /// 50 is the model's own.
    pub size: u8,
    pub level: u8,
    pub is_flying: bool,
    pub is_peaceful: bool,
}

impl Look {
    pub(super) fn of(kind: Kind, name: String, model: u16) -> Self {
        Self { kind, name, guild: String::new(), model, size: 50, level: 0, is_flying: false, is_peaceful: false }
    }

    /// A player's model has its size in two bits, from short to tall.
    pub(super) fn of_player(session_id: u16, name: String, model: u16) -> Self {
        let size = [50, 47, 50, 53][usize::from(model >> 11 & 3)];
        Self { size, ..Self::of(Kind::Player { session_id }, name, model & 0x7FF) }
    }
}

/// How a zone's corner is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Corner {
    Listed(Vec2),
    /// From where something was before, since corners lie on multiples of 8192.
    Guessed(Vec2),
}

impl Corner {
    pub(crate) fn place(self) -> Vec2 {
        let (Self::Listed(place) | Self::Guessed(place)) = self;
        place
    }
}

/// A place as a packet had it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Encoding {
    /// With the zone that the packet names beside it.
    Floats(RegionPoint, Option<u16>),
    Integers(RegionPoint),
    ZoneLocal(ZonePoint, Corner),
}

/// The latest word on where it is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Report {
    pub opcode: u8,
    pub encoding: Encoding,
    pub track: Track,
}

#[derive(Clone, Debug)]
pub(crate) struct Entity {
    pub id: u16,
    pub look: Traced<Look>,
    pub report: Traced<Report>,
    pub health: Option<Traced<u8>>,
    pub appeared: Time,
    /// When it went out of range. No packet says so, and only a packet brings it back.
    pub left: Option<Time>,
    /// Whether its packet put it far beyond the range.
    pub is_stray: bool,
}

impl Entity {
    pub(crate) fn model_id(&self) -> ModelId {
        let Look { kind, model, .. } = *self.look;
        if kind.source() == Source::Objects { ModelId::Object(model) } else { ModelId::Character(model) }
    }

    pub(crate) fn track(&self) -> &Track {
        &self.report.track
    }
}
