//! The edits of the baked world.

use std::cell::RefCell;

use camelot::client::edit::NewFile;
use lanthorn_assets::cache::Assets;
use lanthorn_core::problem::Problem;
use lanthorn_edit::AssetDocument;

/// The lists and masks that have been edited, as one document. The Sources tab edits it, and the application saves it.
#[derive(Default)]
pub struct OpenZone(RefCell<Option<AssetDocument>>);

impl OpenZone {
    /// The path of the first file that was edited, which names the document.
    pub fn path(&self) -> Option<String> {
        self.0.borrow().as_ref().map(|document| document.path().to_owned())
    }

    /// Whether there is anything to save.
    pub fn is_dirty(&self) -> bool {
        self.0.borrow().as_ref().is_some_and(AssetDocument::is_dirty)
    }

    /// Does `work` to the document, if there is one, and has the game show the result.
    pub fn with<T>(&self, assets: &Assets, work: impl FnOnce(&mut AssetDocument) -> T) -> Option<T> {
        let mut open = self.0.borrow_mut();
        let result = work(open.as_mut()?);
        open.iter_mut().for_each(|document| document.show_in(assets));
        Some(result)
    }

    /// Whatever the document before it has not saved is lost.
    pub fn replace(&self, assets: &Assets, document: Option<AssetDocument>) {
        self.0.replace(document).into_iter().for_each(|old| old.close(assets));
        self.with(assets, |_| ());
    }

    /// Edits of the same `name` make one step, until the document is told of its end.
    pub(super) fn edit(&self, assets: &Assets, name: &str, files: Vec<NewFile>) -> Result<(), Problem> {
        if let Some((path, _)) = files.first().filter(|_| self.path().is_none()) {
            self.replace(assets, Some(AssetDocument::start(assets, path)?));
        }
        self.with(assets, |document| document.edit(assets, name, files)).transpose().map(drop)
    }
}
