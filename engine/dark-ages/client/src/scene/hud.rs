//! What is drawn over the world: names, speech, the log and the chat line.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use dark_ages_formats::tile_bank::TILE_SIZE;
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::scene::{Origin, Quad};
use lanthorn_core::sprite::Frame;

use super::CANVAS;
use super::entity::Drawn;
use super::stage::{Stage, standing_on};
use super::text::{self, LINE_HEIGHT};
use crate::iso::HALF_TILE;
use crate::world::{Line, Visit, Voice};

const PLATE: Rgba = Rgba::new(0x14, 0x12, 0x1c, 0xb8);
const RIM: Rgba = Rgba::new(0xf2, 0xd9, 0xa6, 0xa0);
const TEXT: Rgba = Rgba::hex(0xf6f1e4);
const GOLD: Rgba = Rgba::hex(0xffd27a);
const MARGIN: i32 = 8;
const PADDING: Point = Point::new(5, 3);
const BUBBLE_WIDTH: i32 = 150;
const BUBBLE_TIME: Duration = Duration::from_secs(5);
const LOG_TIME: Duration = Duration::from_secs(12);
const LOG_LINES: usize = 5;

/// The outline of the tile that a click would walk to.
pub(super) fn tile_cursor(stage: Stage<'_>, tile: Point) -> Quad {
    static OUTLINE: LazyLock<Arc<Frame>> = LazyLock::new(|| {
        let on_edge = |Point { x, y }| (2 * x - 55).abs() / 4 + (y - 13).abs() == 13;
        let colors = Rect::from(TILE_SIZE).points().map(|point| if on_edge(point) { GOLD } else { Rgba::CLEAR });
        Arc::new(Frame::true_color(TILE_SIZE, colors.collect()))
    });
    Quad::upright(&OUTLINE, None, stage.centre_on_screen(tile) - HALF_TILE, Origin::Tile { tile, layer: "cursor" })
}

/// Speech bubbles, and the name of whoever is pointed at.
pub(super) fn over_heads(stage: Stage<'_>, drawn: &[Drawn<'_>], pointer: Option<Point>) -> Vec<Quad> {
    let pointed_at = pointer.and_then(|pointer| drawn.iter().rfind(|drawn| drawn.bounds().contains(pointer)));
    let mut quads = Vec::new();
    for drawn in drawn.iter().filter(|drawn| drawn.quads.iter().any(|quad| stage.shows(quad))) {
        // In steps, so that the bobbing of a walk does not shake the text.
        let height = (drawn.feet.y - drawn.bounds().top + 11) / 12 * 12;
        let above = drawn.feet - Point::new(0, height + 4);
        let origin = |layer| Origin::Entity { id: drawn.id, layer };
        if let Some(line) = drawn.entity.speech.as_ref().filter(|line| stage.time.since(line.time) < BUBBLE_TIME) {
            let lines = text::wrap(&line.text, BUBBLE_WIDTH);
            let place = kept_on_canvas(standing_on(above - Point::new(0, 3), plate_size(&lines)));
            quads.extend(plate(stage, place, &lines, color_of(line), origin("speech")));
            let tail = (0..3)
                .map(|row| Rect::new(above.x - 3 + row, place.bottom + row, above.x + 3 - row, place.bottom + row + 1));
            quads.extend(tail.map(|row| Quad::fill(row, RIM, origin("speech"))));
        } else if let Some(name) = drawn.entity.form.name().filter(|_| pointed_at.is_some_and(|it| it.id == drawn.id)) {
            let corner = above - Point::new(text::width_of(name) / 2, LINE_HEIGHT - 2);
            quads.extend(text::line(stage.assets, name, corner, GOLD, origin("name")));
        }
    }
    quads
}

