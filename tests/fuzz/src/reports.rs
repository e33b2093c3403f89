//! The zip around a report. Its source is compiled here, since the crate that it is in would bring egui.

#[expect(dead_code, reason = "the app uses the rest")]
#[path = "../../../app/src/report/container.rs"]
mod container;

use crate::Target;
use crate::seeds::Specimen;

const EXTENSION: &str = "lrep";
const MANIFEST: &str = "report.json";
const ENTRIES: [&str; 3] = [MANIFEST, "recording.lrec", "picture.png"];
const ROOM: u64 = 1 << 20;

pub struct Reports;

impl Target for Reports {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        let shortened = |report: Vec<u8>| {
            let mut contents = container::read(&report);
            let entries = ENTRIES.map(|name| (name, contents.partial(name).0));
            container::write(&entries.each_ref().map(|(name, bytes)| (name.to_string(), &bytes[..100]))).unwrap()
        };
        file.if_like(EXTENSION, MANIFEST).into_iter().map(shortened).collect()
    }

    fn feed(&self, input: &[u8]) {
        let mut contents = container::read_within(input, ROOM);
        let unpacked: usize = ENTRIES.iter().map(|name| contents.partial(name).0.len()).sum();
        assert!(unpacked <= ROOM as usize + ENTRIES.len());
    }
}
