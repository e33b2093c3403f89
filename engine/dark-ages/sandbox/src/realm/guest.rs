//! What a player can ask for. The answers, and their order, follow Chaos-Server's.

use std::collections::BTreeSet;
use std::time::Duration;

use dark_ages_protocol::ClientPacket;
use dark_ages_protocol::client::ClientRedirected;
use dark_ages_protocol::server::{
    Attributes, ClientWalkResponse, ExitResponse, ExpGold, HeartBeat, LightLevel, Location, MapChangeComplete,
    MapChangePending, MapData, MapInfo, MapLoadComplete, Primary, RefreshResponse, RemoveEntity, Secondary,
    ServerMessage, UserId, Vitality,
};
use dark_ages_protocol::server_end::ToClient;
use dark_ages_protocol::types::{BaseClass, Daylight, Direction, ServerMessageType};
use lanthorn_core::clock::Time;

use super::Realm;
use super::actor::{Guest, Id, Role};
use crate::gate::no_metafiles;

const HEARTBEAT: Duration = Duration::from_secs(4);
/// Counted, not timed, so that pausing the whole process under a debugger drops nobody.
const HEARTBEATS_MISSED: u8 = 4;

impl Realm {
    pub(super) fn admit(&mut self, ticket: ClientRedirected, to: ToClient, now: Time) {
        let (place, direction) = (self.content.start_place, Direction::Down);
        let id =
            self.add(place, self.room_near(place, self.start), direction, Role::Player { name: ticket.name.clone() });
        let guest =
            Guest { ticket, to, sees: BTreeSet::new(), next_heartbeat: now + HEARTBEAT, unanswered_heartbeats: 0 };
        self.guests.insert(id, guest);

        self.tell(id, newcomer());
        self.tell(id, UserId { id, direction, base_class: BaseClass::Peasant });
        self.show_surroundings(id, Reason::Arrival);
        if !self.content.settings.welcome.is_empty() {
            self.notify(id, self.content.settings.welcome.clone());
        }
    }

    pub(super) fn dismiss(&mut self, id: Id) {
        self.guests.remove(&id).into_iter().for_each(|guest| guest.to.close());
        self.actors.remove(&id);
        self.update_sight();
    }

    pub(super) fn obey(&mut self, id: Id, packet: &ClientPacket, now: Time) {
        match packet {
            ClientPacket::ClientWalk(walk) => self.walk(id, walk.direction),
            ClientPacket::Turn(turn) if Direction::ALL.contains(&turn.direction) => self.turn(id, turn.direction),
            ClientPacket::PublicMessage(talk) => {
                self.say(id, &self.guests[&id].ticket.name, &talk.message, talk.public_message_type);
                self.overhear(id, now);
            }
            ClientPacket::RefreshRequest(_) => self.show_surroundings(id, Reason::Refresh),
            ClientPacket::MapDataRequest(_) => self.send_map(id),
            ClientPacket::MetaDataRequest(_) => self.tell(id, no_metafiles()),
            ClientPacket::HeartBeatResponse(_) => {
                _ = self.guests.entry(id).and_modify(|guest| guest.unanswered_heartbeats = 0)
            }
            ClientPacket::ExitRequest(exit) if exit.is_request => self.tell(id, ExitResponse { exit_confirmed: true }),
            ClientPacket::ExitRequest(_) => {
                self.tell(id, self.gate.redirect_to_login(&self.guests[&id].ticket));
                self.dismiss(id);
            }
            _ => {}
        }
    }

    pub(super) fn check_pulses(&mut self, now: Time) {
        let mut due = Vec::new();
        for (id, guest) in self.guests.iter_mut().filter(|(_, guest)| guest.next_heartbeat <= now) {
            guest.next_heartbeat = now + HEARTBEAT;
            guest.unanswered_heartbeats += 1;
            due.push((*id, guest.unanswered_heartbeats > HEARTBEATS_MISSED));
        }
        for (id, is_silent) in due {
            let heartbeat = HeartBeat { first: self.rng.u8(..), second: self.rng.u8(..) };
            if is_silent { self.dismiss(id) } else { self.tell(id, heartbeat) }
        }
    }

