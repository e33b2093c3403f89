//! The selected asset: what it is, where it comes from, and what can be done with it.

use egui::{Label, RichText, ScrollArea, Ui};
use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::{DifferenceKind, Item, Key, Use};

use super::difference_at;
use super::document::Viewer;
use super::sidebar::short_name;
use crate::lore::PaletteNotes;
use crate::theme::Colors;
use crate::{Edit, FileRequest, Link, Request, SandboxConsole, Subject, dark_ages, widgets};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Preview,
    Compare,
    WhereUsed,
    Palette,
}

#[derive(Default)]
pub(super) struct Detail {
    page: Page,
    viewer: Viewer,
    /// Found when first asked for, since that reads every map.
    uses: Option<Vec<Use>>,
    palette: PaletteNotes,
}

impl Detail {
    pub(super) fn change_asset(&mut self) {
        self.viewer.change_asset();
        self.forget_files();
    }

    pub(super) fn forget_files(&mut self) {
        self.uses = None;
    }

    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        item: &Item,
        against_folder: bool,
        subject: &Subject<'_>,
        requests: &mut Vec<Request>,
    ) {
        let other = subject.comparison.filter(|_| against_folder);
        let difference = other.and_then(|other| difference_at(other, &item.key.path));
        let layer_name = |layer: usize| {
            subject.assets.store().layers().nth(layer).map(|layer| short_name(layer.root)).unwrap_or_default()
        };
        ui.add(Label::new(RichText::new(item.key.to_string()).color(Colors::of(ui).strong)).truncate());

        if let Some((other, difference)) = other.zip(difference) {
            let ours =
                (difference != DifferenceKind::Added).then(|| ("Here".to_owned(), subject.assets, item.key.clone()));
            let theirs = (difference != DifferenceKind::Removed)
                .then(|| (short_name(&other.root), &other.assets, item.key.clone()));
            return self.side_by_side(ui, ours.into_iter().chain(theirs).collect(), subject);
        }
        let facts = [
            Some(item.id.map_or(item.group.to_owned(), |id| format!("{}, id {id}", item.group))),
            Some(widgets::byte_count(item.size as usize)),
            item.layers.last().map(|winner| format!("from {}", layer_name(*winner))),
        ];
        ui.add(Label::new(RichText::new(Vec::from_iter(facts.into_iter().flatten()).join("  ·  ")).weak()).truncate());
        ui.horizontal_wrapped(|ui| {
            for (page, name) in
                [(Page::Preview, "Preview"), (Page::Compare, "Compare Layers"), (Page::WhereUsed, "Where Used")]
            {
                ui.selectable_value(&mut self.page, page, name);
            }
            if self.palette.facts(&item.key, subject).is_some() {
                ui.selectable_value(&mut self.page, Page::Palette, "Palette");
            } else if self.page == Page::Palette {
                self.page = Page::Preview;
            }
            ui.separator();
            actions(ui, item, subject, requests);
            match subject.sandbox {
                Some(SandboxConsole::DarkAges(console)) => dark_ages::try_out(ui, item, console),
                Some(SandboxConsole::Ultima(_) | SandboxConsole::Camelot(_)) | None => {}
            }
        });
        ui.separator();

        widgets::rest_of_tab(ui, |ui| match self.page {
            Page::Preview => {
                if subject.catalogue.is_sound(&item.key.path) {
                    super::sound::player(ui, &item.key, subject);
                }
                let edit = self.viewer.one(ui, subject.assets, &item.key, subject.catalogue);
                requests.extend(edit.map(|edit| Request::EditTable(item.key.path.clone(), edit)));
            }
            Page::Compare if item.layers.len() < 2 => {
                widgets::empty_state(ui, "One version", "Only one layer has this asset.")
            }
            Page::Compare => {
                let version = |layer: &usize| {
                    (layer_name(*layer), subject.assets, Key { top_layer: Some(*layer), ..item.key.clone() })
                };
                self.side_by_side(ui, item.layers.iter().map(version).collect(), subject);
            }
            Page::Palette => {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.palette.ui(ui, &item.key, subject, requests));
            }
            Page::WhereUsed => self.where_used(ui, item, subject, requests),
        });
    }

    fn side_by_side(&mut self, ui: &mut Ui, versions: Vec<(String, &Assets, Key)>, subject: &Subject<'_>) {
        let open = |(name, assets, key): (String, &Assets, Key)| (name, subject.catalogue.open(assets, &key));
        self.viewer.several(ui, &Vec::from_iter(versions.into_iter().map(open)));
    }

    fn where_used(&mut self, ui: &mut Ui, item: &Item, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        let uses = self.uses.get_or_insert_with(|| subject.catalogue.uses(&subject.assets.store(), &item.key));
        if uses.is_empty() {
            return widgets::empty_state(
                ui,
                "Not named anywhere",
                "No map, prefab or table in the data folders names it.",
            );
        }
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ui.spacing().interact_size.y,
            uses.len(),
            |ui, rows| {
                for Use { path, detail } in &uses[rows] {
                    ui.horizontal(|ui| {
                        if ui.link(path).clicked() {
                            requests.extend([
                                Request::Leave(Link::Asset(item.key.clone())),
                                Request::Follow(Link::Asset(Key::new(path))),
                            ]);
                        }
                        ui.add(Label::new(RichText::new(detail).weak()).truncate());
                    });
                }
            },
        );
    }
}

