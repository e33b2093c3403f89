//! What layers change, and how two stores differ.

use std::collections::{BTreeMap, BTreeSet};

use lanthorn_core::problem::Problem;

use super::{Catalogue, Key, Shipment};
use crate::cache::Assets;
use crate::interchange::isoa;
use crate::store::{Form, Store};

/// An asset that is not as the bottom layer's own files have it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The asset.
    pub path: String,
    /// The frames that are repainted. `None` where all of it may have changed.
    pub frames: Option<BTreeSet<usize>>,
    /// Whether it is gone altogether.
    pub is_removed: bool,
}

/// Everything that overrides the install, sorted by path. A copy with the same bytes is no change.
pub fn changes(store: &Store) -> Vec<Change> {
    let holdings = store.holdings();
    let changed = holdings.chunk_by(|a, b| a.path == b.path).filter_map(|holdings| {
        let path = &holdings[0].path;
        let winner = holdings.iter().rposition(|holding| !matches!(holding.form, Form::Repaint(_)));
        let is_replaced = winner.is_some_and(|winner| {
            let is_installed = |place: usize| holdings[place].layer == 0 && holdings[place].form != Form::Loose;
            let read = |place: usize| store.read_holding(&holdings[place]).ok();
            !is_installed(0) || winner > 0 && read(0).as_deref() != read(winner).as_deref()
        });
        let repaints = &holdings[winner.map_or(0, |winner| winner + 1)..];
        let frames = repaints.iter().map(|holding| if let Form::Repaint(frame) = holding.form { frame } else { None });
        let frames = frames.collect::<Option<_>>().filter(|_| !is_replaced);
        (is_replaced || !repaints.is_empty()).then(|| Change { path: path.clone(), frames, is_removed: false })
    });
    let removed = store.removals().into_iter().map(|path| Change { path, frames: None, is_removed: true });
    let mut changes = Vec::from_iter(changed.chain(removed));
    changes.sort_by(|a, b| a.path.cmp(&b.path));
    changes
}

/// The changed pictures as one `.isoa` pack, for [`Catalogue::ship`].
pub fn pack_changes(catalogue: &dyn Catalogue, assets: &Assets, name: &str) -> Result<Shipment, Problem> {
    let (mut shipment, mut documents) = (Shipment::default(), Vec::new());
    let changes = changes(&assets.store());
    for Change { path, frames, is_removed } in changes {
        if is_removed {
            shipment.left_out.push(Problem::warning("a pack cannot remove an asset").about(path));
            continue;
        }
        let frames = frames.map_or_else(|| vec![None], |frames| frames.into_iter().map(Some).collect());
        for key in frames.into_iter().map(|frame| Key { frame, ..Key::new(&path) }) {
            match catalogue
                .open(assets, &key)
                .filter(|document| catalogue.can_repaint(&path) && document.art().is_some())
            {
                Some(document) => documents.push((key.to_string(), document)),
                None => shipment.left_out.push(Problem::warning("an .isoa pack holds only sprites").about(key)),
            }
        }
    }
    if !documents.is_empty() {
        let sprites = documents.iter().filter_map(|(name, document)| Some((name.as_str(), document.art()?)));
        shipment.files.push((format!("{name}.isoa"), isoa::encode(sprites)?));
    }
    Ok(shipment)
}

/// How an asset differs between two stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DifferenceKind {
    /// Only the second has it.
    Added,
    /// Only the first has it.
    Removed,
    /// Its bytes, or the pictures over it, differ.
    Changed,
}

/// One asset that differs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// The asset.
    pub path: String,
    /// How.
    pub kind: DifferenceKind,
}

/// What differs between two stores, sorted by path. [`Store::alone`] makes a store of one layer.
pub fn differences(before: &Store, after: &Store) -> Result<Vec<Difference>, Problem> {
    let stores = [before, after];
    let mut paths = BTreeMap::<String, [Vec<_>; 2]>::new();
    for (side, store) in stores.iter().enumerate() {
        for holding in store.holdings() {
            let shown = &mut paths.entry(holding.path.clone()).or_default()[side];
            if !matches!(holding.form, Form::Repaint(_)) {
                shown.clear();
            }
            shown.push(holding);
        }
    }
    let mut differences = Vec::new();
    for (path, [old, new]) in paths {
        let mut is_same = old.len() == new.len();
        for (old, new) in old.iter().zip(&new) {
            is_same = is_same && old.size == new.size && *before.read_holding(old)? == *after.read_holding(new)?;
        }
        let kind = match (old.is_empty(), new.is_empty()) {
            _ if is_same => continue,
            (true, _) => DifferenceKind::Added,
            (_, true) => DifferenceKind::Removed,
            _ => DifferenceKind::Changed,
        };
        differences.push(Difference { path, kind });
    }
    Ok(differences)
}
