//! What lies over the world: bars, the journal, text over heads, the chat line and the cursor.

use std::time::Duration;

use lanthorn_assets::lettering::{self, LINE_HEIGHT};
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::scene::{Origin, Quad};

use super::sight::{MIDDLE, Sight};
use super::tables::HueTable;
use crate::client::iso::SCREEN;
use crate::client::world::Question;
use crate::protocol::server::Gauge;
use crate::protocol::types::{Notoriety, Serial, SpeechKind};

pub(super) const BARS: &str = "bars";
pub(super) const JOURNAL: &str = "journal";
const PARCHMENT: Rgba = Rgba::hex(0xf0e6c8);
const WAR: Rgba = Rgba::hex(0xff6050);
const HITS: Rgba = Rgba::hex(0xc83a32);
const MARGIN: i32 = 10;
const JOURNAL_LINES: usize = 8;
const JOURNAL_TIME: Duration = Duration::from_secs(20);
const SPEECH_TIME: Duration = Duration::from_secs(5);
const BOTTOM: i32 = SCREEN.height as i32;

/// The colour of a name.
pub(super) fn color_of(notoriety: Notoriety) -> Rgba {
    Rgba::hex(match notoriety {
        Notoriety::Innocent => 0x70b8ff,
        Notoriety::Ally => 0x70e070,
        Notoriety::Enemy => 0xffa040,
        Notoriety::Murderer => 0xff5048,
        Notoriety::Invulnerable => 0xffe860,
        _ => 0xc0c0c0,
    })
}

/// A dark ground for `area`, with a rim around it.
pub(crate) fn plate(area: Rect, origin: Origin) -> [Quad; 3] {
    let grown = |by: i32| Rect::new(area.left - by, area.top - by, area.right + by, area.bottom + by);
    [(3, 0x14100c), (2, 0x8a7048), (1, 0x1c1a20)].map(|(by, color)| Quad::fill(grown(by), Rgba::hex(color), origin))
}

fn gauge(area: Rect, gauge: Gauge, color: Rgba, origin: Origin) -> [Quad; 3] {
    let filled = area.size().width * u32::from(gauge.value.min(gauge.max)) / u32::from(gauge.max.max(1));
    let filled = Rect { right: area.left + filled as i32, ..area };
    let shine = Quad::fill(Rect { bottom: area.top + 1, ..filled }, Rgba::WHITE.with_alpha(90), origin);
    [Quad::fill(area, Rgba::hex(0x08080c), origin), Quad::fill(filled, color, origin), shine]
}

