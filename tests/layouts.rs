//! The built-in layouts, the user's own, and those that other builds wrote.

use std::fs;

use egui::{Key, vec2};
use tempfile::tempdir;

use crate::support::{Window, fixture};

impl Window {
    fn save_layout(&mut self, name: &str) {
        self.menu("View", "Save Layout…");
        self.fill("Layout name", name);
        self.press(Key::Enter);
    }

    fn own_layout(&mut self, item: &str) {
        self.click("View");
        self.click_with("Your Layouts");
        self.click_with(item);
    }
}

#[test]
fn each_kind_of_work_has_a_layout_with_the_game_in_it() {
    let config = tempdir().unwrap();
    let mut window = Window::playing(config.path());
    let layouts = [
        ("Play", "Game"),
        ("Protocol", "Intercept"),
        ("Rendering", "Frame"),
        ("Maps", "Map"),
        ("Sprites", "Sprite"),
        ("UI", "Designer"),
    ];
    for (layout, tab) in layouts {
        window.menu("View", &format!("{layout} Layout"));
        assert!(window.tabs().contains(&tab.into()) && window.shows("Game picture"), "{layout}: {:?}", window.tabs());
    }
}

#[test]
fn a_layout_is_named_used_in_another_instance_replaced_and_deleted() {
    let config = tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Window::playing(config.path()));
    first.menu("View", "Play Layout");
    first.menu("Tabs", "Log");
    first.save_layout("../out");
    first.wait_for_text("without slashes");
    first.fill("Layout name", "Bug hunt");
    first.click("Save");

    second.run_named("bug hunt");
    assert_eq!(second.tabs(), ["Game", "Log"]);
    second.menu("Tabs", "Rates");
    second.menu("View", "Save Layout…");
    second.fill("Layout name", "BUG HUNT");
    second.click("Replace");

    first.own_layout("Bug hunt ");
    assert_eq!(first.tabs(), ["Game", "Log", "Rates"]);
    first.own_layout("Delete the layout Bug hunt");
    assert_eq!(fs::read_dir(config.path().join("layouts")).unwrap().count(), 0);
}

#[test]
fn a_named_layout_that_is_broken_changes_nothing_and_one_of_version_1_opens() {
    let config = tempdir().unwrap();
    let folder = config.path().join("layouts");
    fs::create_dir(&folder).unwrap();
    fs::copy(fixture("v1/layout.ron"), folder.join("Old.ron")).unwrap();
    fs::write(folder.join("Cut.ron"), "(version: 1, main: Tabs(na").unwrap();
    let mut window = Window::playing(config.path());
    let before = window.tabs();
    window.run_named("cut");
    assert!(window.shows("Cut.ron: line 1") && window.tabs() == before);
    window.run_named("old");
    assert_eq!(window.tabs(), ["Packets", "Game", "Problems", "World", "Cache"]);
}

#[test]
fn a_floated_tab_is_where_it_was_left_after_a_restart() {
    let config = tempdir().unwrap();
    let mut window = Window::playing(config.path());
    let (from, game) = (window.tab("Cache").rect().center(), window.find("Game picture").rect());
    window.drag(from, game.center() + vec2(90.0, 90.0));
    window.settle();
    assert!(fs::read_to_string(config.path().join("layout.ron")).unwrap().contains("floating"));
    let left_at = window.tab("Cache").rect().center();
    drop(window);

    let window = Window::playing(config.path());
    assert!(window.tab("Cache").rect().center().distance(left_at) < 2.0 && window.shows("Evict All"));
}

#[test]
fn a_layout_with_an_unknown_tab_opens_without_it_and_a_newer_one_gives_the_default() {
    let config = tempdir().unwrap();
    let (path, text) = (config.path().join("layout.ron"), fs::read_to_string(fixture("v1/layout.ron")).unwrap());
    fs::write(&path, text.replace("Packets", "Oracle")).unwrap();
    let window = Window::playing(config.path());
    assert!(window.shows("there is no tab named `Oracle`"));
    assert_eq!(window.tabs(), ["Game", "Problems", "World", "Cache"]);

    fs::write(&path, text.replace("version: 1", "version: 99")).unwrap();
    let window = Window::playing(config.path());
    assert!(window.shows("written by a newer Lanthorn") && window.tabs().contains(&"Timeline".into()));
}
