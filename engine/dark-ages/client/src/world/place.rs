use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use dark_ages_formats::map::{Cell, Map};
use dark_ages_protocol::server::{Door, DoorInfo, MapInfo};
use dark_ages_protocol::types::{Daylight, MapFlag};
use lanthorn_core::clock::Time;
use lanthorn_core::geometry::Point;
use lanthorn_core::state::{Occasion, Timed, Traced};

use super::entity::Effect;

/// How long an effect lasts is up to its art, which the world does not read. None lasts this long.
const EFFECT_KEPT_FOR: Duration = Duration::from_secs(30);
const EFFECTS_KEPT: usize = 256;
/// A server sends the light level just after the map.
const LEVEL_CARRIED_FOR: Duration = Duration::from_secs(1);

/// What has happened to the map since the hero came to it.
#[derive(Clone, Default)]
pub(crate) struct Place {
    pub light_level: Option<Traced<Daylight>>,
    /// The last map's level, and when that map was left.
    earlier_level: Option<Timed<Daylight>>,
    /// The doors that the server has told of, by tile.
    pub doors: BTreeMap<Point, Traced<DoorInfo>>,
    /// The effects on tiles, oldest first.
    pub effects: VecDeque<(Point, Timed<Effect>)>,
}

impl Place {
    /// What the next map starts with.
    pub(super) fn left(&self, now: Occasion) -> Self {
        Self {
            earlier_level: self.light_level.map(|level| now.timed(*level)).or(self.earlier_level),
            ..Self::default()
        }
    }

    /// The last map's level, for the moment until this one's comes, so that no daylight flashes between two nights.
    pub(crate) fn carried_level(&self, time: Time) -> Option<Daylight> {
        self.earlier_level.filter(|level| level.age(time) < LEVEL_CARRIED_FOR).map(|level| level.value)
    }

    /// The cell of `map` at `tile`, with its door as the server last had it.
    pub(crate) fn cell(&self, map: &Map, tile: Point) -> Option<Cell> {
        let cell = map.cell(tile)?;
        Some(self.doors.get(&tile).map_or(cell, |door| cell.with_door(door.closed)))
    }

    pub(super) fn set_doors(&mut self, packet: Door, now: Occasion) {
        self.doors.extend(packet.doors.into_iter().map(|door| (door.position, now.set(door))));
    }

    pub(super) fn play(&mut self, tile: Point, effect: Timed<Effect>) {
        self.effects.retain(|(_, earlier)| earlier.age(effect.since) < EFFECT_KEPT_FOR);
        super::push_bounded(&mut self.effects, (tile, effect), EFFECTS_KEPT);
    }
}

/// What a map's flags say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Climate {
    pub sky: Sky,
    pub has_snow_tiles: bool,
    pub forbids_tab_map: bool,
}

/// The low half of a map's flags, which is a number and not a set of bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sky {
    #[default]
    Clear,
    Snow,
    Rain,
    Dark,
}

impl Climate {
    pub(crate) fn of(info: &MapInfo) -> Self {
        let has = |flag: MapFlag| info.flags & flag.number() != 0;
        let sky = match info.flags & 0x0f {
            1 => Sky::Snow,
            2 => Sky::Rain,
            3 => Sky::Dark,
            _ => Sky::Clear,
        };
        Self { sky, has_snow_tiles: has(MapFlag::SnowTileset), forbids_tab_map: has(MapFlag::NoTabMap) }
    }
}
