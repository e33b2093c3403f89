use std::fs;
use std::path::Path;

use dark_ages_formats::mpf::Mpf;
use dark_ages_formats::palette::Pal;
use dark_ages_formats::tile_bank::TILE_SIZE;
use lanthorn_assets::art::Animation;
use lanthorn_assets::catalogue::Key;
use lanthorn_assets::files;
use lanthorn_assets::interchange::frames::{self, Layout};
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Size};
use lanthorn_edit::Outside;
use lanthorn_edit::sprite::{self, Ink, Origin, SpriteDocument};

use super::{Desk, HEN, dot, names};
use crate::art::{Creature, EffectAnimation, Surface, Tile};
use crate::catalogue;

const SPOT: Point = Point::new(28, 10);
const INK: Ink = Ink::Index(77);

#[test]
fn a_stroke_shows_before_it_is_saved_and_goes_with_its_document() {
    let (desk, key) = (Desk::new(), Key::new(HEN));
    let height = || desk.assets.get(&Creature(1)).unwrap().sprite.cels[0].frame.size().height;
    let (before, mut document) = (height(), desk.open(&key));
    dot(&mut document, 0, SPOT, INK);
    assert!(height() > before && document.is_dirty());
    assert!(files::list(&desk.path("overrides")).unwrap().is_empty());
    drop(document);
    assert_eq!(height(), before);
}

#[test]
fn saving_goes_to_the_project_with_a_backup_and_undoing_leads_back_to_the_same_bytes() {
    let (desk, key) = (Desk::new(), Key::new(HEN));
    let (original, mut document) = (desk.assets.store().read(HEN).unwrap().to_vec(), desk.open(&key));
    dot(&mut document, 0, SPOT, INK);
    document.save(&desk.rules()).unwrap();
    assert_eq!(desk.restarted().drawn(&key), desk.drawn(&key));

    let revision = desk.assets.revision();
    desk.until(|| desk.assets.revision() > revision);
    assert_eq!(document.check_outside(), Ok(Outside::Unchanged), "its own save is no news");
    assert!(document.undo());
    document.save(&desk.rules()).unwrap();
    assert_eq!(fs::read(desk.path("overrides/hades/mns001.mpf")).unwrap(), original);
    assert_eq!(files::list(&desk.path("backups")).unwrap().len(), 1);

    let mut in_install = SpriteDocument::open(desk.game(), &desk.data, &key).unwrap();
    dot(&mut in_install, 0, SPOT, INK);
    assert!(in_install.save(&desk.rules()).unwrap_err().cause.contains("never written"));
}

#[test]
fn an_outside_change_reloads_a_clean_sprite_and_asks_about_a_dirty_one() {
    let desk = Desk::new();
    let (mut theirs, mut document) =
        (Mpf::read(&desk.assets.store().read(HEN).unwrap()).unwrap(), desk.open(&Key::new(HEN)));
    let mut save_outside = |x| {
        theirs.frames[0].anchor.x = x;
        files::write(&desk.path("overrides/hades/mns001.mpf"), &theirs.write().unwrap()).unwrap();
    };
    save_outside(1);
    desk.until(|| document.check_outside() == Ok(Outside::Reloaded));
    assert_eq!(document.sprite().frames[0].anchor.x, 1);

    dot(&mut document, 0, SPOT, INK);
    let revision = desk.assets.revision();
    save_outside(2);
    assert!(document.save(&desk.rules()).unwrap_err().cause.contains("another program"));
    desk.until(|| desk.assets.revision() > revision);
    document.keep_mine();
    document.save(&desk.rules()).unwrap();
    assert_eq!(desk.restarted().open(&Key::new(HEN)).sprite(), document.sprite());
}

#[test]
fn unsaved_work_outlives_a_crash() {
    let desk = Desk::new();
    let (mut hat, mut hen, folder) = (desk.create("Hat", 50), desk.open(&Key::new(HEN)), desk.path("recovery"));
    for document in [&mut hat, &mut hen] {
        dot(document, 1, SPOT, INK);
        document.edit("Name", |sprite| sprite.animations[0].frames.truncate(2));
        document.keep_for_recovery(&folder).unwrap();
    }
    assert!(sprite::rescued(&folder).is_empty(), "they are still open");
    let expected = [hat, hen].map(|document| (document.name(), document.sprite().clone(), names(&document)));

    let desk = desk.restarted();
    assert_eq!(sprite::rescued(&folder).len(), 2);
    for work in sprite::rescued(&folder) {
        let mut document = SpriteDocument::recover(desk.game(), &work.unwrap()).unwrap();
        assert!(expected.contains(&(document.name(), document.sprite().clone(), names(&document))));
        document.save(&desk.rules()).unwrap();
        document.keep_for_recovery(&folder).unwrap();
    }
    assert!(sprite::rescued(&folder).is_empty());
}

