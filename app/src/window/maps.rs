//! What the map editor's commands and requests do.

use std::path::PathBuf;

use lanthorn_core::problem::Problem;
use lanthorn_panels::{MapCommand, MapNews, MapRequest, Preset, Tab};

use super::Workbench;
use super::dialog::{Dialog, MapPurpose, Purpose};
use super::question::{Next, Question};
use super::work::Work;
use crate::session::{Errand, Shelter};

impl Workbench {
    pub(super) fn can_do_to_map(&self, command: MapCommand) -> bool {
        let allows = self.session.maps.with_front(|document| match command {
            MapCommand::Undo => document.done() > 0,
            MapCommand::Redo => document.done() < document.steps().count(),
            _ => true,
        });
        allows.unwrap_or(!command.needs_map())
    }

    pub(super) fn run_map_command(&mut self, command: MapCommand) -> Result<(), Problem> {
        let front = self.session.maps.with_front(|document| document.path().to_owned()).unwrap_or_default();
        if command.needs_map() {
            self.show_map_tab();
        }
        let purpose = match command {
            MapCommand::Open => MapPurpose::Open,
            MapCommand::SaveAs => MapPurpose::SaveAs,
            MapCommand::CompareFile => MapPurpose::Compare,
            MapCommand::Export => MapPurpose::Export,
            MapCommand::ImportTmx => MapPurpose::ImportTmx,
            MapCommand::ImportStamps => MapPurpose::ImportStamps,
            MapCommand::LearnTerrain => MapPurpose::Learn,
            MapCommand::OpenPlayed => return self.session.open_played_map(),
            MapCommand::Save => return self.save_maps(&[front]).map(|_| ()),
            MapCommand::SaveAll => return self.save_maps(&self.session.maps.unsaved()).map(|_| ()),
            MapCommand::Close => return self.grant_map(MapRequest::Close(front)),
            MapCommand::PlayFromHere => {
                self.session.play_from(&front, self.panels.map_aim())?;
                self.dock.reveal(Tab::Game.into());
                self.panels.focus_game();
                return Ok(());
            }
            other => {
                match other {
                    MapCommand::New => self.dialog = Some(Dialog::new_map(&self.session)),
                    MapCommand::Resize => self.dialog = Some(Dialog::resize_map(&self.session)),
                    _ => self.panels.run_in_map(other),
                }
                return Ok(());
            }
        };
        self.dialog = Some(Dialog::map_file(purpose, &self.session));
        Ok(())
    }

    pub(super) fn grant_map(&mut self, request: MapRequest) -> Result<(), Problem> {
        match request {
            MapRequest::Open(path) => self.session.open_map(&path, None)?,
            MapRequest::Reveal(path, tile) => {
                self.session.open_map(&path, None)?;
                self.session.errands.push(Errand::Tell(MapNews::LookAt(tile)));
            }
            MapRequest::OpenAsset(asset) => self.session.open_map_asset(&asset)?,
            MapRequest::New { path, size, files } => self.session.new_map(&path, size, files)?,
            MapRequest::Close(path) if self.session.maps.unsaved().contains(&path) => {
                let work = Work::Map(path);
                self.question = Some(Question::unsaved(vec![work.clone()], Next::Close(work)));
            }
            MapRequest::Close(path) => self.session.close_maps(|document| document.path() == path),
            MapRequest::AddStamp(stamp) => self.session.change_stamps(|all| all.push(stamp))?,
            MapRequest::RemoveStamp(place) => {
                let unwanted = self.session.maps.stamps.get(place).cloned();
                self.session.change_stamps(|all| all.retain(|stamp| Some(stamp) != unwanted.as_ref()))?;
            }
            MapRequest::Favour(set, id) => self.session.favour((set, id))?,
            MapRequest::Fail(problem) => return Err(problem),
        }
        Ok(())
    }

    /// Returns false if one has to go elsewhere, which a dialog then asks about.
    pub(super) fn save_maps(&mut self, paths: &[PathBuf]) -> Result<bool, Problem> {
        let front = self.session.maps.front.get();
        for path in paths {
            let Some(place) = self.session.maps.place_of(path) else { continue };
            self.session.maps.front.set(place);
            self.dialog = match self.session.shelter_of(path) {
                Some(Shelter::Sample) => Some(Dialog::path(Purpose::ProjectForMaps)),
                Some(Shelter::Install) => Some(Dialog::map_file(MapPurpose::SaveElsewhere, &self.session)),
                None => self.session.save_map(None).map(|()| None)?,
            };
            if self.dialog.is_some() {
                return Ok(false);
            }
        }
        self.session.maps.front.set(front);
        Ok(true)
    }

    /// Returns whether `next` has to wait for an answer about unsaved work.
    pub(super) fn asks_before(&mut self, next: Next) -> bool {
        let unsaved = self.unsaved_work();
        let must_ask = !unsaved.is_empty();
        if must_ask {
            self.question = Some(Question::unsaved(unsaved, next));
        }
        must_ask
    }

    pub(super) fn run_map_errands(&mut self) {
        for errand in std::mem::take(&mut self.session.errands) {
            match errand {
                Errand::Show => self.show_map_tab(),
                Errand::Tell(news) => self.panels.tell_map(news),
                Errand::AskShape(path) => self.dialog = Some(Dialog::map_shape(path, &self.session)),
            }
        }
    }

    pub(super) fn show_map_tab(&mut self) {
        self.dock.reveal_editor(Preset::Maps, Tab::Map);
        self.panels.focus_map();
    }
}
