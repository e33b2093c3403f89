use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use dark_ages_protocol::link::Note;
use dark_ages_protocol::server::{
    Animation, DisplayAisling, DisplayPublicMessage, MapInfo, ServerMessage, VisibleEntity,
};
use dark_ages_protocol::types::{ClientGroupSwitch, PublicMessageType, ServerMessageType};
use dark_ages_protocol::{ClientPacket, ServerPacket};
use lanthorn_core::geometry::Point;
use lanthorn_core::input::Action;
use lanthorn_core::state::{Occasion, Timed, Traced};

use super::chat::{Chat, Line, Voice};
use super::desk::Desk;
use super::entity::{Aisling, Body, Effect, Entity, Form};
use super::entrance::Entrance;
use super::hero::Hero;
use super::interface::Interface;
use super::panel::Panel;
use super::place::Place;
use super::popups::Popups;
use super::social::Social;
use super::sounds::Sounds;
use super::user_options::UserOptions;

/// Longer than any dissolve, and than the effect of the blow that killed.
const DEPARTED_FOR: Duration = Duration::from_secs(4);
const DEPARTED_KEPT: usize = 64;
/// Many times what a view has room for. Newcomers beyond it are left out.
const MOST_ENTITIES: usize = 10_000;

/// What one connection has been told of the world.
#[derive(Clone, Default)]
pub(crate) struct Visit {
    pub map: Option<Traced<MapInfo>>,
    /// Whether the map's rows may still come: the client asked for them, or has not had its chance to.
    pub awaits_map: bool,
    asked_for_map: bool,
    rows_downloaded: u32,
    pub entrance: Entrance,
    pub place: Place,
    pub hero: Hero,
    /// Everything in view but the hero, by id.
    pub entities: BTreeMap<u32, Entity>,
    /// The creatures that were removed a moment ago, with their ids.
    pub departed: VecDeque<Timed<(u32, Entity)>>,
    pub chat: Chat,
    pub interface: Interface,
    pub desk: Desk,
    pub popups: Popups,
    pub social: Social,
    pub user_options: UserOptions,
    /// As the lobby listed it.
    pub server_name: String,
    pub sounds: Sounds,
    /// The body of the server's last packet of each opcode. They stay bytes, since a project's declarations can change.
    pub latest: BTreeMap<u8, Traced<Arc<[u8]>>>,
}

impl Visit {
    /// A capture that starts mid-play has no map, so any sign of the world counts.
    pub(crate) fn is_in_world(&self) -> bool {
        let hero = &self.hero;
        self.map.is_some()
            || hero.confirmed.is_some()
            || hero.vitality.is_some()
            || !self.entities.is_empty()
            || !self.chat.log.is_empty()
    }

    /// How many of the map's rows have come, of how many, if the client asked for them.
    pub(crate) fn map_download(&self) -> Option<(u32, u32)> {
        self.map.as_ref().filter(|_| self.asked_for_map).map(|map| (self.rows_downloaded, map.height.into()))
    }

    pub(crate) fn is_occupied(&self, tile: Point) -> bool {
        self.entities.values().any(|entity| entity.body.tile == tile && entity.form.is_in_the_way())
    }

    /// Everything in view with its id, and last the hero, once it has been placed.
    pub(crate) fn everyone(&self) -> impl Iterator<Item = (u32, &Entity)> {
        let hero = self.hero.confirmed.map(|_| (self.hero.id_or_zero(), &self.hero.entity));
        self.entities.iter().map(|(id, entity)| (*id, entity)).chain(hero)
    }

    pub(super) fn act(&mut self, action: &Action, now: Occasion) {
        self.desk.act(action, now);
        Note::of(action).into_iter().for_each(|note| self.entrance.note(note, &mut self.desk));
        self.popups.keep_those_on(&self.desk);
        self.interface.act(action);
    }

