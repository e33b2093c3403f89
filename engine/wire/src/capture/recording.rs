//! `.lrec`, our own format: a header, then one checked record for each event. `docs/captures.md` describes it.

use std::io::{self, Write};
use std::time::{Duration, SystemTime};

use lanthorn_core::clock::Time;
use lanthorn_core::journal::{ConnId, Event, EventKind, Flaw, Packet, Sender, Tampering};
use lanthorn_core::problem::{Place, Problem};

use super::Gathered;
use crate::Protocol;

pub(super) const MAGIC: &[u8] = b"LREC";
const VERSION: u8 = 1;

const OPENED: u8 = 1;
const CLOSED: u8 = 2;
const PACKET: u8 = 3;
const ACTION: u8 = 4;
const CACHED: u8 = 5;

/// The values of a packet's flags, by their numbers in the file.
const SENDERS: [Sender; 2] = [Sender::Client, Sender::Server];
const TAMPERINGS: [Option<Tampering>; 4] =
    [None, Some(Tampering::Injected), Some(Tampering::Changed), Some(Tampering::Dropped)];
const FLAWS: [Option<Flaw>; 5] =
    [None, Some(Flaw::Undecrypted), Some(Flaw::ShortFrame), Some(Flaw::BadChecksum), Some(Flaw::BadPadding)];

/// Appends events to a recording.
pub(super) struct Writer<W> {
    pub(super) out: W,
    time: Time,
}

impl<W: Write> Writer<W> {
    /// Writes the header.
    pub(super) fn new(mut out: W, protocol: &dyn Protocol, started: Option<SystemTime>) -> io::Result<Self> {
        let since_epoch = started.and_then(|started| started.duration_since(SystemTime::UNIX_EPOCH).ok());
        let mut header = Vec::new();
        put_number(&mut header, (Time::ZERO + since_epoch.unwrap_or_default()).micros());
        put_text(&mut header, protocol.name());
        out.write_all(&[MAGIC, &[VERSION], &record(&header)].concat())?;
        Ok(Self { out, time: Time::ZERO })
    }

    pub(super) fn write(&mut self, Event { time, conn, kind }: &Event) -> io::Result<()> {
        let mut content = Vec::new();
        put_number(&mut content, time.micros().saturating_sub(self.time.micros()));
        put_number(&mut content, conn.0.into());
        self.time = self.time.max(*time);
        match kind {
            EventKind::Opened { peer } => content.extend([OPENED].iter().chain(peer.as_bytes())),
            EventKind::Closed { reason } => content.extend([CLOSED].iter().chain(reason.as_bytes())),
            EventKind::Packet(packet) => {
                content.extend([PACKET, flags(packet), packet.opcode].iter().chain(&*packet.body));
            }
            EventKind::Action(action) => {
                content.push(ACTION);
                serde_json::to_writer(&mut content, action)?;
            }
            EventKind::Cached { name, bytes } => {
                content.push(CACHED);
                put_text(&mut content, name);
                content.extend_from_slice(bytes);
            }
        }
        self.out.write_all(&record(&content))
    }
}

fn flags(packet: &Packet) -> u8 {
    fn number<T: PartialEq>(all: &[T], value: T) -> u8 {
        all.iter().position(|known| *known == value).unwrap_or(0) as u8
    }
    number(&SENDERS, packet.sender) | number(&TAMPERINGS, packet.tampering) << 1 | number(&FLAWS, packet.flaw) << 3
}

fn record(content: &[u8]) -> Vec<u8> {
    let mut record = Vec::with_capacity(content.len() + 8);
    put_number(&mut record, content.len() as u64);
    record.extend(content.iter().chain(&check(content)));
    record
}

fn check(content: &[u8]) -> [u8; 2] {
    (crc32fast::hash(content) as u16).to_le_bytes()
}

/// Seven bits a byte, the lowest first; a set top bit means that more follow.
fn put_number(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn put_text(out: &mut Vec<u8>, text: &str) {
    put_number(out, text.len() as u64);
    out.extend(text.as_bytes());
}

pub(super) fn read(bytes: &[u8], gathered: &mut Gathered<'_>) -> Result<(), Problem> {
    let mut rest = Cursor(&bytes[MAGIC.len()..]);
    if let Some(version) = rest.byte().filter(|version| *version != VERSION) {
        let cause = format!("the recording is of version {version}, and this Lanthorn reads version {VERSION}");
        return Err(Problem::error(cause));
    }
    let header =
        rest.record().and_then(|(mut header, is_sound)| header.number().zip(header.text()).filter(|_| is_sound));
    let (started, protocol) = header.ok_or_else(|| Problem::error("the recording's header is cut short or damaged"))?;
    gathered.capture.started =
        SystemTime::UNIX_EPOCH.checked_add(Duration::from_micros(started)).filter(|_| started > 0);
    if protocol != gathered.protocol.name() {
        gathered.report(Problem::warning(format!(
            "it was recorded as {protocol}, but is read as {}",
            gathered.protocol.name()
        )));
    }
    let mut time = Time::ZERO;
    while !rest.0.is_empty() {
        let place = Place::Offset((bytes.len() - rest.0.len()) as u64);
        let Some((mut content, is_sound)) = rest.record() else {
            gathered.report(Problem::warning("the recording is cut short inside an event").at(place));
            break;
        };
        let stamp = content.number().zip(content.number().and_then(|conn| conn.try_into().ok())).filter(|_| is_sound);
        let (micros, conn) = stamp.ok_or_else(|| Problem::error("the recording is damaged from here on").at(place))?;
        time = time + Duration::from_micros(micros);
        match content.event_kind() {
            Some(kind) => gathered.push(Event { time, conn: ConnId(conn), kind }),
            None => {
                gathered.report(Problem::warning("an event that this Lanthorn does not know is left out").at(place));
            }
        }
    }
    Ok(())
}

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    fn number(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    fn counted(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?.try_into().ok()?;
        self.0.split_off(..length)
    }

    fn text(&mut self) -> Option<&'a str> {
        str::from_utf8(self.counted()?).ok()
    }

    /// The next record's content, and whether its check is right.
    fn record(&mut self) -> Option<(Self, bool)> {
        let content = self.counted()?;
        Some((Self(content), self.0.split_off(..2)? == check(content)))
    }

    fn event_kind(&mut self) -> Option<EventKind> {
        Some(match self.byte()? {
            OPENED => EventKind::Opened { peer: str::from_utf8(self.0).ok()?.into() },
            CLOSED => EventKind::Closed { reason: str::from_utf8(self.0).ok()?.into() },
            PACKET => {
                let flags = usize::from(self.byte()?);
                let (tampering, flaw) = (TAMPERINGS[flags >> 1 & 3], *FLAWS.get(flags >> 3)?);
                EventKind::Packet(Packet { tampering, flaw, ..Packet::new(SENDERS[flags & 1], self.byte()?, self.0) })
            }
            ACTION => EventKind::Action(serde_json::from_slice(self.0).ok()?),
            CACHED => EventKind::Cached { name: self.text()?.into(), bytes: self.0.into() },
            _ => return None,
        })
    }
}
