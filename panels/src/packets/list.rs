//! The table of packets.

use std::fmt::Write as _;

use egui::{Align, EventFilter, Key, RichText, Sense, Ui};
use egui_extras::{Column, TableBuilder, TableRow};
use lanthorn_core::journal::{Packet, Sender, Tampering};
use lanthorn_wire::decode::{Decoded, Status};

use super::{PacketsTab, copy, status_color};
use crate::theme::{Colors, ROW_HEIGHT, icon};
use crate::widgets::{self, cell, mono, number_cell};
use crate::{Link, Request, Roster, Subject};

/// More of a summary than this never fits in its column.
const SUMMARY_LIMIT: usize = 220;
/// What a list needs to show each packet's number and name.
const NAMED_WIDTH: f32 = 270.0;
const TIME_WIDTH: f32 = 78.0;

/// The columns that a narrow list leaves out, so that the names stay in view.
#[derive(Clone, Copy)]
struct Shown {
    time: bool,
    from: bool,
}

impl PacketsTab {
    pub(super) fn list(&mut self, ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        let Some(rows) = self.rows.take() else { return };
        let area =
            ui.interact(ui.available_rect_before_wrap(), ui.scope_id().with("keys"), Sense::focusable_noninteractive());
        area.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Table, true, "Packet list"));
        if area.has_focus() {
            ui.memory_mut(|memory| {
                memory.set_focus_lock_filter(area.id, EventFilter { vertical_arrows: true, ..Default::default() })
            });
            self.take_keys(ui, &rows.found);
        }
        if area.contains_pointer()
            && ui.input(|input| input.smooth_scroll_delta.y > 0.0 || input.pointer.is_decidedly_dragging())
        {
            self.follows = false;
        }

        let (colors, roster) = (Colors::of(ui), Roster::of(subject.world));
        let from_width = if roster.has_several() { 124.0 } else { 56.0 };
        let spare = ui.available_width() - NAMED_WIDTH;
        let shown = Shown { time: spare > TIME_WIDTH, from: spare > TIME_WIDTH + from_width };
        let fixed = |width| Column::exact(width).clip(true).resizable(false);
        let columns = [
            Some(("", fixed(14.0))),
            Some((">#", fixed(58.0))),
            shown.time.then(|| (">Time", fixed(TIME_WIDTH))),
            shown.from.then(|| ("From", fixed(from_width))),
            Some(("Packet", Column::initial(186.0).clip(true))),
            Some((">Size", fixed(44.0))),
            Some(("Fields", widgets::rest_of_width())),
        ];
        let (names, columns): (Vec<_>, Vec<_>) = columns.into_iter().flatten().unzip();
        let mut table = columns.into_iter().fold(widgets::table(ui, "packets"), TableBuilder::column);
        let wanted = self.selected.filter(|_| self.scroll_to_selected).and_then(|index| rows.position_of(index));
        self.scroll_to_selected &= wanted.is_none() && rows.is_working();
        let is_in_past = subject.timeline.is_in_past();
        let reached = subject.timeline.moment.last_packet(subject.events).filter(|_| is_in_past);
        let moved_to =
            reached.filter(|_| self.reached != reached).map(|it| rows.found.partition_point(|row| *row < it));
        self.reached = reached;
        if let Some(position) =
            wanted.or(moved_to).or(rows.found.len().checked_sub(1).filter(|_| self.follows && !is_in_past))
        {
            table = table.scroll_to_row(position, (self.follows && !is_in_past).then_some(Align::BOTTOM));
        }
        table.header(ROW_HEIGHT, |row| widgets::headings(row, &names)).body(|body| {
            body.rows(ROW_HEIGHT, rows.found.len(), |row| {
                let index = rows.found[row.index()];
                if self.row(row, index, subject, (&roster, shown), colors, requests) {
                    area.request_focus();
                }
            });
        });
        self.rows = Some(rows);
    }

    fn take_keys(&mut self, ui: &Ui, rows: &[usize]) {
        let (here, last) =
            (self.selected.map_or(0, |index| rows.partition_point(|row| *row < index)), rows.len().saturating_sub(1));
        let moves = [
            (Key::ArrowUp, here.saturating_sub(1)),
            (Key::ArrowDown, here + 1),
            (Key::PageUp, here.saturating_sub(20)),
            (Key::PageDown, here + 20),
            (Key::Home, 0),
            (Key::End, last),
        ];
        let pressed = |key| ui.input(|input| input.key_pressed(key) && input.modifiers.is_none());
        if let Some(index) =
            moves.iter().find(|(key, _)| pressed(*key)).and_then(|(_, position)| rows.get(last.min(*position)))
        {
            self.select(*index);
            self.scroll_to_selected = true;
        }
        if let Some(index) = self.selected.filter(|_| pressed(Key::B)) {
            self.toggle_bookmark(index);
        }
    }

    /// Returns whether it was clicked.
    fn row(
        &mut self,
        mut row: TableRow<'_, '_>,
        index: usize,
        subject: &Subject<'_>,
        (roster, shown): (&Roster, Shown),
        colors: &Colors,
        requests: &mut Vec<Request>,
    ) -> bool {
        let Some((event, packet)) = subject.events.packet(index) else { return false };
        let decoded = subject.protocol.schemas().decode(packet);
        let is_hit = self.search.as_ref().is_some_and(|(hits, _)| hits.position_of(index).is_some());
        row.set_selected(self.selected == Some(index) || self.compared == Some(index));

        let color = roster.color(event.conn, colors);
        let (_, margin) = row.col(|ui| {
            if roster.has_several() {
                ui.painter().rect_filled(ui.max_rect().with_max_x(ui.max_rect().left() + 3.0), 0.0, color);
            }
            if self.reached == Some(index) {
                ui.colored_label(colors.accent, icon::CLOSED);
            } else if self.bookmarks.contains(&index) {
                ui.colored_label(colors.accent, icon::BOOKMARK);
            }
        });
        number_cell(&mut row, index, if is_hit { colors.accent } else { colors.weak });
        if shown.time {
            number_cell(&mut row, event.time, colors.weak);
        }
        let sender = if packet.sender == Sender::Client { "client" } else { "server" };
        let name = roster.name(event.conn).filter(|_| roster.has_several()).unwrap_or_default();
        if shown.from {
            cell(&mut row, RichText::new(format!("{} {sender}  {name}", event.conn).trim_end()).color(color));
        }
        let is_to_come = index >= subject.events.packets_before(subject.timeline.moment.position);
        row.col(|ui| {
            ui.multiply_opacity(if is_to_come { 0.45 } else { 1.0 });
            ui.label(mono(format!("{:02x}", packet.opcode), colors.weak));
            ui.label(name_text(packet, &decoded, colors));
        });
        number_cell(&mut row, packet.body.len(), colors.weak);
        row.col(|ui| {
            badges(ui, packet, decoded.status(), colors);
            ui.weak(summary(&decoded));
        });

        let response = row.response();
        if margin.clicked() {
            self.toggle_bookmark(index);
        } else if response.clicked() && response.ctx.input(|input| input.modifiers.command) {
            self.compare_with(index);
        } else if response.clicked() {
            self.select(index);
        }
        if response.double_clicked() {
            requests.push(Request::Seek(index));
        }
        response.context_menu(|ui| self.row_menu(ui, index, subject, requests));
        response.clicked()
    }

    fn row_menu(&mut self, ui: &mut Ui, index: usize, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        let Some((event, packet)) = subject.events.packet(index) else { return };
        let kind = match subject.protocol.schemas().get(packet.sender, packet.opcode) {
            Some(schema) => format!("name == {:?}", schema.name()),
            None => format!("opcode == {:#04x}", packet.opcode),
        };
        if ui.button("Show Only This Kind").clicked() {
            self.filter.text.clone_from(&kind);
        }
        if ui.button("Hide This Kind").clicked() {
            self.narrow(&kind.replacen("==", "!=", 1));
        }
        if ui.button("Show Only This Connection").clicked() {
            self.narrow(&format!("conn == {}", event.conn));
        }
        ui.separator();
        if ui.button(if self.bookmarks.contains(&index) { "Remove Bookmark" } else { "Bookmark" }).clicked() {
            self.toggle_bookmark(index);
        }
        let other = self.selected.filter(|selected| *selected != index);
        let compare =
            egui::Button::new(other.map_or("Compare with Selected".into(), |other| format!("Compare with #{other}")));
        if ui.add_enabled(other.is_some(), compare.shortcut_text("Ctrl+click")).clicked() {
            self.compare_with(index);
        }
        ui.separator();
        actions(ui, index, subject, requests);
    }
}

