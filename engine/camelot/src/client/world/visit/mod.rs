//! What one connection has been told.

mod entities;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use glam::Vec2;
use lanthorn_core::clock::Time;
use lanthorn_core::journal::EventIndex;
use lanthorn_core::state::{Occasion, Traced};

use super::entity::{Encoding, Entity, Kind, Look, Report};
use super::{Desk, Track};
use crate::formats::zones::Zones;
use crate::place::{Bearing, RegionPoint};
use crate::protocol::client::{PlayerHeadingUpdate, PositionUpdate};
use crate::protocol::server::*;
use crate::protocol::{ClientPacket, ServerPacket};

/// How far a server tells of what happens, in units.
const RANGE: f32 = 6000.0;
const CHAT_LINES: usize = 200;

#[derive(Clone, Default)]
pub(crate) struct Visit {
    pub zones: Arc<Zones>,
    pub region: Traced<u16>,
    /// When the player came into it.
    pub entered: Time,
    pub player: Option<Entity>,
    /// The last event in which the server put the player somewhere.
    pub placed_by: Option<EventIndex>,
    pub hero: Hero,
    pub chat: VecDeque<Traced<Line>>,
    /// Whether it has been sent to another region, and is not in that yet.
    pub is_in_transit: bool,
    /// Those who have moved without having been introduced, and when they last did.
    pub strangers: BTreeMap<Stranger, Time>,
    pub desk: Desk,
    /// Those that are out of range too.
    entities: BTreeMap<u16, Arc<Entity>>,
    /// By door id.
    doors: BTreeMap<u32, Traced<Swing>>,
    /// The corners of zones that `zones.csv` lacks.
    guessed_corners: BTreeMap<u16, Vec2>,
    /// The name and model in each slot of the account.
    characters: BTreeMap<u8, (String, u16)>,
    slot: u8,
}

