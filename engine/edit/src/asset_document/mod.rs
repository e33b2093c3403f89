//! A few small assets that are edited as one document.

mod keeping;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lanthorn_assets::cache::Assets;
use lanthorn_core::problem::{Problem, Severity};

use crate::History;
use crate::files::Contents;
use crate::recovery::Slot;

type ByAsset = BTreeMap<String, Contents>;

/// Assets of any layer, with one history. Edits lie over the store until they are saved into a folder of overrides.
///
/// It knows them by their paths in the store and not by their files, so it can stay open when the layers change.
pub struct AssetDocument {
    path: String,
    /// The assets that have been edited.
    history: History<ByAsset>,
    /// What each held before any edit.
    first: ByAsset,
    /// What each must hold for there to be nothing to save.
    saved: ByAsset,
    /// What another program has saved in assets that have unsaved changes here.
    theirs: ByAsset,
    /// Those that were saved too lately for the store to have noticed.
    just_saved: BTreeSet<String>,
    laid_over: BTreeMap<String, Arc<[u8]>>,
    /// The name of the step that further edits may join, and how many steps come before it.
    open_step: Option<(String, usize)>,
    revision: u64,
    store_revision: u64,
    recovery: Option<Slot>,
    recovery_revision: Option<u64>,
}

impl AssetDocument {
    /// The document whose main asset is at `path`.
    pub fn open(assets: &Assets, path: &str) -> Result<Self, Problem> {
        assets.store().read_part(path, 0..0)?;
        Self::start(assets, path)
    }

    /// The same, whether or not that asset exists yet.
    pub fn start(assets: &Assets, path: &str) -> Result<Self, Problem> {
        let mut document = Self::empty(assets, path);
        document.hold(assets, path).map(|()| document)
    }

    /// A document of `files` that have yet to be saved. The first is its main asset.
    pub fn create(assets: &Assets, files: Vec<(String, Vec<u8>)>) -> Result<Self, Problem> {
        let (path, _) = files.first().ok_or_else(|| Problem::error("a document needs a file"))?;
        let mut document = Self::empty(assets, path);
        for (asset, bytes) in files {
            document.hold(assets, &asset)?;
            document.first.insert(asset.to_lowercase(), Some(bytes.into()));
        }
        Ok(document)
    }

    fn empty(assets: &Assets, path: &str) -> Self {
        Self {
            path: path.to_lowercase(),
            history: History::new(ByAsset::new()),
            first: ByAsset::new(),
            saved: ByAsset::new(),
            theirs: ByAsset::new(),
            just_saved: BTreeSet::new(),
            laid_over: BTreeMap::new(),
            open_step: None,
            revision: 0,
            store_revision: assets.revision(),
            recovery: None,
            recovery_revision: None,
        }
    }

    /// The path of its main asset, in lower case.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Makes `asset` a part of it, whether or not that exists.
    pub fn hold(&mut self, assets: &Assets, asset: &str) -> Result<(), Problem> {
        let asset = asset.to_lowercase();
        if !self.saved.contains_key(&asset) {
            let contents = stored(assets, &asset)?;
            self.first.insert(asset.clone(), contents.clone());
            self.saved.insert(asset, contents);
        }
        Ok(())
    }

    /// The paths of its parts that exist.
    pub fn parts(&self) -> impl Iterator<Item = &str> {
        self.saved.keys().map(String::as_str).filter(|asset| self.contents(asset).is_some())
    }

    /// What one of its [`Self::parts`] holds now.
    pub fn contents(&self, asset: &str) -> Option<&Arc<[u8]>> {
        self.history.now().get(asset).or_else(|| self.first.get(asset))?.as_ref()
    }

    /// Replaces assets. Edits of the same `name` make one step, until [`Self::end`].
    pub fn edit(&mut self, assets: &Assets, name: &str, files: Vec<(String, Vec<u8>)>) -> Result<(), Problem> {
        files.iter().try_for_each(|(asset, _)| self.hold(assets, asset))?;
        self.change(name, files.into_iter().map(|(asset, bytes)| (asset.to_lowercase(), Some(bytes.into()))).collect());
        Ok(())
    }

    /// Has the next edit begin a step of its own.
    pub fn end(&mut self) {
        self.open_step = None;
    }

    /// The name of every step, oldest first.
    pub fn steps(&self) -> impl Iterator<Item = &str> {
        self.history.steps()
    }

    /// How many of the steps are done. The rest can be redone.
    pub fn done(&self) -> usize {
        self.history.done()
    }

    /// Undoes or redoes until `done` steps are done.
    pub fn go_to(&mut self, done: usize) {
        self.end();
        self.history.go_to(done);
        self.revision += 1;
    }

    /// Changes whenever its contents do, and when it is saved.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether there is anything to save.
    pub fn is_dirty(&self) -> bool {
        self.unsaved().next().is_some()
    }

    /// Lays what the store lacks over it, so that whatever reads the store sees the document as it is.
    pub fn show_in(&mut self, assets: &Assets) {
        let ahead = self.unsaved().chain(&self.just_saved);
        let wanted = ahead.filter_map(|asset| Some((asset.clone(), Arc::clone(self.contents(asset)?)))).collect();
        self.lay_over(assets, wanted);
    }

    /// Gives up whatever is not saved.
    pub fn close(mut self, assets: &Assets) {
        self.lay_over(assets, BTreeMap::new());
        self.recovery.into_iter().for_each(Slot::clear);
    }

    fn change(&mut self, name: &str, changes: ByAsset) {
        let mut edited = self.history.now().clone();
        edited.extend(changes);
        edited.retain(|asset, contents| self.first.get(asset) != Some(contents));
        if edited == *self.history.now() {
            return;
        }
        match &self.open_step {
            Some((open, before)) if open == name => self.history.go_to(*before),
            _ => self.open_step = Some((name.to_owned(), self.history.done())),
        }
        self.history.edit(name, |now| *now = edited);
        self.revision += 1;
    }

    fn unsaved(&self) -> impl Iterator<Item = &String> {
        self.saved.iter().filter(|(asset, saved)| self.contents(asset) != saved.as_ref()).map(|(asset, _)| asset)
    }

    fn lay_over(&mut self, assets: &Assets, wanted: BTreeMap<String, Arc<[u8]>>) {
        for asset in self.laid_over.keys().filter(|asset| !wanted.contains_key(*asset)) {
            assets.set_unsaved(asset, None);
        }
        for (asset, bytes) in wanted.iter().filter(|(asset, bytes)| self.laid_over.get(*asset) != Some(bytes)) {
            assets.set_unsaved(asset, Some(bytes.to_vec().into()));
        }
        self.laid_over = wanted;
    }
}

/// What the layers have, beneath any unsaved edit.
fn stored(assets: &Assets, asset: &str) -> Result<Contents, Problem> {
    match assets.store().read_below(asset, 0..u64::MAX, Some(usize::MAX)) {
        Ok(bytes) => Ok(Some(Arc::from(&*bytes))),
        Err(absent) if absent.severity == Severity::Warning => Ok(None),
        Err(broken) => Err(broken),
    }
}
