//! A visit as the seam's tree. These names are the keys of `replay --state`, so they stay as they are.

use std::fmt::Debug;

use lanthorn_core::state::{Node, Timed, Traced};
use lanthorn_core::terrain::Spot;

use super::windows::Ware;
use super::{Item, Mobile, Place, Question, SKILLS, Visit, Window};
use crate::protocol::types::{Layer, MobileFlag, Serial};

pub(super) fn of_visit(visit: &Visit) -> Node {
    let mobiles = visit.others().map(|(id, it)| traced(id.0, &it.pose, mobile(visit, id, it)));
    let entities = mobiles.chain(visit.ground_items().map(|(_, it)| item(visit, it)));
    let pack = visit.worn(Layer::Backpack).into_iter().flat_map(|pack| visit.items.held_by(pack.id));
    let skills = visit.hero.skills.iter().map(|(number, skill)| {
        let name = SKILLS.get(usize::from(*number)).map(|name| Node::new("name", *name));
        traced(number, skill, [Node::new("id", *number), skill.leaf("tenths", |it| it.value)].into_iter().chain(name))
    });
    let messages = visit
        .chat
        .lines()
        .enumerate()
        .map(|(position, line)| Node { name: position.to_string().into(), ..line.leaf("", |line| line.value.shown()) });
    let parts = [
        map(visit),
        Node::list("entities", entities),
        Node::list("inventory", pack.map(|it| item(visit, it))),
        Node::list("skills", skills),
        Node::list("windows", visit.windows.iter().map(|it| window(visit, it))),
        Node::list("messages", messages),
        passing(visit),
        desk(visit),
    ];
    Node::record("", player(visit).into_iter().chain(parts))
}

/// A record that the event which set `piece` is answerable for.
fn traced<T>(name: impl ToString, piece: &Traced<T>, fields: impl IntoIterator<Item = Node>) -> Node {
    Node { set_by: Some(piece.set_by()), ..Node::record(name.to_string(), fields) }
}

fn word(value: impl Debug) -> String {
    format!("{value:?}").to_lowercase()
}

fn coordinates<T>(piece: &Traced<T>, spot: Spot) -> [Node; 3] {
    [piece.leaf("x", |_| spot.x), piece.leaf("y", |_| spot.y), piece.leaf("z", |_| spot.z)]
}

/// Something that began at a moment.
fn timed<T>(name: impl ToString, piece: &Traced<Timed<T>>, fields: impl IntoIterator<Item = Node>) -> Node {
    traced(name, piece, fields.into_iter().chain([piece.leaf("since_ms", |it| it.since.millis() as i64)]))
}

fn mobile(visit: &Visit, id: Serial, mobile: &Mobile) -> Vec<Node> {
    let Mobile { pose, stride, look, notoriety, name, title, hits, gesture } = mobile;
    let mut fields = vec![Node::new("id", id.0), Node::new("kind", "mobile")];
    fields.extend(name.iter().map(|name| name.leaf("name", |name| name)));
    fields.extend(title.iter().map(|title| title.leaf("title", |title| title)));
    fields.extend(coordinates(pose, pose.spot));
    fields.extend([
        pose.leaf("direction", |it| it.heading.to_string()),
        pose.leaf("running", |it| it.running),
        look.leaf("body", |it| it.body),
        look.leaf("hue", |it| it.hue),
        look.leaf("dead", |_| mobile.is_ghost()),
        look.leaf("war", |_| mobile.has(MobileFlag::War)),
        look.leaf("poisoned", |_| mobile.has(MobileFlag::Poisoned)),
        look.leaf("hidden", |_| mobile.has(MobileFlag::Hidden)),
        notoriety.leaf("notoriety", word),
        Node::new("mounted", visit.items.worn(id, Layer::Mount).is_some()),
    ]);
    fields.extend(hits.iter().flat_map(|it| [it.leaf("hp", |it| it.value), it.leaf("max_hp", |it| it.max)]));
    fields.extend(stride.iter().map(|from| timed("stepped_from", from, coordinates(from, from.value))));
    fields.extend(gesture.iter().map(|it| timed("gesture", it, [it.leaf("action", |it| it.value.action)])));
    fields.push(Node::list("equipment", visit.items.held_by(id).map(|it| item(visit, it))));
    fields
}

fn player(visit: &Visit) -> Option<Node> {
    let (hero, gait) = (&visit.hero, &visit.gait);
    let mut fields = mobile(visit, visit.player_id()?, visit.player()?);
    fields.retain(|field| !["kind", "war"].contains(&&*field.name));
    fields.extend([
        hero.at_war.leaf("war", |war| *war),
        hero.mana.leaf("mp", |it| it.value),
        hero.mana.leaf("max_mp", |it| it.max),
    ]);
    let stamina = hero.stamina.iter();
    fields.extend(stamina.flat_map(|it| [it.leaf("stamina", |it| it.value), it.leaf("max_stamina", |it| it.max)]));
    fields.extend(hero.attributes.iter().flat_map(|it| {
        [
            it.leaf("gold", |it| it.gold),
            it.leaf("strength", |it| it.strength),
            it.leaf("dexterity", |it| it.dexterity),
            it.leaf("intelligence", |it| it.intelligence),
            it.leaf("armor", |it| it.armor),
            it.leaf("weight", |it| it.weight),
        ]
    }));
    fields.extend(hero.combatant.iter().map(|it| it.leaf("combatant", |it| it.0)));
    fields.extend(hero.swing.iter().map(|it| {
        let sides =
            [it.leaf("attacker", |it| it.value.attacker_id.0), it.leaf("defender", |it| it.value.defender_id.0)];
        timed("swing", it, sides)
    }));
    fields.extend(hero.hand.iter().map(|it| Node { name: "hand".into(), ..item(visit, it) }));
    let Spot { x, y, z } = gait.confirmed.spot;
    fields.push(Node::record("confirmed", [Node::new("x", x), Node::new("y", y), Node::new("z", z)]));
    fields.push(Node::new("in_flight", gait.in_flight.len() as u32));
    Some(Node::record("player", fields))
}

