//! The side of the tab: the list of controls, over the properties of the one that is selected.

use dark_ages_client::design::Stacking;
use egui::{Panel, RichText, ScrollArea, Ui};
use egui_extras::Column;
use lanthorn_core::problem::{Place, Problem};

use super::drag::toggled;
use super::{Bench, DesignCommand, DesignerTab};
use crate::editor::command_button;
use crate::theme::{Colors, ROW_HEIGHT, icon};
use crate::widgets;

const BUTTONS: [(&str, DesignCommand); 5] = [
    (icon::CLEAR, DesignCommand::Delete),
    (icon::OPEN, DesignCommand::Restack(Stacking::Forward)),
    (icon::UP, DesignCommand::Restack(Stacking::Backward)),
    (icon::FRAME, DesignCommand::Duplicate),
    (icon::ADD, DesignCommand::Add),
];

impl DesignerTab {
    pub(super) fn side(&mut self, ui: &mut Ui, newly_chosen: Option<usize>, bench: &mut Bench<'_>) {
        let room = ui.available_height().max(1.0);
        let below = widgets::side_panel(Panel::bottom(("control properties", widgets::size_class(room))), room, 0.5);
        below.frame(egui::Frame::new()).show(ui, |ui| {
            ScrollArea::vertical().id_salt("properties").auto_shrink(false).show(ui, |ui| {
                ui.add_enabled_ui(bench.document.error().is_none(), |ui| self.properties(ui, bench));
            });
        });
        widgets::toolbar(ui, |ui| {
            ui.strong("Controls");
            widgets::from_right(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                for (glyph, command) in BUTTONS {
                    command_button(ui, glyph, command, self.can(command, bench), bench.requests);
                }
            });
        });
        widgets::rest_of_tab(ui, |ui| list(ui, newly_chosen, bench));
    }
}

fn list(ui: &mut Ui, newly_chosen: Option<usize>, bench: &mut Bench<'_>) {
    let (colors, modifiers, mut clicked) = (Colors::of(ui), ui.input(|input| input.modifiers), None);
    let mut table = widgets::table(ui, "prefab controls").column(Column::exact(22.0).resizable(false));
    if let Some(index) = newly_chosen {
        table = table.scroll_to_row(index, None);
    }
    table.column(widgets::rest_of_width()).body(|body| {
        body.rows(ROW_HEIGHT, bench.document.controls().len(), |mut row| {
            let (index, name) = (row.index(), &bench.document.controls()[row.index()].name);
            let (is_hidden, mut is_toggled) = (bench.is_hidden(index), false);
            row.set_selected(bench.sheet.chosen.contains(&index));
            row.col(|ui| {
                let (glyph, verb) = if is_hidden { (icon::HIDDEN, "Show") } else { (icon::VISIBLE, "Hide") };
                ui.spacing_mut().button_padding.x = 3.0;
                is_toggled = widgets::icon_button(ui, glyph, &format!("{verb} {name} on the canvas")).clicked();
            });
            row.col(|ui| {
                ui.label(RichText::new(name).color(if is_hidden { colors.weak } else { colors.text }));
                widgets::from_right(ui, |ui| {
                    ui.add_space(10.0);
                    if index == 0 || bench.is_needed(name) {
                        ui.label(RichText::new(if index == 0 { "the panel" } else { "needed" }).small().weak());
                    }
                    if let Some(fault) = faults_of(index, bench).next() {
                        ui.label(widgets::severity_icon(colors, fault.severity)).on_hover_text(&fault.cause);
                    }
                });
            });
            if is_toggled && !bench.sheet.hidden.remove(name) {
                bench.sheet.hidden.insert(name.clone());
            }
            clicked = row.response().clicked().then_some(index).or(clicked);
        });
    });
    let Some(index) = clicked else { return };
    bench.sheet.chosen = match bench.movable().first() {
        Some(&first) if modifiers.shift && index > 0 => (first.min(index)..=first.max(index)).collect(),
        Some(_) if modifiers.command && index > 0 => toggled(bench.movable(), Some(index)),
        _ => vec![index],
    };
}

pub(super) fn faults_of<'a>(index: usize, bench: &'a Bench<'_>) -> impl Iterator<Item = &'a Problem> {
    let lines = bench.document.lines().get(index);
    let is_within = move |line| lines.is_some_and(|lines| lines.whole.contains(&line));
    bench.faults.iter().filter(move |fault| matches!(fault.place, Some(Place::Line(line)) if is_within(line)))
}
