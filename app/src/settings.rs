//! `settings.ron`: how the user likes the window.

use egui::ThemePreference;
use lanthorn_assets::files::Versioned;
use lanthorn_core::preference::Preferences;
use lanthorn_panels::{SavedFilter, Scale, Shortcuts};
use serde::{Deserialize, Serialize};

use crate::home::Stored;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    #[serde(serialize_with = "current_version")]
    version: u32,
    pub theme: Theme,
    pub scale: Scale,
    /// Of the whole window, over the display's own scale.
    pub zoom: f32,
    /// In points.
    pub window_size: (f32, f32),
    pub filters: Vec<SavedFilter>,
    pub preferences: Preferences,
    pub shortcuts: Shortcuts,
}

/// An older file gains the newer fields when it is saved.
fn current_version<S: serde::Serializer>(_: &u32, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u32(Settings::VERSION)
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            theme: Theme::Dark,
            scale: Scale::Fit,
            zoom: 1.0,
            window_size: (1440.0, 900.0),
            filters: Vec::new(),
            preferences: Preferences::default(),
            shortcuts: Shortcuts::default(),
        }
    }
}

impl Versioned for Settings {
    const VERSION: u32 = 2;
}

impl Stored for Settings {
    const FILE_NAME: &str = "settings.ron";
}

/// Our own type, so that the file does not depend on egui's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Theme {
    Dark,
    Light,
    System,
}

impl From<Theme> for ThemePreference {
    fn from(theme: Theme) -> Self {
        match theme {
            Theme::Dark => Self::Dark,
            Theme::Light => Self::Light,
            Theme::System => Self::System,
        }
    }
}

impl From<ThemePreference> for Theme {
    fn from(preference: ThemePreference) -> Self {
        match preference {
            ThemePreference::Dark => Self::Dark,
            ThemePreference::Light => Self::Light,
            ThemePreference::System => Self::System,
        }
    }
}
