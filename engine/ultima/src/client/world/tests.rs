use std::sync::Arc;

use lanthorn_core::clock::Time;
use lanthorn_core::disclosure::Privacy;
use lanthorn_core::game::{self, Game, Playhead};
use lanthorn_core::journal::{ConnId, Event, EventIndex, EventKind, Events, Packet, Sender};
use lanthorn_core::terrain::{Heading, Spot};
use lanthorn_wire::capture::Secrets;
use serde_json::{Value, json};

use super::{Rules, World};
use crate::formats::Terrain;
use crate::formats::tests::{corpus_path, island};
use crate::protocol::client::{AsciiSpeech, MoveRequest};
use crate::protocol::server::*;
use crate::protocol::tests::{capture, lines};
use crate::protocol::types::{Facing, Serial, SpeechKind};
use crate::protocol::{ClientPacket, Dialect, ServerPacket};

const DIALECT: Dialect = Dialect::RunUo;
const PLAYER: Serial = Serial(1);

fn event(packet: Packet) -> Event {
    Event { time: Time::ZERO, conn: ConnId(0), kind: EventKind::Packet(packet) }
}

fn state(world: &dyn game::World, conn: u32) -> Value {
    serde_json::to_value(world.state(ConnId(conn)).unwrap().value).unwrap()
}

/// A player at 50, 50 who faces east.
struct Story {
    world: Box<dyn game::World>,
    next: usize,
}

impl Story {
    fn new() -> Self {
        let mut story = Self { world: Rules::new(DIALECT, None).world(&Events::default()), next: 0 };
        story.hear(LoginConfirm { id: PLAYER, x: 50, y: 50, facing: east(), ..Default::default() });
        story
    }

    fn apply(&mut self, packet: Packet) {
        self.world.apply(EventIndex(self.next), &event(packet));
        self.next += 1;
    }

    fn hear(&mut self, packet: impl Into<ServerPacket>) {
        self.apply(packet.into().to_packet(DIALECT));
    }

    /// Asks for a move with the sequence that the world wants, and returns that.
    fn go(&mut self, heading: Heading) -> u8 {
        let sequence = self.visit().gait.next_sequence();
        let request = MoveRequest { facing: Facing::towards(heading, true), sequence, key: 0 };
        self.apply(ClientPacket::from(request).to_packet(DIALECT));
        sequence
    }

    fn accept(&mut self, sequence: u8) {
        self.hear(MoveAck { sequence, ..Default::default() });
    }

    fn visit(&self) -> &super::Visit {
        World::behind(&*self.world).unwrap().visit(ConnId(0)).unwrap()
    }

    fn at(&self) -> (i32, i32) {
        let Spot { x, y, .. } = self.visit().player().unwrap().pose.spot;
        (x, y)
    }
}

fn east() -> Facing {
    Facing::towards(Heading::East, false)
}

#[test]
fn a_new_direction_only_turns_and_the_sequence_wraps_to_one() {
    let mut story = Story::new();
    let sequences = Vec::from_iter((0..258).map(|_| {
        let sequence = story.go(Heading::South);
        story.accept(sequence);
        sequence
    }));
    assert_eq!((sequences[0], &sequences[254..], story.at()), (0, &[254, 255, 1, 2][..], (50, 50 + 257)));
}

#[test]
fn late_refusals_do_not_undo_a_step_that_began_afresh() {
    let mut story = Story::new();
    assert_eq!(([Heading::East; 4].map(|way| story.go(way)), story.at()), ([0, 1, 2, 3], (54, 50)));
    story.accept(0);
    let refusal = |sequence| MoveReject { sequence, x: 51, y: 50, facing: east(), z: 0 };
    story.hear(refusal(1));
    assert_eq!(story.at(), (51, 50));
    assert_eq!([Heading::North; 2].map(|way| story.go(way)), [0, 1]);
    [2, 3].into_iter().for_each(|sequence| story.hear(refusal(sequence)));
    assert_eq!((story.at(), story.visit().gait.next_sequence()), ((51, 49), 2));
    [0, 1].into_iter().for_each(|sequence| story.accept(sequence));
    assert_eq!(
        (story.visit().gait.confirmed.spot, story.visit().gait.in_flight.len()),
        (Spot { x: 51, y: 49, z: 0 }, 0)
    );
}

#[test]
fn a_teleport_dooms_the_steps_in_flight_and_leaves_things_behind() {
    let mut story = Story::new();
    let (chest, coin) = (Serial(0x4000_0001), Serial(0x4000_0002));
    story.hear(WorldItem { id: chest, x: 50, y: 51, ..Default::default() });
    story.hear(OpenContainer { id: chest, gump: 60 });
    story.hear(ContainerItem { id: coin, container_id: chest, ..Default::default() });
    story.go(Heading::East);
    story.accept(0);
    story.go(Heading::East);
    story.hear(PlacePlayer { id: PLAYER, x: 90, y: 50, facing: east(), ..Default::default() });
    assert_eq!((story.at(), story.visit().gait.next_sequence()), ((90, 50), 0));
    assert_eq!((story.visit().items.iter().count(), story.visit().windows.iter().count()), (0, 0));
}

