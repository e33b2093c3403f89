//! Data folders and packs stacked in layers, and read by path.
//!
//! A path such as `seo.dat/tilea.bmp` names an entry of an archive, or a file in a folder named like the archive
//! (`seo/`). Names match in any letter case. Nothing here writes.

mod bytes;
mod detached;
mod holdings;
mod layer;
mod watch;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::ops::Range;
use std::path::{Path, PathBuf};

use lanthorn_core::problem::{Problem, Problems};

pub use self::bytes::Bytes;
pub use self::detached::Detached;
pub(crate) use self::holdings::LayerFile;
pub use self::holdings::{Form, Holding, Winner};
use self::layer::Layer;
use self::watch::Watch;
use crate::interchange::isoa;

/// The largest asset that is read whole.
pub const ASSET_LIMIT: u64 = 256 << 20;

/// A file named as an asset with this added hides the asset in the layers beneath.
pub const REMOVED: &str = ".removed";

/// Stands for every file among the paths that an asset was read from.
pub(crate) const ANY_PATH: &str = "*";

/// How a game's archives are recognised and indexed.
#[derive(Clone, Copy)]
pub struct ArchiveFormat {
    /// In lower case, with its dot.
    pub extension: &'static str,
    /// Reads the index, and no more.
    pub index: fn(&mut File) -> Result<Vec<ArchiveEntry>, Problem>,
    /// The archives of an install, in lower case. A folder acts as one of these even where the archive is missing.
    pub names: &'static [&'static str],
    /// The game's own kinds of pack. Every game has `.isoa` besides.
    pub packs: &'static [PackFormat],
}

impl ArchiveFormat {
    /// The kind of pack that the file at `path` is named as.
    pub fn pack_at(&self, path: &Path) -> Option<PackFormat> {
        let name = path.to_string_lossy().to_lowercase();
        self.packs.iter().chain([&isoa::LAYER]).copied().find(|pack| name.ends_with(pack.extension) && !path.is_dir())
    }
}

/// A kind of file that can be a layer.
#[derive(Clone, Copy)]
pub struct PackFormat {
    /// In lower case, with its dot.
    pub extension: &'static str,
    /// The files that a folder with the same effect would hold.
    pub unpack: fn(&[u8]) -> Result<Vec<PackedFile>, Problem>,
}

/// A relative path, and the contents.
pub type PackedFile = (String, Bytes);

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

/// A folder, or a pack, to use as a layer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folder {
    /// Where it is.
    pub root: PathBuf,
    /// How it is read.
    pub access: Access,
}

/// A layer, as a list of them shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayerInfo<'a> {
    /// The folder or the pack.
    pub root: &'a Path,
    /// Whether it is a pack.
    pub is_pack: bool,
    /// Whether it is switched on.
    pub is_enabled: bool,
}

/// Where an asset's bytes are.
struct Location {
    layer: usize,
    file: String,
    range: Range<u64>,
}

/// The layers. A later one wins.
pub struct Store {
    format: ArchiveFormat,
    layers: Vec<Layer>,
    /// Set where the top layer is the folder around some file: the archive there that the file is in, or nothing.
    neighbours: Option<String>,
    /// Edits that no file holds yet, over all the layers, by lower-case path.
    pub(crate) unsaved: BTreeMap<String, Bytes>,
    watch: Watch,
    problems: Problems,
}

impl Store {
    /// Lists the files of `folders`. An archive's index is read when it is first needed.
    pub fn open(folders: &[Folder], format: ArchiveFormat, problems: &Problems) -> Result<Self, Problem> {
        let layers = folders.iter().map(|folder| Layer::scan(folder, format, problems)).collect::<Result<_, _>>()?;
        let watched = folders.iter().filter(|folder| folder.access == Access::Watched);
        let watch = Watch::start(watched.map(|folder| folder.root.as_path()), problems);
        Ok(Self { format, layers, neighbours: None, unsaved: BTreeMap::new(), watch, problems: problems.clone() })
    }

    /// A store of one of the layers, as it is now.
    pub fn alone(&self, layer: usize) -> Result<Self, Problem> {
        Self::open(self.layers.get(layer).map(|layer| layer.folder.clone()).as_slice(), self.format, &self.problems)
    }

