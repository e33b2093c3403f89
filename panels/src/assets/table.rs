//! A table of the game's, whose cells can be edited.

use std::collections::BTreeSet;

use egui::{Key, TextEdit, Ui};
use egui_extras::{Column, TableRow};
use lanthorn_assets::catalogue::{Table, TableEdit};

use crate::theme::{Colors, ROW_HEIGHT};
use crate::widgets::{self, mono, number_cell};

#[derive(Default)]
pub(super) struct TableView {
    search: String,
    editing: Option<Cell>,
}

struct Cell {
    row: usize,
    column: usize,
    text: String,
    is_new: bool,
}

impl TableView {
    /// Returns the change that the user has just made.
    pub(super) fn edit(&mut self, ui: &mut Ui, table: &Table) -> Option<TableEdit> {
        let mut edit = None;
        widgets::toolbar(ui, |ui| {
            widgets::from_right(ui, |ui| {
                let add = ui.add_enabled(!table.rows.is_empty(), egui::Button::new("Add Row"));
                if add
                    .on_hover_text("Copy the last row. Click a cell to edit it, and right-click a row for more")
                    .clicked()
                {
                    edit = Some(TableEdit::Duplicate(table.rows.len() - 1));
                }
                widgets::text_field(ui, &mut self.search, "Search rows", f32::INFINITY);
            });
        });
        let is_wanted = |row: &usize| {
            self.search.is_empty() || table.rows[*row].iter().any(|cell| widgets::mentions(cell, &self.search))
        };
        let (rows, colors) = (Vec::from_iter((0..table.rows.len()).filter(is_wanted)), Colors::of(ui));
        show(ui, table, &rows, |ui_row, row| {
            for (column, text) in table.rows[row].iter().enumerate() {
                let (_, cell) =
                    ui_row.col(|ui| match self.editing.take_if(|cell| (cell.row, cell.column) == (row, column)) {
                        Some(cell) => edit = self.cell_editor(ui, cell, text).or(edit.take()),
                        None => _ = ui.label(mono(text, colors.text)),
                    });
                if cell.clicked() {
                    self.editing = Some(Cell { row, column, text: text.clone(), is_new: true });
                }
            }
            ui_row.response().context_menu(|ui| {
                for (label, change) in
                    [("Duplicate Row", TableEdit::Duplicate(row)), ("Remove Row", TableEdit::Remove(row))]
                {
                    edit = ui.button(label).clicked().then_some(change).or(edit.take());
                }
            });
        });
        edit
    }

    /// Marks the rows that `other` lacks.
    pub(super) fn compare(ui: &mut Ui, table: &Table, other: &Table) {
        let (theirs, colors) = (BTreeSet::from_iter(&other.rows), Colors::of(ui));
        show(ui, table, &Vec::from_iter(0..table.rows.len()), |ui_row, row| {
            let color = if theirs.contains(&table.rows[row]) { colors.text } else { colors.warning };
            table.rows[row].iter().for_each(|text| widgets::cell(ui_row, mono(text, color)));
        });
    }

    /// Leaving the field saves it, and Esc leaves it as it was.
    fn cell_editor(&mut self, ui: &mut Ui, mut cell: Cell, before: &str) -> Option<TableEdit> {
        let field = TextEdit::singleline(&mut cell.text).font(egui::TextStyle::Monospace).margin(egui::vec2(2.0, 0.0));
        let response = widgets::named(ui.add(field.desired_width(f32::INFINITY)), "Cell");
        if std::mem::take(&mut cell.is_new) {
            response.request_focus();
        }
        if !response.lost_focus() {
            self.editing = Some(cell);
            return None;
        }
        let is_changed = cell.text != before && !ui.input(|input| input.key_pressed(Key::Escape));
        is_changed.then_some(TableEdit::Set { row: cell.row, column: cell.column, text: cell.text })
    }
}

fn show(ui: &mut Ui, table: &Table, rows: &[usize], mut cells: impl FnMut(&mut TableRow<'_, '_>, usize)) {
    let (colors, others) = (Colors::of(ui), table.columns.len().saturating_sub(1));
    let width = (ui.available_width() / (others + 2) as f32).min(150.0);
    let headings = Vec::from_iter([">Row"].iter().chain(table.columns).copied());
    widgets::table(ui, &headings.concat())
        .column(Column::exact(44.0).resizable(false))
        .columns(Column::initial(width).clip(true), others)
        .column(widgets::rest_of_width())
        .header(ROW_HEIGHT, |row| widgets::headings(row, &headings))
        .body(|body| {
            body.rows(ROW_HEIGHT, rows.len(), |mut ui_row| {
                let row = rows[ui_row.index()];
                number_cell(&mut ui_row, row + 1, colors.weak);
                cells(&mut ui_row, row);
            });
        });
}
