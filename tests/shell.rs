//! The window around the game: mistakes, layouts, settings and links.

use std::fs;
use std::net::TcpListener;

use egui::Key;
use lanthorn_core::geometry::Point;
use lanthorn_panels::{Command, Scale, Tab, Title};
use tempfile::tempdir;

use crate::support::{Window, fixture};

#[test]
fn a_wrong_data_path_gives_a_message_and_a_window_in_which_every_tab_works() {
    let config = tempdir().unwrap();
    let mut window = Window::start(config.path(), |launch| launch.overrides.data = vec![config.path().join("nowhere")]);
    window.wait_for_text("nowhere: no such file or folder");
    for tab in Tab::ALL.iter().rev().filter(|tab| Title::DarkAges.has(Command::Show(**tab))) {
        window.menu("Tabs", tab.name());
    }

    window.click("Open Data Folder…");
    window.fill("Path", config.path().to_str().unwrap());
    window.press(Key::Enter);
    window.wait_for_text("not a Dark Ages data folder");
    window.click("Cancel");
    window.click("Dark Ages Sample");
    window.wait_for_world();
}

#[test]
fn a_refused_connection_gives_a_message_and_a_way_back() {
    let config = tempdir().unwrap();
    let closed_port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let mut window = Window::playing(config.path());
    window.connect(0, "Ash", "");
    window.wait_for_text("the port is a number from 1 to 65535");
    window.fill("Port", &closed_port.to_string());
    window.click("Connect");

    window.wait_for_text("refused");
    assert!(window.shows(&format!("127.0.0.1:{closed_port}")));
    window.click("Play on the Sandbox");
    window.wait_for_world();
    window.walk(Key::ArrowDown, Point::new(0, 1));
}

#[test]
fn the_layout_is_restored_and_a_truncated_one_gives_a_message_and_the_default() {
    let config = tempdir().unwrap();
    let mut window = Window::playing(config.path());
    window.menu("View", "Play Layout");
    window.menu("Tabs", "Cache");
    drop(window);
    let window = Window::playing(config.path());
    assert!(window.shows("Evict All") && !window.shows("Bookmarks"));

    let path = config.path().join("layout.ron");
    let cut = fs::read(&path).unwrap()[..70].to_vec();
    fs::write(&path, &cut).unwrap();
    let mut window = Window::playing(config.path());
    assert!(window.shows("layout.ron: line") && window.shows("using the default") && window.shows("Bookmarks"));
    window.menu("View", "Play Layout");
    assert_eq!(fs::read(config.path().join("layout.ron.bak")).unwrap(), cut);
}

#[test]
fn files_of_format_version_1_open_whole() {
    let config = tempdir().unwrap();
    for name in ["layout.ron", "settings.ron", "profiles.ron"] {
        fs::copy(fixture("v1").join(name), config.path().join(name)).unwrap();
    }
    let mut window = Window::start(config.path(), |launch| launch.path = Some(fixture("v1/lanthorn.ron")));
    window.wait_for_text("no such file or folder");
    assert!(window.shows(&fixture("v1").join("art").join("base").display().to_string()));
    assert!(window.shows("Evict All") && window.shows("No world yet") && window.shows("No packets yet"));
    let subject = window.harness.state().subject();
    assert_eq!((subject.scale, subject.filters[0].filter.as_str()), (Scale::WholePixels, "dir == client"));
    assert_eq!(lanthorn_panels::volumes(subject.preferences).music, 0.05);
    assert_eq!(window.problems().len(), 1);

    window.menu("File", "Connect…");
    assert!(["Staging", "localhost", "2610", "718", "retail", "Rowan"].iter().all(|value| window.shows(value)));
}

#[test]
fn two_instances_keep_each_others_settings() {
    let config = tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Window::playing(config.path()));
    first.menu("View", "Light Theme");
    second.menu("View", "Scale by Whole Pixels");
    let saved = fs::read_to_string(config.path().join("settings.ron")).unwrap();
    assert!(saved.contains("Light") && saved.contains("WholePixels"), "{saved}");
}

#[test]
fn a_value_links_to_the_packet_that_set_it_and_back() {
    let config = tempdir().unwrap();
    let mut window = Window::playing(config.path());
    window.fill("Filter", "opcode == 255");
    window.fill("Search paths and values", "map.width");
    window.click_with(" MapInfo");
    assert!(window.shows("check_sum") && !window.shows("opcode == 255"));

    window.click_with("Back:");
    assert!(window.shows("checksum"), "the search is cleared and the value is in view");
}

#[test]
fn alt_enter_hides_the_tools_and_steps_through_the_sizes_without_reaching_the_game() {
    use egui::{Key, Modifiers, ViewportCommand, ViewportId};
    let config = tempdir().unwrap();
    let mut window = Window::playing(config.path());
    let mut next_size = || {
        let viewport = window.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
        viewport.monitor_size = Some(egui::vec2(1920.0, 1080.0));
        let alt_enter = |pressed| egui::Event::Key {
            key: Key::Enter,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::ALT,
        };
        window.harness.input_mut().events.extend([alt_enter(true), alt_enter(false)]);
        window.step();
        let last = window.harness.output().viewport_output[&ViewportId::ROOT].commands.last().cloned().unwrap();
        window.run_for(std::time::Duration::from_millis(100));
        (last, window.shows("Filter"))
    };
    let size = |width, height| ViewportCommand::InnerSize(egui::vec2(width, height));
    assert_eq!([next_size(), next_size()], [(size(640.0, 480.0), false), (size(1280.0, 960.0), false)]);
    assert_eq!(next_size(), (ViewportCommand::Fullscreen(true), false));
    assert!(matches!(next_size(), (ViewportCommand::InnerSize(_), true)));
    assert_eq!(window.chat_line(), None);

    window.press(Key::F11);
    window.walk(Key::ArrowRight, lanthorn_core::geometry::Point::new(1, 0));
    assert!(!window.shows("Filter"));
}

#[test]
fn screenshots_are_numbered_and_none_is_replaced() {
    let config = tempdir().unwrap();
    let mut window = Window::playing(config.path());
    for name in ["0001.png", "0002.png"] {
        window.press(egui::Key::F12);
        window.wait_for_text(name);
        let picture = lanthorn_assets::png::load(&config.path().join("screenshots").join(name)).unwrap();
        assert_eq!(picture.size().to_string(), "640x480");
    }
}
