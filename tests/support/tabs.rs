//! The dock's tabs, as a screen reader sees them.

use std::path::Path;

use egui::accesskit::Role;
use egui_kittest::Node;
use egui_kittest::kittest::{NodeT as _, Queryable as _};
use lanthorn_panels::Tab;

use super::Window;

/// Without its icon, or the count beside it.
fn name_of(tab: &Node<'_>) -> String {
    let label = tab.accesskit_node().label().unwrap();
    label.rsplit("  ").next().unwrap().split(" (").next().unwrap().to_owned()
}

impl Window {
    pub(crate) fn tabs(&self) -> Vec<String> {
        self.harness.query_all_by_role(Role::Tab).map(|tab| name_of(&tab)).collect()
    }

    /// Its handle in the dock.
    pub(crate) fn tab(&self, name: &str) -> Node<'_> {
        self.harness.query_all_by_role(Role::Tab).find(|tab| name_of(tab) == name).unwrap()
    }

    /// Gives `tab` the whole dock, through a named layout in `config`.
    pub(crate) fn show_alone(&mut self, config: &Path, tab: Tab) {
        let layout = format!(r#"(version: 1, main: Tabs(names: ["{}"]))"#, tab.name());
        lanthorn_assets::files::write(&config.join("layouts/Alone.ron"), layout.as_bytes()).unwrap();
        self.run_named("alone");
        assert_eq!(self.tabs(), [tab.name()]);
    }

    /// Whatever is below the handle of a tab that is alone.
    pub(crate) fn controls_of_tab(&self) -> impl Iterator<Item = Node<'_>> {
        let top = self.harness.query_all_by_role(Role::Tab).next().unwrap().rect().bottom();
        let is_below = move |node: &Node<'_>| node.accesskit_node().raw_bounds().is_some_and(|it| it.y0 >= top.into());
        self.harness.root().children_recursive().filter(is_below)
    }
}
