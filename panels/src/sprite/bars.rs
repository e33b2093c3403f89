//! The rows and the column around the canvas.

use egui::{DragValue, Label, RichText, ScrollArea, Ui};
use lanthorn_edit::sprite::Ink;

use super::tool::{LARGEST_BRUSH, Look, Tool};
use super::{Desk, OpenSprites, SpriteCommand, SpriteRequest};
use crate::editor::{TabClick, command_button, document_tab, switch};
use crate::theme::{Colors, icon};
use crate::{Command, Request, pick, widgets};

pub(super) fn sprite_tabs(ui: &mut Ui, sprites: &OpenSprites, requests: &mut Vec<Request>) {
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (place, document) in sprites.documents.borrow().iter().enumerate() {
            let (sprite, is_front) = (document.sprite(), place == sprites.front.get());
            let frames = widgets::counted(sprite.frames.len(), "frame");
            let tooltip = format!("{}, {}, {frames}", sprite.limits.format, sprite.canvas);
            let request = match document_tab(ui, &document.name(), document.is_dirty(), is_front, &tooltip) {
                Some(TabClick::Show) => SpriteRequest::Show,
                Some(TabClick::Close) => SpriteRequest::Close,
                None => continue,
            };
            requests.push(Request::Sprite(request(document.origin().clone())));
        }
        command_button(ui, icon::ADD, SpriteCommand::New, true, requests);
        command_button(ui, icon::FOLDER, SpriteCommand::Open, true, requests);
    };
    ScrollArea::horizontal().id_salt("sprites").show(ui, |ui| widgets::toolbar(ui, row));
}

