//! Keys, clicks and work in the window.

use std::fs;
use std::path::Path;

use dark_ages_protocol::{Dialect, ServerPacket};
use egui::{Key, vec2};
use lanthorn_core::game::View;
use lanthorn_core::geometry::{Point, Size};
use lanthorn_core::scene::Origin;
use lanthorn_paint::CpuPainter;
use tempfile::tempdir;

use super::dialog;
use crate::support::{Window, still_project};

fn in_a_dialog(config: &Path) -> Window {
    let mut window = Window::playing(config);
    let subject = window.harness.state().subject();
    let packet = ServerPacket::from(dialog()).to_packet(Dialect::Chaos);
    subject.interceptors[0].inject(subject.view.conn, packet).unwrap();
    window.until("the dialog is open", |window| window.has_panel("dialog"));
    window
}

#[test]
fn escape_in_the_packet_filter_leaves_the_games_dialog_open() {
    let config = tempdir().unwrap();
    let mut window = in_a_dialog(config.path());
    window.fill("Filter", "conn == 2");
    window.press(Key::Escape);
    assert!(window.has_panel("dialog"));

    window.click_in_game(Point::new(5, 5));
    window.press(Key::Escape);
    window.until("the dialog has closed", |window| !window.has_panel("dialog"));
}

#[test]
fn an_open_dialog_tells_its_prefab_its_controls_and_the_servers_ids() {
    let config = tempdir().unwrap();
    let mut window = in_a_dialog(config.path());
    let ids = ["speaker.source_id", "pursuit_id", "dialog_id"]
        .map(|id| window.value(&format!("popups.dialog.page.{id}")).unwrap());
    assert_eq!(ids, ["900", "3", "20"]);
    window.menu("Tabs", "Prefabs");
    window.click("On Screen");
    window.right_click("lnpcd");
    let copied = window.copy_with("Copy Prefab and Control");
    assert!(copied.starts_with("lnpcd: dialog"), "{copied}");
}

#[test]
fn at_any_display_scale_the_cursor_points_where_the_pointer_is_and_a_click_lands_there() {
    for scale in [1.25, 1.5, 1.75, 2.0] {
        let (config, point) = (tempdir().unwrap(), Point::new(301, 77));
        let mut window = Window::playing_at(scale, config.path());
        // The cursor is part of the scene, so it is as large as the game is.
        let subject = window.harness.state().subject();
        let pointed = subject.scenes.scene(subject.world, View { pointer: Some(point), ..subject.view });
        let cursor = pointed.quads().find(|quad| quad.origin == Origin::Control("cursor")).unwrap().bounds();
        let (with, without) = (CpuPainter::render(&pointed), window.painted());
        let tip = cursor.points().find(|pixel| with.pixel(*pixel) != without.pixel(*pixel));
        assert_eq!(tip, Some(point), "at {scale}");

        window.alt_click(point);
        assert!(window.texts().contains(&"301, 77".to_owned()), "at {scale}: {:#?}", window.texts());
    }
}

#[test]
fn a_new_map_outlasts_another_layout_and_is_asked_about_before_it_is_closed_or_left() {
    let folder = tempdir().unwrap();
    still_project(folder.path());
    let mut window = Window::start(folder.path(), |launch| launch.path = Some(folder.path().to_owned()));
    window.wait_for_world();
    window.menu("Map", "Edit the Map Being Played");
    window.click("New Map");
    window.fill("Name that players see", "Attic");
    window.click("Create Map");
    window.click("Tile 3");
    window.tap("F");
    window.drag(window.canvas_middle(), window.canvas_middle());
    let painted = window.map();
    assert_eq!(painted.tile(0, Point::ZERO), 3);

    window.control_key(Key::W);
    window.click("Cancel");
    window.menu("View", "Assets Layout");
    assert!(window.map() == painted);
    window.menu("File", "Quit");
    window.click("Cancel");
    assert!(window.map() == painted && !window.harness.state().subject().maps.unsaved().is_empty());
}

#[test]
fn the_largest_map_is_zoomed_right_out_painted_and_panned() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("lod20000.map");
    fs::write(&path, [1, 0, 0, 0, 0, 0].repeat(255 * 255)).unwrap();
    let mut window = Window::playing(folder.path());
    window.menu("Map", "Open Map…");
    window.fill("Path", path.to_str().unwrap());
    window.press(Key::Enter);
    assert_eq!(window.map().size(), Size::new(255, 255));
    window.click("Tile 3");
    window.harness.hover_at(window.canvas_middle());
    (0..20).for_each(|_| window.press(Key::Minus));

    let stroke = |window: &mut Window| {
        let before = window.map();
        window.drag(window.canvas_middle(), window.canvas_middle() + vec2(40.0, 0.0));
        lanthorn_edit::analysis::difference(&before, &window.map()).len()
    };
    assert!(stroke(&mut window) > 10, "from far out, a short stroke crosses many tiles");
    assert_eq!(stroke(&mut window), 0);
    window.press(Key::ArrowDown);
    assert!(stroke(&mut window) > 10, "other tiles are under the pointer");
}
