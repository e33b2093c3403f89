use std::sync::Arc;

use lanthorn_core::clock::Time;
use lanthorn_core::game::{Game as _, Playhead, World};
use lanthorn_core::journal::{ConnId, Event, EventIndex, EventKind, Events, Packet};
use lanthorn_wire::capture::Secrets;
use serde_json::{Value, json};

use super::Rules;
use crate::formats::zones::Zones;
use crate::place::RegionPoint;
use crate::protocol::client::PositionUpdate;
use crate::protocol::server::*;
use crate::protocol::types::Movement;
use crate::protocol::{ClientPacket, OpenDaoc, ServerPacket};
use crate::testing::{corpus_capture, corpus_lines, corpus_path};

const CAPTURES: [&str; 3] = ["town", "border", "housing"];

fn playhead(zones: &[u8], events: &Events) -> Playhead {
    let rules = Rules::default();
    rules.set_zones(Arc::new(Zones::read(zones).unwrap().value));
    Playhead::new(rules.world(events))
}

fn state_of(world: &dyn World, conn: u32, time: Option<Time>) -> Value {
    json!(time.map_or_else(|| world.state(ConnId(conn)), |time| world.state_at(ConnId(conn), time)).map(|it| it.value))
}

fn distance(a: &Value, b: &Value) -> f64 {
    ["x", "y", "z"]
        .iter()
        .map(|axis| (a[axis].as_f64().unwrap() - b[axis].as_f64().unwrap()).powi(2))
        .sum::<f64>()
        .sqrt()
}

