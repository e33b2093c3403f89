//! Camelot in the window and in scripts, on the sample vale.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Key, vec2};
use lanthorn::GameId;
use lanthorn_core::geometry::Point;
use lanthorn_core::space::Role;
use lanthorn_panels::Activity;
use tempfile::tempdir;

use crate::support::{Window, fixture, lanthorn};

const LIST: &str = "zones/zone500/zone.csv";

impl Window {
    pub(crate) fn in_vale(config: &Path) -> Self {
        let mut window = Self::start(config, |launch| launch.overrides.game = Some(GameId::Camelot));
        window.wait_for_vale();
        window
    }

    fn in_vale_project(folder: &Path) -> Self {
        let mut window = Self::start(folder, |launch| launch.path = Some(folder.join("project")));
        window.wait_for_vale();
        window
    }

    fn wait_for_vale(&mut self) {
        self.until("the vale is drawn", |it| it.seat().activity == Activity::Playing && it.count(Role::Thing) > 1000);
        self.run_for(Duration::from_millis(300));
    }

    fn count(&self, role: Role) -> usize {
        let scene = self.scene();
        let batches = scene.passes.iter().flat_map(|pass| &pass.space).flat_map(|space| &space.batches);
        batches.filter(|batch| batch.role == role).map(|batch| batch.instances.len()).sum()
    }

    /// A pixel of the picture, by shares of its width and height.
    fn share(&self, x: f32, y: f32) -> Point {
        let size = self.scene().size;
        Point::new((size.width as f32 * x) as i32, (size.height as f32 * y) as i32)
    }
}

/// The path of its data.
fn new_project(folder: &Path) -> PathBuf {
    lanthorn(folder, &["new", "project", "--game", "camelot"]).succeeded();
    folder.join("project/data")
}

#[test]
fn the_sample_script_walks_across_the_border_and_its_recording_replays() {
    let folder = tempdir().unwrap();
    new_project(folder.path());
    let project = folder.path().join("project");
    let rows = lanthorn(&project, &["run", "scripts/rounds.js", "--json", "--record", "walk.lrec"]).succeeded().rows();
    assert!(rows.iter().any(|row| row["text"] == "On the moor, with 3 wolves in range"), "{rows:?}");
    let state = lanthorn(&project, &["replay", "walk.lrec"]).succeeded().rows().remove(0);
    assert_eq!(state["player"]["zone"], 501);
}

#[test]
fn check_learns_the_game_from_the_project_and_reads_its_content() {
    for game in ["camelot", "ultima"] {
        let folder = tempdir().unwrap();
        lanthorn(folder.path(), &["new", "project", "--game", game]).succeeded();
        if game == "camelot" {
            let texture = folder.path().join("project/overrides/textures/thatch.png");
            lanthorn_assets::files::write(&texture, include_bytes!("../app/package/lanthorn.png")).unwrap();
        }
        let totals = lanthorn(folder.path(), &["check", "project", "--json"]).succeeded().rows();
        assert!(totals.len() == 1 && totals[0]["read"].as_u64() > Some(10), "{totals:?}");
        fs::write(folder.path().join("project/content/sandbox.ron"), "(version: 1,\n sky: 2)").unwrap();
        lanthorn(folder.path(), &["check", "project"]).refused(&["sandbox.ron", "line 2"]);
    }
}

#[test]
fn check_takes_each_project_as_its_own_games() {
    let (folder, games) = (tempdir().unwrap(), ["camelot", "ultima"]);
    let read = |paths: &[&str]| {
        let totals = lanthorn(folder.path(), &[&["check", "--json"], paths].concat()).succeeded().rows();
        totals[0]["read"].as_u64().unwrap()
    };
    games.iter().for_each(|game| _ = lanthorn(folder.path(), &["new", game, "--game", game]).succeeded());
    assert_eq!(read(&games), read(&games[..1]) + read(&games[1..]));
}

