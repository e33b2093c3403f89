//! The files that art is exchanged in, read and then encoded for the game.

use std::path::PathBuf;
use std::rc::Rc;

use dark_ages_client::DarkAgesCatalogue;
use lanthorn_assets::art::{Art, ArtFrame};
use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::Formats as _;
use lanthorn_assets::interchange::frames::{self, Layout, MANIFEST};
use lanthorn_assets::interchange::{PictureFormat, isoa};
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::Size;
use lanthorn_core::sprite::Frame;

use crate::Target;
use crate::games::Title;
use crate::seeds::Specimen;

const WRITTEN: [PictureFormat; 4] = [PictureFormat::Png, PictureFormat::Apng, PictureFormat::Gif, PictureFormat::Isoa];
/// Art that covers more is sound, and slow to encode.
const MOST_ENCODED: usize = 1 << 14;

fn two_frames() -> Art {
    let frame = |shade| ArtFrame::new(Frame::true_color(Size::new(3, 2), vec![Rgba::rgb(shade, 90, 200); 6]));
    Art::of(vec![frame(10), frame(250)])
}

fn is_small(art: &Art) -> bool {
    art.bounds().size().area().saturating_mul(art.frames.len()) < MOST_ENCODED
}

/// `.isoa`, PNG, APNG, GIF or Aseprite.
pub struct Pictures;

impl Target for Pictures {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        let mut seeds = file.if_like(".isoa", "ISOA");
        if !seeds.is_empty() {
            seeds.extend(WRITTEN.map(|format| format.encode("a", &two_frames()).unwrap().bytes));
        }
        seeds
    }

    fn feed(&self, input: &[u8]) {
        _ = isoa::sprites(input);
        let read = [PictureFormat::Isoa, PictureFormat::Apng, PictureFormat::Gif, PictureFormat::Aseprite];
        for art in read.into_iter().filter_map(|format| format.decode(input).ok()).filter(is_small) {
            _ = [PictureFormat::Png, PictureFormat::Isoa].map(|format| format.encode("a", &art));
        }
    }
}

/// `frames.json`, beside two frames and a sheet.
pub struct Manifests {
    folder: PathBuf,
    assets: Rc<Assets>,
}

impl Manifests {
    pub fn new() -> Self {
        Self { folder: crate::own_folder("scratch"), assets: Title::DarkAges.assets() }
    }
}

const FORMATS: [&str; 5] = ["a.epf", "a.mpf", "a.spf", "a.efa", "a.hpf"];

impl Target for Manifests {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        let loader = &mut self.assets.loader();
        let mut exported = |name, layout| {
            let bytes = DarkAgesCatalogue.encode(loader, name, &two_frames(), None).ok()?.bytes;
            let document = DarkAgesCatalogue.decode(loader, name, &bytes.into()).ok()?;
            frames::write(&self.folder, document.art()?, layout).unwrap();
            std::fs::read(self.folder.join(MANIFEST)).ok()
        };
        let names = FORMATS.into_iter().filter(|_| file.path == Title::DarkAges.sample("lanthorn.ron"));
        names.flat_map(|name| [exported(name, Layout::Sheet), exported(name, Layout::Frames)]).flatten().collect()
    }

    fn feed(&self, input: &[u8]) {
        crate::scratch_file(MANIFEST, input);
        let Some(art) = frames::read(&self.folder).ok().filter(is_small) else { return };
        _ = WRITTEN.map(|format| format.encode("a", &art));
        _ = FORMATS.map(|name| DarkAgesCatalogue.encode(&mut self.assets.loader(), name, &art, None));
    }
}
