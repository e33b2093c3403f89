use lanthorn_core::geometry::Point;
use lanthorn_core::journal::{Flaw, Packet, Sender};

use super::toy::{self, Order, Verb};
use crate::declare::*;
use crate::decode::Status;
use crate::schema::{Length, Schema};
use crate::typed::Typed;

fn order(body: &[u8]) -> Packet {
    Packet::new(Sender::Server, 3, body)
}

#[test]
fn one_declaration_gives_the_struct_the_tree_and_json() {
    let (protocol, walk, trade) = (toy::protocol(), toy::walk(9), toy::trade());
    let decoded = protocol.schemas().decode(&walk);
    let typed = Order { unit_id: 9, verb: Verb::Walk, goal: Some(Point::new(-2, 5)), ..Order::default() };
    assert_eq!(Order::from_field(decoded.root()), typed);
    assert_eq!(decoded.schema().unwrap().encode(&typed.to_value().unwrap()), Ok(walk.clone()));
    assert_eq!(decoded.to_value().to_string(), r#"{"unit_id":9,"verb":1,"goal":{"x":-2,"y":5},"urgent":false}"#);
    assert_eq!(decoded.to_string(), "unit_id: 9, verb: Walk, goal: {x: -2, y: 5}, urgent: false");

    let decoded = protocol.schemas().decode(&trade);
    let field = decoded.field_at(13).unwrap();
    assert_eq!((field.path(), field.range(), field.text()), ("wares.name".into(), 11..16, "Café".into()));
}

#[test]
fn odd_packets_are_told_apart_and_encode_to_their_own_bytes() {
    let protocol = toy::protocol();
    let cases = [
        (order(&toy::trade().body[..13]), "truncated: the body ends inside `wares.name`, which begins at offset 11"),
        (order(&[9, 0, 1, 7, 1, 1, 0, 0, 0xAB]), "padded: 1 byte is left over at offset 8"),
        (order(&[9, 0, 8, 7]), "invalid: `verb` is 8, so the layout from offset 3 is not known"),
        (Packet::new(Sender::Server, 0xEE, [1, 2]), "unknown: opcode 0xEE is not declared"),
    ];
    for (packet, problem) in cases {
        let decoded = protocol.schemas().decode(&packet);
        assert_eq!(decoded.problem().as_deref(), Some(problem));
        let fields = decoded.to_value().to_string().parse().unwrap();
        assert_eq!(protocol.schemas().encode(packet.sender, packet.opcode, &fields).as_ref(), Ok(&packet));
    }
}

#[test]
fn unusual_filler_and_truth_appear_in_json() {
    let (protocol, packet) = (toy::protocol(), order(&[9, 0, 2, 0x55, 0, 3]));
    let fields = protocol.schemas().decode(&packet).to_value();
    assert_eq!(fields.to_string(), r#"{"unit_id":9,"verb":2,"reserved":"55","wares":[],"urgent":3}"#);
}

#[test]
fn a_field_that_is_wrong_is_named() {
    let protocol = toy::protocol();
    let long = format!(r#"{{"unit_id":1,"verb":2,"wares":[],"urgent":true,"text":"{}"}}"#, "x".repeat(256));
    let cases = [
        (r#"{"verb":1}"#, "`unit_id` is missing"),
        (r#"{"unit_id":65536}"#, "`unit_id` is 65536, outside 0 to 65535"),
        (r#"{"unit_id":1,"verb":"Fly"}"#, r#"`verb` should be a number or a Verb, not "Fly""#),
        (r#"{"UnitId":1,"verb":"walk","goal":{"x":1,"z":2}}"#, "`goal` has no field `z`"),
        (
            r#"{"unit_id":1,"verb":2,"wares":[{"name":"한"}]}"#,
            "`wares[0].name` has `한`, which the protocol's text encoding lacks",
        ),
        (&long, "`text` has 256 bytes, where there is room for 255"),
        ("[]", "the packet should be an object, not []"),
    ];
    for (json, cause) in cases {
        let problem = protocol.schemas().encode(Sender::Server, 3, &json.parse().unwrap()).unwrap_err();
        assert_eq!(problem.cause, format!("Order: {cause}"));
    }
}

#[test]
fn a_secret_goes_even_from_a_packet_that_is_cut_or_misread() {
    let (protocol, hello) = (toy::protocol(), toy::hello());
    let blanked = |packet: Packet| protocol.schemas().without_secrets(&packet).body.to_vec();
    assert_eq!(blanked(hello.clone()), b"Ann\0\0");
    assert_eq!(blanked(Packet { body: hello.body[..9].into(), ..hello.clone() }), b"");
    assert_eq!(blanked(Packet { body: b"Ann\0\x01sesame"[..].into(), ..hello.clone() }), b"Ann\0\0");
    assert_eq!(blanked(Packet { flaw: Some(Flaw::Undecrypted), ..hello.clone() }), b"");
    assert_eq!(blanked(Packet { flaw: Some(Flaw::BadPadding), ..hello }), b"");
}

#[test]
fn a_declaration_made_at_run_time_is_checked_and_cannot_use_memory_without_end() {
    let declare = |member| Schema::new(Sender::Server, 0, group([member]).named("Made"), toy::conventions());
    let problem = declare(int(U8).named("a").when(formula!(|b| b))).unwrap_err();
    assert_eq!(problem.to_string(), "Made: a formula of `a` names `b`, which is not a field");

    let endless = declare(list(U32, bytes(Length::Fixed(0))).named("nothings")).unwrap();
    assert_eq!(endless.decode(&[0xFF; 4]).status(), Status::Invalid);
}
