//! The cost of always recording, and of a seek. See `docs/speed.md`.
#![expect(clippy::unwrap_used, reason = "in a benchmark, as in a test, a failure is a panic")]

#[path = "../../../../tests/figure.rs"]
mod figure;

use std::path::Path;
use std::time::Duration;

use cpu_time::ThreadTime;
use dark_ages_client::{ARCHIVES, Rules, Scenes, World};
use dark_ages_protocol::client::ClientWalk;
use dark_ages_protocol::server::*;
use dark_ages_protocol::types::Direction;
use dark_ages_protocol::{ClientPacket, Dialect, ServerPacket};
use lanthorn_core::clock::{Clock, Time};
use lanthorn_core::game::{Game as _, Playhead};
use lanthorn_core::geometry::Point;
use lanthorn_core::journal::{ConnId, Event, EventIndex, EventKind, Events, Journal};
use lanthorn_core::preference::Choice;
use lanthorn_core::timeline::{Moment, Overview, Rewinder};
use lanthorn_paint::CpuPainter;
use lanthorn_wire::capture::{self, Capture, Format, Secrets};

use self::studio::{HERO, SAMPLE, Studio, plain_look, sample_map};

#[expect(dead_code, reason = "the scene tests use the rest")]
#[path = "../src/scene/tests/studio.rs"]
mod studio;

const CROWD: u32 = 60;
const PACKETS_A_SECOND: u64 = 60;
const SEEKS: usize = 2000;
const RULES: Rules = Rules(Dialect::Chaos);

/// A packet of a busy town: mostly steps, with people coming into view, talk, blows and the player's own walk.
fn bustle(number: u64, random: &mut fastrand::Rng) -> EventKind {
    let (id, direction) = (2 + random.u32(..CROWD), Direction::ALL[random.usize(..4)]);
    let position = Point::new(random.i32(16..28), random.i32(16..28));
    let packet: ServerPacket = match number % 24 {
        0 => {
            return EventKind::Packet(
                ClientPacket::from(ClientWalk { direction, step_count: 0 }).to_packet(Dialect::Chaos),
            );
        }
        1 => ClientWalkResponse { direction, old_point: position }.into(),
        2 => {
            DisplayAisling { id, position, look: Some(plain_look()), name: format!("Player{id}"), ..Default::default() }
                .into()
        }
        3 => DisplayPublicMessage {
            source_id: id,
            message: "Selling apples, two for a coin".into(),
            ..Default::default()
        }
        .into(),
        4 | 5 => HealthBar { source_id: id, health_percent: 50, sound: None }.into(),
        6 => Attributes { vitality: Some(Vitality { current_hp: id, current_mp: 9 }), ..Default::default() }.into(),
        _ => CreatureWalk { source_id: id, old_point: position, direction }.into(),
    };
    EventKind::Packet(packet.to_packet(Dialect::Chaos))
}

fn town(packets: u64) -> Events {
    let mut random = fastrand::Rng::with_seed(1);
    let event = |number| Event {
        time: Time::from_millis(number * 1000 / PACKETS_A_SECOND),
        conn: ConnId(0),
        kind: bustle(number, &mut random),
    };
    (0..packets).map(event).collect()
}

/// The capture over and over, up to so many packets.
fn repeated(capture: &Events, packets: u64) -> Events {
    let all = Vec::from_iter(capture.iter().map(|(_, event)| event).filter(|event| event.packet().is_some()));
    let length = capture.end_time().since(Time::ZERO);
    let event = |number: usize| Event {
        time: all[number % all.len()].time + length * (number / all.len()) as u32,
        ..all[number % all.len()].clone()
    };
    (0..packets as usize).map(event).collect()
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = ThreadTime::now();
    work();
    start.elapsed()
}

