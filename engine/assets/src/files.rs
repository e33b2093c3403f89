//! Reading and writing whole files safely.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read as _, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use lanthorn_core::problem::{Place, Problem};
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::{NamedTempFile, TempPath};

/// The largest text file that is read.
pub const TEXT_LIMIT: u64 = 16 << 20;
/// A virus scanner or an indexer holds a file for a moment, during which it cannot be replaced.
const RENAME_WAITS_MS: [u64; 4] = [5, 20, 75, 200];

/// Reads a file of at most `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| match file.metadata()? {
        known if known.is_file() && known.len() > limit => Ok(known.len()),
        // A pipe does not know its length, and a file can grow.
        known => {
            bytes.try_reserve_exact(known.len().min(limit) as usize)?;
            Ok(file.take(limit + 1).read_to_end(&mut bytes)? as u64)
        }
    });
    if read.map_err(|error| io_problem(path, &error))? > limit {
        return Err(Problem::with_file(path, format!("larger than the limit of {limit} bytes")));
    }
    Ok(bytes)
}

/// Reads text that a person may have saved: UTF-8, or UTF-16 with a byte order mark. Lines may end in CR alone.
pub fn read_text(path: &Path) -> Result<String, Problem> {
    text_of(&read(path, TEXT_LIMIT)?).map_err(|problem| problem.about(path.display()))
}

/// As [`read_text`], for a file that has been read already.
pub fn text_of(bytes: &[u8]) -> Result<String, Problem> {
    if bytes.len() as u64 > TEXT_LIMIT {
        return Err(Problem::error(format!("larger than the limit of {TEXT_LIMIT} bytes")));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let line = text.split('\u{fffd}').next().unwrap_or_default().split('\n').count();
        return Err(Problem::error("not UTF-8 text; save it as UTF-8").at(Place::Line(line)));
    }
    Ok(if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") })
}

/// Replaces a file in one step, so that a crash leaves the old one or the new one. Creates its folder.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    write_with(path, |out| out.write_all(bytes))
}

/// The same, with what `fill` writes. If that fails, nothing changes and nothing is left behind.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Problem> {
    let replace = || {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut out = BufWriter::new(stand_in_for(path, folder)?);
        fill(&mut out)?;
        let file = out.into_inner().map_err(io::IntoInnerError::into_error)?;
        file.as_file().sync_all()?;
        rename_patiently(file.into_temp_path(), path, |wait| std::thread::sleep(Duration::from_millis(wait)))?;
        // This makes the rename outlast a loss of power, on the systems that can open a folder.
        File::open(folder).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    };
    replace().map_err(|error: io::Error| Problem::with_file(path, format!("cannot be written: {error}")))
}

/// A hidden file in `folder`, with the owner and the permissions that `path` has or would get.
fn stand_in_for(path: &Path, folder: &Path) -> io::Result<NamedTempFile> {
    let file = tempfile::Builder::new().prefix(".saving-").make_in(folder, |name| File::create_new(name))?;
    #[cfg(unix)]
    if let Some(old) = path.metadata().ok().filter(fs::Metadata::is_file) {
        use std::os::unix::fs::{MetadataExt as _, fchown};
        // Not every user and file system may.
        fchown(file.as_file(), Some(old.uid()), Some(old.gid())).ok();
        file.as_file().set_permissions(old.permissions()).ok();
    }
    #[cfg(not(unix))]
    let _ = path;
    Ok(file)
}

pub(crate) fn rename_patiently(mut file: TempPath, path: &Path, mut pause: impl FnMut(u64)) -> io::Result<()> {
    for wait in RENAME_WAITS_MS {
        let Err(refusal) = file.persist(path) else { return Ok(()) };
        file = refusal.path;
        pause(wait);
    }
    Ok(file.persist(path)?)
}

/// The entries of a folder, sorted by name.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|error| io_problem(folder, &error))?;
    paths.sort();
    Ok(paths)
}

/// `root` joined with `relative`, where each part of `relative` may be in any letter case on disk.
pub fn join_any_case(root: &Path, relative: &str) -> PathBuf {
    relative.split('/').fold(root.to_owned(), |folder, name| {
        let exact = folder.join(name);
        if exact.exists() {
            return exact;
        }
        let is_match = |path: &PathBuf| path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name));
        list(&folder).unwrap_or_default().into_iter().find(is_match).unwrap_or(exact)
    })
}

/// Whether `name` stays inside the folder that it is written to, on every system.
pub fn is_plain_name(name: &str) -> bool {
    let is_special = |letter: char| letter.is_control() || matches!(letter, '/' | '\\' | ':');
    !name.trim_matches(['.', ' ']).is_empty() && !name.contains(is_special) && !is_device(name)
}

/// Windows takes these names for devices, in any folder and with any extension.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim().to_ascii_uppercase();
    let is_port = matches!(stem.as_bytes(), [b'C', b'O', b'M', b'0'..=b'9'] | [b'L', b'P', b'T', b'0'..=b'9']);
    is_port || ["CON", "CONIN$", "CONOUT$", "PRN", "AUX", "NUL"].contains(&stem.as_str())
}

/// Words an I/O error for the user.
pub fn io_problem(path: &Path, error: &io::Error) -> Problem {
    match error.kind() {
        ErrorKind::NotFound => Problem::with_file(path, "no such file or folder"),
        ErrorKind::NotADirectory => Problem::with_file(path, "not a folder"),
        ErrorKind::IsADirectory => Problem::with_file(path, "a folder, where a file is needed"),
        _ => Problem::with_file(path, error),
    }
}

/// A RON format of ours. Its top level has a `version` field.
pub trait Versioned: DeserializeOwned {
    /// The newest version that this build reads, and the one that it writes.
    const VERSION: u32;

    /// Reads one from text, refusing a newer version before any of its fields can be misread.
    fn from_ron(text: &str) -> Result<Self, Problem> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }

        match ron_options().from_str(text) {
            Ok(Header { version }) if version > Self::VERSION => Err(Problem::error(format!(
                "written by a newer Lanthorn (format version {version}; this one reads up to {})",
                Self::VERSION
            ))),
            _ => ron_options().from_str(text).map_err(|error| {
                let problem = match error.code {
                    // The library's own words for these are meant for a programmer.
                    _ if text.trim().is_empty() => Problem::error("the file is empty"),
                    ron::Error::ExceededRecursionLimit => Problem::error("nested too deeply"),
                    cause => Problem::error(cause),
                };
                problem.at(Place::LineColumn(error.span.start.line, error.span.start.col))
            }),
        }
    }

    /// Reads one from a file.
    fn load(path: &Path) -> Result<Self, Problem> {
        Self::from_ron(&read_text(path)?).map_err(|problem| problem.about(path.display()))
    }

    /// Writes it to a file, atomically.
    fn save(&self, path: &Path) -> Result<(), Problem>
    where
        Self: Serialize,
    {
        let text = ron_options().to_string_pretty(self, ron::ser::PrettyConfig::new().compact_arrays(true));
        write(path, (text.map_err(|error| Problem::with_file(path, error))? + "\n").as_bytes())
    }
}

fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}
