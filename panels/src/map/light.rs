//! Painting light into a map's mask.

use std::path::PathBuf;

use egui::{Key, Slider, Stroke, Ui};
use lanthorn_core::geometry::Point;
use lanthorn_edit::{LightBrush, MapDocument, MapLight};

use super::extension::{Bench, Extension, ExtraTool, Pointer};
use super::{MapRequest, Viewport};
use crate::theme::{ON_PICTURE, icon};
use crate::{Request, Subject, widgets};

const TOOL: &str = "Light";
const TOOLS: &[ExtraTool] = &[ExtraTool {
    name: TOOL,
    icon: icon::LIGHTS,
    tooltip: "Paint light into the map. Hold Shift to erase it.",
    key: Some(Key::U),
}];

pub(super) struct LightPainter {
    brush: LightBrush,
    /// The brightness that the map is seen in, where nothing is painted.
    ambient: u8,
    /// Whether the map stays dark under the other tools.
    stays_dark: bool,
    is_in_hand: bool,
    /// Where the stroke has got to.
    last: Option<Point>,
}

impl Default for LightPainter {
    fn default() -> Self {
        Self { brush: LightBrush::default(), ambient: 8, stays_dark: false, is_in_hand: false, last: None }
    }
}

impl LightPainter {
    fn follow(&mut self, pointer: Pointer, bench: &mut Bench<'_>) {
        if pointer.pressed {
            bench.document.begin();
        }
        let Some(from) = self.last.or(pointer.pressed.then_some(pointer.pixel)) else { return };
        if pointer.cancel {
            self.last = None;
            return bench.document.cancel();
        }
        let brush = LightBrush { erases: self.brush.erases != pointer.modifiers.shift, ..self.brush };
        let has_moved = self.last.replace(pointer.pixel) != Some(pointer.pixel);
        let paint = |folder: PathBuf| bench.document.paint_light(&folder, &brush, from, pointer.pixel);
        let outcome = overrides_of(bench.subject).filter(|_| has_moved).map_or(Ok(()), paint);
        if outcome.is_err() || !pointer.down {
            self.finish(bench.document);
        }
        bench.requests.extend(outcome.err().map(|problem| Request::Map(MapRequest::Fail(problem))));
    }

    fn finish(&mut self, document: &mut MapDocument) {
        if self.last.take().is_some() {
            document.end();
        }
    }
}

impl Extension for LightPainter {
    fn title(&self) -> &'static str {
        TOOL
    }

    fn applies(&mut self, document: &MapDocument, _: &Subject<'_>) -> bool {
        document.game().number_of(document.path()).and_then(|map| document.game().light_file(map)).is_some()
    }

    fn tools(&self) -> &'static [ExtraTool] {
        TOOLS
    }

    fn page(&mut self, ui: &mut Ui, bench: &mut Bench<'_>) {
        let before = (self.brush, self.ambient);
        ui.spacing_mut().slider_width = (ui.available_width() - 130.0).max(40.0);
        widgets::section(ui, "Seen at");
        ui.add(Slider::new(&mut self.ambient, 0..=bench.document.game().full_light()).text("Brightness"));
        ui.checkbox(&mut self.stays_dark, "With the other tools too");
        widgets::section(ui, "Brush");
        if overrides_of(bench.subject).is_some() {
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.brush.erases, false, "Add");
                ui.selectable_value(&mut self.brush.erases, true, "Erase");
            });
            ui.add(Slider::new(&mut self.brush.radius, 4..=300).text("Size"));
            ui.add(Slider::new(&mut self.brush.softness, 0.0..=1.0).fixed_decimals(2).text("Softness"));
            ui.add(Slider::new(&mut self.brush.strength, 0.05..=1.0).fixed_decimals(2).text("Strength"));
            ui.weak("Painted light shows wherever the map is darker. Save puts it in the project's overrides.");
        } else {
            ui.weak("Light is saved in a project's overrides. Make a project with File > New Project to paint it.");
        }
        if before != (self.brush, self.ambient) && !self.stays_dark {
            bench.tool = Some(TOOL);
        }
    }

    fn over_map(&mut self, ui: &mut Ui, view: &Viewport<'_>, pointer: Option<Pointer>, bench: &mut Bench<'_>) {
        if std::mem::replace(&mut self.is_in_hand, bench.tool == Some(TOOL)) != self.is_in_hand {
            ui.ctx().request_repaint();
        }
        let Some(pointer) = pointer.filter(|_| overrides_of(bench.subject).is_some()) else {
            return self.finish(bench.document);
        };
        let (radius, revision) = (f32::from(self.brush.radius) * view.zoom, bench.document.revision());
        for (radius, opacity) in [(radius, 1.0), (radius * (1.0 - self.brush.softness), 0.4)] {
            ui.painter().circle_stroke(pointer.at, radius, Stroke::new(1.0, ON_PICTURE.gamma_multiply(opacity)));
        }
        self.follow(pointer, bench);
        if revision != bench.document.revision() {
            ui.ctx().request_repaint();
        }
    }

    fn light(&self, document: &MapDocument) -> Option<MapLight> {
        let map = document.game().number_of(document.path()).filter(|_| self.is_in_hand || self.stays_dark)?;
        Some(MapLight { map, ambient: self.ambient })
    }
}

fn overrides_of(subject: &Subject<'_>) -> Option<PathBuf> {
    let (store, layer) = (subject.assets.store(), subject.edit_layer?);
    store.layers().nth(layer).map(|layer| layer.root.to_owned())
}
