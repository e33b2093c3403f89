use std::collections::BTreeMap;

use dark_ages_protocol::server::{DisplayAisling, DisplayPublicMessage, MapInfo, ServerMessage, VisibleEntity};
use dark_ages_protocol::types::{Direction, PublicMessageType, ServerMessageType};
use dark_ages_protocol::{ClientPacket, ServerPacket};
use lanthorn_core::geometry::Point;
use lanthorn_core::state::Traced;

use super::Moment;
use super::chat::{Chat, Line, Voice};
use super::entity::{Body, Entity, Form};
use super::hero::Hero;

/// What one connection has been told of the world.
#[derive(Clone, Default)]
pub(crate) struct Visit {
    pub map: Option<Traced<MapInfo>>,
    /// Whether the map's rows may still come: the client asked for them, or has not had its chance to.
    pub awaits_map: bool,
    asked_for_map: bool,
    pub hero: Hero,
    /// Everything in view but the hero, by id.
    pub entities: BTreeMap<u32, Entity>,
    pub chat: Chat,
}

impl Visit {
    /// A capture that starts mid-play has no map, so any sign of the world counts.
    pub(super) fn is_in_world(&self) -> bool {
        let hero = &self.hero;
        self.map.is_some()
            || hero.confirmed.is_some()
            || hero.vitality.is_some()
            || !self.entities.is_empty()
            || !self.chat.log.is_empty()
    }

    pub(crate) fn is_occupied(&self, tile: Point) -> bool {
        self.entities.values().any(|entity| entity.body.tile == tile && entity.form.is_in_the_way())
    }

    pub(super) fn send(&mut self, packet: ClientPacket, now: Moment) {
        match packet {
            ClientPacket::ClientRedirected(ticket) => self.hero.name = now.set(ticket.name),
            ClientPacket::ClientWalk(walk) => self.hero.predict(walk.direction, now),
            // The server does not echo one's own turns.
            ClientPacket::Turn(turn) => self.hero.entity.turn(turn.direction, now),
            ClientPacket::MapDataRequest(_) => (self.asked_for_map, self.awaits_map) = (true, true),
            _ => {}
        }
    }

    pub(super) fn receive(&mut self, packet: ServerPacket, now: Moment) {
        match packet {
            ServerPacket::UserId(user) => {
                self.hero.id = Some(now.set(user.id));
                self.hero.entity.turn(user.direction, now);
                self.entities.remove(&user.id);
            }
            ServerPacket::MapInfo(info) => self.enter(info, now),
            ServerPacket::MapLoadComplete(_) => self.awaits_map = self.asked_for_map,
            ServerPacket::Location(location) => self.hero.place(location.position, now),
            ServerPacket::ClientWalkResponse(answer) => self.hero.confirm(&answer, now),
            ServerPacket::Attributes(attributes) => self.hero.update(attributes, now),
            ServerPacket::AddItemToPane(added) => _ = self.hero.inventory.insert(added.item.slot, now.set(added.item)),
            ServerPacket::RemoveItemFromPane(removed) => _ = self.hero.inventory.remove(&removed.slot),
            ServerPacket::DisplayAisling(aisling) => self.show_aisling(aisling, now),
            ServerPacket::DisplayVisibleEntities(shown) => {
                shown.visible_objects.into_iter().for_each(|entity| self.show(entity, now))
            }
            ServerPacket::RemoveEntity(removed) => _ = self.entities.remove(&removed.source_id),
            ServerPacket::CreatureWalk(walk) => {
                if let Some(entity) = self.entities.get_mut(&walk.source_id) {
                    entity.body = now.set(Body::stepping(walk.old_point, walk.direction, now.time));
                }
            }
            ServerPacket::CreatureTurn(turn) => {
                self.anyone(turn.source_id).into_iter().for_each(|it| it.turn(turn.direction, now))
            }
            ServerPacket::DisplayPublicMessage(message) => self.hear_talk(message, now),
            ServerPacket::ServerMessage(message) => self.hear_server(message, now),
            _ => {}
        }
    }

    /// A warp, even within one map, removes nothing that was in view. What still is there gets sent again.
    fn enter(&mut self, info: MapInfo, now: Moment) {
        if self.map.as_deref() != Some(&info) {
            (self.asked_for_map, self.awaits_map) = (false, true);
        }
        self.map = Some(now.set(info));
        self.entities.clear();
    }

    fn show_aisling(&mut self, aisling: DisplayAisling, now: Moment) {
        let is_hero = self.hero.is(aisling.id);
        if is_hero && !aisling.name.is_empty() {
            self.hero.name = now.set(aisling.name.clone());
        }
        // The server's idea of the hero's place is older than the steps that it has yet to answer.
        let is_ahead = is_hero && !self.hero.in_flight.is_empty();
        let entity = if is_hero { &mut self.hero.entity } else { self.entities.entry(aisling.id).or_default() };
        if !is_ahead {
            entity.body = now.set(entity.body.placed(aisling.position, aisling.direction));
        }
        entity.form = now.set(Form::of_aisling(aisling));
    }

    fn show(&mut self, shown: VisibleEntity, now: Moment) {
        let direction = shown.creature.as_ref().map(|creature| creature.direction).unwrap_or_default();
        let entity = self.entities.entry(shown.id).or_default();
        entity.body = now.set(entity.body.placed(shown.position, direction));
        entity.form = now.set(Form::of_visible(shown));
    }

    fn hear_talk(&mut self, message: DisplayPublicMessage, now: Moment) {
        let voice = if message.public_message_type == PublicMessageType::Shout { Voice::Shout } else { Voice::Talk };
        let line = Line { text: message.message, voice, time: now.time };
        if let Some(speaker) = self.anyone(message.source_id) {
            speaker.speech = Some(line.clone());
        }
        if message.public_message_type != PublicMessageType::Chant {
            self.chat.hear(line, now);
        }
    }

    fn hear_server(&mut self, message: ServerMessage, now: Moment) {
        use ServerMessageType as Type;
        let voice = match message.server_message_type {
            Type::Whisper | Type::GroupChat | Type::GuildChat => Voice::Whisper,
            Type::OrangeBar1 | Type::OrangeBar2 | Type::OrangeBar3 | Type::OrangeBar5 => Voice::Server,
            Type::ActiveMessage | Type::AdminMessage => Voice::Server,
            _ => return,
        };
        if !message.message.trim().is_empty() {
            self.chat.hear(Line { text: message.message, voice, time: now.time }, now);
        }
    }

    fn anyone(&mut self, id: u32) -> Option<&mut Entity> {
        if self.hero.is(id) { Some(&mut self.hero.entity) } else { self.entities.get_mut(&id) }
    }
}

impl Entity {
    fn turn(&mut self, direction: Direction, now: Moment) {
        self.body = now.set(Body { direction, ..*self.body });
    }
}
