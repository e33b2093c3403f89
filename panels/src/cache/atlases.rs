use egui::{ScrollArea, TextureHandle, Ui};

use crate::theme::Colors;
use crate::{PainterKind, Screen, thumbnails, widgets};

/// The GL painter's textures, as they were when last asked for. Reading them back is too slow for every frame.
#[derive(Default)]
pub(super) struct Atlases {
    pages: Vec<(String, TextureHandle)>,
    shown: usize,
    is_full_size: bool,
}

impl Atlases {
    pub(super) fn ui(&mut self, ui: &mut Ui, screen: Option<&Screen>) {
        let Some(screen) = screen.filter(|screen| screen.kind() == PainterKind::Gl) else {
            return widgets::empty_state(
                ui,
                "No atlases",
                "Only the GL painter has them. Start with --painter gl to use it.",
            );
        };
        if let Some(pages) = screen.take_atlases() {
            let describe =
                |page: &lanthorn_paint::AtlasPage| format!("{} ({}, {})", page.name, page.pictures, page.image.size());
            self.pages =
                pages.iter().map(|page| (describe(page), thumbnails::of_image(ui.ctx(), &page.image))).collect();
        }
        let is_stale = ui.horizontal_wrapped(|ui| {
            self.pages
                .iter()
                .enumerate()
                .for_each(|(number, (name, _))| _ = ui.selectable_value(&mut self.shown, number, name));
            ui.checkbox(&mut self.is_full_size, "Full size");
            ui.button("Refresh").clicked()
        });
        if is_stale.inner || self.pages.is_empty() {
            screen.read_atlases(ui);
        }
        if let Some((_, texture)) = self.pages.get(self.shown) {
            let image = egui::Image::new(texture).bg_fill(Colors::of(ui).well);
            let image = if self.is_full_size { image } else { image.max_width(ui.available_width()) };
            ScrollArea::both().auto_shrink(false).show(ui, |ui| ui.add(image));
        }
    }
}
