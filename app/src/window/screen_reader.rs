//! Names the controls that the dock and the tables make without one, and give no way to reach.

use std::collections::HashMap;

use egui::accesskit::{Action, Node, NodeId, Role};

/// The thickest that the handle between two columns or the track under a row of tabs is, in points.
const HANDLE_WIDTH: f64 = 12.0;

/// It has work only while a screen reader is listening, since otherwise there is no tree.
pub(super) struct LibraryNames;

impl egui::Plugin for LibraryNames {
    fn debug_name(&self) -> &'static str {
        "names for screen readers"
    }

    fn output_hook(&mut self, _: &egui::Context, output: &mut egui::FullOutput) {
        let Some(tree) = &mut output.platform_output.accesskit_update else { return };
        let nodes = HashMap::from_iter(tree.nodes.iter().map(|(id, node)| (*id, node)));
        let names = Vec::from_iter(tree.nodes.iter().map(|(_, node)| role_and_name(node, &nodes)));
        for ((_, node), named) in tree.nodes.iter_mut().zip(names) {
            if let Some((role, name)) = named {
                node.set_role(role);
                node.set_label(name);
            }
        }
    }
}

fn role_and_name(node: &Node, nodes: &HashMap<NodeId, &Node>) -> Option<(Role, String)> {
    let size = node.bounds().unwrap_or_default().size();
    match node.role() {
        _ if node.label().is_some() => None,
        Role::Splitter => Some((Role::Splitter, "Resize tabs".into())),
        _ if !node.supports_action(Action::Click) || !node.supports_action(Action::Focus) => None,
        Role::Unknown if size.width <= HANDLE_WIDTH => Some((Role::Splitter, "Resize column".into())),
        Role::Unknown if size.height <= HANDLE_WIDTH => Some((Role::ScrollBar, "Scroll tabs".into())),
        Role::GenericContainer => {
            let words = words_in(node, nodes).join(" ");
            Some((Role::Cell, if words.contains(char::is_alphanumeric) { words } else { "blank".into() }))
        }
        _ => None,
    }
}

fn words_in<'a>(node: &'a Node, nodes: &HashMap<NodeId, &'a Node>) -> Vec<&'a str> {
    match node.label().or(node.value()) {
        Some(words) => vec![words],
        None => node.children().iter().filter_map(|id| nodes.get(id)).flat_map(|it| words_in(it, nodes)).collect(),
    }
}