    /// Opens, on any thread, another store of the layers that are switched on. It has nothing that is unsaved.
    pub fn reopener(&self) -> impl FnOnce(&Problems) -> Result<Self, Problem> + Send + use<> {
        let (folders, format) = (Vec::from_iter(self.layers_up_to(None).map(|(_, it)| it.folder.clone())), self.format);
        move |problems| Self::open(&folders, format, problems)
    }

    /// The path of each file in the layers over the bottom one, as far as they are switched on.
    pub fn overriding_files(&self) -> impl Iterator<Item = &str> {
        let upper = self.layers_up_to(None).filter(|(number, _)| *number > 0);
        upper.flat_map(|(_, layer)| layer.files()).map(|(file, _)| file)
    }

    /// Puts what lies around one file on top, for commands that end at once. `place` is the file's folder or archive.
    /// Whatever is in it answers to its name in any archive.
    #[must_use]
    pub fn around(mut self, place: &Path) -> Self {
        let archive = place.file_name().filter(|_| place.is_file());
        let folder = archive.and(place.parent()).unwrap_or(place);
        self.layers.push(Layer::shallow(&Path::new(".").join(folder), self.format));
        self.neighbours = Some(archive.unwrap_or_default().to_string_lossy().to_lowercase());
        self
    }

    /// The layers that are folders and are switched on, bottom first.
    pub fn roots(&self) -> impl Iterator<Item = &Path> {
        self.layers().filter(|layer| layer.is_enabled && !layer.is_pack).map(|layer| layer.root)
    }

