//! The clients that are in the realm, and what they ask for.

use std::collections::BTreeSet;

use lanthorn_wire::socket::PacketWriter;

use super::resident::{Part, Resident};
use super::{NEWCOMER_MODEL, Realm};
use crate::place::Bearing;
use crate::protocol::client::DoorRequest;
use crate::protocol::server::*;
use crate::protocol::types::Movement;
use crate::protocol::{ClientPacket, OpenDaoc, ServerPacket};
use crate::sandbox::content::{Being, ObjectKind};

/// How far speech carries, and a hand reaches to a door, in units.
const EARSHOT: f32 = 512.0;

pub(super) struct Guest {
    pub session_id: u16,
    pub is_playing: bool,
    pub has_looked: bool,
    pub in_range: BTreeSet<u16>,
    zone: Option<u16>,
    writer: PacketWriter,
}

impl Guest {
    pub(super) fn send(&self, packet: impl Into<ServerPacket>) {
        // No packet that is made here is too long.
        _ = self.writer.send(&packet.into().to_packet(OpenDaoc));
    }

    fn hear(&self, kind: ChatKind, text: String) {
        self.send(Message { kind, text });
    }
}

impl Realm {
    pub(crate) fn has_guests(&self) -> bool {
        !self.guests.is_empty()
    }

    /// Answers a `WorldInitRequest`, and returns the character's id.
    pub(crate) fn admit(&mut self, name: String, session_id: u16, writer: PacketWriter) -> Option<u16> {
        let middle = (self.country.middle.x as u32, self.country.middle.y as u32);
        let ((x, y), heading) = self.content.places.first().map_or((middle, 0), |place| (place.at, place.heading));
        // Each stands beside the one before.
        let at = (x, y.saturating_add(40 * (self.guests.len() as u32 % 8)));
        let being = Being { name: name.clone(), model: NEWCOMER_MODEL, at, heading, ..Being::default() };
        let id = self.settle(&being, |_| Part::Player { session_id, is_guest: true }).pop()?;
        let (at, region) = (self.residents.get(&id)?.at(self.now).into(), self.country.region);
        let guest =
            Guest { session_id, is_playing: false, has_looked: false, in_range: BTreeSet::new(), zone: None, writer };
        let sheet = vec![SheetLine { number: 1, text: name }, SheetLine { number: 0, text: "Wayfarer".into() }];
        guest.send(PositionAndObjectID { at, id, heading, region, ..Default::default() });
        guest.send(VariousUpdate { subcode: 3, count: 2, sheet: Some(sheet), ..Default::default() });
        guest.send(MaxSpeed { percent: 100, ..Default::default() });
        guest.send(MoneyUpdate::default());
        guest.send(ControlledHorse::default());
        self.guests.insert(id, guest);
        Some(id)
    }

    pub(crate) fn dismiss(&mut self, id: u16) {
        self.guests.remove(&id);
        self.remove(id);
    }

