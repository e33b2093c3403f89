//! The dialogs that ask for one path and nothing else.

use egui::Ui;
use lanthorn_core::problem::Problem;
use lanthorn_panels::Tab;
use lanthorn_wire::capture::Format;

use super::Form;
use super::path_field::{Choose, PathField};
use super::survey::Survey;
use crate::games::GameKit;
use crate::session::Session;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::window) enum Purpose {
    DataFolder,
    NewProject,
    /// The same, to save the sample's maps in.
    ProjectForMaps,
    /// The same, to save sprites in.
    ProjectForSprites,
    /// The same, to save prefabs or a zone in.
    ProjectForAssets,
    Comparison,
    Capture,
    Export,
    Recording,
}

impl Purpose {
    /// The title, the verb and the advice.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::DataFolder => [
                "Open Data Folder",
                "Open",
                "The folder with the game's archives, which is only read. A project, a server's content folder or a map will do too.",
            ],
            Self::NewProject => [
                "New Project",
                "Create",
                "A folder for your changes. It lies over the art that is open now, which is never written to.",
            ],
            Self::ProjectForMaps => [
                "Save in a New Project",
                "Create",
                "The sample world is never written. This folder gets a copy of it with your changes, and you go on there.",
            ],
            Self::ProjectForAssets => [
                "Save in a New Project",
                "Create",
                "The art that is open is never written. This folder lies over it with your changes, and you go on there.",
            ],
            Self::ProjectForSprites => [
                "Save in a New Project",
                "Create",
                "The art that is open is never written. This folder lies over it with your sprites, and you go on there.",
            ],
            Self::Comparison => [
                "Compare with a Data Folder",
                "Compare",
                "Lists every asset that differs between the art in use and this folder.",
            ],
            Self::Capture => [
                "Open Capture",
                "Open",
                "A pcap or pcapng capture, an Arbiter trace, a recording or a bug report. You can also drop one on the window.",
            ],
            Self::Export => [
                "Export Packets",
                "Export",
                "The extension picks the format: .lrec, .json (Arbiter), .pcap or .pcapng. Passwords are left out.",
            ],
            Self::Recording => [
                "Record to File",
                "Record",
                "A .lrec file that starts with what has happened so far and grows as you play. Passwords are left out.",
            ],
        }
    }
}

pub(super) struct PathForm {
    purpose: Purpose,
    field: PathField,
    survey: Option<Survey>,
}

impl PathForm {
    pub(super) fn new(purpose: Purpose) -> Self {
        let choose = match purpose {
            Purpose::DataFolder
            | Purpose::NewProject
            | Purpose::ProjectForMaps
            | Purpose::ProjectForSprites
            | Purpose::ProjectForAssets
            | Purpose::Comparison => Choose::Folder,
            Purpose::Capture => Choose::File,
            Purpose::Export | Purpose::Recording => Choose::NewFile("packets.lrec".into()),
        };
        Self { purpose, field: PathField::new(choose), survey: None }
    }

    pub(super) fn with_survey(self, kit: &'static dyn GameKit) -> Self {
        Self { survey: Some(Survey::new(kit)), ..self }
    }
}

impl Form for PathForm {
    fn title(&self) -> &'static str {
        self.purpose.words()[0]
    }

    fn verb(&self) -> Option<String> {
        self.field.verb(self.purpose.words()[1])
    }

    fn ui(&mut self, ui: &mut Ui, is_new: bool) -> Result<(), Problem> {
        let shown = self.field.ui(ui, self.purpose.words()[2], is_new);
        self.survey.iter_mut().for_each(|survey| survey.ui(ui, &self.field.path().unwrap_or_default()));
        shown
    }

    fn submit(&mut self, session: &mut Session) -> Result<Option<Tab>, Problem> {
        let mut path = self.field.path()?;
        if matches!(self.purpose, Purpose::Export | Purpose::Recording) {
            if path.extension().is_none() {
                path.set_extension("lrec");
            }
            if Format::named_by(&path)? != Format::Recording && self.purpose == Purpose::Recording {
                return Err(Problem::with_file(&path, "a recording's name ends in .lrec"));
            }
            self.field.confirm_replacing(&path)?;
        }
        match self.purpose {
            Purpose::DataFolder => session.open_path(&path).map(|()| None),
            Purpose::NewProject | Purpose::ProjectForMaps | Purpose::ProjectForSprites => {
                session.new_project(&path).map(|()| None)
            }
            Purpose::ProjectForAssets => session.save_assets_in_new_project(&path).map(|()| None),
            Purpose::Comparison => session.compare_with(&path).map(|()| Some(Tab::Assets)),
            Purpose::Capture => session.open_capture(&path).map(|()| Some(Tab::Packets)),
            Purpose::Export => session.export(&path).map(|()| None),
            Purpose::Recording => session.record(&path).map(|()| None),
        }
    }
}
