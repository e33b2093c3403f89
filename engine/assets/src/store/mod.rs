//! Data folders stacked in layers, and read by path.
//!
//! A path such as `seo.dat/tilea.bmp` names an entry of an archive, or a file in a folder named like the archive
//! (`seo/`). Names match in any letter case. Nothing here writes.

mod bytes;
mod layer;
mod watch;

use std::collections::BTreeSet;
use std::fs::File;
use std::ops::Range;
use std::path::{Path, PathBuf};

use lanthorn_core::problem::{Problem, Problems};

pub use self::bytes::Bytes;
use self::layer::Layer;
use self::watch::Watch;

/// The largest asset that is read whole.
pub const ASSET_LIMIT: u64 = 256 << 20;

/// How a game's archives are recognised and indexed.
#[derive(Clone, Copy)]
pub struct ArchiveFormat {
    /// In lower case, with its dot.
    pub extension: &'static str,
    /// Reads the index, and no more.
    pub index: fn(&mut File) -> Result<Vec<ArchiveEntry>, Problem>,
}

/// A row of an archive's index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArchiveEntry {
    /// The entry's name, in any letter case.
    pub name: String,
    /// Where its bytes are in the archive.
    pub range: Range<u64>,
}

/// How the files of a layer are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Memory-mapped: for our own files, and for commands that end at once.
    Mapped,
    /// Read by position and watched for changes. Other tools rewrite archives in place, which would kill a process
    /// that had them mapped.
    Watched,
}

/// A folder to use as a layer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folder {
    /// Where it is.
    pub root: PathBuf,
    /// How it is read.
    pub access: Access,
}

/// The layers. A later one wins.
pub struct Store {
    format: ArchiveFormat,
    layers: Vec<Layer>,
    watch: Watch,
    problems: Problems,
}

impl Store {
    /// Lists the files of `folders`. An archive's index is read when it is first needed.
    pub fn open(folders: &[Folder], format: ArchiveFormat, problems: &Problems) -> Result<Self, Problem> {
        let layers = folders.iter().map(|folder| Layer::scan(folder, problems)).collect::<Result<_, _>>()?;
        let watched = folders.iter().filter(|folder| folder.access == Access::Watched);
        let watch = Watch::start(watched.map(|folder| folder.root.as_path()), problems);
        Ok(Self { format, layers, watch, problems: problems.clone() })
    }

    /// The layers' folders, bottom first.
    pub fn roots(&self) -> impl Iterator<Item = &Path> {
        self.layers.iter().map(|layer| layer.folder.root.as_path())
    }

    /// Whether some layer has a file or an archive entry at `path`.
    pub fn contains(&self, path: &str) -> bool {
        self.find(path).is_ok()
    }

    /// The whole asset at `path`.
    pub fn read(&self, path: &str) -> Result<Bytes, Problem> {
        let (layer, file, range) = self.find(path)?;
        if range.end - range.start > ASSET_LIMIT {
            return Err(Problem::error(format!("larger than the limit of {ASSET_LIMIT} bytes")).about(path));
        }
        layer.read(&file, range)
    }

    /// As much of `part` as the asset at `path` has.
    pub fn read_part(&self, path: &str, part: Range<u64>) -> Result<Bytes, Problem> {
        let (layer, file, whole) = self.find(path)?;
        let within = |offset: u64| whole.start.saturating_add(offset).min(whole.end);
        layer.read(&file, within(part.start)..within(part.end.max(part.start)))
    }

    /// The lower-case names in `archive`, from every layer.
    pub fn names_in(&self, archive: &str) -> Result<BTreeSet<String>, Problem> {
        let archive = archive.to_lowercase();
        let mut names = BTreeSet::new();
        for layer in &self.layers {
            names.extend(layer.files_in(&self.as_folder(&archive)).map(str::to_owned));
            if let Some(index) = layer.index(&archive, self.format) {
                names.extend(index?.keys().cloned());
            }
        }
        if names.is_empty() && !self.contains(&archive) {
            return Err(missing(&archive));
        }
        Ok(names)
    }

    /// Calls `wake`, from another thread, whenever a watched file changes.
    pub fn on_change(&self, wake: impl Fn() + Send + 'static) {
        self.watch.on_change(wake);
    }

    /// Whether a change has been seen that [`Self::refresh`] has yet to take in.
    pub fn is_changing(&self) -> bool {
        self.watch.is_pending()
    }

    /// Lists the watched folders again, once changes to them have settled. Returns the files that differ.
    pub(crate) fn refresh(&mut self) -> Vec<String> {
        if !self.watch.take_settled() {
            return Vec::new();
        }
        let watched = self.layers.iter_mut().filter(|layer| layer.folder.access == Access::Watched);
        watched.flat_map(|layer| layer.rescan(&self.problems)).collect()
    }

    /// Whether a change to `file` can change what is read or listed at `path`.
    pub(crate) fn affects(&self, file: &str, path: &str) -> bool {
        let (file, path) = (self.as_folder(file) + "/", self.as_folder(&path.to_lowercase()) + "/");
        file.starts_with(&path) || path.starts_with(&file)
    }

    /// The winning layer, its file, and the bytes of that file.
    fn find(&self, path: &str) -> Result<(&Layer, String, Range<u64>), Problem> {
        let key = path.to_lowercase().replace('\\', "/");
        let in_archive = self.split_at_archive(&key);
        let loose = if in_archive.is_some() { self.as_folder(&key) } else { key.clone() };
        let mut has_archive = false;
        for layer in self.layers.iter().rev() {
            if let Some(length) = layer.length_of(&loose) {
                return Ok((layer, loose, 0..length));
            }
            if let Some((archive, entry)) = in_archive
                && let Some(index) = layer.index(archive, self.format)
            {
                has_archive = true;
                if let Some(range) = index?.get(entry) {
                    return Ok((layer, archive.to_owned(), range.clone()));
                }
            }
        }
        // A missing archive is one problem, not one for each entry that was wanted from it.
        let has_folder = |archive| self.layers.iter().any(|layer| layer.files_in(&self.as_folder(archive)).count() > 0);
        Err(missing(match in_archive {
            Some((archive, _)) if !has_archive && !has_folder(archive) => archive,
            _ => &key,
        }))
    }

    fn split_at_archive<'a>(&self, path: &'a str) -> Option<(&'a str, &'a str)> {
        let ends = path.match_indices('/').map(|(slash, _)| (&path[..slash], &path[slash + 1..]));
        ends.into_iter().find(|(archive, _)| archive.ends_with(self.format.extension))
    }

    /// `seo.dat/x` as `seo/x`, and `seo.dat` as `seo`.
    fn as_folder(&self, path: &str) -> String {
        let stem = |archive: &str| archive.strip_suffix(self.format.extension).unwrap_or(archive).to_owned();
        match self.split_at_archive(path) {
            Some((archive, entry)) => format!("{}/{entry}", stem(archive)),
            None => stem(path),
        }
    }
}

fn missing(path: &str) -> Problem {
    Problem::warning("not in any data folder").about(path)
}
