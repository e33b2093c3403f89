//! What is wrong with the pictures that lie over a game's art.

use lanthorn_core::problem::Problem;

use super::{Catalogue, Key, changes};
use crate::cache::Assets;
use crate::interchange::PictureFormat;
use crate::store::{Form, Holding, Store};

/// A warning for each picture that the game would never draw.
pub fn stray_pictures(catalogue: &dyn Catalogue, store: &Store) -> Vec<Problem> {
    let is_stray = |Holding { path, form, layer, .. }: &&Holding| {
        let is_texture = || store.read(path).and_then(|bytes| catalogue.describe(path, &bytes)).is_ok();
        match form {
            Form::Repaint(_) => !catalogue.can_repaint(path) || catalogue.home_of(path) != *path,
            Form::Installed if *layer == 0 => false,
            Form::Installed | Form::Loose => PictureFormat::of(path).is_some() && !is_texture(),
        }
    };
    let cause = "overrides nothing; name it ARCHIVE/FILE.png or ARCHIVE/FILE/0000.png, with FILE's extension";
    let warning = |holding| Problem::warning(cause).about(store.file_of(holding).unwrap_or_default().display());
    store.holdings().iter().filter(is_stray).map(warning).collect()
}

/// Reports those to the cache's problems, and opens what the other pictures repaint, which reports the broken ones.
pub fn check_overrides(catalogue: &dyn Catalogue, assets: &Assets) {
    let store = assets.store();
    stray_pictures(catalogue, &store).into_iter().for_each(|warning| assets.problems().report(warning));
    for change in changes(&store).iter().filter(|change| !change.is_removed && catalogue.can_repaint(&change.path)) {
        let frame = change.frames.as_ref().and_then(|frames| frames.first().copied());
        catalogue.open(assets, &Key { frame, ..Key::new(&change.path) });
    }
}
