//! The first inputs of a target, made from the samples, the fixtures and the corpus.

use std::path::{Path, PathBuf};

use lanthorn_assets::files;

use crate::Target;

/// Longer inputs slow the fuzzer more than they teach it.
const LONGEST: usize = 32 << 10;
const MOST_A_FILE: usize = 400;

/// A sound file.
pub struct Specimen {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl Specimen {
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// Itself as the one seed, if its name ends in `ending` and it holds `word`.
    pub fn if_like(&self, ending: &str, word: &str) -> Vec<Vec<u8>> {
        let is_like = self.name().ends_with(ending) && String::from_utf8_lossy(&self.bytes).contains(word);
        Vec::from_iter(is_like.then(|| self.bytes.clone()))
    }
}

/// An input that begins with the line `name`, for a parser that goes by a file's name.
pub fn named(name: &str, bytes: &[u8]) -> Vec<u8> {
    [name.as_bytes(), b"\n", bytes].concat()
}

/// The reverse of [`named`].
pub fn name_and_bytes(input: &[u8]) -> Option<(&str, &[u8])> {
    let end = input.iter().position(|byte| *byte == b'\n')?;
    Some((str::from_utf8(&input[..end]).ok()?, &input[end + 1..]))
}

/// Fills the target's corpus, unless an earlier run has.
pub fn write(target: &dyn Target) {
    let corpus = crate::own_folder("corpus");
    if !files::list(&corpus).unwrap().is_empty() {
        return;
    }
    let own = ["docs", "engine", "tests/fixtures"].map(PathBuf::from).into_iter().chain([crate::workplace("samples")]);
    for path in own.chain(std::env::var_os("LANTHORN_CORPUS").map(PathBuf::from)).flat_map(|it| files_below(&it)) {
        let seeds = target.seeds(&Specimen { bytes: std::fs::read(&path).unwrap(), path });
        for seed in seeds.iter().step_by(seeds.len() / MOST_A_FILE + 1) {
            let name = format!("seed-{:08x}", crc32fast::hash(seed));
            std::fs::write(corpus.join(name), &seed[..seed.len().min(LONGEST)]).unwrap();
        }
    }
}

pub fn files_below(path: &Path) -> Vec<PathBuf> {
    match files::list(path) {
        Ok(entries) => entries.iter().flat_map(|entry| files_below(entry)).collect(),
        Err(_) => Vec::from_iter(path.is_file().then(|| path.to_owned())),
    }
}
