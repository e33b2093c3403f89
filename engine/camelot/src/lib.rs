//! The world of Dark Age of Camelot, as OpenDAoC serves it to clients 1.127 and 1.129.

pub mod client;
pub mod formats;
pub mod place;
pub mod protocol;
pub mod sandbox;
#[cfg(test)]
mod testing;
