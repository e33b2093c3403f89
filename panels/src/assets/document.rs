//! Shows a decoded asset of any kind: alone, or beside other versions of itself.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{ScrollArea, TextStyle, Ui};
use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::{Catalogue, Document, Key, TableEdit};

use super::art::ArtView;
use super::table::TableView;
use crate::hex::{self, Marks, Selection};
use crate::theme::Colors;
use crate::widgets::{self, mono};

#[derive(Default)]
pub(super) struct Viewer {
    art: ArtView,
    table: TableView,
    bytes: Selection,
}

impl Viewer {
    pub(super) fn change_asset(&mut self) {
        self.art.change_asset();
        (self.table, self.bytes) = Default::default();
    }

    /// Returns the change that the user has made, if it is a table.
    pub(super) fn one(
        &mut self,
        ui: &mut Ui,
        assets: &Assets,
        key: &Key,
        catalogue: &dyn Catalogue,
    ) -> Option<TableEdit> {
        let document = catalogue.open(assets, key);
        let is_about_it = |subject: &str| subject.to_lowercase().contains(&key.path);
        let problems = assets.problems().list();
        problems
            .iter()
            .filter(|it| is_about_it(&it.problem.subject))
            .take(3)
            .for_each(|it| widgets::problem_label(ui, &it.problem));
        if let Some(art) = document.as_deref().and_then(Document::art) {
            self.art.controls(ui, art);
        }
        match document.as_deref() {
            Some(Document::Table(table)) => return self.table.edit(ui, table),
            document => self.show(ui, document, None),
        }
        None
    }

    /// Each is marked where it differs from the one before, and the first from the second.
    pub(super) fn several(&mut self, ui: &mut Ui, versions: &[(String, Option<Arc<Document>>)]) {
        if let Some(art) = versions.iter().rev().find_map(|(_, document)| document.as_deref()?.art()) {
            self.art.controls(ui, art);
        }
        ui.columns(versions.len(), |columns| {
            for (number, ((name, document), ui)) in versions.iter().zip(columns).enumerate() {
                let other = versions.get(number.checked_sub(1).unwrap_or(1)).and_then(|(_, other)| other.as_deref());
                ui.strong(name);
                ui.push_id(number, |ui| self.show(ui, document.as_deref(), other));
            }
        });
    }

    fn show(&mut self, ui: &mut Ui, document: Option<&Document>, other: Option<&Document>) {
        match (document, other) {
            (None, _) => widgets::empty_state(ui, "Unreadable", "The Problems tab says why."),
            (Some(Document::Art(art)), _) => self.art.canvas(ui, art),
            (Some(Document::Table(table)), Some(Document::Table(other))) => TableView::compare(ui, table, other),
            (Some(Document::Table(table)), _) => TableView::compare(ui, table, table),
            (Some(Document::Text(text)), Some(Document::Text(other))) => lines(ui, text, other),
            (Some(Document::Text(text)), _) => lines(ui, text, text),
            (Some(Document::Bytes(bytes)), other) => {
                let differs =
                    |offset| matches!(other, Some(Document::Bytes(other)) if other.get(offset) != bytes.get(offset));
                hex::view(ui, bytes, &mut self.bytes, Marks { differs: &differs, ..Marks::NONE });
                self.bytes.end_frame(ui.ctx());
            }
        }
    }
}

/// Text, with the lines that `other` lacks marked.
fn lines(ui: &mut Ui, text: &str, other: &str) {
    let (lines, theirs, colors) = (Vec::from_iter(text.lines()), BTreeSet::from_iter(other.lines()), Colors::of(ui));
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::both().auto_shrink(false).show_rows(
        ui,
        ui.text_style_height(&TextStyle::Monospace),
        lines.len(),
        |ui, rows| {
            for line in &lines[rows] {
                let color = if theirs.contains(line) { colors.text } else { colors.warning };
                ui.add(egui::Label::new(mono(line, color)).extend().selectable(true));
            }
        },
    );
}
