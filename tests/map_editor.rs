//! The map editor, worked by mouse and keys.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Key, Modifiers, Pos2, vec2};
use lanthorn_core::geometry::Point;
use lanthorn_edit::MapModel;
use tempfile::tempdir;

use crate::support::{Window, in_still_project, lanthorn};

const GROUND: usize = 0;
const LEFT_WALL: usize = 1;

impl Window {
    /// Starts with a copy of the village's tiles in the editor, which has no template and so needs a shape.
    pub(crate) fn editing_copy(folder: &Path) -> (Self, PathBuf) {
        let path = folder.join("maps/lod1.map");
        fs::create_dir(folder.join("maps")).unwrap();
        fs::copy(in_still_project("content/MapData/lod1.map"), &path).unwrap();
        let mut window = Self::playing(folder);
        let size = ["map.width", "map.height"].map(|side| window.value(side).unwrap()).join("x");
        window.menu("Map", "Open Map…");
        window.fill("Path", path.to_str().unwrap());
        window.press(Key::Enter);
        window.click(&format!("Open as {size}"));
        (window, path)
    }

    pub(crate) fn map(&self) -> MapModel {
        self.harness.state().subject().maps.with_front(|document| document.map().clone()).unwrap()
    }

    pub(crate) fn canvas_middle(&self) -> Pos2 {
        self.find("Map canvas").rect().center()
    }

    fn erase_a_streak(&mut self) {
        self.tap("E");
        self.drag(self.canvas_middle(), self.canvas_middle() + vec2(60.0, 0.0));
    }

    pub(crate) fn control_key(&mut self, key: Key) {
        self.strike(Modifiers::COMMAND, key, "");
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn a_map_is_painted_undone_and_saved_with_a_backup_and_a_read_only_folder_keeps_the_work() {
    let folder = tempdir().unwrap();
    let (mut window, path) = Window::editing_copy(folder.path());
    let (original, bytes) = (window.map(), fs::read(&path).unwrap());
    window.click("Tile 3");
    window.tap("P");
    window.drag(window.canvas_middle(), window.canvas_middle() + vec2(0.0, 80.0));
    let painted = window.map();
    let changed = lanthorn_edit::analysis::difference(&original, &painted);
    assert!(changed.len() > 9 && changed.points().all(|at| painted.tile(GROUND, at) == 3));

    window.control_key(Key::Z);
    assert!(window.map() == original && !window.shows("lod1.map *"));
    window.click("History");
    window.click_with("1. Rectangle");
    assert!(window.map() == painted && window.shows("lod1.map *"));

    // Windows takes no notice of a folder's flag.
    let guarded = if cfg!(unix) { path.parent().unwrap() } else { &path };
    let writable = fs::metadata(guarded).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(guarded, read_only).unwrap();
    window.control_key(Key::S);
    fs::set_permissions(guarded, writable).unwrap();
    assert!(window.shows("is read-only") && window.shows("lod1.map *") && window.map() == painted);
    window.click("Save As…");
    assert!(window.shows("Save Map As"));
    window.click("Cancel");

    window.control_key(Key::W);
    window.click("Cancel");
    assert_eq!(fs::read(&path).unwrap(), bytes);
    window.control_key(Key::S);
    assert!(!window.shows("lod1.map *") && fs::read(&path).unwrap() != bytes);
    assert!(window.shows(&format!("Saved {}", path.canonicalize().unwrap().display())));
    let backups = files_under(&folder.path().join("backups"));
    assert_eq!(Vec::from_iter(backups.iter().map(|backup| fs::read(backup).unwrap())), [bytes.as_slice()]);

    window.erase_a_streak();
    fs::write(&path, &bytes).unwrap();
    window.wait_for_text("Changed by Another Program");
    window.click("Load Theirs");
    assert!(window.map() == original);
}

#[test]
fn a_save_that_fails_after_one_that_worked_is_not_hidden_by_it() {
    let folder = tempdir().unwrap();
    let (mut window, first) = Window::editing_copy(folder.path());
    let (second, size) = (first.with_file_name("lod2.map"), window.map().size());
    fs::copy(&first, &second).unwrap();
    window.erase_a_streak();
    window.menu("Map", "Open Map…");
    window.fill("Path", second.to_str().unwrap());
    window.press(Key::Enter);
    window.click(&format!("Open as {size}"));
    window.erase_a_streak();

    let mut read_only = fs::metadata(&second).unwrap().permissions();
    read_only.set_readonly(true);
    fs::set_permissions(&second, read_only).unwrap();
    window.menu("Map", "Save All");
    assert!(window.shows("is read-only") && window.shows("lod2.map *") && !window.shows("lod1.map *"));
    assert!(!window.shows("Saved "), "no word of success stands beside the failure");
}

#[test]
fn unsaved_work_is_offered_at_the_next_start_and_is_asked_about_before_quitting() {
    let folder = tempdir().unwrap();
    let (mut window, _) = Window::editing_copy(folder.path());
    window.erase_a_streak();
    window.run_for(Duration::from_millis(600));
    let edited = window.map();
    drop(window);

    let mut window = Window::playing(folder.path());
    window.click("Recover");
    assert!(window.map() == edited && window.shows("lod1.map *"));
    window.menu("File", "Quit");
    window.click("Discard");
    assert!(window.harness.state().subject().maps.unsaved().is_empty());
    assert_eq!(files_under(&folder.path().join("recovery")), [] as [PathBuf; 0]);
}

#[test]
fn an_unsaved_wall_blocks_walking() {
    let folder = tempdir().unwrap();
    let mut window = Window::playing(folder.path());
    let start = window.tile("player");
    window.menu("Map", "Edit the Map Being Played");
    let (map, game) = (window.map(), window.harness.state().subject().maps.game.clone());
    let is_wall = |at: &Point| game.blocks(&map, *at) && map.tile(LEFT_WALL + 1, *at) == 0;
    let wall = map.tile(LEFT_WALL, lanthorn_core::geometry::Rect::from(map.size()).points().find(is_wall).unwrap());
    window.tap("2");
    window.fill("Number or range", &wall.to_string());
    window.click(&format!("Tile {wall}"));
    let (ahead, spot) = (start + Point::new(0, 1), window.canvas_middle() + vec2(-28.0, 14.0));
    assert!(!game.blocks(&map, ahead));
    window.drag(spot, spot);
    assert!(game.blocks(&window.map(), ahead));

    window.click_with("▶ Play");
    window.wait_for_world();
    window.run_for(Duration::from_millis(600));
    window.harness.key_down(Key::ArrowDown);
    window.run_for(Duration::from_millis(900));
    window.harness.key_up(Key::ArrowDown);
    assert_eq!(window.tile("player"), start);

    window.menu("Map", "Undo");
    window.run_for(Duration::from_millis(600));
    window.menu("Tabs", "Game");
    window.walk(Key::ArrowDown, Point::new(0, 1));
}

#[test]
fn a_map_comes_back_from_tiled_as_it_went() {
    let (folder, map) = (tempdir().unwrap(), in_still_project("content/MapData/lod2.map"));
    lanthorn(folder.path(), &["map", "export", map.to_str().unwrap(), "--out", "inn.tmx"]).succeeded();
    lanthorn(folder.path(), &["map", "import", "inn.tmx", "--out", "inn.map"]).succeeded();
    assert_eq!(fs::read(folder.path().join("inn.map")).unwrap(), fs::read(&map).unwrap());
    lanthorn(folder.path(), &["map", "export", map.to_str().unwrap(), "--out", "inn.txt"])
        .refused(&["inn.txt", ".tmx"]);
}
