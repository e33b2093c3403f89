use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use dark_ages_formats::archive::{Archive, Entry};
use dark_ages_formats::epf::{Epf, EpfFrame};
use dark_ages_formats::hpf::Hpf;
use dark_ages_formats::mpf::{self, Mpf, MpfFrame};
use dark_ages_formats::palette::Pal;
use dark_ages_formats::tile_bank::TILE_SIZE;
use lanthorn_assets::art::{Art, ArtFrame};
use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::{self, Catalogue, Document, Formats, Key, TableEdit};
use lanthorn_assets::interchange::frames::{self, Layout};
use lanthorn_assets::interchange::isoa;
use lanthorn_assets::store::{Access, Folder, Store};
use lanthorn_assets::{files, png};
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::problem::Problems;
use lanthorn_core::sprite::{Frame, Pixels};

use super::DarkAgesCatalogue as Game;
use crate::art::{ARCHIVES, Creature, Item, Surface, Tile};

const WALL: Size = Size::new(28, 2);

fn red(level: u8) -> Rgba {
    Rgba::rgb(level, 0, 0)
}

fn plain(size: Size, color: Rgba) -> ArtFrame {
    ArtFrame::new(Frame::true_color(size, vec![color; size.area()]))
}

fn picture(size: Size, color: Rgba) -> Vec<u8> {
    png::encode(&plain(size, color)).unwrap()
}

fn archive(entries: &[(&str, &[u8])]) -> Vec<u8> {
    Archive::new(entries.iter().map(|&(name, data)| Entry::new(name, data)).collect()).write().unwrap()
}

/// An install in which index `n` is red `n`, under a folder called `mine` and any packs.
struct Project {
    folder: tempfile::TempDir,
    assets: Assets,
}

