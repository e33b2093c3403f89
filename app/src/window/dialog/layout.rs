//! The dialog that names a layout.

use egui::{Grid, Ui};
use lanthorn_core::problem::Problem;
use lanthorn_panels::Tab;

use super::{Dialog, Form, text_row};
use crate::session::Session;
use crate::window::layout::Layout;
use crate::window::own_layouts::OwnLayouts;

struct LayoutForm {
    name: String,
    layout: Layout,
    own: OwnLayouts,
}

impl Dialog {
    pub(in crate::window) fn save_layout(layout: Layout, own: OwnLayouts) -> Self {
        Self::new(LayoutForm { name: String::new(), layout, own })
    }
}

impl Form for LayoutForm {
    fn title(&self) -> &'static str {
        "Save Layout"
    }

    fn verb(&self) -> Option<String> {
        Some(if self.own.has(self.name.trim()) { "Replace" } else { "Save" }.into())
    }

    fn ui(&mut self, ui: &mut Ui, is_new: bool) -> Result<(), Problem> {
        ui.weak("The tabs as they are now. The View menu and the command palette list it.");
        Grid::new("layout").num_columns(2).spacing([16.0, 7.0]).show(ui, |ui| {
            let name = text_row(ui, "Layout name", &mut self.name, 260.0);
            if is_new {
                name.request_focus();
            }
        });
        Ok(())
    }

    fn submit(&mut self, session: &mut Session) -> Result<Option<Tab>, Problem> {
        self.own.save(self.name.trim(), &self.layout)?;
        session.announce(format!("Saved the layout {}", self.name.trim()));
        Ok(None)
    }
}
