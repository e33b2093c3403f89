//! The packets about mobiles, the player among them.

use lanthorn_core::geometry::Size;
use lanthorn_core::state::Occasion;
use lanthorn_core::terrain::{Heading, Spot};

use super::{Visit, tiles_between};
use crate::client::ground::{rule_of, walk_among};
use crate::client::world::mobile::{Look, Pose};
use crate::client::world::{Mobile, Question};
use crate::formats::walk::Doors;
use crate::protocol::server::{Extended, Figure, Gauge, LoginConfirm, MobileStatus, PlacePlayer, Skills};
use crate::protocol::types::{Layer, Position, Serial};
use crate::protocol::{Dialect, ServerPacket};

/// Many times what a view has room for. Newcomers beyond it are left out.
const MOST_MOBILES: usize = 10_000;

impl Visit {
    /// Gives the packet back if it is about something else.
    pub(super) fn receive_people(&mut self, packet: ServerPacket, now: Occasion) -> Option<ServerPacket> {
        let player = self.player_id();
        match packet {
            ServerPacket::LoginConfirm(LoginConfirm { id, .. }) | ServerPacket::PlacePlayer(PlacePlayer { id, .. })
                if !self.has_room_for(id) => {}
            ServerPacket::LoginConfirm(confirm) => self.enter(&confirm, now),
            ServerPacket::PlacePlayer(it) => {
                // In a capture that begins in mid-play, this is the first to tell who the player is.
                let id = **self.hero.id.get_or_insert(now.set(it.id));
                let pose = Pose::new(Position { x: it.x, y: it.y, z: it.z }.spot(), &it.facing);
                let mobile = self.mobiles.entry(it.id).or_default();
                mobile.dress(Look { body: it.body, hue: it.hue, flags: it.flags }, now);
                mobile.put(pose, now);
                if it.id == id {
                    self.gait.place(pose, now);
                    self.correct(now);
                }
            }
            ServerPacket::MoveReject(it) => {
                let pose = Pose::new(Position { x: it.x, y: it.y, z: it.z }.spot(), &it.facing);
                self.gait.refuse(it.sequence, pose, now);
                self.correct(now);
            }
            ServerPacket::MoveAck(ack) => self.accept_move(ack.sequence, now),
            ServerPacket::MobileMoving(it) => {
                self.see(&it.figure, now);
                if !self.sees(it.figure.position.spot()) {
                    self.forget(it.figure.id);
                }
            }
            ServerPacket::MobileIncoming(it) => {
                self.see(&it.figure, now);
                self.items.outfit(it.figure.id, &it.equipment, now);
            }
            ServerPacket::MobileStatus(status) => self.note_status(status, now),
            ServerPacket::MobileAttributes(it) => {
                self.note_gauges(it.id, [Some(it.hits), Some(it.mana), Some(it.stamina)], now);
            }
            ServerPacket::Hits(it) => self.note_gauges(it.id, [Some(it.gauge), None, None], now),
            ServerPacket::Mana(it) => self.note_gauges(it.id, [None, Some(it.gauge), None], now),
            ServerPacket::Stamina(it) => self.note_gauges(it.id, [None, None, Some(it.gauge)], now),
            ServerPacket::MobileName(it) => self.change(it.id, |mobile| mobile.name = Some(now.set(it.name))),
            ServerPacket::Animation(it) => self.change(it.id, |mobile| mobile.gesture = Some(now.start(it))),
            ServerPacket::Skills(skills) => self.note_skills(skills, now),
            ServerPacket::WarMode(mode) => self.hero.at_war = now.set(mode.war),
            ServerPacket::Combatant(it) => self.hero.combatant = it.id.is_mobile().then(|| now.set(it.id)),
            ServerPacket::AttackAck(it) => self.hero.combatant = Some(now.set(it.id)),
            ServerPacket::AttackEnd(_) => self.hero.combatant = None,
            ServerPacket::Swing(swing) => self.hero.swing = Some(now.start(swing)),
            ServerPacket::DeathStatus(status) if status.state == 0 => self.windows.ask(Question::Afterlife, now),
            ServerPacket::DeathStatus(_) => self.windows.withdraw(|it| matches!(it, Question::Afterlife)),
            ServerPacket::PersonalLight(it) if Some(it.id) == player => {
                self.surroundings.night_sight = now.set(it.level);
            }
            ServerPacket::Extended(Extended { map: Some(map), .. }) if map != *self.surroundings.map => {
                self.surroundings.map = now.set(map);
                let left = self.mobiles.keys().copied().chain(self.items.on_ground().map(|(_, item)| item.id));
                Vec::from_iter(left).into_iter().for_each(|id| self.forget(id));
            }
            packet => return Some(packet),
        }
        None
    }

    pub(super) fn change(&mut self, id: Serial, change: impl FnOnce(&mut Mobile)) {
        self.mobiles.get_mut(&id).map(change);
    }

    /// Puts the player where the moves in flight lead.
    pub(super) fn predict(&mut self, now: Occasion) {
        let pose = self.gait.predicted(&|from, heading| self.step(from, heading));
        self.player_id().inspect(|id| self.change(*id, |player| player.move_to(pose, now)));
    }

