//! The traces of Arbiter, a proxy for Windows: one JSON object with a list of packets.

mod read;
mod write;

use std::borrow::Cow;

pub(super) use self::read::read;
pub(super) use self::write::write;

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark.
fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Whether a file begins like a JSON object.
pub(super) fn is_json(bytes: &[u8]) -> bool {
    text(&bytes[..bytes.len().min(4096)]).trim_start().starts_with('{')
}

/// Whether the beginning of a JSON file is that of a trace.
pub(super) fn is_trace(head: &[u8]) -> bool {
    text(head).to_lowercase().contains("\"packets\"")
}
