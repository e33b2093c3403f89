//! The command palette.

use egui::accesskit::Role;
use egui::{Key, Modifiers};
use egui_kittest::kittest::{NodeT as _, Queryable as _};
use lanthorn::GameId;
use lanthorn_core::geometry::Point;
use lanthorn_panels::Activity;
use tempfile::tempdir;

use crate::support::Window;

impl Window {
    /// Opens the palette and types in it.
    pub(crate) fn look_for(&mut self, words: &str) {
        self.strike(Modifiers::COMMAND | Modifiers::SHIFT, Key::P, "");
        self.type_text(words);
    }

    pub(crate) fn run_named(&mut self, words: &str) {
        self.look_for(words);
        self.press(Key::Enter);
    }

    fn finds(&self) -> Vec<String> {
        self.harness.query_all_by_role(Role::ListBoxOption).filter_map(|row| row.accesskit_node().label()).collect()
    }

    fn map_in_front(&self) -> Option<String> {
        self.harness.state().subject().maps.with_front(|document| lanthorn_panels::map_name(document.path()))
    }
}

#[test]
fn a_command_is_found_and_run_and_nothing_typed_reaches_the_game() {
    let config = tempdir().unwrap();
    let mut window = Window::playing(config.path());
    window.look_for("theme");
    assert!(window.finds()[0].starts_with("Dark Theme") && window.finds()[1].starts_with("Light Theme"));
    window.press(Key::ArrowDown);
    window.press(Key::Enter);
    assert_eq!((window.harness.ctx.theme(), window.finds()), (egui::Theme::Light, vec![]));
    assert!(window.packets("ClientWalk").is_empty() && window.chat_line().is_none());
    window.walk(Key::ArrowDown, Point::new(0, 1));

    window.look_for("stop recording");
    assert!(window.shows("Nothing by that name"), "{:?}", window.finds());
    window.press(Key::Enter);
    window.press(Key::Escape);
    window.walk(Key::ArrowUp, Point::new(0, -1));
}

#[test]
fn the_chosen_row_stays_in_view_and_a_click_runs_one() {
    let config = tempdir().unwrap();
    let mut window = Window::playing(config.path());
    window.look_for("");
    (0..40).for_each(|_| window.press(Key::PageDown));
    window.click_with("Change Shortcuts, command");
    window.wait_for_text("Workbench shortcuts");
}

#[test]
fn packets_are_found_by_name_opcode_and_index() {
    let config = tempdir().unwrap();
    let mut window = Window::playing(config.path());
    window.look_for("0x15 server");
    assert_eq!(window.finds(), ["MapInfo, packet: 0x15 from the server"]);
    window.press(Key::Enter);
    window.wait_for_text(r#"name == "MapInfo""#);
    window.wait_for_text("1 of ");

    let subject = window.harness.state().subject();
    let is_map_info = |packet: &lanthorn_core::journal::Packet| *packet == window.packets("MapInfo")[0];
    let (index, ..) = subject.events.packets_from(0).find(|(_, _, packet)| is_map_info(packet)).unwrap();
    window.run_named(&format!("#{index}"));
    window.wait_for_text("check_sum");
    window.look_for("#99999999999999999999999");
    assert!(window.shows("Nothing by that name"));
}

#[test]
fn an_asset_opens_in_its_tab_and_a_map_in_the_editor_even_with_the_tools_hidden() {
    let config = tempdir().unwrap();
    let mut window = Window::playing(config.path());
    window.press(Key::F11);
    window.look_for("legend.pal");
    assert!(window.finds()[0].contains("legend.pal, asset"), "{:?}", window.finds());
    window.press(Key::Enter);
    window.wait_for_text("Replace…");

    window.run_named("wickmere");
    window.wait_for_text("Map canvas");
    assert_eq!(window.map_in_front().as_deref(), Some("lod1.map"));
}

#[test]
fn another_game_has_its_own_finds() {
    let config = tempdir().unwrap();
    let mut window = Window::start(config.path(), |launch| launch.overrides.game = Some(GameId::Ultima));
    window.until("the island is played", |window| window.seat().activity == Activity::Playing);
    window.look_for("dressing room");
    assert!(window.finds().iter().all(|find| !find.starts_with("Dress")), "{:?}", window.finds());
    window.press(Key::Escape);
    window.run_named("map0");
    window.wait_for_text("Map canvas");
    assert_eq!(window.map_in_front().as_deref(), Some("map0.mul"));
}
