//! The prefab designer, worked by mouse and keys, and the prefab lint on the command line.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Key, Modifiers, Pos2, vec2};
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::image::Image;
use lanthorn_core::scene::{Origin, bounds_of};
use tempfile::{TempDir, tempdir};

use crate::support::{Window, in_still_project, lanthorn};

const HUD: &str = "setoa.dat/_nbk_s.txt";
const MONEY: &str = "setoa.dat/_nmoney.txt";

/// A project whose install is the sample, which every test shares.
struct Fork(TempDir);

impl Fork {
    fn new() -> Self {
        let fork = Self(tempdir().unwrap());
        let install = in_still_project("data");
        lanthorn(fork.0.path(), &["new", "fork", "--data", install.to_str().unwrap()]).succeeded();
        fork
    }

    fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join("fork").join(relative)
    }

    fn window(&self) -> Window {
        let mut window = Window::start(self.0.path(), |launch| {
            (launch.path, launch.overrides.content) = (Some(self.path("")), Some(in_still_project("content")));
        });
        window.wait_for_world();
        window
    }

    fn write(&self, asset: &str, text: &str) {
        fs::create_dir_all(self.path("overrides/setoa")).unwrap();
        fs::write(self.path(&asset.replace("setoa.dat", "overrides/setoa")), text).unwrap();
    }

    fn read(&self, asset: &str) -> String {
        fs::read_to_string(self.path(&asset.replace("setoa.dat", "overrides/setoa"))).unwrap()
    }
}

fn stock(asset: &str) -> String {
    let (out, file) = (tempdir().unwrap(), in_still_project("data").join(asset));
    lanthorn(out.path(), &["asset", "convert", file.to_str().unwrap(), "copy.txt"]).succeeded();
    fs::read_to_string(out.path().join("copy.txt")).unwrap()
}

impl Window {
    fn text_of(&self, asset: &str) -> String {
        String::from_utf8(self.harness.state().subject().assets.store().read(asset).unwrap().to_vec()).unwrap()
    }

    fn drawn(&self, control: &'static str) -> Rect {
        bounds_of(self.scene().quads().filter(|quad| quad.origin == Origin::Control(control)))
    }

    fn with_ctrl(&mut self, key: Key) {
        self.strike(Modifiers::COMMAND, key, "");
    }

    fn pick_in_game(&mut self, control: &'static str) {
        self.menu("Prefab", "Pick a Control");
        self.click_control(control);
        self.settle();
    }

    pub(crate) fn open_prefab(&mut self, name: &str) {
        self.menu("Tabs", "Prefabs");
        self.fill("Search prefabs", name);
        self.click(name);
    }

    /// Where a pixel of the money prefab is, which the canvas shows at twice its size.
    fn on_money(&self, x: f32, y: f32) -> Pos2 {
        self.find("Prefab canvas").rect().center() + vec2(x - 122.0, y - 60.0) * 2.0
    }
}

fn changed_lines(old: &str, new: &str) -> Vec<String> {
    assert_eq!(old.lines().count(), new.lines().count());
    old.lines().zip(new.lines()).filter(|(old, new)| old != new).map(|(_, new)| new.trim().to_owned()).collect()
}

fn contents_under(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let paths = lanthorn_assets::files::list(folder).unwrap().into_iter();
    paths
        .flat_map(|it| if it.is_dir() { contents_under(&it) } else { vec![(it.clone(), fs::read(it).unwrap())] })
        .collect()
}

