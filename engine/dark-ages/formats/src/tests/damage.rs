//! Cut or corrupted input is refused, or read and written back unchanged. It never panics.

use lanthorn_core::geometry::{Rect, Size};
use lanthorn_core::problem::{Place, Problem};

use super::{samples, tables};
use crate::archive::Archive;
use crate::efa::{Efa, EfaBlend};
use crate::epf::Epf;
use crate::font::{Font, Script};
use crate::hea::Hea;
use crate::hpf::Hpf;
use crate::map::Map;
use crate::meta::Metafile;
use crate::mpf::Mpf;
use crate::palette::Pal;
use crate::spf::Spf;
use crate::table::{DyeTable, EffectTable, GroundTable, PaletteTable, Prefab, TileAnimationTable};

/// Reads a file and writes it back. Only reading may fail.
type Rewrite = fn(&[u8]) -> Result<Vec<u8>, Problem>;

fn survives(name: &str, good: &[u8], rewrite: Rewrite) {
    assert_eq!(rewrite(good).as_deref(), Ok(good), "{name}");
    let mut random = fastrand::Rng::with_seed(7);
    let cut = (0..good.len()).map(|length| good[..length].to_vec());
    let corrupted = (0..3000).map(|_| {
        let mut bytes = good.to_vec();
        for _ in 0..random.usize(1..4) {
            let choices = [0, 0xff, 0x7f, b'\n', b'9', random.u8(..)];
            bytes[random.usize(..good.len())] = choices[random.usize(..choices.len())];
        }
        bytes
    });
    for bytes in cut.chain(corrupted) {
        match rewrite(&bytes) {
            Ok(written) => assert_eq!(written, bytes, "{name} lost something"),
            Err(problem) => assert!(problem.place.is_some(), "{name}: `{problem}` names no place"),
        }
    }
}

#[test]
fn damaged_binary_files() -> Result<(), Problem> {
    survives("epf", &samples::epf().write()?, |bytes| Epf::read(bytes)?.write());
    survives("mpf", &samples::mpf().write()?, |bytes| Mpf::read(bytes)?.write());
    survives("spf", &samples::palettized_spf().write()?, |bytes| Spf::read(bytes)?.write());
    survives("spf", &samples::colorized_spf().write()?, |bytes| Spf::read(bytes)?.write());
    survives("hpf", &samples::hpf().write()?, |bytes| Hpf::read(bytes)?.write());
    survives("dat", &samples::archive().write()?, |bytes| Archive::read(bytes)?.write());
    let riff = b"RIFF\x18\0\0\0PAL data\x0c\0\0\0\0\x03\x02\0rgb\x01RGB\x01";
    survives("pal", riff, |bytes| Ok(Pal::read(bytes)?.write()));
    for blend in [EfaBlend::SeparateAlpha, EfaBlend::PerChannelAlpha] {
        survives("efa", &samples::efa(blend).write()?, |bytes| {
            let efa = Efa::read(bytes)?;
            assert_eq!(efa.to_sprite().cels.len(), efa.frames.len());
            efa.write()
        });
    }
    survives("hea", &samples::hea_bytes(), |bytes| {
        let hea = Hea::read(bytes)?;
        hea.decode(Rect::new(-2, -1, 8, 3), &mut [0; 40]);
        Ok(hea.write())
    });
    survives("meta", &samples::metafile().write()?, |bytes| Metafile::read(bytes)?.write());
    survives("fnt", &[0x5a; 48], |bytes| Ok(Font::read(bytes, Script::Hangul)?.write()));
    survives("map", &[7; 40], |bytes| Ok(Map::read(bytes, Size::new(2, 3))?.write()));
    Ok(())
}

#[test]
fn damaged_text_files() {
    survives("palettes", tables::PALETTES.as_bytes(), |bytes| PaletteTable::read(bytes)?.write());
    survives("animations", b"3 4 5 2\r\n9 8 10", |bytes| TileAnimationTable::read(bytes)?.write());
    survives("effects", b"3\n0 1 \n\n2 2", |bytes| EffectTable::read(bytes)?.write());
    survives("dyes", tables::DYES.as_bytes(), |bytes| DyeTable::read(bytes)?.write());
    survives("ground", tables::GROUND.as_bytes(), |bytes| GroundTable::read(bytes)?.write());
    survives("prefab", tables::PREFAB.as_bytes(), |bytes| Prefab::read(bytes)?.write());
}

#[test]
fn a_huge_frame_is_refused_at_its_row() {
    let mut bytes = samples::epf().write().unwrap();
    let row = bytes.len() - 3 * 16;
    bytes[row + 4..row + 8].copy_from_slice(&[0xff, 0x7f, 0xff, 0x7f]);
    let problem = Epf::read(&bytes).unwrap_err();
    assert_eq!(problem.place, Some(Place::Offset(row as u64)));
    assert!(problem.cause.contains("limit is 8192"), "{problem}");
}

#[test]
fn a_wall_that_inflates_past_the_limit_is_refused() {
    let mut bytes = Hpf::new(vec![0; 2800]).write().unwrap();
    let run = bytes[100];
    bytes.splice(100..100, std::iter::repeat_n(run, 40_000));
    assert!(Hpf::read(&bytes).unwrap_err().cause.contains("limit of 8192 rows"));
}

#[test]
fn other_dat_files_are_not_taken_for_archives() {
    for bytes in [&[][..], &[0; 500], &[0x0f; 500], b"plain text, long enough to hold a row or two"] {
        assert!(Archive::read(bytes).unwrap_err().cause.starts_with("not an archive"));
    }
}
