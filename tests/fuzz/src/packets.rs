//! From bytes to frames, and from a body to its fields.

use lanthorn_core::clock::Time;
use lanthorn_core::journal::codec::{Cursor, put_counted};
use lanthorn_core::journal::{ConnId, Event, EventKind, Packet, Sender};
use lanthorn_wire::schema::Schemas;
use lanthorn_wire::{Read, Row, filter, form};

use crate::Target;
use crate::games::Title;
use crate::seeds::Specimen;

const SENDERS: [Sender; 2] = [Sender::Client, Sender::Server];

/// A byte for the dialect and whether the start was seen, then turns: a sender and its counted bytes.
pub struct Frames(pub Title);

impl Target for Frames {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        let events = self.0.events_in(file);
        let talk = |conn| {
            let (mut codec, mut input) = (self.0.protocol(0).codec(0), vec![0]);
            codec.begin();
            for packet in events.iter().filter(|it| it.conn == ConnId(conn)).filter_map(Event::packet).take(24) {
                let mut frame = Vec::new();
                codec.write(packet, &mut frame).ok()?;
                input.push(u8::from(packet.sender == Sender::Server));
                put_counted(&mut input, &frame);
            }
            Some(input)
        };
        (0..4).filter_map(talk).collect()
    }

    fn feed(&self, input: &[u8]) {
        let mut input = Cursor(input);
        let Some(flags) = input.byte() else { return };
        let (protocol, mut streams) = (self.0.protocol(flags), [Vec::new(), Vec::new()]);
        let [mut codec, mut relay] = [0, 1].map(|seed| protocol.codec(seed));
        if flags & 2 == 0 {
            codec.begin();
            relay.begin();
        }
        while let Some(end) = input.byte().map(|byte| usize::from(byte & 1)) {
            let (sender, stream) = (SENDERS[end], &mut streams[end]);
            stream.extend(input.counted().unwrap_or_else(|| std::mem::take(&mut input.0)));
            protocol.likeness(sender, stream);
            assert!(codec.find_frame(sender, stream).is_none_or(|start| start <= stream.len()));
            loop {
                let length = match codec.read(sender, stream) {
                    Read::Incomplete => break,
                    Read::Junk(length) | Read::Preamble(length) => length,
                    Read::Packet(packet, length) => {
                        _ = relay.write(&packet, &mut Vec::new());
                        _ = protocol.redirect(&packet).map(|target| protocol.retarget(&packet, target));
                        length
                    }
                };
                assert!(length > 0, "the reader would never get on");
                stream.drain(..length);
            }
        }
    }
}

/// A byte for the dialect and the sender, the opcode, and the body.
pub struct Bodies(pub Title);

impl Target for Bodies {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        let seed = |it: &Packet| [&[2 * u8::from(it.sender == Sender::Server), it.opcode], &*it.body].concat();
        self.0.packets_in(file).iter().map(seed).collect()
    }

    fn feed(&self, input: &[u8]) {
        let [flags, opcode, body @ ..] = input else { return };
        inspect(self.0.protocol(*flags).schemas(), &Packet::new(SENDERS[usize::from(flags >> 1 & 1)], *opcode, body));
    }
}

fn event_of(packet: &Packet) -> Event {
    Event { time: Time::ZERO, conn: ConnId(0), kind: EventKind::Packet(packet.clone()) }
}

/// Does with `packet` what the Packets and Send tabs do.
pub fn inspect(schemas: &Schemas, packet: &Packet) {
    let decoded = schemas.decode(packet);
    for field in decoded.all_fields().take(64) {
        assert!(packet.body.get(field.range()).is_some(), "a field lies outside the body");
        filter::term_for(field);
    }
    assert_eq!(decoded.unread().end, packet.body.len());
    _ = Row::new(0, &event_of(packet), packet, schemas).to_string();
    _ = schemas.encode(packet.sender, packet.opcode, &decoded.to_value());
    schemas.without_secrets(packet);
    for entry in form::entries(&decoded).iter().take(4) {
        _ = form::edited(&decoded, entry, form::Edit::Add);
        _ = form::edited(&decoded, entry, form::Edit::Remove);
    }
}
