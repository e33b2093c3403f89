//! Where the picked thing comes from, and each step from its raw coordinates to the picture.

use camelot::client::{Conversion, Picked, Provenance};
use egui::{Grid, Label, RichText, Ui};
use lanthorn_assets::catalogue::Key;

use super::sources::Stage;
use super::{SourcesTab, ZoneCommand};
use crate::pick::color32;
use crate::theme::{Colors, icon};
use crate::widgets::mono;
use crate::{Link, Request, editor};

impl SourcesTab {
    pub(super) fn details(&mut self, ui: &mut Ui, stage: Stage<'_>, requests: &mut Vec<Request>) {
        let Some(picked) = self.picked.clone() else {
            ui.weak("Click anything in the picture to see where it comes from.");
            return;
        };
        let Some(Conversion { name, source, origins, encoding, steps, faults }) =
            stage.scenes.explain(stage.subject.world, stage.view, &picked)
        else {
            ui.weak("What was picked is not there at this moment.");
            return;
        };
        let colors = Colors::of(ui);
        let heading = ui.horizontal(|ui| {
            ui.label(RichText::new(icon::RECTANGLE).color(color32(source.tint())));
            ui.strong(name);
            ui.weak(source.name());
            editor::command_button(ui, icon::VISIBLE, ZoneCommand::LookAt, true, requests);
        });
        if std::mem::take(&mut self.goes_to_picked) {
            heading.response.scroll_to_me(Some(egui::Align::Min));
        }
        for fault in faults {
            ui.add(Label::new(RichText::new(format!("{} {fault}", icon::WARNING)).color(colors.warning)).wrap());
        }
        if let Picked::Fixture(key) = &picked {
            self.fixture_form(ui, stage, key, requests);
        }
        Grid::new("conversion").num_columns(2).spacing([12.0, 1.0]).min_row_height(16.0).striped(true).show(ui, |ui| {
            for (part, provenance) in origins {
                let (words, link) = link_to(stage, provenance);
                ui.weak(part);
                let is_followed = ui.add_enabled(link.is_some(), egui::Link::new(words)).clicked();
                requests.extend(link.filter(|_| is_followed).map(Request::Follow));
                ui.end_row();
            }
            ui.weak("Encoding");
            ui.label(encoding);
            ui.end_row();
            for (what, result) in steps {
                ui.weak(what);
                ui.add(Label::new(mono(result, colors.number)).selectable(true));
                ui.end_row();
            }
        });
    }
}

fn link_to(Stage { subject, .. }: Stage<'_>, provenance: Provenance) -> (String, Option<Link>) {
    match provenance {
        Provenance::File(path, line) => {
            (line.map_or(path.clone(), |line| format!("{path}, line {line}")), Some(Link::Asset(Key::new(&path))))
        }
        Provenance::State(path) => (path.clone(), Some(Link::State(path))),
        Provenance::Event(event) => match subject.events.packet_of_event(event) {
            Some(index) => (format!("packet {index}, {}", subject.packet_name(index)), Some(Link::Packet(index))),
            None => ("no packet".to_owned(), None),
        },
    }
}
