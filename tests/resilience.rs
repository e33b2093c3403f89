//! A tab that panics, a window with nothing open, the log, and a window at rest.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use egui::accesskit::Role;
use egui::{Key, TextStyle, ViewportId, vec2};
use egui_kittest::kittest::NodeT as _;
use lanthorn_core::geometry::Point;
use lanthorn_panels::{Command, Tab};
use tempfile::tempdir;

use crate::support::Window;

impl Window {
    /// egui panics at any text in a style that it lacks. The menus, the dock and the game use neither of these.
    fn lose_fonts(&mut self) {
        let is_kept = |style: &TextStyle| !matches!(style, TextStyle::Monospace | TextStyle::Small);
        self.harness.ctx.all_styles_mut(|style| style.text_styles.retain(|style, _| is_kept(style)));
    }

    fn find_fonts(&mut self) {
        lanthorn_panels::theme::install(&self.harness.ctx);
    }

    /// How often a frame is asked for, from any thread, while `game_time` passes.
    fn repaints_in(&mut self, game_time: Duration) -> usize {
        let count = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&count);
        self.harness.ctx.set_request_repaint_callback(move |_| _ = counter.fetch_add(1, Ordering::Relaxed));
        for _ in 0..game_time.as_millis() / 20 {
            self.step();
            let asks = self.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay < Duration::MAX;
            count.fetch_add(asks.into(), Ordering::Relaxed);
        }
        count.load(Ordering::Relaxed)
    }

    #[track_caller]
    fn comes_to_rest(&mut self, with: &str) {
        let rests = (0..50).any(|_| self.repaints_in(Duration::from_millis(500)) == 0);
        assert!(rests, "{with}: {:?}", self.harness.ctx.repaint_causes());
    }
}

#[test]
fn a_panic_stays_in_its_tab_while_the_game_goes_on() {
    let config = tempdir().unwrap();
    let mut window = Window::playing(config.path());
    window.fill("Filter", "dir == client");
    window.lose_fonts();
    window.wait_for_text("The Packets tab has stopped");
    assert!(
        window.problems().iter().any(|it| it.starts_with("Packets tab: panicked at ") && it.contains("text_styles"))
    );
    window.menu("Tabs", "Game");
    window.walk(Key::ArrowDown, Point::new(0, 1));

    window.click("Try Again");
    assert!(window.shows("The Packets tab has stopped"), "the cause is still there");
    window.find_fonts();
    window.click("Try Again");
    assert!(window.shows("dir == client") && window.problems().iter().all(|it| !it.starts_with("Packets")));

    window.lose_fonts();
    window.wait_for_text("The Packets tab has stopped");
    window.find_fonts();
    window.click("Reset Tab");
    assert!(window.shows("Bookmarks") && !window.shows("dir == client"));
}

#[test]
fn an_unsaved_map_outlives_a_panic_in_its_tab_and_is_saved() {
    let folder = tempdir().unwrap();
    let (mut window, path) = Window::editing_copy(folder.path());
    let (original, bytes) = (window.map(), std::fs::read(&path).unwrap());
    window.click("Tile 3");
    window.drag(window.canvas_middle(), window.canvas_middle() + vec2(60.0, 0.0));
    let painted = window.map();

    window.lose_fonts();
    window.wait_for_text("The Map tab has stopped");
    window.menu("Map", "Save Map");
    assert!(painted != original && window.map() == painted && std::fs::read(&path).unwrap() != bytes);
}

#[test]
fn a_panic_in_the_middle_of_a_stroke_makes_it_a_step_that_can_be_undone() {
    let config = tempdir().unwrap();
    let mut window = Window::playing(config.path());
    window.new_sprite("Hat");
    window.show_alone(config.path(), Tab::Sprite);
    let sprite = |window: &Window| window.harness.state().subject().sprites.with_front(|it| it.sprite().clone());
    let (blank, middle) = (sprite(&window), window.find("Sprite canvas").rect().center());
    window.harness.hover_at(middle);
    window.harness.drag_at(middle);
    window.harness.hover_at(middle + vec2(40.0, 0.0));
    window.settle();
    let stroked = sprite(&window);

    window.lose_fonts();
    window.wait_for_text("The Sprite tab has stopped");
    window.harness.drop_at(middle);
    window.find_fonts();
    window.click("Reset Tab");
    assert!(stroked != blank && sprite(&window) == stroked);
    window.menu("Sprite", "Undo");
    assert!(sprite(&window) == blank);
}

