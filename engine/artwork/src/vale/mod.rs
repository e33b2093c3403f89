//! A vale in three dimensions, as textured meshes: its ground, its buildings and trees, and those who live there.
//!
//! Lengths are metres, with y up. A model stands on its origin and faces +z.

mod beasts;
mod buildings;
mod folk;
mod ground;
mod layout;
mod nature;
pub mod plants;
mod shape;
mod stuff;
mod wares;

pub use self::ground::Vale;
pub use self::layout::Standing;
pub use self::shape::{Joint, Model, Motion, Piece};
pub use self::stuff::Stuff;

/// Every model, by name.
pub fn models() -> Vec<(&'static str, Model)> {
    vec![
        ("keep", buildings::keep()),
        ("cottage", buildings::cottage()),
        ("hall", buildings::hall()),
        ("bridge", buildings::bridge()),
        ("well", wares::well()),
        ("fence", wares::fence()),
        ("gate", wares::gate()),
        ("lantern", wares::lantern()),
        ("haystack", wares::haystack()),
        ("barrel", wares::barrel()),
        ("catapult", wares::catapult()),
        ("oak", nature::oak()),
        ("birch", nature::birch()),
        ("pine", nature::pine()),
        ("bush", nature::bush()),
        ("boulder", nature::boulder()),
        ("menhir", nature::menhir()),
        ("wayfarer", folk::wayfarer()),
        ("goodwife", folk::goodwife()),
        ("farmer", folk::farmer()),
        ("guard", folk::guard()),
        ("sheep", beasts::sheep()),
        ("wolf", beasts::wolf()),
    ]
}
