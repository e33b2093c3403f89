//! Capture files, read and then written in each format.

use lanthorn_core::journal::Events;
use lanthorn_core::journal::codec::{Cursor, put_counted};
use lanthorn_wire::capture::{self, Capture, Format, Secrets};

use crate::Target;
use crate::games::Title;
use crate::seeds::Specimen;

/// A byte for the game, then the file.
pub struct Captures(Format);

impl Captures {
    pub const PCAP: Self = Self(Format::Pcap);
    pub const PCAP_NG: Self = Self(Format::PcapNg);
    pub const ARBITER: Self = Self(Format::Arbiter);
    pub const RECORDING: Self = Self(Format::Recording);
}

impl Target for Captures {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        let mut seeds = Vec::new();
        for (number, title) in (0..).zip(Title::ALL) {
            let all = title.events_in(file);
            if file.name().ends_with(".pcap") && self.0 == Format::Pcap && !all.is_empty() {
                seeds.push([&[number], &file.bytes[..file.bytes.len().min(4000)]].concat());
            }
            for run in all.chunks(10).take(6) {
                let (mut events, mut seed) = (Events::default(), vec![number]);
                run.iter().for_each(|event| _ = events.push(event.clone()));
                _ = Capture { events, ..Capture::default() }.write(
                    self.0,
                    &*title.protocol(0),
                    Secrets::Keep,
                    &mut seed,
                );
                seeds.push(seed);
            }
        }
        seeds
    }

    fn feed(&self, input: &[u8]) {
        let Some((game, bytes)) = input.split_first() else { return };
        let protocol = Title::ALL[usize::from(*game) % Title::ALL.len()].protocol(0);
        let bytes = if self.0 == Format::Recording { resealed(bytes) } else { bytes.to_vec() };
        let Ok(capture) = capture::read(&bytes, &*protocol, Secrets::Remove) else { return };
        for (format, _) in Format::EXTENSIONS {
            _ = capture.write(format, &*protocol, Secrets::Remove, &mut Vec::new());
        }
    }
}

/// A recording with its checks put right, or no change would get past them.
fn resealed(recording: &[u8]) -> Vec<u8> {
    let (magic_and_version, records) = recording.split_at(recording.len().min(5));
    let (mut sealed, mut rest) = (magic_and_version.to_vec(), Cursor(records));
    while let Some(content) = rest.counted().filter(|_| rest.0.split_off(..2).is_some()) {
        put_counted(&mut sealed, content);
        sealed.extend((crc32fast::hash(content) as u16).to_le_bytes());
    }
    [&sealed, rest.0].concat()
}
