//! The panels that the game shows now, as a tree and as marks on its picture.

use std::collections::BTreeSet;

use dark_ages_client::design::{self, LiveControl, LivePanel, LiveTree};
use egui::{Color32, CursorIcon, Key, Modifiers, Painter, RichText, Sense, StrokeKind, Ui};
use egui_extras::{Column, TableRow};
use lanthorn_core::game::View;
use lanthorn_core::geometry::{Point, Rect};

use super::PrefabSpot;
use super::designer::Marked;
use crate::game::Placement;
use crate::theme::{Colors, ON_PICTURE, ROW_HEIGHT};
use crate::widgets::{self, cell, mono, number_cell};
use crate::{Link, Request, SeatState, Subject};

#[derive(Default)]
pub(super) struct Live {
    pub is_picking: bool,
    /// The panels whose rows are the other way than at first, when only those on the stack are unfolded.
    toggled: BTreeSet<&'static str>,
    /// Where the control is whose row the pointer is on.
    pointed: Option<Rect>,
}

fn active<'a>(subject: &'a Subject<'_>) -> Option<&'a SeatState> {
    subject.seats.iter().find(|seat| seat.is_active)
}

fn tree_of(subject: &Subject<'_>) -> LiveTree {
    let view = active(subject).and_then(|seat| seat.view).map(|view| View { pointer: None, ..view });
    view.map(|view| LiveTree::of(subject.world, view, subject.assets)).unwrap_or_default()
}

fn link_to(control: &LiveControl, subject: &Subject<'_>) -> Option<Request> {
    let spot = PrefabSpot::Control(control.control.unwrap_or_default().to_owned());
    Some(Request::Follow(Link::Prefab(design::path_of(&subject.assets.store(), control.prefab?), spot)))
}

impl Live {
    pub(super) fn ui(&mut self, ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        let (LiveTree(panels), colors) = (tree_of(subject), Colors::of(ui));
        if panels.is_empty() {
            return widgets::empty_state(
                ui,
                "No panel is on screen",
                "Play, or open a capture, to see the game's panels.",
            );
        }
        let delivery = active(subject).and_then(|seat| seat.delivery.as_ref());
        summary(ui, &panels, delivery.map(|it| format!("{} went to {}", it.input, it.receiver)));

        let is_unfolded = |panel: &LivePanel| panel.depth.is_some() != self.toggled.contains(panel.name);
        let mut rows = Vec::new();
        for panel in panels.iter().rev() {
            rows.push((panel, None, is_unfolded(panel)));
            rows.extend(panel.controls.iter().rev().filter(|_| is_unfolded(panel)).map(|it| (panel, Some(it), false)));
        }
        let table = widgets::table(ui, "live tree").column(widgets::rest_of_width());
        let table = [124.0, 30.0, 66.0, 72.0]
            .into_iter()
            .fold(table, |it, width| it.column(Column::exact(width).clip(true).resizable(false)));
        table
            .header(ROW_HEIGHT, |row| widgets::headings(row, &["Front to back", "Rectangle", ">Z", "Takes", "Prefab"]))
            .body(|body| {
                body.rows(ROW_HEIGHT, rows.len(), |mut row| {
                    let (panel, control, is_unfolded) = rows[row.index()];
                    let Some(control) = control else {
                        panel_row(&mut row, panel, is_unfolded, colors);
                        if row.response().clicked() && !self.toggled.remove(panel.name) {
                            self.toggled.insert(panel.name);
                        }
                        return;
                    };
                    row.set_selected(delivery.is_some_and(|it| it.receiver == control.path));
                    control_row(&mut row, control, colors);
                    self.pointed = row.response().contains_pointer().then_some(control.rect).or(self.pointed);
                    requests.extend(row.response().clicked().then(|| link_to(control, subject)).flatten());
                    row.response().context_menu(|ui| {
                        if ui.button("Copy Prefab and Control").clicked() {
                            ui.ctx().copy_text(format!("{}: {}", control.prefab.unwrap_or("no prefab"), control.path));
                        }
                    });
                });
            });
    }