    fn walk(&mut self, id: Id, direction: Direction) {
        let (place, old_point) = (self.actors[&id].place, self.actors[&id].tile);
        let tile = old_point + direction.step();
        if !self.is_free(place, tile) {
            return self.show_surroundings(id, Reason::Refresh);
        }
        self.tell(id, ClientWalkResponse { direction, old_point });
        self.step(id, direction);

        let Some(destination) = self.place_of(id).warps.get(&tile) else { return };
        let is_on_map = |place: &usize| self.content.places[*place].map.cell(destination.tile).is_some();
        let Some(place) = self.content.place_named(&destination.map).filter(is_on_map) else {
            return self.notify(
                id,
                format!("This warp leads to {}:{}, which does not exist.", destination.map, destination.tile),
            );
        };
        let tile = self.room_near(place, destination.tile);
        self.actors.entry(id).and_modify(|actor| (actor.place, actor.tile) = (place, tile));
        // Those who still see the player afterwards have to be shown the new place.
        for guest in self.guests.values_mut().filter(|guest| guest.sees.contains(&id)) {
            guest.sees.remove(&id);
            crate::gate::tell(&guest.to, RemoveEntity { source_id: id });
        }
        self.show_surroundings(id, Reason::Arrival);
    }

    fn show_surroundings(&mut self, id: Id, reason: Reason) {
        if reason == Reason::Arrival {
            self.tell(id, MapChangePending {});
        }
        let place = self.place_of(id);
        let (width, height) = (place.map.size().width as u8, place.map.size().height as u8);
        let (name, check_sum) = (place.name.clone(), place.map.checksum());
        self.tell(id, MapInfo { map_id: place.map_id, width, height, flags: place.flags, check_sum, name });
        self.tell(id, Location { position: self.actors[&id].tile });
        self.guests.entry(id).and_modify(|guest| guest.sees.clear());
        self.update_sight();

        if reason == Reason::Arrival {
            self.tell(id, MapChangeComplete {});
        }
        self.tell(id, MapLoadComplete {});
        self.actors[&id]
            .as_aisling(id, self.content.settings.player)
            .into_iter()
            .for_each(|shown| self.tell(id, shown));
        if reason == Reason::Refresh {
            self.tell(id, RefreshResponse {});
        }
        self.tell(id, LightLevel { light_level: Daylight::LightestA });
    }

    fn send_map(&self, id: Id) {
        let map = &self.place_of(id).map;
        for (current_y_index, row) in (0..).zip(map.cells().chunks(map.size().width as usize)) {
            let numbers = row.iter().flat_map(|cell| [cell.ground, cell.left_wall, cell.right_wall]);
            self.tell(id, MapData { current_y_index, map_data: numbers.flat_map(u16::to_be_bytes).collect() });
        }
    }

    fn notify(&self, id: Id, message: String) {
        let message = message.chars().take(500).collect();
        self.tell(id, ServerMessage { server_message_type: ServerMessageType::ActiveMessage, message });
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reason {
    Arrival,
    /// Asked for, or sent to refuse a step.
    Refresh,
}

fn newcomer() -> Attributes {
    let (hp, mp) = (100, 50);
    let primary = Primary {
        level: 1,
        maximum_hp: hp,
        maximum_mp: mp,
        str: 3,
        int: 3,
        wis: 3,
        con: 3,
        dex: 3,
        max_weight: 50,
        ..Primary::default()
    };
    Attributes {
        primary: Some(primary),
        vitality: Some(Vitality { current_hp: hp, current_mp: mp }),
        exp_gold: Some(ExpGold { to_next_level: 600, gold: 25, ..ExpGold::default() }),
        secondary: Some(Secondary { ac: 100, ..Secondary::default() }),
        ..Attributes::default()
    }
}
