use std::cmp::Reverse;

use egui::{ColorImage, ProgressBar, RichText, TextureHandle, TextureOptions, Ui};
use egui_extras::{Column, TableRow};
use lanthorn_assets::cache::{EntryId, EntryInfo, Preview};
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::Point;
use lanthorn_core::scene::{Origin, Pass, Quad, Scene};
use lanthorn_paint::CpuPainter;

use crate::theme::{Colors, ROW_HEIGHT};
use crate::widgets::{self, byte_count, cell, number_cell};
use crate::{Request, Subject};

const TALL_ROW: f32 = 30.0;
const THUMBNAIL: egui::Vec2 = egui::vec2(52.0, TALL_ROW - 3.0);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Order {
    #[default]
    Name,
    Largest,
    MostUsed,
    LeastRecent,
}

const ORDERS: [(Order, &str); 4] = [
    (Order::Name, "By name"),
    (Order::Largest, "Largest first"),
    (Order::MostUsed, "Most used first"),
    (Order::LeastRecent, "Longest unused first"),
];

/// What has been decoded, from which files, and at what cost.
#[derive(Default)]
pub(crate) struct CacheTab {
    pub search: String,
    order: Order,
    /// Only those of the rows on screen.
    thumbnails: Vec<(EntryId, TextureHandle)>,
}

impl CacheTab {
    pub(crate) fn ui(&mut self, ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        let assets = subject.assets;
        let mut entries = assets.entries();
        let summary =
            format!("{} entries, {} of {}", entries.len(), byte_count(assets.bytes()), byte_count(assets.budget()));
        widgets::toolbar(ui, |ui| widgets::from_right(ui, |ui| self.controls(ui, requests)));
        ui.horizontal(|ui| {
            let used = assets.bytes() as f32 / assets.budget() as f32;
            ui.add(ProgressBar::new(used).desired_width(90.0).desired_height(6.0).fill(Colors::of(ui).accent));
            ui.weak(summary);
        });

        let matches = |text: &String| widgets::mentions(text, &self.search);
        entries.retain(|entry| self.search.is_empty() || matches(&entry.name) || entry.sources.iter().any(matches));
        match self.order {
            Order::Name => {
                entries.sort_by(|a, b| (a.kind, a.name.len(), &a.name).cmp(&(b.kind, b.name.len(), &b.name)))
            }
            Order::Largest => entries.sort_by_key(|entry| Reverse(entry.bytes)),
            Order::MostUsed => entries.sort_by_key(|entry| Reverse(entry.hits)),
            Order::LeastRecent => entries.sort_by_key(|entry| Reverse(entry.frames_unused)),
        }

        let (colors, mut earlier) = (Colors::of(ui), std::mem::take(&mut self.thumbnails));
        widgets::table(ui, "cache")
            .column(Column::exact(THUMBNAIL.x).resizable(false))
            .column(Column::initial(170.0).clip(true))
            .column(widgets::rest_of_width())
            .columns(Column::exact(76.0).resizable(false), 2)
            .header(ROW_HEIGHT, |row| widgets::headings(row, &["", "Asset", "Read from", ">Size", ">Hits"]))
            .body(|body| {
                body.rows(TALL_ROW, entries.len(), |mut row| {
                    let entry = &entries[row.index()];
                    row.col(|ui| self.thumbnail(ui, entry, &mut earlier));
                    describe(row, entry, colors, requests);
                });
            });
    }

    fn controls(&mut self, ui: &mut Ui, requests: &mut Vec<Request>) {
        if ui.button("Evict All").on_hover_text("Drop everything, so that it is read from disk again").clicked() {
            requests.push(Request::EvictAll);
        }
        let chosen = ORDERS.iter().find(|(order, _)| *order == self.order).map_or("", |(_, name)| name);
        egui::ComboBox::from_id_salt("order").selected_text(chosen).show_ui(ui, |ui| {
            ORDERS.iter().for_each(|(order, name)| _ = ui.selectable_value(&mut self.order, *order, *name));
        });
        widgets::text_field(ui, &mut self.search, "Search assets and files", f32::INFINITY);
    }

    fn thumbnail(&mut self, ui: &mut Ui, entry: &EntryInfo, earlier: &mut Vec<(EntryId, TextureHandle)>) {
        if let Some(problem) = &entry.problem {
            ui.label(widgets::severity_icon(Colors::of(ui), problem.severity));
        }
        let Some(preview) = entry.preview.as_ref().filter(|preview| preview.frame.size().area() > 0) else { return };
        let texture = match earlier.iter().position(|(id, _)| *id == entry.id) {
            Some(position) => earlier.swap_remove(position).1,
            None => ui.ctx().load_texture(&entry.name, picture(preview), TextureOptions::NEAREST),
        };
        let image = egui::Image::new(&texture);
        ui.add(image.clone().max_size(THUMBNAIL)).on_hover_ui(|ui| _ = ui.add(image.fit_to_original_size(2.0)));
        self.thumbnails.push((entry.id, texture));
    }
}

fn describe(mut row: TableRow<'_, '_>, entry: &EntryInfo, colors: &Colors, requests: &mut Vec<Request>) {
    cell(&mut row, RichText::new(&entry.name).color(if entry.frames_unused > 1 { colors.weak } else { colors.text }));
    match &entry.problem {
        Some(problem) => cell(&mut row, RichText::new(problem.to_string()).color(colors.warning)),
        None => cell(&mut row, RichText::new(entry.sources.join(", ")).color(colors.weak)),
    }
    number_cell(&mut row, byte_count(entry.bytes), colors.text);
    number_cell(&mut row, entry.hits, colors.weak);
    row.response().context_menu(|ui| {
        if ui.button("Evict").clicked() {
            requests.push(Request::Evict(entry.id));
        }
    });
}

/// Drawn by the game's own painter, so that it cannot differ from play.
fn picture(preview: &Preview) -> ColorImage {
    let quad = Quad::upright(&preview.frame, preview.palette.as_ref(), Point::ZERO, Origin::Control("thumbnail"));
    let scene =
        Scene { passes: vec![Pass::direct("thumbnail", vec![quad])], ..Scene::new(preview.frame.size(), Rgba::CLEAR) };
    let image = CpuPainter::render(&scene);
    let size = [image.size().width as usize, image.size().height as usize];
    ColorImage::from_rgba_unmultiplied(size, bytemuck::cast_slice(image.pixels()))
}