impl Sight<'_> {
    fn write(&self, words: &str, corner: Point, color: Rgba, origin: Origin) -> Option<Quad> {
        lettering::line(self.stage.assets, words, corner, color, origin)
    }

    fn write_centred(&self, words: &str, top: Point, color: Rgba, origin: Origin) -> Option<Quad> {
        self.write(words, top - Point::new(lettering::width(self.stage.assets, words) / 2, 0), color, origin)
    }

    /// A line in a hue takes that ramp's brightest colour.
    fn voice(&self, hue: u16) -> Rgba {
        let hues = self.stage.assets.get(&HueTable);
        let color = hues.as_ref().and_then(|hues| hues.get(hue)).map(|hue| hue.colors[31].to_rgba());
        color.filter(|it| it.r.max(it.g).max(it.b) > 120).unwrap_or(PARCHMENT)
    }

    pub(super) fn bars(&self) -> Vec<Quad> {
        let (hero, origin) = (&self.visit.hero, Origin::Control(BARS));
        let Some(player) = self.visit.player() else { return Vec::new() };
        let mut quads = Vec::from(plate(Rect::at(Point::new(MARGIN, MARGIN), Size::new(170, 64)), origin));
        let (left, top) = (MARGIN + 5, MARGIN + 2);
        quads.extend(self.write(
            player.name.as_deref().map_or("", String::as_str),
            Point::new(left, top),
            PARCHMENT,
            origin,
        ));
        let (stance, color) = match (player.is_ghost(), *hero.at_war) {
            (true, _) => ("dead", color_of(Notoriety::Attackable)),
            (_, true) => ("war", WAR),
            _ => ("peace", color_of(Notoriety::Innocent)),
        };
        quads.extend(self.write(
            stance,
            Point::new(left + 160 - lettering::width(self.stage.assets, stance), top),
            color,
            origin,
        ));
        let gauges = [
            (player.hits.as_deref(), HITS),
            (Some(&*hero.mana), Rgba::hex(0x3868c8)),
            (hero.stamina.as_deref(), Rgba::hex(0xb89430)),
        ];
        for (row, (value, color)) in (1..).zip(gauges) {
            let (value, area) = (
                value.cloned().unwrap_or_default(),
                Rect::at(Point::new(left, top + 2 + 14 * row), Size::new(160, 13)),
            );
            let words = format!("{} / {}", value.value, value.max);
            quads.extend(gauge(area, value, color, origin));
            quads.extend(self.write_centred(&words, area.corner() + Point::new(80, 0), Rgba::WHITE, origin));
        }
        quads
    }

    /// The journal shows its latest lines for a while, and all that fit while the chat line is open.
    pub(super) fn journal(&self) -> Vec<Quad> {
        let (typed, origin) = (self.visit.desk.typed.as_deref(), Origin::Control(JOURNAL));
        let recent = self
            .visit
            .chat
            .lines()
            .rev()
            .take_while(|line| typed.is_some() || self.stage.time.since(line.since) < JOURNAL_TIME);
        let rows = recent.flat_map(|line| {
            lettering::wrapped(&line.value.shown(), 80).into_iter().rev().map(|row| (row, line.value.hue))
        });
        let rows = rows.take(JOURNAL_LINES * if typed.is_some() { 3 } else { 1 }).zip(0..);
        let place = |number: i32| Point::new(MARGIN, BOTTOM - 44 - number * LINE_HEIGHT);
        let mut quads = Vec::from_iter(
            rows.filter_map(|((row, hue), number)| self.write(&row, place(number), self.voice(hue), origin)),
        );
        if let Some(typed) = typed {
            let (origin, area) = (
                Origin::Control("chat line"),
                Rect::new(MARGIN, BOTTOM - 24, SCREEN.width as i32 - MARGIN, BOTTOM - 8),
            );
            let caret = if self.stage.time.millis() % 1000 < 600 { "_" } else { "" };
            quads.extend(plate(area, origin));
            quads.extend(
                self.write(&format!("{typed}{caret}"), area.corner() + Point::new(3, 1), Rgba::WHITE, origin)
                    .map(|it| it.clipped(area)),
            );
        }
        quads
    }

    /// Over each thing: its health if it is hurt, its name if it is pointed at, and what it has said.
    pub(super) fn overhead(&self, places: &[(Serial, Rect)]) -> Vec<Quad> {
        let pointed =
            places.iter().rfind(|(_, area)| self.pointer.is_some_and(|pixel| area.contains(pixel))).map(|it| it.0);
        let mut quads = Vec::new();
        for &(id, area) in places {
            let (origin, mobile) = (Origin::Entity { id: id.0, layer: "overhead" }, self.visit.mobiles.get(&id));
            let mut top = Point::new(area.left.midpoint(area.right), area.top - 4);
            if let Some(hits) =
                mobile.and_then(|it| it.hits.as_deref()).filter(|hits| (1..hits.max).contains(&hits.value))
            {
                quads.extend(gauge(Rect::new(-16, -4, 16, 0).moved(top), hits.clone(), HITS, origin));
                top.y -= 5;
            }
            let name = match mobile {
                Some(it) => {
                    it.title.as_deref().or(it.name.as_deref()).map(|name| (name.clone(), color_of(*it.notoriety)))
                }
                None => self.visit.items.get(id).map(|item| (self.visit.name_of(item), PARCHMENT)),
            };
            let name = name.filter(|_| pointed == Some(id) || self.tuning.show_names && mobile.is_some());
            let recent =
                self.visit.chat.lines().rev().take_while(|line| self.stage.time.since(line.since) < SPEECH_TIME);
            let said = recent
                .map(|line| &line.value)
                .filter(|line| line.speaker == Some(id) && line.kind != SpeechKind::System);
            let rows = said.take(3).flat_map(|line| {
                lettering::wrapped(&line.text, 34).into_iter().rev().map(|row| (row, self.voice(line.hue)))
            });
            for (row, color) in name.into_iter().chain(rows) {
                top.y -= LINE_HEIGHT;
                quads.extend(self.write_centred(&row, top, color, origin));
            }
        }
        quads
    }

    /// An arrow that points the way that a walk would take, or a sight while the server waits for a target.
    pub(super) fn cursor(&self) -> Vec<Quad> {
        let Some(pointer) = self.pointer else { return Vec::new() };
        let origin = Origin::Control("cursor");
        if self.visit.windows.questions().any(|(_, question)| matches!(question, Question::Cursor(_))) {
            let arms = [
                Rect::new(-12, -1, -4, 1),
                Rect::new(4, -1, 12, 1),
                Rect::new(-1, -12, 1, -4),
                Rect::new(-1, 4, 1, 12),
            ];
            return Vec::from(arms.map(|arm| Quad::fill(arm.moved(pointer), Rgba::WHITE, origin)));
        }
        let Point { x, y } = pointer - MIDDLE;
        let eighth = std::f32::consts::FRAC_PI_4;
        let (sin, cos) = (((y as f32).atan2(x as f32) / eighth).round() * eighth).sin_cos();
        let arrow = |size: f32, color| {
            let corner = |(along, across): (f32, f32)| {
                let [along, across] = [along * size - 8., across * size];
                pointer
                    + Point::new(
                        (along * cos - across * sin).round() as i32,
                        (along * sin + across * cos).round() as i32,
                    )
            };
            Quad {
                corners: [(1., 0.), (-0.8, 0.75), (-0.35, 0.), (-0.8, -0.75)].map(corner),
                ..Quad::fill(Rect::default(), color, origin)
            }
        };
        vec![arrow(11., Rgba::BLACK), arrow(8., if *self.visit.hero.at_war { WAR } else { Rgba::hex(0xf0d078) })]
    }
}
