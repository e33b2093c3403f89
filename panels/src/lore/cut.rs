//! A picture under the map's grid, and the choices for cutting it.

use egui::{Color32, ComboBox, DragValue, Rect, Sense, Shape, Stroke, TextureHandle, Ui, Vec2, pos2, vec2};
use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::lore::{Cut, CutPlan, Lore};
use lanthorn_core::geometry::{self, Point, Size};
use lanthorn_core::image::Image;
use lanthorn_core::problem::Problem;

use crate::theme::{Colors, ON_PICTURE};
use crate::thumbnails;
use crate::widgets::{self, named};

const HEIGHT: f32 = 280.0;
/// Room around the picture for the tiles that it only touches.
const MARGIN: Vec2 = vec2(60.0, 44.0);
const LONGEST_SHIFT: i32 = 2000;

/// Shows how a picture would be cut into tiles, and lets the user choose.
pub struct CutView {
    picture: Image,
    plan: CutPlan,
    /// How far the grid has been dragged since the pointer went down, in the picture's pixels.
    dragged: Vec2,
    /// The numbers of the palettes that the last cut had to choose from.
    palettes: Vec<u32>,
    shown: Option<(CutPlan, Pictured)>,
}

type Pictured = Result<(Cut, TextureHandle), Problem>;

impl CutView {
    /// As ground, in a palette of its own.
    pub fn new(picture: Image) -> Self {
        let plan = CutPlan { is_solid: true, ..CutPlan::default() };
        Self { picture, plan, dragged: Vec2::ZERO, palettes: Vec::new(), shown: None }
    }

    /// Keeps the choices for another picture.
    pub fn set_picture(&mut self, picture: Image) {
        (self.picture, self.shown) = (picture, None);
    }

    /// The tiles as chosen, with the ids that are free now.
    pub fn cut(&self, lore: &dyn Lore, assets: &Assets) -> Result<Cut, Problem> {
        lore.cut(assets, &self.picture, &self.plan)
    }

    /// The choices, the preview, and what would be made.
    pub fn ui(&mut self, ui: &mut Ui, lore: &dyn Lore, assets: &Assets) {
        self.choices(ui);
        // Cutting looks through every id, so it waits for the end of a drag.
        let is_dragging = ui.input(|input| input.pointer.any_down());
        if self.shown.as_ref().is_none_or(|(plan, _)| *plan != self.plan && !is_dragging) {
            let longest = ui.input(|input| input.max_texture_side) as u32;
            let with_texture = |cut: Cut| {
                self.palettes.clone_from(&cut.palettes);
                let part = geometry::Rect::from(cut.preview.size()).intersection(Size::new(longest, longest).into());
                let texture = thumbnails::of_image(ui.ctx(), &cut.preview.cropped(part));
                (cut, texture)
            };
            self.shown = Some((self.plan, lore.cut(assets, &self.picture, &self.plan).map(with_texture)));
        }
        let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), HEIGHT), Sense::drag());
        crate::widgets::name_canvas(&response, "Picture to cut");
        crate::widgets::name_canvas(&response, "Picture to cut");
        painter.rect_filled(response.rect, 3.0, Colors::of(ui).raised);
        let (shown_plan, cut, texture) = match &self.shown {
            Some((plan, Ok((cut, texture)))) => (plan, cut, texture),
            Some((_, Err(problem))) => return widgets::problem_label(ui, problem),
            None => return,
        };
        let fitting = (response.rect.size() / (texture.size_vec2() + MARGIN)).min_elem().min(4.0);
        let scale = if fitting < 1.0 { fitting } else { fitting.floor() };
        let place = Rect::from_center_size(response.rect.center(), texture.size_vec2() * scale);
        painter.image(texture.id(), place, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);

        self.dragged += response.drag_delta() / scale;
        let whole = Point::new(self.dragged.x as i32, self.dragged.y as i32);
        (self.plan.shift, self.dragged) =
            (self.plan.shift + whole, self.dragged - vec2(whole.x as f32, whole.y as f32));
        let moved = self.plan.shift - shown_plan.shift;
        let on_screen = |at: Point| place.min + vec2((at.x + moved.x) as f32, (at.y + moved.y) as f32) * scale;
        let stroke = Stroke::new(1.0, ON_PICTURE.gamma_multiply(0.7));
        painter.extend(cut.pieces.iter().map(|piece| Shape::closed_line(piece.corners.map(on_screen).into(), stroke)));
        response.on_hover_cursor(egui::CursorIcon::Grab).on_hover_text("Drag to move the grid");

        let (tiles, (first, last)) =
            (widgets::counted(cut.ids.clone().count(), "new tile"), cut.ids.clone().into_inner());
        ui.weak(format!("{tiles}, ids {first} to {last}, in {}. The stamp is {}.", cut.palette, cut.size));
        if !cut.loss.is_none() {
            ui.colored_label(Colors::of(ui).warning, cut.loss.to_string());
        }
    }

    fn choices(&mut self, ui: &mut Ui) {
        let CutPlan { is_walls, shift, palette, is_solid, whole_tiles_only } = &mut self.plan;
        ui.horizontal(|ui| {
            let ground = ui.radio_value(is_walls, false, "Ground").on_hover_text("Diamonds that lie flat");
            let walls =
                ui.radio_value(is_walls, true, "Walls").on_hover_text("Upright strips, along a building's front sides");
            if ground.changed() || walls.changed() {
                (*palette, *shift) = (None, Point::ZERO);
            }
            ui.separator();
            if *is_walls {
                ui.checkbox(is_solid, "They block the way").on_hover_text("Except where they only hang over a tile");
            } else {
                ui.checkbox(whole_tiles_only, "Whole tiles only")
                    .on_hover_text("Leave out those that would have holes");
            }
        });
        ui.horizontal(|ui| {
            let label =
                |palette: Option<u32>| palette.map_or("A new palette".into(), |number| format!("Palette {number}"));
            let list = ComboBox::from_id_salt("tile palette").selected_text(label(*palette)).show_ui(ui, |ui| {
                let choices = [None].into_iter().chain(self.palettes.iter().copied().map(Some));
                choices.for_each(|choice| _ = ui.selectable_value(palette, choice, label(choice)));
            });
            named(list.response, "Palette of the tiles");
            ui.weak("Move the grid");
            for (value, axis) in [(&mut shift.x, "x"), (&mut shift.y, "y")] {
                let field = DragValue::new(value).range(-LONGEST_SHIFT..=LONGEST_SHIFT).prefix(format!("{axis} "));
                named(ui.add(field), &format!("Grid {axis}"));
            }
        });
    }
}