    pub(crate) fn handle(&mut self, id: u16, packet: ClientPacket) {
        let Some(guest) = self.guests.get_mut(&id) else { return };
        let introduce = |guest: &Guest, resident: Option<&Resident>| {
            let known = resident.filter(|resident| guest.in_range.contains(&resident.id));
            known.into_iter().flat_map(|it| it.creation(self.now, &self.country)).for_each(|packet| guest.send(packet));
        };
        match packet {
            ClientPacket::PlayerInitRequest(_) => guest.send(CharacterInitFinished {}),
            ClientPacket::GameOpenRequest(_) => {
                let (health, max_health, endurance, max_endurance) = (40, 40, 100, 100);
                guest.send(CharacterStatusUpdate {
                    health_percent: 100,
                    health,
                    max_health,
                    endurance,
                    max_endurance,
                    ..Default::default()
                });
                self.content.greeting.iter().for_each(|line| guest.hear(ChatKind::System, line.clone()));
                guest.is_playing = true;
                self.look_around();
                self.note_zone(id);
                self.guests[&id].send(GameOpenReply {});
            }
            ClientPacket::PingRequest(it) => guest.send(PingReply { timestamp: it.timestamp, sequence: 0 }),
            ClientPacket::CreateObjectRequest(it) => introduce(guest, self.residents.get(&it.id)),
            ClientPacket::CreatePlayerRequest(wanted) => {
                let is_it = |it: &&Resident| matches!(it.part, Part::Player { session_id, .. } if session_id == wanted.session_id);
                introduce(guest, self.residents.values().find(is_it));
            }
            ClientPacket::PlayerTarget(it) if it.id != 0 => match self.residents.get(&it.id) {
                Some(target) => guest.hear(ChatKind::Action, format!("You target [{}].", target.being.name)),
                None => guest.send(ObjectDelete { id: it.id }),
            },
            ClientPacket::PositionUpdate(it) if guest.is_playing => {
                let movement = Movement { session_id: guest.session_id, id, ..it.movement };
                let Some((own, at)) = self.residents.get_mut(&id).zip(movement.at.point()) else { return };
                own.stand_at(at, self.now);
                own.bearing = Bearing::new(movement.heading);
                self.tell_of(id, &PlayerPosition { movement }.into());
                self.note_zone(id);
            }
            ClientPacket::DoorRequest(request) => self.work_door(id, &request),
            ClientPacket::CommandHandler(it) => self.obey(id, &it.text),
            _ => {}
        }
    }

    fn note_zone(&mut self, id: u16) {
        let Some((guest, own)) = self.guests.get_mut(&id).zip(self.residents.get(&id)) else { return };
        let zone = self.country.zone_of(own.at(self.now));
        if guest.zone.replace(zone.id) != Some(zone.id) {
            guest.hear(ChatKind::ZoneName, zone.name.clone());
        }
    }

    fn work_door(&mut self, id: u16, request: &DoorRequest) {
        let Some((guest, here)) = self.guests.get(&id).zip(self.residents.get(&id).map(|own| own.at(self.now))) else {
            return;
        };
        let is_it = |it: &&mut Resident| matches!(it.part, Part::Object { kind: ObjectKind::Door, door_id, .. } if door_id == request.door_id);
        let Some(door) = self.residents.values_mut().find(is_it) else { return };
        if door.at(self.now).distance(here) > EARSHOT {
            return guest.hear(ChatKind::System, format!("The {} is too far away.", door.being.name));
        }
        let (id, &DoorRequest { door_id, open }) = (door.id, request);
        door.part = Part::Object { kind: ObjectKind::Door, door_id, is_open: open };
        self.tell_of(id, &DoorState { door_id, open }.into());
    }

    fn obey(&mut self, id: u16, line: &str) {
        let Some((guest, own)) = self.guests.get(&id).zip(self.residents.get(&id)) else { return };
        let ((command, words), here) = (line.split_once(' ').unwrap_or((line, "")), own.at(self.now));
        match command.to_lowercase().as_str() {
            "&say" | "&s" => {
                guest.hear(ChatKind::Say, format!("You say, \"{words}\""));
                for hearer in
                    self.residents.values().filter(|it| it.id != id && it.at(self.now).distance(here) <= EARSHOT)
                {
                    self.guests
                        .get(&hearer.id)
                        .inspect(|it| it.hear(ChatKind::Say, format!("{} says, \"{words}\"", own.being.name)));
                    if !hearer.being.says.is_empty() {
                        guest.hear(ChatKind::Say, format!("{} says, \"{}\"", hearer.being.name, hearer.being.says));
                    }
                }
            }
            "&loc" => {
                let (local, zone) = (self.country.localise(here), &self.country.zone_of(here).name);
                guest.hear(
                    ChatKind::System,
                    format!("{zone}: {}, {}, {} in zone {}.", local.x, local.y, local.z, local.zone),
                );
            }
            "&quit" => guest.send(Quit { totally: true, level: 1 }),
            _ => guest.hear(ChatKind::System, "The sandbox knows /say, /loc and /quit.".into()),
        }
    }
}
