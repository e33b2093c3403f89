//! The speed and size of the packet path, on the corpus's capture. `docs/speed.md` has the method and the figures.

#[path = "../../../../tests/figure.rs"]
mod figure;

use std::error::Error;
use std::hint::black_box;
use std::net::TcpListener;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use dark_ages_protocol::link::{Link, LinkOptions};
use dark_ages_protocol::server::HeartBeat;
use dark_ages_protocol::{Dialect, ServerPacket, server_end};
use lanthorn_core::clock::Clock;
use lanthorn_core::journal::{ConnId, Event, Events, Journal, Sender};
use lanthorn_wire::capture::{self, Capture, Format, Secrets};
use lanthorn_wire::filter::Filter;
use lanthorn_wire::{Protocol, Read};

use self::figure::{at_least, at_most};

const DIALECT: Dialect = Dialect::Chaos;
/// Enough for several seconds, because a core that is shared has slow spells.
const ROUNDS: usize = 61;
const MILLION: usize = 1_000_000;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let Some(corpus) = std::env::var_os("LANTHORN_CORPUS").map(PathBuf::from) else {
        println!("skipped: set LANTHORN_CORPUS");
        return Ok(());
    };
    let play = capture::open(&corpus.join("dark-ages/protocol/playthrough.pcap"), &DIALECT, Secrets::Remove)?.events;

    let [best, median] = decoding_rates(&play)?.map(|rate| rate / 1e6);
    at_least(format!("frame, decrypt and decode (best round {best:.1})"), median, 2.9, "million packets/s");
    let file = a_million_packets(&play)?;
    let (loaded, slowest) = while_playing(|| load(&file))?;
    let (recording, megabytes) = loaded?;
    // A Chaos server sends one every 4 s.
    at_most("slowest answer to a heartbeat meanwhile", slowest.as_secs_f64() * 1e3, 4000.0, "ms");
    match megabytes {
        Some(megabytes) => at_most("hold 1,000,000 packets", megabytes, 300.0, "MB"),
        None => println!("memory is measured only on Linux"),
    }
    for text in [
        r#"name == "CreatureWalk" && source_id == 12 || text ~ "gold""#,
        "source_id == 12",
        r#"any_text ~ "gold""#,
        "problem",
    ] {
        let filter = Filter::parse(text, &DIALECT.protocol())?;
        let [_, time] = best_and_median(|| _ = black_box(filter.select(&recording, 0..MILLION).count()));
        at_most(format!("filter {text}"), time.as_secs_f64() * 1e3, 300.0, "ms");
    }
    Ok(())
}

/// Server packets a second, from each connection's bytes to `ServerPacket`s. Making a name's key table is not timed.
fn decoding_rates(play: &Events) -> Outcome<[f64; 2]> {
    const PASSES: usize = 200;
    let mut connections = Vec::new();
    for conn in (0..).map(ConnId).take_while(|conn| play.iter().any(|(_, event)| event.conn == *conn)) {
        let (mut writer, mut reader, mut stream) = (DIALECT.codec(0), DIALECT.codec(0), Vec::new());
        for (_, _, packet) in play.packets_from(0).filter(|(_, event, _)| event.conn == conn) {
            let mut frame = Vec::new();
            writer.write(packet, &mut frame)?;
            reader.read(packet.sender, &frame);
            stream.extend(frame.into_iter().filter(|_| packet.sender == Sender::Server));
        }
        connections.push((reader, stream));
    }
    let mut decoded = 0;
    let times = best_and_median(|| {
        decoded = 0;
        for _ in 0..PASSES {
            for (codec, stream) in &mut connections {
                let mut rest = &stream[..];
                while let Read::Packet(packet, length) = codec.read(Sender::Server, rest) {
                    decoded += usize::from(black_box(&ServerPacket::parse(&packet, DIALECT)).is_ok());
                    rest = &rest[length..];
                }
            }
        }
    });
    assert_eq!(decoded, PASSES * play.packets_from(0).filter(|(.., packet)| packet.sender == Sender::Server).count());
    Ok(times.map(|time| decoded as f64 / time.as_secs_f64()))
}

/// A recording of the capture's packets over and over.
fn a_million_packets(play: &Events) -> Outcome<Vec<u8>> {
    let packets: Vec<Event> = play.packets_from(0).map(|(_, event, _)| event.clone()).collect();
    let repeated = Capture { events: packets.into_iter().cycle().take(MILLION).collect(), ..Capture::default() };
    let mut file = Vec::new();
    repeated.write(Format::Recording, &DIALECT, Secrets::Remove, &mut file)?;
    // Memory that was freed here would be used again by the loading, and so not be counted.
    std::mem::forget(repeated);
    Ok(file)
}

/// The events in `file`, and by how many megabytes reading them grew the process.
fn load(file: &[u8]) -> Outcome<(Events, Option<f64>)> {
    let (before, start) = (resident_megabytes(), ThreadTime::now());
    let events = capture::read(file, &DIALECT, Secrets::Remove)?.events;
    println!("load 1,000,000 packets from a {:.0} MB recording: {:.0?}", file.len() as f64 / 1e6, start.elapsed());
    Ok((events, resident_megabytes().zip(before).map(|(after, before)| after - before)))
}

/// Does `work` on the thread that owns a link, and also returns the longest that a heartbeat waited for its answer.
fn while_playing<T>(work: impl FnOnce() -> T) -> Outcome<(T, Duration)> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let options = LinkOptions { port: listener.local_addr()?.port(), ..LinkOptions::default() };
    let link = Link::connect(Journal::new(Clock::real()), options, |_, _| {});
    let (mut answers, client) = server_end::accept(listener.accept()?.0, DIALECT, 0)?;
    let server = std::thread::spawn(move || {
        let round_trip = || {
            std::thread::sleep(Duration::from_millis(10));
            let sent = Instant::now();
            client.send(HeartBeat::default()).ok()?;
            answers.next().map(|_| sent.elapsed())
        };
        std::iter::from_fn(round_trip).max()
    });
    let result = work();
    drop(link);
    Ok((result, server.join().ok().flatten().ok_or("no heartbeat was answered")?))
}

fn resident_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}

/// The CPU time of `work` on this thread.
fn best_and_median(mut work: impl FnMut()) -> [Duration; 2] {
    let mut times = [(); ROUNDS].map(|()| {
        let start = ThreadTime::now();
        work();
        start.elapsed()
    });
    times.sort();
    [times[0], times[ROUNDS / 2]]
}
