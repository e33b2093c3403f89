//! The client: the baked land, the live world as a fold of the journal, the view of both, and the player.

mod catalogue;
pub mod edit;
mod land;
mod play;
mod source;
mod view;
mod world;

pub use self::catalogue::CamelotCatalogue;
pub use self::land::{FixtureKey, Land, TILE_UNITS, zones_of};
pub(crate) use self::land::{Ground, sites_in};
pub use self::play::Player;
pub use self::source::Source;
pub use self::view::{Census, Conversion, Misplaced, Orbit, Picked, Provenance, Scenes, Survey, Viewpoint};
pub use self::world::Rules;

lanthorn_core::tunables! {
    /// What the user can set.
    pub struct Tuning {
        "View" {
            /// Filters textures more sharply, and lights them through normal maps that are made from them.
            enhanced: bool = false, "Enhanced look";
            /// Lets the sun cast shadows near the camera.
            shadows: bool = true, "Shadows";
            /// Where the fog hides everything.
            view_distance: u32 = 650, "View distance", 100..=3000, "m";
            /// Where the last tufts stand. Nearer than that, they thin out.
            grass_distance: u32 = 70, "Grass distance", 10..=400, "m";
            /// Shows names over heads.
            names_overhead: bool = true, "Names";
            /// Draws the chat and where the player is.
            show_interface: bool = true, "Interface";
        }
    }
}
