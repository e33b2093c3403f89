use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use lanthorn_core::problem::{Problem, Problems};

use super::{Assets, Request};
use crate::store::{ANY_PATH, Bytes, Detached, LayerFile, Store};

/// What a [`Request`] reads through. It notes every path that is asked for, found or not.
pub struct Loader<'a> {
    pub(super) assets: &'a Assets,
    pub(super) sources: Vec<String>,
}

impl Loader<'_> {
    /// Reads the asset at `path` and decodes it, naming the path in any problem.
    pub fn parse<T>(&mut self, path: &str, decode: impl FnOnce(&[u8]) -> Result<T, Problem>) -> Result<T, Problem> {
        decode(&self.store_for(path).read(path)?).map_err(|problem| problem.about(path))
    }

    /// As [`Self::parse`], for an asset that a whole data folder may well lack.
    pub fn parse_if_present<T>(
        &mut self,
        path: &str,
        decode: impl FnOnce(&[u8]) -> Result<T, Problem>,
    ) -> Result<Option<T>, Problem> {
        self.contains(path).then(|| self.parse(path, decode)).transpose()
    }

    /// See [`Store::contains`].
    pub fn contains(&mut self, path: &str) -> bool {
        self.store_for(path).contains(path)
    }

    /// See [`Store::names_in`]. There are none where the archive or folder is missing.
    pub fn names_in(&mut self, archive: &str) -> BTreeSet<String> {
        // Noted as a folder, so that what depends on a listing does not seem to have read the whole archive.
        self.sources.push(archive.rsplit_once('.').map_or(archive, |(folder, _)| folder).to_owned());
        self.assets.store().names_in(archive).unwrap_or_default()
    }

    /// The one of `paths` that the highest layer has. Among equals it is the first.
    pub fn topmost(&mut self, paths: impl IntoIterator<Item = String>) -> Option<String> {
        let found = paths.into_iter().filter_map(|path| Some((self.store_for(&path).layer_of(&path)?, path)));
        found.reduce(|best, other| if other.0 > best.0 { other } else { best }).map(|(_, path)| path)
    }

    /// Every file that has one of `names`, in whichever folder. Any change of files then loads the asset again.
    pub fn paths_named(&mut self, names: &[&str]) -> BTreeSet<String> {
        let paths = self.store_for(ANY_PATH).holdings().into_iter().map(|holding| holding.path);
        paths.filter(|path| path.rsplit('/').next().is_some_and(|name| names.contains(&name))).collect()
    }

    /// See [`Store::read_part`].
    pub fn read_part(&mut self, path: &str, part: Range<u64>) -> Result<Bytes, Problem> {
        self.store_for(path).read_part(path, part)
    }

    /// See [`Store::read_below`].
    pub fn read_below(&mut self, path: &str, part: Range<u64>, top: Option<usize>) -> Result<Bytes, Problem> {
        self.store_for(path).read_below(path, part, top)
    }

    /// See [`Store::detach`].
    pub fn detach(&mut self, path: &str) -> Result<Detached, Problem> {
        self.store_for(path).detach(path)
    }

    /// Another asset, on whose files this one then depends too.
    pub fn get<R: Request>(&mut self, request: &R) -> Result<Arc<R::Asset>, Problem> {
        self.assets.fetch(request, Some(&mut self.sources)).map_err(|problem| *problem)
    }

    pub(crate) fn repaints(&mut self, path: &str, frame: Option<usize>, top: Option<usize>) -> Vec<LayerFile> {
        self.store_for(path).repaints(path, frame, top)
    }

    pub(crate) fn beside(&mut self, file: &LayerFile, name: &str) -> Option<LayerFile> {
        self.assets.store().beside(file, name)
    }

    pub(crate) fn read_file(&mut self, file: &LayerFile) -> Result<Bytes, Problem> {
        self.store_for(file.name()).read_file(file)
    }

    pub(crate) fn problems(&self) -> &Problems {
        self.assets.problems()
    }

    fn store_for(&mut self, path: &str) -> std::cell::Ref<'_, Store> {
        self.sources.push(path.to_owned());
        self.assets.store()
    }
}
