//! The `khan` archives: the layers that players are dressed in.

use std::ops::RangeInclusive;

use dark_ages_formats::archive::Entry;
use dark_ages_formats::epf::{Epf, EpfFrame};
use lanthorn_artwork::figure::{self, Build, Garment, Hair, Held, Layer};
use lanthorn_artwork::{Camera, Moment, Motion, Ramp, parallel};
use lanthorn_core::geometry::{Point, Size};
use lanthorn_core::problem::Problem;

use super::{File, archive, colors, sprite};

/// Each sex has an archive for each of these ranges of layer letters.
const LETTERS: [RangeInclusive<char>; 5] = ['a'..='d', 'e'..='h', 'i'..='m', 'n'..='s', 't'..='z'];
/// The letters that have palettes of their own, besides the skin.
const PALETTE_LETTERS: &str = "bcefhilpuw";

const CANVAS: Size = Size::new(57, 85);
const ANCHOR: Point = Point::new(28, 70);
/// What a weapon's canvas has to spare on either side.
const WEAPON_MARGIN: u32 = 27;

/// Each of these lists is in the order of its sprite numbers, from 1.
const GARMENTS: [Garment; 4] = [
    Garment::Traveller(Ramp::Blue),
    Garment::Waistcoat(Ramp::Teal),
    Garment::Dress(Ramp::Violet),
    Garment::Mail(Ramp::Blue),
];
const BOOTS: [Ramp; 2] = [Ramp::Timber, Ramp::Dye];
const WEAPONS: [Held; 2] = [Held::Lantern, Held::Sword];
const MALE_HAIR: [Hair; 3] = [Hair::Tousled, Hair::Long, Hair::Ponytail];
const FEMALE_HAIR: [Hair; 3] = [Hair::Ponytail, Hair::Long, Hair::Bun];

/// The layers under a letter, in the order of their sprite numbers.
fn layers(letter: char, build: Build) -> Vec<Layer> {
    match letter {
        'a' => GARMENTS.map(Layer::Sleeves).into(),
        'b' => vec![Layer::ShadowedBody],
        'h' => if build == Build::Male { MALE_HAIR } else { FEMALE_HAIR }.map(Layer::Hair).into(),
        'l' => BOOTS.map(Layer::Boots).into(),
        'm' => vec![Layer::Body],
        'n' => vec![Layer::Trousers],
        'o' => vec![Layer::Face],
        's' => vec![Layer::Held(Held::Shield)],
        'u' => GARMENTS.map(Layer::Garment).into(),
        'w' => WEAPONS.map(Layer::Held).into(),
        _ => Vec::new(),
    }
}

/// The end of each file's name, and the frames in that file.
fn motions() -> [(&'static str, Vec<Moment>); 3] {
    let gestures = [Motion::Cheer, Motion::Kiss, Motion::Wave].map(|gesture| sprite::both_ways(&[gesture]));
    [
        ("01", sprite::both_ways(&[Motion::Stand, Motion::Walk])),
        ("02", sprite::both_ways(&[Motion::Attack])),
        ("03", gestures.concat()),
    ]
}

pub(super) fn archives(camera: &Camera) -> Result<Vec<File>, Problem> {
    let sexes = [('m', Build::Male), ('w', Build::Female)];
    let parts: Vec<_> = sexes.into_iter().flat_map(|sex| LETTERS.map(|letters| (sex, letters))).collect();
    let archives = parallel::map(&parts, |((sex, build), letters)| {
        let mut entries = Vec::new();
        for letter in letters.clone() {
            for (number, layer) in (1..).zip(layers(letter, *build)) {
                for (motion, moments) in motions() {
                    let epf = epf(camera, *build, layer, if letter == 'w' { WEAPON_MARGIN } else { 0 }, &moments);
                    entries.push(Entry::new(format!("{sex}{letter}{number:03}{motion}.epf"), epf.write()?));
                }
            }
        }
        archive(&format!("khan{sex}{}{}", letters.start(), letters.end()), entries)
    });
    archives.into_iter().chain([palettes()]).collect()
}

fn epf(camera: &Camera, build: Build, layer: Layer, margin: u32, moments: &[Moment]) -> Epf {
    let frames = moments.iter().map(|&moment| {
        let picture = figure::draw(camera, build, layer, moment);
        let (rect, pixels) = sprite::crop(&picture, ANCHOR + Point::new(margin as i32, 0));
        EpfFrame::new(rect, pixels)
    });
    Epf::new(Size::new(CANVAS.width + 2 * margin, CANVAS.height), frames.collect())
}

/// An empty table gives every sprite palette 0.
fn palettes() -> Result<File, Problem> {
    let family = |letter| [Entry::new(format!("pal{letter}.tbl"), b""), colors::palette(format!("pal{letter}000.pal"))];
    archive("khanpal", PALETTE_LETTERS.chars().flat_map(family).chain(colors::skin_palettes()).collect())
}
