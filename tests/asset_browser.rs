//! The Assets and Cache tabs, beside the running game.

use std::fs;
use std::path::Path;

use egui::Key;
use lanthorn_assets::{files, png};
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::Size;
use lanthorn_core::image::Image;
use lanthorn_core::scene::Origin;
use lanthorn_paint::CpuPainter;
use tempfile::{TempDir, tempdir};

use crate::support::{Window, lanthorn, still_project};

/// The white hen, of which the first view has some.
const HEN: &str = "mns001.mpf";

fn on_project() -> (TempDir, Window) {
    let folder = tempdir().unwrap();
    still_project(folder.path());
    let mut window = Window::start(folder.path(), |launch| launch.path = Some(folder.path().to_owned()));
    window.wait_for_world();
    window.menu("View", "Assets Layout");
    (folder, window)
}

fn select(window: &mut Window, name: &str) {
    window.fill("Search by name or id", name);
    window.click(name);
}

fn game_shows(window: &Window, color: Rgba) -> bool {
    CpuPainter::render(&window.scene()).pixels().contains(&color)
}

/// Saves a square of one colour in place of the ground that the player stands on.
fn paint_ground(window: &Window, overrides: &Path, color: Rgba, by_rename: bool) {
    let (tile, map) = (window.tile("player"), fs::read(overrides.join("../content/MapData/lod1.map")).unwrap());
    let at = (tile.y * window.value("map.width").unwrap().parse::<i32>().unwrap() + tile.x) as usize * 6;
    let path = overrides.join(format!("seo/tilea.bmp/{:04}.png", u16::from_le_bytes([map[at], map[at + 1]]) - 1));
    let draft = overrides.join("../draft.png");
    png::save(&draft, &Image::new(Size::new(56, 27), vec![color; 56 * 27])).unwrap();
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    if by_rename { fs::rename(draft, path) } else { fs::write(path, fs::read(draft).unwrap()) }.unwrap();
}

#[test]
fn an_asset_is_found_by_meaning_and_previewed_with_its_palette_rule_and_uses() {
    let (_folder, mut window) = on_project();
    window.click("creatures");
    window.fill("Search by name or id", "1");
    assert!(window.shows("1 asset"));
    window.click(HEN);
    assert!(
        ["creatures, id 1", "Palette: ", "anchor ("].iter().all(|text| window.shows(text)),
        "{:#?}",
        window.texts()
    );

    window.click("Everything");
    select(&mut window, "eng00.fnt");
    window.click("Where Used");
    window.wait_for_text("Not named anywhere");
    assert_eq!(window.problems(), [""; 0]);
}

