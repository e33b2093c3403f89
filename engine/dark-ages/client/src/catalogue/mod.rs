//! The game's files behind the workbench's asset seam.

mod datf;
mod describe;
mod encode;
mod header;
mod listing;
mod lore;
mod meaning;
mod palettes;
mod pictures;
mod ship;
mod tables;
#[cfg(test)]
mod tests;
mod uses;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use dark_ages_formats::any::{AnyFile, Format};
use dark_ages_formats::{text, tile_bank};
use lanthorn_assets::art::{Art, ArtFrame};
use lanthorn_assets::cache::{Assets, Loader, Request};
use lanthorn_assets::catalogue::{
    self, Catalogue, Description, Document, Formats, Key, Listing, LoadDocument, Opened, Shipment, TableEdit, Use,
};
use lanthorn_assets::interchange::Encoded;
use lanthorn_assets::repaint::Repaints;
use lanthorn_assets::store::{Bytes, Store};
use lanthorn_core::problem::{Problem, Problems, Severity};

pub(crate) use self::datf::LAYER as DATF;
pub(crate) use self::encode::keyed_565;
pub(crate) use self::header::CreatureHeader;
pub(crate) use self::lore::{Kind, Thing};
pub(crate) use self::meaning::{ARCHIVE_NAMES, ICONS_PER_SHEET, Meaning, figure_archive};
pub(crate) use self::palettes::palette_source;

/// The assets of Dark Ages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DarkAgesCatalogue;

impl Formats for DarkAgesCatalogue {
    fn format_of(&self, path: &str, bytes: &[u8]) -> Option<&'static str> {
        Format::of(path, bytes).map(Format::name)
    }

    fn format_named(&self, path: &str) -> Option<&'static str> {
        Format::named(path).map(Format::name)
    }

    fn is_sound(&self, path: &str) -> bool {
        matches!(meaning::Meaning::of(path), meaning::Meaning::Sound(_))
    }

    fn can_repaint(&self, path: &str) -> bool {
        use Format::{Efa, Epf, Hpf, Mpf, Spf, TileBank};
        matches!(Format::named(path), Some(Epf | Mpf | Spf | Efa | Hpf | TileBank))
    }

    fn home_of(&self, path: &str) -> String {
        meaning::home_of(path)
    }

    fn describe(&self, path: &str, bytes: &[u8]) -> Result<Description, Problem> {
        let (format, file) = AnyFile::read(path, bytes)?;
        let (details, warnings) = (describe::details(&file, bytes)?, file.warnings());
        Ok(Description { format: format.name(), details, warnings })
    }

    fn rewrite(&self, path: &str, bytes: &[u8]) -> Result<Vec<u8>, Problem> {
        AnyFile::read(path, bytes)?.1.write()
    }

    fn decode(&self, loader: &mut Loader<'_>, path: &str, bytes: &Bytes) -> Result<Document, Problem> {
        if Format::of(path, bytes).is_none() {
            return Ok(Document::Bytes(bytes.clone()));
        }
        let (_, mut file) = AnyFile::read(path, bytes)?;
        if let Some(art) = pictures::art_of(loader, path, &file)? {
            return Ok(Document::Art(art));
        }
        Ok(match (tables::table_of(&mut file), file) {
            (Some(table), _) => Document::Table(table),
            (None, AnyFile::Text(bytes)) => {
                Document::Text(str::from_utf8(bytes).map_or_else(|_| text::decode(bytes).into_owned(), str::to_owned))
            }
            (None, _) => Document::Bytes(bytes.clone()),
        })
    }

    fn encode(&self, loader: &mut Loader<'_>, path: &str, art: &Art, base: Option<&[u8]>) -> Result<Encoded, Problem> {
        encode::encode(loader, path, art, base)
    }

    fn edit_table(&self, path: &str, bytes: &[u8], edit: &TableEdit) -> Result<Vec<u8>, Problem> {
        let (_, mut file) = AnyFile::read(path, bytes)?;
        tables::edit(&mut file, edit)?;
        file.write()
    }
}

impl Catalogue for DarkAgesCatalogue {
    fn list(&self, store: &Store) -> Listing {
        listing::list(store)
    }

    fn open(&self, assets: &Assets, key: &Key) -> Option<Arc<Document>> {
        assets.get(&Opened(*self, key.clone()))
    }

