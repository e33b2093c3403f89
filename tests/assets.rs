//! Checking, converting, overriding and shipping assets, through the binary and the window.

use std::fs;
use std::io::Write as _;
use std::path::Path;

use dark_ages_formats::archive::{Archive, Entry};
use dark_ages_formats::epf::{Epf, EpfFrame};
use dark_ages_formats::hpf::Hpf;
use dark_ages_formats::mpf::{Animations, FrameRun, Mpf, MpfFrame};
use dark_ages_formats::palette::Pal;
use dark_ages_formats::tile_bank::TILE_SIZE;
use lanthorn_assets::{files, png};
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::image::Image;
use lanthorn_paint::CpuPainter;
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::support::{Run, Window, corpus, json_lines, lanthorn};

const GREEN: Rgba = Rgba::hex(0x00ff07);

fn red(level: u8) -> Rgba {
    Rgba::rgb(level, 0, 0)
}

fn creature() -> Vec<u8> {
    let frames = [Rect::new(-3, 2, -1, 3), Rect::new(5, 5, 0, 0), Rect::new(0, 0, 1, 2)]
        .map(|rect| MpfFrame::new(rect, Point::new(4, 9), vec![rect.bottom as u8; rect.size().area()]));
    let animations = Animations { walk: FrameRun { first: 0, count: 1 }, idle_byte: 7, ..Animations::default() };
    Mpf::new(Size::new(9, 9), Some(6), animations, frames.into()).write().unwrap()
}

