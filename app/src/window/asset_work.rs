//! Saving and tending the documents that are made of assets.

use std::time::Duration;

use lanthorn_core::problem::Problem;
use lanthorn_panels::Command;

use super::Workbench;
use super::dialog::{Dialog, Purpose};
use super::question::{Next, Question};
use super::work::Work;

/// How often unsaved work is put by.
const TENDING: Duration = Duration::from_millis(500);

impl Workbench {
    /// Returns false if there is no project to take it, which a dialog then asks for.
    pub(super) fn save_assets(&mut self, path: &str) -> Result<bool, Problem> {
        if self.session.edit_layer().is_none() {
            self.dialog = Some(Dialog::path(Purpose::ProjectForAssets));
            return Ok(false);
        }
        self.session.save_assets(path)?;
        // The tab loses its mark. A notice would move the canvas under the pointer.
        self.notice = None;
        Ok(true)
    }

    /// Returns whether `command` has to wait for an answer. An export would take some unsaved changes and not others.
    pub(super) fn asks_to_save_assets(&mut self, command: Command) -> bool {
        let unsaved = Vec::from_iter(self.session.unsaved_assets().into_iter().map(Work::Assets));
        let must_ask = !unsaved.is_empty();
        if must_ask {
            self.maps.question = Some(Question::unsaved(unsaved, Next::Run(command)));
        }
        must_ask
    }

    /// Once a frame, whether or not the window shows.
    pub(super) fn watch_asset_work(&mut self, ctx: &egui::Context) {
        if self.session.asset_documents().is_empty() {
            return;
        }
        ctx.request_repaint_after(TENDING);
        // A drag is not to stutter.
        let (now, is_dragging) = ctx.input(|input| (input.time, input.pointer.any_down()));
        if is_dragging || now - self.assets_tended_at < TENDING.as_secs_f64() {
            return;
        }
        self.assets_tended_at = now;
        self.session.keep_assets_for_recovery();
        if let Some((path, files)) = self.session.assets_in_conflict().filter(|_| self.dialog.is_none()) {
            self.maps.question.get_or_insert(Question::outside(Work::Assets(path), &files));
        }
    }
}
