//! Faults that other tools have shipped, where no test of the part itself rules them out.

mod data;
mod hands;
mod mock;
mod servers;

use std::path::Path;

use dark_ages_protocol::server::{DialogPage, DisplayDialog, Speaker};
use dark_ages_protocol::types::{DialogType, EntityType};
use tempfile::{TempDir, tempdir};

use crate::support::{Window, in_still_project, lanthorn};

/// A project whose install is the sample.
fn fork() -> TempDir {
    let folder = tempdir().unwrap();
    lanthorn(folder.path(), &["new", ".", "--data", in_still_project("data").to_str().unwrap()]).succeeded();
    folder
}

fn window_on(project: &Path) -> Window {
    let mut window = Window::start(project, |launch| {
        (launch.path, launch.overrides.content) = (Some(project.to_owned()), Some(in_still_project("content")));
    });
    window.wait_for_world();
    window
}

fn dialog() -> DisplayDialog {
    let speaker = Speaker { entity_type: EntityType::Creature, source_id: 900, sprite: 1, ..Speaker::default() };
    let (name, text) = ("Tansy".into(), "Mind the step.".into());
    let page = DialogPage { speaker, pursuit_id: 3, dialog_id: 20, name, text, ..DialogPage::default() };
    DisplayDialog { dialog_type: DialogType::Normal, page: Some(page) }
}
