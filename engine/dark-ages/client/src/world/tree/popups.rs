use std::borrow::Cow;

use lanthorn_core::journal::EventIndex;
use lanthorn_core::state::{Node, Value};
use lanthorn_wire::typed::Typed;

use crate::world::popups::{Popups, Shown};
use crate::world::{Exchange, Offer};

pub(super) fn popups(popups: &Popups) -> Node {
    fn shown<T: Typed>(name: &'static str, packet: &Shown<T>) -> Option<Node> {
        packet.as_ref().and_then(|packet| of_record(name, &***packet, packet.set_by()))
    }
    let open = [
        shown("dialog", &popups.dialog),
        shown("menu", &popups.menu),
        shown("boards", &popups.boards.list),
        shown("board", &popups.boards.board),
        shown("post", &popups.boards.post),
        popups.outcome.as_ref().map(|outcome| outcome.leaf("outcome", |words| words)),
        shown("world_map", &popups.world_map),
        shown("other_profile", &popups.other_profile),
        shown("world_list", &popups.world_list),
        shown("group_invite", &popups.group_invite),
        shown("notepad", &popups.notepad),
        shown("note", &popups.note),
        shown("notice", &popups.notice),
        shown("banner", &popups.banner),
        popups.exchange.as_ref().map(exchange),
    ];
    Node::record("popups", open.into_iter().flatten())
}

fn exchange(exchange: &Exchange) -> Node {
    let offer = |name, offer: &Offer| {
        let items = offer
            .items
            .iter()
            .map(|(place, item)| Node { name: place.to_string().into(), ..item.leaf("", |item| &item.name) });
        let gold = offer.gold.map(|gold| gold.leaf("gold", |gold| *gold));
        Node::record(
            name,
            [Node::list("items", items), Node::new("is_accepted", offer.is_accepted)].into_iter().chain(gold),
        )
    };
    let partner = exchange.partner.leaf("partner", |name| name);
    Node::record("exchange", [partner, offer("ours", &exchange.ours), offer("theirs", &exchange.theirs)])
}

/// A packet or a part of one, under the names that its fields have on the wire.
pub(super) fn of_record(name: &'static str, record: &impl Typed, set_by: EventIndex) -> Option<Node> {
    record.to_value().map(|value| of_value(name.into(), value, set_by))
}

fn of_value(name: Cow<'static, str>, value: lanthorn_wire::Value, set_by: EventIndex) -> Node {
    use lanthorn_wire::Value as Wire;
    let value = match value {
        Wire::Bool(flag) => flag.into(),
        Wire::Int(number) => number.into(),
        Wire::Real(real) => real.to_string().into(),
        Wire::Text(text) => text.into(),
        Wire::Bytes(bytes) => format!("{} bytes", bytes.len()).into(),
        Wire::List(items) => {
            let items = items.into_iter().enumerate();
            Value::List(items.map(|(place, item)| of_value(place.to_string().into(), item, set_by)).collect())
        }
        Wire::Record(fields) => {
            Value::Record(fields.into_iter().map(|(name, field)| of_value(name, field, set_by)).collect())
        }
    };
    Node { name, value, set_by: Some(set_by) }
}
