//! Saving, changes by other programs, and work that has to outlive a crash.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::loose_path;
use lanthorn_assets::files::Versioned;
use lanthorn_assets::store::ASSET_LIMIT;
use lanthorn_core::geometry::Size;
use lanthorn_core::problem::Problem;

use super::{AssetDocument, ByAsset, stored};
use crate::files::{Contents, FileSet};
use crate::recovery::{KeptFile, Record, Slot};
use crate::{SaveRules, Unsaved, packed};

impl AssetDocument {
    /// Writes the assets that differ into the layer at `folder`. After an error the work is all still here.
    ///
    /// Returns the files that it wrote.
    pub fn save(&mut self, folder: &Path, rules: &SaveRules) -> Result<Vec<PathBuf>, Problem> {
        self.end();
        let (unsaved, mut files, mut changes) =
            (Vec::from_iter(self.unsaved().cloned()), FileSet::default(), Vec::new());
        for asset in &unsaved {
            let file = loose_path(folder, asset).ok_or_else(|| Problem::error("is not a plain path").about(asset))?;
            let (on_disk, contents) = (files.track(&file)?.first.clone(), self.contents(asset).cloned());
            if on_disk.is_some() && self.saved.get(asset) != Some(&on_disk) {
                self.theirs.insert(asset.clone(), on_disk.clone());
            }
            changes.extend((on_disk != contents).then_some((file, contents)));
        }
        if let Some(asset) = self.conflicts().next() {
            return Err(Problem::error("was changed by another program; load that or keep yours first").about(asset));
        }
        let written = files.save(&changes, rules)?;
        for asset in unsaved {
            self.saved.insert(asset.clone(), self.contents(&asset).cloned());
            self.just_saved.insert(asset);
        }
        self.revision += 1;
        Ok(written)
    }

    /// Takes in what has changed in the store. A part that has unsaved changes becomes one of the [`Self::conflicts`].
    pub fn follow(&mut self, assets: &Assets) {
        if std::mem::replace(&mut self.store_revision, assets.revision()) == self.store_revision {
            return;
        }
        self.just_saved.clear();
        let mut taken = ByAsset::new();
        for (asset, saved) in self.saved.clone() {
            // A file that cannot be read is being written, and the store will change again.
            let Ok(now) = stored(assets, &asset) else { continue };
            self.theirs.remove(&asset);
            let own = self.contents(&asset).cloned();
            if now != saved {
                if own == saved || own == now { &mut taken } else { &mut self.theirs }.insert(asset, now);
            }
        }
        self.take_in(taken);
    }

    /// The parts for which the user must choose [`Self::keep_mine`] or [`Self::take_theirs`].
    pub fn conflicts(&self) -> impl Iterator<Item = &str> {
        self.theirs.keys().map(String::as_str)
    }

    /// The next save replaces the other program's files.
    pub fn keep_mine(&mut self) {
        self.saved.append(&mut self.theirs);
        self.revision += 1;
    }

    /// Loads the other program's files, as a step that can be undone.
    pub fn take_theirs(&mut self) {
        let theirs = std::mem::take(&mut self.theirs);
        self.take_in(theirs);
    }

    fn take_in(&mut self, stored: ByAsset) {
        if stored.is_empty() {
            return;
        }
        if self.steps().next().is_none() {
            self.first.extend(stored.clone());
        }
        self.saved.extend(stored.clone());
        self.end();
        self.change("Load outside changes", stored);
        self.end();
        self.revision += 1;
    }

    /// Keeps the unsaved work in `folder`, as that of the data at `root`. With none, removes what was kept.
    pub fn keep_for_recovery(&mut self, folder: &Path, root: &Path) -> Result<(), Problem> {
        if self.recovery_revision.replace(self.revision) == Some(self.revision) {
            return Ok(());
        }
        let kept = |asset: &String| {
            let contents = self.contents(asset).map(|bytes| packed::pack(bytes)).transpose()?;
            let replaces = self.saved.get(asset).and_then(checksum);
            Ok(KeptFile { path: root.join(asset), asset: Some(asset.clone()), replaces, contents })
        };
        let files: Vec<KeptFile> = self.unsaved().map(kept).collect::<Result<_, Problem>>()?;
        if files.is_empty() {
            self.recovery.take().into_iter().for_each(Slot::clear);
            return Ok(());
        }
        let (path, size) = (root.join(&self.path), Size::default());
        let slot = self.recovery.take().map_or_else(|| Slot::fresh(folder), Ok)?;
        Record { version: Record::VERSION, path, size, saved_size: size, files, cells: Vec::new() }
            .save(&self.recovery.insert(slot).file)
    }

    /// Opens the document that `work` is from, with the work as its one step. A part that has changed since is in conflict.
    pub fn recover(assets: &Assets, root: &Path, work: &Unsaved) -> Result<Self, Problem> {
        let path = work.path().strip_prefix(root).map_or_else(|_| work.path().to_owned(), PathBuf::from);
        let path = path.to_string_lossy().replace('\\', "/");
        let (mut document, mut changes) = (Self::empty(assets, &path), ByAsset::new());
        document.hold(assets, &path)?;
        for KeptFile { asset, replaces, contents, .. } in &work.record.files {
            let Some(asset) = asset.as_deref().map(str::to_lowercase) else { continue };
            let bytes = contents.as_ref().map(|text| packed::unpack(text, "zlib", ASSET_LIMIT as usize)).transpose();
            document.hold(assets, &asset)?;
            let changed = document.saved.get(&asset).filter(|saved| checksum(saved) != *replaces).cloned();
            document.theirs.extend(changed.map(|theirs| (asset.clone(), theirs)));
            changes.insert(asset, bytes.map_err(|problem| problem.about(work.file.display()))?.map(Arc::from));
        }
        document.change("Recover unsaved work", changes);
        document.recovery = Some(Slot::take(&work.file)?);
        Ok(document)
    }
}

fn checksum(contents: &Contents) -> Option<u32> {
    contents.as_deref().map(crc32fast::hash)
}
