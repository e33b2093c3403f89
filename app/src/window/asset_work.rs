//! Saving the documents that are made of assets.

use lanthorn_core::problem::Problem;
use lanthorn_panels::Command;

use super::Workbench;
use super::dialog::{Dialog, Purpose};
use super::question::{Next, Question};
use super::work::Work;

impl Workbench {
    /// Returns false if there is no project to take it, which a dialog then asks for.
    pub(super) fn save_assets(&mut self, path: &str) -> Result<bool, Problem> {
        if self.session.edit_layer().is_none() {
            self.dialog = Some(Dialog::path(Purpose::ProjectForAssets));
            return Ok(false);
        }
        self.session.save_assets(path)?;
        Ok(true)
    }

    /// Returns whether `command` has to wait for an answer. An export would take some unsaved changes and not others.
    pub(super) fn asks_to_save_assets(&mut self, command: Command) -> bool {
        let unsaved = Vec::from_iter(self.session.unsaved_assets().into_iter().map(Work::Assets));
        let must_ask = !unsaved.is_empty();
        if must_ask {
            self.question = Some(Question::unsaved(unsaved, Next::Run(command)));
        }
        must_ask
    }
}
