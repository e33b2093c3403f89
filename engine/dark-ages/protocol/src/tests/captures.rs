//! Captures of encrypted play.

use lanthorn_core::clock::Time;
use lanthorn_core::journal::{ConnId, Event, EventKind, Flaw, Packet, Sender};
use lanthorn_wire::capture::{self, Capture, Format, Secrets};
use lanthorn_wire::decode::Status;
use lanthorn_wire::{Protocol, Read};

use super::mock;
use crate::client::{ClientRedirected, Login, MenuInteraction, PasswordChange};
use crate::server::{CreatureWalk, SynchronizeTicks};
use crate::{ClientPacket, Dialect, ServerPacket};

const CHAOS: Dialect = Dialect::Chaos;

fn client(packet: impl Into<ClientPacket>) -> Packet {
    packet.into().to_packet(CHAOS)
}

fn server(packet: impl Into<ServerPacket>) -> Packet {
    packet.into().to_packet(CHAOS)
}

fn play() -> Vec<Packet> {
    let ticket = ClientRedirected { seed: 9, key: "ihgfedcba".into(), name: "Ann".into(), id: 1 };
    let (name, password) = ("Ann".to_owned(), mock::PASSWORD.to_owned());
    let mut packets = vec![
        server(SynchronizeTicks { ticks: 77 }),
        client(ticket),
        client(Login { name: name.clone(), password: password.clone(), ..Login::default() }),
        client(PasswordChange { name, current_password: password.clone(), new_password: password }),
        client(MenuInteraction { args: Some(vec!["Apple".into()]), ..MenuInteraction::default() }),
    ];
    packets.extend((0..4).map(|source_id| server(CreatureWalk { source_id, ..CreatureWalk::default() })));
    packets
}

fn file(packets: &[Packet], format: Format, secrets: Secrets) -> Vec<u8> {
    let event = |packet: &Packet| Event { time: Time::ZERO, conn: ConnId(0), kind: EventKind::Packet(packet.clone()) };
    let mut file = Vec::new();
    Capture { events: packets.iter().map(event).collect(), ..Capture::default() }
        .write(format, &CHAOS, secrets, &mut file)
        .unwrap();
    file
}

pub(super) fn packets(capture: &Capture) -> Vec<Packet> {
    capture.events.packets_from(0).map(|(.., packet)| packet.clone()).collect()
}

/// The offsets at which the records of a classic little- or big-endian pcap begin, and its length.
pub(super) fn record_starts(pcap: &[u8]) -> Vec<usize> {
    let number = if pcap[0] == 0xA1 { u32::from_be_bytes } else { u32::from_le_bytes };
    let next = |&start: &usize| Some(start + 16 + number(*pcap.get(start + 8..)?.first_chunk()?) as usize);
    std::iter::successors(Some(24), next).collect()
}

#[test]
fn no_export_has_a_password_in_its_bodies_or_in_its_frames() {
    let has_password = |packet: &Packet| memchr::memmem::find(&packet.body, mock::PASSWORD.as_bytes()).is_some();
    let leaks = |file: &[u8]| {
        packets(&capture::read(file, &CHAOS, Secrets::Keep).unwrap()).into_iter().filter(has_password).count()
    };
    for (format, _) in Format::EXTENSIONS {
        assert_eq!([Secrets::Keep, Secrets::Remove].map(|secrets| leaks(&file(&play(), format, secrets))), [2, 0]);
    }

    let trace: serde_json::Value = serde_json::from_slice(&file(&play(), Format::Arbiter, Secrets::Remove)).unwrap();
    let mut codec = CHAOS.codec(0);
    for (entry, packet) in trace["packets"].as_array().unwrap().iter().zip(play()) {
        let raw = lanthorn_wire::parse_hex(entry["raw"].as_str().unwrap()).unwrap();
        assert_eq!(codec.read(packet.sender, &raw), Read::Packet(CHAOS.schemas().without_secrets(&packet), raw.len()));
    }
}

#[test]
fn a_capture_that_starts_mid_play_says_what_it_lacks() {
    let pcap = file(&play(), Format::Pcap, Secrets::Keep);
    // The handshake, the clock and the ticket are left out.
    let late =
        capture::read(&[&pcap[..24], &pcap[record_starts(&pcap)[4]..]].concat(), &CHAOS, Secrets::Remove).unwrap();
    assert_eq!(
        late.problems[0].cause,
        "connection 0 starts mid-play, after its key was sent: 7 of its packets cannot be decrypted"
    );
    for (ours, sent) in packets(&late).iter().zip(&play()[2..]) {
        let decoded = CHAOS.schemas().decode(ours);
        assert_eq!((ours.sender, ours.opcode, decoded.status()), (sent.sender, sent.opcode, Status::Undecrypted));
        assert_eq!(ours.body.is_empty(), decoded.schema().unwrap().has_secrets());
    }

    let trace = capture::read(&file(&play()[5..], Format::Arbiter, Secrets::Keep), &CHAOS, Secrets::Remove).unwrap();
    assert!(trace.problems[0].cause.contains("not known: which character is the player, the map,"));
}

#[test]
fn a_faulty_frame_is_marked_and_the_next_is_found() {
    let frame = |packet: &Packet| {
        let (mut codec, mut frame) = (CHAOS.codec(0), Vec::new());
        codec.write(&play()[1], &mut Vec::new()).unwrap();
        codec.write(packet, &mut frame).map(|()| frame)
    };
    let read = |stream: &[u8]| {
        let mut codec = CHAOS.codec(0);
        codec.read(Sender::Client, &frame(&play()[1]).unwrap());
        codec.read(Sender::Client, stream)
    };
    let flaw =
        |stream: &[u8]| if let Read::Packet(packet, _) = read(stream) { packet.flaw } else { panic!("no packet") };
    let sound = frame(&play()[4]).unwrap();
    let flipped =
        |back: usize| (0..).zip(&sound).map(|(at, byte)| byte ^ u8::from(at + back == sound.len())).collect::<Vec<_>>();
    assert_eq!(
        [0, 4, 8, 10].map(|back| flaw(&flipped(back))),
        [None, Some(Flaw::BadChecksum), Some(Flaw::BadPadding), Some(Flaw::BadChecksum)]
    );
    assert_eq!(flaw(&[0xAA, 0, 3, 0x06, 0, 0]), Some(Flaw::ShortFrame));
    assert_eq!(read(&[&[1, 0xAA, 2], &sound[..]].concat()), Read::Junk(3));
    assert_eq!(read(&sound[..sound.len() - 1]), Read::Incomplete);
    assert!(frame(&Packet::new(Sender::Server, 4, [0; 65_531])).is_err());
}

#[test]
fn other_traffic_is_not_taken_for_the_game() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let start = [0xAA, 0, random.u8(..)];
        let noise: Vec<_> = start.into_iter().chain((0..random.usize(300..2000)).map(|_| random.u8(..))).collect();
        assert_eq!([Sender::Client, Sender::Server].map(|sender| CHAOS.likeness(sender, &noise)), [0, 0]);
    }
}
