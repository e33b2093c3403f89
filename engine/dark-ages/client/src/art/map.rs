use std::fmt;

use dark_ages_formats::map::Map;
use lanthorn_assets::cache::{Loader, Request};
use lanthorn_core::problem::Problem;

use crate::world::{MapKey, map_path};

/// The data folder's copy of a map, for captures of clients that had no need to download it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct MapFile(pub MapKey);

impl fmt::Display for MapFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&map_path(self.0.id))
    }
}

impl Request for MapFile {
    type Asset = Map;
    const KIND: &'static str = "map";

    fn load(&self, loader: &mut Loader<'_>) -> Result<Map, Problem> {
        let differs = || Problem::warning("not the version that the server announced");
        loader.parse(&self.to_string(), |bytes| self.0.read(bytes).ok_or_else(differs))
    }

    fn bytes(map: &Map) -> usize {
        size_of_val(map.cells())
    }
}
