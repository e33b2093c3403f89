//! How a picture is sliced and matched to a sprite, with a preview of what comes of it.

use egui::{Color32, DragValue, Grid, Rect, ScrollArea, Sense, StrokeKind, Ui, vec2};
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{self, Point, Size};
use lanthorn_core::problem::Problem;
use lanthorn_edit::sprite::{Import, Imported, PaletteHome, Slicing, Source, Sprite, SpriteDocument};

use super::pictures::Pictures;
use super::viewport::Viewport;
use crate::theme::{Colors, ON_PICTURE};
use crate::widgets;

const SHEET: egui::Vec2 = vec2(340.0, 220.0);
const CELL: f32 = 96.0;

/// The colour that a click on the picture sets.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Picking {
    Background,
    Dye,
}

/// The choices of one import.
pub struct ImportChoices {
    source: Source,
    import: Import,
    /// What it goes into.
    sprite: Sprite,
    has_poses: bool,
    preview: Result<Imported, Problem>,
    picking: Option<Picking>,
    pictures: Pictures,
}

impl ImportChoices {
    /// Starts from a guess at how `source` fits `sprite`, which `has_poses` if it is one sheet of several.
    pub fn new(source: Source, sprite: Sprite, has_poses: bool) -> Self {
        let import = source.suggest(&sprite);
        let preview = source.preview(&sprite, &import);
        Self { source, import, sprite, has_poses, preview, picking: None, pictures: Pictures::default() }
    }

    /// What would be lost.
    pub fn warnings(&self) -> &[Problem] {
        self.preview.as_ref().map_or(&[], |imported| &imported.warnings)
    }

    /// Imports as chosen, in one step.
    pub fn apply(&self, document: &mut SpriteDocument, is_linked: bool) -> Result<(), Problem> {
        document.import(&self.source, &self.import, is_linked)
    }

    /// Shows the choices and their result.
    pub fn ui(&mut self, ui: &mut Ui) {
        let before = self.import.clone();
        self.pictures.begin_frame();
        ui.horizontal_top(|ui| {
            self.sheet(ui);
            ui.vertical(|ui| {
                self.slicing(ui);
                self.placing(ui);
                self.matching(ui);
            });
        });
        if self.import != before {
            self.preview = self.source.preview(&self.sprite, &self.import);
        }
        self.comparison(ui);
    }

    fn sheet(&mut self, ui: &mut Ui) {
        let (response, painter) = ui.allocate_painter(SHEET, Sense::click());
        crate::widgets::name_canvas(&response, "Imported frames");
        crate::widgets::name_canvas(&response, "Imported frames");
        painter.rect_filled(response.rect, 0.0, Colors::of(ui).well);
        let Some(frame) = self.source.art().frames.first() else { return };
        let whole = geometry::Rect::from(frame.frame.size());
        let view = Viewport::fitting(response.rect, whole);
        self.pictures.checker(&painter, view.place_of(whole), 8.0);
        self.pictures.paint(&painter, (&frame.frame, frame.palette.as_ref()), view.place_of(whole), Color32::WHITE);
        for cell in self.import.slicing.rects(whole.size()).unwrap_or_default().into_iter().take(2000) {
            painter.rect_stroke(view.place_of(cell), 0.0, (1.0, ON_PICTURE.gamma_multiply(0.7)), StrokeKind::Inside);
        }
        let Some(picking) = self.picking else { return };
        let response = response.on_hover_cursor(egui::CursorIcon::Crosshair);
        let picked = response.interact_pointer_pos().map(|at| frame.image().pixel(view.pixel_at(at)));
        if let Some(Rgba { r, g, b, a: 1.. }) = picked {
            match picking {
                Picking::Background => self.import.background = Some([r, g, b]),
                Picking::Dye => self.import.dye_like = Some([r, g, b]),
            }
        }
    }

    fn slicing(&mut self, ui: &mut Ui) {
        let (slicing, canvas) = (&mut self.import.slicing, self.sprite.canvas);
        let grid = Size::new(self.sprite.frames.len().max(1) as u32, 1);
        ui.horizontal(|ui| {
            ui.weak("Slice");
            for (name, kind) in [
                ("Not at All", Slicing::Whole),
                ("By Count", Slicing::Grid(grid)),
                ("By Size", Slicing::Cells { size: canvas, margin: 0, spacing: 0 }),
            ] {
                let is_chosen = std::mem::discriminant(slicing) == std::mem::discriminant(&kind);
                if ui.selectable_label(is_chosen, name).clicked() && !is_chosen {
                    *slicing = kind;
                }
            }
        });
        let fields = match slicing {
            Slicing::Whole => Vec::new(),
            Slicing::Grid(Size { width, height }) => vec![("Columns", width, 1), ("Rows", height, 1)],
            Slicing::Cells { size: Size { width, height }, margin, spacing } => {
                vec![("Width", width, 1), ("Height", height, 1), ("Margin", margin, 0), ("Spacing", spacing, 0)]
            }
        };
        Grid::new("slicing").show(ui, |ui| {
            for (at, (name, value, least)) in fields.into_iter().enumerate() {
                ui.weak(name);
                widgets::named(ui.add(DragValue::new(value).range(least..=8192).speed(0.2)), name);
                if at % 2 == 1 {
                    ui.end_row();
                }
            }
        });
    }

