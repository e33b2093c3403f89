//! Edits of fixtures.

use camelot::client::edit::{self, NewFile};
use camelot::client::{FixtureKey, Land, Picked};
use camelot::formats::fixtures::Fixture;
use camelot::place::RegionPoint;
use egui::{DragValue, Ui};
use lanthorn_core::problem::Problem;

use super::sources::Stage;
use super::{SourcesTab, ZoneCommand};
use crate::theme::icon;
use crate::widgets::{self, named};
use crate::{Request, editor};

const DELETE: &str = "Delete fixture";
/// How far east a copy is put, in game units.
const COPY_OFFSET: f32 = 120.0;

impl Stage<'_> {
    pub(super) fn land(self) -> Land {
        self.scenes.land(self.subject.world, self.view).unwrap_or_default()
    }

    pub(super) fn fixture(self, key: &FixtureKey) -> Option<Fixture> {
        edit::fixture(&self.land(), key)
    }
}

/// `fixture` at another place on the map, and as far over the terrain as it was.
pub(super) fn moved(land: &Land, fixture: &Fixture, to: RegionPoint) -> Fixture {
    let rise = land.height(to.on_map()).zip(land.height(fixture.at.on_map())).map_or(0.0, |(new, old)| new - old);
    Fixture { at: RegionPoint::over(to.on_map().round(), (fixture.at.z + rise).round()), ..fixture.clone() }
}

impl SourcesTab {
    pub(super) fn apply(&mut self, stage: Stage<'_>, name: &str, files: Result<Vec<NewFile>, Problem>) {
        self.refusal = files.and_then(|files| stage.subject.zone.edit(stage.subject.assets, name, files)).err();
    }

    pub(super) fn change(&mut self, stage: Stage<'_>, name: &str, key: &FixtureKey, fixture: &Fixture) {
        if stage.fixture(key).as_ref() != Some(fixture) {
            self.apply(stage, name, edit::change(stage.subject.assets, key, fixture).map(|file| vec![file]));
        }
    }

    pub(super) fn add(&mut self, stage: Stage<'_>, name: &str, fixture: &Fixture) {
        let added = edit::add(stage.subject.assets, &stage.land(), fixture);
        self.picked = added.as_ref().ok().map(|(_, key)| Picked::Fixture(key.clone()));
        self.apply(stage, name, added.map(|(file, _)| vec![file]));
    }

    pub(super) fn duplicate(&mut self, stage: Stage<'_>) {
        if let Some(Picked::Fixture(key)) = &self.picked
            && let Some(fixture) = stage.fixture(key)
        {
            let beside = RegionPoint { x: fixture.at.x + COPY_OFFSET, ..fixture.at };
            self.add(stage, "Duplicate fixture", &moved(&stage.land(), &fixture, beside));
        }
    }

    pub(super) fn delete(&mut self, stage: Stage<'_>) {
        if let Some(Picked::Fixture(key)) = self.picked.take() {
            self.apply(stage, DELETE, edit::remove(stage.subject.assets, &key).map(|file| vec![file]));
        }
    }

    /// Undoes or redoes one step.
    pub(super) fn travel(&mut self, Stage { subject, .. }: Stage<'_>, steps: isize) {
        let moves_lines = subject.zone.with(subject.assets, |document| {
            let (done, wanted) = (document.done(), document.done().saturating_add_signed(steps));
            document.go_to(wanted);
            document.steps().nth(done.min(wanted)) == Some(DELETE)
        });
        // A fixture is known by its line, which is another's after that.
        self.picked.take_if(|picked| matches!(picked, Picked::Fixture(_)) && moves_lines == Some(true));
    }

    pub(super) fn fixture_form(
        &mut self,
        ui: &mut Ui,
        stage: Stage<'_>,
        key: &FixtureKey,
        requests: &mut Vec<Request>,
    ) {
        let Some(mut fixture) = stage.fixture(key) else { return };
        ui.horizontal_wrapped(|ui| {
            let (Fixture { at, angle, scale, .. }, mut is_changed) = (&mut fixture, false);
            let fields = [
                ("x", &mut at.x, 2.0),
                ("y", &mut at.y, 2.0),
                ("z", &mut at.z, 1.0),
                ("angle", angle, 1.0),
                ("scale", scale, 0.01),
            ];
            for (name, value, speed) in fields {
                let range = if name == "scale" { 0.05..=100.0 } else { -1e7..=1e7 };
                let field =
                    DragValue::new(value).speed(speed).range(range).clamp_existing_to_range(false).max_decimals(2);
                is_changed |= named(ui.add(field.prefix(format!("{name} "))), &format!("Fixture {name}")).changed();
            }
            let ground = stage.land().height(at.on_map()).map(f32::round);
            if widgets::icon_button(ui, icon::ANCHOR, "Put it on the ground").clicked() {
                (at.z, is_changed) = (ground.unwrap_or(at.z), true);
            }
            editor::command_button(ui, icon::FRAME, ZoneCommand::Duplicate, true, requests);
            editor::command_button(ui, icon::TRASH, ZoneCommand::Delete, true, requests);
            if is_changed {
                self.change(stage, "Change fixture", key, &fixture);
            }
        });
    }
}
