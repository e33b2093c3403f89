//! Pictures: played, zoomed, and shown with their anchors and bounds.

use std::time::Duration;

use egui::{ComboBox, Pos2, Rect, Sense, Slider, Stroke, StrokeKind, TextureHandle, Ui, Vec2, vec2};
use lanthorn_assets::art::{Animation, Art, ArtFrame};
use lanthorn_assets::cache::Preview;
use lanthorn_core::color::ArtId;
use lanthorn_core::geometry;

use crate::theme::{Colors, icon};
use crate::thumbnails::{self, OnScreen};
use crate::widgets;

const ZOOMS: [(Option<u8>, &str); 6] =
    [(None, "Fit"), (Some(1), "1x"), (Some(2), "2x"), (Some(3), "3x"), (Some(4), "4x"), (Some(8), "8x")];
const CHECKER: f32 = 16.0;

pub(super) struct ArtView {
    animation: usize,
    frame: usize,
    is_playing: bool,
    zoom: Option<u8>,
    pan: Vec2,
    shows_guides: bool,
    textures: OnScreen<(ArtId, Option<ArtId>), Option<TextureHandle>>,
}

impl Default for ArtView {
    fn default() -> Self {
        Self {
            animation: 0,
            frame: 0,
            is_playing: true,
            zoom: None,
            pan: Vec2::ZERO,
            shows_guides: true,
            textures: OnScreen::default(),
        }
    }
}

impl ArtView {
    pub(super) fn change_asset(&mut self) {
        *self = Self { zoom: self.zoom, shows_guides: self.shows_guides, ..Self::default() };
    }

    /// Chooses the frame that every canvas then shows.
    pub(super) fn controls(&mut self, ui: &mut Ui, art: &Art) {
        self.textures.begin_frame();
        if let Some(Animation { frames, interval_ms, .. }) =
            art.animations.get(self.animation).filter(|it| self.is_playing && it.frames.len() > 1)
        {
            let interval = Duration::from_millis((*interval_ms).max(1).into());
            self.frame = frames[(ui.input(|input| input.time) / interval.as_secs_f64()) as usize % frames.len()];
            ui.ctx().request_repaint_after(interval / 2);
        }
        ui.horizontal_wrapped(|ui| {
            self.playback(ui, art);
            widgets::choice(ui, "Zoom", &mut self.zoom, &ZOOMS);
            ui.checkbox(&mut self.shows_guides, "Anchor and bounds");
        });
        if let Some(ArtFrame { rect, anchor, .. }) = art.frames.get(self.frame) {
            let anchor = anchor.map(|anchor| format!(", anchor {anchor}")).unwrap_or_default();
            ui.weak(format!(
                "Frame {} of {}: {} at {}{anchor}",
                self.frame,
                art.frames.len(),
                rect.size(),
                rect.corner()
            ));
        }
        if !art.palette_rule.is_empty() {
            ui.weak(format!("Palette: {}", art.palette_rule));
        }
    }

    fn playback(&mut self, ui: &mut Ui, art: &Art) {
        if let Some(chosen) = art.animations.get(self.animation) {
            let (glyph, verb) = if self.is_playing { (icon::PAUSE, "Pause") } else { (icon::CLOSED, "Play") };
            self.is_playing ^= widgets::icon_button(ui, glyph, verb).clicked();
            let list = ComboBox::from_id_salt("animation").selected_text(&chosen.name).show_ui(ui, |ui| {
                for (number, animation) in art.animations.iter().enumerate() {
                    if ui.selectable_value(&mut self.animation, number, &animation.name).clicked() {
                        (self.is_playing, self.frame) = (true, animation.frames.first().copied().unwrap_or(0));
                    }
                }
            });
            widgets::named(list.response, "Animation");
        }
        self.frame = self.frame.min(art.frames.len().saturating_sub(1));
        if art.frames.len() > 1 {
            self.is_playing &=
                !widgets::named(ui.add(Slider::new(&mut self.frame, 0..=art.frames.len() - 1)), "Frame").changed();
        }
    }

    pub(super) fn canvas(&mut self, ui: &mut Ui, art: &Art) {
        let (colors, (response, painter)) = (Colors::of(ui), ui.allocate_painter(ui.available_size(), Sense::drag()));
        crate::widgets::name_canvas(&response, "Preview");
        let (room, bounds) = (response.rect, to_rect(art.bounds()));
        self.pan = if self.zoom.is_some() { self.pan + response.drag_delta() } else { Vec2::ZERO };
        let fitting =
            ((room.size() - Vec2::splat(16.0)) / bounds.size().max(Vec2::splat(1.0))).min_elem().clamp(0.01, 8.0);
        let zoom = self.zoom.map_or(if fitting < 1.0 { fitting } else { fitting.floor() }, f32::from);
        let origin = (room.center() + self.pan - bounds.center().to_vec2() * zoom).round();
        let on_screen = |rect: Rect| (rect * zoom).translate(origin.to_vec2());

        painter.rect_filled(room, 0.0, colors.raised);
        let squares =
            geometry::Rect::new(0, 0, (room.width() / CHECKER) as i32 + 1, (room.height() / CHECKER) as i32 + 1);
        for square in squares.points().filter(|square| (square.x + square.y) % 2 == 0) {
            let corner = room.min + vec2(square.x as f32, square.y as f32) * CHECKER;
            painter.rect_filled(Rect::from_min_size(corner, Vec2::splat(CHECKER)), 0.0, colors.line);
        }
        let Some(frame) = art.frames.get(self.frame) else { return };
        let (place, key) = (
            on_screen(to_rect(frame.bounds())),
            (frame.frame.id(), frame.palette.as_ref().map(|palette| palette.id())),
        );
        let longest = frame.frame.size().width.max(frame.frame.size().height) as usize;
        let shrink = longest.div_ceil(ui.input(|input| input.max_texture_side).min(4096)).max(1) as i32;
        let preview = Preview { frame: frame.frame.clone(), palette: frame.palette.clone() };
        if let Some(Some(texture)) = self.textures.get(&key, || Some(thumbnails::texture(ui.ctx(), &preview, shrink))) {
            painter.image(
                texture.id(),
                place,
                Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)),
                egui::Color32::WHITE,
            );
        }
        if self.shows_guides && !frame.rect.is_empty() {
            painter.rect_stroke(place, 0.0, Stroke::new(1.0, colors.link), StrokeKind::Outside);
        }
        if self.shows_guides && frame.anchor.is_some() {
            [Vec2::X, Vec2::Y].into_iter().for_each(|axis| {
                _ = painter.line_segment([origin - axis * 9.0, origin + axis * 9.0], (1.5, colors.accent))
            });
        }
    }
}

fn to_rect(rect: geometry::Rect) -> Rect {
    Rect::from_min_size(
        Pos2::new(rect.left as f32, rect.top as f32),
        vec2(rect.size().width as f32, rect.size().height as f32),
    )
}
