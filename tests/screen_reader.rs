//! Every control has a name that a screen reader can say.

use std::collections::BTreeSet;
use std::path::Path;

use egui::Key;
use egui::accesskit::{Action, Role, Toggled};
use egui_kittest::kittest::{AccessKitNode, NodeT as _};
use lanthorn::GameId;
use lanthorn_core::geometry::Point;
use lanthorn_panels::{Activity, Command, Tab};
use tempfile::tempdir;

use crate::support::{Window, fixture};

/// Beyond a tab's tools and pages come the rows of its lists, which are all alike.
const MOST_PAGES: usize = 30;

/// An icon alone is no name.
fn is_named(node: &AccessKitNode<'_>) -> bool {
    let name = if node.role() == Role::Label { node.value() } else { node.label() };
    name.is_some_and(|name| name.contains(char::is_alphanumeric))
}

/// What can be clicked, dragged or given the keyboard, and has no name. A scroll bar needs none.
fn unnamed(window: &Window, place: &str) -> Vec<String> {
    let is_control = |node: &AccessKitNode<'_>| {
        // A dialog's frame and backdrop take clicks only to keep them from what is behind.
        let clicks = node.data().supports_action(Action::Click) && node.role() != Role::GenericContainer;
        let acts = clicks || node.data().supports_action(Action::Focus);
        (acts || egui::accessibility::is_input(node.role())) && !node.is_hidden() && node.role() != Role::ScrollBar
    };
    let nodes = window.harness.root().children_recursive().map(|node| node.accesskit_node());
    let describe = |node: AccessKitNode<'_>| {
        let size = node.raw_bounds().map(|it| (it.x0 as i32, it.y0 as i32, it.width() as i32, it.height() as i32));
        format!("{place}: {:?} {:?} {:?} at {size:?}", node.role(), node.label(), node.value())
    };
    nodes.filter(|node| is_control(node) && !is_named(node)).map(describe).collect()
}

/// In each tab, and on each page that one of its buttons turns to.
fn unnamed_in_tabs(window: &mut Window, config: &Path) -> BTreeSet<String> {
    let mut found = BTreeSet::from_iter(unnamed(window, "the dock"));
    for &tab in Tab::ALL {
        window.show_alone(config, tab);
        found.extend(unnamed(window, tab.name()));
        let is_page = |node: &AccessKitNode<'_>| node.role() == Role::Button && node.toggled() == Some(Toggled::False);
        let pages = window.controls_of_tab().map(|node| node.accesskit_node()).filter(is_page);
        for page in Vec::from_iter(pages.filter_map(|node| node.label()).take(MOST_PAGES)) {
            let button = window.controls_of_tab().find(|node| node.accesskit_node().label().as_ref() == Some(&page));
            button.into_iter().for_each(|button| button.click_accesskit());
            window.settle();
            found.extend(unnamed(window, tab.name()));
            window.press(Key::Escape);
        }
    }
    found
}

#[test]
fn every_control_of_every_tab_has_a_name() {
    let config = tempdir().unwrap();
    std::fs::copy(fixture("v1/layout.ron"), config.path().join("layout.ron")).unwrap();
    let mut found = unnamed_in_tabs(&mut Window::playing(config.path()), config.path());

    let mut window = Window::playing(config.path());
    window.run_named("debug layout");
    window.run_named("pick pixels");
    window.click_in_game(Point::new(320, 150));
    ["#40", "mns001.mpf", "wickmere"].into_iter().for_each(|find| window.run_named(find));
    window.wait_for_text("Map canvas");
    window.new_sprite("Hat");
    window.wait_for_text("Sprite canvas");
    window.open_prefab("_nmoney");
    window.wait_for_text("Prefab canvas");
    found.extend(unnamed_in_tabs(&mut window, config.path()));
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn so_has_every_control_of_another_game() {
    let config = tempdir().unwrap();
    let mut window = Window::start(config.path(), |launch| launch.overrides.game = Some(GameId::Ultima));
    window.until("the island is played", |window| window.seat().activity == Activity::Playing);
    ["#10", "map0"].into_iter().for_each(|find| window.run_named(find));
    window.wait_for_text("Map canvas");
    let found = unnamed_in_tabs(&mut window, config.path());
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn so_has_every_control_of_the_game_in_three_dimensions() {
    let config = tempdir().unwrap();
    let mut window = Window::in_vale(config.path());
    window.menu("Zone", "Paint Grass");
    let found = unnamed_in_tabs(&mut window, config.path());
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn so_has_every_control_of_every_dialog() {
    let config = tempdir().unwrap();
    let mut window = Window::playing(config.path());
    window.run_named("wickmere");
    let mut found = BTreeSet::new();
    for name in Command::all().map(Command::full_name).filter(|name| name.ends_with('…')) {
        window.run_named(name.trim_end_matches('…'));
        found.extend(unnamed(&window, &name));
        window.press(Key::Escape);
    }
    assert!(found.is_empty(), "{found:#?}");
}
