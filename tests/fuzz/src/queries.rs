//! The two small languages about packets: filters, and a project's declarations.

use std::sync::Arc;

use lanthorn_core::journal::{Event, Packet};
use lanthorn_wire::Protocol;
use lanthorn_wire::custom::{Declarations, Description};
use lanthorn_wire::filter::{self, Filter};

use crate::Target;
use crate::games::Title;
use crate::packets::inspect;
use crate::seeds::Specimen;

pub struct Filters {
    protocol: Arc<dyn Protocol>,
    events: Vec<Event>,
}

impl Filters {
    pub fn new() -> Self {
        let mut events = Title::DarkAges.played();
        let kind = |event: &Event| event.packet().map(|packet| (packet.sender, packet.opcode));
        events.sort_by_key(kind);
        events.dedup_by_key(|event| kind(event));
        Self { protocol: Title::DarkAges.protocol(0), events }
    }
}

impl Target for Filters {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        let terms = |packet: &Packet| {
            let decoded = self.protocol.schemas().decode(packet);
            Vec::from_iter(decoded.all_fields().take(3).map(filter::term_for)).join(" && ").into_bytes()
        };
        match &*file.name() {
            "filters.md" => file.bytes.split(|byte| *byte == b'`').skip(1).step_by(2).map(Vec::from).collect(),
            "played.lrec" => Title::DarkAges.packets_in(file).iter().map(terms).collect(),
            _ => Vec::new(),
        }
    }

    fn feed(&self, input: &[u8]) {
        let text = String::from_utf8_lossy(input);
        for cursor in [text.floor_char_boundary(text.len() / 2), text.len()] {
            assert!(text.get(filter::complete(&text, cursor, self.protocol.schemas()).range).is_some());
        }
        match Filter::parse(&text, &self.protocol) {
            Ok(filter) => self.events.iter().for_each(|event| _ = filter.matches(0, event)),
            Err(error) => assert!(text.get(error.range.clone()).is_some(), "{}", error.pointing_into(&text)),
        }
    }
}

pub struct PacketFiles;

impl Target for PacketFiles {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        file.if_like(".ron", "packets: [")
    }

    fn feed(&self, input: &[u8]) {
        let (stock, text) = (Title::DarkAges.protocol(0), String::from_utf8_lossy(input));
        let Ok(declared) = Declarations::parse(&*stock, "packets/fuzz.ron", &text) else { return };
        let own = Vec::from_iter(declared.schemas().custom());
        _ = Description(&*stock, &own).to_string();
        for blank in own.iter().map(|schema| schema.blank()) {
            let with = |body: &[u8]| Packet::new(blank.sender, blank.opcode, body);
            for packet in [with(&blank.body), with(&[1; 60]), with(&[255; 60]), with(&[2, 0, 0, 3].repeat(9))] {
                inspect(declared.schemas(), &packet);
                declared.answer(&packet);
            }
        }
    }
}