/// A project with a small install, in which index `n` is red `n`, and an empty override folder called `mine`.
struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(tempdir().unwrap());
        let pal = Pal::new(std::array::from_fn(|index| red(index as u8))).write();
        let items = Epf::new(Size::new(2, 2), vec![EpfFrame::new(Rect::new(0, 0, 2, 2), vec![4; 4]); 2]);
        let prefab =
            b"<CONTROL>\r\n<NAME> \"OK\"\r\n<TYPE> 7\r\n<RECT> 1 2 3 4\r\n<IMAGE>\r\n\"a.spf\" 1\r\n<ENDCONTROL>";
        let (wall, bank) = (Hpf::new(vec![1; 56]).write().unwrap(), [2; TILE_SIZE.area()]);
        for (name, entries) in [
            (
                "ia.dat",
                &[("stc00013.hpf", &wall[..]), ("stc0000.pal", &pal), ("stcpal.tbl", b""), ("sotp.dat", b"")][..],
            ),
            ("seo.dat", &[("TILEA.BMP", &bank), ("mpt0000.pal", &pal), ("mptpal.tbl", b"")]),
            ("hades.dat", &[("MNS001.MPF", &creature()), ("mns006.pal", &pal)]),
            ("Legend.dat", &[("item001.epf", &items.write().unwrap()), ("item000.pal", &pal), ("itempal.tbl", b"")]),
            ("setoa.dat", &[("_npane.txt", prefab)]),
        ] {
            let archive = Archive::new(entries.iter().map(|&(name, data)| Entry::new(name, data)).collect());
            project.write(&format!("data/{name}"), &archive.write().unwrap());
        }
        project.write("data/maps/lod1.map", &[1, 0, 13, 0, 0, 0]);
        project.write("lanthorn.ron", br#"(version: 1, data: ["data", "mine"])"#);
        fs::create_dir(project.0.path().join("mine")).unwrap();
        project
    }

    fn run(&self, line: &str) -> Run {
        lanthorn(self.0.path(), &Vec::from_iter(line.split(' ')))
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        files::write(&self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn paint(&self, name: &str, size: Size, color: Rgba) {
        png::save(&self.0.path().join(name), &Image::new(size, vec![color; size.area()])).unwrap();
    }

    fn map_shows(&self, flags: &str, color: Rgba) -> bool {
        self.run(&format!("map render data/maps/lod1.map --size 1x1 --out map.png {flags}")).succeeded();
        png::load(&self.0.path().join("map.png")).unwrap().pixels().contains(&color)
    }

    fn zip(&self, name: &str, manifest: &Value, entries: &[(&str, &[u8])]) {
        let mut zip = zip::ZipWriter::new(fs::File::create(self.0.path().join(name)).unwrap());
        for (name, bytes) in [("_manifest.json", manifest.to_string().as_bytes())].iter().chain(entries) {
            zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap();
    }
}

#[test]
fn a_batch_reads_archive_entries_in_any_case_and_goes_on_past_a_bad_file() {
    let project = Project::new();
    project.write("cut.mpf", &creature()[..30]);
    let run = project.run("asset info cut.mpf DATA/Setoa.dat/_NPANE.txt --json");
    let control = &run.rows()[0]["controls"][0];
    assert_eq!([&control["name"], &control["type"]], [&json!("OK"), &json!(7)]);
    assert_eq!([&control["rect"], &control["images"]], [&json!([1, 2, 3, 4]), &json!([["a.spf", 1]])]);
    run.refused(&["cut.mpf: offset"]);

    project.run("check .").succeeded();
    project.run("check cut.mpf data absent.epf").refused(&["cut.mpf: offset", "absent.epf: no such file"]);
    project.run("asset convert cut.mpf out.mpf").refused(&["cut.mpf: offset"]);
    assert_eq!(project.run("asset export").status, 2);
}

#[test]
fn export_then_import_gives_the_same_creature_and_a_loss_is_refused_until_accepted() {
    let project = Project::new();
    project.run("asset export data/hades.dat/mns001.mpf --out frames").succeeded();
    let manifest: Value = serde_json::from_slice(&project.read("frames/mns001.mpf/frames.json")).unwrap();
    assert_eq!(manifest["frames"][1], json!({"rect": [5, 5, 0, 0], "anchor": [4, 9]}));
    assert_eq!(png::decode(&project.read("frames/mns001.mpf/0000.png")).unwrap().image().pixels(), [red(3); 2]);
    project.run("asset import frames/mns001.mpf --out same.mpf").succeeded();
    assert_eq!(project.read("same.mpf"), creature());

    project.paint("frames/mns001.mpf/0000.png", Size::new(2, 1), Rgba::new(77, 9, 0, 200));
    project.run("asset import frames/mns001.mpf --out new.mpf").refused(&["1 colour in 2 pixels", "alpha of 2 pixels"]);
    assert!(!project.0.path().join("new.mpf").exists());
    project.run("asset import frames/mns001.mpf --out new.mpf --accept-loss").succeeded();
    assert_eq!(Mpf::read(&project.read("new.mpf")).unwrap().frames[0].pixels, [77, 77]);
}

#[test]
fn indexes_survive_a_change_of_format_where_no_palette_is_at_hand() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.mpf"), creature()).unwrap();
    for [from, to] in [["a.mpf", "b.spf"], ["b.spf", "c.mpf"]] {
        lanthorn(folder.path(), &["asset", "convert", from, to]).succeeded();
    }
    let frames = |bytes: &[u8]| {
        Vec::from_iter(
            Mpf::read(bytes).unwrap().frames.into_iter().map(|frame| (frame.rect, frame.anchor, frame.pixels)),
        )
    };
    assert_eq!(frames(&fs::read(folder.path().join("c.mpf")).unwrap()), frames(&creature()));
}

#[test]
fn an_output_replaces_neither_its_input_nor_the_install() {
    let project = Project::new();
    project.write("a.map", &[0; 6]);
    project.run("asset convert a.map ./a.map").refused(&["replace the input"]);
    project.run("asset convert a.map data/maps/lod1.map").refused(&["part of the install"]);
    project.run("project export --as dat --out data").refused(&["part of the install"]);

    let odd = Archive::new(vec![Entry::new("../../a.mpf", creature())]);
    project.write("odd.dat", &odd.write().unwrap());
    project.run("asset export odd.dat --out deep/out").succeeded();
    assert_eq!(files::list(&project.0.path().join("deep/out")).unwrap().len(), 1);
    assert!(!project.0.path().join("a.mpf").exists());
}

#[test]
fn assets_are_listed_with_their_layers_traced_to_maps_and_compared() {
    let project = Project::new();
    project.write("mine/IA/STC00013.HPF", &Hpf::new(vec![7; 28]).write().unwrap());
    let [wall] = &project.run("asset list walls 13 --json").succeeded().rows()[..] else { panic!("one wall") };
    assert!(wall["layers"][1].as_str().unwrap().ends_with("mine"), "{wall}");
    assert_eq!(project.run("asset uses ia.dat/stc00013.hpf").succeeded().out, "maps/lod1.map: 1 tile\n");
    let differences = project.run("asset diff data mine --json").succeeded().rows();
    assert!(differences.contains(&json!({"asset": "ia.dat/stc00013.hpf", "difference": "changed"})));
}

#[test]
fn a_new_project_over_an_install_has_a_folder_for_overrides() {
    let project = Project::new();
    project.run("new data/inside --data data").refused(&["part of the install"]);
    project.run("new reskin --data data").succeeded();
    project.write("reskin/overrides/ia/stc00013.hpf.removed", b"");
    assert_eq!(project.run("check reskin").succeeded().err, "");
    project.run("project export reskin --as dat --out build").succeeded();
    assert!(Archive::read(&project.read("build/ia.dat")).unwrap().find("stc00013.hpf").is_none());
}

#[test]
fn wrong_padding_a_corrupt_picture_and_a_losing_priority_are_three_messages() {
    let project = Project::new();
    project.paint("icon.png", Size::new(2, 2), GREEN);
    let icon = project.read("icon.png");
    let manifest =
        |priority| json!({"schema_version": 1, "pack_id": "a", "content_type": "item_icons", "priority": priority});
    project.zip("mine.datf", &manifest(50), &[("item001.png", &icon), ("item00002.png", &icon[..40])]);
    project.zip("theirs.datf", &manifest(100), &[("ITEM00001.PNG", &icon)]);
    let run = project.run("check mine.datf theirs.datf");
    assert_eq!(run.err.lines().count(), 3, "{}", run.err);
    run.refused(&["looks for item00001.png", "item00002.png: not a readable PNG", "priority 50 loses to theirs.datf"]);

    let config = tempdir().unwrap();
    let layers = ["data", "mine.datf", "theirs.datf"].map(|name| files::join_any_case(project.0.path(), name));
    let mut window = Window::start(config.path(), |launch| launch.overrides.data = layers.into());
    let about_mine = |window: &Window| window.problems().iter().filter(|it| it.contains("mine.datf")).count();
    window.until("the window lists the same three", |window| about_mine(window) == 3);
    project.zip("mine.datf", &manifest(50), &[("item00001.png", &icon)]);
    window.until("only the priority is left", |window| {
        about_mine(window) == 1 && window.problems().iter().any(|it| it.contains("priority 50"))
    });
}

#[test]
fn a_project_ships_the_same_bytes_each_time_and_the_game_draws_from_each_form() {
    let project = Project::new();
    project.paint("mine/ia/stc00013.hpf.png", Size::new(28, 40), red(200));
    project.paint("mine/seo/tilea.bmp/0000.png", TILE_SIZE, red(201));
    project.paint("mine/legend/item001.epf/0001.png", Size::new(2, 2), red(202));
    project.write("mine/ia/stcani.tbl", b"20 21 5\r\n");
    project.write(
        "mine/setoa/own.txt",
        b"<CONTROL>\r\n<NAME> \"Panel\"\r\n<TYPE> 0\r\n<RECT> 0 0 9 9\r\n<ENDCONTROL>\r\n",
    );
    project.paint("mine/ia/stc00014.png", Size::new(28, 1), GREEN);
    assert!(project.run("check .").succeeded().err.contains("stc00014.png: overrides nothing"));

    for (target, file, layer) in [
        ("dat", "Legend.dat", "one"),
        ("datf", "overrides-static_tiles.datf", "one/overrides-static_tiles.datf"),
        ("isoa", "overrides.isoa", "one/overrides.isoa"),
    ] {
        let run = project.run(&format!("project export --as {target} --out one")).succeeded();
        assert_eq!(run.err.contains("stcani.tbl: left out"), target != "dat", "{}", run.err);
        assert_eq!(run.err.contains("own.txt: left out"), target != "dat", "{}", run.err);
        assert!(run.err.contains("stc00014.png: overrides nothing"), "{}", run.err);
        project.run(&format!("project export --as {target} --out two")).succeeded();
        assert_eq!(project.read(&format!("one/{file}")), project.read(&format!("two/{file}")));
        assert_eq!(project.run(&format!("check one/{file}")).succeeded().err, "");
        let flags = format!("--data data --data {layer}");
        assert!(project.map_shows(&flags, red(200)) && project.map_shows(&flags, red(201)), "{target}");
    }
    assert!(!project.map_shows("--data data", red(200)));

    project.paint("mine/ia/stc00013.hpf.png", Size::new(28, 40), GREEN);
    project.run("project export --as dat --out three").refused(&["stc00013.hpf: 1 colour", "--accept-loss"]);
    project.run("asset pack mine/ia/stc00013.hpf.png data/hades.dat --out set.isoa").succeeded();
    assert!(project.map_shows("--data data --data set.isoa", GREEN));
}

#[test]
fn five_outside_saves_in_a_row_each_show_in_the_running_game() {
    let (folder, config) = (tempdir().unwrap(), tempdir().unwrap());
    lanthorn(folder.path(), &["new", "game"]).succeeded();
    let root = folder.path().join("game");
    let mut window = Window::start(config.path(), |launch| launch.path = Some(root.clone()));
    window.wait_for_world();
    for level in 0..5 {
        let (color, size) = (Rgba::rgb(255, level, 254), Size::new(60, 60));
        for standing in ["0000.png", "0005.png"] {
            let path = root.join("overrides/khanmad/mb00101.epf").join(standing);
            png::save(&path, &Image::new(size, vec![color; size.area()])).unwrap();
        }
        window.until("the saved body", |window| CpuPainter::render(&window.scene()).pixels().contains(&color));
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn every_corpus_file_is_known_converts_unchanged_and_keeps_its_frames_through_png() {
    let (root, folder) = (corpus("formats"), tempdir().unwrap());
    let run = |arguments: &[&str]| lanthorn(folder.path(), arguments).succeeded();
    let lines = json_lines(&fs::read_to_string(format!("{root}/expected.jsonl")).unwrap());
    let paths = Vec::from_iter(lines.iter().map(|line| format!("{root}/{}", line["file"].as_str().unwrap())));
    let arguments = ["asset", "info", "--json"].into_iter().chain(paths.iter().map(String::as_str));
    let rows = run(&Vec::from_iter(arguments)).rows();
    for (number, ((line, path), row)) in lines.iter().zip(&paths).zip(rows).enumerate() {
        assert_eq!([&row["format"], &row["controls"]], [&line["format"], &line["controls"]], "{path}");
        let name = Path::new(path).file_name().unwrap().to_str().unwrap();
        run(&["asset", "convert", path, name]);
        assert!(fs::read(folder.path().join(name)).unwrap() == fs::read(path).unwrap(), "{path}");

        if line["frames"].is_array() && (number % 5 == 0 || path.contains("/made/")) {
            let frames_of = |file: &str, out: &str| {
                run(&["asset", "export", file, "--out", out]);
                let art = lanthorn_assets::interchange::frames::read(&folder.path().join(out).join(name)).unwrap();
                Vec::from_iter(art.frames.iter().map(|frame| (frame.rect, frame.anchor, frame.frame.pixels().clone())))
            };
            let (first, second) = (format!("{number}a"), format!("{number}b"));
            let before = frames_of(path, &first);
            run(&["asset", "import", &format!("{first}/{name}"), "--out", name]);
            assert!(before == frames_of(name, &second), "{path}");
        }
    }
    run(&["check", &root, &corpus("install/data")]);
}
