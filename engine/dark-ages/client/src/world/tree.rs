//! A visit as the seam's tree. These names are the keys of `replay --state`, so they stay as they are.

use dark_ages_protocol::types::{CreatureType, Direction};
use lanthorn_core::state::{Node, Traced, Value};

use super::entity::{Body, Entity, Form};
use super::hero::Hero;
use super::visit::Visit;

pub(super) fn of_visit(visit: &Visit) -> Node {
    let map = visit.map.as_ref().map(|map| {
        Node::record(
            "map",
            [
                map.leaf("id", |map| map.map_id),
                map.leaf("name", |map| &map.name),
                map.leaf("width", |map| map.width),
                map.leaf("height", |map| map.height),
                map.leaf("checksum", |map| map.check_sum),
                map.leaf("flags", |map| map.flags),
            ],
        )
    });
    let inventory = visit.hero.inventory.iter().map(|(slot, item)| {
        Node::record(
            slot.to_string(),
            [
                item.leaf("slot", |item| item.slot),
                item.leaf("name", |item| &item.name),
                item.leaf("count", |item| item.count),
                item.leaf("sprite", |item| item.sprite),
                item.leaf("color", |item| item.color.number()),
            ],
        )
    });
    let messages = (0..).zip(&visit.chat.log).map(|(position, line): (usize, _)| Node {
        name: position.to_string().into(),
        ..line.leaf("", |line| &line.text)
    });
    let parts = [
        Some(player(&visit.hero)),
        map,
        Some(Node::list("entities", visit.entities.iter().map(|(id, it)| entity(*id, it)))),
        Some(Node::list("inventory", inventory)),
        Some(Node::list("messages", messages)),
        visit.chat.typing.as_ref().map(|text| text.leaf("chat_line", |text| text)),
    ];
    Node::record("", parts.into_iter().flatten())
}

fn player(hero: &Hero) -> Node {
    let mut fields = Vec::from_iter(hero.id.map(|id| id.leaf("id", |id| *id)));
    fields.extend((!hero.name.is_empty()).then(|| hero.name.leaf("name", |name| name)));
    if let Some(confirmed) = &hero.confirmed {
        fields.extend(place(&hero.entity.body));
        fields
            .push(Node::record("confirmed", [confirmed.leaf("x", |tile| tile.x), confirmed.leaf("y", |tile| tile.y)]));
        fields.push(hero.in_flight.leaf("steps_in_flight", |steps| steps.len() as u32));
    }
    let (vitality, primary, wealth) = (hero.vitality.as_ref(), hero.primary.as_ref(), hero.wealth.as_ref());
    let stats = [
        vitality.map(|it| it.leaf("hp", |it| it.current_hp)),
        primary.map(|it| it.leaf("max_hp", |it| it.maximum_hp)),
        vitality.map(|it| it.leaf("mp", |it| it.current_mp)),
        primary.map(|it| it.leaf("max_mp", |it| it.maximum_mp)),
        primary.map(|it| it.leaf("level", |it| it.level)),
        wealth.map(|it| it.leaf("total_exp", |it| it.total_exp)),
        wealth.map(|it| it.leaf("gold", |it| it.gold)),
    ];
    Node::record("player", fields.into_iter().chain(stats.into_iter().flatten()))
}

fn entity(id: u32, Entity { body, form, .. }: &Entity) -> Node {
    let (kind, sprite) = match **form {
        Form::Aisling { disguise, .. } => ("Aisling", disguise),
        Form::Creature { sprite, kind: CreatureType::Merchant, .. } => ("Merchant", Some(sprite)),
        Form::Creature { sprite, .. } => ("Monster", Some(sprite)),
        Form::Item { sprite, .. } => ("GroundItem", Some(sprite)),
    };
    let mut fields = vec![form.leaf("id", |_| id), form.leaf("kind", |_| kind)];
    fields.extend(form.name().map(|name| form.leaf("name", |_| name)));
    fields.extend(place(body).into_iter().take(if matches!(**form, Form::Item { .. }) { 2 } else { 3 }));
    fields.extend(sprite.map(|sprite| form.leaf("sprite", |_| sprite)));
    Node { set_by: Some(body.set_by().max(form.set_by())), ..Node::record(id.to_string(), fields) }
}

fn place(body: &Traced<Body>) -> [Node; 3] {
    let name = match body.direction {
        Direction::Up => "Up",
        Direction::Right => "Right",
        Direction::Down => "Down",
        Direction::Left => "Left",
        Direction::Other(_) => "None",
    };
    let direction = body.leaf("direction", |body| Value::Named(body.direction.into(), name));
    [body.leaf("x", |body| body.tile.x), body.leaf("y", |body| body.tile.y), direction]
}
