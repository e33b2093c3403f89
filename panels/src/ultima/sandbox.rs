//! The Sandbox tab: a game master's hand on the built-in server.

use egui::{DragValue, Slider, Ui};
use lanthorn_core::geometry::Point;
use ultima::sandbox::{Command, Console, Status};

use crate::sandbox_form::{self, SandboxForm};
use crate::widgets::{named, pick};

#[derive(Default)]
pub(crate) struct SandboxTab {
    /// Places in the lists of choices.
    place: usize,
    creature: usize,
    item: usize,
    tile: Option<Point>,
}

impl SandboxTab {
    pub(crate) fn ui(&mut self, ui: &mut Ui, console: &Console) {
        let (status, choices) = (console.status(), console.choices());
        let Some(player) = status.player else {
            return sandbox_form::show_nobody(ui);
        };
        SandboxForm::show(
            ui,
            |command| console.send(command),
            |form| {
                form.row("Place", |ui| {
                    let (_, tile) = pick(ui, "Place to go to", &mut self.place, &choices.places, |(name, _)| name)?;
                    ui.button("Go There").clicked().then_some(Command::Teleport(*tile))
                });
                form.row("Tile", |ui| {
                    let tile = self.tile.get_or_insert(player.tile());
                    named(ui.add(DragValue::new(&mut tile.x).range(0..=u16::MAX)), "Tile x");
                    named(ui.add(DragValue::new(&mut tile.y).range(0..=u16::MAX)), "Tile y");
                    ui.button("Teleport").clicked().then_some(Command::Teleport(*tile))
                });
                form.row("Darkness", |ui| darkness(ui, status));
                form.row("Creature", |ui| {
                    pick(ui, "Creature to spawn", &mut self.creature, &choices.creatures, |name| name)?;
                    ui.button("Spawn").clicked().then_some(Command::Spawn(self.creature))
                });
                form.row("Item", |ui| {
                    let (_, graphic) = pick(ui, "Item to give", &mut self.item, &choices.items, |(name, _)| name)?;
                    ui.button("Give").clicked().then_some(Command::Give(*graphic))
                });
                form.row("Player", |ui| conditions(ui, status));
            },
        );
    }
}

fn darkness(ui: &mut Ui, Status { mut darkness, mut is_clock_running, .. }: Status) -> Option<Command> {
    let is_set = named(ui.add(Slider::new(&mut darkness, 0..=31).show_value(false)), "Darkness level").changed();
    ui.monospace(format!("{darkness:>2}"));
    let is_switched = ui.checkbox(&mut is_clock_running, "Clock runs").changed();
    (is_set || is_switched).then_some(Command::HoldDarkness((is_set || !is_clock_running).then_some(darkness)))
}

fn conditions(ui: &mut Ui, Status { mut is_mounted, .. }: Status) -> Option<Command> {
    let ride = ui.checkbox(&mut is_mounted, "Mounted").changed().then_some(Command::Ride(is_mounted));
    let heal = ui.button("Heal").on_hover_text("Restore life and health").clicked().then_some(Command::Heal);
    let slay = ui.button("Slay").on_hover_text("Make a ghost of the player").clicked().then_some(Command::Slay);
    ride.or(heal).or(slay)
}
