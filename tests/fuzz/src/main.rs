//! Every parser behind one binary, which builds in the time of one. `run` starts it; `docs/limits.md` explains it.

#![no_main]

mod camelot_files;
mod captures;
mod content;
mod dark_ages_files;
mod findings;
mod folds;
mod games;
mod maps;
mod packets;
mod panels;
mod pictures;
mod queries;
mod reports;
mod seeds;
mod ultima_files;

use std::cell::LazyCell;
use std::path::PathBuf;

use self::dark_ages_files::DarkAgesFiles;
use self::games::Title::{Camelot, DarkAges, Ultima};
use self::seeds::Specimen;

/// A parser, and what is done with its result.
trait Target {
    /// The inputs that can be made of a sound file, for the fuzzer to start from.
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>>;

    /// It may refuse any input, and must not panic, hang or take much memory.
    fn feed(&self, input: &[u8]);
}

type Start = fn() -> Box<dyn Target>;

const TARGETS: &[(&str, Start)] = &[
    ("dark-ages-archives", || Box::new(DarkAgesFiles::of(&["dat", "meta"]))),
    ("dark-ages-sprites", || Box::new(DarkAgesFiles::of(&["epf", "mpf", "spf"]))),
    ("dark-ages-packed", || Box::new(DarkAgesFiles::of(&["efa", "hpf", "hea"]))),
    ("dark-ages-plain", || Box::new(DarkAgesFiles::of(&["pal", "tilebank", "fnt", "lft", "map", "sotp", "mp3"]))),
    ("dark-ages-tables", || Box::new(DarkAgesFiles::of(&["tbl", "text"]))),
    ("dark-ages-packs", || Box::new(dark_ages_files::Packs)),
    ("dark-ages-codec", || Box::new(packets::Frames(DarkAges))),
    ("dark-ages-packets", || Box::new(packets::Bodies(DarkAges))),
    ("dark-ages-fold", || Box::new(folds::Fold::new(DarkAges))),
    ("ultima-art", || Box::new(ultima_files::Pictures)),
    ("ultima-files", || Box::new(ultima_files::Install::new())),
    ("ultima-huffman", || Box::new(ultima_files::Huffman)),
    ("ultima-codec", || Box::new(packets::Frames(Ultima))),
    ("ultima-packets", || Box::new(packets::Bodies(Ultima))),
    ("ultima-fold", || Box::new(folds::Fold::new(Ultima))),
    ("camelot-models", || Box::new(camelot_files::Models)),
    ("camelot-masks", || Box::new(camelot_files::Masks)),
    ("camelot-lists", || Box::new(camelot_files::Lists)),
    ("camelot-codec", || Box::new(packets::Frames(Camelot))),
    ("camelot-packets", || Box::new(packets::Bodies(Camelot))),
    ("camelot-fold", || Box::new(folds::Fold::new(Camelot))),
    ("pcap", || Box::new(captures::Captures::PCAP)),
    ("pcapng", || Box::new(captures::Captures::PCAP_NG)),
    ("arbiter", || Box::new(captures::Captures::ARBITER)),
    ("recording", || Box::new(captures::Captures::RECORDING)),
    ("report", || Box::new(reports::Reports)),
    ("filters", || Box::new(queries::Filters::new())),
    ("declarations", || Box::new(queries::PacketFiles)),
    ("prefabs", || Box::new(panels::Prefabs::new())),
    ("panels", || Box::new(panels::Panels::new())),
    ("pictures", || Box::new(pictures::Pictures)),
    ("frames", || Box::new(pictures::Manifests::new())),
    ("tmx", || Box::new(maps::Tiled::new())),
    ("stamps", || Box::new(maps::Stamps::new())),
    ("server-content", || Box::new(content::ServerFiles::new())),
    ("sandbox-settings", || Box::new(content::Settings)),
];

thread_local! {
    static TARGET: LazyCell<Box<dyn Target>> = LazyCell::new(|| {
        let (_, start) = TARGETS.iter().find(|(name, _)| *name == chosen()).expect("no such target");
        start()
    });
}

libfuzzer_sys::fuzz_target!(init: prepare(), |input: &[u8]| {
    TARGET.with(|target| findings::watch(input, || target.feed(input)));
});

/// Lists the targets and ends, if none is chosen.
fn prepare() {
    if chosen().is_empty() {
        TARGETS.iter().for_each(|(name, _)| println!("{name}"));
        std::process::exit(0);
    }
    TARGET.with(|target| seeds::write(&***target));
    findings::catch_panics();
}

fn chosen() -> String {
    std::env::var("LANTHORN_FUZZ_TARGET").unwrap_or_default()
}

/// Whether `input` is the one in eight that also gets a step which takes many times as long as parsing.
fn gets_slow_step(input: &[u8]) -> bool {
    crc32fast::hash(input).is_multiple_of(8)
}

/// A path in the folder that `run` has prepared.
fn workplace(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("LANTHORN_FUZZ_FOLDER").expect("LANTHORN_FUZZ_FOLDER is not set")).join(path)
}

/// The chosen target's own folder in `parent`.
fn own_folder(parent: &str) -> PathBuf {
    let folder = workplace(parent).join(chosen());
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

/// Writes a file for a parser that takes a path.
fn scratch_file(name: &str, bytes: &[u8]) -> PathBuf {
    let path = own_folder("scratch").join(name);
    std::fs::write(&path, bytes).unwrap();
    path
}