    fn uses(&self, store: &Store, key: &Key) -> Vec<Use> {
        uses::find(store, key)
    }

    fn lore(&self) -> Option<&dyn catalogue::lore::Lore> {
        Some(self)
    }

    fn check_packs(&self, packs: &[PathBuf], problems: &Problems) {
        datf::check(packs, problems);
    }

    fn targets(&self) -> &'static [&'static str] {
        &["dat", "datf", "isoa"]
    }

    fn ship(&self, assets: &Assets, target: &str, name: &str) -> Result<Shipment, Problem> {
        match target {
            "dat" => ship::as_archives(assets),
            "datf" => datf::ship(assets, name),
            "isoa" => catalogue::pack_changes(self, assets, name),
            _ => Err(Problem::error(format!("`{target}` is none of {}", self.targets().join(", ")))),
        }
    }
}

impl LoadDocument for DarkAgesCatalogue {
    fn load_document(self, loader: &mut Loader<'_>, key: &Key) -> Result<Document, Problem> {
        if let Some(art) = repainted(loader, key)? {
            return Ok(Document::Art(art));
        }
        original(loader, key)
    }
}

/// The asset with the picture files that lie over it, or `None` if there are none.
pub(crate) fn repainted(loader: &mut Loader<'_>, key: &Key) -> Result<Option<Art>, Problem> {
    let repaints = Repaints::find(loader, &key.path, key.frame, key.top_layer);
    if repaints.is_empty() || !DarkAgesCatalogue.can_repaint(&key.path) {
        return Ok(None);
    }
    let base = match original(loader, key) {
        Ok(Document::Art(art)) => Some(art),
        Err(broken) if broken.severity == Severity::Error => return Err(broken),
        _ => None,
    };
    Ok(Some(repaints.over(base, key.frame.unwrap_or(0))))
}

/// The pictures at `key`, repainted or not.
pub(crate) fn art(loader: &mut Loader<'_>, key: &Key) -> Result<Art, Problem> {
    match repainted(loader, key)?.map_or_else(|| original(loader, key), |art| Ok(Document::Art(art)))? {
        Document::Art(art) => Ok(art),
        _ => Err(Problem::error("is not a picture").about(&key.path)),
    }
}

/// The asset as the game's own file has it.
fn original(loader: &mut Loader<'_>, key: &Key) -> Result<Document, Problem> {
    let Key { path, frame, top_layer } = key;
    let Some(number) = *frame else {
        let bytes = loader.read_below(path, 0..u64::MAX, *top_layer)?;
        return DarkAgesCatalogue.decode(loader, path, &bytes).map_err(|problem| problem.about(path));
    };
    let lacking = || Problem::warning(format!("has no frame {number}")).about(path);
    // A bank is too large to decode for one tile.
    if Format::named(path) == Some(Format::TileBank) {
        let range = u16::try_from(number + 1).ok().and_then(tile_bank::tile_range).unwrap_or_default();
        let tile = tile_bank::read_tile(&loader.read_below(path, range, *top_layer)?).map_err(|_| lacking())?;
        return Ok(Document::Art(pictures::colored(loader, path, number, None, vec![ArtFrame::new(tile)])));
    }
    let whole = loader.get(&Original(Key { frame: None, ..key.clone() }))?;
    let (art, frame) = whole.art().and_then(|art| Some((art, art.frames.get(number)?))).ok_or_else(lacking)?;
    let palette_rule = match Meaning::of(path) {
        Meaning::Items(_) => palettes::choose(loader, path, number, None).rule,
        _ => art.palette_rule.clone(),
    };
    let Art { canvas, stores_clear_as_black, .. } = *art;
    Ok(Document::Art(Art { canvas, stores_clear_as_black, palette_rule, ..Art::of(vec![frame.clone()]) }))
}

/// A whole file, kept so that it is decoded once for all its frames.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Original(Key);

impl fmt::Display for Original {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Request for Original {
    type Asset = Document;
    const KIND: &'static str = "sheet";

    fn load(&self, loader: &mut Loader<'_>) -> Result<Document, Problem> {
        original(loader, &self.0)
    }

    fn bytes(document: &Document) -> usize {
        document.bytes()
    }
}
