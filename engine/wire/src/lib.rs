//! Packets of any game: declarations, field trees, filters, captures, sockets and the proxy.
//!
//! A game declares each packet once with [`record!`] and implements [`Protocol`]. The rest works from that.

pub mod capture;
pub mod custom;
pub mod declare;
pub mod decode;
mod encode;
pub mod filter;
pub mod form;
pub mod host;
pub mod intercept;
pub mod packet_set;
mod protocol;
pub mod proxy;
mod real;
mod reference;
mod row;
pub mod schema;
mod scope;
pub mod socket;
#[cfg(test)]
mod tests;
pub mod text;
pub mod typed;
mod value;

pub use self::protocol::{Codec, Protocol, Read};
pub use self::real::Real;
pub use self::reference::Reference;
pub use self::row::Row;
pub use self::value::{Value, parse_hex};