    pub(super) fn over_game(
        &mut self,
        ui: &Ui,
        placement: Placement,
        marked: Option<&Marked>,
        subject: &Subject<'_>,
        requests: &mut Vec<Request>,
    ) {
        let painter = ui.painter_at(placement.rect);
        let on_screen = |rect: Rect| {
            let corners = [rect.corner(), Point::new(rect.right, rect.bottom)].map(|it| placement.on_screen(it));
            egui::Rect::from_points(&corners)
        };
        self.pointed.take().into_iter().for_each(|rect| outline(&painter, on_screen(rect), ON_PICTURE));
        self.is_picking &= !(self.is_picking && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape)));
        if !self.is_picking && marked.is_none() {
            return;
        }
        let tree = tree_of(subject);
        let controls = tree.0.iter().flat_map(|panel| &panel.controls);
        for control in controls.filter(|control| marked.is_some_and(|marked| marked.has(control))) {
            outline(&painter, on_screen(control.rect), Colors::ON_PICTURE.link);
        }
        if !self.is_picking {
            return;
        }
        // While this lies over the picture, the game has no pointer.
        let cover = ui.interact(placement.rect, ui.scope_id().with("pick a control"), Sense::CLICK | Sense::DRAG);
        let cover = cover.on_hover_cursor(CursorIcon::Crosshair);
        let at = cover.hover_pos().or(cover.interact_pointer_pos());
        let Some(control) = at.and_then(|at| tree.under(placement.scene_point(at)?)) else {
            return caption(&painter, placement.rect, placement.rect.center_top(), "Click a control. Escape cancels.");
        };
        let place = on_screen(control.rect);
        outline(&painter, place, ON_PICTURE);
        let words =
            format!("{} in {}", control.control.unwrap_or("The background"), control.prefab.unwrap_or_default());
        caption(&painter, placement.rect, place.center_top(), &words);
        if cover.clicked() || cover.drag_stopped() {
            self.is_picking = false;
            requests.extend(link_to(control, subject));
        }
    }
}

fn summary(ui: &mut Ui, panels: &[LivePanel], delivery: Option<String>) {
    let mut stack = Vec::from_iter(panels.iter().filter(|panel| panel.depth.is_some()));
    stack.sort_by_key(|panel| panel.depth);
    let stack = Vec::from_iter(stack.into_iter().map(|panel| panel.name)).join(" › ");
    let focused = panels.iter().flat_map(|panel| &panel.controls).find(|control| control.has_focus);
    let with_keys = panels.iter().find(|panel| panel.has_keys).map(|panel| panel.name);
    egui::Grid::new("live summary").num_columns(2).min_row_height(0.0).show(ui, |ui| {
        for (heading, words, otherwise) in [
            ("Popup stack", Some(stack.as_str()).filter(|stack| !stack.is_empty()), "empty"),
            ("Focus", focused.map(|control| control.path.as_str()).or(with_keys), "the world"),
            ("Last input", delivery.as_deref(), "none yet"),
        ] {
            ui.weak(heading);
            ui.add(egui::Label::new(words.unwrap_or(otherwise)).truncate());
            ui.end_row();
        }
    });
    ui.add_space(4.0);
}

fn panel_row(row: &mut TableRow<'_, '_>, panel: &LivePanel, is_unfolded: bool, colors: &Colors) {
    row.col(|ui| {
        widgets::tree_indent(ui, 0, Some(is_unfolded));
        ui.strong(panel.name);
    });
    cell(row, RichText::new(widgets::counted(panel.controls.len(), "control")).weak());
    cell(row, "");
    cell(
        row,
        RichText::new(if panel.is_modal {
            "modal"
        } else if panel.has_keys {
            "keys"
        } else {
            ""
        })
        .color(colors.accent),
    );
    cell(row, "");
}

fn control_row(row: &mut TableRow<'_, '_>, control: &LiveControl, colors: &Colors) {
    let Rect { left, top, right, bottom } = control.rect;
    row.col(|ui| {
        widgets::tree_indent(ui, 1, None);
        ui.label(&control.name);
    });
    cell(row, mono(format!("{left:3} {top:3} {right:3} {bottom:3}"), colors.number));
    number_cell(row, control.z, colors.weak);
    cell(
        row,
        if control.has_focus {
            RichText::new("focus").color(colors.accent)
        } else {
            RichText::new(control.role).weak()
        },
    );
    cell(row, RichText::new(control.prefab.unwrap_or_default()).color(colors.link));
}

fn outline(painter: &Painter, rect: egui::Rect, color: Color32) {
    painter.rect_stroke(rect, 0.0, (2.0, Color32::BLACK), StrokeKind::Outside);
    painter.rect_stroke(rect, 0.0, (1.0, color), StrokeKind::Outside);
}

/// Above `anchor`, as far as `room` allows.
fn caption(painter: &Painter, room: egui::Rect, anchor: egui::Pos2, words: &str) {
    let colors = Colors::ON_PICTURE;
    let text = painter.layout_no_wrap(words.to_owned(), egui::FontId::proportional(12.0), colors.strong);
    let (size, room) = (text.size(), room.shrink(8.0));
    let corner = (anchor - egui::vec2(size.x / 2.0, size.y + 8.0)).min(room.max - size).max(room.min);
    painter.rect_filled(egui::Rect::from_min_size(corner, size).expand2(egui::vec2(6.0, 3.0)), 4.0, colors.panel);
    painter.galley(corner, text, colors.strong);
}
