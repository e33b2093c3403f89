use std::collections::HashMap;
use std::fmt;
use std::time::SystemTime;

use jiff::Timestamp;
use jiff::tz::Offset;
use lanthorn_assets::json;
use lanthorn_core::clock::Time;
use lanthorn_core::journal::{ConnId, Event, EventKind, Flaw, Packet, Sender, Tampering};
use lanthorn_core::problem::{Place, Problem};
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value as Json;

use crate::capture::Gathered;
use crate::parse_hex;

/// Reads a trace one packet at a time, so that a file that is cut short gives those before the cut.
pub(in crate::capture) fn read(bytes: &[u8], gathered: &mut Gathered<'_>) -> Result<(), Problem> {
    let json = without_trailing_commas(&super::text(bytes));
    let mut trace =
        Trace { gathered, created: None, start: None, time: Time::ZERO, open: HashMap::new(), connections: 0 };
    let mut parser = serde_json::Deserializer::from_slice(&json);
    let has_packets = parser.deserialize_map(&mut trace).map_err(|error| json::problem(&error))?;
    parser.end().map_err(|error| json::problem(&error))?;
    if has_packets { Ok(()) } else { Err(Problem::error("this JSON is not an Arbiter trace: it has no `packets`")) }
}

/// Arbiter accepts a comma before a closing bracket. Each becomes a space, so that lines and columns stay true.
fn without_trailing_commas(json: &str) -> Vec<u8> {
    let mut bytes = json.as_bytes().to_vec();
    let mut at = 0;
    let mut in_text = false;
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'"' => in_text = !in_text,
            b'\\' if in_text => at += 1,
            b',' if !in_text && matches!(bytes[at + 1..].trim_ascii_start(), [b'}' | b']', ..]) => bytes[at] = b' ',
            _ => {}
        }
        at += 1;
    }
    bytes
}

struct Trace<'a, 'p> {
    gathered: &'a mut Gathered<'p>,
    created: Option<Timestamp>,
    start: Option<Timestamp>,
    time: Time,
    open: HashMap<Owner, ConnId>,
    connections: u32,
}

/// What tells one connection's packets from another's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Owner {
    Connection(u64),
    /// Before Arbiter 1.9 there is only the character's name, and before the login not even that.
    Character(Option<String>),
}

impl Trace<'_, '_> {
    fn add(&mut self, entry: &Entry<'_>) -> Result<(), String> {
        let packet = entry.packet()?;
        let owner = match entry.get("connectionId") {
            Some(_) => Owner::Connection(entry.number("connectionId")?),
            None => Owner::Character(entry.text("name").map(str::to_owned)),
        };
        if let Some(stamp) = entry.text("timestamp").and_then(timestamp) {
            // Arbiter's date is that of saving, but ours is that of the start.
            let start = *self.start.get_or_insert(self.created.filter(|created| *created <= stamp).unwrap_or(stamp));
            self.gathered.capture.started = SystemTime::try_from(start).ok();
            self.time = self.time.max(Time::ZERO + stamp.duration_since(start).try_into().unwrap_or_default());
        }
        let (time, is_redirect) = (self.time, self.gathered.protocol.redirect(&packet).is_some());
        let conn = *self.open.entry(owner.clone()).or_insert_with(|| {
            let conn = ConnId(self.connections);
            self.connections += 1;
            self.gathered.push(Event { time, conn, kind: EventKind::Opened { peer: "Arbiter".into() } });
            conn
        });
        self.gathered.push(Event { time, conn, kind: EventKind::Packet(packet) });
        if is_redirect && matches!(owner, Owner::Character(_)) {
            self.open.remove(&owner);
            self.gathered.push(Event { time, conn, kind: EventKind::Closed { reason: "redirected".into() } });
        }
        Ok(())
    }
}

fn timestamp(text: &str) -> Option<Timestamp> {
    text.parse().ok().or_else(|| Offset::UTC.to_timestamp(text.parse().ok()?).ok())
}

/// One packet of a trace. Its keys may be in any letter case.
struct Entry<'a>(&'a Json);

impl Entry<'_> {
    fn packet(&self) -> Result<Packet, String> {
        let sender = match self.text("direction").map(str::to_lowercase).as_deref() {
            Some("client") => Sender::Client,
            Some("server") => Sender::Server,
            _ => return Err("`direction` is neither \"client\" nor \"server\"".into()),
        };
        let opcode = self.number("command")?.try_into().map_err(|_| "`command` is more than one byte")?;
        let is_set = |key| self.get(key) == Some(&Json::Bool(true));
        let (body, tampering) = match self.text("action").map(str::to_lowercase).as_deref() {
            Some("block") => ("payload", Some(Tampering::Dropped)),
            Some("replace") if self.get("filtered").is_some() => ("filtered", Some(Tampering::Changed)),
            _ => ("payload", is_set("injected").then_some(Tampering::Injected)),
        };
        let hex = self.text(body).ok_or_else(|| format!("`{body}` is missing"))?;
        let body = parse_hex(hex).map_err(|cause| format!("in `{body}`, {cause}"))?;
        Ok(Packet {
            tampering,
            flaw: is_set("undecrypted").then_some(Flaw::Undecrypted),
            ..Packet::new(sender, opcode, body)
        })
    }

    fn get(&self, key: &str) -> Option<&Json> {
        let mut entries = self.0.as_object()?.iter();
        entries.find(|(name, value)| name.eq_ignore_ascii_case(key) && !value.is_null()).map(|(_, value)| value)
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_str()
    }

    /// A text is hex and a number is decimal, so `"10"` is 16 and `10` is 10.
    fn number(&self, key: &str) -> Result<u64, String> {
        let value = self.get(key).ok_or_else(|| format!("`{key}` is missing"))?;
        let hex = |text: &str| u64::from_str_radix(text.trim().to_lowercase().trim_start_matches("0x"), 16).ok();
        value.as_u64().or_else(|| hex(value.as_str()?)).ok_or_else(|| format!("`{key}` is not a number"))
    }
}

impl<'de> Visitor<'de> for &mut Trace<'_, '_> {
    /// Whether there was a list of packets.
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an Arbiter trace")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<bool, A::Error> {
        let mut has_packets = false;
        while let Some(key) = map.next_key::<String>()? {
            match &*key.to_lowercase() {
                "createddate" => self.created = map.next_value::<Json>()?.as_str().and_then(timestamp),
                "packets" => has_packets = map.next_value_seed(Packets(self)).map(|()| true)?,
                _ => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        Ok(has_packets)
    }
}

struct Packets<'t, 'a, 'p>(&'t mut Trace<'a, 'p>);

impl<'de> DeserializeSeed<'de> for Packets<'_, '_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for Packets<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of packets")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut packets: A) -> Result<(), A::Error> {
        for (position, entry) in std::iter::from_fn(|| packets.next_element::<Json>().transpose()).enumerate() {
            if let Err(cause) = self.0.add(&Entry(&entry?)) {
                self.0
                    .gathered
                    .report(Problem::error(format!("{cause}, so it is left out")).at(Place::Packet(position)));
            }
        }
        Ok(())
    }
}
