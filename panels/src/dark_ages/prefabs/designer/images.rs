//! Choosing a frame of the game's pictures, or a picture file, for a control.

use std::path::PathBuf;

use dark_ages_client::design;
use dark_ages_formats::table::ControlImage;
use egui::{Button, Frame, Id, Modal, ScrollArea, TextureHandle, Ui, Vec2, vec2};
use lanthorn_assets::cache::Assets;
use lanthorn_core::geometry::Rect;

use super::properties::size_of_image;
use super::{Bench, DesignerTab};
use crate::theme::{Colors, ROW_HEIGHT};
use crate::thumbnails::{OnScreen, thumbnail};
use crate::widgets;

const CELL: Vec2 = vec2(104.0, 78.0);
const COLUMNS: usize = 4;
const HEIGHT: f32 = 400.0;

pub(super) struct Chooser {
    /// Which of the control's images it sets. One past the last adds one.
    slot: usize,
    names: Vec<String>,
    search: String,
    file: String,
    typed_path: String,
    is_new: bool,
    textures: OnScreen<(String, usize), Option<TextureHandle>>,
}

enum Choice {
    Frame(ControlImage),
    File(PathBuf),
    Nothing,
}

impl Chooser {
    pub(super) fn new(assets: &Assets, slot: usize, like: Option<&ControlImage>) -> Self {
        let names = design::picture_names(&assets.store());
        let file = like.map(|image| image.file.to_lowercase()).or_else(|| names.first().cloned()).unwrap_or_default();
        let (search, typed_path, textures) = Default::default();
        Self { slot, names, search, file, typed_path, is_new: true, textures }
    }

    fn ui(&mut self, ui: &mut Ui, assets: &Assets) -> Option<Choice> {
        ui.heading("Choose an Image");
        ui.add_space(4.0);
        let mut choice = None;
        ui.horizontal_top(|ui| {
            // The separator is as tall as it may be, and the dialog would grow to fit it.
            ui.set_max_height(HEIGHT);
            ui.vertical(|ui| self.list(ui));
            ui.separator();
            ui.vertical(|ui| choice = self.frames(ui, assets).map(Choice::Frame));
        });
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            let field =
                widgets::text_field(ui, &mut self.typed_path, "Or the path of a PNG, GIF or Aseprite file", 440.0);
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            let import = ui.add_enabled(!self.typed_path.trim().is_empty(), Button::new("Import"));
            if import.on_hover_text("Its frames replace all the images of the control").clicked() || is_entered {
                choice = Some(Choice::File(self.typed_path.trim().trim_matches('"').into()));
            }
            if ui.button("Cancel").clicked() {
                choice = Some(Choice::Nothing);
            }
        });
        choice
    }

    fn list(&mut self, ui: &mut Ui) {
        ui.set_width(170.0);
        ui.set_height(HEIGHT);
        let field = widgets::text_field(ui, &mut self.search, "Search pictures", f32::INFINITY);
        let shown = Vec::from_iter(self.names.iter().filter(|name| widgets::mentions(name, &self.search)));
        if let Some(first) = shown.first().filter(|_| field.changed()) {
            self.file.clone_from(first);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = ScrollArea::vertical().id_salt("picture names").auto_shrink(false).max_height(HEIGHT - 24.0);
        if std::mem::take(&mut self.is_new) {
            field.request_focus();
            let place = shown.iter().position(|name| **name == self.file).unwrap_or(0);
            area = area.vertical_scroll_offset(place.saturating_sub(8) as f32 * ROW_HEIGHT);
        }
        area.show_rows(ui, ROW_HEIGHT, shown.len(), |ui, rows| {
            for name in &shown[rows] {
                let row = Button::selectable(**name == self.file, name.as_str()).right_text("");
                if ui.add(row.min_size(vec2(ui.available_width(), ROW_HEIGHT))).clicked() {
                    self.file.clone_from(name);
                }
            }
        });
    }

    fn frames(&mut self, ui: &mut Ui, assets: &Assets) -> Option<ControlImage> {
        ui.set_width((CELL.x + ui.spacing().item_spacing.x) * COLUMNS as f32);
        let (count, mut chosen) = (design::frame_count(assets, &self.file).unwrap_or(0), None);
        ui.weak(format!("{} has {}. Click one.", self.file, widgets::counted(count, "frame")));
        self.textures.begin_frame();
        let area = ScrollArea::vertical().id_salt(&self.file).auto_shrink(false).max_height(HEIGHT - 24.0);
        area.show_rows(ui, CELL.y, count.div_ceil(COLUMNS), |ui, rows| {
            for row in rows {
                let frames = row * COLUMNS..count.min((row + 1) * COLUMNS);
                ui.horizontal(|ui| chosen = frames.filter(|frame| self.cell(ui, assets, *frame)).last().or(chosen));
            }
        });
        chosen.map(|frame| ControlImage { file: self.file.clone(), frame: frame as i32 })
    }

    /// Returns whether it was clicked.
    fn cell(&mut self, ui: &mut Ui, assets: &Assets, frame: usize) -> bool {
        let response = widgets::named(ui.add(Button::new("").min_size(CELL)), &format!("Frame {frame}"));
        let make = || Some(design::picture(assets, &self.file, frame).and_then(|it| thumbnail(ui.ctx(), &it)));
        if let Some(Some(texture)) = self.textures.get(&(self.file.clone(), frame), make) {
            let size = texture.size_vec2() * ((CELL - Vec2::splat(8.0)) / texture.size_vec2()).min_elem().min(1.0);
            egui::Image::new(texture)
                .paint_at(ui, egui::Rect::from_min_size((response.rect.center() - size / 2.0).round(), size));
        }
        let (corner, font) = (response.rect.left_bottom() + vec2(4.0, -2.0), egui::FontId::proportional(11.0));
        ui.painter().text(corner, egui::Align2::LEFT_BOTTOM, frame, font, Colors::of(ui).weak);
        response.clicked()
    }
}

impl DesignerTab {
    pub(super) fn show_chooser(&mut self, ui: &Ui, bench: &mut Bench<'_>) {
        let (Some(mut chooser), &[index]) = (self.chooser.take(), &bench.sheet.chosen[..]) else { return };
        let frame = Frame::window(ui.style()).inner_margin(18.0);
        let modal = Modal::new(Id::unique("image chooser")).frame(frame).show(ui.ctx(), |ui| {
            let choice = chooser.ui(ui, bench.assets);
            self.complaint.iter().for_each(|problem| widgets::problem_label(ui, problem));
            choice
        });
        match (modal.should_close(), modal.inner) {
            (_, Some(Choice::Frame(image))) => {
                let mut control = bench.document.controls()[index].clone();
                // A first image gives the size. The panel's own may differ from its background's on purpose.
                if let Some(size) = size_of_image(bench, &image).filter(|_| control.images.is_empty() && index > 0) {
                    control.rect = Rect::at(control.rect.corner(), size);
                }
                let slot = chooser.slot.min(control.images.len());
                control.images.splice(slot..control.images.len().min(slot + 1), [image]);
                bench.end_step();
                self.heed(bench.document.set_control(bench.assets, "Choose an image", index, &control));
            }
            (_, Some(Choice::File(path))) => self.chooser = (!self.import(&[path], bench)).then_some(chooser),
            (true, _) | (_, Some(Choice::Nothing)) => {}
            (false, None) => self.chooser = Some(chooser),
        }
    }
}
