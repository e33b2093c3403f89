//! A place made of single pieces, for games that build their world from tiles with heights.

mod building;
mod ground;
mod island;
mod props;
mod town;

pub use self::building::{Axis, Pitch, Structure, Style};
pub use self::ground::{Ground, Patch};
pub use self::island::{Island, Landmark, Placement};
pub use self::props::{Prop, Tree};
use crate::render::Picture;

/// The width of a tile in pixels, and its height.
pub const TILE_PIXELS: u32 = 44;
/// The pixels in one unit of height.
pub(crate) const PIXELS_PER_Z: i32 = 4;
/// The height of a storey.
pub const STOREY: i32 = 20;
/// How far a stair or a roof rises over one tile.
pub const RISE: i32 = 5;

/// Whatever stands on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// A part of a building.
    Structure(Structure),
    /// Anything else.
    Prop(Prop),
}

impl Piece {
    /// Draws it with the middle of its tile at pixel (0, 0).
    pub fn draw(self) -> Picture {
        match self {
            Self::Structure(structure) => structure.draw(),
            Self::Prop(prop) => prop.draw(),
        }
    }
}

impl From<Structure> for Piece {
    fn from(structure: Structure) -> Self {
        Self::Structure(structure)
    }
}

impl From<Prop> for Piece {
    fn from(prop: Prop) -> Self {
        Self::Prop(prop)
    }
}
