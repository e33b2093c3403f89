//! What a report would tell whoever gets it.

use egui::{CollapsingHeader, Grid, Label, RichText, ScrollArea, Ui};
use lanthorn_panels::theme::Colors;
use lanthorn_panels::widgets::{self, counted};

use crate::report::sharing::{Line, Shared, Talk};

const LIST_HEIGHT: f32 = 110.0;

pub(super) fn switches(ui: &mut Ui, talk: &mut Talk) {
    ui.horizontal(|ui| {
        ui.strong("What is shared");
        let (mut has_chat, mut has_private) = (*talk != Talk::None, *talk == Talk::All);
        widgets::from_right(ui, |ui| {
            let private = "Whispers, group and guild chat, mail, all typing, and friends, macros and pictures";
            ui.add_enabled(has_chat, egui::Checkbox::new(&mut has_private, "Private talk")).on_hover_text(private);
            ui.checkbox(&mut has_chat, "Chat").on_hover_text("Speech, shouts, posts and the server's messages");
        });
        *talk = match (has_chat, has_private) {
            (false, _) => Talk::None,
            (true, false) => Talk::Public,
            (true, true) => Talk::All,
        };
    });
}

pub(super) fn contents(ui: &mut Ui, shared: &Shared) {
    let (review, events) = (&shared.review, shared.events());
    let joined = |all: &std::collections::BTreeSet<String>| Vec::from_iter(all.iter().map(String::as_str)).join(", ");
    ui.add(Label::new(format!("Server: {}", joined(&review.servers))).wrap());
    let summary = format!(
        "{}, {} of them packets, up to {}. Left out as private: {}",
        counted(events.len(), "event"),
        events.packet_count(),
        events.end_time(),
        shared.removed_count()
    );
    CollapsingHeader::new(summary).id_salt("kinds").show(ui, |ui| {
        list("kinds").show(ui, |ui| {
            Grid::new("kinds").min_row_height(0.0).show(ui, |ui| {
                for (kind, count) in &review.kinds {
                    ui.monospace(format!("{count:>6} ×"));
                    ui.label(kind);
                    ui.end_row();
                }
            })
        })
    });
    let names = CollapsingHeader::new(counted(review.names.len(), "name")).id_salt("names").default_open(true);
    names.show(ui, |ui| list("names").show(ui, |ui| ui.add(Label::new(joined(&review.names)).wrap())));
    let title = format!("{} of talk", counted(review.lines.len(), "line"));
    CollapsingHeader::new(title).id_salt("lines").default_open(true).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let (area, height) = (list("lines").stick_to_bottom(true), ui.spacing().interact_size.y);
        area.show_rows(ui, height, review.lines.len(), |ui, rows| {
            review.lines[rows].iter().for_each(|it| line(ui, it))
        });
    });
}

fn list(id: &str) -> ScrollArea {
    ScrollArea::vertical()
        .id_salt(id)
        .max_height(LIST_HEIGHT)
        .min_scrolled_height(LIST_HEIGHT)
        .auto_shrink([false, true])
}

/// What does not fit shows when it is pointed at.
fn line(ui: &mut Ui, Line { time, is_private, text }: &Line) {
    let colors = Colors::of(ui);
    ui.horizontal(|ui| {
        ui.label(RichText::new(time.to_string()).monospace().weak());
        let color = if *is_private { colors.warning } else { colors.text };
        ui.add(Label::new(RichText::new(text.replace(['\r', '\n'], " ")).color(color)).truncate());
    });
}
