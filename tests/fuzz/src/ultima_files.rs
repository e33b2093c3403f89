//! The files of Ultima Online, and its compression.

use std::rc::Rc;

use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::{Formats as _, TableEdit};
use lanthorn_assets::store::Detached;
use lanthorn_core::geometry::Point;
use lanthorn_core::problem::Problem;
use ultima::client::UltimaCatalogue;
use ultima::formats::anim::Anim;
use ultima::formats::animdata::AnimData;
use ultima::formats::blacklist::Blacklist;
use ultima::formats::hues::Hues;
use ultima::formats::records::{Pair, Records};
use ultima::formats::verdata::{self, Verdata};
use ultima::formats::walk::{StepRule, Walker};
use ultima::formats::{Files, Terrain, art};
use ultima::protocol::huffman;

use crate::Target;
use crate::games::Title;
use crate::seeds::{Specimen, name_and_bytes, named};

const PAIRS: [Pair; 4] = [Pair::ART, Pair::TEXTURES, Pair::ANIM, Pair::STATICS];

/// One record, which is read as every kind of picture.
pub struct Pictures;

impl Target for Pictures {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        let Some(pair) = PAIRS.into_iter().find(|pair| file.path == Title::Ultima.sample("data").join(pair.data))
        else {
            return Vec::new();
        };
        let records = Records::open(&mut &*Title::Ultima.assets().store(), pair).unwrap();
        let numbers = records.numbers().unwrap();
        let some = numbers.iter().step_by(numbers.len() / 30 + 1);
        some.map(|number| records.get(*number).unwrap().unwrap().bytes.to_vec()).collect()
    }

    fn feed(&self, input: &[u8]) {
        _ = art::read_land(input).and_then(|picture| art::write_land(&picture));
        _ = art::read_item(input).and_then(|picture| art::write_item(&picture));
        _ = art::read_texture(input).and_then(|picture| art::write_texture(&picture));
        _ = Anim::read(input).and_then(|anim| anim.write());
    }
}

/// A file's name on a line, then what the sample's file of that name begins with instead.
pub struct Install(Rc<Assets>);

impl Install {
    pub fn new() -> Self {
        Self(Title::Ultima.assets())
    }
}

struct Changed<'a> {
    assets: &'a Assets,
    name: &'a str,
    file: Detached,
}

impl Files for Changed<'_> {
    fn detach(&mut self, name: &str) -> Result<Detached, Problem> {
        if name == self.name { Ok(self.file.clone()) } else { self.assets.store().detach(name) }
    }

    fn contains(&mut self, name: &str) -> bool {
        name == self.name || self.assets.store().contains(name)
    }
}

impl Target for Install {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        let (name, head) = (file.name(), &file.bytes[..file.bytes.len().min(1500)]);
        let patch = |target| {
            let patches = Verdata::write(&[(verdata::Target(target), 0, head.to_vec().into())]).unwrap();
            named(verdata::FILE, &patches)
        };
        let patches = [0, 2, 4, 6, 10, 30, 31, 32].into_iter().filter(|_| name == "statics0.mul").map(patch);
        let blacklist = (name == "radarcol.mul").then(|| named("blacklist.mul", &[1, 0, 0, 0, 0, 0, 0, 0]));
        let own = UltimaCatalogue.format_named(&name).map(|_| named(&name, head));
        patches.chain(blacklist).chain(own).collect()
    }

    fn feed(&self, input: &[u8]) {
        let is_known = |(name, _): &(&str, _)| !name.contains('/') && UltimaCatalogue.format_named(name).is_some();
        let Some((name, head)) = name_and_bytes(input).filter(is_known) else { return };
        _ = UltimaCatalogue.describe(name, head);
        _ = UltimaCatalogue.edit_table(name, head, &TableEdit::Set { row: 0, column: 1, text: "1".into() });
        let sound = self.0.store().read(name).unwrap_or_else(|_| Vec::new().into());
        let bytes = [head, sound.get(head.len()..).unwrap_or_default()].concat();
        let files = &mut Changed { assets: &self.0, name, file: Detached::in_memory(name, bytes.into()) };
        _ = (Hues::open(files), AnimData::open(files));
        for records in PAIRS.into_iter().filter_map(|pair| Records::open(files, pair).ok()) {
            (0..4).for_each(|number| _ = records.get(number));
        }
        let Ok(terrain) = Terrain::open(files) else { return };
        _ = Blacklist::open(files, terrain.size());
        for tile in (0..10).map(|step| Point::new(step / 2, step)) {
            Walker::on(&terrain, StepRule::default()).floors(tile);
        }
    }
}

pub struct Huffman;

impl Target for Huffman {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        let compressed = |body: &[u8]| {
            let mut stream = Vec::new();
            huffman::compress(body, &mut stream);
            stream
        };
        Title::Ultima.packets_in(file).iter().map(|packet| compressed(&packet.body)).collect()
    }

    fn feed(&self, input: &[u8]) {
        assert!(huffman::decompress(input, &mut Vec::new()).ok().is_none_or(|used| (1..=input.len()).contains(&used)));
        let (mut stream, mut back) = (Vec::new(), Vec::new());
        huffman::compress(input, &mut stream);
        assert!(huffman::decompress(&stream, &mut back).is_ok_and(|used| used == stream.len()) && back == input);
    }
}