#[test]
fn f1_a_hud_control_is_picked_moved_saved_exported_and_put_back() {
    let (fork, install) = (Fork::new(), contents_under(&in_still_project("data")));
    let mut window = fork.window();
    let (before, original, conn) = (window.drawn("BTN_OPTION"), window.text_of(HUD), window.seat().view.unwrap().conn);
    window.pick_in_game("BTN_OPTION");
    assert!(!window.has_panel("options"), "picking is no click for the game");
    (0..4).for_each(|_| window.press(Key::ArrowLeft));
    let after = before.moved(Point::new(-4, 0));
    assert_eq!(window.drawn("BTN_OPTION"), after);

    window.with_ctrl(Key::S);
    let Rect { left, top, right, bottom } = after;
    assert_eq!(changed_lines(&original, &fork.read(HUD)), [format!("<RECT> {left} {top} {right} {bottom}")]);
    window.click_in_game(Point::new(before.right - 2, top + 5));
    assert!(!window.has_panel("options"));
    window.click_in_game(Point::new(left + 1, top + 5));
    window.click("On Screen");
    assert!(window.has_panel("options") && window.shows("Click went to hud/BTN_OPTION") && window.shows("ExitGame"));

    lanthorn(&fork.path(""), &["project", "export", "--as", "dat", "--out", "build"]).succeeded();
    lanthorn(&fork.path(""), &["asset", "convert", &format!("build/{HUD}"), "shipped.txt"]).succeeded();
    window.menu("Prefab", "Export Prefab…");
    window.fill("Path", fork.path("alone.txt").to_str().unwrap());
    window.press(Key::Enter);
    assert_eq!(
        ["shipped.txt", "alone.txt"].map(|it| fs::read_to_string(fork.path(it)).unwrap()),
        [fork.read(HUD), fork.read(HUD)]
    );

    window.menu("Prefab", "Undo");
    window.with_ctrl(Key::S);
    assert_eq!((fork.read(HUD), window.drawn("BTN_OPTION")), (original, before));
    assert_eq!((window.seat().view.unwrap().conn, window.problems()), (conn, vec![]));
    assert!(contents_under(&in_still_project("data")) == install);
}

#[test]
fn controls_are_dragged_resized_banded_aligned_and_given_a_dropped_picture() {
    let fork = Fork::new();
    let (mut window, original) = (fork.window(), stock(MONEY));
    window.open_prefab("_nmoney");
    // OK is let go one pixel from the left edge of the text box, and snaps to it.
    window.drag(window.on_money(80.0, 90.0), window.on_money(46.0, 98.0));
    assert_eq!(changed_lines(&original, &window.text_of(MONEY)), ["<RECT> 20 91 81 113"]);
    window.drag(window.on_money(82.5, 102.0), window.on_money(92.5, 102.0));
    window.drag(window.on_money(5.0, 78.0), window.on_money(230.0, 118.0));
    assert!(window.shows("2 controls selected"));
    window.click_with("Align Top");
    assert_eq!(changed_lines(&original, &window.text_of(MONEY)), ["<RECT> 20 83 91 105"]);
    (0..3).for_each(|_| window.with_ctrl(Key::Z));
    assert_eq!(window.text_of(MONEY), original);

    let picture = fork.path("seal.png");
    lanthorn_assets::png::save(&picture, &Image::new(Size::new(9, 7), vec![Rgba::hex(0xff0000); 63])).unwrap();
    window.press(Key::Escape);
    window.drop_file(&picture);
    window.fill("Control name", "Seal");
    window.with_ctrl(Key::S);
    let info = lanthorn(&fork.path("overrides/setoa"), &["asset", "info", "_nmoney.txt", "--json"]).succeeded().rows();
    assert_eq!(
        (&info[0]["controls"][5]["name"], &info[0]["controls"][5]["rect"]),
        (&"Seal".into(), &serde_json::json!([8, 8, 17, 15]))
    );
    assert!(fork.path("overrides/setoa/seal.spf").is_file());
    assert_eq!(window.problems(), [""; 0]);
}

