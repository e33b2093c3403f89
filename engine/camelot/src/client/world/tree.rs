//! A visit as the seam's tree. These names are the keys of `replay --state`, so they stay as they are.

use lanthorn_core::clock::Time;
use lanthorn_core::state::Node;

use super::{Entity, Kind, Visit};

pub(super) fn of_visit(visit: &Visit, time: Time) -> Option<Node> {
    let player = visit.player.as_ref()?;
    let here = player.track().at(time);
    let zone = visit.zone_at(here).map(|zone| Node::new("zone", zone));
    let map = [visit.region.leaf("id", |id| *id), Node::new("name", visit.place_name(here))];
    let entity = |it: &Entity| Node {
        set_by: Some(it.report.set_by()),
        ..Node::record(it.id.to_string(), fields(visit, it, time))
    };
    let messages = visit.chat.iter().enumerate();
    let messages =
        messages.map(|(place, line)| Node { name: place.to_string().into(), ..line.leaf("", |it| &*it.text) });
    let parts = [
        Node::record("map", map.into_iter().chain(zone)),
        visit.region.leaf("region", |id| *id),
        Node::record("player", fields(visit, player, time).into_iter().chain(hero(visit))),
        Node::list("entities", visit.in_view(time).map(entity)),
        Node::list("messages", messages),
        Node::record("interface", visit.desk.typed.iter().map(|typed| typed.leaf("typed", |text| text))),
    ];
    Some(Node::record("", parts))
}

fn fields(visit: &Visit, entity: &Entity, time: Time) -> Vec<Node> {
    let (Entity { id, look, report, health, .. }, at) = (entity, entity.track().at(time));
    let mut fields = vec![
        look.leaf("id", |_| *id),
        look.leaf("kind", |it| it.kind.name()),
        look.leaf("name", |it| &it.name),
        report.leaf("x", |_| at.x as i64),
        report.leaf("y", |_| at.y as i64),
        report.leaf("z", |_| at.z as i64),
        report.leaf("heading", |it| it.track.bearing_at(time).steps()),
        report.leaf("speed", |it| it.track.speed_at(time) as i64),
        look.leaf("model", |it| it.model),
    ];
    fields.extend(visit.zone_at(at).map(|zone| report.leaf("zone", |_| zone)));
    fields.extend((!look.guild.is_empty()).then(|| look.leaf("guild", |it| &it.guild)));
    fields.extend((look.level > 0).then(|| look.leaf("level", |it| it.level)));
    fields.extend(health.iter().map(|health| health.leaf("health_percent", |it| *it)));
    match look.kind {
        Kind::Player { session_id } => fields.push(look.leaf("session_id", |_| session_id)),
        Kind::Door { door_id } => {
            let open = visit.swing_of(entity).map(|swing| swing.leaf("open", |it| it.is_open));
            fields.extend([look.leaf("door_id", |_| door_id), open.unwrap_or(Node::new("open", false))]);
        }
        _ => {}
    }
    fields
}

fn hero(visit: &Visit) -> impl Iterator<Item = Node> {
    let status = visit.hero.status.iter().flat_map(|status| {
        [
            status.leaf("hp", |it| it.health),
            status.leaf("max_hp", |it| it.max_health),
            status.leaf("mp", |it| it.power),
            status.leaf("max_mp", |it| it.max_power),
        ]
    });
    let gold = visit.hero.gold.iter().map(|gold| gold.leaf("gold", |it| *it));
    status.chain(gold).chain(visit.hero.target.iter().map(|target| target.leaf("target", |it| *it)))
}