fn entity<'a>(state: &'a Value, id: &Value) -> Option<&'a Value> {
    state["entities"].as_array()?.iter().find(|it| it["id"] == *id)
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn each_capture_replays_to_the_servers_own_state_with_the_zones_listed_or_guessed() {
    let listed = std::fs::read(corpus_path("zones.csv")).unwrap();
    for (name, zones) in CAPTURES.into_iter().flat_map(|name| [(name, &listed[..]), (name, &[])]) {
        let events = corpus_capture(name, Secrets::Remove).events;
        let last: Value =
            serde_json::from_slice(&std::fs::read(corpus_path(&format!("captures/{name}-state.json"))).unwrap())
                .unwrap();
        for truth in last["earlier"].as_array().into_iter().flatten().chain([&last]) {
            let (mut playhead, note) = (playhead(zones, &events), format!("{name}, {}", truth["note"]));
            playhead.advance(&events, events.event_of_packet(truth["before"].as_u64().unwrap() as usize).unwrap());
            let (ours, theirs) = (
                state_of(playhead.world(), truth["conn"].as_u64().unwrap() as u32, None),
                truth["entities"].as_array().unwrap(),
            );
            assert_eq!(
                (ours["entities"].as_array().unwrap().len(), &ours["region"]),
                (theirs.len(), &truth["region"]),
                "{note}"
            );
            for (ours, theirs) in theirs
                .iter()
                .map(|it| (entity(&ours, &it["id"]).unwrap(), it))
                .chain([(&ours["player"], &truth["player"])])
            {
                assert!(distance(ours, theirs) <= 2.0, "{note}: {ours} against {theirs}");
                // An enemy's name is never sent, and a zone in which nothing stands cannot be guessed.
                let is_told = |key: &&str| *key != "name" || theirs["kind"] != "player" || ours["name"] != "Norseman";
                let keys = ["id", "kind", "name", "heading", "door_id", "open", "zone"].into_iter().filter(is_told);
                for key in keys.filter(|key| !theirs[key].is_null() && (*key != "zone" || !zones.is_empty())) {
                    assert_eq!(ours[key], theirs[key], "{note}: {key} of {theirs}");
                }
            }
        }
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn moving_npcs_follow_the_servers_true_tracks() {
    for name in CAPTURES {
        let events = corpus_capture(name, Secrets::Remove).events;
        let (mut playhead, mut errors) =
            (playhead(&std::fs::read(corpus_path("zones.csv")).unwrap(), &events), Vec::new());
        let truths = corpus_lines(&format!("captures/{name}-tracks.jsonl"));
        for truth in &truths {
            let time = Time::from_micros((truth["ms"].as_f64().unwrap() * 1000.0) as u64);
            playhead.advance(&events, events.position_after(time));
            let state = state_of(playhead.world(), 0, Some(time));
            errors.extend(
                entity(&state, &truth["id"])
                    .filter(|_| state["region"] == truth["region"])
                    .map(|ours| distance(ours, truth)),
            );
        }
        errors.sort_by(f64::total_cmp);
        let [median, nearly_all, worst] = [50, 95, 100].map(|percent| errors[(errors.len() - 1) * percent / 100]);
        println!(
            "{name}: {} of {} samples, median {median:.1}, 95% {nearly_all:.1}, worst {worst:.1}",
            errors.len(),
            truths.len()
        );
        assert!(errors.len() * 10 > truths.len() * 7 && median < 10.0 && worst < 95.0, "{name}");
    }
}

/// A player at 600,000 east and south, in a zone whose id needs nine bits.
struct Stage(Events);

impl Stage {
    const ZONES: &[u8] = b"id,region,name,offset_x,offset_y\n260,2,High,589824,589824\n4,2,Low,0,0";

    fn new() -> Self {
        let mut stage = Self(Events::default());
        stage.server(
            0,
            PositionAndObjectID { at: RegionPoint::new(6e5, 6e5, 0.0).into(), id: 1, region: 2, ..Default::default() },
        );
        stage.server(0, NPCCreate { id: 7, x: 600_100, y: 600_000, name: "wolf".into(), ..Default::default() });
        stage
    }

    fn push(&mut self, millis: u64, packet: Packet) {
        self.0.push(Event { time: Time::from_millis(millis), conn: ConnId(0), kind: EventKind::Packet(packet) });
    }

    fn server(&mut self, millis: u64, packet: impl Into<ServerPacket>) {
        self.push(millis, packet.into().to_packet(OpenDaoc));
    }

    fn stand(&mut self, millis: u64, x: f32) {
        let movement = Movement { at: RegionPoint::new(x, 6e5, 0.0).into(), ..Movement::default() };
        self.push(millis, ClientPacket::from(PositionUpdate { movement }).to_packet(OpenDaoc));
    }

    fn wolf_x(&self, millis: u64) -> Option<i64> {
        let mut playhead = playhead(Self::ZONES, &self.0);
        playhead.advance(&self.0, EventIndex(self.0.len()));
        entity(&state_of(playhead.world(), 0, Some(Time::from_millis(millis))), &json!(7))?["x"].as_i64()
    }
}

fn wolf_at(local_x: u16) -> ObjectUpdate {
    ObjectUpdate { id: 7, local_x, local_y: 10_176, zone: 260, ..Default::default() }
}

#[test]
fn an_npc_walks_between_updates_and_stops_at_its_true_goal() {
    let mut stage = Stage::new();
    stage.server(
        1000,
        ObjectUpdate { speed: 200, dest_local_x: 11_306, dest_local_y: 10_176, dest_zone: 260, ..wolf_at(10_246) },
    );
    assert_eq!([1000, 3500, 60_000].map(|millis| stage.wolf_x(millis)), [600_100, 600_600, 601_100].map(Some));
}

#[test]
fn what_leaves_the_range_is_forgotten_and_an_update_after_a_removal_creates_nothing() {
    let mut stage = Stage::new();
    stage.stand(1000, 593_000.0);
    stage.stand(2000, 600_000.0);
    assert_eq!(stage.wolf_x(2000), None, "it may have gone meanwhile");
    stage.server(3000, wolf_at(10_300));
    assert_eq!(stage.wolf_x(3000), Some(600_124));

    stage.server(4000, RemoveObject { id: 7, kind: RemovedKind::Npc });
    stage.server(4000, RemoveObject { id: 1, kind: RemovedKind::Player });
    stage.server(4001, wolf_at(10_300));
    assert_eq!(stage.wolf_x(5000), None);
    stage.server(6000, ObjectCreate { id: 7, x: 600_050, y: 600_000, ..Default::default() });
    assert_eq!(stage.wolf_x(6000), Some(600_050), "the id is used again");
}
