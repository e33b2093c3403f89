use egui::{CollapsingHeader, Grid, ScrollArea, Ui};
use lanthorn_core::preference::{Choice, Preferences, Tunable};
use lanthorn_core::problem::Problem;
use lanthorn_panels::{Command, Tab};

use super::Form;
use crate::games::GameKit;
use crate::session::Session;

/// Their shortcuts are listed as the user has them.
const AROUND_THE_GAME: [Command; 7] = [
    Command::Palette,
    Command::PlayOrPause,
    Command::AddClient,
    Command::NextClient,
    Command::NextSize,
    Command::FullScreen,
    Command::Screenshot,
];
const IN_PACKETS: &[(&str, &str)] = &[
    ("Up, Down, Home, End", "Select another packet"),
    ("Ctrl+click", "Compare with the selected packet"),
    ("Double-click", "Show a capture's world at that packet"),
    ("B", "Bookmark the selected packet"),
    ("Right-click", "Filter on a packet or a field, copy it, edit it"),
    ("Ctrl+Space", "Suggest what can come next in the filter"),
];

pub(super) struct Controls {
    /// What the game does with the mouse, and with the keys that cannot be rebound.
    fixed: &'static [(&'static str, &'static str)],
    /// The game's own keys as they are bound now: group, key and label.
    bindings: Vec<(&'static str, String, &'static str)>,
}

impl Controls {
    pub(super) fn new(kit: &dyn GameKit, tunables: &[Tunable], preferences: &Preferences) -> Self {
        let binding = |tunable: &Tunable| match preferences.get(tunable) {
            Choice::Key(chord) => Some((tunable.group, chord.to_string(), tunable.label)),
            _ => None,
        };
        Self { fixed: kit.controls(), bindings: tunables.iter().filter_map(binding).collect() }
    }
}

fn table<'a>(ui: &mut Ui, id: &str, rows: impl Iterator<Item = (&'a str, &'a str)>) {
    Grid::new(id).min_col_width(150.0).spacing([8.0, 2.0]).show(ui, |ui| {
        for (keys, effect) in rows {
            ui.strong(keys);
            ui.label(effect);
            ui.end_row();
        }
    });
}

impl Form for Controls {
    fn title(&self) -> &'static str {
        "Controls"
    }

    fn verb(&self) -> Option<String> {
        None
    }

    fn ui(&mut self, ui: &mut Ui, _: bool) -> Result<(), Problem> {
        let height = ui.ctx().content_rect().height() - 160.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]).show(
            ui,
            |ui| {
                let around = AROUND_THE_GAME.iter().filter_map(|it| Some((it.keys(ui.ctx())?, it.full_name())));
                let around = Vec::from_iter(around);
                let around = Vec::from_iter(around.iter().map(|(keys, name)| (keys.as_str(), name.as_str())));
                for (heading, rows) in [
                    ("In the Game tab, once you have clicked it", self.fixed),
                    ("Around the game", &around),
                    ("In the Packets tab", IN_PACKETS),
                ] {
                    ui.weak(heading);
                    table(ui, heading, rows.iter().copied());
                }
                if !self.bindings.is_empty() {
                    ui.weak("The game's keys, which the Settings tab changes");
                }
                for group in self.bindings.chunk_by(|a, b| a.0 == b.0) {
                    let rows = group.iter().map(|(_, keys, label)| (keys.as_str(), *label));
                    CollapsingHeader::new(group[0].0).show(ui, |ui| table(ui, group[0].0, rows));
                }
            },
        );
        Ok(())
    }

    fn submit(&mut self, _: &mut Session) -> Result<Option<Tab>, Problem> {
        Ok(None)
    }
}