#[test]
fn a_prefab_saved_broken_keeps_running_and_its_error_leads_to_the_line() {
    let fork = Fork::new();
    let (mut window, original) = (fork.window(), stock(HUD));
    let before = window.drawn("BTN_OPTION");
    fork.write(HUD, &original.replacen("<RECT> 0 0", "<RECT> 0", 1));
    let said = format!("{HUD}: line 4: expected four numbers: left, top, right, bottom");
    window.until("the error is listed", |window| window.problems() == [said.clone()]);
    assert_eq!(window.drawn("BTN_OPTION"), before);

    window.menu("Tabs", "Problems");
    window.click(&format!("{HUD}: line 4"));
    window.press(Key::End);
    window.type_text(" 480");
    assert_eq!(changed_lines(&original, &window.text_of(HUD)), ["<RECT> 0 640 480 480"]);
    assert!(!window.problems().contains(&said));

    // Another program saves while that is unsaved.
    fork.write(HUD, &original);
    window.wait_for_text("Changed by Another Program");
    window.click("Load Theirs");
    assert_eq!((window.text_of(HUD), window.problems()), (original, vec![]));
}

#[test]
fn deleting_a_needed_control_is_warned_of_before_export_and_survives_a_crash() {
    let fork = Fork::new();
    let mut window = fork.window();
    window.pick_in_game("BTN_HELP");
    window.press(Key::Delete);
    window.run_for(Duration::from_secs(1));
    drop(window);

    let mut window = fork.window();
    window.click("Recover");
    assert!(window.control("BTN_HELP").is_none());
    window.menu("File", "Export Project…");
    window.click("Save");
    window.fill("Path", fork.path("build").to_str().unwrap());
    window.press(Key::Enter);
    let warning = "has no control `BTN_HELP`, which the hud panel needs";
    assert!(window.shows(warning) && !fork.path("build").exists(), "{:?}", window.texts());
    let run = lanthorn(&fork.path(""), &["project", "export", "--as", "dat", "--out", "other"]);
    assert!(run.succeeded().err.contains(warning));

    window.click("Export Anyway");
    let exported = lanthorn(&fork.path("build"), &["asset", "info", HUD, "--json"]).succeeded().out;
    assert!(exported.contains("BTN_OPTION") && !exported.contains("BTN_HELP"));
}

#[test]
fn a_new_panel_on_the_sample_asks_for_a_project_and_is_saved_there() {
    let folder = tempdir().unwrap();
    let (mut window, project) = (Window::playing(folder.path()), folder.path().join("mine"));
    window.menu("Prefab", "New Panel…");
    window.fill("Panel name", "vitals");
    window.click("Gauges");
    window.click("Create");
    window.fill("Path", project.to_str().unwrap());
    window.press(Key::Enter);
    window.until("it is saved", |_| project.join("overrides/setoa/vitals.ron").is_file());
    window.wait_for_world();
    window.click("On Screen");
    window.wait_for_text("project vitals");
    assert!(window.shows("RON text"));
}

#[test]
fn check_names_the_file_and_line_of_each_fault() {
    let fork = Fork::new();
    let faulty =
        stock(MONEY).replace("_nmoney.spf", "lost.spf").replace("20 36 224", "20 36 400").replace("\"OK\"", "\"Text\"");
    fork.write(MONEY, &faulty);
    let install = in_still_project("data");
    for arguments in [&["."][..], &["overrides/setoa/_nmoney.txt", "--data", install.to_str().unwrap()]] {
        let rows = lanthorn(&fork.path(""), &[&["check", "--json"], arguments].concat()).succeeded().rows();
        let faults = rows.iter().filter(|row| row["file"].as_str().is_some_and(|it| it.ends_with("_nmoney.txt")));
        let mut lines = Vec::from_iter(faults.map(|row| row["place"].as_str().unwrap()));
        lines.sort();
        assert_eq!(lines, ["line 1", "line 11", "line 19", "line 6"], "{rows:?}");
    }
    fork.write(MONEY, &faulty.replace("<ENDCONTROL>", ""));
    lanthorn(&fork.path(""), &["project", "export", "--as", "dat", "--out", "build"])
        .refused(&["line 1", "nothing was written"]);
}
