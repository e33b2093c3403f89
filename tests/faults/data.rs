//! Files that are awkward, damaged or oddly named.

use std::fs;
use std::path::Path;

use dark_ages_formats::spf::{Spf, SpfFrame, SpfPalette, SpfPixels};
use lanthorn_assets::{files, png};
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::image::Image;
use lanthorn_edit::{Change, Stamp, Value, stamps};
use tempfile::tempdir;

use super::{fork, window_on};
use crate::support::{in_still_project, lanthorn};

fn frames_of(folder: &Path) -> serde_json::Value {
    serde_json::from_slice::<serde_json::Value>(&fs::read(folder.join("frames.json")).unwrap()).unwrap()["frames"]
        .take()
}

#[test]
fn empty_and_inside_out_frames_are_browsed_and_exported_and_a_damaged_entry_shows_as_unreadable() {
    let folder = fork();
    let frames = [(Rect::new(0, 0, 2, 1), 2), (Rect::default(), 0), (Rect::new(9, 9, 4, 4), 0)];
    let frames = frames.map(|(rect, area)| SpfFrame::new(rect, None, SpfPixels::Indexed(vec![1; area])));
    let odd = Spf::new(Some(SpfPalette::new(&[Rgba::WHITE; 256])), frames.into()).write().unwrap();
    files::write(&folder.path().join("overrides/setoa/odd.spf"), &odd).unwrap();
    files::write(&folder.path().join("overrides/setoa/cut.spf"), &odd[..odd.len() / 2]).unwrap();

    let mut window = window_on(folder.path());
    window.menu("View", "Assets Layout");
    window.fill("Search by name or id", "odd.spf");
    window.click("odd.spf");
    ["Frame 1 of 3: 0x0", "Frame 2 of 3: 0x0", "Frame 0 of 3: 2x1"].into_iter().for_each(|it| window.wait_for_text(it));
    assert_eq!(window.problems(), [""; 0]);
    window.fill("Search by name or id", "cut.spf");
    window.click("cut.spf");
    assert!(window.shows("Unreadable") && window.problems()[0].contains("cut.spf"), "{:#?}", window.problems());

    lanthorn(folder.path(), &["asset", "export", "overrides/setoa/odd.spf", "--out", "out"]).succeeded();
    let out = folder.path().join("out/odd.spf");
    assert_eq!(frames_of(&out)[2]["rect"], serde_json::json!([9, 9, 4, 4]));
    assert_eq!(files::list(&out).unwrap(), [out.join("0000.png"), out.join("frames.json")]);
}

#[test]
fn a_data_folder_in_any_letter_case_draws_the_same() {
    fn copy_in_any_case(from: &Path, to: &Path, chance: &mut fastrand::Rng) {
        for path in files::list(from).unwrap() {
            let letters = path.file_name().unwrap().to_str().unwrap().chars();
            let name = letters.map(|it| if chance.bool() { it.to_ascii_uppercase() } else { it.to_ascii_lowercase() });
            match to.join(String::from_iter(name)) {
                copy if path.is_dir() => copy_in_any_case(&path, &copy, chance),
                copy => files::write(&copy, &fs::read(path).unwrap()).unwrap(),
            }
        }
    }

    let (folder, map) = (tempdir().unwrap(), in_still_project("content/MapData/lod1.map"));
    copy_in_any_case(&in_still_project("data"), &folder.path().join("mixed"), &mut fastrand::Rng::with_seed(3));
    let [usual, mixed] = [in_still_project("data"), folder.path().join("mixed")].map(|data| {
        let (out, data) = (tempdir().unwrap(), data.to_str().unwrap());
        let run = |words: &[&str]| lanthorn(out.path(), &[&["--data", data], words].concat()).succeeded();
        assert_eq!(run(&["map", "render", map.to_str().unwrap(), "--out", "map.png"]).err, "");
        let entries = ["legend.dat/item001.epf", "setoa.dat/_nlogin.spf"].map(|entry| format!("{data}/{entry}"));
        run(&["asset", "export", &entries[0], &entries[1], "--out", "."]);
        ["map.png", "item001.epf/0000.png", "_nlogin.spf/0000.png"].map(|it| fs::read(out.path().join(it)).unwrap())
    });
    assert!(usual == mixed);
}

#[test]
fn one_frame_of_the_interface_is_replaced_from_the_command_line_and_a_loss_is_told_first() {
    let (folder, stock) = (fork(), in_still_project("data/setoa.dat/butt001.epf"));
    let run = |line: &str| lanthorn(folder.path(), &Vec::from_iter(line.split(' ')));
    lanthorn(folder.path(), &["asset", "export", stock.to_str().unwrap(), "--out", "old"]).succeeded();
    let frame = |name: &str| folder.path().join(name);
    let size = png::load(&frame("old/butt001.epf/0001.png")).unwrap().size();
    let import = "asset import old/butt001.epf --out overrides/setoa/butt001.epf";

    let colors = (0..size.area()).map(|n| Rgba::new((n % 150) as u8, (n / 150 % 2) as u8, 9, 128));
    png::save(&frame("old/butt001.epf/0001.png"), &Image::new(size, colors.collect())).unwrap();
    run(import).refused(&["colours", "alpha"]);
    assert!(!frame("overrides/setoa/butt001.epf").exists());

    fs::copy(frame("old/butt001.epf/0000.png"), frame("old/butt001.epf/0001.png")).unwrap();
    run(import).succeeded();
    run("asset export overrides/setoa/butt001.epf --out new").succeeded();
    let picture = |name: &str| png::load(&frame(name)).unwrap();
    assert!(picture("new/butt001.epf/0001.png") == picture("old/butt001.epf/0000.png"));
    assert!(picture("new/butt001.epf/0002.png") == picture("old/butt001.epf/0002.png"));
    assert_eq!(frames_of(&frame("new/butt001.epf")), frames_of(&frame("old/butt001.epf")));
}

#[test]
fn a_stamp_that_lies_off_its_centre_keeps_its_place_and_bounds() {
    let (folder, change) = (tempdir().unwrap(), Change { at: Point::new(4, 1), layer: 1, value: Value::Tile(9) });
    let stamp = [Stamp { name: "Post".into(), size: Size::new(6, 3), changes: vec![change] }];
    stamps::save(&folder.path().join("stamps.ron"), &stamp).unwrap();
    assert_eq!(stamps::load(&folder.path().join("stamps.ron")).unwrap(), stamp);
}

#[test]
fn a_prefab_that_is_saved_by_renaming_reloads_each_time() {
    const HUD: &str = "setoa.dat/_nbk_s.txt";
    let folder = fork();
    let mut window = window_on(folder.path());
    let stock = String::from_utf8(window.harness.state().subject().assets.store().read(HUD).unwrap().to_vec()).unwrap();
    let (before, rest) = stock.split_at(stock.find("BTN_OPTION").unwrap());
    let rect = rest.lines().find(|line| line.contains("<RECT>")).unwrap();
    for left in [100, 200, 300] {
        let moved = format!("{before}{}", rest.replacen(rect, &format!("<RECT> {left} 50 {} 70", left + 20), 1));
        files::write(&folder.path().join("overrides/setoa/_nbk_s.txt"), moved.as_bytes()).unwrap();
        window.until("the button has moved", |it| it.control("BTN_OPTION").is_some_and(|at| at.x / 100 == left / 100));
    }
}
