//! What is written over the picture: names, the chat, and where the player is.

use std::time::Duration;

use glam::Vec3;
use lanthorn_assets::lettering::{self, LINE_HEIGHT};
use lanthorn_core::color::Rgba;
use lanthorn_core::game::Cause;
use lanthorn_core::geometry::{Point, Rect};
use lanthorn_core::scene::{Origin, Quad, bounds_of};

use super::Sight;
use super::figures::Figure;
use crate::client::Source;
use crate::protocol::server::ChatKind;

const CHAT: &str = "chat";
const PLACE: &str = "place";
/// In metres. A name fades over the last quarter of it.
const NAME_DISTANCE: f32 = 48.0;
const MOST_NAMES: usize = 40;
const CHAT_ROWS: usize = 7;
const CHAT_WIDTH: i32 = 390;
const CHAT_LASTS: Duration = Duration::from_secs(25);
const BANNER_LASTS: Duration = Duration::from_secs(4);
const MARGIN: i32 = 10;
const SHADE: Rgba = Rgba::new(12, 16, 22, 130);
const PALE: Rgba = Rgba::hex(0xe8e4d8);

impl Sight<'_> {
    /// How many pixels each of the lettering's takes.
    fn zoom(&self) -> i32 {
        (self.size.height as i32 / 450).max(1)
    }

    /// `anchor` is the middle of its top edge where it `is_centred`, and otherwise its top left corner.
    fn write(
        &self,
        text: &str,
        anchor: Point,
        (zoom, is_centred): (i32, bool),
        color: Rgba,
        origin: Origin,
    ) -> Option<Quad> {
        let corner = Point::new(if is_centred { -lettering::width(self.assets, text) / 2 } else { 0 }, 0);
        let quad = lettering::line(self.assets, text, corner, color, origin)?;
        Some(Quad { corners: quad.corners.map(|it| anchor + Point::new(it.x * zoom, it.y * zoom)), ..quad })
    }
}

pub(super) fn needs_gl(sight: &Sight<'_>) -> Vec<Quad> {
    let (middle, zoom) = (Point::new(sight.size.width as i32 / 2, sight.size.height as i32 / 4), sight.zoom());
    let lines =
        ["This world is drawn in 3D, which needs OpenGL 3.3.", "The CPU painter shows only its names and chat."];
    let write = |(row, line)| {
        let anchor = middle + Point::new(0, row * LINE_HEIGHT * zoom);
        sight.write(line, anchor, (zoom, true), PALE, Origin::Control("note that GL is needed"))
    };
    (0..).zip(lines).filter_map(write).collect()
}

pub(super) fn names(sight: &Sight<'_>, figures: &[Figure<'_>]) -> Vec<Quad> {
    let is_followed = |it: &Figure<'_>| {
        it.entity.id == sight.player.id && matches!(sight.survey.viewpoint, super::Viewpoint::Follow(_))
    };
    let named =
        figures.iter().filter(|it| sight.tuning.names_overhead && !it.entity.look.name.is_empty() && !is_followed(it));
    let away = |figure: &Figure<'_>| {
        // An object's name is of interest only from close by.
        sight.camera.eye.distance(figure.instance.position.into())
            * if figure.source() == Source::Objects { 3.0 } else { 1.0 }
    };
    let mut near = Vec::from_iter(named.map(|it| (away(it), it)).filter(|(away, _)| *away < NAME_DISTANCE));
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut quads, zoom) = (Vec::new(), sight.zoom());
    let mut taken = Vec::<Rect>::new();
    for (away, figure) in near.into_iter().take(MOST_NAMES) {
        let (bounds, look) = (figure.bounds(), &figure.entity.look);
        let Some(top) = sight.camera.project(bounds.centre().with_y(bounds.max.y) + Vec3::Y * 0.15, sight.size) else {
            continue;
        };
        let color = match figure.source() {
            _ if sight.visit.hero.target.is_some_and(|target| *target == figure.entity.id) => Rgba::hex(0xff9a7a),
            Source::Players => Rgba::hex(0x9fd0ff),
            Source::Npcs if look.is_peaceful => Rgba::hex(0xc4f0a8),
            Source::Npcs => Rgba::hex(0xffe08a),
            _ => PALE,
        };
        let color = color.with_alpha(((1.0 - away / NAME_DISTANCE) * 4.0 * 255.0) as u8);
        let guild = (!look.guild.is_empty()).then(|| format!("<{}>", look.guild));
        let top = top.clamp(glam::Vec2::splat(-1e5), glam::Vec2::splat(1e5));
        let write = |(row, line): (i32, &String)| {
            let anchor = Point::new(top.x as i32, top.y as i32 - row * (LINE_HEIGHT - 2) * zoom);
            sight.write(
                line,
                anchor,
                (zoom, true),
                color,
                Origin::Entity { id: figure.entity.id.into(), layer: "name" },
            )
        };
        let lines = Vec::from_iter((1..).zip(guild.iter().chain([&look.name])).filter_map(write));
        // Of two names in one place, the nearer is written.
        let room = bounds_of(&lines);
        if taken.iter().all(|other| other.intersection(room).is_empty()) {
            taken.push(room);
            quads.extend(lines);
        }
    }
    quads
}