/// Where the hero is, what has been said lately, and what is being typed.
pub(super) fn interface(stage: Stage<'_>, visit: &Visit, has_tiles: bool) -> Vec<Quad> {
    let place = visit.map.as_ref().map_or("Unknown map", |map| &map.name);
    let tile =
        visit.hero.confirmed.map(|_| format!("  {}, {}", visit.hero.entity.body.tile.x, visit.hero.entity.body.tile.y));
    let mut heading = vec![place.to_owned() + &tile.unwrap_or_default()];
    if !has_tiles {
        heading
            .push(if visit.awaits_map { "Loading the map..." } else { "This map's tiles are not at hand." }.to_owned());
    }
    let mut quads = plate(
        stage,
        Rect::at(Point::new(MARGIN, MARGIN), plate_size(&heading)),
        &heading,
        GOLD,
        Origin::Control("place"),
    );

    let inside = Rect::new(MARGIN, MARGIN, CANVAS.width as i32 - MARGIN, CANVAS.height as i32 - MARGIN);
    let mut bottom = inside.bottom;
    if let Some(typed) = &visit.chat.typing {
        let caret = if stage.time.millis() % 1000 < 600 { "_" } else { "" };
        let line = Rect { top: bottom - LINE_HEIGHT - 2 * PADDING.y, ..inside };
        quads.extend(plate(stage, line, &[format!("Say: {}{caret}", **typed)], TEXT, Origin::Control("chat line")));
        bottom = line.top - PADDING.y;
    }
    let is_recent = |line: &Line| visit.chat.typing.is_some() || stage.time.since(line.time) < LOG_TIME;
    let recent = visit.chat.log.iter().rev().take_while(|line| is_recent(line));
    let rows = recent.flat_map(|line| {
        text::wrap(&line.text, inside.size().width as i32 - 2 * PADDING.x)
            .into_iter()
            .rev()
            .map(|row| (row, color_of(line)))
    });
    for (row, color) in rows.take(LOG_LINES) {
        bottom -= LINE_HEIGHT + 1;
        let size = Size::new((text::width_of(&row) + 2 * PADDING.x) as u32, LINE_HEIGHT as u32 + 1);
        quads.push(Quad::fill(
            Rect::at(Point::new(inside.left, bottom), size),
            PLATE.with_alpha(0x90),
            Origin::Control("log"),
        ));
        quads.extend(text::line(
            stage.assets,
            &row,
            Point::new(inside.left + PADDING.x, bottom + 1),
            color,
            Origin::Control("log"),
        ));
    }
    quads
}

fn color_of(line: &Line) -> Rgba {
    match line.voice {
        Voice::Talk => TEXT,
        Voice::Shout => Rgba::hex(0xfff06a),
        Voice::Whisper => Rgba::hex(0x9cc8ff),
        Voice::Server => GOLD,
    }
}

fn plate_size(lines: &[String]) -> Size {
    let width = lines.iter().map(|line| text::width_of(line)).max().unwrap_or(0);
    Size::new((width + 2 * PADDING.x + 1) as u32, (lines.len() as i32 * LINE_HEIGHT + 2 * PADDING.y) as u32)
}

fn kept_on_canvas(place: Rect) -> Rect {
    let shift = |low: i32, high: i32, limit: u32| (-low).max(0) + (limit as i32 - high).min(0);
    place.moved(Point::new(shift(place.left, place.right, CANVAS.width), shift(place.top, place.bottom, CANVAS.height)))
}

/// Text on a dark panel with a pale rim and clipped corners.
fn plate(stage: Stage<'_>, place: Rect, lines: &[String], color: Rgba, origin: Origin) -> Vec<Quad> {
    let Rect { left, top, right, bottom } = place;
    let inner = Rect::new(left + 1, top + 1, right - 1, bottom - 1);
    let rim = [
        Rect { top, bottom: inner.top, ..inner },
        Rect { top: inner.bottom, bottom, ..inner },
        Rect { left, right: inner.left, ..inner },
        Rect { left: inner.right, right, ..inner },
    ];
    let mut quads = vec![Quad::fill(inner, PLATE, origin)];
    quads.extend(rim.map(|edge| Quad::fill(edge, RIM, origin)));
    for (row, line) in (0..).zip(lines) {
        let letters =
            text::line(stage.assets, line, place.corner() + PADDING + Point::new(0, row * LINE_HEIGHT), color, origin);
        quads.extend(letters.into_iter().map(|letter| Quad { clip: Some(inner), ..letter }));
    }
    quads
}
