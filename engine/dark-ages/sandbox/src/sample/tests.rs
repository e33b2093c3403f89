//! The sample data is whole, fits together, and is the same every time.

use std::collections::{BTreeSet, VecDeque};
use std::sync::LazyLock;

use dark_ages_formats::archive::Archive;
use dark_ages_formats::epf::Epf;
use dark_ages_formats::font::{Font, Glyph, Script};
use dark_ages_formats::hpf::Hpf;
use dark_ages_formats::map::Map;
use dark_ages_formats::mpf::Mpf;
use dark_ages_formats::palette::Pal;
use dark_ages_formats::sotp::Sotp;
use dark_ages_formats::table::{Dye, DyeTable};
use dark_ages_formats::tile_bank::TileBank;
use lanthorn_artwork::{Dot, Grid, Ink, Land, Ramp, Standing};
use lanthorn_core::geometry::{Point, Rect, Size};
use serde_json::Value;

use super::walls::{self, Half};
use super::{File, colors, files};

const START: Point = Point::new(22, 22);
const STEPS: [Point; 4] = [Point::new(0, -1), Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0)];

static FILES: LazyLock<Vec<File>> = LazyLock::new(|| files(&|_| {}).unwrap());

fn file(path: &str) -> &'static [u8] {
    &FILES.iter().find(|(name, _)| name == path).unwrap_or_else(|| panic!("no {path}")).1
}

fn archive(name: &str) -> Archive<'static> {
    Archive::read(file(&format!("data/{name}.dat"))).unwrap()
}

fn entry(archive_name: &str, name: &str) -> Vec<u8> {
    archive(archive_name).find(name).unwrap_or_else(|| panic!("no {name}")).data.to_vec()
}

fn json(path: &str) -> Value {
    serde_json::from_slice(file(&format!("content/{path}.json"))).unwrap()
}

fn number(value: &Value) -> i32 {
    value.as_i64().unwrap() as i32
}

fn map() -> Map {
    let template = json("Templates/Maps/1");
    let size = Size::new(number(&template["width"]) as u32, number(&template["height"]) as u32);
    Map::read(file("content/MapData/lod1.map"), size).unwrap()
}

#[test]
fn it_is_the_same_every_time_and_progress_only_rises() {
    let last = std::cell::Cell::new(0.);
    let again = files(&|share| assert!(last.replace(share) <= share && share <= 1.)).unwrap();
    assert!(again == *FILES);
}

#[test]
fn every_tile_has_its_art_and_blocks_as_the_land_does() {
    let (map, land, ia) = (map(), Land::village(), archive("ia"));
    let (bank, sotp) = (TileBank::read(&entry("seo", "tilea.bmp")).unwrap(), Sotp::read(&entry("ia", "sotp.dat")));
    assert_eq!((map.size(), map.surplus()), (land.size(), &[][..]));
    for (tile, cell) in Rect::from(map.size()).points().zip(map.cells()) {
        let drawn = bank.tiles[usize::from(cell.ground) - 1].iter().filter(|&&index| index != 0).count();
        assert_eq!(drawn, 56 * 28 / 2, "the ground at {tile} has holes");
        let walls = [cell.left_wall, cell.right_wall];
        assert_eq!(walls.iter().any(|&id| sotp.get(id).blocks()), land.is_blocked(tile), "{tile}");
        for id in walls.into_iter().filter(|&id| Hpf::is_drawn(id)) {
            assert!(Hpf::read(&ia.find(&format!("stc{id:05}.hpf")).unwrap().data).unwrap().size().height > 0);
        }
    }
}

#[test]
fn the_start_is_clear_the_wood_is_closed_and_everyone_can_be_reached() {
    let land = Land::village();
    let (mut reached, mut queue) = (BTreeSet::from([START]), VecDeque::from([START]));
    while let Some(tile) = queue.pop_front() {
        let beside = STEPS.map(|step| tile + step);
        queue.extend(beside.into_iter().filter(|&next| !land.is_blocked(next) && reached.insert(next)));
    }
    let inland = Rect::new(4, 4, land.size().width as i32 - 4, land.size().height as i32 - 4);
    assert!(reached.len() > 600 && reached.iter().all(|&tile| inland.contains(tile)));

    let settings = String::from_utf8_lossy(file("content/sandbox.ron"));
    assert!(settings.contains(&format!("x: {}, y: {}", START.x, START.y)));
    let cross: Vec<_> = (-3..=3).flat_map(|n| [START + Point::new(n, 0), START + Point::new(0, n)]).collect();
    assert!(cross.iter().all(|tile| reached.contains(tile)));

    for merchant in json("MapInstances/village/merchants").as_array().unwrap() {
        let tile = reached.iter().find(|tile| merchant["spawnPoint"] == tile.to_string());
        assert!(tile.is_some_and(|tile| !cross.contains(tile)), "{merchant}");
    }
    for monster in json("MapInstances/village/monsters").as_array().unwrap() {
        let [left, top, width, height] =
            ["Left", "Top", "Width", "Height"].map(|key| number(&monster["spawnArea"][key]));
        let area = Rect::new(left, top, left + width, top + height);
        assert!(!cross.iter().any(|&tile| area.contains(tile)), "{monster}");
        assert!(area.points().filter(|tile| reached.contains(tile)).count() as i32 > number(&monster["maxAmount"]));
    }
}

