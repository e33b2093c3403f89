//! A small server inside the program, and the island that it serves.

mod console;
mod content;
mod realm;
pub mod sample;
mod server;

pub use self::console::{Choices, Command, Console, Status};
pub use self::content::Content;
pub use self::server::{Options, Sandbox};
