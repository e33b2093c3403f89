//! The tree of meanings and archives, and the layers.

use std::path::Path;

use egui::{Button, CollapsingHeader, RichText, ScrollArea, Ui};

use super::{Index, Scope};
use crate::{Command, Request, Subject, widgets};

pub(super) fn show(ui: &mut Ui, index: &Index, scope: &mut Scope, subject: &Subject<'_>, requests: &mut Vec<Request>) {
    let mut entry = |ui: &mut Ui, name: &str, count: Option<usize>, target: Scope| {
        let count = RichText::new(count.map(|count| count.to_string()).unwrap_or_default()).weak();
        let row = Button::selectable(*scope == target, name).right_text(count).truncate();
        let response = widgets::named(ui.add_sized([ui.available_width() - 6.0, 18.0], row), name);
        if response.clicked() {
            *scope = target;
        }
        response
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().indent) = (1.0, 12.0);
        entry(ui, "Everything", Some(index.listing.items.len()), Scope::Everything);
        section(ui, "Layers", |ui| {
            let store = subject.assets.store();
            // Topmost first, as in a paint program.
            for (number, layer) in Vec::from_iter(store.layers().enumerate()).into_iter().rev() {
                ui.horizontal(|ui| {
                    let (mut is_enabled, name) = (layer.is_enabled, short_name(layer.root));
                    ui.spacing_mut().item_spacing.x = 0.0;
                    if widgets::named(ui.checkbox(&mut is_enabled, ""), &format!("Use {name}")).changed() {
                        requests.push(Request::SwitchLayer(number, is_enabled));
                    }
                    entry(ui, &name, None, Scope::Layer(number)).on_hover_text(layer.root.display().to_string());
                });
            }
            match subject.comparison {
                Some(other) => {
                    _ = entry(
                        ui,
                        &format!("Against {}", short_name(&other.root)),
                        Some(other.differences.len()),
                        Scope::Differences,
                    )
                }
                None if ui.small_button("Compare…").on_hover_text(Command::CompareFolders.description()).clicked() => {
                    requests.push(Request::Run(Command::CompareFolders));
                }
                None => {}
            }
        });
        section(ui, "By meaning", |ui| {
            for (group, count) in
                index.listing.groups.iter().filter_map(|group| Some((*group, *index.groups.get(group)?)))
            {
                entry(ui, group, Some(count), Scope::Group(group));
            }
        });
        section(ui, "By archive", |ui| {
            for (folder, count) in &index.folders {
                entry(
                    ui,
                    if folder.is_empty() { "(top folder)" } else { folder },
                    Some(*count),
                    Scope::Folder(folder.clone()),
                );
            }
        });
    });
}

fn section(ui: &mut Ui, title: &str, rows: impl FnOnce(&mut Ui)) {
    ui.add_space(5.0);
    CollapsingHeader::new(RichText::new(title).weak()).default_open(true).show(ui, rows);
}

/// The last part of a layer's path, and the one before it where that alone would only say `data`.
pub(super) fn short_name(root: &Path) -> String {
    let name = |path: &Path| path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
    match root.parent().filter(|parent| name(root).eq_ignore_ascii_case("data") && parent.file_name().is_some()) {
        Some(parent) => format!("{}/{}", name(parent), name(root)),
        None => name(root),
    }
}
