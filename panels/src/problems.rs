use std::collections::BTreeMap;

use egui::{TextStyle, TextWrapMode, Ui};
use egui_extras::Column;
use lanthorn_core::problem::{Place, Problem, Reported};

use crate::theme::Colors;
use crate::widgets::{self, cell, number_cell};
use crate::{Link, MapRequest, Request, Subject};

const ICON_COLUMN: f32 = 16.0;
const COUNT_COLUMN: f32 = 50.0;
/// From so many files with one cause, they share a row.
const CROWD: usize = 8;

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
        if self.search.is_empty() {
            list = folded(list);
        }
        let colors = Colors::of(ui);
        let text_width = ui.available_width() - ICON_COLUMN - COUNT_COLUMN - 2.0 * ui.spacing().item_spacing.x;
        let font = TextStyle::Body.resolve(ui.style());
        let height_of = |text: String| ui.painter().layout(text, font.clone(), colors.text, text_width).size().y;
        let heights = Vec::from_iter(
            list.iter().map(|it| height_of(place_text(&it.problem)) + height_of(it.problem.cause.clone()) + 8.0),
        );
        widgets::table(ui, "problems")
            .column(Column::exact(ICON_COLUMN).resizable(false))
            .column(widgets::rest_of_width())
            .column(Column::exact(COUNT_COLUMN).resizable(false))
            .body(|body| {
                body.heterogeneous_rows(heights.into_iter(), |mut row| {
                    let Reported { problem, count } = &list[row.index()];
                    cell(&mut row, widgets::severity_icon(colors, problem.severity));
                    row.col(|ui| {
                        ui.vertical(|ui| {
                            ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
                            ui.add_space(4.0);
                            requests.extend(place(ui, problem, subject));
                            ui.label(&problem.cause);
                        });
                    });
                    number_cell(&mut row, if *count > 1 { format!("{count}×") } else { String::new() }, colors.weak);
                });
            });
    }
}

/// `list` with one row for each crowd, so that a thousand missing tiles do not bury the rest.
fn folded(list: Vec<Reported>) -> Vec<Reported> {
    let mut sizes = BTreeMap::<String, usize>::new();
    for Reported { problem, .. } in list.iter().filter(|it| it.problem.place.is_none()) {
        *sizes.entry(problem.cause.clone()).or_default() += 1;
    }
    let fold = |Reported { problem, count }: Reported| match sizes
        .get_mut(&problem.cause)
        .filter(|_| problem.place.is_none())
    {
        Some(0) => None,
        Some(size @ CROWD..) => {
            let subject = format!("{} and {} others, which a search lists", problem.subject, std::mem::take(size) - 1);
            Some(Reported { problem: Problem { subject, ..problem }, count: 1 })
        }
        _ => Some(Reported { problem, count }),
    };
    list.into_iter().filter_map(fold).collect()
}

fn place_text(problem: &Problem) -> String {
    let parts = [Some(problem.subject.clone()), problem.place.map(|place| place.to_string())];
    parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(": ")
}

/// Shows where a problem is, as a link if some tab has it. Returns the way there once clicked.
fn place(ui: &mut Ui, problem: &Problem, subject: &Subject<'_>) -> Option<Request> {
    let link = match problem.place {
        Some(Place::Packet(index)) => Some(Link::Packet(index)),
        _ => subject.assets.has_failed_with(problem).then(|| Link::Cache(problem.subject.clone())),
    };
    let link = crate::dark_ages::link_to_prefab(problem, subject).or(link);
    let spot = subject.maps.flaws.iter().find(|flaw| flaw.problem == *problem).and_then(|flaw| flaw.spot.clone());
    let on_map = spot.map(|(map, tiles)| Request::Map(MapRequest::Reveal(map, tiles.corner())));
    let finding = subject.sprites.findings.iter().find(|(_, finding)| finding.problem == *problem);
    let in_sprite = finding.map(|(origin, it)| crate::SpriteRequest::Reveal(origin.clone(), it.sheet, it.frame));
    let link = link.map(Request::Follow).or(on_map).or(in_sprite.map(Request::Sprite));
    if link.is_none() {
        ui.strong(place_text(problem));
    }
    link.filter(|_| ui.link(place_text(problem)).clicked())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_with_one_cause_shares_a_row_and_a_few_do_not() {
        let files = |count, cause| (0..count).map(move |file| Problem::warning(cause).about(file));
        let list = files(900, "missing").chain(files(2, "broken")).map(|problem| Reported { problem, count: 1 });
        let rows = Vec::from_iter(folded(list.collect()).iter().map(|row| row.problem.to_string()));
        assert_eq!(rows, ["0 and 899 others, which a search lists: missing", "0: broken", "1: broken"]);
    }
}
