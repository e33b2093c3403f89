//! The layouts that the user has named: a file each, so that they can be shared and two instances cannot clash.

use std::path::PathBuf;

use lanthorn_assets::files::{self, Versioned as _};
use lanthorn_core::problem::Problem;

use super::layout::Layout;
use crate::home::Home;

const EXTENSION: &str = ".ron";
const LONGEST_NAME: usize = 40;

pub(super) struct OwnLayouts {
    folder: PathBuf,
}

impl OwnLayouts {
    pub(super) fn of(home: &Home) -> Self {
        Self { folder: home.own("layouts") }
    }

    pub(super) fn names(&self) -> Vec<String> {
        let name = |path: &PathBuf| Some(path.file_name()?.to_str()?.strip_suffix(EXTENSION)?.to_owned());
        let mut names = Vec::from_iter(files::list(&self.folder).unwrap_or_default().iter().filter_map(name));
        names.sort_by_key(|name| name.to_lowercase());
        names
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.path(name).is_ok_and(|path| path.exists())
    }

    pub(super) fn load(&self, name: &str) -> Result<Layout, Problem> {
        Layout::load(&self.path(name)?)
    }

    pub(super) fn save(&self, name: &str, layout: &Layout) -> Result<(), Problem> {
        if name.chars().count() > LONGEST_NAME {
            return Err(Problem::error(format!("a layout's name has at most {LONGEST_NAME} letters")));
        }
        layout.save(&self.path(name)?)
    }

    pub(super) fn delete(&self, name: &str) -> Result<(), Problem> {
        let path = self.path(name)?;
        std::fs::remove_file(&path).map_err(|error| files::io_problem(&path, &error))
    }

    fn path(&self, name: &str) -> Result<PathBuf, Problem> {
        if !files::is_plain_name(name) {
            return Err(Problem::error("a layout needs a name, without slashes or colons"));
        }
        Ok(files::join_any_case(&self.folder, &format!("{name}{EXTENSION}")))
    }
}
