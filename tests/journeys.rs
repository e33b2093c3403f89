//! What a playtester does, from start to end, at each common display scale.

use std::fs;
use std::time::Duration;

use egui::{Event, Key, Modifiers};
use lanthorn_core::geometry::Point;
use lanthorn_panels::{Activity, Seat};
use tempfile::tempdir;

use crate::support::{Server, Window, cache, in_still_project};

const DISPLAY_SCALES: [f32; 3] = [1.0, 1.5, 2.0];
const A: Seat = Seat(0);
const B: Seat = Seat(1);

#[test]
fn from_an_empty_profile_to_playing_on_a_local_server() {
    let install = tempdir().unwrap();
    for archive in ["seo.dat", "ia.dat", "hades.dat", "Legend.dat", "setoa.dat"] {
        fs::copy(in_still_project("data").join(archive), install.path().join(archive)).unwrap();
    }
    let server = Server::sandbox(install.path());
    for (scale, name) in DISPLAY_SCALES.into_iter().zip(["Ash", "Elm", "Oak"]) {
        let config = tempdir().unwrap();
        let mut window = Window::playing_at(scale, config.path());
        window.menu("File", "Open Data Folder…");
        window.fill("Path", install.path().to_str().unwrap());
        assert!(window.shows("roh.dat is missing") && !window.shows("seo.dat is missing"));
        window.click("Open");
        window.until("the folder is open", |window| !window.shows("Browse"));
        window.connect(server.port, name, "tr0ub4dor");
        window.wait_for_character(name);

        keys_reach_the_game_only_while_it_has_the_focus(&mut window);
        window.menu("View", "Play Layout");
        assert!(!window.shows("Filter"));
        for step in [Point::new(0, 2), Point::new(1, 0)] {
            let target = window.tile("player") + step;
            // Near a corner of the tile, where a small error would pick its neighbour.
            window.right_click_in_game(window.ground_of(target) + Point::new(20, 0));
            window.until("the player is there", |window| window.tile("player.confirmed") == target);
            window.run_for(Duration::from_secs(1));
            assert_eq!(window.tile("player"), target);
        }
        window.menu("File", "Disconnect");
    }
}

fn keys_reach_the_game_only_while_it_has_the_focus(window: &mut Window) {
    let actions = |window: &Window| {
        let events = window.harness.state().subject().events.clone();
        let is_action = |kind: &_| matches!(kind, lanthorn_core::journal::EventKind::Action(_));
        events.iter().filter(|(_, event)| is_action(&event.kind)).count()
            + window.packets("Turn").len()
            + window.packets("ClientWalk").len()
    };
    for key in [Key::Tab, Key::ArrowLeft, Key::Enter, Key::Escape] {
        let before = actions(window);
        window.fill("Filter", "dir == client");
        window.press(key);
        assert_eq!(actions(window), before, "{key:?} in the filter");
        window.menu("Tabs", "Game");
        window.press(key);
        window.until(&format!("{key:?} has reached the game"), |window| actions(window) > before);
    }
    window.press(Key::Tab);
    window.run_for(Duration::from_secs(1));
}

#[test]
fn two_minutes_without_a_frame_do_not_disconnect() {
    for scale in DISPLAY_SCALES {
        let config = tempdir().unwrap();
        let mut window = Window::playing_at(scale, config.path());
        let journal = window.harness.state().subject().interceptors[0].journal().clone();
        for _ in 0..30 {
            journal.clock().advance(Duration::from_secs(4));
            // The sandbox has to have read the answer, which is later than the journal has it.
            assert!(journal.clock().settle(Duration::from_secs(60)));
        }
        window.step();
        assert!(window.packets("HeartBeatResponse").len() >= 30);
        window.walk(Key::ArrowRight, Point::new(1, 0));
    }
}

