//! The form that every game's Sandbox tab is: a named row of controls for each thing that a game master can do.

use egui::{Grid, ScrollArea, Ui};

use crate::widgets;

pub(crate) struct SandboxForm<'a, Command> {
    ui: &'a mut Ui,
    send: &'a dyn Fn(Command),
}

impl<Command> SandboxForm<'_, Command> {
    pub(crate) fn show(ui: &mut Ui, send: impl Fn(Command), rows: impl FnOnce(&mut SandboxForm<'_, Command>)) {
        let grid = Grid::new("sandbox").min_col_width(64.0).num_columns(2).spacing([8.0, 7.0]);
        let area = ScrollArea::vertical().auto_shrink(false);
        area.show(ui, |ui| grid.show(ui, |ui| rows(&mut SandboxForm { ui, send: &send })));
    }

    /// Sends the command that `controls` gives, if it gives one.
    pub(crate) fn row(&mut self, name: &str, controls: impl FnOnce(&mut Ui) -> Option<Command>) {
        self.ui.weak(name);
        self.ui.horizontal_wrapped(controls).inner.into_iter().for_each(self.send);
        self.ui.end_row();
    }
}

pub(crate) fn show_nobody(ui: &mut Ui) {
    widgets::empty_state(ui, "Nobody is in the sandbox", "These controls act on the player.");
}