fn item(visit: &Visit, item: &Traced<Item>) -> Node {
    let mut fields =
        vec![Node::new("id", item.id.0), Node::new("kind", "item"), Node::new("name", visit.name_of(item))];
    match item.place {
        Place::Ground(spot) => fields.extend(coordinates(item, spot)),
        Place::Inside(_, at) => fields.extend([item.leaf("x", |_| at.x), item.leaf("y", |_| at.y)]),
        Place::Worn(_, layer) => fields.push(item.leaf("layer", |_| word(layer))),
    }
    fields.extend([
        item.leaf("graphic", |it| it.graphic),
        item.leaf("hue", |it| it.hue),
        item.leaf("count", Item::count),
    ]);
    if let Some(body) = item.corpse_body() {
        let worn = visit.items.shrouds.get(&item.id).into_iter().flat_map(|layers| layers.iter());
        fields.extend([
            item.leaf("body", |_| body),
            item.leaf("direction", |it| it.direction),
            Node::record("wears", worn.map(|it| Node::new(word(it.layer), it.id.0))),
        ]);
    }
    traced(item.id.0, item, fields)
}

fn map(visit: &Visit) -> Node {
    let around = &visit.surroundings;
    let mut fields = vec![around.map.leaf("id", |map| *map), around.map.leaf("name", |_| visit.map().name)];
    fields
        .extend(around.size.iter().flat_map(|it| [it.leaf("width", |it| it.width), it.leaf("height", |it| it.height)]));
    fields.extend([around.darkness.leaf("darkness", |it| *it), around.night_sight.leaf("night_sight", |it| *it)]);
    fields.extend(around.season.iter().map(|it| it.leaf("season", word)));
    fields.extend(around.weather.iter().map(|it| it.leaf("weather", |it| word(it.value.kind))));
    fields.extend(around.music.iter().map(|it| it.leaf("music", |track| *track)));
    fields.extend(around.last_sound.iter().map(|it| it.leaf("last_sound", |sound| *sound)));
    Node::record("map", fields)
}

/// The latest effect and death, and the hue of the latest line.
fn passing(visit: &Visit) -> Node {
    let effect = visit.surroundings.effects.back().map(|it| {
        timed("effect", it, [it.leaf("graphic", |it| it.value.effect.graphic), it.leaf("hue", |it| it.value.hue)])
    });
    let death = visit.surroundings.deaths.back().map(|it| {
        timed("death", it, [it.leaf("id", |it| it.value.id.0), it.leaf("corpse", |it| it.value.corpse_id.0)])
    });
    let line = visit.chat.lines().next_back().map(|it| {
        let speaker = it.value.speaker.map(|id| it.leaf("speaker", |_| id.0));
        timed("line", it, speaker.into_iter().chain([it.leaf("hue", |it| it.value.hue)]))
    });
    Node::record("latest", [effect, death, line].into_iter().flatten())
}

fn desk(visit: &Visit) -> Node {
    let desk = &visit.desk;
    let goal = desk.goal.as_ref().map(|it| traced("goal", it, [it.leaf("x", |it| it.x), it.leaf("y", |it| it.y)]));
    let typed = desk.typed.as_ref().map(|it| it.leaf("chat_line", |text| text));
    Node::record("interface", [Some(desk.shows_radar.leaf("radar", |it| *it)), goal, typed].into_iter().flatten())
}

fn window(visit: &Visit, window: &Traced<Window>) -> Node {
    let mut fields = vec![Node::new("name", window.name())];
    fields.extend(window.subject().map(|id| Node::new("id", id.0)));
    match &**window {
        Window::Container(container) => fields.extend([
            Node::new("gump", container.gump),
            Node::list("items", visit.items.held_by(container.id).map(|it| item(visit, it))),
        ]),
        Window::Question(Question::Cursor(aim)) => fields.push(Node::new("picks", word(aim.kind))),
        Window::Question(Question::Shop(shop)) => fields.push(Node::list("wares", shop.wares.iter().map(ware))),
        Window::Question(question) => {
            let (text, labels) = question.wording();
            let choices = labels.into_iter().enumerate().map(|(at, label)| Node::new(at.to_string(), label));
            fields.extend([Node::new("text", text), Node::list("choices", choices)]);
        }
        Window::Paperdoll(_) => {}
    }
    traced(window.name(), window, fields)
}

fn ware(ware: &Ware) -> Node {
    let fields = [
        Node::new("id", ware.id.0),
        Node::new("name", &ware.name),
        Node::new("graphic", ware.graphic),
        Node::new("hue", ware.hue),
        Node::new("count", ware.amount),
        Node::new("price", ware.price),
    ];
    Node::record(ware.id.0.to_string(), fields)
}