impl Desk<'_> {
    /// A command as an icon, which is lit while `is_on`.
    pub(super) fn icon(&mut self, ui: &mut Ui, glyph: &str, command: SpriteCommand, is_on: bool) {
        let ((name, tooltip, _), keys) = (command.entry(), crate::Command::Sprite(command).keys(ui.ctx()));
        let advice = keys.map_or(tooltip.into(), |keys| format!("{tooltip} ({keys})"));
        if ui.add_enabled_ui(self.can(command), |ui| switch(ui, is_on, glyph, name, None, &advice)).inner {
            self.run(ui, command);
        }
    }

    pub(super) fn button(&mut self, ui: &mut Ui, command: SpriteCommand) {
        if ui.add_enabled_ui(self.can(command), |ui| Command::Sprite(command).button(ui)).inner.clicked() {
            self.run(ui, command);
        }
    }

    pub(super) fn tool_column(&mut self, ui: &mut Ui) {
        ScrollArea::vertical().id_salt("tools").show(ui, |ui| {
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding.x) = (1.0, 3.0);
            for group in Tool::GROUPS {
                for &tool in *group {
                    let Look { name, icon, keys, advice } = tool.look();
                    let advice = format!("{advice} ({})", ui.ctx().format_shortcut(&keys));
                    if switch(ui, self.tab.hand.tool == tool, icon, name, None, &advice) {
                        self.choose(tool);
                    }
                }
                ui.add_space(8.0);
            }
        });
    }

    /// It never wraps, since that would move the canvas when the tool changes.
    pub(super) fn option_bar(&mut self, ui: &mut Ui) {
        let row = |ui: &mut Ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 5.0);
            ui.set_min_height(24.0);
            self.icon(ui, icon::SAVE, SpriteCommand::Save, false);
            self.icon(ui, icon::RESET, SpriteCommand::Undo, false);
            self.icon(ui, icon::REDO, SpriteCommand::Redo, false);
            ui.separator();
            self.icon(ui, icon::GRID, SpriteCommand::PixelGrid, self.tab.overlays.has_grid);
            self.icon(ui, icon::TILED, SpriteCommand::Tiled, self.tab.overlays.is_tiled);
            self.icon(ui, icon::MERCHANT, SpriteCommand::Guides, self.tab.overlays.has_guides);
            ui.spacing_mut().item_spacing.x = 6.0;
            if self.can(SpriteCommand::TryOn) {
                ui.add_space(4.0);
                self.button(ui, SpriteCommand::TryOn);
            }
            ui.separator();
            self.tool_options(ui);
        };
        ScrollArea::horizontal().id_salt("options").show(ui, |ui| widgets::toolbar(ui, row));
    }

    fn tool_options(&mut self, ui: &mut Ui) {
        let (tool, axes) = (self.tab.hand.tool, self.axes());
        let is_indexed = self.frame().is_some_and(|frame| frame.palette.is_some());
        let hand = &mut self.tab.hand;
        if tool.has_brush() {
            let size = ui.add(DragValue::new(&mut hand.brush.size).range(1..=LARGEST_BRUSH).speed(0.1).suffix(" px"));
            widgets::named(size, "Brush size").on_hover_text("The size of the brush (+ and -)");
            ui.checkbox(&mut hand.brush.is_round, "Round");
        }
        if tool.is_freehand() {
            ui.checkbox(&mut hand.is_pixel_perfect, "Pixel-perfect").on_hover_text("Leaves out doubled corners");
        }
        if matches!(tool, Tool::Rectangle | Tool::Ellipse) {
            ui.checkbox(&mut hand.is_filled, "Filled");
        }
        if matches!(tool, Tool::Fill | Tool::Wand) {
            ui.checkbox(&mut hand.is_contiguous, "Contiguous").on_hover_text("Keeps to pixels that touch");
            ui.weak("Tolerance");
            widgets::named(ui.add(DragValue::new(&mut hand.tolerance)), "Tolerance");
        }
        if tool.draws() {
            ui.separator();
            let mirrors = [(icon::FLIP_ACROSS, "Mirror Left and Right"), (icon::FLIP_DOWN, "Mirror Top and Bottom")];
            for (axis, (glyph, name)) in mirrors.into_iter().enumerate() {
                hand.mirrors[axis] ^=
                    switch(ui, hand.mirrors[axis], glyph, name, None, "Draws on both sides of a line");
                if hand.mirrors[axis] {
                    let mut place = axes[axis] as f32 / 2.0;
                    let field = ui.add(DragValue::new(&mut place).range(-4096..=4096).speed(0.1).fixed_decimals(1));
                    if widgets::named(field, "Mirror line").on_hover_text("Where the line is").changed() {
                        self.view.axes[axis] = Some((place * 2.0).round() as i32);
                    }
                }
            }
        }
        if tool == Tool::Shade && is_indexed {
            ui.weak(
                self.view
                    .ramp
                    .as_ref()
                    .map_or("Each colour's own ramp".into(), |ramp| format!("Ramp {} to {}", ramp.start(), ramp.end())),
            );
        }
        if tool.selects() || tool == Tool::Move {
            self.transform_options(ui);
        }
        if tool == Tool::Anchor {
            self.anchor_fields(ui);
            self.button(ui, SpriteCommand::SelectAllFrames);
        }
        if matches!(tool, Tool::Zoom | Tool::Pan) {
            self.button(ui, SpriteCommand::Fit);
        }
    }

    fn transform_options(&mut self, ui: &mut Ui) {
        self.icon(ui, icon::FLIP_ACROSS, SpriteCommand::FlipHorizontal, false);
        self.icon(ui, icon::FLIP_DOWN, SpriteCommand::FlipVertical, false);
        self.button(ui, SpriteCommand::RotateRight);
        let mut degrees = self.view.floating.as_ref().map_or(0.0, |floating| floating.degrees);
        let angle = DragValue::new(&mut degrees).range(-360..=360).fixed_decimals(0).suffix("°");
        let angle = widgets::named(ui.add_enabled(!self.view.selection.is_empty(), angle), "Angle");
        if angle.on_hover_text("Turns the selection by any angle").changed() {
            self.change_floating("Rotate", |floating| floating.degrees = degrees);
        }
        self.button(ui, SpriteCommand::Crop);
    }

    pub(super) fn status_line(&self, ui: &mut Ui) {
        let (colors, canvas, Look { name, advice, .. }) = (Colors::of(ui), &self.tab.canvas, self.tab.hand.tool.look());
        let left = |ui: &mut Ui| {
            if let (Some(at), Some(frame)) = (canvas.hovered.map(|at| self.wrapped(at)), self.frame()) {
                ui.label(widgets::mono(format!("{:>3}, {:<3}", at.x, at.y), colors.number));
                pick::swatch(ui, frame.color_at(at));
                ui.label(widgets::mono(
                    match frame.ink_at(at) {
                        Ink::Index(index) => format!("{index:<3}"),
                        Ink::Color(color) => format!("{:<9}", pick::hex(color)),
                    },
                    colors.text,
                ));
                ui.separator();
            }
            ui.label(name);
            let remark = canvas.remark.as_ref().map(|remark| RichText::new(remark).color(colors.warning));
            ui.add(Label::new(remark.unwrap_or_else(|| RichText::new(advice).weak())).truncate());
        };
        let right = |ui: &mut Ui| {
            ui.weak(format!("{:.0}%", self.view.camera.map_or(1.0, |camera| camera.zoom) * 100.0));
            ui.weak(format!("{} {}", self.sprite().limits.format, self.sprite().canvas));
            if !self.view.selection.is_empty() {
                ui.label(format!("{} selected", self.view.selection.bounds().size()));
            }
            if let Some(link) = self.document.link() {
                let name = link.file_name().unwrap_or_default().to_string_lossy();
                ui.label(format!("{} {name}", icon::LINK)).on_hover_text(format!("Follows {}", link.display()));
            }
        };
        egui::Sides::new().shrink_left().truncate().show(ui, left, right);
    }
}
