//! The Sandbox tab: a game master's hand on the built-in server.

use camelot::sandbox::{Command, Console};
use egui::{DragValue, Ui};

use crate::sandbox_form::SandboxForm;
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
        SandboxForm::show(
            ui,
            |command| console.send(command),
            |form| {
                form.row("Place", |ui| {
                    let places = console.places();
                    let (_, place) = pick(ui, "Place to go to", &mut self.place, &places, |(name, _)| name)?;
                    ui.button("Go There").clicked().then_some(Command::Teleport(*place))
                });
                form.row("NPCs", |ui| {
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
            },
        );
    }
}
