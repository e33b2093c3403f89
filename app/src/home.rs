//! The user's own folders, and the files of ours in them.

use std::fs::File;
use std::path::{Path, PathBuf};

use lanthorn_assets::files::{self, Versioned};
use lanthorn_core::problem::{Problem, Problems};
use serde::Serialize;

/// Where settings and generated data are kept.
#[derive(Clone, Debug)]
pub struct Home {
    config: PathBuf,
    cache: PathBuf,
}

impl Home {
    /// The folder that `LANTHORN_HOME` names, or else the system's usual ones.
    pub fn of_user() -> Self {
        if let Some(folder) = std::env::var_os("LANTHORN_HOME").filter(|folder| !folder.is_empty()) {
            let folder = PathBuf::from(folder);
            return Self::new(folder.clone(), folder.join("cache"));
        }
        let ours = |folder: Option<PathBuf>| folder.unwrap_or_else(std::env::temp_dir).join("lanthorn");
        Self::new(ours(dirs::config_dir()), ours(dirs::cache_dir()))
    }

    /// Settings in `config`, and whatever can be made again in `cache`.
    pub fn new(config: PathBuf, cache: PathBuf) -> Self {
        Self { config, cache }
    }

    pub(crate) fn cache(&self) -> &Path {
        &self.cache
    }

    /// One of the user's own files or folders, which need not exist.
    pub(crate) fn own(&self, name: &str) -> PathBuf {
        self.config.join(name)
    }

    /// Where downloads from the server at `address` are kept. Each server has its own, since their maps share numbers.
    pub(crate) fn downloads(&self, address: &str) -> PathBuf {
        self.cache.join("servers").join(folder_name(address))
    }

    /// Where each character's macros, friends and the like are kept. `server` is an address, or the sandbox's name.
    pub(crate) fn characters(&self, server: &str) -> PathBuf {
        self.config.join("characters").join(folder_name(server))
    }

    /// A file in one of the user's folders that is numbered after all those there. The folder need not exist yet.
    pub(crate) fn next_file(&self, folder: &str, extension: &str) -> PathBuf {
        let folder = self.config.join(folder);
        let paths = files::list(&folder).unwrap_or_default();
        let numbers = paths.iter().filter_map(|path| path.file_stem()?.to_str()?.parse::<u32>().ok());
        folder.join(format!("{:04}", u64::from(numbers.max().unwrap_or(0)) + 1)).with_extension(extension)
    }

    pub(crate) fn path_of<T: Stored>(&self) -> PathBuf {
        self.config.join(T::FILE_NAME)
    }

    /// The user's `T`. `None` if there is none yet, or if it cannot be read, which is reported.
    pub(crate) fn load<T: Stored>(&self, problems: &Problems) -> Option<T> {
        let path = Some(self.path_of::<T>()).filter(|path| path.exists())?;
        problems.ok(T::load(&path)
            .map_err(|problem| Problem { cause: format!("{}; using the default", problem.cause), ..problem }))
    }

    /// Saves what `change` makes of the file as it is now, so that another instance's changes are kept.
    ///
    /// A file that cannot be read is copied to `<name>.bak` first, so that nothing is lost.
    pub(crate) fn update<T: Stored>(&self, change: impl FnOnce(Option<T>) -> T) -> Result<T, Problem> {
        let path = self.path_of::<T>();
        let _turn = self.wait_for_turn();
        let stored = T::load(&path).ok();
        if stored.is_none() && path.exists() {
            files::write(&path.with_added_extension("bak"), &files::read(&path, files::TEXT_LIMIT)?)?;
        }
        let changed = change(stored);
        changed.save(&path)?;
        Ok(changed)
    }

    /// Keeps other instances from changing settings until this is dropped. Where there are no locks, nobody waits.
    fn wait_for_turn(&self) -> Option<File> {
        std::fs::create_dir_all(&self.cache).ok()?;
        File::create(self.cache.join("settings.lock")).ok().filter(|file| file.lock().is_ok())
    }
}

fn folder_name(address: &str) -> String {
    address.to_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_")
}

/// A file of which each user has one.
pub(crate) trait Stored: Versioned + Serialize {
    const FILE_NAME: &str;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::GameId;
    use crate::recent::RecentFile;

    #[test]
    fn changes_made_at_the_same_moment_all_survive() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::new(folder.path().into(), folder.path().join("cache"));
        let add = |number: u8| {
            let with_it =
                |all: Option<RecentFile>| all.unwrap_or_default().with(number.to_string().into(), GameId::Ultima);
            home.update(with_it).unwrap();
        };
        std::thread::scope(|scope| (0..8).for_each(|number| _ = scope.spawn(move || add(number))));
        assert_eq!(home.load::<RecentFile>(&Problems::default()).unwrap().list().len(), 8);
    }
}