    pub(super) fn send(&mut self, packet: ClientPacket, now: Occasion) {
        if let Some(chosen) = self.entrance.send(&packet, &mut self.desk) {
            self.server_name = chosen;
        }
        self.popups.send(&packet, &mut self.desk);
        match packet {
            ClientPacket::ClientRedirected(ticket) => self.hero.name = now.set(ticket.name),
            // On the map of the world the hero is on no map, and the server answers no step.
            ClientPacket::ClientWalk(_) | ClientPacket::Turn(_) if self.popups.world_map.is_some() => {}
            ClientPacket::ClientWalk(walk) => self.hero.predict(walk.direction, now),
            // The server does not echo one's own turns.
            ClientPacket::Turn(turn) => self.hero.entity.turn(turn.direction, now),
            ClientPacket::ItemUse(item) => self.hero.use_item(item.source_slot, now),
            ClientPacket::Unequip(_) | ClientPacket::RefreshRequest(_) => self.hero.halted_at = Some(now.time),
            ClientPacket::MapDataRequest(_) => {
                (self.asked_for_map, self.awaits_map, self.rows_downloaded) = (true, true, 0)
            }
            ClientPacket::BeginChant(chant) => self.hero.chant_lines = Some(now.set(chant.cast_line_count)),
            ClientPacket::SpellUse(_) => self.hero.chant_lines = None,
            // Chaos-Server does not show the hero again, so the box would stay over its head.
            ClientPacket::GroupInvite(request) if request.client_group_switch == ClientGroupSwitch::RemoveGroupBox => {
                if let Form::Aisling(hero) = &*self.hero.entity.form {
                    self.hero.entity.form =
                        now.set(Form::Aisling(Aisling { group_box: String::new(), ..hero.clone() }));
                }
            }
            ClientPacket::SocialStatus(status) => self.hero.availability = status.social_status,
            _ => {}
        }
    }

    pub(super) fn receive(&mut self, packet: ServerPacket, now: Occasion) {
        self.sounds.receive(&packet, now);
        self.entrance.receive(&packet, &mut self.desk);
        match packet {
            ServerPacket::UserId(user) => {
                self.entities.remove(&user.id);
                self.hero.identify(&user, now);
            }
            // Two instances of one map share its id, so only this tells a move between them from a refresh.
            ServerPacket::MapChangePending(_) => self.leave(now),
            ServerPacket::WorldMap(_) => {
                self.entities.clear();
                self.hero.confirmed.into_iter().for_each(|tile| self.hero.place(*tile, now));
                self.popups.receive(packet, &mut self.desk, now);
            }
            ServerPacket::MapInfo(info) => self.enter(info, now),
            ServerPacket::MapData(_) => self.rows_downloaded = self.rows_downloaded.saturating_add(1),
            // Our own client always brings the map into the journal, though perhaps a moment after this.
            ServerPacket::MapLoadComplete(_) => self.awaits_map = self.asked_for_map || self.desk.has_input,
            ServerPacket::LightLevel(light) => self.place.light_level = Some(now.set(light.light_level)),
            ServerPacket::Door(doors) => self.place.set_doors(doors, now),
            ServerPacket::DisplayAisling(aisling) if !self.has_room_for(aisling.id) => {}
            ServerPacket::DisplayAisling(aisling) => self.show_aisling(aisling, now),
            ServerPacket::DisplayVisibleEntities(shown) => {
                shown.visible_objects.into_iter().for_each(|entity| self.show(entity, now))
            }
            ServerPacket::RemoveEntity(removed) => self.remove(removed.source_id, now),
            ServerPacket::CreatureWalk(walk) => {
                if let Some(entity) = self.entities.get_mut(&walk.source_id) {
                    entity.body = now.set(Body::stepping(walk.old_point, walk.direction, now.time));
                }
            }
            ServerPacket::CreatureTurn(turn) => self.change(turn.source_id, |it| it.turn(turn.direction, now)),
            ServerPacket::BodyAnimation(motion) => self.change(motion.source_id, |it| it.perform(&motion, now)),
            ServerPacket::HealthBar(bar) => {
                self.change(bar.source_id, |it| it.health = Some(now.set(now.timed(bar.health_percent))))
            }
            ServerPacket::Animation(animation) => self.play(&animation, now),
            ServerPacket::DisplayPublicMessage(message) => self.hear_talk(message, now),
            ServerPacket::ServerMessage(message) => self.hear_server(message, now),
            ServerPacket::WorldList(_) | ServerPacket::DisplayGroupInvite(_) => {
                let popup = self.social.receive(packet, &self.hero.name, &mut self.desk, now);
                popup.into_iter().for_each(|popup| self.popups.receive(popup, &mut self.desk, now));
            }
            other => {
                let other = self.hero.receive(other, now);
                other.into_iter().for_each(|other| self.popups.receive(other, &mut self.desk, now));
            }
        }
    }

