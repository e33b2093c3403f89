//! Editing, for any game: undo, safe saving and recovery, and the map and [sprite] models with their tools.
//!
//! A tool is a pure function that gives a [`Patch`]. Laid over a clone of the [`MapModel`], it is the preview; given to
//! the [`MapDocument`], it is a step that can be undone. A game takes part through [`MapGame`].

pub mod analysis;
pub mod arrange;
mod asset_document;
mod document;
mod far;
mod files;
mod game;
mod history;
mod light;
mod lookout;
mod model;
mod packed;
pub mod recovery;
pub mod relief;
mod selection;
pub mod sprite;
pub mod stamps;
mod terrain;
#[cfg(test)]
mod tests;
pub mod tmx;
pub mod tools;

pub use self::asset_document::AssetDocument;
pub use self::document::{MapDocument, Outside};
pub use self::far::{FarView, picture, thumbnail};
pub use self::files::SaveRules;
pub use self::game::{LightFile, MapGame, MapLight, MapView, companions_of};
pub use self::history::History;
pub use self::light::LightBrush;
pub use self::lookout::Lookout;
pub use self::model::{Change, Chunk, Layer, LayerKind, LayerSet, MapModel, Object, Patch, TileId, Value};
pub use self::recovery::Unsaved;
pub use self::selection::Selection;
pub use self::stamps::Stamp;
pub use self::terrain::Terrain;
