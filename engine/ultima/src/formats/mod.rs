//! Readers and writers for the MUL files, and where they let a player walk. Numbers in them are little-endian.

pub mod anim;
pub mod animdata;
pub(crate) mod animinfo;
pub mod art;
pub mod blacklist;
pub mod block;
mod fields;
pub mod hues;
pub(crate) mod radar;
pub mod records;
mod terrain;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod tiledata;
pub mod verdata;
pub mod walk;

use std::path::Path;

use lanthorn_assets::cache::Loader;
use lanthorn_assets::files::join_any_case;
use lanthorn_assets::store::{ArchiveFormat, Bytes, Detached, Store};
use lanthorn_core::problem::Problem;

use self::records::Pair;
pub use self::terrain::{LandHeights, Terrain};

/// The game has no archives: an install is a folder of files.
pub const ARCHIVES: ArchiveFormat = ArchiveFormat {
    extension: ".uop",
    index: |_| Err(Problem::error("a package of a later client; convert it to MUL files first")),
    names: &[],
    packs: &[],
};

/// Where the files come from.
pub trait Files {
    /// The file called `name`.
    fn detach(&mut self, name: &str) -> Result<Detached, Problem>;

    /// Whether there is such a file.
    fn contains(&mut self, name: &str) -> bool;
}

impl Files for &Store {
    fn detach(&mut self, name: &str) -> Result<Detached, Problem> {
        Store::detach(self, name)
    }

    fn contains(&mut self, name: &str) -> bool {
        Store::contains(self, name)
    }
}

/// A store's files, with the map at a path and its statics in place of the store's own.
pub struct WithMap<'a> {
    /// The rest.
    pub store: &'a Store,
    /// The map's file, under any name.
    pub map: &'a Path,
}

impl Files for WithMap<'_> {
    fn detach(&mut self, name: &str) -> Result<Detached, Problem> {
        let (folder, own) = (self.map.parent().unwrap_or(self.map), self.map.file_name().unwrap_or_default());
        let [index, data] = block::statics_beside(&own.to_string_lossy());
        let path = match name {
            block::MAP_FILE => self.map.to_owned(),
            _ if name == Pair::STATICS.index => join_any_case(folder, &index),
            _ if name == Pair::STATICS.data => join_any_case(folder, &data),
            _ => return self.store.detach(name),
        };
        // A map need have no statics.
        let bytes = if name == block::MAP_FILE || path.exists() { Bytes::map(&path)? } else { Vec::new().into() };
        Ok(Detached::in_memory(&path.display().to_string(), bytes))
    }

    fn contains(&mut self, name: &str) -> bool {
        self.store.contains(name)
    }
}

impl Files for Loader<'_> {
    fn detach(&mut self, name: &str) -> Result<Detached, Problem> {
        Loader::detach(self, name)
    }

    fn contains(&mut self, name: &str) -> bool {
        Loader::contains(self, name)
    }
}