#[test]
fn the_kept_record_and_notes_of_version_1_open() {
    let (desk, fixtures) = (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("src/sprite/tests/fixtures"));
    let copy = |name: &str, to: &str| files::write(&desk.path(to), &fs::read(fixtures.join(name)).unwrap()).unwrap();
    copy("recovery-1.ron", "recovery/sprites/work.ron");
    let document =
        SpriteDocument::recover(desk.game(), &sprite::rescued(&desk.path("recovery")).remove(0).unwrap()).unwrap();
    assert_eq!(document.sprite().frames[0].color_at(Point::ZERO), Rgba::rgb(1, 2, 3));

    copy("notes-1.ron", "overrides/.sprites/khanmeh.dat-mh00101.epf.ron");
    let document =
        SpriteDocument::reopen(desk.game(), &desk.path("overrides"), &sprite::linked(&desk.path("overrides"))[0])
            .unwrap();
    assert_eq!(document.link(), Some(&*desk.path("art/hair.png")));
    assert_eq!(
        (document.sprite().animations[0].name.as_str(), document.sprite().frames[0].anchor),
        ("nod", Point::new(30, 71))
    );
}

#[test]
fn a_palette_edit_and_a_remap_reach_the_game_and_their_files() {
    let desk = Desk::new();
    let mut other = Pal::read(&desk.assets.store().read("khanpal.dat/palu000.pal").unwrap()).unwrap();
    other.colors[1..].reverse();
    ["khanpal/palu007.pal", "hades/mns007.pal"]
        .iter()
        .for_each(|name| files::write(&desk.path("overrides").join(name), &other.write()).unwrap());
    let desk = desk.restarted();
    for (path, file) in [("khanwtz.dat/wu00102.epf", "palu.tbl"), (HEN, "mns001.mpf")] {
        let (key, mut document) = (Key::new(path), desk.open(&Key::new(path)));
        let (before, indexes) = (desk.drawn(&key), document.sprite().frames[0].indexes().to_vec());
        assert!(document.remap(0, 7).unwrap().is_none(), "it has the same colours in another order");
        document.show();
        assert!(document.sprite().frames[0].indexes() != indexes && names(&document).contains(&file.to_owned()));
        assert_eq!(desk.drawn(&key), before);

        let (index, pink) = (*document.sprite().frames[0].indexes().iter().max().unwrap(), Rgba::rgb(250, 1, 200));
        document.set_colors(0, &[(index, pink)]).unwrap();
        document.save(&desk.rules()).unwrap();
        assert!(desk.restarted().drawn(&key)[0].iter().any(|(_, color)| *color == pink));
        document.go_to(0);
        document.save(&desk.rules()).unwrap();
        assert_eq!(desk.restarted().drawn(&key), before);
    }
}

#[test]
fn a_palette_that_changes_outside_is_followed_without_a_question() {
    let (desk, green) = (Desk::new(), Rgba::rgb(0, 255, 1));
    let mut document = desk.open(&Key::new(HEN));
    dot(&mut document, 0, SPOT, INK);
    files::write(&desk.path("overrides/hades/mns000.pal"), &Pal::new([green; 256]).write()).unwrap();
    desk.until(|| {
        assert_eq!(document.check_outside(), Ok(Outside::Unchanged));
        document.sprite().frames[0].color_at(SPOT) == green
    });
    assert_eq!(names(&document), ["mns001.mpf"]);
}

#[test]
fn a_ground_tile_is_saved_as_a_picture_or_into_the_projects_own_bank() {
    let (desk, key) = (Desk::new(), Key { frame: Some(2), ..Key::new("seo.dat/tilea.bmp") });
    let in_game = |desk: &Desk| {
        desk.assets.get(&Tile { surface: Surface::Ground, id: 3, is_snow: false }).unwrap().frame.pixels().clone()
    };
    in_game(&desk);
    let mut document = desk.open(&key);
    dot(&mut document, 0, Point::ZERO, INK);
    assert!(!document.is_dirty(), "the corners are its neighbours'");
    dot(&mut document, 0, SPOT, INK);
    assert_eq!(
        (&in_game(&desk), names(&document)),
        (document.sprite().frames[0].pixels.pixels(), vec!["0002.png".into()])
    );

    let desk = Desk::new();
    files::write(&desk.path("overrides/seo/tilea.bmp"), &vec![1; 4 * TILE_SIZE.area()]).unwrap();
    let desk = desk.restarted();
    let mut document = desk.open(&key);
    dot(&mut document, 0, SPOT, INK);
    document.save(&desk.rules()).unwrap();
    assert_eq!(&in_game(&desk.restarted()), document.sprite().frames[0].pixels.pixels());
}

