//! The dialogs of the Assets tab. Each says what would be lost before it writes anything.

use egui::Ui;
use lanthorn_assets::catalogue::Key;
use lanthorn_assets::files;
use lanthorn_core::problem::Problem;
use lanthorn_panels::{Edit, FileRequest, Tab, widgets};

use super::path_field::{Choose, PathField};
use super::{Form, row};
use crate::session::{Session, transfer};

pub(super) fn form_for(request: FileRequest, session: &Session) -> Box<dyn Form> {
    match request {
        FileRequest::Export(key) => {
            let name = key.to_string().split_once('/').map_or(key.path.clone(), |(_, name)| name.replace('/', "-"));
            let is_art = session.catalogue().open(&session.assets, &key).is_some_and(|it| it.art().is_some());
            let field = PathField::new(Choose::NewFile(if is_art { format!("{name}.png") } else { name }));
            Box::new(ExportForm { key, is_art, field })
        }
        FileRequest::Replace(key) => {
            Box::new(ImportForm { target: Target::Existing(key), field: PathField::new(Choose::File) })
        }
        FileRequest::Add(folder) => Box::new(ImportForm {
            target: Target::New { folder, name: String::new() },
            field: PathField::new(Choose::File),
        }),
        FileRequest::Rename(path) => Box::new(RenameForm { name: split(&path).1.to_owned(), path }),
    }
}

fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

fn join(folder: &str, name: &str) -> Result<String, Problem> {
    match name.trim() {
        name if !files::is_plain_name(name) => Err(Problem::error(format!("`{name}` is not a plain file name"))),
        name => Ok(format!("{folder}/{name}").trim_start_matches('/').to_lowercase()),
    }
}

struct ExportForm {
    key: Key,
    is_art: bool,
    field: PathField,
}

impl Form for ExportForm {
    fn title(&self) -> &'static str {
        "Export Asset"
    }

    fn verb(&self) -> Option<String> {
        self.field.verb("Export")
    }

    fn ui(&mut self, ui: &mut Ui, is_new: bool) -> Result<(), Problem> {
        ui.label(self.key.to_string());
        let advice = "The extension picks the form: .png (a sheet, if it has several frames), .gif, .apng, .isoa, or the game's own. \
                      With none, it is a folder of numbered PNGs that Replace takes back.";
        let as_it_is = "The file as the game reads it. In a folder, it keeps its own name.";
        self.field.ui(ui, if self.is_art { advice } else { as_it_is }, is_new)
    }

    fn submit(&mut self, session: &mut Session) -> Result<Option<Tab>, Problem> {
        let mut path = self.field.path()?;
        if !self.is_art && path.is_dir() && files::is_plain_name(split(&self.key.path).1) {
            path.push(split(&self.key.path).1);
        }
        self.field.confirm_replacing(&path)?;
        session.check_outside_install(&path).or_else(|warning| self.field.confirm(warning))?;
        transfer::export(session, &self.key, &path, |loss| self.field.confirm(loss))?;
        session.announce(format!("Saved {}", path.display()));
        Ok(None)
    }
}

enum Target {
    Existing(Key),
    New { folder: String, name: String },
}

struct ImportForm {
    target: Target,
    field: PathField,
}

impl Form for ImportForm {
    fn title(&self) -> &'static str {
        if let Target::Existing(_) = self.target { "Replace Asset" } else { "Add Asset" }
    }

    fn verb(&self) -> Option<String> {
        self.field.verb(if let Target::Existing(_) = self.target { "Replace" } else { "Add" })
    }

    fn ui(&mut self, ui: &mut Ui, is_new: bool) -> Result<(), Problem> {
        match &mut self.target {
            Target::Existing(key) => _ = ui.label(key.to_string()),
            Target::New { folder, name } => {
                _ = ui.horizontal(|ui| {
                    ui.label(format!("{folder}/"));
                    widgets::text_field(ui, name, "Name, if not the file's own", 220.0);
                })
            }
        }
        self.field.ui(
            ui,
            "A file of the game, or a PNG, GIF, APNG, Aseprite or .isoa file, or a folder of frames.",
            is_new,
        )
    }

    fn submit(&mut self, session: &mut Session) -> Result<Option<Tab>, Problem> {
        let source = self.field.path()?;
        let key = match &self.target {
            Target::Existing(key) => key.clone(),
            Target::New { folder, name } => {
                let own_name = source.file_name().unwrap_or_default().to_string_lossy();
                let key = Key::new(&join(folder, if name.trim().is_empty() { &own_name } else { name })?);
                if session.assets.store().contains(&key.path) {
                    self.field.confirm(Problem::warning("exists already, and would be replaced").about(&key))?;
                }
                key
            }
        };
        let bytes = transfer::import(session, &source, &key, |loss| self.field.confirm(loss))?;
        session.edit(&Edit::Write { path: key.path, bytes }).map(|()| None)
    }
}

struct RenameForm {
    path: String,
    name: String,
}

impl Form for RenameForm {
    fn title(&self) -> &'static str {
        "Rename Asset"
    }

    fn verb(&self) -> Option<String> {
        Some("Rename".into())
    }

    fn ui(&mut self, ui: &mut Ui, is_new: bool) -> Result<(), Problem> {
        ui.label(&self.path);
        let field = widgets::text_field(ui, &mut self.name, "New name", 220.0);
        if is_new {
            field.request_focus();
        }
        Ok(())
    }

    fn submit(&mut self, session: &mut Session) -> Result<Option<Tab>, Problem> {
        session
            .edit(&Edit::Rename { from: self.path.clone(), to: join(split(&self.path).0, &self.name)? })
            .map(|()| None)
    }
}

/// Everything that the project changes, as patched archives or as packs.
pub(super) struct ShipForm {
    targets: Vec<(&'static str, &'static str)>,
    target: &'static str,
    field: PathField,
}

impl ShipForm {
    pub(super) fn new(targets: &[&'static str]) -> Self {
        let (target, field) = (targets.first().copied().unwrap_or_default(), PathField::new(Choose::Folder));
        Self { targets: targets.iter().map(|target| (*target, *target)).collect(), target, field }
    }
}

impl Form for ShipForm {
    fn title(&self) -> &'static str {
        "Export Project"
    }

    fn verb(&self) -> Option<String> {
        self.field.verb("Export")
    }

    fn ui(&mut self, ui: &mut Ui, is_new: bool) -> Result<(), Problem> {
        egui::Grid::new("ship")
            .show(ui, |ui| row(ui, "As", |ui| widgets::choice(ui, "Target", &mut self.target, &self.targets)));
        let form = match self.target {
            "dat" | "mul" => "the game's own files, patched, for any client",
            "datf" => "packs for Brigid",
            "isoa" => "one pack of sprites, which Lanthorn takes as a layer",
            _ => "loose files",
        };
        self.field.ui(ui, &format!("The folder for all that the layers change, as {form}."), is_new)
    }

    fn submit(&mut self, session: &mut Session) -> Result<Option<Tab>, Problem> {
        let folder = self.field.path()?;
        session.check_outside_install(&folder).or_else(|warning| self.field.confirm(warning))?;
        let count = transfer::ship(session, self.target, &folder, |warning| self.field.confirm(warning))?;
        session.announce(format!("Saved {} in {}", widgets::counted(count, "file"), folder.display()));
        Ok(None)
    }
}
