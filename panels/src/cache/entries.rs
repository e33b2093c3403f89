use std::cmp::Reverse;

use egui::{RichText, TextureHandle, Ui};
use egui_extras::{Column, TableRow};
use lanthorn_assets::cache::{EntryId, EntryInfo};
use lanthorn_assets::catalogue::Key;

use crate::theme::{Colors, ROW_HEIGHT, icon};
use crate::thumbnails::{self, OnScreen};
use crate::widgets::{self, byte_count, cell, number_cell};
use crate::{Link, Request, Subject};

const TALL_ROW: f32 = 30.0;
const THUMBNAIL: egui::Vec2 = egui::vec2(44.0, TALL_ROW - 3.0);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Order {
    #[default]
    Name,
    Largest,
    MostUsed,
    LeastRecent,
}

const ORDERS: [(Order, &str); 4] = [
    (Order::Name, "By kind"),
    (Order::Largest, "Largest first"),
    (Order::MostUsed, "Most used first"),
    (Order::LeastRecent, "Longest unused first"),
];

#[derive(Default)]
pub(super) struct Entries {
    pub search: String,
    order: Order,
    thumbnails: OnScreen<EntryId, Option<TextureHandle>>,
}

impl Entries {
    pub(super) fn ui(&mut self, ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        let mut entries = subject.assets.entries();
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
        widgets::toolbar(ui, |ui| {
            widgets::from_right(ui, |ui| {
                ui.weak(format!("{} listed", entries.len()));
                widgets::choice(ui, "Order", &mut self.order, &ORDERS);
                widgets::text_field(ui, &mut self.search, "Search assets and files", f32::INFINITY);
            });
        });

        let colors = Colors::of(ui);
        self.thumbnails.begin_frame();
        widgets::table(ui, "cache")
            .column(Column::exact(THUMBNAIL.x).resizable(false))
            .column(Column::initial(130.0).clip(true))
            .column(widgets::rest_of_width())
            .column(Column::exact(70.0).resizable(false))
            .columns(Column::exact(46.0).resizable(false).clip(true), 2)
            .header(ROW_HEIGHT, |row| widgets::headings(row, &["", "Asset", "Read from", ">Size", ">Hits", ">Idle"]))
            .body(|body| {
                body.rows(TALL_ROW, entries.len(), |mut row| {
                    let entry = &entries[row.index()];
                    row.col(|ui| self.thumbnail(ui, entry));
                    describe(row, entry, colors, requests);
                });
            });
    }

    fn thumbnail(&mut self, ui: &mut Ui, entry: &EntryInfo) {
        if let Some(problem) = &entry.problem {
            ui.label(widgets::severity_icon(Colors::of(ui), problem.severity));
        }
        let make = || Some(entry.preview.as_ref().and_then(|preview| thumbnails::thumbnail(ui.ctx(), preview)));
        if let Some(Some(texture)) = self.thumbnails.get(&entry.id, make) {
            let image = egui::Image::new(texture);
            ui.add(image.clone().max_size(THUMBNAIL)).on_hover_ui(|ui| _ = ui.add(image.fit_to_original_size(2.0)));
        }
    }
}

fn describe(mut row: TableRow<'_, '_>, entry: &EntryInfo, colors: &Colors, requests: &mut Vec<Request>) {
    cell(&mut row, if entry.is_pinned { format!("{} {}", icon::PIN, entry.name) } else { entry.name.clone() });
    row.col(|ui| match (&entry.problem, entry.sources.split_first()) {
        (Some(problem), _) => _ = ui.colored_label(colors.warning, problem.to_string()),
        (None, Some((own, others))) => {
            if ui.link(own).clicked() {
                requests.extend([
                    Request::Leave(Link::Cache(entry.name.clone())),
                    Request::Follow(Link::Asset(Key::new(own))),
                ]);
            }
            ui.label(RichText::new(others.join(", ")).color(colors.weak));
        }
        (None, None) => {}
    });
    number_cell(&mut row, byte_count(entry.bytes), colors.text);
    number_cell(&mut row, entry.hits, colors.weak);
    number_cell(&mut row, entry.frames_unused, colors.weak);
    row.response().context_menu(|ui| {
        let pin = if entry.is_pinned {
            ("Unpin", "Let it go when the cache is full")
        } else {
            ("Pin", "Keep it however full the cache gets")
        };
        for ((label, tooltip), request) in [
            (("Evict", "Drop it. It is read again when it is next needed"), Request::Evict(entry.id)),
            (
                ("Reload", "Read its files again, with everything else that comes from them"),
                Request::Reload(entry.sources.to_vec()),
            ),
            (pin, Request::Pin(entry.id, !entry.is_pinned)),
        ] {
            requests.extend(ui.button(label).on_hover_text(tooltip).clicked().then_some(request));
        }
    });
}