    /// All the layers, bottom first. Elsewhere a layer is named by its place here.
    pub fn layers(&self) -> impl Iterator<Item = LayerInfo<'_>> {
        self.layers.iter().map(|layer| LayerInfo {
            root: &layer.folder.root,
            is_pack: layer.pack.is_some(),
            is_enabled: layer.is_enabled,
        })
    }

    /// Whether some layer has a file or an archive entry at `path`.
    pub fn contains(&self, path: &str) -> bool {
        self.unsaved_at(path).is_some() || self.find(path, None).is_ok()
    }

    /// The layer that has the asset at `path`. An unsaved edit is above them all.
    pub fn layer_of(&self, path: &str) -> Option<usize> {
        self.unsaved_at(path).map(|_| usize::MAX).or_else(|| Some(self.find(path, None).ok()?.layer))
    }

    /// The whole asset at `path`.
    pub fn read(&self, path: &str) -> Result<Bytes, Problem> {
        self.read_part(path, 0..u64::MAX)
    }

    /// As much of `part` as the asset at `path` has.
    pub fn read_part(&self, path: &str, part: Range<u64>) -> Result<Bytes, Problem> {
        self.read_below(path, part, None)
    }

    /// As [`Self::read_part`], without the layers above `top`.
    pub fn read_below(&self, path: &str, part: Range<u64>, top: Option<usize>) -> Result<Bytes, Problem> {
        if let Some(bytes) = self.unsaved_at(path).filter(|_| top.is_none()) {
            let [start, end] = [part.start, part.end.max(part.start)].map(|at| at.min(bytes.len() as u64) as usize);
            return bytes.slice(start..end).ok_or_else(|| missing(path));
        }
        let Location { layer, file, range } = self.find(path, top)?;
        let within = |offset: u64| range.start.saturating_add(offset).min(range.end);
        self.layers[layer].read(&file, within(part.start)..within(part.end.max(part.start)))
    }

    /// The asset at `path`, to be read in parts on any thread.
    pub fn detach(&self, path: &str) -> Result<Detached, Problem> {
        if let Some(bytes) = self.unsaved_at(path) {
            return Ok(Detached::in_memory(path, bytes.clone()));
        }
        let Location { layer, file, range } = self.find(path, None)?;
        self.layers[layer].detach(path, &file, range)
    }

    /// The lower-case names in `archive`, from every layer.
    pub fn names_in(&self, archive: &str) -> Result<BTreeSet<String>, Problem> {
        let archive = archive.to_lowercase();
        let mut names = BTreeSet::new();
        for (_, layer) in self.layers_up_to(None) {
            let (markers, loose): (Vec<_>, Vec<_>) =
                layer.files_in(&self.as_folder(&archive)).partition(|name| name.ends_with(REMOVED));
            for name in markers.iter().filter_map(|marker| marker.strip_suffix(REMOVED)) {
                names.remove(name);
            }
            names.extend(loose.into_iter().map(str::to_owned));
            if let Some(index) = layer.index(&archive, self.format) {
                names.extend(index?.keys().cloned());
            }
        }
        if names.is_empty() && !self.contains(&archive) {
            return Err(missing(&archive));
        }
        Ok(names)
    }

    /// The lower-case paths of the edits that no file holds yet.
    pub fn unsaved_paths(&self) -> impl Iterator<Item = &str> {
        self.unsaved.keys().map(String::as_str)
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
        if self.watch.take_settled() { self.rescan() } else { Vec::new() }
    }

    /// As [`Self::refresh`], without waiting for the watcher.
    pub(crate) fn rescan(&mut self) -> Vec<String> {
        let watched = self.layers.iter_mut().filter(|layer| layer.folder.access == Access::Watched);
        watched.flat_map(|layer| layer.rescan(self.format, &self.problems)).collect()
    }

    pub(crate) fn set_enabled(&mut self, layer: usize, is_enabled: bool) {
        self.layers.get_mut(layer).into_iter().for_each(|layer| layer.is_enabled = is_enabled);
    }

    /// A test for whether a change to `files` can change what is read, listed or repainted at a path.
    pub(crate) fn affected_by(&self, files: &[String]) -> impl Fn(&str) -> bool + use<'_> {
        let repainted = files.iter().filter_map(|file| Some(crate::repaint::target_of(file)?.0));
        let files = files.iter().map(|file| file.strip_suffix(REMOVED).unwrap_or(file)).chain(repainted);
        let changed: BTreeSet<String> = files.map(|file| self.as_folder(file) + "/").collect();
        move |path| {
            if path == ANY_PATH {
                return true;
            }
            let path = self.as_folder(&path.to_lowercase()) + "/";
            let is_inside_one = path.match_indices('/').any(|(slash, _)| changed.contains(&path[..=slash]));
            is_inside_one || changed.range(path.clone()..).next().is_some_and(|file| file.starts_with(&path))
        }
    }

    /// The layers that are switched on, with their numbers.
    fn layers_up_to(&self, top: Option<usize>) -> impl DoubleEndedIterator<Item = (usize, &Layer)> {
        let is_shown =
            move |(number, layer): &(usize, &Layer)| layer.is_enabled && top.is_none_or(|top| *number <= top);
        self.layers.iter().enumerate().filter(is_shown)
    }

    fn unsaved_at(&self, path: &str) -> Option<&Bytes> {
        self.unsaved.iter().find(|(known, _)| known.eq_ignore_ascii_case(path)).map(|(_, bytes)| bytes)
    }

    fn find(&self, path: &str, top: Option<usize>) -> Result<Location, Problem> {
        let key = path.to_lowercase().replace('\\', "/");
        if let Some(found) = self.find_neighbour(&key) {
            return Ok(found);
        }
        let in_archive = self.split_at_archive(&key);
        let loose = if in_archive.is_some() { self.as_folder(&key) } else { key.clone() };
        let mut has_archive = false;
        for (number, layer) in self.layers_up_to(top).rev() {
            if let Some(length) = layer.length_of(&loose) {
                return Ok(Location { layer: number, file: loose, range: 0..length });
            }
            if let Some((archive, entry)) = in_archive
                && let Some(index) = layer.index(archive, self.format)
            {
                has_archive = true;
                if let Some(range) = index?.get(entry) {
                    return Ok(Location { layer: number, file: archive.to_owned(), range: range.clone() });
                }
            }
            if layer.removes(&loose) {
                return Err(missing(&key));
            }
        }
        // A missing archive is one problem, not one for each entry that was wanted from it.
        let has_folder = |archive| {
            self.layers_up_to(top).any(|(_, layer)| layer.files_in(&self.as_folder(archive)).next().is_some())
        };
        Err(missing(match in_archive {
            Some((archive, _)) if !has_archive && !has_folder(archive) => archive,
            _ => &key,
        }))
    }

    fn find_neighbour(&self, key: &str) -> Option<Location> {
        let (archive, name) = (self.neighbours.as_ref()?, key.rsplit('/').next()?);
        let (number, layer) = self.layers.iter().enumerate().next_back()?;
        let in_archive = || Some((archive.as_str(), layer.index(archive, self.format)?.ok()?.get(name)?.clone()));
        let (file, range) = in_archive().or_else(|| Some((name, 0..layer.length_of(name)?)))?;
        Some(Location { layer: number, file: file.to_owned(), range })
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
