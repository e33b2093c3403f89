use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fs::File;
use std::io::{Read as _, Seek as _, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use lanthorn_core::problem::{Place, Problem, Problems};

use super::{Access, ArchiveFormat, Bytes, Folder};
use crate::files;

/// Bounds on a scan, in case someone opens a whole disk as a data folder.
const DEPTH_LIMIT: usize = 3;
const FILE_LIMIT: usize = 500_000;

type Index = BTreeMap<String, Range<u64>>;

/// One data folder. Its files are keyed by lower-case relative path.
pub(super) struct Layer {
    pub folder: Folder,
    files: BTreeMap<String, Found>,
}

struct Found {
    path: PathBuf,
    length: u64,
    modified: Option<SystemTime>,
    index: OnceLock<Result<Index, Problem>>,
    mapped: OnceLock<Result<Bytes, Problem>>,
}

impl Layer {
    pub(super) fn scan(folder: &Folder, problems: &Problems) -> Result<Self, Problem> {
        let mut layer = Self { folder: folder.clone(), files: BTreeMap::new() };
        layer.add_files(&folder.root, "", problems)?;
        if layer.files.len() > FILE_LIMIT {
            return Err(Problem::with_file(
                &folder.root,
                format!("holds over {FILE_LIMIT} files; is it a data folder?"),
            ));
        }
        Ok(layer)
    }

    /// Scans again and returns the files that were added, changed or removed.
    pub(super) fn rescan(&mut self, problems: &Problems) -> Vec<String> {
        let fresh = problems.ok(Self::scan(&self.folder, problems)).map(|layer| layer.files).unwrap_or_default();
        let mut old = std::mem::replace(&mut self.files, fresh);
        let mut changed = Vec::new();
        for (key, found) in &mut self.files {
            match old.remove(key) {
                Some(same) if (same.length, same.modified) == (found.length, found.modified) => *found = same,
                _ => changed.push(key.clone()),
            }
        }
        changed.extend(old.into_keys());
        changed
    }

    pub(super) fn length_of(&self, file: &str) -> Option<u64> {
        Some(self.files.get(file)?.length)
    }

    pub(super) fn files_in(&self, folder: &str) -> impl Iterator<Item = &str> + use<'_> {
        let prefix = format!("{folder}/");
        self.files.range(prefix.clone()..).map_while(move |(key, _)| key.strip_prefix(&prefix))
    }

    /// The index of `archive`, if this layer has that file.
    pub(super) fn index(&self, archive: &str, format: ArchiveFormat) -> Option<Result<&Index, Problem>> {
        let found = self.files.get(archive)?;
        let index = found.index.get_or_init(|| {
            let mut file = File::open(&found.path).map_err(|error| files::io_problem(&found.path, &error))?;
            let entries = (format.index)(&mut file).map_err(|problem| problem.about(found.path.display()))?;
            // Reversed, so that the first of two entries with one name wins.
            Ok(entries.into_iter().rev().map(|entry| (entry.name.to_lowercase(), entry.range)).collect())
        });
        Some(index.as_ref().map_err(Problem::clone))
    }

    pub(super) fn read(&self, file: &str, range: Range<u64>) -> Result<Bytes, Problem> {
        let found = &self.files[file];
        let cut_short = || Problem::with_file(&found.path, "the file ends too early").at(Place::Offset(range.start));
        if self.folder.access == Access::Mapped {
            let whole = found.mapped.get_or_init(|| Bytes::map(&found.path)).clone()?;
            return whole.slice(range.start as usize..range.end as usize).ok_or_else(cut_short);
        }
        // Opened for each read, so that no handle of ours stands in the way of another tool's save.
        let mut bytes = vec![0; (range.end - range.start) as usize];
        let mut file = File::open(&found.path).map_err(|error| files::io_problem(&found.path, &error))?;
        file.seek(SeekFrom::Start(range.start)).and_then(|_| file.read_exact(&mut bytes)).map_err(|_| cut_short())?;
        Ok(bytes.into())
    }

    fn add_files(&mut self, folder: &Path, prefix: &str, problems: &Problems) -> Result<(), Problem> {
        for path in files::list(folder)? {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            let Ok(metadata) = path.metadata() else { continue };
            if name.starts_with('.') || self.files.len() > FILE_LIMIT {
                continue;
            }
            if metadata.is_dir() && prefix.matches('/').count() < DEPTH_LIMIT {
                let added = self.add_files(&path, &format!("{prefix}{name}/"), problems);
                problems.ok(added);
            } else if metadata.is_file() {
                match self.files.entry(format!("{prefix}{name}")) {
                    Entry::Occupied(first) => {
                        let cause = format!("ignored: only letter case tells it from {}", first.get().path.display());
                        problems.report(Problem::warning(cause).about(path.display()));
                    }
                    Entry::Vacant(slot) => {
                        let (length, modified) = (metadata.len(), metadata.modified().ok());
                        slot.insert(Found { path, length, modified, index: OnceLock::new(), mapped: OnceLock::new() });
                    }
                }
            }
        }
        Ok(())
    }
}
