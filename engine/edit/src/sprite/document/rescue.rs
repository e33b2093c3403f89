//! Keeping a sprite's unsaved work, and taking it up again.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use lanthorn_assets::files::{self, Versioned};
use lanthorn_assets::store::ASSET_LIMIT;
use lanthorn_core::problem::Problem;
use serde::{Deserialize, Serialize};

use super::saving::Output;
use super::{Origin, SpriteDocument};
use crate::packed;
use crate::recovery::{KeptFile, Slot};
use crate::sprite::SpriteGame;

/// Inside the recovery folder, apart from other documents' records.
const FOLDER: &str = "sprites";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    version: u32,
    sprite: Origin,
    home: PathBuf,
    files: Vec<KeptFile>,
}

impl Versioned for Record {
    const VERSION: u32 = 1;
}

/// The sprites' work that is in `folder`, but for what a running program still has open.
pub fn rescued(folder: &Path) -> Vec<Result<Rescued, Problem>> {
    let is_ours = |file: &PathBuf| file.extension().is_some_and(|extension| extension == "ron");
    let records = files::list(&folder.join(FOLDER)).into_iter().flatten().filter(is_ours);
    records
        .filter(|file| Slot::take(file).is_ok())
        .map(|file| Ok(Rescued { record: Record::load(&file)?, file }))
        .collect()
}

/// What one sprite had not saved when its program ended.
#[derive(Clone, Debug)]
pub struct Rescued {
    file: PathBuf,
    record: Record,
}

impl Rescued {
    /// What its document was called.
    pub fn name(&self) -> String {
        self.record.sprite.name()
    }

    /// What that was opened on.
    pub fn origin(&self) -> &Origin {
        &self.record.sprite
    }

    /// The folder that it is saved into.
    pub fn home(&self) -> &Path {
        &self.record.home
    }

    /// The files that saving it would change.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.record.files.iter().map(|file| file.path.as_path())
    }

    /// Throws it away.
    pub fn discard(self) {
        Slot::take(&self.file).into_iter().for_each(Slot::clear);
    }
}

impl SpriteDocument {
    /// Keeps the unsaved work in `folder`, if it has changed since the last call. With none, removes what was kept.
    pub fn keep_for_recovery(&mut self, folder: &Path) -> Result<(), Problem> {
        if self.history.is_in_gesture() || self.recovery_revision.replace(self.revision) == Some(self.revision) {
            return Ok(());
        }
        let changes = if self.is_dirty() { self.changes()? } else { Vec::new() };
        if changes.is_empty() {
            self.discard_recovery(folder);
            return Ok(());
        }
        let kept = |Output { path, asset, contents }| {
            let (replaces, contents) = (self.files.track(&path)?.checksum, contents.as_deref().map(packed::pack));
            Ok(KeptFile { path, asset, replaces, contents: contents.transpose()? })
        };
        let files = changes.into_iter().map(kept).collect::<Result<_, Problem>>()?;
        let record = Record { version: Record::VERSION, sprite: self.origin.clone(), home: self.home.clone(), files };
        let slot = self.recovery.take().map_or_else(|| Slot::fresh(&folder.join(FOLDER)), Ok)?;
        record.save(&self.recovery.insert(slot).file)
    }

    /// Removes what was kept in `folder`: the user has chosen not to save.
    pub fn discard_recovery(&mut self, folder: &Path) {
        self.recovery.take_if(|slot| slot.file.starts_with(folder)).into_iter().for_each(Slot::clear);
    }

    /// Opens the document that `work` is from. A file that has changed since is a conflict, like any outside change.
    pub fn recover(game: Rc<dyn SpriteGame>, work: &Rescued) -> Result<Self, Problem> {
        let Record { sprite, home, files, .. } = &work.record;
        let output = |file: &KeptFile| {
            let bytes = file.contents.as_ref().map(|text| packed::unpack(text, "zlib", ASSET_LIMIT as usize));
            let contents = bytes.transpose().map_err(|problem| problem.about(work.file.display()))?.map(Arc::from);
            Ok(Output { path: file.path.clone(), asset: file.asset.clone(), contents })
        };
        let outputs = files.iter().map(output).collect::<Result<_, Problem>>()?;
        let mut document = Self::start(game, home, sprite.clone(), outputs)?;
        for file in files {
            let tracked = document.files.track(&file.path)?;
            (tracked.checksum, tracked.stamp) = (file.replaces, None);
        }
        document.recovery = Some(Slot::take(&work.file)?);
        Ok(document)
    }
}
