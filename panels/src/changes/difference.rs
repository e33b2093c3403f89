use egui::Ui;
use egui_extras::Column;
use lanthorn_core::journal::{ConnId, EventIndex};
use lanthorn_core::state::{self, Difference, Node};
use lanthorn_core::timeline::Moment;

use crate::theme::{Colors, ROW_HEIGHT};
use crate::{Link, Request, Roster, Subject, widgets};

/// What differs between the ends of the selected stretch, or else between a pinned moment and the one shown.
#[derive(Default)]
pub(super) struct Comparison {
    pinned: Option<Moment>,
    search: String,
    /// The state at each end, with whose it is and where.
    sides: [Option<((ConnId, EventIndex), Node)>; 2],
}

impl Comparison {
    pub(super) fn ui(&mut self, ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        let timeline = &subject.timeline;
        let selected =
            timeline.stretch.as_ref().map(|it| [it.start, it.end].map(|time| Moment::at(subject.events, time)));
        let ends = selected.or(self.pinned.map(|pinned| [pinned, timeline.moment]));
        widgets::toolbar(ui, |ui| {
            if ui
                .button("Compare from Here")
                .on_hover_text("Pin the moment shown, and list what differs from it")
                .clicked()
            {
                self.pinned = Some(timeline.moment);
                requests.push(Request::Select(None));
            }
            if let Some([from, to]) = ends {
                let roster = Roster::of(subject.world);
                let whose =
                    roster.name(subject.view.conn).filter(|_| roster.has_several()).map(|name| format!("{name}, "));
                ui.weak(format!("{}{} to {}", whose.unwrap_or_default(), from.time, to.time));
                widgets::text_field(ui, &mut self.search, "Search the differences", f32::INFINITY);
            }
        });
        let Some(ends) = ends else {
            return widgets::empty_state(
                ui,
                "No moments chosen",
                "Press Compare from Here and go to another, or Shift+drag in the Timeline.",
            );
        };
        let mut found = self.differences(ends, subject);
        found.retain(|difference| widgets::mentions(&difference.path, &self.search));
        // Whatever wanders about differs between any two moments.
        found.sort_by_key(|difference| difference.path.starts_with("entities."));
        if found.is_empty() {
            return widgets::empty_state(ui, "No difference", "Go to another moment, or play on.");
        }
        table(ui, &found, subject, requests);
    }

    fn differences(&mut self, ends: [Moment; 2], subject: &Subject<'_>) -> Vec<Difference> {
        for (side, Moment { position, .. }) in self.sides.iter_mut().zip(ends) {
            let key = (subject.view.conn, position);
            if side.as_ref().is_none_or(|(known, _)| *known != key) {
                let state = subject.timeline.rewinder.at(subject.events, position).world().state(key.0);
                *side = Some((key, state.unwrap_or_else(|| Node::record("", []))));
            }
        }
        if let [Some((_, before)), Some((_, after))] = &self.sides {
            state::differences(before, after)
        } else {
            Vec::new()
        }
    }
}

fn table(ui: &mut Ui, found: &[Difference], subject: &Subject<'_>, requests: &mut Vec<Request>) {
    let colors = Colors::of(ui);
    let table = widgets::table(ui, "differences")
        .column(Column::initial(160.0).clip(true))
        .column(Column::initial(110.0).clip(true));
    let table = table.column(widgets::rest_of_width()).column(Column::initial(150.0).clip(true));
    table.header(ROW_HEIGHT, |row| widgets::headings(row, &["Path", "Before", "After", "Set by"])).body(|body| {
        body.rows(ROW_HEIGHT, found.len(), |mut row| {
            let Difference { path, before, after } = &found[row.index()];
            row.col(|ui| {
                let link = ui.link(path).on_hover_text("Show this value's history");
                requests.extend(link.clicked().then(|| Request::Follow(Link::History(path.clone()))));
            });
            [before, after]
                .into_iter()
                .for_each(|side| widgets::cell(&mut row, super::value_or_dash(side.as_ref(), colors)));
            row.col(|ui| {
                after.iter().filter_map(|it| it.set_by).for_each(|event| super::cause(ui, event, subject, requests))
            });
        });
    });
}