#[test]
fn with_no_data_folder_every_button_of_every_tab_and_every_command_works() {
    let config = tempdir().unwrap();
    let start = || {
        let mut window = Window::start(config.path(), |launch| launch.overrides.data = vec![config.path().join("no")]);
        window.wait_for_text("no such file or folder");
        window
    };
    let leaves_the_state = |name: &str| name.contains("Sample") || name.contains("Tour") || name.starts_with("Quit");
    let (mut window, mut clicks) = (start(), 0);
    for &tab in Tab::ALL {
        window.show_alone(config.path(), tab);
        let is_tool = |role| matches!(role, Role::Button | Role::CheckBox | Role::ComboBox | Role::Link);
        let tools = window.controls_of_tab().filter(|node| is_tool(node.accesskit_node().role()));
        let names = Vec::from_iter(tools.filter_map(|node| node.accesskit_node().label()));
        for name in names.iter().filter(|name| !leaves_the_state(name)) {
            let tool = window.controls_of_tab().find(|node| node.accesskit_node().label().as_ref() == Some(name));
            clicks += tool.map(|tool| tool.click_accesskit()).iter().count();
            window.settle();
            window.press(Key::Escape);
        }
    }
    for name in Command::all().map(Command::full_name).filter(|name| !leaves_the_state(name)) {
        window.run_named(name.trim_end_matches('…'));
        window.press(Key::Escape);
    }
    assert!(clicks > 50, "{clicks}");
    assert!(window.problems().iter().all(|problem| !problem.contains("panicked")), "{:?}", window.problems());
    window.run_named("dark ages sample");
    window.wait_for_world();
}

#[test]
fn the_log_has_what_happened_in_order_and_is_searched_copied_and_cleared() {
    let config = tempdir().unwrap();
    let mut window = Window::playing(config.path());
    window.press(Key::F12);
    std::fs::write(config.path().join("odd.lrec"), "no recording").unwrap();
    window.drop_file(&config.path().join("odd.lrec"));
    window.wait_for_text("odd.lrec");
    window.menu("View", "Play Layout");
    window.menu("Tabs", "Log");
    let text = window.copy_with("Copy");
    let parts = [
        "event: Preparing the sample",
        "event: Playing on the sandbox",
        "command: Save Screenshot",
        "0001.png",
        "error: ",
    ];
    let places = parts.map(|part| text.find(part));
    assert!(places[0].is_some() && places.is_sorted() && text.matches("odd.lrec").count() == 1, "{text}");

    window.fill("Search the log", "SCREENSHOT");
    assert_eq!(window.copy_with("Copy").lines().count(), 2);
    window.click("Lines to show");
    window.click("No commands");
    assert_eq!(window.copy_with("Copy").lines().count(), 1);
    window.click("Clear");
    window.wait_for_text("No such lines");
}

#[test]
fn nothing_is_repainted_while_paused_and_untouched_though_packets_arrive() {
    let config = tempdir().unwrap();
    let mut window = Window::start(config.path(), |_| {});
    window.wait_for_world();
    assert!(window.repaints_in(Duration::from_secs(1)) > 0);
    window.control_key(Key::P);
    window.comes_to_rest("the Debug layout");

    let before = window.packets("CreatureWalk").len();
    while window.packets("CreatureWalk").len() < before + 5 {
        assert_eq!(window.repaints_in(Duration::from_secs(1)), 0, "{:?}", window.harness.ctx.repaint_causes());
    }
    // The Dressing room plays its animations by a clock of its own.
    for &tab in Tab::ALL.iter().filter(|tab| **tab != Tab::DressingRoom) {
        window.show_alone(config.path(), tab);
        window.comes_to_rest(tab.name());
    }
    window.control_key(Key::G);
    assert!(window.repaints_in(Duration::from_secs(1)) > 0);
}

#[test]
fn a_paused_window_rests_with_a_map_open_and_is_woken_by_another_programs_save() {
    let folder = tempdir().unwrap();
    let (mut window, path) = Window::editing_copy(folder.path());
    window.menu("Time", "Play or Pause");
    window.show_alone(folder.path(), Tab::Log);
    window.comes_to_rest("an open map");

    let (waker, wakes) = std::sync::mpsc::channel();
    window.harness.ctx.set_request_repaint_callback(move |_| _ = waker.send(()));
    let (before, length) = (window.map(), std::fs::read(&path).unwrap().len());
    lanthorn_assets::files::write(&path, &vec![1; length]).unwrap();
    wakes.recv_timeout(Duration::from_secs(60)).unwrap();
    window.until("the map has been read again", |window| window.map() != before);
}
