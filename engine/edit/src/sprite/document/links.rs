//! Importing, and following the file that was imported as another program saves it again.

use std::path::{Path, PathBuf};

use lanthorn_assets::files;
use lanthorn_core::problem::Problem;

use super::SpriteDocument;
use crate::files::FileSet;
use crate::sprite::{Import, Source};

/// Where a sheet's frames come from.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Link {
    pub source: PathBuf,
    pub import: Import,
    /// That of the source when it was last taken in.
    pub checksum: u32,
}

/// A source as it was last seen. Undoing does not change it, so a save that was undone is not taken in again.
#[derive(Default)]
pub(super) struct Watch {
    files: FileSet,
    source: PathBuf,
    checksum: Option<u32>,
}

impl Watch {
    /// That of the file, or of all the files in the folder. `None` while it cannot be read.
    fn checksum_of(&mut self, source: &Path) -> Option<u32> {
        let mut paths = if source.is_dir() { files::list(source).ok()? } else { vec![source.to_owned()] };
        paths.retain(|path| path.is_file());
        let changed = self.files.changed_outside().ok()?;
        self.files.0.retain(|path, _| paths.contains(path) && !changed.contains(path));
        let mut hasher = crc32fast::Hasher::new();
        for path in &paths {
            hasher.update(&self.files.track(path).ok()?.checksum?.to_le_bytes());
        }
        (!paths.is_empty()).then(|| hasher.finalize())
    }
}

/// What became of a linked file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkNews {
    /// It was saved again, and has been taken in as a step.
    Taken {
        /// The file or folder.
        source: PathBuf,
        /// What was lost on the way.
        warnings: Vec<Problem>,
    },
    /// It cannot be read as it is now. The last good picture stays.
    Broken(Problem),
}

impl SpriteDocument {
    /// Does what [`Source::preview`] shows, as one step. If `is_linked`, [`Self::follow_links`] does it again whenever
    /// the source is saved.
    pub fn import(&mut self, source: &Source, import: &Import, is_linked: bool) -> Result<(), Problem> {
        let name = format!("Import {}", source.path().file_name().unwrap_or_default().display());
        if !is_linked {
            return self.take_in(&name, self.front, source, import, None).map(drop);
        }
        // The file may have been saved since it was read for the preview.
        let mut watch = Watch { source: source.path().to_owned(), ..Watch::default() };
        let (checksum, fresh) = (watch.checksum_of(source.path()), Source::read(source.path()).ok());
        self.take_in(&name, self.front, fresh.as_ref().unwrap_or(source), import, Some(checksum.unwrap_or(0)))?;
        self.watches.insert(self.front, Watch { checksum, ..watch });
        Ok(())
    }

    /// The file or folder that the sheet in front follows.
    pub fn link(&self) -> Option<&Path> {
        self.history.now().links[self.front].as_ref().map(|link| link.source.as_path())
    }

    /// Stops following it.
    pub fn unlink(&mut self) {
        let front = self.front;
        self.edit_draft("Unlink", |draft| draft.links[front] = None);
    }

    /// The files and folders that [`Self::check_outside`] and [`Self::follow_links`] look at.
    pub fn watched_files(&self) -> impl Iterator<Item = &Path> {
        let links = self.history.now().links.iter().flatten().map(|link| &link.source);
        let in_links = self.watches.values().flat_map(|watch| watch.files.0.keys());
        self.files.0.keys().chain(links).chain(in_links).map(PathBuf::as_path)
    }

    /// Takes in the linked files that have changed. Anchors that were moved here stay where they are.
    pub fn follow_links(&mut self) -> Vec<LinkNews> {
        if self.history.is_in_gesture() {
            return Vec::new();
        }
        let links = self.history.now().links.clone().into_iter().enumerate();
        links.filter_map(|(sheet, link)| self.follow(sheet, link?)).collect()
    }

    fn follow(&mut self, sheet: usize, Link { source, import, checksum }: Link) -> Option<LinkNews> {
        let watch = self.watches.entry(sheet).or_default();
        if watch.source != source {
            *watch = Watch { source: source.clone(), checksum: Some(checksum), files: FileSet::default() };
        }
        let now = watch.checksum_of(&source);
        if std::mem::replace(&mut watch.checksum, now) == now {
            return None;
        }
        let name = format!("Follow {}", source.file_name().unwrap_or_default().display());
        let taken =
            Source::read(&source).and_then(|read| self.take_in(&name, sheet, &read, &import, Some(now.unwrap_or(0))));
        Some(taken.map_or_else(LinkNews::Broken, |warnings| LinkNews::Taken { source, warnings }))
    }

    /// With the source's `checksum`, the sheet is linked to it. Returns the warnings.
    fn take_in(
        &mut self,
        name: &str,
        sheet: usize,
        source: &Source,
        import: &Import,
        checksum: Option<u32>,
    ) -> Result<Vec<Problem>, Problem> {
        let mut sprites = self.history.now().sprites.clone();
        let imported = source.preview(&sprites[sheet], import)?;
        sprites[sheet] = imported.sprite;
        let mut facings = Vec::new();
        for frame in imported.frames.clone().filter(|_| import.spreads) {
            let facing = self.sheets[sheet].file.pose(&sprites[sheet], frame).map(|pose| pose.facing);
            if !facings.contains(&facing) && !sprites[sheet].frames[frame].rect.is_empty() {
                facings.push(facing);
                let is_bare = |(other, number)| {
                    other != sheet || !imported.frames.contains(&number) || {
                        imported.before[number - imported.frames.start].image().drawn_bounds().is_empty()
                    }
                };
                self.spread_in(&mut sprites, (sheet, frame), is_bare);
            }
        }
        let import = Import { corner: imported.corner, ..import.clone() };
        let link = checksum.map(|checksum| Link { source: source.path().to_owned(), import, checksum });
        self.edit_draft(name, |draft| {
            draft.sprites = sprites;
            draft.links[sheet] = link.or(draft.links[sheet].take());
        });
        Ok(imported.warnings)
    }
}