/// What only the player's own character has.
#[derive(Clone, Default)]
pub(crate) struct Hero {
    pub session_id: u16,
    pub status: Option<Traced<CharacterStatusUpdate>>,
    pub gold: Option<Traced<u32>>,
    /// In percent.
    pub top_speed: Option<Traced<u16>>,
    pub target: Option<Traced<u16>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub kind: ChatKind,
    pub text: Arc<str>,
    pub since: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stranger {
    Session(u16),
    Object(u16),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Swing {
    pub is_open: bool,
    /// `None` where it has been so for as long as is known.
    pub since: Option<Time>,
}

pub(super) fn place_name(zones: &Zones, region: u16, point: RegionPoint) -> String {
    zones.at(region, point).map_or_else(|| format!("Region {region}"), |zone| zone.name.clone())
}

impl Visit {
    /// All that the player can see at `time`, but itself.
    pub(crate) fn in_view(&self, time: Time) -> impl Iterator<Item = &Entity> {
        let here = self.player.as_ref().map(|player| player.track().at(time));
        let is_near = move |it: &&Entity| here.is_some_and(|here| it.track().at(time).distance(here) <= RANGE);
        self.entities.values().map(|it| &**it).filter(|it| it.left.is_none()).filter(is_near)
    }

    /// Those that a packet has put far out of range. A server tells only of what is near, so something is wrong.
    pub(crate) fn strays(&self, time: Time) -> impl Iterator<Item = &Entity> {
        let here = self.player.as_ref().map(|player| player.track().at(time));
        let is_stray =
            move |it: &&Entity| it.is_stray && here.is_some_and(|here| it.track().from.distance(here) > RANGE);
        self.entities.values().map(|it| &**it).filter(is_stray)
    }

    /// The player too.
    pub(crate) fn everyone(&self, time: Time) -> impl Iterator<Item = &Entity> {
        self.player.iter().chain(self.in_view(time))
    }

    pub(crate) fn swing_of(&self, entity: &Entity) -> Option<&Traced<Swing>> {
        let Kind::Door { door_id } = entity.look.kind else { return None };
        self.doors.get(&door_id)
    }

    pub(crate) fn is_open(&self, entity: &Entity) -> bool {
        self.swing_of(entity).is_some_and(|swing| swing.is_open)
    }

    /// The id of the zone that `point` is over, by the list or else by a guess.
    pub(crate) fn zone_at(&self, point: RegionPoint) -> Option<u16> {
        let is_over = |corner: &Vec2| (point.on_map() - corner).to_array().iter().all(|it| (0.0..65536.0).contains(it));
        let guessed = || self.guessed_corners.iter().find(|(_, corner)| is_over(corner)).map(|(zone, _)| *zone);
        self.zones.at(*self.region, point).map(|zone| zone.id).or_else(guessed)
    }

    pub(crate) fn place_name(&self, point: RegionPoint) -> String {
        place_name(&self.zones, *self.region, point)
    }

    pub(super) fn receive(&mut self, packet: ServerPacket, now: Occasion) {
        match packet {
            ServerPacket::SessionID(it) => self.hero.session_id = it.session_id,
            ServerPacket::CharacterOverview1126(it) => {
                for (place, character) in (0..10).zip(it.slots).filter_map(|(place, it)| Some((place, it.character?))) {
                    let slot = (character.realm.number().clamp(1, 3) - 1) * 10 + place;
                    self.characters.insert(slot, (character.name, character.model));
                }
            }
            ServerPacket::PositionAndObjectID(it) => self.enter(&it, now),
            ServerPacket::RegionChanged(_) => {
                self.forget_all();
                self.is_in_transit = true;
            }
            ServerPacket::GameOpenReply(_) => self.is_in_transit = false,
            ServerPacket::VariousUpdate(VariousUpdate { sheet: Some(sheet), .. }) => {
                if let Some((player, first)) = self.player.as_mut().zip(sheet.into_iter().next()) {
                    player.look = now.set(Look { name: first.text, level: first.number, ..Look::clone(&player.look) });
                }
            }
            ServerPacket::CharacterStatusUpdate(it) => self.hero.status = Some(now.set(it)),
            ServerPacket::MoneyUpdate(it) => {
                let gold = (u32::from(it.mithril) * 1000 + u32::from(it.platinum)).saturating_mul(1000);
                self.hero.gold = Some(now.set(gold.saturating_add(it.gold.into())));
            }
            ServerPacket::MaxSpeed(it) => self.hero.top_speed = Some(now.set(it.percent)),
            ServerPacket::Message(Message { kind, text }) if kind != ChatKind::Social => {
                let text = text.strip_prefix("@@").or(text.strip_prefix("##")).unwrap_or(&text).trim_end().into();
                self.chat.drain(..(self.chat.len() + 1).saturating_sub(CHAT_LINES));
                self.chat.push_back(now.set(Line { kind, text, since: now.time }));
            }
            other => self.see(other, now),
        }
    }

    /// A server does not echo the player's own moves, so these are the only word on them.
    pub(super) fn send(&mut self, packet: ClientPacket, now: Occasion) {
        match packet {
            ClientPacket::WorldInitRequest(it) if self.player.is_none() => self.slot = it.slot,
            ClientPacket::PlayerTarget(it) => self.hero.target = (it.id != 0).then(|| now.set(it.id)),
            ClientPacket::PositionUpdate(PositionUpdate { movement }) => {
                let Some(mut report) = entities::report_of(&movement, now.time) else { return };
                report.track = report.track.turning(f32::from(self.desk.turning).to_radians());
                // A capture that starts in mid-play has no other word of the player.
                let unnamed =
                    || Entity::new(movement.id, Look::of_player(movement.session_id, String::new(), 0), report, now);
                self.player.get_or_insert_with(unnamed).move_on(report, now);
                self.forget_the_far(now.time);
            }
            ClientPacket::PlayerHeadingUpdate(PlayerHeadingUpdate { turn }) => {
                self.player.iter_mut().for_each(|player| player.face(turn.heading, now));
            }
            _ => {}
        }
    }

    fn enter(&mut self, entry: &PositionAndObjectID, now: Occasion) {
        let Some(at) = entry.at.point() else { return };
        if self.player.is_none() || *self.region != entry.region {
            self.forget_all();
            self.guessed_corners.clear();
            (self.region, self.entered) = (now.set(entry.region), now.time);
        }
        let (name, model) = self.characters.get(&self.slot).cloned().unwrap_or_default();
        let look = self.player.take().map(|it| Look::clone(&it.look));
        let look = look.unwrap_or_else(|| Look::of_player(self.hero.session_id, name, model));
        let track = Track::standing(at, Bearing::new(entry.heading), now.time);
        let report = Report { opcode: PositionAndObjectID::OPCODE, encoding: Encoding::Floats(at, None), track };
        (self.player, self.placed_by) = (Some(Entity::new(entry.id, look, report, now)), Some(now.index));
    }

    fn forget_all(&mut self) {
        (self.entities, self.doors, self.strangers, self.hero.target) = Default::default();
    }
}
