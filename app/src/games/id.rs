//! Which game is meant.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use lanthorn_core::problem::Problem;
use lanthorn_panels::Title;
use lanthorn_wire::Protocol;
use lanthorn_wire::capture::{self, Capture, Secrets};

use super::{GameKit, Rules, camelot, dark_ages, ultima};

/// A game that the workbench knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum GameId {
    /// Dark Ages 7.41.
    #[default]
    DarkAges,
    /// Ultima Online: The Second Age, client 2.0.7.
    Ultima,
    /// The world of Dark Age of Camelot, as OpenDAoC serves it.
    Camelot,
}

impl GameId {
    pub(crate) fn kit(self) -> &'static dyn GameKit {
        match self {
            Self::DarkAges => &dark_ages::DarkAges,
            Self::Ultima => &ultima::Ultima,
            Self::Camelot => &camelot::Camelot,
        }
    }

    pub(crate) fn titled(title: Title) -> Self {
        Self::all().find(|game| game.kit().title() == title).unwrap_or_default()
    }

    /// The game whose data `path` is, or lies among.
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        let folder = if path.is_dir() { Some(path) } else { path.parent() };
        let is_ours = |kit: &dyn GameKit| {
            let is_asset = path.is_dir() || kit.catalogue().format_named(&path.to_string_lossy()).is_some();
            is_asset && folder.is_some_and(|folder| !kit.survey(&Path::new(".").join(folder)).is_empty())
        };
        Self::all().find(|game| is_ours(game.kit()))
    }

    /// Reads the capture at `path`. A refusal names the game that can read it, if another one can.
    pub(crate) fn open_capture(path: &Path, protocol: &dyn Protocol, secrets: Secrets) -> Result<Capture, Problem> {
        let reads = |Rules { protocol: other, .. }| {
            other.name() != protocol.name() && capture::open(path, &*other, Secrets::Remove).is_ok()
        };
        capture::open(path, protocol, secrets).map_err(|refusal| {
            let reader = Self::all().find(|game| game.kit().rules("").is_ok_and(reads));
            let advice = reader.map(|game| format!("; it can be read with --game {game}")).unwrap_or_default();
            Problem { cause: refusal.cause + &advice, ..refusal }
        })
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        <Self as clap::ValueEnum>::value_variants().iter().copied()
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        clap::ValueEnum::to_possible_value(self).map_or(Ok(()), |value| f.write_str(value.get_name()))
    }
}

impl FromStr for GameId {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        clap::ValueEnum::from_str(name.trim(), true).map_err(|_| {
            let known: Vec<String> = Self::all().map(|game| game.to_string()).collect();
            format!("`{name}` is not a game that this build has; it has {}", known.join(", "))
        })
    }
}
