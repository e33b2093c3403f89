//! Camelot's own tabs, and what they do on the game's picture.

mod command;
mod fixtures;
mod hand;
mod marks;
mod open;
mod picked;
mod sandbox;
mod sources;

pub use self::command::{ZoneCommand, ZoneTool};
pub use self::open::OpenZone;
pub(crate) use self::sandbox::SandboxTab;
pub(crate) use self::sources::SourcesTab;
