//! Files of recorded traffic: pcap, pcapng, Arbiter's JSON and our own recordings.

mod arbiter;
mod pcap;
mod recorder;
mod recording;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::SystemTime;

use lanthorn_assets::files;
use lanthorn_core::journal::{ConnId, Event, EventIndex, EventKind, Events, Flaw, Sender};
use lanthorn_core::problem::Problem;

pub use self::recorder::Recorder;
use crate::Protocol;

/// A capture is read whole.
const FILE_LIMIT: u64 = 2 << 30;

/// What to do about passwords.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secrets {
    /// Empty them.
    Remove,
    /// Leave them, because the user has asked for that.
    Keep,
}

impl Secrets {
    fn apply(self, mut event: Event, protocol: &dyn Protocol) -> Event {
        if let (Self::Remove, EventKind::Packet(packet)) = (self, &mut event.kind) {
            *packet = protocol.schemas().without_secrets(packet);
        }
        event
    }
}

/// A kind of capture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Our own, which alone keeps every kind of event.
    Recording,
    /// Arbiter's JSON.
    Arbiter,
    /// Classic pcap.
    Pcap,
    /// pcapng.
    PcapNg,
}

impl Format {
    /// Each format and the extension that names it.
    pub const EXTENSIONS: [(Self, &str); 4] =
        [(Self::Recording, "lrec"), (Self::Arbiter, "json"), (Self::Pcap, "pcap"), (Self::PcapNg, "pcapng")];

    /// The format that `path`'s extension names, in any letter case.
    pub fn named_by(path: &Path) -> Result<Self, Problem> {
        let is_named = |extension: &str| path.extension().is_some_and(|given| given.eq_ignore_ascii_case(extension));
        let format = Self::EXTENSIONS.into_iter().find(|(_, extension)| is_named(extension));
        let unnamed = || Problem::with_file(path, "the name has to end in .lrec, .json, .pcap or .pcapng");
        format.map(|(format, _)| format).ok_or_else(unnamed)
    }

    fn of_content(head: &[u8]) -> Option<Self> {
        match head {
            [0xA1, 0xB2, 0xC3, 0xD4, ..] | [0xD4, 0xC3, 0xB2, 0xA1, ..] => Some(Self::Pcap),
            [0xA1, 0xB2, 0x3C, 0x4D, ..] | [0x4D, 0x3C, 0xB2, 0xA1, ..] => Some(Self::Pcap),
            [0x0A, 0x0D, 0x0D, 0x0A, ..] => Some(Self::PcapNg),
            _ if head.starts_with(recording::MAGIC) => Some(Self::Recording),
            _ => arbiter::is_json(head).then_some(Self::Arbiter),
        }
    }
}

/// What a capture file holds.
#[derive(Clone, Debug, Default)]
pub struct Capture {
    /// Its events, which count time from its start.
    pub events: Events,
    /// When it began, if it says.
    pub started: Option<SystemTime>,
    /// What was damaged or cannot be known. An error means that the file could not be read to its end.
    pub problems: Vec<Problem>,
}

/// A capture while it is read.
struct Gathered<'a> {
    capture: Capture,
    protocol: &'a dyn Protocol,
    secrets: Secrets,
}

impl Gathered<'_> {
    fn push(&mut self, event: Event) {
        self.capture.events.push(self.secrets.apply(event, self.protocol));
    }

    /// Notes `problem`, unless there are so many that nobody would read on.
    fn report(&mut self, problem: Problem) {
        const MOST: usize = 100;
        match self.capture.problems.len() {
            ..MOST => self.capture.problems.push(problem),
            MOST => self.capture.problems.push(Problem {
                place: None,
                cause: "more is wrong than is listed".into(),
                ..problem
            }),
            _ => {}
        }
    }
}

/// Whether the file at `path` begins like a capture.
pub fn is_capture(path: &Path) -> bool {
    let mut head = Vec::new();
    let is_read = File::open(path).and_then(|file| file.take(4096).read_to_end(&mut head)).is_ok();
    is_read && Format::of_content(&head).is_some_and(|format| format != Format::Arbiter || arbiter::is_trace(&head))
}

