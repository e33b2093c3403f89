use lanthorn_core::journal::{Packet, Sender};
use lanthorn_core::problem::Problem;

use super::toy;
use crate::Value;
use crate::form::{self, Edit};

fn edit(packet: &Packet, label: &str, edit: Edit) -> Result<Packet, Problem> {
    let protocol = toy::protocol();
    let decoded = protocol.schemas().decode(packet);
    let entries = form::entries(&decoded);
    form::edited(&decoded, entries.iter().find(|entry| entry.label == label).unwrap(), edit)
}

#[test]
fn a_form_follows_the_variant_from_a_blank_packet_to_a_full_one() {
    let protocol = toy::protocol();
    let labels = |packet: &Packet| {
        let decoded = protocol.schemas().decode(packet);
        form::entries(&decoded).iter().map(|entry| " ".repeat(entry.depth) + &entry.label).collect::<Vec<_>>()
    };
    let mut packet = protocol.schemas().get(Sender::Server, 3).unwrap().blank();
    assert_eq!(labels(&packet), ["unit_id", "verb", "goal", " x", " y", "urgent", "text"]);

    let edits = [
        ("verb", Edit::Set(Value::Int(2))),
        ("wares", Edit::Add),
        ("name", Edit::Set("Salt".into())),
        ("wares", Edit::Add),
        ("0", Edit::Remove),
        ("price", Edit::Set(Value::Int(9))),
        ("text", Edit::Add),
    ];
    for (label, change) in edits {
        packet = edit(&packet, label, change).unwrap();
    }
    assert_eq!(labels(&packet), ["unit_id", "verb", "wares", " 0", "  name", "  price", "urgent", "text"]);
    assert_eq!(&*packet.body, b"\0\0\x02\x07\x01\0\x09\0\x04text");

    let problem = edit(&packet, "price", Edit::Set(Value::Int(256))).unwrap_err();
    assert_eq!(problem.cause, "Order: `wares[0].price` is 256, outside 0 to 255");
}

#[test]
fn an_edit_keeps_the_bytes_that_are_not_understood() {
    let packet = Packet::new(Sender::Server, 3, [9, 0, 1, 0x55, 1, 1, 0, 0, 0xAB]);
    assert_eq!(*edit(&packet, "y", Edit::Set(Value::Int(4))).unwrap().body, [9, 0, 1, 0x55, 1, 4, 0, 0, 0xAB]);
    assert_eq!(*edit(&packet, "unread", Edit::Remove).unwrap().body, packet.body[..8]);
}

#[test]
fn a_group_that_is_cut_short_is_offered_as_its_bytes_and_not_as_fields() {
    let (protocol, packet) = (toy::protocol(), Packet::new(Sender::Server, 3, [9, 0, 1, 0x55, 1]));
    let decoded = protocol.schemas().decode(&packet);
    let labels = Vec::from_iter(form::entries(&decoded).into_iter().map(|entry| entry.label));
    assert_eq!(labels, ["unit_id", "verb", "unread"]);
    assert_eq!(*edit(&packet, "unread", Edit::Set("02".into())).unwrap().body, [9, 0, 1, 0x55, 2]);
}
