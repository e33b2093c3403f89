//! How the workbench itself looks.

use egui::{ThemePreference, Ui};

use crate::{Command, Request, Scale, Subject, widgets};

/// What the search finds them by.
pub(super) const WORDS: &str = "Window theme dark light system, zoom text size, game picture scale fit whole pixels";
const ZOOMS: [f32; 7] = [0.75, 0.9, 1.0, 1.1, 1.25, 1.5, 2.0];

pub(super) fn ui(ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
    let before = (ui.options(|options| options.theme_preference), ui.ctx().zoom_factor(), subject.scale);
    let (mut theme, mut zoom, mut scale) = before;
    let themes =
        [(ThemePreference::Dark, "Dark"), (ThemePreference::Light, "Light"), (ThemePreference::System, "System")];
    // Ctrl+Plus and Ctrl+Minus reach sizes between these.
    let zooms = ZOOMS.into_iter().chain((!ZOOMS.contains(&zoom)).then_some(zoom));
    let zooms = Vec::from_iter(zooms.map(|zoom| (zoom, format!("{:.0}%", zoom * 100.0))));
    let zooms = Vec::from_iter(zooms.iter().map(|(zoom, label)| (*zoom, label.as_str())));

    widgets::section(ui, "Window");
    ui.horizontal_wrapped(|ui| {
        ui.label("Theme");
        widgets::choice(ui, "Theme", &mut theme, &themes);
        ui.label("Zoom");
        widgets::choice(ui, "Zoom", &mut zoom, &zooms);
        ui.label("Game");
        widgets::choice(ui, "Game scale", &mut scale, &[(Scale::Fit, "Fit"), (Scale::WholePixels, "Whole pixels")]);
    });
    requests.extend((theme != before.0).then_some(Request::Run(Command::Theme(theme))));
    requests.extend((scale != before.2).then_some(Request::Run(Command::Scale(scale))));
    if zoom != before.1 {
        ui.ctx().set_zoom_factor(zoom);
    }
}
