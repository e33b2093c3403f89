use std::net::Ipv6Addr;
use std::time::{Duration, SystemTime};

use etherparse::PacketBuilder;
use lanthorn_core::clock::{Clock, Time};
use lanthorn_core::geometry::Point;
use lanthorn_core::input::Action;
use lanthorn_core::journal::{ConnId, Event, EventKind, Flaw, Journal, Packet, Sender, Tampering};
use lanthorn_core::problem::{Problem, Severity};
use pcap_file::DataLink;
use pcap_file::pcap::{PcapHeader, PcapPacket, PcapWriter};

use super::toy;
use crate::capture::{self, Capture, Format, Recorder, Secrets};

/// Written by the first version of the format. Every later Lanthorn has to read it.
const VERSION_1: &[u8] = include_bytes!("version-1.lrec");

fn sample() -> Capture {
    let sessions = toy::session(0, [toy::hello(), toy::walk(1), toy::ping()]).chain(toy::session(1, [toy::trade()]));
    Capture {
        events: sessions.collect(),
        started: Some(SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 30)),
        problems: Vec::new(),
    }
}

fn every_kind() -> Vec<Event> {
    let kinds = [
        EventKind::Opened { peer: "127.0.0.1:7000".into() },
        EventKind::Packet(Packet { tampering: Some(Tampering::Injected), ..toy::ping() }),
        EventKind::Packet(Packet { tampering: Some(Tampering::Dropped), flaw: Some(Flaw::BadPadding), ..toy::walk(1) }),
        EventKind::Action(Action::WalkTo(Point::new(3, 4))),
        EventKind::Cached { name: "maps/1.map".into(), bytes: [7; 200].into() },
        EventKind::Closed { reason: "done".into() },
    ];
    (0..)
        .zip(kinds)
        .map(|(step, kind)| Event { time: Time::from_micros(step * 70_001), conn: ConnId(300), kind })
        .collect()
}

fn written(capture: &Capture, format: Format, secrets: Secrets) -> Vec<u8> {
    let mut file = Vec::new();
    capture.write(format, &*toy::protocol(), secrets, &mut file).unwrap();
    file
}

fn read(file: &[u8]) -> Result<Capture, Problem> {
    capture::read(file, &*toy::protocol(), Secrets::Keep)
}

fn events(capture: &Capture) -> Vec<Event> {
    capture.events.iter().map(|(_, event)| event.clone()).collect()
}

fn packets(capture: &Capture) -> Vec<(Time, ConnId, Packet)> {
    capture.events.packets_from(0).map(|(_, event, packet)| (event.time, event.conn, packet.clone())).collect()
}

#[test]
fn every_format_keeps_the_packets_and_no_password() {
    for (format, _) in Format::EXTENSIONS {
        let again = read(&written(&sample(), format, Secrets::Keep)).unwrap();
        assert_eq!(
            (packets(&again), again.started, again.problems),
            (packets(&sample()), sample().started, Vec::new())
        );

        let file = written(&sample(), format, Secrets::Remove);
        assert_eq!(&*packets(&read(&file).unwrap())[0].2.body, b"Ann\0\0");
        assert!([&b"sesame"[..], b"73 65 73"].iter().all(|secret| memchr::memmem::find(&file, secret).is_none()));
    }
}

#[test]
fn a_file_cut_or_damaged_at_any_byte_gives_what_came_before() {
    let whole = packets(&sample());
    for (format, _) in Format::EXTENSIONS {
        let file = written(&sample(), format, Secrets::Keep);
        let mut silent_cuts = 0;
        for cut in 0..file.trim_ascii_end().len() {
            if let Ok(capture) = read(&file[..cut]) {
                assert!(whole.starts_with(&packets(&capture)), "{format:?} cut at {cut}");
                silent_cuts += usize::from(capture.problems.is_empty());
            }
            let mut damaged = file.clone();
            damaged[cut] ^= 0xFF;
            assert!(read(&damaged).map_or(0, |capture| capture.events.packet_count()) <= whole.len());
        }
        // Only a cut between two records leaves a file that nothing is wrong with.
        assert!(silent_cuts <= sample().events.len(), "{format:?}");
    }
}

#[test]
fn the_recording_format_has_not_changed() {
    let capture = read(VERSION_1).unwrap();
    assert_eq!((events(&capture), &capture.problems), (every_kind(), &Vec::new()));
    assert_eq!(written(&capture, Format::Recording, Secrets::Keep), VERSION_1);

    let newer = [b"LREC\x02", &VERSION_1[5..]].concat();
    assert_eq!(read(&newer).unwrap_err().cause, "the recording is of version 2, and this Lanthorn reads version 1");
}

