//! A small new file of each binary format.

use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Rect, Size};

use crate::archive::{Archive, Entry};
use crate::efa::{Efa, EfaBlend, EfaFrame};
use crate::epf::{Epf, EpfFrame};
use crate::hpf::Hpf;
use crate::meta::{MetaGroup, MetaText, Metafile};
use crate::mpf::{Animations, FrameRun, Mpf, MpfFrame};
use crate::palette::Rgb565;
use crate::spf::{Spf, SpfFrame, SpfPalette, SpfPixels};

/// An ordinary, an inverted and a negative rectangle.
const RECTS: [Rect; 3] = [Rect::new(1, 2, 5, 5), Rect::new(9, 9, 0, 0), Rect::new(-3, -2, 0, 2)];

fn indexes(rect: Rect) -> Vec<u8> {
    (0..rect.size().area()).map(|n| (n * 37 % 5) as u8).collect()
}

pub(super) fn epf() -> Epf {
    Epf::new(Size::new(8, 8), RECTS.map(|rect| EpfFrame::new(rect, indexes(rect))).into())
}

pub(super) fn mpf() -> Mpf {
    let run = |first| FrameRun { first, count: 1 };
    let animations = Animations { walk: run(0), stand: run(1), attacks: [0, 1, 2].map(run), ..Animations::default() };
    let frames = RECTS.map(|rect| MpfFrame::new(rect, Point::new(4, -7), indexes(rect)));
    Mpf::new(Size::new(8, 8), Some(12), animations, frames.into())
}

pub(super) fn palettized_spf() -> Spf {
    let palette = SpfPalette::new(&std::array::from_fn(|index| Rgba::rgb(index as u8, 40, 200)));
    let frames = RECTS.map(|rect| SpfFrame::new(rect, Some(Point::new(2, 3)), SpfPixels::Indexed(indexes(rect))));
    Spf::new(Some(palette), frames.into())
}

pub(super) fn colorized_spf() -> Spf {
    let colors = |rect| SpfPixels::Colors(indexes(rect).into_iter().map(|n| Rgb565(u16::from(n) * 9001)).collect());
    Spf::new(None, RECTS.map(|rect| SpfFrame::new(rect, None, colors(rect))).into())
}

pub(super) fn hpf() -> Hpf {
    Hpf::new([vec![0; 140], indexes(Rect::new(0, 0, 28, 6))].concat())
}

pub(super) fn archive() -> Archive<'static> {
    Archive::new(vec![Entry::new("b.pal", b"two"), Entry::new("C.EPF", b""), Entry::new("a.txt", b"first")])
}

/// Colours that 16 bits, and opacities that 5 bits, hold exactly.
pub(super) fn colors(rect: Rect) -> Vec<Rgba> {
    let color = |n: u8| Rgba::from(Rgb565(u16::from(n) * 9001)).with_alpha([0, 8, 82, 255, 255][usize::from(n)]);
    indexes(rect).into_iter().map(color).collect()
}

pub(super) fn efa(blend: EfaBlend) -> Efa {
    let frame = |rect| EfaFrame::new(Size::new(8, 8), Point::new(4, 6), rect, &colors(rect), blend).unwrap();
    Efa::new(blend, 50, RECTS.map(frame).into())
}

pub(super) fn metafile() -> Metafile {
    let values = vec![MetaText::new("똠").unwrap(), MetaText(vec![0xe2, 0x30])];
    Metafile::new(vec![MetaGroup { name: MetaText::new("Stick").unwrap(), values }])
}

/// A light mask of 5 by 2 pixels in two bands, with an unknown bit in one run.
pub(super) fn hea_bytes() -> Vec<u8> {
    let words = [0, 640, 480, 640, 480, 1, 1, 5, 2, 2, 0, 3, 0, 3, 2, 4].map(u32::to_le_bytes);
    [words.as_flattened(), &[0, 1, 9, 2, 0x45, 2, 7, 3, 0, 2]].concat()
}
