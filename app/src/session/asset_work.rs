//! The documents that are made of assets, which are prefabs and a zone's edits: their saving, recovery and faults.

use std::collections::BTreeSet;
use std::path::PathBuf;

use lanthorn_core::problem::Problem;
use lanthorn_edit::{AssetDocument, Unsaved, recovery};
use lanthorn_panels::{Command, Tab};

use super::{Session, absolute};

#[derive(Default)]
pub(super) struct AssetCare {
    /// Whether they are to be saved in the project that is being made.
    awaits_project: bool,
    /// The paths of the project's own, and the revision of the assets at which they were found.
    own: (Vec<String>, u64),
    listed: Vec<Problem>,
}

impl Session {
    /// The path of each one's main asset.
    pub(crate) fn asset_documents(&self) -> Vec<String> {
        self.prefabs.paths().into_iter().chain(self.zone.path()).collect()
    }

    /// The same for those that have something to save.
    pub(crate) fn unsaved_assets(&self) -> Vec<String> {
        self.prefabs.unsaved().into_iter().chain(self.zone.path().filter(|_| self.zone.is_dirty())).collect()
    }

    pub(crate) fn with_asset_document<T>(&self, path: &str, work: impl FnOnce(&mut AssetDocument) -> T) -> Option<T> {
        if self.is_zone(path) {
            self.zone.with(&self.assets, work)
        } else {
            self.prefabs.with(&self.assets, path, work)
        }
    }

    /// Whatever it has that is not saved is lost.
    pub(crate) fn close_asset_document(&self, path: &str) {
        if self.is_zone(path) { self.zone.replace(&self.assets, None) } else { self.prefabs.close(&self.assets, path) }
    }

    fn is_zone(&self, path: &str) -> bool {
        self.zone.path().as_deref() == Some(path)
    }

    pub(crate) fn save_assets(&mut self, path: &str) -> Result<(), Problem> {
        let (rules, folder) = (self.save_rules(self.project.data.first().cloned()), self.edit_folder()?);
        let written = self.with_asset_document(path, |files| files.save(&folder, &rules)).transpose()?;
        self.announce_save(written);
        self.keep_assets_for_recovery();
        Ok(())
    }

    /// Starts to make a project in `folder`, and saves every one of them once that is open.
    pub(crate) fn save_assets_in_new_project(&mut self, folder: &std::path::Path) -> Result<(), Problem> {
        self.asset_care.awaits_project = true;
        self.new_project(folder)
    }

    /// Once a frame, and before an export. Takes in outside changes, and lists the faults.
    pub(super) fn follow_asset_work(&mut self) {
        for path in self.asset_documents() {
            let is_gone = |files: &mut AssetDocument| {
                files.follow(&self.assets);
                files.contents(&path).is_none() && !files.is_dirty()
            };
            if self.with_asset_document(&path, is_gone) == Some(true) {
                self.close_asset_document(&path);
            }
        }
        if !self.is_busy() && std::mem::take(&mut self.asset_care.awaits_project) && self.edit_layer().is_some() {
            let saved = self.unsaved_assets().iter().try_for_each(|path| self.save_assets(path));
            self.around.problems.ok(saved);
        }
        if self.asset_care.own.1 != self.assets.revision() {
            self.asset_care.own = (self.project.game().kit().own_prefabs(&self.assets.store()), self.assets.revision());
        }
        let found = self.prefab_faults();
        if found != self.asset_care.listed {
            let (earlier, problems) = (std::mem::replace(&mut self.asset_care.listed, found), &self.around.problems);
            // The cache lists a broken prefab too, and that is not to count twice.
            problems.retain(|problem| !earlier.contains(problem) && !self.asset_care.listed.contains(problem));
            self.asset_care.listed.iter().for_each(|problem| problems.report(problem.clone()));
        }
    }

    /// What is wrong with the prefabs that the project has changed, saved or not.
    pub(super) fn prefab_faults(&self) -> Vec<Problem> {
        let paths = BTreeSet::from_iter(self.asset_care.own.0.iter().cloned().chain(self.prefabs.unsaved()));
        paths.iter().flat_map(|path| self.project.game().kit().lint_prefab(&self.assets, path)).collect()
    }

    /// A document that has unsaved changes to files that another program has changed too, and those files.
    pub(crate) fn assets_in_conflict(&self) -> Option<(String, Vec<PathBuf>)> {
        self.asset_documents().into_iter().find_map(|path| {
            let files = self.with_asset_document(&path, |it| Vec::from_iter(it.conflicts().map(PathBuf::from)))?;
            (!files.is_empty()).then_some((path, files))
        })
    }

    pub(crate) fn keep_assets_for_recovery(&self) {
        let (folder, root) = (self.asset_recovery_folder(), self.top_folder());
        for path in self.asset_documents() {
            self.with_asset_document(&path, |files| self.around.problems.ok(files.keep_for_recovery(&folder, &root)));
        }
    }

    /// Work on the data that is open. That on any other waits until it is.
    pub(crate) fn recoverable_assets(&self) -> Vec<Unsaved> {
        let all =
            recovery::list(&self.asset_recovery_folder()).into_iter().filter_map(|it| self.around.problems.ok(it));
        all.filter(|work| work.path().starts_with(self.top_folder())).collect()
    }

    pub(crate) fn recover_assets(&mut self, work: &Unsaved) -> Result<(), Problem> {
        let document = AssetDocument::recover(&self.assets, &self.top_folder(), work)?;
        if self.project.game().kit().title().has(Command::Show(Tab::Designer)) {
            return self.prefabs.add(&self.assets, document);
        }
        self.zone.replace(&self.assets, Some(document));
        Ok(())
    }

    fn asset_recovery_folder(&self) -> PathBuf {
        self.recovery_folder().join("prefabs")
    }

    fn top_folder(&self) -> PathBuf {
        self.project.data.last().map_or_else(|| self.sample_folder(), |folder| absolute(folder))
    }
}