pub(super) fn interface(sight: &Sight<'_>) -> Vec<Quad> {
    if !sight.tuning.show_interface {
        return Vec::new();
    }
    let (here, zoom) = (sight.player.track().at(sight.time), sight.zoom());
    let (mut quads, mut corner) = (chat(sight), Point::new(MARGIN * zoom, MARGIN * zoom));
    // Each word is cached by itself, so that walking makes three short texts and not one long one.
    let numbers = here.units().to_array().map(|it| (it as i64).to_string());
    for (word, color) in
        [(&sight.visit.place_name(here), Rgba::WHITE)].into_iter().chain(numbers.iter().map(|it| (it, PALE)))
    {
        quads.extend(sight.write(word, corner, (zoom, false), color, Origin::Control(PLACE)));
        corner.x += (lettering::width(sight.assets, word) + 8) * zoom;
    }
    let banner = sight.visit.chat.iter().rfind(|line| is_banner(line.kind));
    if let Some((line, age)) = banner.map(|it| (it, sight.time.since(it.since))).filter(|(_, age)| *age < BANNER_LASTS)
    {
        let color = Rgba::hex(0xffe9b0).with_alpha(((BANNER_LASTS - age).as_secs_f32() * 255.0) as u8);
        let anchor = Point::new(sight.size.width as i32 / 2, sight.size.height as i32 / 8);
        quads.extend(sight.write(&line.text, anchor, (2 * zoom, true), color, Origin::Control(CHAT)));
    }
    quads
}

fn is_banner(kind: ChatKind) -> bool {
    matches!(kind, ChatKind::ZoneName | ChatKind::ScreenCentre)
}

fn chat(sight: &Sight<'_>) -> Vec<Quad> {
    let (typed, zoom, origin) = (sight.visit.desk.typed.as_ref(), sight.zoom(), Origin::Control(CHAT));
    let width = CHAT_WIDTH.min(sight.size.width as i32 / zoom - 2 * MARGIN).max(40);
    let letters = width as usize / 6;
    let recent = sight.visit.chat.iter().rev().filter(|it| !is_banner(it.kind)).take(CHAT_ROWS);
    let recent = recent.take_while(|line| typed.is_some() || sight.time.since(line.since) < CHAT_LASTS);
    let rows_of = |text: &str, color| lettering::wrapped(text, letters).into_iter().rev().map(move |row| (row, color));
    let draft = typed.into_iter().flat_map(|text| rows_of(&format!("> {}_", text.as_str()), Rgba::WHITE));
    let rows =
        Vec::from_iter(draft.chain(recent.flat_map(|line| rows_of(&line.text, color_of(line.kind)))).take(CHAT_ROWS));
    let (left, bottom) = (MARGIN * zoom, sight.size.height as i32 - MARGIN * zoom);
    let top = bottom - (rows.len() as i32 * LINE_HEIGHT + 6) * zoom;
    let backing =
        (!rows.is_empty()).then(|| Quad::fill(Rect::new(left, top, left + width * zoom, bottom), SHADE, origin));
    let write = |(place, (row, color)): (i32, &(String, Rgba))| {
        sight.write(
            row,
            Point::new(left + 5 * zoom, bottom - (place * LINE_HEIGHT + 3) * zoom),
            (zoom, false),
            *color,
            origin,
        )
    };
    backing.into_iter().chain((1..).zip(&rows).filter_map(write)).collect()
}

fn color_of(kind: ChatKind) -> Rgba {
    Rgba::hex(match kind {
        ChatKind::Say | ChatKind::Emote => 0xffffff,
        ChatKind::Private => 0xe2b8ff,
        ChatKind::Group | ChatKind::Guild | ChatKind::Alliance | ChatKind::Officer => 0xa8e8b8,
        ChatKind::Important | ChatKind::Staff | ChatKind::Broadcast => 0xffd890,
        _ => 0xc4d2e0,
    })
}

pub(super) fn cause_of(sight: &Sight<'_>, quad: &Quad) -> Cause {
    let cause = |what: &str, state: &str, set_by| Cause { what: what.into(), state: Some(state.into()), set_by };
    match quad.origin {
        Origin::Entity { id, .. } => match sight.visit.everyone(sight.time).find(|it| u32::from(it.id) == id) {
            Some(it) if it.id == sight.player.id => cause(&it.look.name, "player", Some(it.look.set_by())),
            Some(it) => cause(&it.look.name, &format!("entities.{id}"), Some(it.look.set_by())),
            None => Cause::default(),
        },
        Origin::Control(CHAT) => cause("the chat", "messages", sight.visit.chat.back().map(|line| line.set_by())),
        Origin::Control(PLACE) => cause("the player's place", "player", Some(sight.player.report.set_by())),
        Origin::Control(name) => cause(&format!("the {name}"), "map", Some(sight.visit.region.set_by())),
        Origin::Tile { .. } => Cause::default(),
    }
}
