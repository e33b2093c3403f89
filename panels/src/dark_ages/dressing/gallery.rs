//! The cells. Only those on screen are drawn, and only those whose quads have changed are painted again.

use std::hash::{DefaultHasher, Hash, Hasher};

use dark_ages_client::dressing::{Axis, Cell, Fitting, Room, Sheet};
use egui::{Align2, Color32, FontId, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, TextureHandle, Ui, Vec2};
use egui::{WidgetInfo, pos2, vec2};
use lanthorn_core::clock::Time;
use lanthorn_core::geometry;
use lanthorn_core::scene::{PassKind, Scene};
use lanthorn_paint::CpuPainter;

use crate::theme::Colors;
use crate::thumbnails::{self, OnScreen};

const GAP: f32 = 4.0;
const CAPTION_LINE: f32 = 13.0;
const LARGEST_FITTING_ZOOM: u8 = 5;
/// For the scroll bar.
const MARGIN: Vec2 = vec2(14.0, 0.0);

/// What a sheet is made from.
type Plan<'a> = (&'a Fitting, (Axis, Axis));

/// What a sheet shows, and how many frames the fitting had then, which an unsaved edit may change.
type SheetPlan = (Fitting, (Axis, Axis), usize);

#[derive(Default)]
pub(super) struct Gallery {
    sheet: Option<(SheetPlan, Sheet)>,
    /// What every cell shows around the feet. It grows as larger ones come into view.
    window: geometry::Rect,
    pictures: OnScreen<u64, TextureHandle>,
}

impl Gallery {
    pub(super) fn forget(&mut self) {
        self.sheet = None;
    }

    /// Returns the fitting that was clicked.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        room: &Room<'_>,
        plan: Plan<'_>,
        zoom: Option<u8>,
        time: Time,
    ) -> Option<Fitting> {
        let (fitting, axes) = plan;
        let frames = Sheet::new(room, fitting, Axis::Frames, Axis::Nothing).cells().count();
        let key = (fitting.clone(), axes, frames);
        let sheet = match self.sheet.take() {
            Some((old, sheet)) if old == key => sheet,
            old => {
                let is_alike = old.is_some_and(|((old, old_axes, _), _)| old.part == fitting.part && old_axes == axes);
                if !is_alike {
                    (self.window, self.pictures) = (room.reach(fitting), OnScreen::default());
                }
                Sheet::new(room, fitting, axes.0, axes.1)
            }
        };
        self.pictures.begin_frame();
        let (window, space) = (self.window, ui.available_size() - MARGIN);
        let picture_size = |zoom: u8| vec2(window.size().width as f32, window.size().height as f32) * f32::from(zoom);
        let cell_size = |zoom| picture_size(zoom) + vec2(GAP, GAP + CAPTION_LINE * sheet.caption_lines() as f32);
        let layout = |zoom| sheet.layout((space.x / cell_size(zoom).x) as usize);
        let fits =
            |zoom: &u8| cell_size(*zoom).x <= space.x && layout(*zoom).lines as f32 * cell_size(*zoom).y <= space.y;
        // Where even the smallest has to be scrolled, there is no reason to squint.
        let roomy = if layout(2).columns >= 4 && !fits(&1) { 2 } else { 1 };
        let zoom = zoom.or((2..=LARGEST_FITTING_ZOOM).rfind(fits)).unwrap_or(roomy);
        let (layout, size, mut clicked) = (layout(zoom), cell_size(zoom), None);

        ui.spacing_mut().item_spacing = Vec2::ZERO;
        ScrollArea::both().id_salt("cells").auto_shrink(false).show_rows(ui, size.y, layout.lines, |ui, lines| {
            for line in lines {
                ui.horizontal(|ui| {
                    for column in 0..layout.columns {
                        let Some(cell) = sheet.cell_at(layout, column, line) else {
                            ui.allocate_space(size);
                            continue;
                        };
                        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
                        let (is_chosen, name) = (cell.fitting == *fitting, cell.caption.join(", "));
                        let name = if name.is_empty() { "Figure".into() } else { name };
                        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, &name));
                        let place = Rect::from_min_size(rect.min + vec2(GAP, 2.0), picture_size(zoom));
                        let picture = self.picture(ui, room, &cell.fitting, window, time);
                        paint(ui, cell, place, picture.as_ref(), is_chosen || response.hovered());
                        clicked = response.clicked().then(|| cell.fitting.clone()).or(clicked.take());
                    }
                });
            }
        });
        if self.window != window {
            ui.ctx().request_repaint();
        }
        self.sheet = Some((key, sheet));
        clicked
    }

    fn picture(
        &mut self,
        ui: &Ui,
        room: &Room<'_>,
        fitting: &Fitting,
        window: geometry::Rect,
        time: Time,
    ) -> Option<TextureHandle> {
        let scene = room.scene(fitting, window, time);
        let paint = || {
            self.window = self.window.union(room.reach(fitting));
            Some(thumbnails::of_image(ui.ctx(), &CpuPainter::render(&scene)))
        };
        self.pictures.get(&fingerprint(&scene), paint).cloned()
    }
}

fn paint(ui: &Ui, cell: &Cell, place: Rect, picture: Option<&TextureHandle>, is_marked: bool) {
    let (colors, whole) = (Colors::of(ui), Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)));
    picture.into_iter().for_each(|picture| _ = ui.painter().image(picture.id(), place, whole, Color32::WHITE));
    if is_marked {
        ui.painter().rect_stroke(place, 0.0, Stroke::new(1.5, colors.accent), StrokeKind::Outside);
    }
    let under = ui.painter_at(place.with_max_y(f32::INFINITY));
    for (number, line) in cell.caption.iter().enumerate() {
        let color = if is_marked {
            colors.accent
        } else if number == 0 {
            colors.text
        } else {
            colors.weak
        };
        let top = place.center_bottom() + vec2(0.0, 1.0 + CAPTION_LINE * number as f32);
        under.text(top, Align2::CENTER_TOP, line, FontId::proportional(10.5), color);
    }
}

/// Frames and palettes never change, so scenes with the same ones in the same places look the same.
fn fingerprint(scene: &Scene) -> u64 {
    let mut hasher = DefaultHasher::new();
    scene.size.hash(&mut hasher);
    for pass in &scene.passes {
        match pass.kind {
            PassKind::Direct => {}
            PassKind::Group { opacity } => opacity.hash(&mut hasher),
            PassKind::Shade { color, ambient } => (color, ambient).hash(&mut hasher),
        }
    }
    for quad in scene.quads() {
        (quad.frame.id(), quad.palette.as_ref().map(|it| it.id()), quad.corners, quad.blend as u8).hash(&mut hasher);
    }
    hasher.finish()
}
