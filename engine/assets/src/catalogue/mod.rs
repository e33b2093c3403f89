//! The seam between a game's files and whatever browses, converts or ships them.

mod changes;
mod listing;
pub mod lore;
mod opened;
mod overrides;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lanthorn_core::problem::{Problem, Problems};

pub use self::changes::{Change, Difference, DifferenceKind, changes, differences, pack_changes};
pub use self::listing::{Item, Listing};
pub use self::opened::{LoadDocument, Opened};
pub use self::overrides::{check_overrides, stray_pictures};
use crate::art::Art;
use crate::cache::{Assets, Loader};
use crate::files;
use crate::interchange::Encoded;
use crate::store::{Bytes, Store};

/// Names an asset, or one frame of it, such as a ground tile of a bank.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    /// As the store takes it, in lower case.
    pub path: String,
    /// The one frame that is meant.
    pub frame: Option<usize>,
    /// Set to see the asset as it would be without the layers above this one.
    pub top_layer: Option<usize>,
}

impl Key {
    /// The whole asset at `path`.
    pub fn new(path: &str) -> Self {
        Self { path: path.to_lowercase(), frame: None, top_layer: None }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path)?;
        self.frame.map_or(Ok(()), |frame| write!(f, "/{frame:04}"))
    }
}

/// An asset, decoded for showing.
#[derive(Clone)]
pub enum Document {
    /// Pictures.
    Art(Art),
    /// Rows.
    Table(Table),
    /// Free text.
    Text(String),
    /// Anything else.
    Bytes(Bytes),
}

impl Document {
    /// The pictures, if that is what it is.
    pub fn art(&self) -> Option<&Art> {
        if let Self::Art(art) = self { Some(art) } else { None }
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Art(art) => art.bytes(),
            Self::Table(table) => table.rows.iter().flatten().map(|cell| size_of::<String>() + cell.len()).sum(),
            Self::Text(text) => text.len(),
            Self::Bytes(bytes) => bytes.len(),
        }
    }
}

/// Rows under headings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    /// The headings.
    pub columns: &'static [&'static str],
    /// A cell for each heading.
    pub rows: Vec<Vec<String>>,
}

/// A change to a [`Table`]. Rows and columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TableEdit {
    /// Replaces one cell.
    Set {
        /// The row.
        row: usize,
        /// The column.
        column: usize,
        /// Written as the table shows it.
        text: String,
    },
    /// Adds a copy of this row after it.
    Duplicate(usize),
    /// Removes this row.
    Remove(usize),
}

/// The file in the folder `root` that overrides the asset at `path`: `seo.dat/x` is `seo/x`, in any letter case.
/// `None` for a path that would lead out of the folder.
pub fn loose_path(root: &Path, path: &str) -> Option<PathBuf> {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    let folders = folders.split_terminator('/').map(|folder| folder.rsplit_once('.').map_or(folder, |(stem, _)| stem));
    let parts = Vec::from_iter(folders.chain([name]));
    parts.iter().all(|part| files::is_plain_name(part)).then(|| files::join_any_case(root, &parts.join("/")))
}

/// The asset that `file` is in one of the store's folders, or the first entry if it is an archive.
pub fn key_of_file(catalogue: &dyn Catalogue, store: &Store, file: &Path) -> Option<Key> {
    let file = file.canonicalize().ok()?;
    let root =
        store.roots().filter_map(|root| root.canonicalize().ok()).filter(|root| file.starts_with(root)).last()?;
    let name = file.file_name()?.to_string_lossy().to_lowercase();
    let is_it = |item: &Item| {
        item.folder() == name || item.name() == name && loose_path(&root, &item.key.path).as_ref() == Some(&file)
    };
    catalogue.list(store).items.into_iter().find(is_it).map(|item| item.key)
}

/// What a file holds.
#[derive(Clone, Debug)]
pub struct Description {
    /// The name of its format.
    pub format: &'static str,
    /// An object, whose keys depend on the format.
    pub details: serde_json::Value,
    /// What was odd, and was read past.
    pub warnings: Vec<Problem>,
}

