//! The procedural art behind the sample data. Each game writes it in its own formats.
//!
//! Things are modelled as small solids, lit from one side, seen through a [`Camera`] and drawn in the shades of a few
//! [`Ramp`]s with a dark outline. Nothing here reads a file, a clock or a source of chance.
//!
//! - [`Land`] draws a place as a whole, so that everything on it casts a shadow.
//! - [`kit`] draws a place piece by piece, for games that build their world from tiles with heights.
//! - [`figure`] draws one jointed person layer by layer, for games that dress their characters.
//! - [`Creature`] draws animals, monsters and dressed villagers.
//! - [`effects`] draws spells, and [`icons`] items, emotes and weather.
//! - [`skin`] paints windows, buttons and the title screen.
//! - [`vale`] builds meshes and textures, for games in three dimensions.

mod animals;
mod creature;
pub mod effects;
pub mod figure;
pub mod font;
mod grid;
pub mod icons;
pub mod kit;
mod land;
mod monsters;
mod motion;
mod noise;
pub mod parallel;
mod ramp;
mod render;
pub mod skin;
pub mod sound;
mod things;
pub mod vale;

pub use self::creature::Creature;
pub use self::grid::Grid;
pub use self::land::{Change, Changing, Footing, Haze, Land, Scenery, Standing, Vapour};
pub use self::motion::{Facing, Moment, Motion};
pub use self::ramp::{Ink, Ramp, SHADES, Shades, shades_of};
pub use self::render::{Camera, Dot, Picture};
