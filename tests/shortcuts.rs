//! The workbench's own settings and shortcuts.

use std::fs;

use egui::{Key, Modifiers};
use tempfile::tempdir;

use crate::support::{Window, fixture};

impl Window {
    fn bind(&mut self, command: &str, modifiers: Modifiers, key: Key) {
        self.menu("Tabs", "Settings");
        self.fill("Search settings", command);
        self.click(&format!("Shortcut for {command}"));
        self.strike(modifiers, key, "");
    }

    fn is_paused(&self) -> bool {
        self.shows("Showing the past")
    }
}

#[test]
fn a_shortcut_is_changed_swapped_removed_saved_and_reset() {
    let config = tempdir().unwrap();
    let mut window = Window::playing(config.path());
    window.bind("Play or Pause", Modifiers::NONE, Key::J);
    assert!(window.shows("Hold Ctrl or Alt"), "a letter alone could no longer be typed");
    window.bind("Play or Pause", Modifiers::COMMAND, Key::K);
    assert!(window.shows("Connect… is now Ctrl+P") && !window.is_paused() && !window.shows("Connect to a Server"));
    drop(window);

    let mut window = Window::playing(config.path());
    window.control_key(Key::K);
    assert!(window.is_paused());
    window.click("File");
    assert!(window.shows("Connect… Ctrl+P"));
    window.press(Key::Escape);

    window.fill("Search settings", "Return to Live");
    window.click("No shortcut for Return to Live");
    window.control_key(Key::G);
    assert!(window.is_paused());
    window.click("Reset All Shortcuts");
    window.control_key(Key::G);
    assert!(!window.is_paused());
    assert!(fs::read_to_string(config.path().join("settings.ron")).unwrap().contains("shortcuts: {}"));
}

#[test]
fn an_editors_shortcut_is_changed_and_works_while_it_has_the_focus() {
    let config = tempdir().unwrap();
    let mut window = Window::playing(config.path());
    window.bind("Map: Close Map", Modifiers::NONE, Key::F4);
    window.menu("Map", "Edit the Map Being Played");
    window.wait_for_text("Map canvas");
    window.control_key(Key::W);
    assert!(window.shows("Map canvas"));
    window.press(Key::F4);
    assert!(!window.shows("Map canvas"));
}

#[test]
fn without_a_key_to_leave_full_screen_there_is_a_button() {
    let config = tempdir().unwrap();
    let mut window = Window::playing(config.path());
    window.menu("Tabs", "Settings");
    window.fill("Search settings", "Full Screen");
    window.click("No shortcut for Full Screen");
    window.menu("View", "Full Screen");
    assert!(window.tabs().is_empty());
    window.click("Show Tools");
    assert!(window.tabs().contains(&"Settings".into()));
}

#[test]
fn the_theme_and_the_zoom_are_set_in_the_settings_tab_and_kept() {
    let config = tempdir().unwrap();
    let mut window = Window::playing(config.path());
    window.menu("Tabs", "Settings");
    for (list, option) in [("Theme", "Light"), ("Zoom", "125%")] {
        window.click(list);
        window.click(option);
    }
    assert_eq!(window.harness.ctx.theme(), egui::Theme::Light);
    drop(window);
    assert!(fs::read_to_string(config.path().join("settings.ron")).unwrap().contains("theme: Light"));
    assert_eq!(Window::playing(config.path()).harness.ctx.zoom_factor(), 1.25);
}

#[test]
fn settings_of_format_version_2_open_and_a_faulty_shortcut_is_named() {
    let config = tempdir().unwrap();
    let (path, text) = (config.path().join("settings.ron"), fs::read_to_string(fixture("v2/settings.ron")).unwrap());
    fs::write(&path, &text).unwrap();
    let mut window = Window::playing(config.path());
    assert_eq!((window.harness.ctx.zoom_factor(), window.problems()), (1.25, vec![]));
    window.strike(Modifiers::ALT, Key::F9, "");
    window.control_key(Key::G);
    assert!(window.is_paused());

    fs::write(&path, text.replace("Alt+F9", "Hyper+F9")).unwrap();
    let window = Window::playing(config.path());
    assert!(window.shows("settings.ron: line") && window.shows("`Hyper+F9` is not a shortcut"));
}

#[test]
fn two_instances_keep_each_others_shortcuts_in_a_file_of_an_older_version() {
    let config = tempdir().unwrap();
    fs::copy(fixture("v1/settings.ron"), config.path().join("settings.ron")).unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Window::playing(config.path()));
    first.bind("Disconnect", Modifiers::NONE, Key::F6);
    second.bind("Log Tab", Modifiers::ALT, Key::L);
    let saved = fs::read_to_string(config.path().join("settings.ron")).unwrap();
    let parts = ["version: 2", r#""disconnect": "F6""#, r#""log_tab": "Alt+L""#, "WholePixels"];
    assert!(parts.iter().all(|part| saved.contains(part)), "{saved}");
}
