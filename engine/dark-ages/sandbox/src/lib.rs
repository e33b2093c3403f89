//! A small Dark Ages server and the sample data that it plays on.

mod content;
mod gate;
mod realm;
pub mod sample;
mod server;
#[cfg(test)]
mod tests;

pub use self::content::{Content, load_map};
pub use self::server::{Options, Sandbox};