    fn placing(&mut self, ui: &mut Ui) {
        let (Import { first_frame, corner, spreads, .. }, count) = (&mut self.import, self.sprite.frames.len());
        ui.horizontal(|ui| {
            if let Some(first) = optional(ui, "Keep other frames, and choose where to start", first_frame, 0) {
                widgets::named(ui.add(DragValue::new(first).range(0..=count).speed(0.1)), "First frame");
            }
        });
        ui.horizontal(|ui| {
            if let Some(Point { x, y }) = optional(ui, "Place the top left corner by hand", corner, Point::ZERO) {
                for (name, value) in [("Corner x", x), ("Corner y", y)] {
                    widgets::named(ui.add(DragValue::new(value).range(-4096..=4096).speed(0.2)), name);
                }
            }
        });
        if self.has_poses {
            ui.checkbox(spreads, "Copy to every pose").on_hover_text("Fills the other motions, following the body");
        }
    }

    fn matching(&mut self, ui: &mut Ui) {
        let palette = self.sprite.frames.iter().find_map(|frame| frame.palette.clone());
        let is_dyeable = palette.as_ref().is_some_and(|palette| palette.dye.is_some());
        let rows = [(Picking::Background, "Make a colour clear"), (Picking::Dye, "Dye the shades of a colour")];
        for (picking, label) in rows.into_iter().take(1 + usize::from(is_dyeable)) {
            let Import { background, dye_like, .. } = &mut self.import;
            let color = if picking == Picking::Dye { dye_like } else { background };
            let was_off = color.is_none();
            ui.horizontal(|ui| {
                if let Some(color) = optional(ui, label, color, [0; 3]) {
                    if was_off {
                        (*color, self.picking) = (likely(&self.source, picking), Some(picking));
                    }
                    widgets::named(ui.color_edit_button_srgb(color), "Colour");
                    let pick = ui.selectable_value(&mut self.picking, Some(picking), "Pick");
                    pick.on_hover_text("Then click on the picture");
                } else {
                    self.picking.take_if(|it| *it == picking);
                }
            });
        }
        if let Some(palette) = palette {
            ui.checkbox(&mut self.import.dithers, "Dither");
            if matches!(palette.home, PaletteHome::Own) {
                ui.checkbox(&mut self.import.makes_palette, "Make a new palette from the picture");
            }
        }
    }

    /// Each frame as it was drawn, over the same frame as it will be.
    fn comparison(&mut self, ui: &mut Ui) {
        let imported = match &self.preview {
            Ok(imported) => imported,
            Err(problem) => return widgets::problem_label(ui, problem),
        };
        ui.weak(format!("{}, as drawn and as imported", widgets::counted(imported.frames.len(), "frame")));
        ScrollArea::horizontal().id_salt("comparison").show(ui, |ui| {
            let (row, _) = ui.allocate_exact_size(vec2(imported.before.len() as f32, 2.0) * CELL, Sense::hover());
            let after = imported.sprite.frames.iter().skip(imported.frames.start).map(|frame| frame.to_art());
            for (at, (before, after)) in imported.before.iter().zip(after).enumerate() {
                for (line, frame) in [before, &after].into_iter().enumerate() {
                    let cell = Rect::from_min_size(
                        row.min + vec2(at as f32, line as f32) * CELL,
                        vec2(CELL - 2.0, CELL - 2.0),
                    );
                    if ui.is_rect_visible(cell) {
                        let (painter, drawn) = (ui.painter_at(cell), frame.image().drawn_bounds());
                        let place = Viewport::fitting(cell.shrink(3.0), drawn).place_of(frame.frame.size().into());
                        self.pictures.checker(&painter, cell, 8.0);
                        self.pictures.paint(&painter, (&frame.frame, frame.palette.as_ref()), place, Color32::WHITE);
                    }
                }
            }
        });
        imported.warnings.iter().take(4).for_each(|warning| widgets::problem_label(ui, warning));
    }
}

/// A check box that gives `value` or takes it away.
fn optional<'a, T>(ui: &mut Ui, label: &str, value: &'a mut Option<T>, first: T) -> Option<&'a mut T> {
    let mut is_on = value.is_some();
    if ui.checkbox(&mut is_on, label).changed() {
        *value = is_on.then_some(first);
    }
    value.as_mut()
}

/// The corner's colour for the background, and the one with the most colour in all for the dye.
fn likely(source: &Source, picking: Picking) -> [u8; 3] {
    let image = source.art().frames.first().map(|frame| frame.image()).unwrap_or_default();
    let channels = |Rgba { r, g, b, .. }: Rgba| [r, g, b];
    let corner = image.pixel(Point::ZERO);
    if picking == Picking::Background {
        return channels(corner);
    }
    let mut weights = std::collections::BTreeMap::<[u8; 3], usize>::new();
    for [r, g, b] in image.pixels().iter().copied().filter(|it| it.a > 0 && *it != corner).map(channels) {
        *weights.entry([r, g, b]).or_default() += usize::from(r.max(g).max(b) - r.min(g).min(b));
    }
    weights.into_iter().max_by_key(|(_, weight)| *weight).map_or([0; 3], |(color, _)| color)
}
