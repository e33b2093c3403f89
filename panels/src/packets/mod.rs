//! The Packets tab: a list with a filter, and the fields and bytes of the selected packet.

mod compare;
mod copy;
mod detail;
mod fields;
mod filter_box;
mod list;
mod readings;
mod scan;
mod search;
mod toolbar;

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::{Color32, Panel, Ui};
use lanthorn_wire::decode::Status;
use lanthorn_wire::filter::Filter;

use self::detail::Detail;
use self::fields::Asked;
pub(crate) use self::filter_box::FilterBox;
pub(crate) use self::scan::Scan;
use self::search::Needle;
pub use self::toolbar::SavedFilter;
use crate::theme::Colors;
use crate::{Request, Subject, widgets};

pub(crate) struct PacketsTab {
    filter: FilterBox,
    /// The last good filter, which stays in force while a faulty one is being typed.
    in_force: Option<Filter>,
    filter_name: String,
    shows_heartbeats: bool,
    /// `None` when they have to be found afresh.
    rows: Option<Scan>,
    search_text: String,
    search: Option<(Scan, Needle)>,
    follows: bool,
    selected: Option<usize>,
    /// The selected packet is to be brought into view, whatever hides it.
    is_revealing: bool,
    scroll_to_selected: bool,
    /// The last packet of the moment shown, while that is in the past. The list follows it.
    reached: Option<usize>,
    compared: Option<usize>,
    bookmarks: BTreeSet<usize>,
    detail: Detail,
}

impl Default for PacketsTab {
    fn default() -> Self {
        Self {
            filter: FilterBox::default(),
            in_force: None,
            filter_name: String::new(),
            shows_heartbeats: false,
            rows: None,
            search_text: String::new(),
            search: None,
            follows: true,
            selected: None,
            is_revealing: false,
            scroll_to_selected: false,
            reached: None,
            compared: None,
            bookmarks: BTreeSet::new(),
            detail: Detail::default(),
        }
    }
}

impl PacketsTab {
    pub(crate) fn reveal(&mut self, index: usize) {
        self.select(index);
        (self.is_revealing, self.scroll_to_selected) = (true, true);
    }

    /// Heartbeats too, since they may be just what is asked for.
    pub(crate) fn list_only(&mut self, filter: String) {
        (self.filter.text, self.selected, self.shows_heartbeats, self.rows) = (filter, None, true, None);
    }

    pub(crate) fn change_journal(&mut self) {
        self.filter.forget();
        *self = Self {
            filter: std::mem::take(&mut self.filter),
            shows_heartbeats: self.shows_heartbeats,
            ..Self::default()
        };
    }

    pub(crate) fn reread(&mut self) {
        (self.rows, self.search, self.scroll_to_selected) = (None, None, true);
        self.search_text.clear();
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        if subject.events.packet_count() == 0 {
            return widgets::empty_state(
                ui,
                "No packets yet",
                "Play, connect, start the proxy, or drop a capture on this window.",
            );
        }
        self.find_rows(ui.ctx(), subject);
        self.toolbar(ui, subject, requests);
        self.find_rows(ui.ctx(), subject);

        if let Some(selected) = self.selected {
            let room = ui.available_size();
            let panel = match room.x > 2.2 * room.y {
                true => widgets::side_panel(Panel::right("detail beside"), room.x, 0.56),
                false => widgets::side_panel(Panel::bottom("detail under"), room.y, 0.42),
            };
            panel.show(ui, |ui| self.detail(ui, selected, subject, requests));
        }
        if self.rows.as_ref().is_some_and(|rows| rows.found.is_empty() && !rows.is_working()) {
            return widgets::empty_state(
                ui,
                "No packet passes the filter",
                "Change it, or clear it with the button beside it.",
            );
        }
        widgets::rest_of_tab(ui, |ui| self.list(ui, subject, requests));
    }

    fn detail(&mut self, ui: &mut Ui, selected: usize, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        if let Some(compared) = self.compared {
            self.compared = Some(compared).filter(|_| !self.detail.two(ui, [selected, compared], subject));
            return;
        }
        match self.detail.one(ui, selected, subject, requests) {
            Some(Asked::Filter(term)) => self.filter.text = term,
            Some(Asked::Narrow(term)) => self.narrow(&term),
            None => {}
        }
    }

    fn find_rows(&mut self, ctx: &egui::Context, subject: &Subject<'_>) {
        let is_heartbeat = |protocol: &dyn lanthorn_wire::Protocol, packet: &lanthorn_core::journal::Packet| {
            protocol.schemas().get(packet.sender, packet.opcode).is_some_and(|schema| schema.is_heartbeat())
        };
        if let Some(index) = self.selected.filter(|_| std::mem::take(&mut self.is_revealing))
            && let Some((event, packet)) = subject.events.packet(index)
        {
            if self.in_force.as_ref().is_some_and(|filter| !filter.matches(index, event)) {
                self.filter.text.clear();
            }
            if is_heartbeat(subject.protocol.as_ref(), packet) && !self.shows_heartbeats {
                (self.shows_heartbeats, self.rows) = (true, None);
            }
        }
        if let Some(filter) = self.filter.take_change(subject.protocol) {
            (self.in_force, self.rows, self.scroll_to_selected) = (Some(filter), None, !self.follows);
        }
        let rows = self.rows.get_or_insert_with(|| {
            let (filter, protocol, shows_heartbeats) =
                (self.in_force.clone(), Arc::clone(subject.protocol), self.shows_heartbeats);
            Scan::new(move |events, range| {
                let is_shown = |index: &usize| {
                    shows_heartbeats
                        || events.packet(*index).is_some_and(|(_, packet)| !is_heartbeat(protocol.as_ref(), packet))
                };
                match &filter {
                    Some(filter) => filter.select(events, range).filter(is_shown).collect(),
                    None => range.filter(is_shown).collect(),
                }
            })
        });
        rows.update(ctx, subject.events);
        self.search.iter_mut().for_each(|(hits, _)| hits.update(ctx, subject.events));
    }

    fn select(&mut self, index: usize) {
        (self.selected, self.compared, self.follows, self.detail) = (Some(index), None, false, Detail::default());
    }

    fn compare_with(&mut self, index: usize) {
        match self.selected {
            Some(selected) if selected != index => self.compared = Some(index),
            _ => self.select(index),
        }
    }

    fn toggle_bookmark(&mut self, index: usize) {
        if !self.bookmarks.remove(&index) {
            self.bookmarks.insert(index);
        }
    }

    fn narrow(&mut self, term: &str) {
        self.filter.text = match self.filter.text.trim() {
            "" => term.to_owned(),
            either if either.contains("||") || either.contains(" or ") => format!("({either}) && {term}"),
            both => format!("{both} && {term}"),
        };
    }
}

/// Each way of being odd has a colour of its own.
fn status_color(status: Status, colors: &Colors) -> Color32 {
    match status {
        Status::Clean => colors.text,
        Status::Padded => colors.warning,
        Status::Truncated | Status::Invalid => colors.error,
        Status::Unknown => colors.series(3),
        Status::Undecrypted | Status::Damaged => colors.series(1),
    }
}