/// Reads the capture at `path`, whatever its name. It fails only where nothing can be read.
pub fn open(path: &Path, protocol: &dyn Protocol, secrets: Secrets) -> Result<Capture, Problem> {
    let bytes = files::read(path, FILE_LIMIT)?;
    let about = |problem: Problem| problem.about(path.display());
    let capture = read(&bytes, protocol, secrets).map_err(about)?;
    Ok(Capture { problems: capture.problems.into_iter().map(about).collect(), ..capture })
}

/// Reads a capture from memory. It fails only where nothing can be read.
pub fn read(bytes: &[u8], protocol: &dyn Protocol, secrets: Secrets) -> Result<Capture, Problem> {
    let mut gathered = Gathered { capture: Capture::default(), protocol, secrets };
    let outcome = match Format::of_content(bytes) {
        Some(Format::Recording) => recording::read(bytes, &mut gathered),
        Some(Format::Arbiter) => arbiter::read(bytes, &mut gathered),
        Some(format) => pcap::read(bytes, format, &mut gathered),
        None if bytes.is_empty() => Err(Problem::error("the file is empty")),
        None => Err(Problem::error("this is not a capture: pcap, pcapng, Arbiter JSON or a Lanthorn recording")),
    };
    let mut capture = gathered.capture;
    match outcome {
        Err(problem) if capture.events.is_empty() => return Err(problem),
        outcome => capture.problems.extend(outcome.err()),
    }
    capture.problems.extend(unknowns(&capture.events, protocol));
    Ok(capture)
}

impl Capture {
    /// Writes it to `path` in the format that the extension names. The file is replaced whole or not at all.
    pub fn save(&self, path: &Path, protocol: &dyn Protocol, secrets: Secrets) -> Result<(), Problem> {
        let format = Format::named_by(path)?;
        files::write_with(path, |out| self.write(format, protocol, secrets, out))
    }

    /// Writes it to `out`. Frames are encrypted afresh, so a secret that is removed is in none of them.
    pub fn write(
        &self,
        format: Format,
        protocol: &dyn Protocol,
        secrets: Secrets,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let events = &mut self.events.copies_from(EventIndex(0)).map(|(_, event)| secrets.apply(event, protocol));
        let started = self.started.unwrap_or(SystemTime::UNIX_EPOCH);
        match format {
            Format::Recording => {
                let mut writer = recording::Writer::new(out, protocol, self.started)?;
                events.try_for_each(|event| writer.write(&event))
            }
            Format::Arbiter => arbiter::write(events, started, protocol, out),
            Format::Pcap | Format::PcapNg => pcap::write(events, format, started, protocol, out),
        }
    }
}

/// What cannot be decrypted or known, because connections were not captured from their start.
fn unknowns(events: &Events, protocol: &dyn Protocol) -> Vec<Problem> {
    struct Seen {
        undecrypted: usize,
        from_server: [bool; 256],
    }
    let mut connections = BTreeMap::<ConnId, Seen>::new();
    for (_, event) in events.copies_from(EventIndex(0)) {
        let Some(packet) = event.packet() else { continue };
        let seen = connections.entry(event.conn).or_insert(Seen { undecrypted: 0, from_server: [false; 256] });
        seen.undecrypted += usize::from(packet.flaw == Some(Flaw::Undecrypted));
        seen.from_server[usize::from(packet.opcode)] |= packet.sender == Sender::Server && packet.takes_effect();
    }
    let unknown = |(conn, Seen { undecrypted, from_server }): (ConnId, Seen)| {
        let missing = protocol.missing_state(&|opcode| from_server[usize::from(opcode)]).join(", ");
        let cause = match undecrypted {
            0 if missing.is_empty() => return None,
            0 => format!("is not captured whole, so this is not known: {missing}"),
            _ => format!("starts mid-play, after its key was sent: {undecrypted} of its packets cannot be decrypted"),
        };
        Some(Problem::warning(format!("connection {conn} {cause}")))
    };
    connections.into_iter().filter_map(unknown).collect()
}
