//! `recent.ron`: the projects, data folders, maps and captures that the user has opened.

use std::path::{Path, PathBuf};

use lanthorn_assets::files::Versioned;
use lanthorn_panels::Recent;
use serde::{Deserialize, Serialize};

use crate::games::GameId;
use crate::home::Stored;

const MOST: usize = 10;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RecentFile {
    version: u32,
    /// The latest comes first.
    #[serde(default)]
    opened: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    path: PathBuf,
    /// By name, so that a game which this build lacks costs only its own entries.
    game: String,
}

impl Default for RecentFile {
    fn default() -> Self {
        Self { version: Self::VERSION, opened: Vec::new() }
    }
}

impl Versioned for RecentFile {
    const VERSION: u32 = 1;
}

impl Stored for RecentFile {
    const FILE_NAME: &str = "recent.ron";
}

impl RecentFile {
    pub(crate) fn list(&self) -> Vec<Recent> {
        let recent = |Entry { path, game }: &Entry| {
            Some(Recent { path: path.clone(), title: game.parse::<GameId>().ok()?.kit().title() })
        };
        self.opened.iter().filter_map(recent).take(MOST).collect()
    }

    pub(crate) fn without(mut self, path: &Path) -> Self {
        self.opened.retain(|entry| entry.path != path);
        self
    }

    /// With `path` first.
    pub(crate) fn with(self, path: PathBuf, game: GameId) -> Self {
        let mut all = self.without(&path);
        all.opened.insert(0, Entry { path, game: game.to_string() });
        all.opened.truncate(MOST);
        all
    }
}
