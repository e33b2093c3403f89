//! The unencrypted protocol of clients 1.127 and 1.129 over TCP. Packets have the names that OpenDAoC gives them.

pub(crate) mod client;
mod codec;
mod dialect;
pub mod link;
pub(crate) mod server;
#[cfg(test)]
mod tests;
pub(crate) mod types;

pub(crate) use self::client::ClientPacket;
pub use self::dialect::OpenDaoc;
pub(crate) use self::server::ServerPacket;

/// All text is in this.
static ENCODING: &encoding_rs::Encoding = &encoding_rs::WINDOWS_1252_INIT;
