//! The files behind a document: noticing outside changes, and saving safely.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use lanthorn_assets::files;
use lanthorn_assets::store::ASSET_LIMIT;
use lanthorn_core::problem::Problem;

const BACKUPS_KEPT: usize = 10;
/// Some file systems give two saves that are this close the same time.
pub(crate) const CLOCK_GRAIN: Duration = Duration::from_secs(2);

/// A file's bytes, or `None` for no file.
pub(crate) type Contents = Option<Arc<[u8]>>;

/// Where saving may write.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SaveRules {
    /// The game's own folder, which is never written.
    pub install: Option<PathBuf>,
    /// The other data folders, which may be written even if they are inside it.
    pub layers: Vec<PathBuf>,
    /// Where the last ten versions of each replaced file are kept.
    pub backups: PathBuf,
}

impl SaveRules {
    /// Writes a file that no document holds, and keeps the version that it replaces.
    pub fn replace(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        self.check(path)?;
        self.back_up(path)?;
        files::write(path, bytes)
    }

    fn check(&self, path: &Path) -> Result<(), Problem> {
        let nearest = nearest_real(path);
        let holds = |folder: &PathBuf| folder.canonicalize().is_ok_and(|folder| nearest.starts_with(folder));
        let is_inner =
            |layer: &&PathBuf| self.install.iter().any(|it| !nearest_real(it).starts_with(nearest_real(layer)));
        if self.install.iter().any(holds) && !self.layers.iter().filter(is_inner).any(holds) {
            return Err(Problem::with_file(path, "part of the install, which is never written; save it elsewhere"));
        }
        // Renaming would replace a read-only file. Windows marks folders read-only to mean something else.
        let folder = if nearest.is_dir() { Some(&*nearest) } else { nearest.parent() };
        let guarded = [Some(&*nearest).filter(|it| it.is_file()), folder.filter(|_| cfg!(unix))];
        match guarded.into_iter().flatten().find(|it| it.metadata().is_ok_and(|it| it.permissions().readonly())) {
            Some(locked) => Err(Problem::with_file(
                locked,
                "is read-only, so nothing was saved; make it writable, or save elsewhere",
            )),
            None => Ok(()),
        }
    }

    fn back_up(&self, path: &Path) -> Result<(), Problem> {
        let Some(old) = read(path)? else { return Ok(()) };
        let (name, whole) = (path.file_name().unwrap_or_default().to_string_lossy(), path.as_os_str());
        let folder = self.backups.join(format!("{name}-{:08x}", crc32fast::hash(whole.as_encoded_bytes())));
        let number_of = |file: &PathBuf| file.file_name()?.to_str()?.split_once('-')?.0.parse::<u32>().ok();
        let earlier = Vec::from_iter(files::list(&folder).into_iter().flatten().filter(|it| number_of(it).is_some()));
        let number = earlier.iter().filter_map(number_of).max().unwrap_or(0).saturating_add(1);
        files::write(&folder.join(format!("{number:06}-{name}")), &old)?;
        for surplus in earlier.iter().rev().skip(BACKUPS_KEPT - 1) {
            fs::remove_file(surplus).ok();
        }
        Ok(())
    }
}

/// The files that a document has looked at.
#[derive(Default)]
pub(crate) struct FileSet(pub BTreeMap<PathBuf, Tracked>);

pub(crate) struct Tracked {
    /// What it held before any edit.
    pub first: Contents,
    /// What it must hold for there to be nothing to save.
    pub saved: Contents,
    /// The checksum of what was on disk when it was last read or written.
    pub checksum: Option<u32>,
    /// While the file has this length and time, it need not be read again.
    pub stamp: Option<(u64, SystemTime)>,
    /// The asset that it overrides.
    pub asset: Option<String>,
    pub is_edited: bool,
}

impl FileSet {
    /// Reads `path`, unless that has been done.
    pub(crate) fn track(&mut self, path: &Path) -> Result<&mut Tracked, Problem> {
        let tracked = match self.0.remove(path) {
            Some(tracked) => tracked,
            None => {
                let (stamp, first) = (stamp_of(path), read(path)?);
                Tracked {
                    checksum: checksum_of(&first),
                    saved: first.clone(),
                    first,
                    stamp,
                    asset: None,
                    is_edited: false,
                }
            }
        };
        Ok(self.0.entry(path.to_owned()).or_insert(tracked))
    }

    /// Those that someone else has changed.
    pub(crate) fn changed_outside(&mut self) -> Result<Vec<PathBuf>, Problem> {
        let mut changed = Vec::new();
        for (path, tracked) in &mut self.0 {
            let stamp = stamp_of(path);
            if stamp.is_some() && stamp == tracked.stamp {
                continue;
            }
            if checksum_of(&read(path)?) == tracked.checksum {
                tracked.stamp = stamp;
            } else {
                changed.push(path.clone());
            }
        }
        Ok(changed)
    }

    /// Takes what is on disk now as what the next save replaces.
    pub(crate) fn accept(&mut self, path: &Path) -> Result<(), Problem> {
        let now = read(path)?;
        self.track(path).map(|tracked| tracked.note(now))
    }

    /// Writes nothing until every file has been allowed and backed up. Each is then replaced in one step.
    pub(crate) fn save(&mut self, changes: &[(PathBuf, Contents)], rules: &SaveRules) -> Result<Vec<PathBuf>, Problem> {
        changes.iter().try_for_each(|(path, _)| rules.check(path))?;
        changes.iter().try_for_each(|(path, _)| rules.back_up(path))?;
        for (path, contents) in changes {
            let tracked = self.track(path)?;
            match contents {
                // Through a link, not over it.
                Some(bytes) => files::write(&path.canonicalize().unwrap_or(path.clone()), bytes)?,
                None => fs::remove_file(path).map_err(|error| files::io_problem(path, &error))?,
            }
            tracked.note(contents.clone());
        }
        Ok(changes.iter().map(|(path, _)| path.clone()).collect())
    }
}

impl Tracked {
    fn note(&mut self, on_disk: Contents) {
        (self.checksum, self.stamp, self.saved) = (checksum_of(&on_disk), None, on_disk);
    }
}

fn read(path: &Path) -> Result<Contents, Problem> {
    path.exists().then(|| files::read(path, ASSET_LIMIT).map(Arc::from)).transpose()
}

fn checksum_of(contents: &Contents) -> Option<u32> {
    contents.as_deref().map(crc32fast::hash)
}

fn stamp_of(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = path.metadata().ok()?;
    let time = metadata.modified().ok().filter(|time| time.elapsed().is_ok_and(|age| age > CLOCK_GRAIN))?;
    Some((metadata.len(), time))
}

/// `path`, or the nearest folder around it that exists, with links followed.
fn nearest_real(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_default();
    absolute.ancestors().find_map(|path| path.canonicalize().ok()).unwrap_or_default()
}