#[test]
fn opening_an_assets_file_shows_it_in_its_project_and_a_stray_one_is_explained() {
    let (folder, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    still_project(folder.path());
    let (loose, stray) = (folder.path().join("overrides/Hades/MNS002.mpf"), elsewhere.path().join(HEN));
    for copy in [&loose, &stray] {
        lanthorn(folder.path(), &["asset", "convert", "data/hades.dat/mns001.mpf", copy.to_str().unwrap()]).succeeded();
    }
    for (file, shown) in [(loose, "creatures, id 2"), (stray, "is in no project or data folder")] {
        Window::start(elsewhere.path(), |launch| launch.path = Some(file)).wait_for_text(shown);
    }
}

#[test]
fn five_outside_saves_each_show_in_play_and_the_layer_switches_off_and_on() {
    let (folder, mut window) = on_project();
    let color = |save: u8| Rgba::rgb(251, save, 253);
    for save in 1..=5 {
        paint_ground(&window, &folder.path().join("overrides"), color(save), save % 2 == 0);
        window.until("the save shows", |window| game_shows(window, color(save)));
    }
    window.click("Use overrides");
    assert!(!game_shows(&window, color(5)));
    window.click("Use overrides");
    assert!(game_shows(&window, color(5)));
}

#[test]
fn an_archive_that_is_truncated_and_rewritten_while_browsed_and_played_comes_back() {
    let (folder, mut window) = on_project();
    window.click("hades.dat");
    window.click(HEN);
    let path = folder.path().join("data/hades.dat");
    let bytes = fs::read(&path).unwrap();
    for length in [0, 3, 200, bytes.len() / 2] {
        fs::write(&path, &bytes[..length]).unwrap();
        window.harness.state().subject().assets.evict_all();
        window.until("the damage is reported", |window| window.problems().iter().any(|it| it.contains("hades.dat")));
    }
    fs::write(&path, &bytes).unwrap();
    window.wait_for_text("Palette: ");
    let is_drawn = |quad: &lanthorn_core::scene::Quad| {
        matches!(quad.origin, Origin::Entity { layer: "creature", .. }) && quad.palette.is_some()
    };
    window.until("the creatures are back", |window| window.scene().quads().any(is_drawn));
    window.until("nothing is wrong any more", |window| window.problems().is_empty());
}

#[test]
fn replacing_warns_of_loss_first_then_compares_and_reverts_and_the_install_is_untouched() {
    let (folder, mut window) = on_project();
    let install = fs::read(folder.path().join("data/hades.dat")).unwrap();
    let (picture, saved) = (folder.path().join("new.png"), folder.path().join("overrides/hades").join(HEN));
    let colors = (0..400).map(|n: u32| Rgba::new(n as u8, (n / 2) as u8, 9, if n < 20 { 128 } else { 255 }));
    png::save(&picture, &Image::new(Size::new(20, 20), colors.collect())).unwrap();

    select(&mut window, HEN);
    window.click("Replace…");
    window.fill("Path", picture.to_str().unwrap());
    window.click("Replace");
    assert!(window.shows("colours") && !saved.exists(), "{:#?}", window.texts());
    window.click("Replace Anyway");
    window.wait_for_text("from overrides");
    assert!(window.shows("20x20") && saved.is_file());

    window.click("Compare Layers");
    assert!(!window.shows("One version"));
    window.click_with("More");
    window.click("Revert");
    window.wait_for_text("One version");
    assert!(!saved.exists() && folder.path().join("overrides/.backup/hades/mns001.mpf.1").is_file());
    assert_eq!(fs::read(folder.path().join("data/hades.dat")).unwrap(), install);
}

#[test]
fn entries_are_added_renamed_and_removed_a_table_is_edited_and_the_project_exports() {
    let (folder, mut window) = on_project();
    let path = |name: &str| folder.path().join(name);
    files::write(&path("stcani.tbl"), b"20 21 7\r\n30 31 2 \r\n").unwrap();
    window.click("ia.dat");
    window.click("Add…");
    window.fill("Path", path("stcani.tbl").to_str().unwrap());
    window.click("Add");
    window.wait_for_text("exists already");
    window.click("Add Anyway");
    select(&mut window, "stcani.tbl");
    window.wait_for_text("20 21");
    window.click("20 21");
    window.fill("Cell", "20 22");
    window.press(Key::Enter);
    window.wait_for_text("20 22");
    assert_eq!(fs::read(path("overrides/ia/stcani.tbl")).unwrap(), b"20 22 7\r\n30 31 2 \r\n");

    window.click("hades.dat");
    select(&mut window, "mns006.mpf");
    window.click_with("More");
    window.click("Rename…");
    window.fill("New name", "mns077.mpf");
    window.press(Key::Enter);
    window.wait_for_text("No asset here");
    select(&mut window, "mns004.mpf");
    window.click_with("More");
    window.click("Remove");
    window.wait_for_text("No asset here");

    window.give_path("Export Project…", &path("build"));
    // The third is setoa.dat, which takes in the sample's loose quest tracker.
    window.wait_for_text("Saved 3 files");
    let listed = lanthorn(folder.path(), &["archive", "list", "build/hades.dat"]).succeeded().out.to_lowercase();
    assert!(
        listed.contains("mns077.mpf") && !listed.contains("mns006.mpf") && !listed.contains("mns004.mpf"),
        "{listed}"
    );
}

#[test]
fn the_sample_is_changed_only_through_a_new_project_which_can_be_compared_with_its_install() {
    let folder = tempdir().unwrap();
    let mut window = Window::playing(folder.path());
    window.menu("View", "Assets Layout");
    select(&mut window, HEN);
    window.click("Replace…");
    window.wait_for_text("File > New Project");

    window.click("Export…");
    window.fill("Path", folder.path().join("hen.apng").to_str().unwrap());
    window.press(Key::Enter);
    window.wait_for_text("hen.apng");
    window.give_path("New Project…", &folder.path().join("mine"));
    window.wait_for_text("Use overrides");
    window.wait_for_world();
    files::write(
        &folder.path().join("mine/overrides/hades/mns002.mpf.apng"),
        &fs::read(folder.path().join("hen.apng")).unwrap(),
    )
    .unwrap();

    window.fill("Search by name or id", "");
    window.give_path("Compare Data Folders…", &folder.path().join("mine/data"));
    window.until("the folders are compared", |window| !window.shows("Compare with a Data Folder"));
    window.wait_for_text("1 asset");
    window.click("mns002.mpf");
    assert!(window.shows("Here") && window.shows("mine/data"));
}

#[test]
fn a_cache_entry_is_pinned_reloaded_and_links_to_its_asset() {
    let (_folder, mut window) = on_project();
    let hen = |window: &Window| {
        window.harness.state().subject().assets.entries().into_iter().find(|entry| entry.name == "creature 1").unwrap()
    };
    window.menu("Tabs", "Cache");
    window.fill("Search assets and files", "creature 1");
    window.right_click("creature 1");
    window.click("Pin");
    assert!(hen(&window).is_pinned);

    let hits = hen(&window).hits;
    window.right_click("📌 creature 1");
    window.click("Reload");
    assert!(hen(&window).hits < hits);
    window.click("hades.dat/mns001.mpf");
    window.wait_for_text("creatures, id 1");
}

#[test]
fn a_stray_picture_is_listed_and_a_broken_one_stops_the_export() {
    let (folder, mut window) = on_project();
    let overrides = folder.path().join("overrides/legend");
    png::save(&overrides.join("itme001.png"), &Image::new(Size::new(1, 1), vec![Rgba::WHITE])).unwrap();
    window.until("the stray is listed", |it| {
        it.problems().iter().any(|it| it.contains("itme001.png: overrides nothing"))
    });

    lanthorn_assets::files::write(&overrides.join("item001.epf/0005.png"), b"junk").unwrap();
    window.give_path("Export Project…", &folder.path().join("build"));
    window.wait_for_text("nothing was written, because an override is broken");
    window.click("Export");
    assert!(window.shows("0005.png") && !folder.path().join("build").exists());
}
