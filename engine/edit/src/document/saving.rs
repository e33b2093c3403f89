//! Saving, and what happens when someone else does.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lanthorn_core::problem::Problem;

use super::{Draft, MapDocument, read_map};
use crate::files::FileSet;
use crate::{History, SaveRules};

/// What looking for outside changes found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outside {
    /// Nothing that the user need hear of.
    Unchanged,
    /// The document had nothing to save, and has been read again.
    Reloaded,
    /// These files changed. The user must choose [`MapDocument::reload`] or [`MapDocument::keep_mine`].
    Conflict(Vec<PathBuf>),
}

impl MapDocument {
    /// Every file that saving would change, the map's own included. `None` is a file that it would remove.
    pub fn unsaved_files(&self) -> Vec<(PathBuf, Option<Arc<[u8]>>)> {
        let own = self.is_map_unsaved().then(|| self.own_files().ok()).flatten();
        own.into_iter().flatten().chain(self.unsaved_others()).collect()
    }

    /// Writes the files that differ and no others, and returns them. After an error the work is all still here.
    pub fn save(&mut self, rules: &SaveRules) -> Result<Vec<PathBuf>, Problem> {
        self.end();
        if let Some(path) = self.conflicts()?.first() {
            return Err(Problem::with_file(path, "was changed by another program; reload it or keep yours first"));
        }
        let own = self.own_files()?;
        own.iter().try_for_each(|(path, _)| self.files.track(path).map(drop))?;
        let differing =
            |files: &FileSet| Vec::from_iter(own.iter().filter(|(path, it)| files.0[path].saved != *it).cloned());
        let changes = Vec::from_iter(differing(&self.files).into_iter().chain(self.unsaved_others()));
        let outcome = self.files.save(&changes, rules);
        if differing(&self.files).is_empty() {
            (self.saved_map, self.is_stored) = (self.map().clone(), true);
        }
        self.note_change();
        outcome
    }

    /// Saves with the map at `path`, which is its file from then on.
    pub fn save_as(&mut self, path: &Path, rules: &SaveRules) -> Result<Vec<PathBuf>, Problem> {
        if path == self.path {
            return self.save(rules);
        }
        self.files.accept(path)?;
        let old_path = std::mem::replace(&mut self.path, path.to_owned());
        let (old_file, old_map, was_stored) = (self.files.0.remove(&old_path), self.saved_map.clone(), self.is_stored);
        self.save(rules).inspect_err(|_| {
            self.files.0.remove(path);
            self.files.0.extend(old_file.map(|tracked| (old_path.clone(), tracked)));
            (self.path, self.saved_map, self.is_stored) = (old_path, old_map, was_stored);
            self.note_change();
        })
    }

    /// The files that [`Self::check_outside`] looks at.
    pub fn watched_files(&self) -> impl Iterator<Item = &Path> {
        self.files.0.keys().map(PathBuf::as_path)
    }

    /// Looks for changes by other programs. A file that was only read is simply read again.
    pub fn check_outside(&mut self) -> Result<Outside, Problem> {
        let changed = self.conflicts()?;
        Ok(match changed.is_empty() {
            true => Outside::Unchanged,
            false if !self.is_dirty && self.reload().is_ok() => Outside::Reloaded,
            false => Outside::Conflict(changed),
        })
    }

    /// Gives up the unsaved work and the history for what is on disk.
    pub fn reload(&mut self) -> Result<(), Problem> {
        let mut files = FileSet::default();
        self.saved_map = read_map(self.game.as_ref(), &self.path, &mut files, |bytes| {
            let is_as_long = self.game.write(&self.saved_map).is_ok_and(|saved| saved.len() == bytes.len());
            let guess = (!is_as_long).then(|| self.game.likely_sizes(bytes).first().copied()).flatten();
            guess.unwrap_or(self.saved_map.size())
        })?;
        self.history = History::new(Draft { map: self.saved_map.clone(), files: BTreeMap::new() });
        (self.files, self.is_stored) = (files, true);
        self.note_change();
        Ok(())
    }

    /// Settles a conflict for this document: the next save replaces the other program's files.
    pub fn keep_mine(&mut self) {
        // A file that cannot be read now stays in conflict, and the next check says why.
        for path in self.conflicts().unwrap_or_default() {
            if self.files.accept(&path).is_ok() && self.own_paths().contains(&path) {
                self.is_stored = false;
            }
        }
        self.note_change();
    }

    fn conflicts(&mut self) -> Result<Vec<PathBuf>, Problem> {
        let mut changed = self.files.changed_outside()?;
        let own = if changed.is_empty() { Vec::new() } else { self.own_paths() };
        let is_only_read = |path: &mut PathBuf| !own.contains(path) && !self.files.0[path.as_path()].is_edited;
        for path in Vec::from_iter(changed.extract_if(.., is_only_read)) {
            self.files.0.remove(&path);
            self.note_change();
        }
        Ok(changed)
    }
}
