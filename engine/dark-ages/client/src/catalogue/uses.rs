//! Which maps, prefabs and tables name an asset.

use dark_ages_formats::any::AnyFile;
use dark_ages_formats::map::CELL_BYTES;
use dark_ages_formats::table::PaletteTable;
use lanthorn_assets::catalogue::{Key, Use};
use lanthorn_assets::store::Store;

use super::meaning::{Meaning, name_and_folder};
use crate::art::Family;

pub(super) fn find(store: &Store, key: &Key) -> Vec<Use> {
    let (meaning, (name, _)) = (Meaning::of(&key.path), name_and_folder(&key.path));
    let id = key.frame.and_then(|frame| meaning.id_of_frame(frame)).or(meaning.group_and_id().1);
    let mut search = Search { store, found: Vec::new() };
    match (meaning, id) {
        (Meaning::Ground { .. }, Some(id)) => {
            search.maps(id, &[0]);
            search.rows(&["seo.dat/gndani.tbl", "seo.dat/gndattr.tbl"], id);
            search.rows(&[&Family::Ground.table()], id + 1);
        }
        (Meaning::Wall { .. }, Some(id)) => {
            search.maps(id, &[1, 2]);
            search.rows(&["ia.dat/stcani.tbl"], id);
            search.rows(&[&Family::Wall.table()], id.saturating_add(1));
        }
        (Meaning::Items(_), Some(id)) => search.rows(&[&Family::Item.table()], id),
        (Meaning::Effect(_), Some(id)) => search.rows(&[&Family::Effect.table(), "roh.dat/effect.tbl"], id),
        (Meaning::Figure { letter, .. }, Some(id)) => search.rows(&[&Family::of_layer(letter).table()], id),
        (Meaning::Light(_), Some(id)) => {
            let map = format!("maps/lod{id}.map");
            search.add(&map, store.contains(&map).then(|| "its light mask".into()));
        }
        (Meaning::Palette, _) => search.palette(&key.path),
        (Meaning::Ui, _) => search.prefabs(&name),
        _ => {}
    }
    search.found
}

struct Search<'a> {
    store: &'a Store,
    found: Vec<Use>,
}

impl Search<'_> {
    fn add(&mut self, path: &str, details: impl IntoIterator<Item = String>) {
        self.found.extend(details.into_iter().map(|detail| Use { path: path.to_owned(), detail }));
    }

    fn paths_in(&self, folder: &str, extension: &str) -> Vec<String> {
        let names = self.store.names_in(folder).unwrap_or_default().into_iter();
        names.filter(|name| name.ends_with(extension)).map(|name| format!("{folder}/{name}")).collect()
    }

    /// `words` are the places in a cell to look at.
    fn maps(&mut self, id: u32, words: &[usize]) {
        for path in self.paths_in("maps", ".map") {
            let Ok(bytes) = self.store.read(&path) else { continue };
            let has_it = |cell: &&[u8; CELL_BYTES]| {
                words.iter().any(|&word| u32::from(u16::from_le_bytes(cell.as_chunks().0[word])) == id)
            };
            let count = bytes.as_chunks().0.iter().filter(has_it).count();
            self.add(&path, (count > 0).then(|| format!("{count} tile{}", if count == 1 { "" } else { "s" })));
        }
    }

    fn rows(&mut self, tables: &[&str], id: u32) {
        for path in tables {
            let Ok(bytes) = self.store.read(path) else { continue };
            let names_it: Vec<bool> = match AnyFile::read(path, &bytes).map(|(_, file)| file) {
                Ok(AnyFile::Palettes(table)) => table.rows().iter().map(|rule| rule.ids.contains(&id)).collect(),
                Ok(AnyFile::TileAnimations(table)) => {
                    table.rows().iter().map(|row| row.tiles.iter().any(|&tile| u32::from(tile) == id)).collect()
                }
                Ok(AnyFile::Ground(table)) => {
                    table.rows().iter().map(|rule| rule.tiles.iter().any(|tiles| tiles.contains(&id))).collect()
                }
                Ok(AnyFile::Effects(table)) => (1..).zip(table.rows()).map(|(effect, _)| effect == id).collect(),
                _ => continue,
            };
            self.add(path, (1..).zip(names_it).filter(|row| row.1).map(|(row, _)| format!("row {row}")));
        }
    }

    fn palette(&mut self, path: &str) {
        let stem = path.trim_end_matches(".pal");
        let prefix = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let Ok(number) = stem[prefix.len()..].parse::<u32>() else { return };
        for path in [format!("{prefix}pal.tbl"), format!("{prefix}.tbl")] {
            let Ok(table) = self.store.read(&path).and_then(|bytes| PaletteTable::read(&bytes)) else { continue };
            let rules = table.rows().iter().filter(|rule| rule.palette % 1000 == number);
            self.add(&path, rules.map(|rule| format!("ids {} to {}", rule.ids.start(), rule.ids.end())));
        }
    }

    fn prefabs(&mut self, name: &str) {
        let is_named = |file: &str| {
            let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
            file.eq_ignore_ascii_case(name) || file.eq_ignore_ascii_case(stem)
        };
        for path in ["setoa.dat", "cious.dat"].map(|archive| self.paths_in(archive, ".txt")).concat() {
            let Ok(bytes) = self.store.read(&path) else { continue };
            let Ok((_, AnyFile::Prefab(prefab))) = AnyFile::read(&path, &bytes) else { continue };
            let controls =
                prefab.rows().iter().filter(|control| control.images.iter().any(|image| is_named(&image.file)));
            self.add(&path, controls.map(|control| format!("control {}", control.name)));
        }
    }
}
