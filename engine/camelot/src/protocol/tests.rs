use lanthorn_core::journal::{Event, EventKind, Flaw, Packet, Sender};
use lanthorn_wire::capture::Secrets;
use lanthorn_wire::decode::Status;
use lanthorn_wire::filter::Filter;
use lanthorn_wire::{Protocol as _, Read, Real};
use serde_json::{Value, json};

use super::client::{LoginRequest, PositionUpdate};
use super::codec::checksum;
use super::server::{ObjectUpdate, SessionID};
use super::types::Movement;
use super::{ClientPacket, OpenDaoc, ServerPacket};
use crate::formats::zones::Zones;
use crate::place::RegionPoint;
use crate::testing::{corpus_capture, corpus_lines, corpus_path};

fn bytes_in(row: &Value, key: &str) -> Vec<u8> {
    hex::decode(row[key].as_str().unwrap()).unwrap()
}

fn packet_in(row: &Value) -> Packet {
    Packet::new(
        serde_json::from_value(row["dir"].clone()).unwrap(),
        row["opcode"].as_u64().unwrap() as u8,
        bytes_in(row, "body"),
    )
}

/// Its fields as JSON, once those have been seen to give the same bytes again.
#[track_caller]
fn fields_of(packet: &Packet) -> Value {
    let json = OpenDaoc.schemas().decode(packet).to_value().to_string();
    let again = OpenDaoc.schemas().encode(packet.sender, packet.opcode, &json.parse().unwrap());
    assert_eq!(again.map(|it| it.body), Ok(packet.body.clone()), "{json}");
    serde_json::from_str(&json).unwrap()
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn checksums_are_the_servers() {
    let rows = corpus_lines("checksums.jsonl");
    assert!(rows.len() > 20);
    rows.iter().for_each(|row| assert_eq!(json!(checksum(&bytes_in(row, "data"))), row["checksum"], "{row}"));
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn every_body_of_the_servers_writers_has_the_fields_that_it_was_given() {
    let zones = Zones::read(&std::fs::read(corpus_path("zones.csv")).unwrap()).unwrap();
    assert_eq!((zones.value.0.len(), zones.problems), (481, Vec::new()));
    for row in corpus_lines("packets.jsonl") {
        let (packet, wanted) = (packet_in(&row), row["fields"].as_object().unwrap());
        let (decoded, mut ours) = (OpenDaoc.schemas().decode(&packet), fields_of(&packet));
        assert_eq!((decoded.status(), decoded.name()), (Status::Clean, row["name"].as_str()), "{row}");
        for (prefix, axis) in ["", "dest_"]
            .into_iter()
            .flat_map(|it| [(it, 0), (it, 1)])
            .filter(|_| packet.opcode == ObjectUpdate::OPCODE)
        {
            let (zone, name) =
                (zones.value.get(ours[format!("{prefix}zone")].as_u64().unwrap() as u16), ["x", "y"][axis]);
            let local = ours[format!("{prefix}local_{name}")].as_f64().unwrap();
            ours[format!("{prefix}{name}")] = json!(local + zone.map_or(0.0, |it| f64::from(it.corner[axis])));
        }
        // These lie among bits that stay together in our fields.
        let is_packed = |key: &str| ["realm", "type"].contains(&key) || (key, packet.opcode) == ("level", 0x12);
        for (key, value) in wanted.iter().filter(|(key, _)| !is_packed(key)) {
            match value.as_f64() {
                Some(number) => assert_eq!(ours[key].as_f64().map(f64::trunc), Some(number), "{key} of {row}"),
                None => assert_eq!(ours[key], *value, "{key} of {row}"),
            }
        }
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn the_captures_split_into_the_listed_packets_and_each_is_clean() {
    for name in ["town", "border", "housing", "refused"] {
        let (capture, rows) = (corpus_capture(name, Secrets::Keep), corpus_lines(&format!("captures/{name}.jsonl")));
        assert_eq!(capture.events.packet_count(), rows.len(), "{name}");
        for ((_, event, packet), row) in capture.events.packets_from(0).zip(&rows) {
            let decoded = OpenDaoc.schemas().decode(packet);
            assert_eq!((json!(event.conn), packet), (row["conn"].clone(), &packet_in(row)), "{row}");
            assert_eq!((decoded.problem(), decoded.name()), (None, row["name"].as_str()), "{row}");
            fields_of(packet);
        }
    }
}

#[test]
fn any_bytes_survive_being_shown_as_fields() {
    let mut rng = fastrand::Rng::with_seed(5);
    for schema in OpenDaoc.schemas().iter().filter(|it| !it.has_secrets()) {
        assert_eq!(schema.decode(&schema.blank().body).status(), Status::Clean, "{}", schema.name());
        for length in [0, 3, 28, 40, 60] {
            // Bits that no field holds are kept too, and so are floats that are no numbers.
            let body = Vec::from_iter((0..length).map(|_| rng.choice([0, 1, 0x80, 0xFF, rng.clone().u8(..)]).unwrap()));
            fields_of(&Packet::new(schema.sender(), schema.opcode(), body));
        }
    }
}

#[test]
fn an_update_keeps_the_ninth_bit_of_its_zones_and_its_vertical_speed() {
    let update = ObjectUpdate {
        speed: 345,
        heading: 3038,
        z_speed: -300,
        zone: 260,
        dest_zone: 18,
        flags: 0x80,
        ..Default::default()
    };
    let packet = ServerPacket::from(update.clone()).to_packet(OpenDaoc);
    assert_eq!((&packet.body[..4], &packet.body[21..]), (&[0xC1, 0x59, 0xBB, 0xDE][..], &[0x84, 4, 18][..]));
    assert_eq!(ServerPacket::parse(&packet, OpenDaoc), Ok(update.into()));
}

#[test]
fn a_float_is_a_number_in_json_and_in_filters() {
    let movement =
        Movement { at: RegionPoint::new(583_982.75, 2.0, 3.0).into(), speed: Real(-68.5), ..Movement::default() };
    let packet = ClientPacket::from(PositionUpdate { movement }).to_packet(OpenDaoc);
    assert_eq!((&fields_of(&packet)["x"], &fields_of(&packet)["speed"]), (&json!(583_982.75), &json!(-68.5)));
    let event = Event { time: Default::default(), conn: Default::default(), kind: EventKind::Packet(packet) };
    let holds = |text| Filter::parse(text, &(std::sync::Arc::new(OpenDaoc) as _)).unwrap().matches(0, &event);
    assert_eq!(["x > 583000", "x == 583982", "speed > 0"].map(holds), [true, true, false]);
}

#[test]
fn a_clients_frame_has_its_session_and_a_checksum_and_a_password_leaves_no_trace() {
    let (mut codec, mut frame) = (OpenDaoc.codec(0), Vec::new());
    codec.read(Sender::Server, &[0, 2, SessionID::OPCODE, 7, 1]);
    let login =
        ClientPacket::from(LoginRequest { account: "ann".into(), password: "hunter2".into() }).to_packet(OpenDaoc);
    codec.write(&login, &mut frame).unwrap();
    assert_eq!(frame[..18], *b"\0\x14\0\0\x01\x07\0\0\0\xA7\x04\0\0\0ann\0");
    assert_eq!(codec.read(Sender::Client, &frame), Read::Packet(login.clone(), 32));
    assert_eq!(codec.read(Sender::Client, &frame[..31]), Read::Incomplete);
    assert_eq!(codec.find_frame(Sender::Client, &[b"junk", &frame[..]].concat()), Some(4));
    assert_eq!(*OpenDaoc.schemas().without_secrets(&login).body, *b"\x04\0\0\0ann\0\0\0\0\0");

    frame[12] ^= 1;
    assert!(matches!(codec.read(Sender::Client, &frame), Read::Packet(it, 32) if it.flaw == Some(Flaw::BadChecksum)));
    assert!(codec.write(&Packet::new(Sender::Client, 0xAF, vec![0; 1013]), &mut frame).is_err());
}