#[test]
fn an_empty_list_empties_only_the_container_that_has_just_been_opened() {
    let (mut story, bag) = (Story::new(), Serial(0x4000_0001));
    story.hear(OpenContainer { id: bag, gump: 60 });
    story.hear(ContainerItem { id: Serial(0x4000_0002), container_id: bag, ..Default::default() });
    story.hear(ContainerContents::default());
    assert_eq!(story.visit().items.held_by(bag).count(), 1);
    story.hear(OpenContainer { id: bag, gump: 60 });
    story.hear(ContainerContents::default());
    assert_eq!(story.visit().items.held_by(bag).count(), 0);
}

#[test]
fn any_packets_fold() {
    let (mut random, mut story) = (fastrand::Rng::with_seed(4), Story::new());
    let schemas = Vec::from_iter(DIALECT.schemas().iter());
    for round in 0..20_000 {
        let schema = schemas[random.usize(..schemas.len())];
        let body = Vec::from_iter((0..110).map(|_| [0, 0, 0, 0, 0, 1, 0x40, random.u8(..)][random.usize(..8)]));
        story.apply(Packet::new(schema.sender(), schema.opcode(), body));
        assert!(round % 500 != 0 || story.world.state(ConnId(0)).is_some());
    }
}

#[test]
fn whispers_and_words_that_cannot_be_read_are_private() {
    let said = |kind| ClientPacket::from(AsciiSpeech { kind, ..Default::default() }).to_packet(DIALECT);
    let packets = [said(SpeechKind::Regular), said(SpeechKind::Whisper), Packet::new(Sender::Server, 0xAE, [1])];
    let privacies = packets.map(|packet| Rules::new(DIALECT, None).disclosure(&event(packet)).privacy);
    assert_eq!(privacies, [Privacy::Talk, Privacy::Private, Privacy::Private]);
}

/// The play-through, and a playhead on the island.
fn playthrough() -> (Events, Playhead) {
    let events = capture("playthrough", Secrets::Remove).events;
    let rules = Rules::new(DIALECT, Some(Arc::new(Terrain::open(&mut &island()).unwrap())));
    let playhead = Playhead::new(rules.world(&events));
    (events, playhead)
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn the_playthrough_replays_to_the_servers_own_states() {
    let (events, mut playhead) = playthrough();
    let states = std::fs::read_to_string(corpus_path("captures/playthrough-state.json")).unwrap();
    let mut states: Vec<Value> = serde_json::from_str(&states).unwrap();
    states.sort_by_key(|state| state["before"].as_u64());
    for theirs in states {
        playhead.advance(&events, events.event_of_packet(theirs["before"].as_u64().unwrap() as usize).unwrap());
        let (ours, note) = (state(playhead.world(), theirs["conn"].as_u64().unwrap() as u32), &theirs["note"]);
        for (key, value) in theirs["player"].as_object().unwrap() {
            assert_eq!(ours["player"][key], *value, "{note}: {key}");
        }
        let places = |state: &Value| {
            let entities = state["entities"].as_array().unwrap().iter();
            Vec::from_iter(entities.map(|it| ["id", "x", "y", "z"].map(|key| it[key].as_i64().unwrap())))
        };
        assert_eq!(places(&ours), places(&theirs), "{note}");
    }
    let clients = playhead.world().clients().into_iter().map(|it| json!([it.conns, it.name]));
    assert_eq!(
        Value::from_iter(clients),
        json!([[[0, 1], "Testwyn"], [[2], "Dummric"], [[3], null], [[4], "Testwyn"]])
    );
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn the_playthroughs_shop_and_gump_can_be_read() {
    let (events, mut playhead) = playthrough();
    let rows = lines("captures/playthrough.jsonl");
    let mut window_before = |opcode: u8, name: &str| {
        let row = rows.iter().position(|row| row["dir"] == "client" && row["opcode"] == opcode).unwrap();
        playhead.advance(&events, events.event_of_packet(row).unwrap());
        let windows = state(playhead.world(), 1)["windows"].take();
        windows.as_array().unwrap().iter().find(|it| it["name"].as_str().unwrap().starts_with(name)).unwrap().clone()
    };
    let wares = window_before(0x3B, "shop")["wares"].take();
    assert_eq!(
        (wares.as_array().unwrap().len(), &wares[2]["name"], &wares[2]["price"]),
        (49, &json!("crossbow bolt"), &json!(5))
    );
    assert_eq!(window_before(0xB1, "gump")["choices"], json!(["Cancel", "Continue"]));
}

#[test]
fn a_server_cannot_fill_the_world_without_end() {
    let mut story = Story::new();
    for id in 2..10_100 {
        story.hear(MobileIncoming { figure: Figure { id: Serial(id), ..Default::default() }, ..Default::default() });
        story.hear(CorpseEquipment { id: Serial(id), ..Default::default() });
    }
    (0..100_100).for_each(|id| story.hear(WorldItem { id: Serial(0x4000_0000 + id), ..Default::default() }));
    let visit = story.visit();
    assert_eq!([visit.mobiles.len(), visit.items.shrouds.len(), visit.items.iter().count()], [10_000, 4096, 100_000]);
    assert_eq!(story.at(), (50, 50));
}
