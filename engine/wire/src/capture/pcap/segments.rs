//! From a pcap or pcapng file to the TCP segments in it.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use etherparse::{EtherType, LaxNetSlice, LaxSlicedPacket, TransportSlice};
use lanthorn_core::problem::{Place, Problem};
use pcap_file::pcap::{PcapParser, PcapTsResolution};
use pcap_file::pcapng::blocks::{ENHANCED_PACKET_BLOCK, PACKET_BLOCK, RawBlock};
use pcap_file::pcapng::{Block, PcapNgParser};
use pcap_file::{DataLink, Endianness};

use crate::capture::Format;

/// A TCP segment.
#[derive(Clone, Debug)]
pub(super) struct Segment {
    /// Since 1970.
    pub(super) time: Duration,
    pub(super) from: SocketAddr,
    pub(super) to: SocketAddr,
    pub(super) sequence: u32,
    pub(super) acknowledges: Option<u32>,
    pub(super) opens: bool,
    pub(super) closes: bool,
    pub(super) payload: Vec<u8>,
}

/// The TCP traffic in a file.
#[derive(Debug, Default)]
pub(super) struct Traffic {
    /// In the order of the file.
    pub(super) segments: Vec<Segment>,
    /// The time of the first frame of any kind.
    pub(super) start: Option<Duration>,
    /// The numbers of link types that cannot be read.
    pub(super) foreign_links: BTreeSet<u32>,
}

impl Traffic {
    /// Takes in the frames of `file`, up to the first that is cut short or damaged.
    pub(super) fn read(&mut self, file: &[u8], format: Format) -> Result<(), Problem> {
        let mut rest = file;
        let outcome = if format == Format::Pcap { self.read_pcap(&mut rest) } else { self.read_pcapng(&mut rest) };
        outcome.ok_or_else(|| {
            let part = if rest.len() == file.len() { "header" } else { "record that begins here" };
            Problem::error(format!("the {part} is cut short or damaged"))
                .at(Place::Offset((file.len() - rest.len()) as u64))
        })
    }

    fn read_pcap(&mut self, rest: &mut &[u8]) -> Option<()> {
        let parser;
        (*rest, parser) = PcapParser::new(rest).ok()?;
        let header = parser.header();
        let unit = if header.ts_resolution == PcapTsResolution::NanoSecond { 1 } else { 1000 };
        while !rest.is_empty() {
            let frame;
            (*rest, frame) = parser.next_raw_packet(rest).ok()?;
            let time = Duration::from_secs(frame.ts_sec.into()) + Duration::from_nanos(u64::from(frame.ts_frac) * unit);
            self.add(header.datalink, Some(time), &frame.data);
        }
        Some(())
    }

    fn read_pcapng(&mut self, rest: &mut &[u8]) -> Option<()> {
        let mut parser;
        (*rest, parser) = PcapNgParser::new(rest).ok()?;
        while !rest.is_empty() {
            let (after, raw) = parser.next_raw_block(rest).ok()?;
            let frame = match without_options(raw, parser.state().endianness()).try_into_block(parser.state()) {
                Ok(Block::EnhancedPacket(block)) => {
                    Some((block.interface_id as usize, Some(block.timestamp), block.data))
                }
                Ok(Block::Packet(block)) => Some((block.interface_id.into(), Some(block.timestamp), block.data)),
                Ok(Block::SimplePacket(block)) => Some((0, None, block.data)),
                // Names, statistics and the like may be odd without harm, and a lost frame shows as a gap.
                _ => None,
            };
            if let Some((interface, time, data)) = frame {
                self.add(parser.interfaces().get(interface)?.linktype, time, &data);
            }
            *rest = after;
        }
        Some(())
    }

    fn add(&mut self, link: DataLink, time: Option<Duration>, frame: &[u8]) {
        self.start = self.start.or(time);
        let time = time.or(self.segments.last().map(|last| last.time)).unwrap_or_default();
        let cooked = |type_at: usize, length: usize| {
            let ether_type = EtherType(u16::from_be_bytes(*frame.get(type_at..)?.first_chunk()?));
            Some(LaxSlicedPacket::from_ether_type(ether_type, frame.get(length..)?))
        };
        let packet = match link {
            DataLink::ETHERNET => LaxSlicedPacket::from_ethernet(frame).ok(),
            DataLink::NULL | DataLink::LOOP => frame.get(4..).and_then(|ip| LaxSlicedPacket::from_ip(ip).ok()),
            DataLink::RAW | DataLink::IPV4 | DataLink::IPV6 => LaxSlicedPacket::from_ip(frame).ok(),
            DataLink::LINUX_SLL => cooked(14, 16),
            DataLink::LINUX_SLL2 => cooked(0, 20),
            other => {
                self.foreign_links.insert(other.into());
                None
            }
        };
        self.segments.extend(packet.and_then(|packet| segment(time, packet)));
    }
}

/// `block` without a frame's options. They are of no use here, and one odd comment would cost the frame.
fn without_options(mut block: RawBlock<'_>, endianness: Endianness) -> RawBlock<'_> {
    const FIXED_PART: usize = 20;
    let number = if endianness == Endianness::Big { u32::from_be_bytes } else { u32::from_le_bytes };
    if let (ENHANCED_PACKET_BLOCK | PACKET_BLOCK, Cow::Borrowed(body)) = (block.type_, &block.body)
        && let Some(captured) = body.get(12..).and_then(<[u8]>::first_chunk)
        && let Some(kept) = body.get(..(number(*captured) as usize).saturating_add(FIXED_PART + 3) & !3)
    {
        block.body = Cow::Borrowed(kept);
    }
    block
}

fn segment(time: Duration, packet: LaxSlicedPacket<'_>) -> Option<Segment> {
    let (from, to): (IpAddr, IpAddr) = match packet.net? {
        LaxNetSlice::Ipv4(ip) => (ip.header().source_addr().into(), ip.header().destination_addr().into()),
        LaxNetSlice::Ipv6(ip) => (ip.header().source_addr().into(), ip.header().destination_addr().into()),
        LaxNetSlice::Arp(_) => return None,
    };
    let TransportSlice::Tcp(tcp) = packet.transport? else { return None };
    Some(Segment {
        time,
        from: (from, tcp.source_port()).into(),
        to: (to, tcp.destination_port()).into(),
        sequence: tcp.sequence_number(),
        acknowledges: tcp.ack().then(|| tcp.acknowledgment_number()),
        opens: tcp.syn(),
        closes: tcp.fin() || tcp.rst(),
        // What a reset carries is a remark, and no part of the stream.
        payload: if tcp.rst() { Vec::new() } else { tcp.payload().to_vec() },
    })
}
