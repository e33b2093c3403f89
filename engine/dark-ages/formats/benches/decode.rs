//! Decoding speed on the corpus's real files, in megabytes of output for each second of CPU time.
//!
//! The targets are DALib's figures, and for HPF three times that.

#[path = "../../../../tests/figure.rs"]
mod figure;

use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use cpu_time::ThreadTime;
use dark_ages_formats::archive::Archive;
use dark_ages_formats::efa::Efa;
use dark_ages_formats::hea::Hea;
use dark_ages_formats::hpf::Hpf;
use lanthorn_core::problem::Problem;

/// Decodes `files` over and over. `decode` gives the bytes of its output.
fn measure(
    (name, target): (&str, f64),
    files: &[Vec<u8>],
    mut decode: impl FnMut(&[u8]) -> Result<usize, Problem>,
) -> Result<(), Problem> {
    let (start, mut bytes) = (ThreadTime::now(), 0);
    while start.elapsed() < Duration::from_secs(2) {
        for file in files {
            bytes += decode(black_box(file))?;
        }
    }
    let rate = bytes as f64 / 1e6 / start.elapsed().as_secs_f64();
    figure::at_least(format!("decode {} {name} files", files.len()), rate, target, "MB/s");
    Ok(())
}

fn files_in(folder: &Path) -> std::io::Result<Vec<Vec<u8>>> {
    std::fs::read_dir(folder)?.map(|entry| std::fs::read(entry?.path())).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let Some(corpus) = std::env::var_os("LANTHORN_CORPUS") else {
        println!("skipped: set LANTHORN_CORPUS");
        return Ok(());
    };
    let corpus = Path::new(&corpus).join("dark-ages");

    let archive = std::fs::read(corpus.join("install/data/ia.dat"))?;
    let walls = Archive::read(&archive)?.entries.into_iter().map(|entry| entry.data.into_owned());
    let walls: Vec<_> = walls.filter(|bytes| Hpf::read(bytes).is_ok_and(|wall| wall.compressed)).collect();
    measure(("HPF", 42.0), &walls, |bytes| Ok(black_box(Hpf::read(bytes)?).pixels.len()))?;

    measure(("EFA", 344.0), &files_in(&corpus.join("formats/files/efa/roh"))?, |bytes| {
        let efa = black_box(Efa::read(bytes)?);
        Ok(efa.frames.iter().map(|frame| frame.planes().first.len() + frame.planes().second.len()).sum())
    })?;

    let mut levels = Vec::new();
    measure(("HEA", 1898.0), &files_in(&corpus.join("formats/files/hea/seo"))?, |bytes| {
        let hea = Hea::read(bytes)?;
        levels.resize(hea.size().area(), 0);
        hea.decode(hea.size().into(), &mut levels);
        Ok(black_box(&levels).len())
    })?;
    Ok(())
}