impl Project {
    fn new(extra: &[(&str, Vec<u8>)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let pal = Pal::new(std::array::from_fn(|index| red(index as u8))).write();
        let wall = Hpf::new(vec![1; WALL.area()]).write().unwrap();
        let rect = Rect::new(10, 20, 14, 24);
        let frames = vec![MpfFrame::new(rect, Point::new(12, 23), vec![3; 16]); 2];
        let creature = Mpf::new(Size::new(30, 30), None, mpf::Animations::default(), frames).write().unwrap();
        let items = Epf::new(Size::new(30, 30), vec![EpfFrame::new(rect, vec![4; 16]); 2]).write().unwrap();
        let bank = [2; 2 * TILE_SIZE.area()];
        let install = [
            ("data/ia.dat", archive(&[("STC00013.hpf", &wall), ("stc0002.pal", &pal), ("stcpal.tbl", b"14 2\r\n")])),
            ("data/seo.dat", archive(&[("TILEA.BMP", &bank), ("mpt0000.pal", &pal), ("mptpal.tbl", b"")])),
            ("data/hades.dat", archive(&[("MNS001.MPF", &creature), ("mns000.pal", &pal)])),
            ("data/Legend.dat", archive(&[("item001.epf", &items), ("item000.pal", &pal), ("itempal.tbl", b"")])),
            ("data/maps/lod1.map", vec![2, 0, 13, 0, 0, 0, 1, 0, 0, 0, 13, 0]),
        ];
        install.iter().chain(extra).for_each(|(name, bytes)| files::write(&folder.path().join(name), bytes).unwrap());
        fs::create_dir_all(folder.path().join("mine/ia")).unwrap();
        let packs = extra.iter().map(|(name, _)| *name).filter(|name| !name.contains('/'));
        let layer = |name| Folder { root: folder.path().join(name), access: Access::Watched };
        let problems = Problems::default();
        let layers = Vec::from_iter(["data", "mine"].into_iter().chain(packs).map(layer));
        let assets = Assets::new(Store::open(&layers, ARCHIVES, &problems).unwrap(), Assets::DEFAULT_BUDGET, &problems);
        Self { folder, assets }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn tile(&self, surface: Surface, id: u16) -> Option<Pixels> {
        Some(self.assets.get(&Tile { surface, id, is_snow: false })?.frame.pixels().clone())
    }

    fn wall_is(&self, index: u8) -> bool {
        self.tile(Surface::Wall, 13) == Some(Pixels::Indexed(vec![index; WALL.area()]))
    }

    fn problems(&self) -> Vec<String> {
        self.assets.problems().list().iter().map(|reported| reported.problem.to_string()).collect()
    }

    #[track_caller]
    fn until(&self, holds: impl Fn() -> bool) {
        let held = (0..6000).any(|_| {
            std::thread::sleep(Duration::from_millis(5));
            self.assets.end_frame();
            holds()
        });
        assert!(held, "{:?}", self.problems());
    }
}

#[test]
fn five_saves_each_show_and_a_half_written_one_keeps_the_last_good_picture() {
    let project = Project::new(&[]);
    let path = project.path("mine/ia/STC00013.hpf.PNG");
    assert!(project.wall_is(1));
    for level in 10..15 {
        let bytes = picture(WALL, red(level));
        if level % 2 == 0 {
            fs::write(&path, bytes).unwrap()
        } else {
            files::write(&path, &bytes).unwrap()
        }
        project.until(|| project.wall_is(level));
    }

    fs::write(&path, &picture(WALL, red(20))[..50]).unwrap();
    project.until(|| {
        assert!(project.wall_is(14));
        project.problems().iter().any(|problem| problem.contains("STC00013.hpf.PNG: not a readable PNG"))
    });
    fs::remove_file(&path).unwrap();
    project.until(|| project.wall_is(1));
    assert_eq!(project.problems(), [""; 0]);
}

#[test]
fn an_archive_that_is_truncated_and_rewritten_keeps_its_pictures_meanwhile() {
    let project = Project::new(&[]);
    let whole = fs::read(project.path("data/ia.dat")).unwrap();
    assert!(project.wall_is(1));
    fs::write(project.path("data/ia.dat"), &whole[..30]).unwrap();
    project.until(|| {
        Game.list(&project.assets.store());
        assert!(project.wall_is(1));
        project.assets.entries().iter().any(|entry| entry.problem.is_some())
    });
    let mut rewritten = Archive::read(&whole).unwrap();
    rewritten.put("stc00013.hpf", Hpf::new(vec![9; WALL.area()]).write().unwrap());
    fs::write(project.path("data/ia.dat"), rewritten.write().unwrap()).unwrap();
    project.until(|| project.wall_is(9));
    assert_eq!(project.problems(), [""; 0]);
}

#[test]
fn pictures_replace_single_frames_and_stay_indexed_where_the_palette_has_their_colours() {
    let green = Rgba::hex(0x00ff00);
    let project = Project::new(&[
        ("mine/seo/tilea.bmp/0001.png", picture(TILE_SIZE, green)),
        ("mine/Legend.dat/item001.epf/0001.png", picture(Size::new(4, 4), red(98))),
        ("mine/hades/mns001.mpf/0000.png", picture(Size::new(8, 6), green)),
    ]);
    assert_eq!(project.tile(Surface::Ground, 1), Some(Pixels::Indexed(vec![2; TILE_SIZE.area()])));
    assert_eq!(project.tile(Surface::Ground, 2), Some(Pixels::TrueColor(vec![green; TILE_SIZE.area()])));
    assert_eq!(*project.assets.get(&Item { sprite: 2, dye: 0 }).unwrap().0.pixels(), Pixels::Indexed(vec![98; 16]));
    let cels = &project.assets.get(&Creature(1)).unwrap().sprite.cels;
    assert_eq!([cels[0].offset, cels[1].offset], [Point::new(-4, -5), Point::new(-2, -3)]);
    assert_eq!(project.problems(), [""; 0]);
}

#[test]
fn exported_frames_and_sheets_override_with_the_anchors_that_their_manifest_gives() {
    for layout in [Layout::Frames, Layout::Sheet] {
        let project = Project::new(&[]);
        let mut art = Game.open(&project.assets, &Key::new("hades.dat/mns001.mpf")).unwrap().art().unwrap().clone();
        art.frames[1].anchor = Some(Point::new(15, 30));
        frames::write(&project.path("mine/hades/MNS001.MPF"), &art, layout).unwrap();
        let cel = || project.assets.get(&Creature(1)).unwrap().sprite.cels[1].clone();
        project.until(|| cel().offset == Point::new(-5, -10));
        assert_eq!(*cel().frame.pixels(), Pixels::Indexed(vec![3; 16]));
    }
}

#[test]
fn a_pack_is_a_layer_that_reloads_and_can_be_switched_off() {
    let pack = |level| isoa::encode([("ia.dat/stc00013.hpf", &Art::of(vec![plain(WALL, red(level))]))]).unwrap();
    let project = Project::new(&[("mine/ia/stc00013.hpf.png", picture(WALL, red(5))), ("team.ISOA", pack(6))]);
    assert!(project.wall_is(6));
    assert_eq!(Game.list(&project.assets.store()).search("walls 13").next().unwrap().layers, [0, 1, 2]);
    let below = Game.open(&project.assets, &Key { top_layer: Some(1), ..Key::new("ia.dat/stc00013.hpf") }).unwrap();
    assert_eq!(below.art().unwrap().frames[0].image().pixels()[0], red(5));

    fs::write(project.path("team.ISOA"), &pack(7)[..20]).unwrap();
    project.until(|| project.wall_is(6) && !project.problems().is_empty());
    fs::write(project.path("team.ISOA"), pack(7)).unwrap();
    project.until(|| project.wall_is(7) && project.problems().is_empty());

    for (layer, then) in [(2, 5), (1, 1)] {
        project.assets.set_layer_enabled(layer, false);
        assert!(project.wall_is(then));
    }
}

#[test]
fn assets_are_listed_by_meaning_and_know_their_palette_and_their_uses() {
    let project = Project::new(&[("mine/ia/stc00013.hpf.png", picture(WALL, red(5)))]);
    let store = project.assets.store();
    let listing = Game.list(&store);
    let found = |query| Vec::from_iter(listing.search(query).map(|item| item.key.to_string()));
    assert_eq!(found("Ground 2"), ["seo.dat/tilea.bmp/0001"]);
    assert_eq!(found("items 2"), ["legend.dat/item001.epf/0001"]);
    assert_eq!(found("MNS"), ["hades.dat/mns000.pal", "hades.dat/mns001.mpf"]);
    assert!(listing.items.iter().all(|item| listing.groups.contains(&item.group)));
    assert!(listing.items.iter().all(|item| Game.open(&project.assets, &item.key).is_some()));

    let wall = Key::new("ia.dat/stc00013.hpf");
    let rule = Game.open(&project.assets, &wall).unwrap().art().unwrap().palette_rule.clone();
    assert_eq!(rule, "ia.dat/stc0002.pal, which ia.dat/stcpal.tbl gives for 14 (the wall id + 1)");
    let uses = Vec::from_iter(Game.uses(&store, &wall).into_iter().map(|found| found.path + ": " + &found.detail));
    assert_eq!(uses, ["maps/lod1.map: 2 tiles", "ia.dat/stcpal.tbl: row 1"]);
    let differences = catalogue::differences(&store.alone(0).unwrap(), &store).unwrap();
    assert_eq!(Vec::from_iter(differences.into_iter().map(|difference| difference.path)), [wall.path]);
}

#[test]
fn tables_are_told_apart_and_an_edit_touches_one_row() {
    for (name, bytes, format) in [
        ("EFCT001.TBL", &b"\x0a\0\x46\0"[..], "tbl-anchors"),
        ("stc0006.tbl", b"236 241 2\r\n", "tbl-cycle"),
        ("mine.tbl", b"1 5 2\n7 3\n", "tbl-palette"),
        ("skill_e.tbl", b"; notes\n1 2 3\n", "text"),
        ("empty.txt", b"", "text"),
        ("pane.txt", b"\xef\xbb\xbf<control>\r\n<ENDCONTROL>\r\n", "control"),
    ] {
        assert_eq!((Game.format_of(name, bytes), Game.rewrite(name, bytes).unwrap()), (Some(format), bytes.to_vec()));
    }

    let table = b"001  5 \n2 9 7\n";
    let set =
        |text: &str| Game.edit_table("stcpal.tbl", table, &TableEdit::Set { row: 1, column: 2, text: text.into() });
    assert_eq!(set("8").unwrap(), b"001  5 \n2 9 8\n");
    assert_eq!(set("blue").unwrap_err().cause, "`blue` will not do for palette");
    let shown = Game.decode(&mut Project::new(&[]).assets.loader(), "stcpal.tbl", &table.to_vec().into()).unwrap();
    assert!(matches!(shown, Document::Table(table) if table.rows[1] == ["2", "9", "7", ""]));
}

#[test]
fn a_marker_removes_an_asset_until_a_later_layer_has_it() {
    let pack = isoa::encode([("ia.dat/stc00013.hpf", &Art::of(vec![plain(WALL, red(6))]))]).unwrap();
    let project = Project::new(&[("data/ia/stc00013.hpf.png", picture(WALL, red(5))), ("team.isoa", pack)]);
    project.assets.set_layer_enabled(2, false);
    assert!(project.wall_is(5));
    fs::write(project.path("mine/ia/STC00013.hpf.removed"), "").unwrap();
    project.until(|| project.tile(Surface::Wall, 13).is_none());
    assert_eq!(Game.list(&project.assets.store()).search("stc00013").count(), 0);
    assert_eq!(
        Vec::from_iter(
            project
                .assets
                .store()
                .names_in("ia.dat")
                .unwrap()
                .into_iter()
                .filter(|name| name.ends_with("hpf") || name.ends_with("removed"))
        ),
        [""; 0]
    );

    let shipped = Game.ship(&project.assets, "dat", "").unwrap().files;
    let names = Vec::from_iter(Archive::read(&shipped[0].1).unwrap().entries.into_iter().map(|entry| entry.name));
    assert_eq!(names, ["stc0002.pal", "stcpal.tbl"]);
    for target in ["datf", "isoa"] {
        assert_eq!(Game.ship(&project.assets, target, "a").unwrap().left_out[0].cause, "a pack cannot remove an asset");
    }

    project.assets.set_layer_enabled(2, true);
    assert_eq!(project.tile(Surface::Wall, 13), Some(Pixels::TrueColor(vec![red(6); WALL.area()])));
}

#[test]
fn a_pack_names_an_item_by_its_id_and_says_that_it_takes_a_dye() {
    let project = Project::new(&[("mine/legend/item002.epf/0001.png", picture(Size::new(4, 4), Rgba::hex(0x7f3b93)))]);
    let [(name, bytes)] = &Game.ship(&project.assets, "datf", "hats").unwrap().files[..] else { panic!("one pack") };
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
    let manifest: serde_json::Value = serde_json::from_reader(zip.by_index(0).unwrap()).unwrap();
    assert_eq!((name.as_str(), zip.name_for_index(1)), ("hats-item_icons.datf", Some("item00268.png")));
    assert_eq!(manifest["covers"], serde_json::json!({"item_icons": {"dyeable": [268]}}));
}

#[test]
fn opaque_black_stays_opaque_in_every_sprite_format() {
    let project = Project::new(&[]);
    let mut colors = vec![Rgba::CLEAR; WALL.area()];
    colors[0] = Rgba::BLACK;
    let art = Art::of(vec![ArtFrame::new(Frame::true_color(WALL, colors))]);
    let colorized = Art { stores_clear_as_black: true, ..art.clone() };
    for (name, art) in [("a.epf", &art), ("a.hpf", &art), ("a.efa", &art), ("a.spf", &art), ("b.spf", &colorized)] {
        let encoded = Game.encode(&mut project.assets.loader(), name, art, None).unwrap();
        let read = Game.decode(&mut project.assets.loader(), name, &encoded.bytes.into()).unwrap();
        let image = read.art().unwrap().frames[0].image();
        assert!(encoded.loss.is_none() && image.pixels()[0].a == 255 && image.pixels()[1].a == 0, "{name}");
    }
}

#[test]
fn a_pack_that_would_inflate_too_far_is_refused_before_any_entry_is() {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    (0..5)
        .for_each(|number| zip.start_file(format!("{number}.png"), zip::write::SimpleFileOptions::default()).unwrap());
    let mut pack = zip.finish().unwrap().into_inner();
    for row in Vec::from_iter((0..pack.len()).filter(|at| pack[*at..].starts_with(b"PK\x01\x02"))) {
        pack[row + 24..][..4].copy_from_slice(&(250_u32 << 20).to_le_bytes());
        // With a wrong checksum too, which inflating would find first.
        pack[row + 16] ^= 1;
    }
    let refusal = (super::datf::LAYER.unpack)(&pack).err().unwrap();
    assert!(refusal.cause.starts_with("4.png is beyond the limit"), "{refusal}");
}