    /// A warp, even within one map, removes nothing that was in view. What still is there gets sent again.
    fn enter(&mut self, info: MapInfo, now: Occasion) {
        if self.map.as_deref() != Some(&info) {
            (self.asked_for_map, self.awaits_map) = (false, true);
        }
        if self.map.as_ref().is_none_or(|map| map.map_id != info.map_id) {
            self.leave(now);
        }
        self.map = Some(now.set(info));
        self.entities.clear();
        self.popups.close(Panel::WORLD_MAP, &mut self.desk);
    }

    fn leave(&mut self, now: Occasion) {
        self.place = self.place.left(now);
        self.departed.clear();
    }

    fn has_room_for(&self, id: u32) -> bool {
        self.entities.len() < MOST_ENTITIES || self.entities.contains_key(&id) || self.hero.is(id)
    }

    fn show_aisling(&mut self, aisling: DisplayAisling, now: Occasion) {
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

    fn show(&mut self, shown: VisibleEntity, now: Occasion) {
        if !self.has_room_for(shown.id) {
            return;
        }
        let direction = shown.creature.as_ref().map(|creature| creature.direction).unwrap_or_default();
        let entity = self.entities.entry(shown.id).or_default();
        entity.body = now.set(entity.body.placed(shown.position, direction));
        entity.form = now.set(Form::of_visible(shown));
    }

    /// No packet says that a creature has died, so every one that is removed dissolves.
    fn remove(&mut self, id: u32, now: Occasion) {
        let Some(entity) = self.entities.remove(&id).filter(|it| matches!(*it.form, Form::Creature { .. })) else {
            return;
        };
        self.departed.retain(|gone| now.time.since(gone.since) < DEPARTED_FOR);
        super::push_bounded(&mut self.departed, now.timed((id, entity)), DEPARTED_KEPT);
    }

    fn play(&mut self, animation: &Animation, now: Occasion) {
        let (frame_ms, set_by) = (animation.animation_speed, now.index);
        let effect = |number| (number != 0).then(|| now.timed(Effect { number, frame_ms, set_by }));
        if let Some(tile) = animation.target_point {
            return effect(animation.target_animation).into_iter().for_each(|effect| self.place.play(tile, effect));
        }
        let on_target = (animation.target_id, animation.target_animation);
        for (id, number) in [on_target, (animation.source_id, animation.source_animation)] {
            effect(number).into_iter().for_each(|effect| self.change(id, |entity| entity.play(effect)));
        }
    }

    fn hear_talk(&mut self, message: DisplayPublicMessage, now: Occasion) {
        if message.public_message_type == PublicMessageType::Chant {
            return self.change(message.source_id, |speaker| speaker.chant = Some(now.timed(message.message)));
        }
        let voice = if message.public_message_type == PublicMessageType::Shout { Voice::Shout } else { Voice::Talk };
        let line = Line { text: message.message, voice, time: now.time };
        self.change(message.source_id, |speaker| speaker.speech = Some(line.clone()));
        self.chat.hear(line, now);
    }

    fn hear_server(&mut self, message: ServerMessage, now: Occasion) {
        use ServerMessageType as Type;
        let voice = match message.server_message_type {
            Type::Whisper => Voice::Whisper,
            Type::GroupChat => Voice::Group,
            Type::GuildChat => Voice::Guild,
            Type::OrangeBar1 | Type::OrangeBar2 | Type::OrangeBar3 | Type::OrangeBar5 => Voice::Server,
            Type::ActiveMessage | Type::AdminMessage => Voice::Server,
            Type::UserOptions => return self.user_options.receive(&message.message, now),
            _ => return self.popups.receive(message.into(), &mut self.desk, now),
        };
        self.chat.hear(Line { text: message.message, voice, time: now.time }, now);
    }

    /// Changes the hero or anything in view. An id that is neither is ignored.
    fn change(&mut self, id: u32, change: impl FnOnce(&mut Entity)) {
        let entity = if self.hero.is(id) { Some(&mut self.hero.entity) } else { self.entities.get_mut(&id) };
        if let Some(entity) = entity {
            change(entity);
        }
    }
}
