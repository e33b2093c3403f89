//! The Sandbox tab: a game master's hand on the built-in server.

use camelot::sandbox::{Command, Console};
use egui::{DragValue, Grid, Ui};

use crate::widgets::{named, pick};

#[derive(Default)]
pub(crate) struct SandboxTab {
    /// Places in the lists of choices.
    place: usize,
    kind: usize,
    count: u16,
}

impl SandboxTab {
    pub(crate) fn ui(&mut self, ui: &mut Ui, console: &Console) {
        Grid::new("sandbox").min_col_width(64.0).num_columns(2).spacing([8.0, 7.0]).show(ui, |ui| {
            let mut row = |name: &str, contents: &mut dyn FnMut(&mut Ui) -> Option<Command>| {
                ui.weak(name);
                ui.horizontal_wrapped(contents).inner.into_iter().for_each(|command| console.send(command));
                ui.end_row();
            };
            row("Place", &mut |ui| {
                let places = console.places();
                let (_, place) = pick(ui, "Place to go to", &mut self.place, &places, |(name, _)| name)?;
                ui.button("Go There").clicked().then_some(Command::Teleport(*place))
            });
            row("NPCs", &mut |ui| {
                pick(ui, "NPC to spawn", &mut self.kind, &console.npcs(), |name| name)?;
                named(ui.add(DragValue::new(&mut self.count).range(1..=500).prefix("× ")), "How many");
                let spawn =
                    ui.button("Spawn").clicked().then_some(Command::Spawn { kind: self.kind, count: self.count });
                spawn.or(ui
                    .button("Dismiss")
                    .on_hover_text("Remove all that were spawned")
                    .clicked()
                    .then_some(Command::Dismiss))
            });
        });
    }
}
