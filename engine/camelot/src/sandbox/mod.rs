//! A small server inside the program, and the vale that it serves.

mod console;
mod content;
mod country;
mod realm;
pub mod sample;
mod server;

pub use self::console::{Command, Console};
pub use self::content::Content;
pub use self::server::{Options, Sandbox};