#[test]
fn content_of_the_first_version_is_served() {
    let (folder, content) = (tempdir().unwrap(), fixture("v1/camelot"));
    fs::write(folder.path().join("bot.js"), r#"await until(() => Mobiles.nearest("Keeper"), { timeout: 2000 });"#)
        .unwrap();
    lanthorn(folder.path(), &["--game", "camelot", "--content", content.to_str().unwrap(), "run", "bot.js"])
        .succeeded();
}

#[test]
fn the_menu_changes_the_game_and_each_source_is_switched_picked_and_rewound() {
    let home = tempdir().unwrap();
    let mut window = Window::playing(home.path());
    window.menu("File", "Camelot Sample");
    window.wait_for_vale();
    window.wait_for_text("Nothing is outside its zone");
    assert!(!window.texts().contains(&"Sprite".to_owned()));

    for (source, role) in [("Grass", Role::Plant), ("Fixtures", Role::Thing), ("NPCs", Role::Thing)] {
        let before = window.count(role);
        window.click(source);
        assert!(window.count(role) < before, "{source}");
    }
    window.click_in_game(window.share(0.5, 0.6));
    window.wait_for_text("packet ");

    let start = window.value("player.x");
    window.control_key(Key::P);
    window.control_key(Key::G);
    window.order("goto 9120 8705");
    window.wait_for_text("Arrived at");
    assert_ne!(window.value("player.x"), start);
    while window.value("player.x") != start {
        window.control_key(Key::OpenBracket);
    }
    assert_eq!(window.problems(), [""; 0]);

    window.menu("File", "Dark Ages Sample");
    window.wait_for_world();
    assert!(!window.tabs().contains(&"Sources".to_owned()));
}

#[test]
fn a_fixture_is_placed_moved_and_undone_and_saving_changes_only_its_line() {
    let folder = tempdir().unwrap();
    let original = fs::read_to_string(new_project(folder.path()).join(LIST)).unwrap();
    let mut window = Window::in_vale_project(folder.path());
    // What is live comes and goes by itself.
    ["NPCs", "Players", "Objects"].into_iter().for_each(|source| window.click(source));
    let (things, place) = (window.count(Role::Thing), window.share(0.3, 0.8));
    window.menu("Zone", "Place Fixture");
    window.click_in_game(place);
    assert_eq!(window.count(Role::Thing), things + 1);
    window.wait_for_text(&format!("{LIST}, line {}", original.lines().count() + 1));
    window.control_key(Key::Z);
    assert_eq!(window.count(Role::Thing), things);
    window.control_key(Key::Y);

    let saved = folder.path().join("project/overrides").join(LIST);
    let mut lines = Vec::new();
    for tool in ["Move Fixture", "Turn Fixture", "Scale Fixture"] {
        window.menu("Zone", tool);
        let from = window.on_picture(place);
        window.drag(from, from + vec2(20.0, -10.0));
        window.control_key(Key::S);
        lines.push(fs::read_to_string(&saved).unwrap().strip_prefix(&original).unwrap().to_owned());
    }
    assert!(
        lines.iter().all(|it| it.lines().count() == 1) && lines[0] != lines[1] && lines[1] != lines[2],
        "{lines:?}"
    );
}

#[test]
fn grass_is_painted_and_unsaved_work_is_asked_about_and_survives_a_crash() {
    let folder = tempdir().unwrap();
    new_project(folder.path());
    let mut window = Window::in_vale_project(folder.path());
    let tufts = window.count(Role::Plant);
    window.menu("Zone", "Paint Grass");
    window.drag(window.on_picture(window.share(0.4, 0.7)), window.on_picture(window.share(0.6, 0.6)));
    let painted = window.count(Role::Plant);
    assert!(painted > tufts);
    window.run_for(Duration::from_secs(1));
    window.menu("File", "Dark Ages Sample");
    window.wait_for_text("densemap.pcx");
    drop(window);

    let mut window = Window::in_vale_project(folder.path());
    window.click("Recover");
    window.until("the stroke is back", |window| window.count(Role::Plant) == painted);
}

#[test]
fn broken_files_are_named_and_the_rest_of_the_zone_loads() {
    let folder = tempdir().unwrap();
    let data = new_project(folder.path());
    let list = fs::read_to_string(data.join(LIST)).unwrap();
    fs::write(data.join(LIST), format!("{list}oak.glb,here,there,0,0,1\n")).unwrap();
    fs::write(data.join("models/well.glb"), b"glTF").unwrap();
    fs::write(data.join("zones/zone501/densemap.pcx"), b"\x0a").unwrap();
    let line = format!("line {}", list.lines().count() + 1);
    let names = ["zone.csv", &line, "well.glb", "densemap.pcx"];
    lanthorn(folder.path(), &["check", "project"]).refused(&names);

    let window = Window::in_vale_project(folder.path());
    let problems = window.problems().join("\n");
    assert!(names.iter().all(|name| problems.contains(name)), "{problems}");
    assert!(window.count(Role::Plant) > 0);
}