/// The two lengths take turns, so that the machine's noise falls on both alike.
fn seek(name: &str, make: impl Fn(u64) -> Events) {
    let mut journals = [100_000, 1_000_000].map(|packets| {
        let events = make(packets);
        let mut rewinder = Rewinder::new(RULES.world(&events));
        rewinder.catch_up(&events);
        (rewinder.head().clone(), rewinder, events, Vec::new())
    });
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..SEEKS {
        for (playhead, rewinder, events, times) in &mut journals {
            let time = Time::from_micros(random.u64(..events.end_time().micros()));
            times.push(timed(|| rewinder.seek(playhead, events, Moment::at(events, time).position)));
        }
    }
    for (_, _, events, mut times) in journals {
        times.sort();
        let [median, worst] = [times[SEEKS / 2], times[SEEKS - 1]].map(|time| time.as_secs_f64() * 1000.0);
        let (packets, resident) = (events.packet_count(), events.resident_bytes() >> 20);
        let what = format!("worst seek in {name}, {packets} packets (median {median:.2}, {resident} MiB in memory)");
        figure::at_most(what, worst, 16.0, "ms");
    }
}

/// Folding is needed to play at all. The journal, its spilling, the snapshots and the lanes are what recording adds.
fn record() {
    let (mut studio, mut painter, centre) =
        (Studio::new(&SAMPLE.join("data")), CpuPainter::default(), Point::new(22, 22));
    studio.set("interface", Choice::Switch(true)).enter(1, &sample_map(1), 0, centre).player(
        HERO,
        centre,
        Direction::Up,
        plain_look(),
    );
    let (journal, mut random) = (Journal::new(Clock::stepped()), fastrand::Rng::with_seed(3));
    (0..400_000).for_each(|number| _ = journal.record(ConnId(0), bustle(number, &mut random)));
    let (mut rewinder, mut overview, mut events) =
        (Rewinder::new(RULES.world(&Events::default())), Overview::default(), journal.events());
    let mut plain = Playhead::new(RULES.world(&Events::default()));
    rewinder.catch_up(&events);
    overview.catch_up(&events, &RULES);
    plain.advance(&events, EventIndex(events.len()));

    let [mut recording, mut folding, mut frames] = [Duration::ZERO; 3];
    for frame in 0..4096 {
        let kinds = [0, 1].map(|nth| bustle(2 * frame + nth, &mut random));
        kinds.iter().for_each(|kind| _ = studio.record(kind.clone()));
        recording += timed(|| {
            kinds.into_iter().for_each(|kind| _ = journal.record(ConnId(0), kind));
            events = journal.events();
            rewinder.catch_up(&events);
            overview.catch_up(&events, &RULES);
        });
        folding += timed(|| plain.advance(&events, EventIndex(events.len())));
        frames += timed(|| painter.paint(&studio.wait(16).scene()));
    }
    let [added, frame] =
        [recording.saturating_sub(folding), frames + folding].map(|time| time.as_secs_f64() * 1000.0 / 4096.0);
    figure::at_most(format!("recording adds {added:.3} ms to a frame of {frame:.2}"), 100.0 * added / frame, 2.0, "%");
}

fn size_of_hour(name: &str, events: Events) {
    let (hours, mut bytes) = (events.end_time().since(Time::ZERO).as_secs_f64() / 3600.0, Vec::new());
    Capture { events, ..Capture::default() }
        .write(Format::Recording, &*Dialect::Chaos.protocol(), Secrets::Remove, &mut bytes)
        .unwrap();
    figure::at_most(format!("an hour of {name}"), bytes.len() as f64 / hours / 1e6, 10.0, "MB");
}

fn main() {
    seek("a busy town", town);
    seek("the same, spilled to disk", |packets| {
        let mut spilled = Events::with_budget(1 << 20);
        town(packets).copies_from(EventIndex(0)).for_each(|(_, event)| _ = spilled.push(event));
        spilled
    });
    if let Some(corpus) = std::env::var_os("LANTHORN_CORPUS") {
        let path = Path::new(&corpus).join("dark-ages/protocol/playthrough.pcap");
        let capture = capture::open(&path, &*Dialect::Chaos.protocol(), Secrets::Remove).unwrap().events;
        seek("the corpus capture, repeated", |packets| repeated(&capture, packets));
    }
    record();
    size_of_hour("a busy town", town(3600 * PACKETS_A_SECOND));
}
