//! Frames. A server's has a length and an opcode; a client's also has a sequence number, its session and a checksum.

use lanthorn_core::journal::{Flaw, Packet, Sender};
use lanthorn_core::problem::Problem;
use lanthorn_wire::decode::Status;
use lanthorn_wire::{Codec, Read};

use super::OpenDaoc;
use super::server::SessionID;

const SERVER_HEADER: usize = 3;
const CLIENT_HEADER: usize = 10;
const CHECKSUM_BYTES: usize = 2;
/// A server disconnects for a longer one.
const LONGEST_CLIENT_FRAME: usize = 1024;
/// How many sound packets in a row are no coincidence.
const CONVINCING_RUN: usize = 3;
/// How far into a stream the start of a frame is looked for.
const SEARCHED_BYTES: usize = 4096;

/// What a client's frame ends in, given all that comes before.
pub(crate) fn checksum(bytes: &[u8]) -> u16 {
    let (a, b) = bytes.iter().fold((0x7E_u8, 0x7E_u8), |(a, b), byte| {
        let a = a.wrapping_add(*byte);
        (a, b.wrapping_add(a))
    });
    u16::from(b).wrapping_sub(u16::from(a.wrapping_add(b)) << 8)
}

#[derive(Default)]
pub(super) struct FrameCodec {
    sequence: u16,
    session_id: u16,
    /// Bytes of the client's were no frame. Only a right checksum is trusted then, since a password could be anywhere.
    is_astray: bool,
}

impl FrameCodec {
    fn learn(&mut self, packet: &Packet) {
        if let (Sender::Server, SessionID::OPCODE, Some(id)) = (packet.sender, packet.opcode, packet.body.first_chunk())
        {
            self.session_id = u16::from_le_bytes(*id);
        }
    }
}

impl Codec for FrameCodec {
    fn read(&mut self, sender: Sender, stream: &[u8]) -> Read {
        let read = match read_frame(sender, stream) {
            Read::Packet(packet, _) if self.is_astray && packet.flaw.is_some() => Read::Junk(1),
            read => read,
        };
        match &read {
            Read::Packet(packet, _) if sender == Sender::Server => self.learn(packet),
            Read::Packet(packet, _) => self.is_astray = packet.flaw.is_some(),
            Read::Junk(_) => self.is_astray = true,
            Read::Preamble(_) | Read::Incomplete => {}
        }
        read
    }

    fn write(&mut self, packet: &Packet, out: &mut Vec<u8>) -> Result<(), Problem> {
        let (length, start) = (packet.body.len(), out.len());
        let room = match packet.sender {
            Sender::Client => LONGEST_CLIENT_FRAME - CLIENT_HEADER - CHECKSUM_BYTES,
            Sender::Server => u16::MAX.into(),
        };
        if length > room {
            return Err(Problem::error(format!("a body of {length} bytes is beyond the {room} that a frame holds")));
        }
        out.extend((length as u16).to_be_bytes());
        if packet.sender == Sender::Client {
            out.extend([self.sequence, self.session_id, 0, packet.opcode.into()].map(u16::to_be_bytes).as_flattened());
            out.extend(&*packet.body);
            out.extend(checksum(&out[start..]).to_be_bytes());
            self.sequence = self.sequence.wrapping_add(1);
        } else {
            out.push(packet.opcode);
            out.extend(&*packet.body);
        }
        self.learn(packet);
        Ok(())
    }

    fn find_frame(&self, sender: Sender, stream: &[u8]) -> Option<usize> {
        find_run(sender, stream).map(|(start, _)| start)
    }
}

fn read_frame(sender: Sender, stream: &[u8]) -> Read {
    let Some(length) = stream.first_chunk().map(|bytes| usize::from(u16::from_be_bytes(*bytes))) else {
        return Read::Incomplete;
    };
    if sender == Sender::Server {
        let packet = |frame: &[u8]| Read::Packet(Packet::new(sender, frame[2], &frame[SERVER_HEADER..]), frame.len());
        return stream.get(..SERVER_HEADER + length).map_or(Read::Incomplete, packet);
    }
    let whole = CLIENT_HEADER + length + CHECKSUM_BYTES;
    // An opcode is sent in two bytes, but has only one.
    if whole > LONGEST_CLIENT_FRAME || stream.get(CLIENT_HEADER - 2).is_some_and(|high| *high != 0) {
        return Read::Junk(1);
    }
    let Some((summed, sum)) = stream.get(..whole).and_then(<[u8]>::split_last_chunk) else { return Read::Incomplete };
    let flaw = (checksum(summed) != u16::from_be_bytes(*sum)).then_some(Flaw::BadChecksum);
    Read::Packet(Packet { flaw, ..Packet::new(sender, summed[CLIENT_HEADER - 1], &summed[CLIENT_HEADER..]) }, whole)
}

/// The first offset from which sound frames follow, enough of them or up to the end, and how many were counted.
fn find_run(sender: Sender, stream: &[u8]) -> Option<(usize, usize)> {
    let sound_frame = |rest: &[u8]| {
        // Most offsets fail here, before a long body is copied.
        if sender == Sender::Server && OpenDaoc.schemas().get(sender, *rest.get(2)?).is_none() {
            return None;
        }
        let Read::Packet(packet, used) = read_frame(sender, rest) else { return None };
        let is_sound = match sender {
            Sender::Client => packet.flaw.is_none(),
            Sender::Server => OpenDaoc.schemas().decode(&packet).status() == Status::Clean,
        };
        is_sound.then_some(used)
    };
    (0..stream.len().min(SEARCHED_BYTES)).find_map(|start| {
        let (mut at, mut count) = (start, 0);
        // A checksum vouches for a client's frame by itself.
        while count < if sender == Sender::Client { 1 } else { CONVINCING_RUN } && at < stream.len() {
            (at, count) = (at + sound_frame(&stream[at..])?, count + 1);
        }
        Some((start, count))
    })
}

/// See [`Protocol::likeness`](lanthorn_wire::Protocol::likeness).
pub(super) fn likeness(sender: Sender, stream: &[u8]) -> usize {
    let is_known = |rest| matches!(read_frame(sender, rest), Read::Packet(it, _) if OpenDaoc.schemas().get(sender, it.opcode).is_some());
    let is_alike = find_run(sender, stream).is_some_and(|(start, count)| match sender {
        Sender::Client => is_known(&stream[start..]),
        Sender::Server => count == CONVINCING_RUN,
    });
    is_alike.into()
}