fn actions(ui: &mut Ui, item: &Item, subject: &Subject<'_>, requests: &mut Vec<Request>) {
    let (key, path) = (&item.key, item.key.path.clone());
    let is_whole = key.frame.is_none();
    let is_edited = subject.edit_layer.is_some_and(|layer| item.layers.contains(&layer)) && item.layers.len() > 1;
    let is_map = path.rsplit_once('.').is_some_and(|(_, end)| end.eq_ignore_ascii_case(subject.maps.game.extension()));
    let mut offer = |ui: &mut Ui, applies: bool, label: &str, tooltip: &str, request: Request| {
        requests.extend((applies && ui.button(label).on_hover_text(tooltip).clicked()).then_some(request));
    };
    offer(
        ui,
        true,
        "Export…",
        "Save it as a picture, a sheet, an animation or the game's own file",
        Request::File(FileRequest::Export(key.clone())),
    );
    offer(
        ui,
        true,
        "Replace…",
        "Put a game file or a picture in its place, in the project",
        Request::File(FileRequest::Replace(key.clone())),
    );
    offer(
        ui,
        is_map,
        "Edit Map",
        "Open it in the map editor",
        Request::Map(crate::MapRequest::OpenAsset(path.clone())),
    );
    offer(
        ui,
        subject.catalogue.lore().is_some_and(|lore| lore.can_try_on(key)),
        "Try On",
        "See it in the Dressing room",
        Request::Follow(Link::TryOn(key.clone())),
    );
    offer(
        ui,
        subject.sprites.game.can_edit(&path),
        "Edit Sprite",
        "Open it in the sprite editor",
        Request::Sprite(crate::SpriteRequest::Open(key.clone())),
    );
    ui.menu_button("More", |ui| {
        offer(
            ui,
            is_whole,
            "Rename…",
            "Give it another name, in the project",
            Request::File(FileRequest::Rename(path.clone())),
        );
        offer(
            ui,
            is_whole,
            "Remove",
            "Take it out of the game. The project keeps a backup, and the install is not touched",
            Request::Edit(Edit::Remove { path: path.clone() }),
        );
        offer(
            ui,
            is_whole && is_edited,
            "Revert",
            "Drop the project's version",
            Request::Edit(Edit::Revert { path: path.clone() }),
        );
        offer(
            ui,
            true,
            "Show in Cache",
            "List what has been decoded from it",
            Request::Follow(Link::Cache(path.clone())),
        );
    });
}
