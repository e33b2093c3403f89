//! The game's picture formats as neutral art.

use std::sync::Arc;

use dark_ages_formats::any::AnyFile;
use dark_ages_formats::efa::Efa;
use dark_ages_formats::mpf::Mpf;
use dark_ages_formats::spf::{Spf, SpfPalette};
use dark_ages_formats::tile_bank::TILE_SIZE;
use lanthorn_assets::art::{self, Animation, Art, ArtFrame};
use lanthorn_assets::cache::Loader;
use lanthorn_core::color::{Palette, Rgba};
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::problem::Problem;
use lanthorn_core::sprite::Frame;

use super::header::{CreatureHeader, Header};
use super::meaning::Meaning;
use super::palettes;

/// A palette as a picture.
pub(super) const SWATCHES: Size = Size::new(16, 16);

/// The pictures of `file`, if it is of a format that has any.
pub(super) fn art_of(loader: &mut Loader<'_>, path: &str, file: &AnyFile<'_>) -> Result<Option<Art>, Problem> {
    Ok(Some(match file {
        AnyFile::Hpf(hpf) => colored(loader, path, 0, None, vec![indexed(hpf.size().into(), &hpf.pixels)]),
        AnyFile::TileBank(bank) => {
            colored(loader, path, 0, None, bank.tiles.iter().map(|tile| indexed(TILE_SIZE.into(), tile)).collect())
        }
        AnyFile::Epf(epf) => {
            let frames = epf.frames.iter().map(|frame| indexed(frame.rect, &frame.pixels)).collect();
            let animations = animations_of(path, epf.frames.len());
            Art { canvas: Some(epf.size), animations, ..colored(loader, path, 0, None, frames) }
        }
        AnyFile::Mpf(mpf) => creature(loader, path, mpf),
        AnyFile::Spf(spf) => Art { animations: animations_of(path, spf.frames.len()), ..from_spf(spf) },
        AnyFile::Efa(efa) => from_efa(efa),
        AnyFile::Pal(pal) => Art::of(vec![ArtFrame::new(Frame::true_color(SWATCHES, pal.colors.to_vec()))]),
        AnyFile::Font(font) => in_ink(font.glyphs.iter().map(|glyph| ArtFrame::new(font.frame(glyph)))),
        AnyFile::Lft(font) => {
            in_ink((0..=u16::MAX).filter_map(|code| font.glyph(code)).map(|glyph| indexed(glyph.rect, &glyph.pixels)))
        }
        AnyFile::Hea(hea) => {
            if hea.size().area() > art::PIXEL_LIMIT {
                return Err(Problem::error(format!("a mask of {} is too large to show as a picture", hea.size())));
            }
            let mut levels = vec![0; hea.size().area()];
            hea.decode(hea.size().into(), &mut levels);
            let frame = ArtFrame::new(Frame::indexed(hea.size(), levels)).in_palette(&light_palette());
            let header = Header::Hea { map_size: hea.map_size() }.to_value();
            Art { header, palette_rule: "light levels, as greys".into(), ..Art::of(vec![frame]) }
        }
        _ => return Ok(None),
    }))
}

fn indexed(rect: Rect, pixels: &[u8]) -> ArtFrame {
    ArtFrame { rect, anchor: Some(Point::ZERO), ..ArtFrame::new(Frame::indexed(rect.size(), pixels.to_vec())) }
}

/// `frames`, which are numbered from `first`, in their palettes.
pub(super) fn colored(
    loader: &mut Loader<'_>,
    path: &str,
    first: usize,
    named: Option<u32>,
    frames: Vec<ArtFrame>,
) -> Art {
    let choice = palettes::choose(loader, path, first, named);
    let (common, each_has_its_own) = (choice.or_stand_in(), Meaning::of(path).id_of_frame(0).is_some());
    let frames =
        Vec::from_iter((first..).zip(frames).map(|(number, frame)| match each_has_its_own && number > first {
            true => frame.in_palette(&palettes::choose(loader, path, number, named).or_stand_in()),
            false => frame.in_palette(&common),
        }));
    let others = if each_has_its_own && frames.len() > 1 { "; the other frames likewise" } else { "" };
    Art { palette_rule: choice.rule + others, ..Art::of(frames) }
}

fn animations_of(path: &str, count: usize) -> Vec<Animation> {
    let run =
        |name: &str, frames| Animation { name: name.into(), frames: Vec::from_iter(frames), ..Animation::of_all(0, 0) };
    match Meaning::of(path) {
        Meaning::Items(_) => Vec::new(),
        // Each facing has a standing frame and then four of walking.
        Meaning::Figure { .. } if count == 10 && path.to_lowercase().ends_with("01.epf") => {
            vec![run("walk away", 1..5), run("walk", 6..10)]
        }
        _ => Vec::from_iter((count > 1).then(|| Animation::of_all(count, 0))),
    }
}

fn creature(loader: &mut Loader<'_>, path: &str, mpf: &Mpf) -> Art {
    let frames =
        mpf.frames.iter().map(|frame| ArtFrame { anchor: Some(frame.anchor), ..indexed(frame.rect, &frame.pixels) });
    let header = CreatureHeader::new(mpf.palette, mpf.animations);
    Art {
        canvas: Some(mpf.size),
        animations: header.named(mpf.frames.len()),
        header: Header::Mpf(header).to_value(),
        ..colored(loader, path, 0, mpf.palette, frames.collect())
    }
}

pub(super) fn from_spf(spf: &Spf) -> Art {
    let palette = spf.palette.as_deref().map(SpfPalette::to_palette).map(Arc::new);
    let frames = spf.frames.iter().zip(spf.to_sprite().cels).map(|(stored, cel)| {
        let frame =
            ArtFrame { rect: stored.rect, anchor: stored.anchor, frame: cel.frame, palette: None, swatches: None };
        palette.iter().fold(frame, ArtFrame::in_palette)
    });
    Art {
        palette_rule: if palette.is_some() { "the file's own palette".into() } else { String::new() },
        stores_clear_as_black: palette.is_none(),
        ..Art::of(frames.collect())
    }
}

pub(super) fn from_efa(efa: &Efa) -> Art {
    let frames = efa.frames.iter().map(|frame| {
        let picture = ArtFrame::new(Frame::true_color(frame.rect().size(), frame.colors(efa.blend)));
        ArtFrame { rect: frame.rect(), anchor: Some(frame.anchor), ..picture }
    });
    Art {
        canvas: efa.frames.first().map(|frame| frame.canvas),
        animations: vec![Animation::of_all(efa.frames.len(), efa.interval_ms)],
        header: Header::Efa { blend: efa.blend, interval_ms: efa.interval_ms }.to_value(),
        ..Art::of(frames.collect())
    }
}

fn in_ink(glyphs: impl Iterator<Item = ArtFrame>) -> Art {
    let ink = ink_palette();
    Art { palette_rule: "white ink".into(), ..Art::of(glyphs.map(|glyph| glyph.in_palette(&ink)).collect()) }
}

pub(super) fn ink_palette() -> Arc<Palette> {
    Arc::new(Palette::new(std::array::from_fn(|index| if index == 0 { Rgba::CLEAR } else { Rgba::WHITE })))
}

/// A grey of its own for each of the 64 levels.
pub(super) fn light_palette() -> Arc<Palette> {
    let grey = |level: usize| (4 * level.min(63)) as u8;
    Arc::new(Palette::new(std::array::from_fn(|level| match grey(level) {
        0 => Rgba::CLEAR,
        grey => Rgba::rgb(grey, grey, grey),
    })))
}
