//! Finding text or bytes in packets.

use std::ops::Range;
use std::sync::Arc;

use lanthorn_core::journal::Packet;
use lanthorn_wire::schema::{Kind, Schemas};
use lanthorn_wire::{Protocol, parse_hex};

use super::scan::Scan;

/// What to look for. Something like `face` is looked for both as text and as bytes.
#[derive(Clone)]
pub(super) struct Needle {
    text: String,
    bytes: Vec<u8>,
}

impl Needle {
    pub(super) fn new(typed: &str) -> Option<Self> {
        let typed = Some(typed.trim()).filter(|typed| !typed.is_empty())?;
        Some(Self { text: typed.to_lowercase(), bytes: parse_hex(&typed.replace("0x", "")).unwrap_or_default() })
    }

    /// Where it first is in the body of `packet`.
    pub(super) fn find(&self, packet: &Packet, schemas: &Schemas) -> Option<Range<usize>> {
        let among_bytes = |wanted: &[u8], same: fn(&[u8], &[u8]) -> bool| {
            let start = packet.body.windows(wanted.len().max(1)).position(|window| same(window, wanted))?;
            Some(start..start + wanted.len())
        };
        among_bytes(&self.bytes, <[u8]>::eq).or_else(|| {
            if self.text.is_ascii() {
                return among_bytes(self.text.as_bytes(), <[u8]>::eq_ignore_ascii_case);
            }
            let decoded = schemas.decode(packet);
            let mut texts = decoded.all_fields().filter(|field| matches!(field.member().kind, Kind::Text(_)));
            texts.find(|field| field.text().to_lowercase().contains(&self.text)).map(|field| field.range())
        })
    }

    pub(super) fn scan(&self, protocol: &Arc<dyn Protocol>) -> Scan {
        let (needle, protocol) = (self.clone(), Arc::clone(protocol));
        Scan::new(move |events, range| {
            let packets = events.packets_from(range.start).take(range.len());
            packets
                .filter(|(_, _, packet)| needle.find(packet, protocol.schemas()).is_some())
                .map(|(index, ..)| index)
                .collect()
        })
    }
}