#[test]
fn strips_lose_no_pixel_and_are_drawn_between_those_behind_and_those_in_front() {
    let footprint = Rect::new(4, 5, 7, 7);
    // Wider than the footprint, as eaves and crowns are, and reaching below its corners.
    let dot = Dot { ink: Ink { ramp: Ramp::Clay, shade: 3 }, nearness: 0. };
    let picture = Grid::from_fn(Rect::new(-120, -40, 90, 160), |_| Some(dot));
    let strips = walls::slice(&[Standing { footprint, picture: picture.clone() }], Size::new(16, 16));
    let drawn = strips.iter().flat_map(|(_, strip)| &strip.pixels).filter(|&&index| index == colors::index(dot.ink));
    assert_eq!(drawn.count(), picture.rect().size().area());

    let stripe = |tile: Point| tile.x + tile.y;
    for person in Rect::new(3, 4, 8, 8).points().filter(|&tile| !footprint.contains(tile)) {
        let is_in_front = person.x >= footprint.right || person.y >= footprint.bottom;
        let left = Half::left_of(person).top_left().x;
        let over_footprint =
            |half: &Half| (left..left + 56).contains(&half.top_left().x) && footprint.contains(half.tile());
        for half in strips.iter().map(|&(half, _)| half).filter(over_footprint) {
            assert_eq!(stripe(person) > stripe(half.tile()), is_in_front, "{person} and {}", half.tile());
        }
    }
}

#[test]
fn creatures_have_every_frame_that_their_animations_name() {
    let hades = archive("hades");
    let creatures: Vec<_> = hades.entries.iter().filter(|entry| entry.name.ends_with(".mpf")).collect();
    assert_eq!(creatures.len(), 9);
    for entry in creatures {
        let mpf = Mpf::read(&entry.data).unwrap();
        let runs = [mpf.animations.walk, mpf.animations.stand, mpf.animations.attacks[0]];
        assert_eq!(runs.iter().map(|run| 2 * usize::from(run.count)).sum::<usize>(), mpf.frames.len());
        for frame in &mpf.frames {
            assert!(frame.rect.contains(frame.anchor) && frame.rect.union(mpf.size.into()) == mpf.size.into());
        }
        assert_ne!(mpf.frames[0].pixels, mpf.frames[1].pixels, "{} does not move", entry.name);
    }
}

#[test]
fn player_layers_have_the_games_frames_and_stay_on_their_canvas() {
    for name in
        ["m", "w"].into_iter().flat_map(|sex| ["ad", "eh", "im", "ns", "tz"].map(|part| format!("khan{sex}{part}")))
    {
        let archive = archive(&name);
        assert!(!archive.entries.is_empty(), "{name}");
        for entry in &archive.entries {
            let epf = Epf::read(&entry.data).unwrap();
            assert_eq!(epf.frames.len(), if entry.name.ends_with("02.epf") { 4 } else { 10 }, "{}", entry.name);
            let drawn = epf.frames.iter().map(|frame| frame.rect).fold(Rect::default(), Rect::union);
            assert!(!drawn.is_empty() && drawn.union(epf.size.into()) == epf.size.into(), "{}: {drawn:?}", entry.name);
        }
    }
}

#[test]
fn hair_takes_dye_and_no_other_ramp_does() {
    let dyes = DyeTable::read(&entry("Legend", "color0.tbl")).unwrap();
    let palette = Pal::read(&entry("khanpal", "palh000.pal")).unwrap();
    let dyed = |id| {
        let mut colors = palette.colors;
        dyes.dye(id).unwrap().apply(&mut colors);
        colors
    };
    assert_eq!(dyed(0), palette.colors);
    for &ramp in Ramp::ALL.iter().filter(|&&ramp| ramp != Ramp::Dye) {
        assert!(colors::indexes(ramp).map(|index| dyed(2)[usize::from(index)]).eq(ramp.shades()), "{ramp:?}");
    }
    let hair = Epf::read(&entry("khanmeh", "mh00101.epf")).unwrap();
    let dye_indexes = Dye::FIRST_INDEX..Dye::FIRST_INDEX + 6;
    assert!(hair.frames[5].pixels.iter().all(|&index| index == 0 || dye_indexes.contains(&index.into())));
}

#[test]
fn both_fonts_have_every_glyph() {
    for (name, script) in [("eng00.fnt", Script::Latin), ("han00.fnt", Script::Hangul)] {
        let font = Font::read(&entry("Legend", name), script).unwrap();
        assert!(script.characters().iter().all(|&it| font.glyph(it).is_some_and(|&glyph| glyph != Glyph::default())));
    }
}
