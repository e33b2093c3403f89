//! The filter, the search and the switches above the list.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Key, PopupCloseBehavior, Ui};
use serde::{Deserialize, Serialize};

use super::PacketsTab;
use super::search::Needle;
use crate::theme::icon;
use crate::{Request, Subject, widgets};

/// Below this width the search and the switches go on a row of their own.
const ONE_ROW: f32 = 980.0;

/// A filter that the user has given a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedFilter {
    /// What the menu calls it.
    pub name: String,
    /// Its text.
    pub filter: String,
}

impl PacketsTab {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        let is_one_row = ui.available_width() >= ONE_ROW;
        widgets::toolbar(ui, |ui| {
            self.saved_filters(ui, subject, requests);
            let width = ui.available_width() - if is_one_row { 640.0 } else { 36.0 };
            self.filter.ui(ui, egui::Id::unique("packet filter"), "Filter", width, subject.protocol);
            if ui
                .add_enabled_ui(!self.filter.text.is_empty(), |ui| {
                    widgets::icon_button(ui, icon::CLEAR, "Clear the filter")
                })
                .inner
                .clicked()
            {
                self.filter.text.clear();
            }
            if is_one_row {
                ui.separator();
                self.search_and_switches(ui, subject);
            }
        });
        self.filter.show_error(ui);
        if !is_one_row {
            widgets::toolbar(ui, |ui| self.search_and_switches(ui, subject));
        }
    }

    fn search_and_switches(&mut self, ui: &mut Ui, subject: &Subject<'_>) {
        let field = widgets::text_field(ui, &mut self.search_text, "Find text or hex", 120.0);
        if field.changed() {
            self.search = Needle::new(&self.search_text).map(|needle| (needle.scan(subject.protocol), needle));
        }
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if entered {
            field.request_focus();
        }
        let is_shifted = ui.input(|input| input.modifiers.shift);
        ui.add_enabled_ui(self.search.is_some(), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let previous = widgets::icon_button(ui, icon::UP, "Previous match (Shift+Enter)").clicked();
            let next = widgets::icon_button(ui, icon::OPEN, "Next match (Enter)").clicked();
            if previous || next || entered {
                self.go_to_match(subject, next || entered && !is_shifted);
            }
        });
        self.bookmark_menu(ui, subject);
        if ui
            .toggle_value(&mut self.shows_heartbeats, "Heartbeats")
            .on_hover_text("Also list keep-alive packets")
            .changed()
        {
            self.rows = None;
        }
        ui.toggle_value(&mut self.follows, "Follow").on_hover_text("Keep the newest packet in view");
        widgets::from_right(ui, |ui| {
            ui.add(egui::Label::new(egui::RichText::new(self.tally(subject)).weak()).truncate());
            if self.rows.iter().chain(self.search.as_ref().map(|(hits, _)| hits)).any(super::scan::Scan::is_working) {
                ui.spinner();
            }
        });
    }

    fn tally(&self, subject: &Subject<'_>) -> String {
        let shown =
            format!("{} of {}", self.rows.as_ref().map_or(0, |rows| rows.found.len()), subject.events.packet_count());
        match &self.search {
            Some((hits, _)) => format!("{} found, {shown}", hits.found.len()),
            None => format!("{shown} packets"),
        }
    }

    /// Selects the next or the previous match that the filter shows, going round at the end.
    fn go_to_match(&mut self, subject: &Subject<'_>, forward: bool) {
        let (Some((hits, needle)), Some(rows)) = (&self.search, &self.rows) else { return };
        let split =
            self.selected.map_or(0, |here| hits.found.partition_point(|hit| *hit < here + usize::from(forward)));
        let (before, after) = hits.found.split_at(split);
        let mut round = after.iter().chain(before).copied().filter(|hit| rows.position_of(*hit).is_some());
        let Some(index) = (if forward { round.next() } else { round.next_back() }) else { return };

        let bytes =
            subject.events.packet(index).and_then(|(_, packet)| needle.find(packet, subject.protocol.schemas()));
        self.reveal(index);
        self.detail.select_bytes(bytes.unwrap_or_default());
    }

    fn bookmark_menu(&mut self, ui: &mut Ui, subject: &Subject<'_>) {
        ui.menu_button(format!("{} Bookmarks", icon::BOOKMARK), |ui| {
            if self.bookmarks.is_empty() {
                ui.weak("Click at the left end of a row, or press B, to bookmark it.");
            }
            egui::ScrollArea::vertical().show(ui, |ui| {
                for index in self.bookmarks.clone() {
                    if ui.button(format!("#{index}  {}", subject.packet_name(index))).clicked() {
                        self.reveal(index);
                    }
                }
            });
        });
    }

    fn saved_filters(&mut self, ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::new(format!("Filters {}", icon::OPEN)).config(stays_open).ui(ui, |ui| {
            let problems_only = SavedFilter { name: "Odd packets".into(), filter: "problem".into() };
            for saved in [&problems_only].into_iter().chain(subject.filters) {
                ui.horizontal(|ui| {
                    if ui.button(&saved.name).on_hover_text(&saved.filter).clicked() {
                        self.filter.text.clone_from(&saved.filter);
                        ui.close();
                    }
                    if *saved != problems_only
                        && widgets::icon_button(ui, icon::CLEAR, &format!("Forget {}", saved.name)).clicked()
                    {
                        requests.push(Request::ForgetFilter(saved.name.clone()));
                    }
                });
            }
            ui.separator();
            ui.horizontal(|ui| {
                widgets::text_field(ui, &mut self.filter_name, "Name for this filter", 150.0);
                let is_ready = !self.filter_name.trim().is_empty()
                    && !self.filter.text.trim().is_empty()
                    && self.filter.error().is_none();
                if ui
                    .add_enabled(is_ready, egui::Button::new("Save"))
                    .on_disabled_hover_text("Type a filter and a name")
                    .clicked()
                {
                    let name = std::mem::take(&mut self.filter_name).trim().to_owned();
                    requests.push(Request::SaveFilter(SavedFilter { name, filter: self.filter.text.clone() }));
                    ui.close();
                }
            });
        });
    }
}
