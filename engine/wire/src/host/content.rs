//! What the content files of all sandboxes share.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use lanthorn_assets::files::join_any_case;
use lanthorn_core::problem::Problem;

/// The name of the file in a content folder that says who and what is there.
pub const CONTENT_FILE: &str = "sandbox.ron";

/// Where `folder` has that file, or would have it.
pub fn content_file(folder: &Path) -> PathBuf {
    join_any_case(folder, CONTENT_FILE)
}

/// Where a user asks players to start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartingPlace<Coordinate> {
    /// The one at this position among the content's places.
    Named(usize),
    /// At X and Y.
    At((Coordinate, Coordinate)),
}

impl<Coordinate: FromStr> StartingPlace<Coordinate> {
    /// Reads one of `names`, in any letter case, or `X,Y`.
    pub fn parse<'a>(key: &str, names: impl Iterator<Item = &'a str> + Clone) -> Result<Self, Problem> {
        let named = names.clone().position(|name| name.eq_ignore_ascii_case(key.trim())).map(Self::Named);
        let numbers = || key.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
        named.or_else(|| numbers().map(Self::At)).ok_or_else(|| {
            let names = String::from_iter(names.map(|name| format!(", {name}")));
            Problem::error(format!("`{key}` is no place to start; there are X,Y{names}"))
        })
    }
}
