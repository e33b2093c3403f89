//! Opening the window.

use std::path::PathBuf;

use lanthorn_audio::Mixer;
use lanthorn_core::clock::Clock;
use lanthorn_core::problem::{Problem, Problems};
use lanthorn_panels::PainterKind;

use super::Workbench;
use crate::home::Home;
use crate::project::{PROJECT_FILE, Project};
use crate::session::Then;
use crate::settings::Settings;

pub(super) const SMALLEST: egui::Vec2 = egui::vec2(640.0, 480.0);

/// How the window starts.
#[non_exhaustive]
pub struct Launch {
    /// Where settings are kept.
    pub home: Home,
    /// A project, data folder, capture or map. Without one, the working folder's project or else the sample opens.
    pub path: Option<PathBuf>,
    /// What to use in place of the project's own.
    pub overrides: Project,
    /// The dialect of captures and the sandbox.
    pub dialect: Option<String>,
    /// The painter, where the choice is not to be left to the machine.
    pub painter: Option<PainterKind>,
    /// The clock of the journal and the sandbox, where it is not to be the wall's.
    pub clock: Option<Clock>,
    /// What plays sound, where it is not to be the system's device.
    pub mixer: Option<Mixer>,
    /// The seed of everything that is left to chance.
    pub seed: u64,
    /// Whether the Welcome tab shows to a user who has no layout yet.
    pub greets: bool,
}

impl Launch {
    /// An ordinary start.
    pub fn new(home: Home) -> Self {
        Self {
            home,
            path: None,
            overrides: Project::default(),
            dialect: None,
            painter: None,
            clock: None,
            mixer: None,
            seed: fastrand::u64(..),
            greets: true,
        }
    }

    /// The project to open, and what to do with it.
    pub(super) fn plan(&self) -> Result<(Project, Then), Problem> {
        let of_path = self.path.as_ref().map(|path| Then::of_path(path, self.overrides.game())).transpose()?;
        let (project, then) = of_path.unwrap_or((None, Then::EnterSandbox));
        Ok((project.map_or_else(Project::here, Ok)?.overridden_by(self.overrides.clone()), then))
    }

    /// The one path that would open the same again, if there is one.
    pub(super) fn recent_path(&self) -> Option<PathBuf> {
        match (&self.path, self.overrides.data.as_slice()) {
            (Some(path), _) | (None, [path]) => Some(path.clone()),
            (None, []) => Some(PathBuf::from(PROJECT_FILE)).filter(|path| path.exists()),
            (None, _) => None,
        }
    }
}

/// Opens the window and returns when it is closed.
pub(crate) fn run(launch: Launch) -> Result<(), Problem> {
    // A broken file is reported once the window is there to show it.
    let settings: Settings = launch.home.load(&Problems::default()).unwrap_or_default();
    let size = egui::Vec2::from(settings.window_size).clamp(SMALLEST, egui::Vec2::splat(16_000.0));
    let viewport =
        egui::ViewportBuilder::default().with_app_id("lanthorn").with_inner_size(size).with_min_inner_size(SMALLEST);
    let viewport = icon().into_iter().fold(viewport, egui::ViewportBuilder::with_icon);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = |cc: &eframe::CreationContext<'_>| Ok(Box::new(Workbench::new(cc, launch)?) as Box<dyn eframe::App>);
    eframe::run_native("Lanthorn", options, Box::new(create)).map_err(|error| {
        let advice = "it needs a display and OpenGL 3.3; `lanthorn --help` lists what works without them";
        Problem::error(format!("the window cannot open ({error}); {advice}"))
    })
}

/// It is `app/package/lanthorn.svg`, drawn at 128 pixels.
fn icon() -> Option<egui::IconData> {
    let image = lanthorn_assets::png::decode(include_bytes!("../../package/lanthorn.png")).ok()?.image();
    let rgba = image.pixels().iter().flat_map(|pixel| [pixel.r, pixel.g, pixel.b, pixel.a]).collect();
    Some(egui::IconData { rgba, width: image.size().width, height: image.size().height })
}