#[test]
fn anchors_and_animations_are_saved_wherever_the_game_reads_them() {
    let desk = Desk::new();
    let id = (1..40).find(|id| desk.assets.store().contains(&format!("roh.dat/efct{id:03}.epf"))).unwrap();
    let (before, mut effect) =
        (desk.assets.get(&EffectAnimation(id)).unwrap(), desk.open(&Key::new(&format!("roh.dat/efct{id:03}.epf"))));
    let first = effect.sprite().animations[0].frames[0];
    effect.edit("Edit", |sprite| {
        sprite.move_anchors(&[first], Point::new(3, 0));
        sprite.animations[0].frames = vec![first; 2];
    });
    assert_eq!(names(&effect), [format!("efct{id:03}.tbl"), "effect.tbl".into()]);

    let (mut hen, mut hair) = (desk.open(&Key::new(HEN)), desk.open(&Key::new("khanmeh.dat/mh00101.epf")));
    hen.edit("Edit", |sprite| {
        sprite.animations[1].interval_ms = 900;
        sprite.animations.push(Animation { name: "attack 2".into(), frames: vec![2, 3], interval_ms: 100 });
    });
    let corner = desk.drawn(&hair.key().unwrap())[0][0].0;
    hair.edit("Edit", |sprite| {
        sprite.move_anchors(&[0], Point::new(0, 2));
        sprite.animations[0].name = "stroll".into();
    });
    [&mut effect, &mut hen, &mut hair].into_iter().for_each(|document| _ = document.save(&desk.rules()).unwrap());

    let desk = desk.restarted();
    let (after, offset) = (desk.assets.get(&EffectAnimation(id)).unwrap(), before.cels[0].as_ref().unwrap().offset);
    assert_eq!(Vec::from_iter(after.cels.iter().flatten().map(|cel| cel.offset)), [offset - Point::new(3, 0); 2]);
    assert_eq!(desk.open(&Key::new(HEN)).sprite(), hen.sprite());
    assert_eq!(desk.drawn(&hair.key().unwrap())[0][0].0, corner - Point::new(0, 2));
    assert_eq!(desk.open(&hair.key().unwrap()).sprite().animations, hair.sprite().animations);
}

#[test]
fn an_asset_that_a_picture_repaints_is_edited_as_that_picture() {
    let (desk, key) = (Desk::new(), Key::new(HEN));
    let art = catalogue::art(&mut desk.assets.loader(), &key).unwrap();
    frames::write(&desk.path("overrides/hades/mns001.mpf"), &art, Layout::Frames).unwrap();
    let desk = desk.restarted();
    let (before, mut document) = (desk.drawn(&key), desk.open(&Key { frame: Some(3), ..key.clone() }));
    assert_eq!(*document.origin(), Origin::File(desk.path("overrides/hades/mns001.mpf/0003.png")));
    dot(&mut document, 0, Point::ZERO, INK);
    let shown = desk.drawn(&key);
    assert!(shown[3] != before[3] && shown[..3] == before[..3]);
    document.save(&desk.rules()).unwrap();
    assert_eq!(desk.restarted().drawn(&key), shown);
}

#[test]
fn a_new_picture_file_is_saved_in_place_and_keeps_its_picture_while_it_is_half_written() {
    let (desk, ink) = (Desk::new(), Ink::Color(Rgba::BLACK));
    let file = desk.path("logo.png");
    let mut document =
        SpriteDocument::create_file(desk.game(), &desk.path("overrides"), &file, Size::new(40, 20)).unwrap();
    dot(&mut document, 0, SPOT, ink);
    document.save(&desk.rules()).unwrap();
    let bytes = fs::read(&file).unwrap();
    assert_eq!(lanthorn_assets::png::load(&file).unwrap().pixel(SPOT), Rgba::BLACK);
    fs::write(&file, &bytes[..bytes.len() / 2]).unwrap();
    assert_eq!((document.check_outside(), document.sprite().frames[0].ink_at(SPOT)), (Ok(Outside::Unchanged), ink));
}
