use egui::{RichText, Ui};
use egui_extras::Column;
use lanthorn_core::problem::{Place, Problem, Reported};

use crate::theme::{Colors, ROW_HEIGHT};
use crate::widgets::{self, cell, number_cell};
use crate::{Link, Request, Subject};

/// Everything that went wrong, errors first.
#[derive(Default)]
pub(crate) struct ProblemsTab {
    search: String,
}

impl ProblemsTab {
    pub(crate) fn ui(&mut self, ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        let mut list = subject.problems.list();
        if list.is_empty() {
            return widgets::empty_state(ui, "No problems", "Missing files, odd packets and failures are listed here.");
        }
        list.retain(|reported| widgets::mentions(&reported.problem.to_string(), &self.search));
        list.sort_by_key(|reported| std::cmp::Reverse(reported.problem.severity));

        widgets::toolbar(ui, |ui| {
            widgets::from_right(ui, |ui| {
                if ui.button("Clear").on_hover_text("Empty this list").clicked() {
                    requests.push(Request::ClearProblems);
                }
                if ui.button("Copy").on_hover_text("Copy the listed problems as text").clicked() {
                    ui.ctx().copy_text(list.iter().map(|reported| format!("{}\n", reported.problem)).collect());
                }
                widgets::text_field(ui, &mut self.search, "Search problems", f32::INFINITY);
            });
        });
        let colors = Colors::of(ui);
        widgets::table(ui, "problems")
            .column(Column::exact(16.0).resizable(false))
            .column(Column::initial(200.0).clip(true))
            .column(widgets::rest_of_width())
            .column(Column::exact(50.0).resizable(false))
            .header(ROW_HEIGHT, |row| widgets::headings(row, &["", "Where", "What", ">Times"]))
            .body(|body| {
                body.rows(ROW_HEIGHT, list.len(), |mut row| {
                    let Reported { problem, count } = &list[row.index()];
                    cell(&mut row, widgets::severity_icon(colors, problem.severity));
                    row.col(|ui| requests.extend(place(ui, problem, subject).map(Request::Follow)));
                    cell(&mut row, &problem.cause);
                    number_cell(&mut row, count, colors.weak);
                    row.response().on_hover_text(problem.to_string());
                });
            });
    }
}

/// Shows where a problem is, as a link if some tab has it. Returns that link once clicked.
fn place(ui: &mut Ui, problem: &Problem, subject: &Subject<'_>) -> Option<Link> {
    let parts = [Some(problem.subject.clone()), problem.place.map(|place| place.to_string())];
    let text = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ");
    let link = match problem.place {
        Some(Place::Packet(index)) => Some(Link::Packet(index)),
        _ => subject.assets.has_failed_with(problem).then(|| Link::Cache(problem.subject.clone())),
    };
    if link.is_none() {
        ui.label(RichText::new(text));
        return None;
    }
    link.filter(|_| ui.link(text).clicked())
}
