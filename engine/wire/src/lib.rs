//! Packets of any game: declarations, field trees, filters, captures, sockets and the proxy.
//!
//! A game declares each packet once with [`record!`] and implements [`Protocol`]. The rest works from that.

pub mod declare;
pub mod decode;
mod encode;
mod protocol;
pub mod schema;
mod scope;
pub mod socket;
pub mod text;
pub mod typed;
mod value;

pub use self::protocol::{Codec, Protocol, Read};
pub use self::value::{Value, parse_hex};