#[test]
fn a_recorder_writes_what_came_before_it_and_after_it_without_secrets() {
    let (folder, journal) = (tempfile::tempdir().unwrap(), Journal::new(Clock::stepped()));
    let (path, conn) = (folder.path().join("Live.LREC"), journal.open("server"));
    let recorder = Recorder::start(&path, journal.clone(), toy::protocol()).unwrap();
    journal.record(conn, EventKind::Packet(toy::hello()));
    // What is in the file now is what a crash would leave.
    while read(&std::fs::read(&path).unwrap()).unwrap().events.len() < 2 {
        std::thread::sleep(Duration::from_millis(1));
    }
    journal.record(conn, EventKind::Packet(toy::ping()));
    recorder.finish().unwrap();

    let bodies = packets(&capture::open(&path, &*toy::protocol(), Secrets::Keep).unwrap())
        .into_iter()
        .map(|(.., packet)| packet.body);
    assert_eq!(bodies.collect::<Vec<_>>(), [b"Ann\0\0"[..].into(), [].into()]);
    assert!(capture::is_capture(&path));
    assert!(Recorder::start(&folder.path().join("absent/a.lrec"), journal, toy::protocol()).is_err());
}

#[test]
fn an_arbiter_trace_reads_however_it_was_saved() {
    let trace = r#"{ "Packets": [
        { "TimeStamp": "2025-11-14T15:00:01.1234567-05:00", "direction": "Client", "command": "0x02", "payload": "", },
        { "timestamp": "2025-11-14T20:00:02.1234567", "direction": "server", "name": "a,]",
          "command": 10, "payload": "0a", "action": "block" },
        { "direction": 1, "command": "10", "payload": "" },
        { "direction": "server", "name": "a,]",
          "command": "10", "payload": "01", "action": "replace", "filtered": "02 03" },
    ], }"#;
    let marked = |opcode, body: &[u8], tampering| Packet {
        tampering: Some(tampering),
        ..Packet::new(Sender::Server, opcode, body)
    };
    let expected = vec![
        (Time::ZERO, ConnId(0), toy::ping()),
        (Time::from_millis(1000), ConnId(1), marked(10, &[10], Tampering::Dropped)),
        (Time::from_millis(1000), ConnId(1), marked(16, &[2, 3], Tampering::Changed)),
    ];
    let windows = format!("\u{feff}{}", trace.replace('\n', "\r\n"));
    for file in
        [trace.into(), windows.clone().into_bytes(), windows.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        let capture = read(&file).unwrap();
        assert_eq!(packets(&capture), expected);
        let problems: Vec<_> = capture.problems.iter().map(Problem::to_string).collect();
        assert_eq!(problems, [r#"packet 2: `direction` is neither "client" nor "server", so it is left out"#]);
    }
    assert_eq!(read(b"{}").unwrap_err().cause, "this JSON is not an Arbiter trace: it has no `packets`");
}

/// A segment from port `from` to port `to`.
#[derive(Clone)]
struct Sent {
    ports: (u16, u16),
    sequence: u32,
    opens: bool,
    data: Vec<u8>,
}

/// `stream` in pieces of random sizes after a SYN. Its sequence numbers wrap.
fn pieces(ports: (u16, u16), stream: &[u8], random: &mut fastrand::Rng) -> Vec<Sent> {
    let origin = u32::MAX - random.u32(..200);
    let (mut sent, mut at) = (vec![Sent { ports, sequence: origin - 1, opens: true, data: Vec::new() }], 0);
    while at < stream.len() {
        let end = stream.len().min(at + random.usize(1..30));
        sent.push(Sent {
            ports,
            sequence: origin.wrapping_add(at as u32),
            opens: false,
            data: stream[at..end].to_vec(),
        });
        // Some pieces overlap the one before.
        at = if random.u8(..4) == 0 { random.usize(at..end) } else { end };
    }
    sent
}

fn pcap(link: DataLink, is_ipv6: bool, segments: &[Sent]) -> Vec<u8> {
    let mut writer =
        PcapWriter::with_header(Vec::new(), PcapHeader { datalink: link, ..PcapHeader::default() }).unwrap();
    let ether_type: &[u8] = if is_ipv6 { &[0x86, 0xDD] } else { &[8, 0] };
    for Sent { ports, sequence, opens, data } in segments {
        let mut frame = match link {
            DataLink::ETHERNET => [&[0; 12], &[0x81, 0, 0, 1][..], ether_type].concat(),
            DataLink::LINUX_SLL => [&[0; 14], ether_type].concat(),
            DataLink::LINUX_SLL2 => [ether_type, &[0; 18]].concat(),
            DataLink::NULL => vec![2, 0, 0, 0],
            _ => Vec::new(),
        };
        let host = Ipv6Addr::LOCALHOST.octets();
        let ip = if is_ipv6 {
            PacketBuilder::ipv6(host, host, 64)
        } else {
            PacketBuilder::ipv4([127, 0, 0, 1], [127, 0, 0, 1], 64)
        };
        let tcp = ip.tcp(ports.0, ports.1, *sequence, 1000);
        if *opens { tcp.syn() } else { tcp }.write(&mut frame, data).unwrap();
        writer.write_packet(&PcapPacket::new(Duration::ZERO, frame.len() as u32, frame).unwrap()).unwrap();
    }
    writer.into_inner()
}

fn frames(packets: &[Packet]) -> Vec<u8> {
    let (mut codec, mut stream) = (toy::protocol().codec(0), Vec::new());
    packets.iter().for_each(|packet| codec.write(packet, &mut stream).unwrap());
    stream
}

#[test]
fn segments_may_be_split_repeated_and_reordered_among_other_traffic_on_any_link() {
    let sent: Vec<_> = (0..40).map(|n| Packet::new(Sender::Client, n, vec![n; n.into()])).collect();
    let links = [DataLink::ETHERNET, DataLink::LINUX_SLL, DataLink::LINUX_SLL2, DataLink::NULL, DataLink::RAW];
    for (seed, link) in (0..50).zip(links.into_iter().cycle()) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut segments = pieces((80, 5000), b"GET / HTTP/1.1\r\n\r\n", random);
        segments.extend(pieces((443, 50_000), &frames(&sent), random));
        segments.extend(random.choose_multiple(segments.clone(), 10));
        segments.chunks_mut(8).for_each(|nearby| random.shuffle(nearby));

        let capture = read(&pcap(link, seed % 2 == 0, &segments)).unwrap();
        let expected: Vec<_> = sent.iter().map(|packet| (Time::ZERO, ConnId(0), packet.clone())).collect();
        assert_eq!((packets(&capture), capture.problems), (expected, Vec::new()), "seed {seed}");
    }
}