    /// The same after the server has said where the player is, to which there is no sliding back.
    fn correct(&mut self, now: Occasion) {
        let pose = self.gait.predicted(&|from, heading| self.step(from, heading));
        let put = |player: &mut Mobile| match player.pose.spot == pose.spot {
            true => player.move_to(pose, now),
            false => player.put(pose, now),
        };
        self.player_id().inspect(|id| self.change(*id, put));
        self.forget_the_far();
    }

    fn accept_move(&mut self, sequence: u8, now: Occasion) {
        let mut gait = std::mem::take(&mut self.gait);
        gait.accept(sequence, &|from, heading| self.step(from, heading));
        self.gait = gait;
        self.predict(now);
        self.forget_the_far();
        // A server shuts the bank box at the first move, and does not say so.
        let bank = self.worn(Layer::Bank).map(|bank| bank.id);
        self.windows.close_if(|window| bank.is_some() && window.subject() == bank);
    }

    /// Where a step leads if the server takes it, even where our own rule would not.
    fn step(&self, from: Spot, heading: Heading) -> Spot {
        let level = Spot::on(from.tile() + heading.offset(), from.z);
        let Some(terrain) = self.rules.terrain.as_ref().filter(|_| *self.surroundings.map == 0) else { return level };
        let furniture = self.furniture(|spot, _| tiles_between(spot, from) <= 1);
        walk_among(terrain, rule_of(self.rules.dialect), Doors::Open, &furniture, |walker| {
            let nearest = || walker.floors(level.tile()).into_iter().min_by_key(|z| z.abs_diff(from.z));
            walker.step_alone(from, heading).unwrap_or_else(|| Spot { z: nearest().unwrap_or(from.z), ..level })
        })
    }

    fn enter(&mut self, confirm: &LoginConfirm, now: Occasion) {
        let name = self.hero.chosen_name.take();
        *self = Self::new(self.rules.clone());
        let pose = Pose::new(Spot { x: confirm.x.into(), y: confirm.y.into(), z: confirm.z.into() }, &confirm.facing);
        let look = now.set(Look { body: confirm.body, ..Look::default() });
        self.mobiles.insert(confirm.id, Mobile { pose: now.set(pose), look, name, ..Mobile::default() });
        self.hero.id = Some(now.set(confirm.id));
        self.gait.place(pose, now);
        self.surroundings.map = now.set(0);
        self.surroundings.size = Some(now.set(Size::new(confirm.map_width.into(), confirm.map_height.into())));
    }

    fn has_room_for(&self, id: Serial) -> bool {
        self.mobiles.len() < MOST_MOBILES || self.mobiles.contains_key(&id)
    }

    fn see(&mut self, figure: &Figure, now: Occasion) {
        if !self.has_room_for(figure.id) {
            return;
        }
        let (pose, is_player) = (Pose::of(figure), Some(figure.id) == self.player_id());
        let mobile =
            self.mobiles.entry(figure.id).or_insert_with(|| Mobile { pose: now.set(pose), ..Mobile::default() });
        mobile.dress(Look { body: figure.body, hue: figure.hue, flags: figure.flags }, now);
        if *mobile.notoriety != figure.notoriety {
            mobile.notoriety = now.set(figure.notoriety);
        }
        if !is_player {
            mobile.move_to(pose, now);
        } else if self.rules.dialect == Dialect::RunUo || self.gait.in_flight.is_empty() {
            // Only RunUO is known to answer a step before it tells of the result.
            self.gait.confirmed = pose;
            self.correct(now);
        }
    }

    fn note_status(&mut self, status: MobileStatus, now: Occasion) {
        self.change(status.id, |mobile| mobile.name = Some(now.set(status.name)));
        let own = status.attributes.filter(|_| Some(status.id) == self.player_id());
        let hits = Gauge { max: status.max_hits, value: status.hits };
        let mana = own.as_ref().map(|own| Gauge { max: own.max_mana, value: own.mana });
        let stamina = own.as_ref().map(|own| Gauge { max: own.max_stamina, value: own.stamina });
        self.note_gauges(status.id, [Some(hits), mana, stamina], now);
        if let Some(own) = own {
            self.hero.attributes = Some(now.set(own));
        }
    }

    fn note_gauges(&mut self, id: Serial, gauges: [Option<Gauge>; 3], now: Occasion) {
        let [hits, mana, stamina] = gauges.map(|gauge| gauge.map(|gauge| now.set(gauge)));
        self.change(id, |mobile| mobile.hits = hits.or(mobile.hits.take()));
        if Some(id) == self.player_id() {
            self.hero.mana = mana.unwrap_or_else(|| self.hero.mana.clone());
            self.hero.stamina = stamina.or(self.hero.stamina.take());
        }
    }

    fn note_skills(&mut self, skills: Skills, now: Occasion) {
        let listed = skills.skills.into_iter().map(|it| (it.skill.saturating_sub(1), it));
        let all = listed.chain(skills.changed.map(|it| (it.skill, it)));
        self.hero.skills.extend(all.map(|(number, skill)| (number, now.set(skill))));
    }
}
