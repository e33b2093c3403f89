//! The two fonts in `Legend.dat`.

use dark_ages_formats::archive::Entry;
use dark_ages_formats::font::{Font, Glyph, Script};
use lanthorn_artwork::font;

fn entry(name: &str, script: Script, glyph: impl Fn(char) -> Option<Glyph>) -> Entry<'static> {
    let glyphs = script.characters().into_iter().map(|character| glyph(character).unwrap_or_default());
    Entry::new(name, Font { script, glyphs: glyphs.collect() }.write())
}

/// Pixels from the left as a row of a glyph, after one blank column as in the game's own fonts.
fn row(pixels: impl IntoIterator<Item = bool>) -> u16 {
    pixels.into_iter().zip((0..15).rev()).map(|(ink, bit)| u16::from(ink) << bit).sum()
}

pub(super) fn latin() -> Entry<'static> {
    entry("eng00.fnt", Script::Latin, |character| Some(Glyph(font::glyph(character)?.map(row))))
}

/// GNU Unifont's Hangul, squeezed from 16 pixels a side to 13 by 12.
pub(super) fn hangul() -> Entry<'static> {
    entry("han00.fnt", Script::Hangul, |character| {
        let source = unifont::get_glyph(character)?;
        let columns: [u16; 13] =
            squeeze(std::array::from_fn(|x| (0..16).map(|y| u16::from(source.get_pixel(x, y)) << y).sum()));
        Some(Glyph(squeeze(std::array::from_fn(|y| row(columns.map(|column| column >> y & 1 == 1))))))
    })
}

/// Merges the neighbouring lines that differ least, which shortens strokes and margins but keeps gaps open.
fn squeeze<const N: usize>(lines: [u16; 16]) -> [u16; N] {
    let mut lines = lines.to_vec();
    while lines.len() > N {
        let loss = |&upper: &usize| {
            let is_margin = (upper == 0 && lines[0] == 0) || (upper + 2 == lines.len() && lines[upper + 1] == 0);
            if is_margin { 0 } else { (lines[upper] ^ lines[upper + 1]).count_ones() }
        };
        let upper = (0..lines.len() - 1).min_by_key(loss).unwrap_or(0);
        let lower = lines.remove(upper + 1);
        lines[upper] |= lower;
    }
    std::array::from_fn(|line| lines[line])
}
