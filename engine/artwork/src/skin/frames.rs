//! Surfaces, frames and wells.

use glam::vec2;
use lanthorn_core::geometry::{Point, Rect};

use super::canvas::{Canvas, Tone, grown, middle, sides};
use super::lettering::{Align, Hand};
use crate::noise;
use crate::ramp::Ramp;

pub(super) const BRASS: Tone = Tone(Ramp::Straw, 4.);

/// Noise whose hills are `across` by `down` pixels.
pub(super) fn mottle(pixel: Point, across: f32, down: f32, layer: i32) -> f32 {
    noise::smooth(vec2(pixel.x as f32 / across, pixel.y as f32 / down), layer)
}

impl Canvas {
    /// How wide the frame of a [`Canvas::panel`] is.
    pub const BORDER: i32 = 7;

    /// Dark stone.
    pub fn slate(&mut self, rect: Rect) {
        self.fill(rect, |pixel| {
            let cleavage = mottle(Point { x: pixel.x + 2 * pixel.y, y: pixel.y }, 30., 5., 1);
            Tone(Ramp::Iron, 2.2 + 0.2 * cleavage + 0.17 * noise::hash(pixel.x, pixel.y, 2))
        });
    }

    /// A plank, with its grain the long way.
    pub(crate) fn timber(&mut self, rect: Rect) {
        let is_upright = rect.size().height > rect.size().width;
        self.fill(rect, |Point { x, y }| {
            let along = if is_upright { Point { x: y, y: x } } else { Point { x, y } };
            Tone(Ramp::Timber, 3. + 0.55 * mottle(along, 31., 1.4, 3) + 0.25 * mottle(along, 6., 1., 4))
        });
    }

    /// A plank that stands out from what is behind it.
    pub fn beam(&mut self, rect: Rect) {
        self.timber(rect);
        self.edge(rect, Tone::OUTLINE, Tone::OUTLINE);
        self.bevel(grown(rect, -1), 1.5);
    }

    /// A sheet of `paper` with browned edges, for dark text.
    pub fn paper(&mut self, rect: Rect, paper: Ramp) {
        self.fill(rect, |pixel| Tone(paper, 6.4 + 0.2 * noise::hash(pixel.x, pixel.y, 5)));
        for (depth, shades) in [(0, -4.), (1, -1.6), (2, -0.9), (3, -0.6), (4, -0.3), (5, -0.3)] {
            sides(grown(rect, -depth), 1).into_iter().for_each(|side| self.lighten(side, shades));
        }
    }

    /// Timber rails inside `rect`, lined with brass.
    pub fn rails(&mut self, rect: Rect, width: i32) {
        sides(rect, width).into_iter().for_each(|side| self.timber(side));
        self.edge(rect, Tone::OUTLINE, Tone::OUTLINE);
        self.bevel(grown(rect, -1), 1.6);
        self.edge(grown(rect, 1 - width), BRASS.lighter(-1.), BRASS.lighter(0.3));
        for (depth, shades) in [(0, -1.6), (1, -0.7), (2, -0.35)] {
            sides(grown(rect, -width - depth), 1).into_iter().for_each(|side| self.lighten(side, shades));
        }
    }

    /// Rails with a brass bracket on each corner.
    pub fn frame(&mut self, rect: Rect) {
        const REACH: i32 = 15;
        self.rails(rect, Self::BORDER);
        for (x, across) in [(rect.left, 1), (rect.right - 1, -1)] {
            for (y, down) in [(rect.top, 1), (rect.bottom - 1, -1)] {
                let covers = |Point { x: u, y: v }| {
                    let (near, far) = (u.min(v), u.max(v));
                    near > 0 && u + v > 2 && (near < 6 && far + (near - 3).abs() < REACH - 1 || u + v < 13)
                };
                for spot in Rect::new(0, 0, REACH, REACH).points() {
                    let [left, above, right, below] = [(-across, 0), (0, -down), (across, 0), (0, down)]
                        .map(|(x, y)| covers(spot + Point::new(x, y)));
                    let pixel = Point::new(x + spot.x * across, y + spot.y * down);
                    if covers(spot) {
                        self.put(
                            pixel,
                            BRASS.lighter(1.8 * f32::from(right && below) - 1.8 * f32::from(left && above)),
                        );
                    } else if left || above || right || below {
                        self.put(pixel, Tone(Ramp::Straw, 0.));
                    }
                }
                self.rivet(Point::new(x + 4 * across + across.min(0), y + 4 * down + down.min(0)));
            }
        }
    }

