//! What the sprite editor's commands and requests do.

use std::path::Path;

use lanthorn_assets::interchange::PictureFormat;
use lanthorn_core::problem::Problem;
use lanthorn_edit::sprite::{Origin, SpriteDocument};
use lanthorn_panels::{Preset, SpriteCommand, SpriteRequest, Tab};

use super::Workbench;
use super::dialog::{Dialog, Purpose};
use super::question::{Next, Question};
use super::work::Work;
use crate::session::SpriteErrand;

impl Workbench {
    pub(super) fn can_do_to_sprite(&self, command: SpriteCommand) -> bool {
        let sprites = &self.session.sprites;
        command.applies_to(sprites.documents.borrow().get(sprites.front.get()))
    }

    pub(super) fn run_sprite_command(&mut self, command: SpriteCommand) -> Result<(), Problem> {
        match (command, self.session.sprites.with_front(|document| document.origin().clone())) {
            (SpriteCommand::New, _) => self.dialog = Some(Dialog::new_sprite(&self.session)),
            (SpriteCommand::Open, _) => self.dialog = Some(Dialog::open_sprite()),
            (_, None) => {}
            (SpriteCommand::Import, _) => self.dialog = Some(Dialog::import_sprite(&self.session, None)),
            (SpriteCommand::Export, _) => self.dialog = Some(Dialog::export_sprite(&self.session)),
            (SpriteCommand::Close, Some(front)) => self.grant_sprite(SpriteRequest::Close(front))?,
            (SpriteCommand::Save, Some(front)) => _ = self.save_sprite(&front)?,
            (SpriteCommand::SaveAll, _) => {
                for work in self.unsaved_sprites() {
                    self.save_work(&work)?;
                }
            }
            (other, _) => {
                self.show_sprite_tab();
                self.panels.run_in_sprite(other);
            }
        }
        Ok(())
    }

    pub(super) fn grant_sprite(&mut self, request: SpriteRequest) -> Result<(), Problem> {
        match request {
            SpriteRequest::Open(key) => self.session.open_sprite(&key)?,
            SpriteRequest::Show(origin) => self.session.show_sprite(&origin),
            SpriteRequest::Reveal(origin, sheet, frame) => self.session.reveal_sprite(&origin, sheet, frame),
            SpriteRequest::Close(origin) => match self.session.sprites.with(&origin, |it| (it.is_dirty(), work_of(it)))
            {
                Some((true, work)) => self.question = Some(Question::unsaved(vec![work.clone()], Next::Close(work))),
                _ => self.session.close_sprites(|document| *document.origin() == origin),
            },
        }
        Ok(())
    }

    pub(super) fn unsaved_sprites(&self) -> Vec<Work> {
        self.session.sprites.documents.borrow().iter().filter(|it| it.is_dirty()).map(work_of).collect()
    }

    /// Returns false if it needs a project first, which a dialog then asks for.
    pub(super) fn save_sprite(&mut self, origin: &Origin) -> Result<bool, Problem> {
        if self.session.sprite_needs_project(origin)? {
            self.dialog = Some(Dialog::path(Purpose::ProjectForSprites));
            return Ok(false);
        }
        self.session.save_sprite(origin)?;
        Ok(true)
    }

    /// A picture goes into the sprite in front, and anything else is opened. Returns whether it was the editor's.
    pub(super) fn drop_on_sprite_tab(&mut self, path: &Path) -> bool {
        let (sprites, is_picture) = (&self.session.sprites, PictureFormat::of(&path.to_string_lossy()).is_some());
        if !self.dock.is_showing(Tab::Sprite) {
            return false;
        } else if is_picture && !sprites.documents.borrow().is_empty() {
            self.session.sprite_errands.push(SpriteErrand::Import(path.to_owned()));
        } else if is_picture || SpriteDocument::can_open_file(sprites.game.as_ref(), path) {
            self.session.open_sprite_path(path).unwrap_or_else(|problem| self.refuse(problem));
        } else {
            return false;
        }
        true
    }

    pub(super) fn run_sprite_errands(&mut self) {
        for errand in std::mem::take(&mut self.session.sprite_errands) {
            match errand {
                SpriteErrand::Show => self.show_sprite_tab(),
                SpriteErrand::Import(path) => self.dialog = Some(Dialog::import_sprite(&self.session, Some(&path))),
            }
        }
    }

    pub(super) fn show_sprite_tab(&mut self) {
        self.dock.reveal_editor(Preset::Sprites, Tab::Sprite);
        self.panels.focus_sprite();
    }
}

pub(super) fn work_of(document: &SpriteDocument) -> Work {
    Work::Sprite { origin: document.origin().clone(), name: document.name() }
}