/// One place that names an asset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Use {
    /// The map, prefab or table.
    pub path: String,
    /// How, such as `12 tiles` or `control OK`.
    pub detail: String,
}

/// A project's changes in the form that some client loads.
#[derive(Debug, Default)]
pub struct Shipment {
    /// Relative paths and contents, the same each time.
    pub files: Vec<(String, Vec<u8>)>,
    /// What that form cannot hold at all, and is left out.
    pub left_out: Vec<Problem>,
    /// What it holds only with other colours or alpha.
    pub losses: Vec<Problem>,
}

impl Shipment {
    /// Writes the files into `folder` and returns their paths. If a name would lead out of it, writes none.
    pub fn write(&self, folder: &Path) -> Result<Vec<PathBuf>, Problem> {
        if let Some((name, _)) = self.files.iter().find(|(name, _)| !name.split('/').all(files::is_plain_name)) {
            return Err(Problem::error("nothing was written, because its name is not a plain path").about(name));
        }
        let write = |(name, bytes): &(String, Vec<u8>)| {
            let path = files::join_any_case(folder, name);
            files::write(&path, bytes).map(|()| path)
        };
        self.files.iter().map(write).collect()
    }
}

/// A game's file formats. A `path` is used only to tell the format and to choose palettes.
pub trait Formats: Sync {
    /// The name of the file's format, or `None` if it is no file of this game.
    fn format_of(&self, path: &str, bytes: &[u8]) -> Option<&'static str>;

    /// The format that a file's extension alone names, if any does.
    fn format_named(&self, path: &str) -> Option<&'static str>;

    /// Whether picture files can stand in for the frames of the asset at `path`.
    fn can_repaint(&self, path: &str) -> bool;

    /// Whether the asset at `path` is a sound or music.
    fn is_sound(&self, path: &str) -> bool;

    /// Where in a data folder the file at `path` belongs.
    fn home_of(&self, path: &str) -> String;

    /// Decodes a file and says what it holds.
    fn describe(&self, path: &str, bytes: &[u8]) -> Result<Description, Problem>;

    /// Decodes a file and encodes it again, which gives the same bytes.
    fn rewrite(&self, path: &str, bytes: &[u8]) -> Result<Vec<u8>, Problem>;

    /// Decodes a file, in the palettes that `loader` can find.
    fn decode(&self, loader: &mut Loader<'_>, path: &str, bytes: &Bytes) -> Result<Document, Problem>;

    /// Encodes `art` in the format that `path` names. Whatever else the file `base` holds is kept.
    fn encode(&self, loader: &mut Loader<'_>, path: &str, art: &Art, base: Option<&[u8]>) -> Result<Encoded, Problem>;

    /// The file of a [`Document::Table`] after an edit. Every other row keeps its bytes.
    fn edit_table(&self, path: &str, bytes: &[u8], edit: &TableEdit) -> Result<Vec<u8>, Problem>;
}

/// A game's assets as a whole.
pub trait Catalogue: Formats {
    /// Every asset in the layers that are switched on. It reads indexes, and decodes nothing.
    fn list(&self, store: &Store) -> Listing;

    /// An asset as the game draws it, through the cache. Why it cannot be had is reported to the cache's problems.
    fn open(&self, assets: &Assets, key: &Key) -> Option<Arc<Document>>;

    /// The maps, prefabs and tables that name an asset. It reads them all, so it is not for every frame.
    fn uses(&self, store: &Store, key: &Key) -> Vec<Use>;

    /// What the game knows about its art, for editing it.
    fn lore(&self) -> Option<&dyn lore::Lore> {
        None
    }

    /// Reports what is wrong in the game's own kind of packs, and between them.
    fn check_packs(&self, packs: &[PathBuf], problems: &Problems);

    /// The forms that [`Self::ship`] knows.
    fn targets(&self) -> &'static [&'static str];

    /// All that the store changes in its bottom layer, as one of [`Self::targets`]. Packs are called `name`.
    fn ship(&self, assets: &Assets, target: &str, name: &str) -> Result<Shipment, Problem>;
}
