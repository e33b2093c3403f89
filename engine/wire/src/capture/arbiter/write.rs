use std::collections::HashMap;
use std::io::{self, Write};
use std::time::SystemTime;

use jiff::Timestamp;
use lanthorn_core::clock::Time;
use lanthorn_core::journal::{Event, Flaw, Sender, Tampering};
use serde::Serialize;

use crate::Protocol;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    timestamp: String,
    direction: Sender,
    connection_id: String,
    command: String,
    raw: String,
    payload: String,
    action: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    filtered: Option<String>,
    // Arbiter has no place for these two, and ignores them.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    injected: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    undecrypted: bool,
}

/// Writes the packets among `events`, one a line.
pub(in crate::capture) fn write(
    events: impl Iterator<Item = Event>,
    started: SystemTime,
    protocol: &dyn Protocol,
    out: &mut dyn Write,
) -> io::Result<()> {
    let started = Timestamp::try_from(started).unwrap_or_default();
    let stamp = |time: Time| format!("{:.6}", started.checked_add(time.since(Time::ZERO)).unwrap_or(Timestamp::MAX));
    write!(out, "{{\n  \"version\": \"1.0\",\n  \"createdDate\": \"{}\",\n  \"packets\": [", stamp(Time::ZERO))?;
    let (mut codecs, mut separator) = (HashMap::new(), "");
    for event in events {
        let Some(packet) = event.packet() else { continue };
        let mut raw = Vec::new();
        if packet.takes_effect() {
            // A packet that fits no frame has an empty `raw`, which Arbiter accepts.
            _ = codecs.entry(event.conn).or_insert_with(|| protocol.codec(event.conn.0.into())).write(packet, &mut raw);
        }
        let entry = Entry {
            timestamp: stamp(event.time),
            direction: packet.sender,
            connection_id: format!("{:08X}", event.conn.0),
            command: format!("{:02X}", packet.opcode),
            raw: spaced_hex(&raw),
            payload: spaced_hex(&packet.body),
            action: match packet.tampering {
                Some(Tampering::Dropped) => "block",
                Some(Tampering::Changed) => "replace",
                Some(Tampering::Injected) | None => "allow",
            },
            filtered: (packet.tampering == Some(Tampering::Changed)).then(|| spaced_hex(&packet.body)),
            injected: packet.tampering == Some(Tampering::Injected),
            undecrypted: packet.flaw == Some(Flaw::Undecrypted),
        };
        write!(out, "{separator}\n    {}", serde_json::to_string(&entry)?)?;
        separator = ",";
    }
    writeln!(out, "\n  ]\n}}")
}

fn spaced_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" ")
}
