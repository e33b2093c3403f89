//! A packet's fields as a tree.

use std::collections::BTreeSet;

use egui::{Align, RichText, Ui};
use egui_extras::{Column, TableRow};
use lanthorn_wire::decode::{Decoded, Field};
use lanthorn_wire::schema::Kind;

use crate::hex::Selection;
use crate::theme::{Colors, ROW_HEIGHT};
use crate::widgets::{self, cell, mono, number_cell};
use crate::{Link, Request};

/// A row of the tree.
pub(super) struct Line<'a> {
    pub field: Field<'a>,
    pub depth: usize,
    /// Its name, or its position if it is an item of a list.
    pub label: String,
}

/// Every field of `decoded` that is not inside one of the `closed`, in order.
pub(super) fn lines<'a>(decoded: &'a Decoded<'a>, closed: &BTreeSet<usize>) -> Vec<Line<'a>> {
    fn add<'a>(parent: Field<'a>, depth: usize, closed: &BTreeSet<usize>, lines: &mut Vec<Line<'a>>) {
        for (position, field) in parent.children().enumerate() {
            let label = if field.name().is_empty() { format!("[{position}]") } else { field.name().to_owned() };
            lines.push(Line { field, depth, label });
            if !closed.contains(&field.id()) {
                add(field, depth + 1, closed, lines);
            }
        }
    }

    let mut lines = Vec::new();
    decoded.root().into_iter().for_each(|root| add(root, 0, closed, &mut lines));
    lines
}

pub(super) fn value_text(field: Field<'_>, colors: &Colors) -> RichText {
    mono(
        field,
        match field.member().kind {
            _ if field.member().is_quiet() || field.is_absent() => colors.weak,
            Kind::List(..) | Kind::Record(_) => colors.weak,
            Kind::Text(_) => colors.string,
            _ => colors.number,
        },
    )
}

/// What the user asked of a field.
pub(super) enum Asked {
    /// Make this the filter.
    Filter(String),
    /// Add this to the filter.
    Narrow(String),
}

/// The tree of one packet.
pub(super) struct FieldTree<'a> {
    pub decoded: &'a Decoded<'a>,
    pub selection: &'a mut Selection,
    pub closed: &'a mut BTreeSet<usize>,
    /// Where in the World tab the thing with this id is.
    pub path_of_id: &'a dyn Fn(i64) -> Option<String>,
    pub requests: &'a mut Vec<Request>,
}

impl FieldTree<'_> {
    pub(super) fn ui(&mut self, ui: &mut Ui) -> Option<Asked> {
        let selected = self.decoded.all_fields().find(|field| Some(field.id()) == self.selection.field);
        let reveal = selected.filter(|_| std::mem::take(&mut self.selection.scroll_to_field));
        std::iter::successors(reveal.and_then(Field::parent), |field| field.parent())
            .for_each(|outer| _ = self.closed.remove(&outer.id()));

        let (lines, colors, unread) = (lines(self.decoded, self.closed), Colors::of(ui), self.decoded.unread());
        let has_tail = !unread.is_empty() || self.decoded.failed_member().is_some();
        let mut table = widgets::table(ui, "fields")
            .column(Column::initial(160.0).clip(true))
            .column(widgets::rest_of_width())
            .column(Column::exact(46.0).resizable(false));
        if let Some(position) = reveal.and_then(|field| lines.iter().position(|line| line.field.id() == field.id())) {
            table = table.scroll_to_row(position, Some(Align::Center));
        }
        let mut asked = None;
        table.header(ROW_HEIGHT, |row| widgets::headings(row, &["Field", "Value", ">Offset"])).body(|body| {
            body.rows(ROW_HEIGHT, lines.len() + usize::from(has_tail), |row| match lines.get(row.index()) {
                Some(line) => asked = self.field_row(row, line, colors).or(asked.take()),
                None => self.tail_row(row, colors),
            });
        });
        asked
    }

    fn field_row(&mut self, mut row: TableRow<'_, '_>, line: &Line<'_>, colors: &Colors) -> Option<Asked> {
        let (field, member) = (line.field, line.field.member());
        let open = field.children().next().map(|_| !self.closed.contains(&field.id()));
        row.set_selected(self.selection.field == Some(field.id()));
        row.set_hovered(!field.range().is_empty() && self.selection.hovered == field.range());
        row.col(|ui| {
            widgets::tree_indent(ui, line.depth, open);
            ui.label(RichText::new(&line.label).color(if member.is_quiet() { colors.weak } else { colors.text }));
        });
        row.col(|ui| {
            let is_id = field.name() == "id" || field.name().ends_with("_id");
            match is_id.then(|| (self.path_of_id)(field.number())).flatten() {
                Some(path) if ui.link(mono(field, colors.link)).clicked() => {
                    self.requests.push(Request::Follow(Link::State(path)))
                }
                Some(_) => {}
                None => _ = ui.label(value_text(field, colors)),
            }
        });
        number_cell(&mut row, field.range().start, colors.weak);

        let response = row.response();
        if response.contains_pointer() {
            self.selection.next_hovered = field.range();
        }
        if response.clicked() {
            if open.is_some() && self.selection.field == Some(field.id()) && !self.closed.remove(&field.id()) {
                self.closed.insert(field.id());
            }
            (self.selection.field, self.selection.bytes, self.selection.scroll_to_bytes) =
                (Some(field.id()), field.range(), true);
        }
        let mut asked = None;
        response.context_menu(|ui| asked = field_menu(ui, field));
        if !member.doc.is_empty() {
            response.on_hover_text(member.doc.trim());
        }
        asked
    }

    /// Where reading stopped, and what was left.
    fn tail_row(&mut self, mut row: TableRow<'_, '_>, colors: &Colors) {
        let (unread, color) = (self.decoded.unread(), super::status_color(self.decoded.status(), colors));
        row.col(|ui| {
            widgets::tree_indent(ui, 0, None);
            ui.colored_label(color, self.decoded.failed_member().map_or("(left over)", |member| &member.name));
        });
        let what = if self.decoded.failed_member().is_some() { "reading stops here; " } else { "" };
        cell(&mut row, RichText::new(format!("{what}{} unread", widgets::counted(unread.len(), "byte"))).color(color));
        number_cell(&mut row, unread.start, color);
        if row.response().clicked() {
            (self.selection.field, self.selection.bytes, self.selection.scroll_to_bytes) = (None, unread, true);
        }
    }
}

fn field_menu(ui: &mut Ui, field: Field<'_>) -> Option<Asked> {
    let mut asked = None;
    let term = lanthorn_wire::filter::term_for(field);
    if ui.button("Filter on This").on_hover_text(&term).clicked() {
        asked = Some(Asked::Filter(term.clone()));
    }
    if ui.button("Add to Filter").on_hover_text(format!("… && {term}")).clicked() {
        asked = Some(Asked::Narrow(term));
    }
    if ui.button("Copy Value").clicked() {
        ui.ctx().copy_text(field.to_value().to_string());
    }
    asked
}
