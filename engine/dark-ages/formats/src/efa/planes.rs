//! The inflated data of an EFA frame: a plane of colours, and one of opacities from 0 to 31.

use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::Size;

use super::EfaBlend;
use crate::palette::Rgb565;

/// A second plane with the offset of each row, and then pairs of an opacity and a length.
const RUNS: u32 = 4;
/// A second plane laid out as the first, with three opacities of five bits in each word.
const PER_CHANNEL: u32 = 5;

/// The two planes of a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Planes {
    /// Rows of 16-bit colours, usually with a few pixels of padding.
    pub first: Vec<u8>,
    /// The bytes in a row.
    pub pitch: u32,
    /// Opacities. Files have them even where their blend uses none.
    pub second: Vec<u8>,
    /// How they are stored: 4 in runs, 5 for each channel, 7 as plain words.
    pub second_kind: u32,
    pub(super) second_pitch: u32,
}

/// The words of a row, followed by zeros for ever.
fn words(plane: &[u8], start: usize) -> impl Iterator<Item = u16> {
    let stored = plane.get(start..).unwrap_or_default().as_chunks().0;
    stored.iter().map(|&pair| u16::from_le_bytes(pair)).chain(std::iter::repeat(0))
}

fn put_word(plane: &mut Vec<u8>, at: usize, word: u16) {
    plane.resize(plane.len().max(at + 2), 0);
    plane[at..at + 2].copy_from_slice(&word.to_le_bytes());
}

fn widen(opacity: u16) -> u8 {
    (u32::from(opacity.min(31)) * 255 / 31) as u8
}

fn narrow(alpha: u8) -> u16 {
    (u16::from(alpha) * 31 + 127) / 255
}

impl Planes {
    pub(super) fn blank(size: Size, blend: EfaBlend) -> Self {
        let (first, pitch) = (vec![0; 2 * size.area()], 2 * size.width);
        match blend {
            EfaBlend::PerChannelAlpha => {
                Self { second: first.clone(), first, pitch, second_kind: PER_CHANNEL, second_pitch: pitch }
            }
            _ => Self { first, pitch, second: Vec::new(), second_kind: RUNS, second_pitch: 0 },
        }
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        [&self.first[..], &self.second].concat()
    }

    pub(super) fn colors(&self, size: Size, blend: EfaBlend) -> Vec<Rgba> {
        let width = size.width as usize;
        let mut colors = Vec::with_capacity(size.area());
        for y in 0..size.height as usize {
            colors.extend(words(&self.first, y * self.pitch as usize).take(width).map(|word| Rgba::from(Rgb565(word))));
            if blend.uses_second_plane() && !self.second.is_empty() {
                self.fill_alpha(y, blend, &mut colors[y * width..]);
            }
        }
        colors
    }

    fn fill_alpha(&self, y: usize, blend: EfaBlend, row: &mut [Rgba]) {
        let (plain, width) = (words(&self.second, y * self.pitch as usize), row.len());
        let mut fill = |opacities: &mut dyn Iterator<Item = u16>| {
            row.iter_mut().for_each(|color| color.a = widen(opacities.next().unwrap_or(0)));
        };
        if blend == EfaBlend::PerChannelAlpha {
            fill(&mut plain.map(|word| (word & 31).max(word >> 5 & 31).max(word >> 10 & 31)));
        } else if self.second_kind == RUNS {
            let start = self.second.as_chunks().0.get(y).map_or(usize::MAX, |&word| u32::from_le_bytes(word) as usize);
            let runs = words(&self.second, start).take(2 * width);
            fill(&mut runs.flat_map(|run| std::iter::repeat_n(run & 0xff, usize::from(run >> 8))));
        } else {
            fill(&mut { plain });
        }
    }

    /// Writes the pixels that differ from `colors`.
    pub(super) fn paint(&mut self, size: Size, colors: &[Rgba], blend: EfaBlend) {
        let (old, width) = (self.colors(size, blend), size.width as usize);
        if (self.pitch as usize) < 2 * width || self.first.len() < self.pitch as usize * size.height as usize {
            *self = Self::blank(size, blend);
            return self.paint(size, colors, blend);
        }
        let is_in_runs = blend != EfaBlend::PerChannelAlpha && self.second_kind == RUNS;
        let (lacks_alpha, mut redo_runs) = (self.second.is_empty(), false);
        for (index, (&new, old)) in colors.iter().zip(old).enumerate() {
            let at = index / width * self.pitch as usize + index % width * 2;
            put_word(&mut self.first, at, Rgb565::from(new).0);
            if blend.uses_second_plane() && (new.a != old.a || lacks_alpha) {
                let channels = if blend == EfaBlend::PerChannelAlpha { 0b00001_00001_00001 } else { 1 };
                if is_in_runs { redo_runs = true } else { put_word(&mut self.second, at, narrow(new.a) * channels) }
            }
        }
        if redo_runs {
            self.second = self.runs(colors, width);
        }
    }

    /// The second plane in runs, with clear ones over the first plane's padding.
    fn runs(&self, colors: &[Rgba], width: usize) -> Vec<u8> {
        let (stored_width, stored_height) = (self.pitch as usize / 2, self.first.len() / self.pitch as usize);
        let mut plane = vec![0; 4 * stored_height];
        for (y, row) in colors.chunks(width).chain(std::iter::repeat(&[][..])).take(stored_height).enumerate() {
            let start = plane.len() as u32;
            plane[4 * y..][..4].copy_from_slice(&start.to_le_bytes());
            let mut opacities: Vec<_> = row.iter().map(|color| narrow(color.a) as u8).collect();
            opacities.resize(stored_width, 0);
            let runs = opacities.chunk_by(u8::eq).flat_map(|run| run.chunks(255));
            plane.extend(runs.flat_map(|run| [run[0], run.len() as u8]));
        }
        plane
    }
}
