//! Makes up the TCP traffic that would have carried a journal's packets, for tools that read only that.

use std::collections::HashMap;
use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, SystemTime};

use etherparse::PacketBuilder;
use lanthorn_core::clock::Time;
use lanthorn_core::journal::{ConnId, Event, EventKind, Sender};
use pcap_file::DataLink;
use pcap_file::pcap::{PcapHeader, PcapPacket, PcapWriter};
use pcap_file::pcapng::PcapNgWriter;
use pcap_file::pcapng::blocks::enhanced_packet::EnhancedPacketBlock;
use pcap_file::pcapng::blocks::interface_description::InterfaceDescriptionBlock;

use crate::capture::Format;
use crate::{Codec, Protocol};

/// The most data in one segment, as on Ethernet.
const SEGMENT: usize = 1460;
const FIRST_CLIENT_PORT: u16 = 49152;
/// The server's port where the journal does not have it.
const ANY_SERVER_PORT: u16 = 1024;

pub(in crate::capture) fn write(
    events: impl Iterator<Item = Event>,
    format: Format,
    started: SystemTime,
    protocol: &dyn Protocol,
    out: &mut dyn Write,
) -> io::Result<()> {
    let started = started.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    let mut sink = Sink::new(format, out)?;
    let mut connections = HashMap::<ConnId, Connection>::new();
    for Event { time, conn, kind } in events {
        let mut frames = Vec::new();
        let connection = connections.entry(conn).or_insert_with(|| {
            let mut connection = Connection::new(conn, &kind, protocol);
            frames.extend([Sender::Client, Sender::Server].map(|sender| connection.frame(sender, Part::Opening)));
            connection
        });
        match kind {
            EventKind::Packet(packet) if packet.takes_effect() => {
                let mut bytes = Vec::new();
                connection.codec.write(&packet, &mut bytes).map_err(io::Error::other)?;
                frames.extend(bytes.chunks(SEGMENT).map(|data| connection.frame(packet.sender, Part::Data(data))));
            }
            EventKind::Closed { .. } => frames.push(connection.frame(Sender::Client, Part::Closing)),
            _ => {}
        }
        frames.into_iter().try_for_each(|frame| sink.write(started.saturating_add(time.since(Time::ZERO)), frame?))?;
    }
    Ok(())
}

/// The client's values come first, then the server's.
struct Connection {
    codec: Box<dyn Codec>,
    ports: [u16; 2],
    sequences: [u32; 2],
}

enum Part<'a> {
    Opening,
    Data(&'a [u8]),
    Closing,
}

impl Connection {
    fn new(conn: ConnId, first: &EventKind, protocol: &dyn Protocol) -> Self {
        let server = if let EventKind::Opened { peer } = first { peer.parse::<SocketAddr>().ok() } else { None };
        let client_port = FIRST_CLIENT_PORT | conn.0 as u16;
        let ports = [client_port, server.map_or(ANY_SERVER_PORT, |server| server.port())];
        Self { codec: protocol.codec(conn.0.into()), ports, sequences: [conn.0; 2] }
    }

    fn frame(&mut self, sender: Sender, part: Part<'_>) -> io::Result<Vec<u8>> {
        let addresses = [Ipv4Addr::new(127, 0, 0, 2), Ipv4Addr::LOCALHOST].map(|address| address.octets());
        let (from, to) = if sender == Sender::Client { (0, 1) } else { (1, 0) };
        let ip = PacketBuilder::ethernet2([0; 6], [0; 6]).ipv4(addresses[from], addresses[to], 64);
        let tcp = ip.tcp(self.ports[from], self.ports[to], self.sequences[from], u16::MAX);
        let (tcp, data, length) = match part {
            Part::Opening if sender == Sender::Client => (tcp.syn(), &[][..], 1),
            Part::Opening => (tcp.syn().ack(self.sequences[to]), &[][..], 1),
            Part::Data(data) => (tcp.psh().ack(self.sequences[to]), data, data.len() as u32),
            Part::Closing => (tcp.fin().ack(self.sequences[to]), &[][..], 1),
        };
        self.sequences[from] = self.sequences[from].wrapping_add(length);
        let mut frame = Vec::new();
        tcp.write(&mut frame, data).map_err(io::Error::other)?;
        Ok(frame)
    }
}

enum Sink<'a> {
    Pcap(PcapWriter<&'a mut dyn Write>),
    PcapNg(PcapNgWriter<&'a mut dyn Write>),
}

impl<'a> Sink<'a> {
    fn new(format: Format, out: &'a mut dyn Write) -> io::Result<Self> {
        if format == Format::Pcap {
            let header = PcapHeader { datalink: DataLink::ETHERNET, ..PcapHeader::default() };
            return PcapWriter::with_header(out, header).map(Self::Pcap).map_err(io::Error::other);
        }
        let mut writer = PcapNgWriter::new(out).map_err(io::Error::other)?;
        writer.write_pcapng_block(InterfaceDescriptionBlock::new(DataLink::ETHERNET, 0)).map_err(io::Error::other)?;
        Ok(Self::PcapNg(writer))
    }

    fn write(&mut self, timestamp: Duration, frame: Vec<u8>) -> io::Result<()> {
        let original_len = frame.len() as u32;
        match self {
            Self::Pcap(writer) => {
                let packet = PcapPacket::new(timestamp, original_len, frame).map_err(io::Error::other)?;
                writer.write_packet(&packet).map(drop).map_err(io::Error::other)
            }
            Self::PcapNg(writer) => {
                let block = EnhancedPacketBlock {
                    interface_id: 0,
                    timestamp,
                    original_len,
                    data: frame.into(),
                    options: Vec::new(),
                };
                writer.write_pcapng_block(block).map(drop).map_err(io::Error::other)
            }
        }
    }
}