/// What can be done with a packet, as rows of a menu or as buttons.
pub(super) fn actions(ui: &mut Ui, index: usize, subject: &Subject<'_>, requests: &mut Vec<Request>) {
    ui.menu_button("Copy", |ui| copy::menu(ui, index, subject));
    if ui.button("Edit…").on_hover_text("Open a copy in the Send tab").clicked() {
        requests.extend([Request::Leave(Link::Packet(index)), Request::Follow(Link::Draft(index))]);
    }
    let is_dropped = subject.events.packet(index).is_some_and(|(_, it)| it.tampering == Some(Tampering::Dropped));
    let what_if = ui.button(if is_dropped { "Restore" } else { "Drop" });
    if what_if
        .on_hover_text("See a copy of the journal in which this packet never arrived, or does after all")
        .clicked()
    {
        requests.push(Request::Drop(index));
    }
    if ui.button("Show World").on_hover_text("Show the game as it was just after this packet").clicked() {
        requests.push(Request::Seek(index));
    }
}

fn name_text(packet: &Packet, decoded: &Decoded<'_>, colors: &Colors) -> RichText {
    let color = match decoded.status() {
        Status::Clean if packet.sender == Sender::Client => colors.link,
        Status::Clean => colors.text,
        odd => status_color(odd, colors),
    };
    let name = RichText::new(decoded.name().unwrap_or("Unknown")).color(color);
    if packet.tampering == Some(Tampering::Dropped) { name.strikethrough() } else { name }
}

/// A word on a tinted ground for whatever is unusual about a packet.
pub(super) fn badges(ui: &mut Ui, packet: &Packet, status: Status, colors: &Colors) {
    let tampering = packet.tampering.map(|tampering| match tampering {
        Tampering::Injected => ("injected", colors.accent),
        Tampering::Changed => ("changed", colors.accent),
        Tampering::Dropped => ("dropped", colors.accent),
    });
    for (word, color) in
        (status != Status::Clean).then(|| (status.name(), status_color(status, colors))).into_iter().chain(tampering)
    {
        let text = RichText::new(format!(" {word} ")).color(color).background_color(color.gamma_multiply(0.18));
        ui.add(egui::Label::new(text).extend());
    }
}

/// The start of the packet's one-line form, without the cost of writing out a long one.
fn summary(decoded: &Decoded<'_>) -> String {
    struct Bounded(String);

    impl std::fmt::Write for Bounded {
        fn write_str(&mut self, text: &str) -> std::fmt::Result {
            self.0.extend(text.chars().take(SUMMARY_LIMIT));
            if self.0.len() < SUMMARY_LIMIT { Ok(()) } else { Err(std::fmt::Error) }
        }
    }

    let mut text = Bounded(String::new());
    let is_whole = write!(text, "{decoded}").is_ok();
    text.0 + if is_whole { "" } else { "…" }
}