#[test]
fn a_late_start_and_a_lost_segment_cost_only_their_own_packets() {
    let sent: Vec<_> = (0..6).map(toy::walk).collect();
    let stream = frames(&sent);
    let piece = |range: std::ops::Range<usize>| Sent {
        ports: (7000, 80),
        sequence: range.start as u32,
        opens: false,
        data: stream[range].to_vec(),
    };
    let capture = read(&pcap(DataLink::RAW, false, &[piece(3..30), piece(40..66)])).unwrap();

    assert_eq!(packets(&capture).into_iter().map(|(.., packet)| packet).collect::<Vec<_>>(), [1, 4, 5].map(toy::walk));
    assert_eq!(events(&capture)[0].kind, EventKind::Opened { peer: "127.0.0.1:7000".into() });
    let problems: Vec<_> = capture.problems.iter().map(|problem| (problem.severity, &*problem.cause)).collect();
    let causes = [
        "connection 0: 10 of the server's bytes were not captured",
        "connection 0: 20 of the server's bytes are in no whole frame",
    ];
    assert_eq!(problems, causes.map(|cause| (Severity::Warning, cause)));
}

#[test]
fn ports_that_are_used_again_are_another_connection() {
    let random = &mut fastrand::Rng::with_seed(1);
    let segments = [toy::hello(), toy::ping()].map(|packet| pieces((5000, 7000), &frames(&[packet]), random)).concat();
    let capture = read(&pcap(DataLink::RAW, false, &segments)).unwrap();
    assert_eq!(packets(&capture), [(Time::ZERO, ConnId(0), toy::hello()), (Time::ZERO, ConnId(1), toy::ping())]);
    assert_eq!(read(&pcap(DataLink::RAW, false, &[])).unwrap_err().cause, "no connection in it speaks toy");
}

#[test]
fn a_frame_with_an_odd_comment_is_not_lost() {
    let file = written(&sample(), Format::PcapNg, Secrets::Keep);
    let is_big_endian = file[8] == 0x1A;
    let bytes = |number: u32| if is_big_endian { number.to_be_bytes() } else { number.to_le_bytes() };
    let comment = [&bytes(0x0001_0001)[..], &[0xFF, 0, 0, 0], &[0; 4]].concat();
    let (mut commented, mut rest) = (Vec::new(), &file[..]);
    while let Some(length) = (12..=rest.len()).step_by(4).find(|length| rest[4..8] == bytes(*length as u32)) {
        let block = rest.split_off(..length).unwrap();
        let options = if block[..4] == bytes(6) { &comment[..] } else { &[] };
        let longer = bytes((length + options.len()) as u32);
        commented.extend([&block[..4], &longer, &block[8..length - 4], options, &longer].concat());
    }
    assert!(commented.len() > file.len());
    assert_eq!(packets(&read(&commented).unwrap()), packets(&sample()));
}
