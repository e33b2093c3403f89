//! From a quad back to the state that it shows, and the event that set that.

use std::cell::LazyCell;

use lanthorn_core::game::{Cause, World as _};
use lanthorn_core::geometry::Point;
use lanthorn_core::journal::{ConnId, EventIndex};
use lanthorn_core::scene::{Origin, Quad};
use lanthorn_core::state::{Node, Timed};

use super::sight::Sight;
use crate::art::EffectAnimation;
use crate::ui;
use crate::ui::kit::{Id, Output, Purpose};
use crate::world::{Effect, Entity, Form, Panel};

pub(super) fn of_all(sight: &Sight<'_>, conn: ConnId, quads: &[&Quad]) -> Vec<Cause> {
    let tree = LazyCell::new(|| sight.world.state(conn));
    let interface = LazyCell::new(|| ui::run(sight, Purpose::Draw(&ui::lay_out(sight))));
    let cause = |quad: &&Quad| match quad.origin {
        Origin::Tile { tile, layer } => of_tile(sight, quad, tile, layer),
        Origin::Entity { id, layer } => of_entity(sight, quad, id, layer),
        Origin::Control(name) => match (paths_of_surroundings(name), owner_of(quad, &interface)) {
            ([], Some(id)) => of_control(sight, id, tree.as_ref()),
            (paths, _) => at_path(name.to_owned(), paths.iter().map(ToString::to_string), tree.as_ref()),
        },
    };
    quads.iter().map(cause).collect()
}

fn of_tile(sight: &Sight<'_>, quad: &Quad, tile: Point, layer: &str) -> Cause {
    let (visit, place) = (sight.visit, format!("{},{}", tile.x, tile.y));
    let (what, map) = (format!("{layer} at {place}"), visit.map.as_ref().map(|map| map.set_by()));
    let from_map = (map.map(|_| "map".to_owned()), map);
    let (state, set_by) = match layer {
        "ground" => from_map,
        "left wall" | "right wall" => {
            visit.place.doors.get(&tile).map_or(from_map, |door| (Some(format!("doors.{place}")), Some(door.set_by())))
        }
        "effect" => {
            let here = visit.place.effects.iter().filter(|(at, _)| *at == tile);
            (None, effect_event(sight, quad, here.map(|(_, effect)| effect)))
        }
        _ => (None, None),
    };
    Cause { what, state, set_by }
}

fn of_entity(sight: &Sight<'_>, quad: &Quad, id: u32, layer: &str) -> Cause {
    let visit = sight.visit;
    let present = visit.everyone().find(|(other, _)| *other == id).map(|(_, entity)| entity);
    let departed = || visit.departed.iter().rfind(|gone| gone.value.0 == id).map(|gone| &gone.value.1);
    let Some(entity) = present.or_else(departed) else { return Cause { what: layer.to_owned(), ..Cause::default() } };
    let is_hero = std::ptr::eq(entity, &visit.hero.entity);
    let (field, set_by) = match layer {
        "effect" => ("", effect_event(sight, quad, entity.effects.iter())),
        "emote" => (".last_emote", entity.emote.map(|emote| emote.set_by())),
        "health bar" => (".health_percent", entity.health.map(|health| health.set_by())),
        "speech" => {
            let line = visit.chat.log.iter().rfind(|line| Some(&***line) == entity.speech.as_ref());
            ("", line.map(|line| line.set_by()))
        }
        "chant" => ("", None),
        _ => (field_of_form(entity, layer), Some(entity.form.set_by())),
    };
    Cause {
        what: format!("{layer} of {}", entity.form.name().map_or_else(|| format!("#{id}"), str::to_owned)),
        state: present.map(|_| if is_hero { format!("player{field}") } else { format!("entities.{id}{field}") }),
        set_by,
    }
}

/// The part of an entity's path that decides `layer`.
fn field_of_form(entity: &Entity, layer: &str) -> &'static str {
    let Form::Aisling(aisling) = &*entity.form else {
        return if matches!(layer, "creature" | "item") { ".sprite" } else { "" };
    };
    let Some(look) = &aisling.look else { return "" };
    match layer {
        "body" | "swimmer" => ".look.body_sprite",
        "skin" => ".look.body_color",
        "face" => ".look.face_sprite",
        "head" => ".look.head_sprite",
        "boots" => ".look.boots_sprite",
        "armour" | "sleeves" if look.overcoat_sprite != 0 => ".look.overcoat_sprite",
        "armour" | "sleeves" => ".look.armor_sprite1",
        "weapon" => ".look.weapon_sprite",
        "shield" => ".look.shield_sprite",
        "resting" => ".look.rest_position",
        "lantern" => ".look.lantern_size",
        "pants" | "accessory" | "missing layers" => ".look",
        _ => "",
    }
}

/// The event that started the latest of `effects` that has the quad's frame, or whose art is missing.
fn effect_event<'a>(
    sight: &Sight<'_>,
    quad: &Quad,
    effects: impl DoubleEndedIterator<Item = &'a Timed<Effect>> + Clone,
) -> Option<EventIndex> {
    let art_of = |effect: &Timed<Effect>| sight.assets().get(&EffectAnimation(effect.value.number));
    let mut playing = effects.filter(|effect| effect.value.number < super::effect::FIRST_MISSILE);
    let drawn = playing.clone().rfind(|it| art_of(it).is_some_and(|art| art.number_of(quad.frame.id()).is_some()));
    drawn.or_else(|| playing.rfind(|effect| art_of(effect).is_none())).map(|effect| effect.value.set_by)
}

/// The state behind what lies over the whole world.
fn paths_of_surroundings(name: &str) -> &'static [&'static str] {
    match name {
        // A dark map is dark before any level has been sent.
        "darkness" => &["map.light_level", "map.sky"],
        "light mask" | "tab map" => &["map.id"],
        "snow" | "rain" => &["map.sky"],
        "blindness" => &["player.blind"],
        _ => &[],
    }
}

fn owner_of(quad: &Quad, interface: &Output) -> Option<Id> {
    let is_same = |it: &Quad| (it.origin, it.corners, it.frame.id()) == (quad.origin, quad.corners, quad.frame.id());
    let place = interface.quads.iter().rposition(is_same)?;
    interface.owners.iter().find(|(drawn, _)| drawn.contains(&place)).map(|(_, id)| *id)
}

/// A panel that the server opened shows what the server sent. Any other has only its own values.
fn of_control(sight: &Sight<'_>, id: Id, tree: Option<&Node>) -> Cause {
    let popup = match id.panel {
        Panel::WHO => "world_list",
        Panel::INVITATION => "group_invite",
        Panel::SIGN => "notice",
        Panel(name) => name,
    };
    let paths = [format!("popups.{}", popup.replace(' ', "_")), format!("panels.{}", id.panel.0)];
    let paths = ui::custom::packet_paths(sight.assets(), id.panel).into_iter().chain(paths);
    at_path(format!("{} of the {} panel", id.key(""), id.panel.0), paths, tree)
}

/// `what`, as decided by the first of `paths` that the state has.
fn at_path(what: String, paths: impl IntoIterator<Item = String>, tree: Option<&Node>) -> Cause {
    let found = paths.into_iter().find_map(|path| Some((tree?.get(&path)?.set_by, path)));
    let (set_by, state) = found.unzip();
    Cause { what, state, set_by: set_by.flatten() }
}
