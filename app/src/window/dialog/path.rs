use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::Ui;
use lanthorn_core::problem::Problem;
use lanthorn_panels::{Tab, widgets};
use lanthorn_wire::capture::Format;

use super::Form;
use crate::session::Session;

/// A chooser that says "cancelled" sooner than a person could was never shown.
const TOO_QUICK: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::window) enum Purpose {
    DataFolder,
    Capture,
    Export,
    Recording,
}

/// A path, typed or chosen. Not every desktop has a file chooser, so the field is always there.
pub(super) struct PathForm {
    purpose: Purpose,
    text: String,
    /// The existing file that the user has been told will be replaced.
    may_replace: Option<PathBuf>,
}

impl PathForm {
    pub(super) fn new(purpose: Purpose) -> Self {
        Self { purpose, text: String::new(), may_replace: None }
    }

    /// As a file manager or a shell would have it: perhaps in quotes, perhaps from `~`.
    fn path(&self) -> PathBuf {
        let text = self.text.trim().trim_matches(['"', '\'']);
        let from_home = text.strip_prefix("~/").and_then(|rest| Some(dirs::home_dir()?.join(rest)));
        let path = from_home.unwrap_or_else(|| text.into());
        let is_saved = matches!(self.purpose, Purpose::Export | Purpose::Recording);
        if is_saved && path.extension().is_none() { path.with_extension("lrec") } else { path }
    }

    fn browse(&mut self) -> Result<(), Problem> {
        let (chooser, started) = (rfd::FileDialog::new().set_title(self.title()), Instant::now());
        let extensions = Format::EXTENSIONS.map(|(_, extension)| extension);
        let chosen = match self.purpose {
            Purpose::DataFolder => chooser.pick_folder(),
            Purpose::Capture => chooser.add_filter("Captures", &extensions).add_filter("All files", &["*"]).pick_file(),
            Purpose::Export => chooser.add_filter("Captures", &extensions).set_file_name("packets.lrec").save_file(),
            Purpose::Recording => chooser.add_filter("Recordings", &["lrec"]).set_file_name("session.lrec").save_file(),
        };
        match chosen {
            Some(path) => (self.text, self.may_replace) = (path.display().to_string(), Some(path)),
            None if started.elapsed() < TOO_QUICK => {
                return Err(Problem::warning("this desktop has no file chooser, so type the path"));
            }
            None => {}
        }
        Ok(())
    }

    fn confirm_replacing(&mut self, path: PathBuf) -> Result<PathBuf, Problem> {
        if path.exists() && self.may_replace.replace(path.clone()).as_ref() != Some(&path) {
            return Err(Problem::warning("exists already; press Replace to write over it").about(path.display()));
        }
        Ok(path)
    }
}

impl Form for PathForm {
    fn title(&self) -> &'static str {
        match self.purpose {
            Purpose::DataFolder => "Open Data Folder",
            Purpose::Capture => "Open Capture",
            Purpose::Export => "Export Packets",
            Purpose::Recording => "Record to File",
        }
    }

    fn verb(&self) -> Option<&'static str> {
        Some(match self.purpose {
            Purpose::DataFolder | Purpose::Capture => "Open",
            _ if self.may_replace.as_ref().is_some_and(|path| *path == self.path() && path.exists()) => "Replace",
            Purpose::Export => "Export",
            Purpose::Recording => "Record",
        })
    }

    fn ui(&mut self, ui: &mut Ui, is_new: bool) -> Result<(), Problem> {
        ui.weak(match self.purpose {
            Purpose::DataFolder => "The folder with the game's archives, which is only read. A project, a server's content folder or a map will do too.",
            Purpose::Capture => "A pcap or pcapng capture, an Arbiter trace or a recording. You can also drop one on the window.",
            Purpose::Export => "The extension picks the format: .lrec, .json (Arbiter), .pcap or .pcapng. Passwords are left out.",
            Purpose::Recording => "A .lrec file that starts with what has happened so far and grows as you play. Passwords are left out.",
        });
        let browse = ui.horizontal(|ui| {
            let field = widgets::text_field(ui, &mut self.text, "Path", super::WIDTH - 90.0);
            if is_new {
                field.request_focus();
            }
            ui.button("Browse…").clicked()
        });
        if browse.inner { self.browse() } else { Ok(()) }
    }

    fn submit(&mut self, session: &mut Session) -> Result<Option<Tab>, Problem> {
        if self.text.trim().is_empty() {
            return Err(Problem::warning("type a path, or press Browse"));
        }
        let path = self.path();
        match self.purpose {
            Purpose::DataFolder => session.open_path(&path).map(|()| None),
            Purpose::Capture => session.open_capture(&path).map(|()| Some(Tab::Packets)),
            Purpose::Export => session.export(&self.confirm_replacing(path)?).map(|()| None),
            Purpose::Recording if Format::named_by(&path).ok() != Some(Format::Recording) => {
                Err(Problem::with_file(&path, "a recording's name ends in .lrec"))
            }
            Purpose::Recording => session.record(&self.confirm_replacing(path)?).map(|()| None),
        }
    }
}
