//! Prints packets as a table or as JSON rows.

use std::io::{self, Write};
use std::sync::Arc;

use anyhow::anyhow;
use lanthorn_core::journal::{Event, Events, Packet};
use lanthorn_wire::filter::Filter;
use lanthorn_wire::{Protocol, Row};

/// How many characters of its fields a line of the table shows.
const SUMMARY_WIDTH: usize = 160;

#[derive(clap::Args)]
pub(crate) struct Style {
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Print only the packets that match, such as 'name == "CreatureWalk" && source_id == 12'
    #[arg(long, value_name = "EXPR")]
    filter: Option<String>,
}

/// A list that goes on where it left off.
pub(crate) struct Listing {
    protocol: Arc<dyn Protocol>,
    filter: Filter,
    json: bool,
    /// How many packets have been looked at, once the heading is out.
    seen: Option<usize>,
}

impl Listing {
    pub(crate) fn new(style: &Style, protocol: &Arc<dyn Protocol>) -> anyhow::Result<Self> {
        let text = style.filter.as_deref().unwrap_or_default();
        let filter =
            Filter::parse(text, protocol).map_err(|error| anyhow!("--filter: {}", error.pointing_into(text)))?;
        Ok(Self { protocol: protocol.clone(), filter, json: style.json, seen: None })
    }

    /// Prints the packets that `events` has gained since the last call.
    pub(crate) fn print_new(&mut self, events: &Events, out: &mut dyn Write) -> io::Result<()> {
        let seen = self.seen.replace(events.packet_count());
        if seen.is_none() && !self.json {
            writeln!(out, "{:>7}  {:>10}  conn  dir     op  {:<24}  fields", "index", "time", "name")?;
        }
        let matches = self.filter.select(events, seen.unwrap_or(0)..events.packet_count());
        for (index, (event, packet)) in matches.filter_map(|index| Some((index, events.packet(index)?))) {
            if self.json {
                writeln!(out, "{}", Row::new(index, event, packet, self.protocol.schemas()))?;
            } else {
                writeln!(out, "{}", self.line(index, event, packet).trim_end())?;
            }
        }
        Ok(())
    }

    fn line(&self, index: usize, Event { time, conn, .. }: &Event, packet: &Packet) -> String {
        let decoded = self.protocol.schemas().decode(packet);
        let marks = [packet.tampering.map(|tampering| tampering.to_string()), decoded.problem()];
        let marks: String = marks.iter().flatten().map(|mark| format!("[{mark}] ")).collect();
        let mut fields = decoded.to_string();
        if let Some((end, _)) = fields.char_indices().nth(SUMMARY_WIDTH) {
            fields.replace_range(end.., "…");
        }
        let (time, name) = (time.to_string(), decoded.name().unwrap_or("?"));
        format!(
            "{index:>7}  {time:>10}  {conn:>4}  {}  {:02X}  {name:<24}  {marks}{fields}",
            packet.sender, packet.opcode
        )
    }
}
