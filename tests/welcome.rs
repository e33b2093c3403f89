//! The first start, the list of what was opened, and the tour.

use std::fs;
use std::path::Path;

use egui::Key;
use lanthorn_core::geometry::Point;
use lanthorn_panels::Title;
use tempfile::tempdir;

use crate::support::{Window, fixture, in_still_project};

fn first_start(config: &Path) -> Window {
    let mut window = Window::start(config, |launch| {
        (launch.greets, launch.overrides.content) = (true, Some(in_still_project("content")));
    });
    window.wait_for_world();
    window
}

fn recent(window: &Window) -> Vec<String> {
    window.harness.state().subject().recent.iter().map(|it| lanthorn_panels::map_name(&it.path)).collect()
}

#[test]
fn a_first_start_greets_beside_a_game_that_takes_keys_and_a_closed_greeting_stays_closed() {
    let config = tempdir().unwrap();
    let mut window = first_start(config.path());
    assert!(window.shows("Welcome to Lanthorn"));
    assert!(Title::ALL.iter().all(|title| window.shows(&format!("{} Sample", title.name()))));
    window.walk(Key::ArrowDown, Point::new(0, 1));

    window.tab("Welcome").click_button(egui::PointerButton::Middle);
    window.until("the tab has gone", |window| !window.shows("Welcome to Lanthorn"));
    drop(window);
    assert!(!first_start(config.path()).shows("Welcome to Lanthorn"));
}

#[test]
fn what_was_opened_is_listed_reopened_and_forgotten_and_what_failed_is_not_listed() {
    let config = tempdir().unwrap();
    let mut window = Window::start(config.path(), |launch| launch.path = Some(in_still_project("lanthorn.ron")));
    window.wait_for_world();
    let capture = config.path().join("walk.lrec");
    window.give_path("Export Packets…", &capture);
    window.wait_for_text("Saved");
    window.drop_file(&capture);
    window.wait_for_text("Showing walk.lrec");
    fs::write(config.path().join("broken.lrec"), "no recording").unwrap();
    window.drop_file(&config.path().join("broken.lrec"));
    window.wait_for_text("broken.lrec");
    drop(window);

    let mut window = Window::playing(config.path());
    assert_eq!(recent(&window), ["walk.lrec", "still"]);
    window.menu("Tabs", "Welcome");
    window.click("still");
    window.until("the project is the latest", |window| recent(window) == ["still", "walk.lrec"]);
    window.wait_for_text("overrides");

    fs::remove_file(&capture).unwrap();
    window.click("walk.lrec");
    window.wait_for_text("no such file or folder");
    window.click("Take walk.lrec off this list");
    assert_eq!(recent(&window), ["still"]);
}

#[test]
fn a_recent_capture_opens_as_its_own_game() {
    let config = tempdir().unwrap();
    let mut window = Window::playing(config.path());
    let capture = config.path().join("village.lrec");
    window.give_path("Export Packets…", &capture);
    window.wait_for_text("Saved");
    window.drop_file(&capture);
    window.wait_for_text("Showing village.lrec");
    window.menu("Tabs", "Welcome");
    window.click("Ultima Online Sample");
    window.until("the island is open", |window| window.harness.state().subject().title == Title::Ultima);
    window.settle();
    window.click("village.lrec");
    window.wait_for_text("Showing village.lrec");
    assert_eq!(window.value("map.name").as_deref(), Some("Wickmere"));

    window.click("Close Capture");
    window.menu("File", "Open Recent");
    window.click(capture.canonicalize().unwrap().to_str().unwrap());
    window.wait_for_text("Showing village.lrec");
}

#[test]
fn a_list_of_format_version_1_opens_without_the_games_that_this_build_lacks() {
    let config = tempdir().unwrap();
    fs::copy(fixture("v1/recent.ron"), config.path().join("recent.ron")).unwrap();
    let window = Window::playing(config.path());
    assert_eq!((recent(&window), window.problems()), (vec!["harbour".into(), "login.pcap".into()], vec![]));
}

#[test]
fn the_tour_sets_up_each_stop_and_gives_the_users_layout_back() {
    let config = tempdir().unwrap();
    let mut window = first_start(config.path());
    window.click("Take the Tour");
    window.walk(Key::ArrowDown, Point::new(0, 1));
    for (stop, tab) in [("2/6", "Timeline"), ("3/6", "Intercept"), ("4/6", "Frame"), ("5/6", "Map")] {
        window.click("Next");
        assert!(window.shows(stop) && window.tabs().contains(&tab.into()), "{stop}: {:?}", window.tabs());
    }
    window.click("Edit the Map Being Played");
    window.wait_for_text("Map canvas");
    window.click("Previous");
    assert!(window.shows("Ask any pixel") && !config.path().join("layout.ron").exists());

    window.click("End Tour");
    assert!(window.shows("Welcome to Lanthorn") && !window.shows("End Tour"));
    window.walk(Key::ArrowUp, Point::new(0, -1));
}