    /// A window: slate in a frame.
    pub fn panel(&mut self, rect: Rect) {
        self.slate(rect);
        self.frame(rect);
    }

    /// A window with its title on a band 26 pixels deep.
    pub fn titled_panel(&mut self, rect: Rect, title: &str) {
        self.slate(rect);
        let band =
            Rect::new(rect.left + Self::BORDER, rect.top + Self::BORDER, rect.right - Self::BORDER, rect.top + 26);
        self.timber(band);
        self.lighten(band, -0.8);
        self.rule(Rect { top: band.bottom, ..band });
        self.frame(rect);
        let center = middle(band);
        self.write(title, center, Align::Middle, Hand::Title);
        for side in [-1, 1] {
            let start = Hand::Title.width(title) / 2 + 10;
            let length = ((band.right - band.left) / 2 - start - 14).min(56);
            for step in 0..length {
                let pixel = center + Point::new(side * (start + step), 0);
                self.put(pixel, BRASS.lighter(-2.4 * step as f32 / length as f32));
            }
            self.stud(center + Point::new(side * start, 0));
        }
    }

    /// A thinly framed part of a larger window.
    pub fn pane(&mut self, rect: Rect) {
        self.slate(rect);
        self.rails(rect, 4);
    }

    /// A hollow for light text, with its lip outside `rect`.
    pub fn well(&mut self, rect: Rect) {
        self.fill(rect, |_| Tone(Ramp::Iron, 0.7));
        self.lighten(Rect { bottom: rect.top + 1, ..rect }, -0.35);
        self.edge(grown(rect, 1), Tone::OUTLINE, Tone(Ramp::Iron, 3.7));
    }

    /// A well with a brass rim.
    pub fn rimmed_well(&mut self, rect: Rect) {
        self.well(rect);
        self.edge(grown(rect, 1), BRASS.lighter(-2.), BRASS.lighter(-0.6));
    }

    /// A hollow for an icon, with its lip on the edge of `rect`.
    pub fn slot(&mut self, rect: Rect) {
        let height = (rect.bottom - rect.top) as f32;
        self.fill(rect, |pixel| Tone(Ramp::Iron, 0.6 + 0.9 * (pixel.y - rect.top) as f32 / height));
        self.edge(rect, Tone::OUTLINE, Tone(Ramp::Iron, 3.4));
    }

    /// A hollow for a figure to stand in, lit from the floor.
    pub fn niche(&mut self, rect: Rect) {
        let (floor, width) = (Point::new(middle(rect).x, rect.bottom - 24), (rect.right - rect.left) as f32);
        self.rimmed_well(rect);
        self.fill(rect, |pixel| {
            let away = vec2((pixel.x - floor.x) as f32, (pixel.y - floor.y) as f32) / width;
            let pool = noise::ramp((away * vec2(1., 3.)).length(), 0.42, 0.2);
            let glow = noise::ramp((away * vec2(1., 0.7)).length(), 0.7, 0.);
            Tone(Ramp::Slate, 0.1 + 1.4 * glow + pool + 0.12 * noise::hash(pixel.x, pixel.y, 6))
        });
    }

    /// A brass line along the top of `rect`, and its shadow.
    pub fn rule(&mut self, rect: Rect) {
        self.fill(Rect { bottom: rect.top + 1, ..rect }, |_| BRASS.lighter(-0.8));
        self.lighten(Rect { top: rect.top + 1, bottom: rect.top + 2, ..rect }, -1.5);
        self.lighten(Rect { top: rect.top + 2, bottom: rect.top + 3, ..rect }, -0.6);
    }

    /// A nail's head, two pixels square.
    pub fn rivet(&mut self, at: Point) {
        for (x, y, level) in [(0, 0, 7.), (1, 0, 4.6), (0, 1, 4.6), (1, 1, 1.), (2, 1, 1.), (1, 2, 1.)] {
            self.put(at + Point::new(x, y), Tone(Ramp::Straw, level));
        }
    }

    /// A small amber lozenge.
    pub fn stud(&mut self, center: Point) {
        for Point { x, y } in Rect::new(-3, -3, 4, 4).points() {
            match x.abs() + y.abs() {
                0..=2 => self.put(center + Point::new(x, y), Tone(Ramp::Flame, 3.8 - 0.9 * (x + y) as f32)),
                3 => self.put(center + Point::new(x, y), Tone(Ramp::Timber, 0.)),
                _ => {}
            }
        }
    }
}