#[test]
fn two_clients_trade_side_by_side() {
    for scale in DISPLAY_SCALES {
        let config = tempdir().unwrap();
        let mut window = Window::playing_at(scale, config.path());
        window.walk(Key::ArrowRight, Point::new(1, 0));
        window.menu("File", "Add Client");
        window.wait_for_character("Rambler");
        let [left, right] = ["Game picture", "Game picture 2"].map(|name| window.find(name).rect());
        assert!(left.right() <= right.left() && left.y_range() == right.y_range());

        switching_leaves_nothing_held(&mut window);
        let swords = |window: &Window| {
            let is_sword =
                |seat, slot| window.value_at(seat, &format!("inventory.{slot}.name")).as_deref() == Some("Sword");
            [A, B].map(|seat| (1..=12).filter(|slot| is_sword(seat, *slot)).count())
        };
        assert_eq!(swords(&window), [1, 1]);
        let partner = window.tile(&format!("entities.{}", window.value_at(B, "player.id").unwrap()));
        window.drag(window.on_picture(window.control("Item").unwrap()), window.on_picture(window.body_on(partner)));
        window.until("the sword is on offer", |window| swords(window) == [0, 1]);
        window.click_control("OK");
        window.harness.key_press_modifiers(Modifiers::CTRL, Key::Tab);
        window.wait_for_character("Rambler");
        window.click_control("OK");
        window.until("the sword has changed hands", |window| swords(window) == [0, 2]);
        window.until("the server's word shows", |window| window.has_panel("outcome"));
        window.press(Key::Enter);
        window.fill("Search paths and values", "Sword");
        let listed = |window: &Window| window.texts().iter().filter(|text| *text == "\"Sword\"").count();
        assert!(listed(&window) >= 2);
        window.click("Client to inspect");
        window.click_with("Wayfarer (connections");
        assert_eq!((listed(&window), window.seat().seat), (0, A));

        window.menu("File", "Disconnect");
        window.wait_for_character("Rambler");
        window.walk(Key::ArrowDown, Point::new(0, 1));
        assert_eq!(window.harness.state().subject().seats[0].activity, Activity::Idle);
        assert_eq!(window.problems(), [""; 0]);
    }
}

/// Starts on B and ends on A.
fn switching_leaves_nothing_held(window: &mut Window) {
    let places =
        |window: &Window| [A, B].map(|seat| ["player.x", "player.y"].map(|axis| window.value_at(seat, axis).unwrap()));
    let arrow =
        |pressed, modifiers| Event::Key { key: Key::ArrowLeft, physical_key: None, pressed, repeat: false, modifiers };
    let start = places(window);
    window.harness.event(Event::ModifiersChanged(Modifiers::SHIFT));
    window.harness.event(arrow(true, Modifiers::SHIFT));
    window.until("B has set off", |window| places(window) != start);
    window.find("Game picture").click_modifiers(Modifiers::SHIFT);
    window.harness.event(arrow(false, Modifiers::NONE));
    window.step();
    let switched = places(window);
    window.run_for(Duration::from_secs(2));
    assert_eq!((places(window), &switched[0], window.seat().seat), (switched.clone(), &start[0], A));

    // With Shift stuck, Enter would not open the chat line.
    for picture in [B, A] {
        window.harness.key_press_modifiers(Modifiers::CTRL, Key::Tab);
        window.settle();
        window.press(Key::Escape);
        window.press(Key::Enter);
        assert_eq!((window.seat().seat, window.value("panels.chat line.mode").as_deref()), (picture, Some("Say")));
        window.press(Key::Escape);
    }
}

#[test]
fn two_clients_that_download_one_map_at_once_leave_a_whole_file() {
    for scale in DISPLAY_SCALES {
        let config = tempdir().unwrap();
        let server = Server::sandbox(config.path());
        let cached = cache().join(format!("servers/127_0_0_1_{}/maps/lod1.map", server.port));
        fs::remove_file(&cached).ok();
        let mut window = Window::playing_at(scale, config.path());
        window.menu("Tabs", "Intercept");
        window.click("Add Rule");
        window.fill("Rule 1 filter", "name == \"MapData\"");
        window.click("Rule 1 on");

        window.connect(server.port, "", "");
        window.log_in_by_hand("Ash");
        window.until("the map is announced", |window| window.value("map.height").is_some());
        let rows: usize = window.value("map.height").unwrap().parse().unwrap();
        window.menu("File", "Add Client");
        window.click("Connect");
        window.log_in_by_hand("Elm");
        window.wait_for_text(&format!("{} packets held", 2 * rows));
        assert!(!cached.exists());
        for interceptor in window.harness.state().subject().interceptors {
            interceptor.held().iter().for_each(|held| interceptor.release(held.id, None));
        }

        let original = fs::read(in_still_project("content/MapData/lod1.map")).unwrap();
        window.wait_for_character("Elm");
        window.until("both have it", |window| window.packets("MapData").len() == 2 * rows && cached.exists());
        assert!(fs::read(&cached).unwrap() == original);
        assert_eq!(window.problems(), [""; 0]);
    }
}
