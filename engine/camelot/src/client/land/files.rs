//! The lists of a data folder, and where its zones are.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use lanthorn_assets::cache::{Assets, Loader, Request};
use lanthorn_assets::store::Store;
use lanthorn_core::problem::Problem;

use crate::formats::figures::{self, Figure};
use crate::formats::mask::Mask;
use crate::formats::zones::{self, Zone, Zones};
use crate::formats::{Partial, fixtures, glb};

/// A folder that has a zone's files.
#[derive(Clone, Debug)]
pub(crate) struct Site {
    /// In the store. It is empty for the top of a data folder.
    pub folder: String,
    /// The zone whose id ends the folder's name. Without one, it is shown in every region.
    pub zone: Option<Zone>,
    pub has_terrain: bool,
}

impl Site {
    pub(crate) fn path(&self, file: &str) -> String {
        in_folder(&self.folder, file)
    }
}

pub(super) fn in_folder(folder: &str, file: &str) -> String {
    if folder.is_empty() { file.to_owned() } else { format!("{folder}/{file}") }
}

pub(super) fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub(super) fn about<T>(partial: Partial<T>, path: &str) -> Partial<T> {
    Partial { problems: partial.problems.into_iter().map(|problem| problem.about(path)).collect(), ..partial }
}

/// The zones that `assets` list, and what is wrong with that list. A server can be played on without one.
pub fn zones_of(assets: &Assets) -> Partial<Arc<Zones>> {
    assets.get(&ZoneList).map(|list| Partial::clone(&list)).unwrap_or_default()
}

/// The folders of `store` that have terrain.
pub(crate) fn sites_in(store: &Store, zones: &Zones) -> Vec<Site> {
    let paths = store.holdings().into_iter().map(|holding| holding.path);
    sites_among(&paths.filter(|path| path.rsplit('/').next() == Some(glb::TERRAIN_FILE)).collect(), zones)
}

fn sites_among(paths: &BTreeSet<String>, zones: &Zones) -> Vec<Site> {
    let site = |folder: &str| {
        let digits = &folder[folder.trim_end_matches(|letter: char| letter.is_ascii_digit()).len()..];
        let zone = digits.parse().ok().and_then(|id| zones.get(id)).cloned();
        Site { folder: folder.to_owned(), zone, has_terrain: paths.contains(&in_folder(folder, glb::TERRAIN_FILE)) }
    };
    BTreeSet::from_iter(paths.iter().map(|path| folder_of(path))).into_iter().map(site).collect()
}

macro_rules! named_requests {
    ($($request:ident => $name:expr,)+) => {$(
        #[derive(Clone, PartialEq, Eq, Hash)]
        pub(crate) struct $request;

        impl fmt::Display for $request {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str($name)
            }
        }
    )+};
}

named_requests! {
    ZoneList => zones::FILE,
    Figures => figures::FILE,
    Sites => "the zones' folders",
}

impl Request for ZoneList {
    type Asset = Partial<Arc<Zones>>;
    const KIND: &'static str = "table";
    const IS_EVICTED_LAST: bool = true;

    fn load(&self, loader: &mut Loader<'_>) -> Result<Self::Asset, Problem> {
        let Partial { value, problems } = loader.parse_if_present(zones::FILE, Zones::read)?.unwrap_or_default();
        Ok(about(Partial { value: value.into(), problems }, zones::FILE))
    }

    fn bytes(list: &Self::Asset) -> usize {
        size_of_val(&list.value.0[..])
    }
}

impl Request for Figures {
    type Asset = Partial<Vec<Figure>>;
    const KIND: &'static str = "table";
    const IS_EVICTED_LAST: bool = true;

    fn load(&self, loader: &mut Loader<'_>) -> Result<Self::Asset, Problem> {
        Ok(about(loader.parse_if_present(figures::FILE, figures::read)?.unwrap_or_default(), figures::FILE))
    }

    fn bytes(list: &Self::Asset) -> usize {
        size_of_val(&list.value[..])
    }
}

impl Request for Sites {
    type Asset = Vec<Site>;
    const KIND: &'static str = "table";

    fn load(&self, loader: &mut Loader<'_>) -> Result<Vec<Site>, Problem> {
        let zones = loader.get(&ZoneList).map(|list| Arc::clone(&list.value)).unwrap_or_default();
        let paths = loader.paths_named(&[glb::TERRAIN_FILE, fixtures::FILE]);
        Ok(sites_among(&paths, &zones))
    }

    fn bytes(sites: &Vec<Site>) -> usize {
        size_of_val(&sites[..])
    }
}

/// The mask at a path. A zone may well have none.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct OpenMask(pub String);

impl OpenMask {
    pub(crate) fn get(assets: &Assets, path: String) -> Option<Arc<Mask>> {
        let is_there = assets.store().contains(&path);
        is_there.then(|| assets.get(&Self(path))).flatten()
    }
}

impl fmt::Display for OpenMask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Request for OpenMask {
    type Asset = Mask;
    const KIND: &'static str = "mask";

    fn load(&self, loader: &mut Loader<'_>) -> Result<Mask, Problem> {
        loader.parse(&self.0, Mask::read)
    }

    fn bytes(mask: &Mask) -> usize {
        mask.values().len()
    }
}
