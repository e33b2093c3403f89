//! A packet as one line of JSON.

use lanthorn_core::journal::{ConnId, Event, Packet, Sender, Tampering};
use serde::Serialize;

use crate::Value;
use crate::schema::Schemas;

/// A packet as `packets list --json` prints it. Displaying it gives that line, which `packets encode` takes back.
#[derive(Clone, Debug, Serialize)]
pub struct Row<'a> {
    index: usize,
    time_ms: u64,
    conn: ConnId,
    dir: Sender,
    opcode: u8,
    name: Option<&'a str>,
    body: String,
    fields: Value,
    problem: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tampering: Option<Tampering>,
}

impl<'a> Row<'a> {
    /// The row of `packet`, which has this `index` and is in `event`.
    pub fn new(index: usize, event: &Event, packet: &'a Packet, schemas: &'a Schemas) -> Self {
        let decoded = schemas.decode(packet);
        Self {
            index,
            time_ms: event.time.millis(),
            conn: event.conn,
            dir: packet.sender,
            opcode: packet.opcode,
            name: decoded.name(),
            body: hex::encode(&packet.body),
            fields: decoded.to_value(),
            problem: decoded.problem(),
            tampering: packet.tampering,
        }
    }
}

impl std::fmt::Display for Row<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| std::fmt::Error)?)
    }
}
