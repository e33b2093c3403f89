//! From laid-out windows to quads.

use lanthorn_assets::lettering::{self, LINE_HEIGHT};
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::scene::{Origin, Quad};
use lanthorn_core::sprite::Pixels;

use super::{Align, Hit, Look, Part, Tone, panels};
use crate::client::iso::SCREEN;
use crate::client::view::hud::plate;
use crate::client::view::{Stage, figure};
use crate::client::world::Visit;

const WELL: Rgba = Rgba::hex(0x3a342e);
const BUTTON: Rgba = Rgba::hex(0x483c2c);
const LIT: Rgba = Rgba::hex(0x6e5a3a);
/// What a dragged item is fitted into, around the pointer.
const CARRIED: Rect = Rect::new(-30, -30, 6, 6);

/// The open windows, and over them the item that is dragged or the name of the one that is pointed at.
pub(crate) fn draw(stage: &Stage<'_>, visit: &Visit, pointer: Option<Point>) -> Vec<Quad> {
    let (panels, mut pen) = (panels(visit), Pen { stage, origin: Origin::Control("pointer"), quads: Vec::new() });
    let pointed = pointer.and_then(|pixel| Some((pixel, panels.iter().rfind(|panel| panel.area.contains(pixel))?)));
    for panel in &panels {
        pen.origin = Origin::Control(panel.kind);
        pen.quads.extend(plate(panel.area, pen.origin));
        let pixel = pointed.filter(|(_, front)| front.name == panel.name).map(|(pixel, _)| pixel);
        for part in &panel.parts {
            pen.part(visit, part, part.hit.is_some() && pixel.is_some_and(|pixel| part.area.contains(pixel)));
        }
    }
    pen.origin = Origin::Control("pointer");
    let dragged = visit.desk.dragged.as_deref().and_then(|&(id, count)| Some((visit.items.get(id)?, count)));
    match (pointer, dragged, pointed.and_then(|(pixel, panel)| panel.hit_at(pixel))) {
        (Some(pixel), Some((item, count)), _) => pen.item(CARRIED.moved(pixel), item.graphic, item.hue, count),
        (Some(pixel), None, Some(Hit::Item(id))) => {
            pen.tooltip(&visit.items.get(id).map(|item| visit.name_of(item)).unwrap_or_default(), pixel);
        }
        _ => {}
    }
    pen.quads
}

/// What an upright quad covers, without the clear margin that an item's art has to stand right on its tile.
fn inked(quad: &Quad) -> Rect {
    let is_inked = |position: usize| match quad.frame.pixels() {
        Pixels::Indexed(indexes) => {
            quad.palette.as_ref().is_some_and(|it| it.colors()[usize::from(indexes[position])].a > 0)
        }
        Pixels::TrueColor(colors) => colors[position].a > 0,
    };
    let pixels = quad.hull().points().enumerate().filter(|(position, _)| is_inked(*position));
    pixels.map(|(_, pixel)| Rect::at(pixel, Size::new(1, 1))).fold(Rect::default(), Rect::union)
}

struct Pen<'a> {
    stage: &'a Stage<'a>,
    origin: Origin,
    quads: Vec<Quad>,
}

impl Pen<'_> {
    fn part(&mut self, visit: &Visit, part: &Part, is_lit: bool) {
        let area = part.area;
        match part.look {
            Look::Text(ref words, tone, align) => self.write(area, words, tone, align),
            Look::Button(ref label) => {
                self.fill(
                    area,
                    if is_lit { LIT } else { BUTTON.with_alpha(if part.hit.is_some() { 255 } else { 110 }) },
                );
                self.write(area, label, if part.hit.is_some() { Tone::Plain } else { Tone::Faint }, Align::Middle);
            }
            Look::Cell(item) => {
                self.fill(area, if is_lit { LIT } else { WELL.with_alpha(if item.is_some() { 255 } else { 110 }) });
                item.inspect(|&(graphic, hue, count)| self.item(area, graphic, hue, count));
            }
            Look::Figure(id) => {
                self.fill(area, WELL);
                let feet = Point::new(area.left.midpoint(area.right), area.bottom - 14);
                let doubled = |quad: Quad| Quad { corners: quad.corners.map(|corner| corner + corner - feet), ..quad };
                self.quads.extend(
                    figure::mobile(self.stage, visit, id, feet).into_iter().map(|it| doubled(it).clipped(area)),
                );
            }
            Look::Rule => self.fill(area, LIT),
        }
    }

    /// In the middle of `area`, made smaller if it has to be.
    fn item(&mut self, area: Rect, graphic: u16, hue: u16, count: u16) {
        let Some(quad) = self.stage.item(graphic, hue, Point::ZERO, self.origin) else { return };
        let (hull, room) = (inked(&quad), area.size().width as i32);
        let longest = (hull.right - hull.left).max(hull.bottom - hull.top).max(room);
        let scaled = |Point { x, y }| Point::new(x * room / longest, y * room / longest);
        let Point { x: width, y: height } = scaled(Point::new(hull.right, hull.bottom) - hull.corner());
        let corner = area.corner() + Point::new((room - width) / 2, (room - height) / 2);
        self.quads
            .push(Quad { corners: quad.corners.map(|it| corner + scaled(it - hull.corner())), ..quad }.clipped(area));
        if count > 1 {
            self.write(Rect { top: area.bottom - LINE_HEIGHT, ..area }, &count.to_string(), Tone::Plain, Align::Right);
        }
    }

    fn tooltip(&mut self, name: &str, pointer: Point) {
        if !name.is_empty() {
            let width = lettering::width(self.stage.assets, name) + 6;
            let left = (pointer.x + 12).min(SCREEN.width as i32 - width - 4);
            let area = Rect::new(left, pointer.y - 24, left + width, pointer.y - 8);
            self.quads.extend(plate(area, self.origin));
            self.write(area, name, Tone::Plain, Align::Middle);
        }
    }

    fn write(&mut self, area: Rect, words: &str, tone: Tone, align: Align) {
        let spare = (area.right - area.left - lettering::width(self.stage.assets, words)).max(0);
        let indent = match align {
            Align::Left => 0,
            Align::Middle => spare / 2,
            Align::Right => spare,
        };
        let color = Rgba::hex(match tone {
            Tone::Title => 0xf0d078,
            Tone::Plain => 0xf0e6c8,
            Tone::Faint => 0x9a9282,
        });
        let corner = Point::new(area.left + indent, area.top.midpoint(area.bottom) - LINE_HEIGHT / 2);
        self.quads
            .extend(lettering::line(self.stage.assets, words, corner, color, self.origin).map(|it| it.clipped(area)));
    }

    fn fill(&mut self, area: Rect, color: Rgba) {
        self.quads.push(Quad::fill(area, color, self.origin));
    }
}
