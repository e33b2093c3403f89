//! Every asset of a data folder, by meaning.

use std::collections::BTreeMap;

use dark_ages_formats::tile_bank::Tile;
use lanthorn_assets::catalogue::{Item, Key, Listing};
use lanthorn_assets::store::{Form, Holding, Store};

use super::meaning::{GROUPS, ICONS_PER_SHEET, Meaning};

pub(super) fn list(store: &Store) -> Listing {
    let mut items = Vec::new();
    for versions in store.holdings().chunk_by(|a, b| a.path == b.path) {
        let (path, meaning) = (&versions[0].path, Meaning::of(&versions[0].path));
        let file = versions.iter().rfind(|version| !matches!(version.form, Form::Repaint(_)));
        let (size, (group, id)) = (file.unwrap_or(&versions[0]).size, meaning.group_and_id());
        items.push(Item { key: Key::new(path), group, id, size, layers: layers_of(versions.iter()) });

        let (count, size) = match meaning {
            Meaning::Ground { .. } => {
                (file.map_or(0, |file| file.size as usize / size_of::<Tile>()), size_of::<Tile>())
            }
            Meaning::Items(_) => (frames_in_sheet(store, path), 0),
            _ => continue,
        };
        let (mut whole, mut frames) = (Vec::new(), BTreeMap::from_iter((0..count).map(|frame| (frame, Vec::new()))));
        for version in versions {
            match version.form {
                Form::Repaint(Some(frame)) => frames.entry(frame).or_default().push(version),
                _ => whole.push(version),
            }
        }
        items.extend(frames.into_iter().map(|(frame, repaints)| Item {
            key: Key { frame: Some(frame), ..Key::new(path) },
            group,
            id: meaning.id_of_frame(frame),
            size: size as u64,
            layers: layers_of(whole.iter().copied().filter(|_| frame < count).chain(repaints)),
        }));
    }
    Listing { groups: GROUPS, items }
}

fn layers_of<'a>(versions: impl Iterator<Item = &'a Holding>) -> Vec<usize> {
    let mut layers = Vec::from_iter(versions.map(|version| version.layer));
    layers.sort_unstable();
    layers.dedup();
    layers
}

/// An EPF file starts with its count.
fn frames_in_sheet(store: &Store, path: &str) -> usize {
    let count = store.read_part(path, 0..2).ok().and_then(|start| start.first_chunk().copied()).unwrap_or_default();
    usize::from(u16::from_le_bytes(count)).min(ICONS_PER_SHEET)
}
