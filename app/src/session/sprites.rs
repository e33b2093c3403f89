//! Opening, saving and closing sprites. They are saved into the project, never into an install or the sample.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use lanthorn_assets::catalogue::{Key, key_of_file};
use lanthorn_assets::files;
use lanthorn_core::geometry::Size;
use lanthorn_core::problem::Problem;
use lanthorn_edit::sprite::{self, Origin, Rescued, SpriteDocument};
use lanthorn_panels::{Command, Tab};

use super::{Session, absolute};
use crate::project::OVERRIDES;

/// What the window has yet to do about something that was done to the sprites.
pub(crate) enum SpriteErrand {
    Show,
    /// Ask how this picture is to go into the sprite in front.
    Import(PathBuf),
}

impl Session {
    /// Brings the asset at `key` to the front.
    pub(crate) fn open_sprite(&mut self, key: &Key) -> Result<(), Problem> {
        let holder = |document: &SpriteDocument| Some((document.origin().clone(), document.find(key)?));
        match self.sprites.documents.get_mut().iter().find_map(holder) {
            Some((origin, sheet)) => self.reveal_sprite(&origin, sheet, key.frame),
            None => self.add_sprite(SpriteDocument::open(Rc::clone(&self.sprites.game), &self.sprite_home(), key)?),
        }
        Ok(())
    }

    /// `path` is an asset's, or a file's. A file of the data folders is opened as the asset that it is.
    pub(crate) fn open_sprite_path(&mut self, path: &Path) -> Result<(), Problem> {
        let (store, named) = (self.assets.store(), Key::new(&path.to_string_lossy()));
        let key = match path.exists() {
            true => key_of_file(self.catalogue(), &store, path),
            false => store.contains(&named.path).then_some(named),
        };
        drop(store);
        let game = Rc::clone(&self.sprites.game);
        match key.filter(|key| game.can_edit(&key.path)) {
            Some(key) => self.open_sprite(&key),
            None if !SpriteDocument::can_open_file(game.as_ref(), path) => {
                Err(Problem::with_file(path, "cannot be edited where it is; start a sprite and import it"))
            }
            None => SpriteDocument::open_file(game, &self.sprite_home(), &absolute(path)).map(|it| self.add_sprite(it)),
        }
    }

    /// Nothing is written until it is saved.
    pub(crate) fn new_sprite(&mut self, template: &str, id: u32) -> Result<(), Problem> {
        let made = SpriteDocument::create(Rc::clone(&self.sprites.game), &self.sprite_home(), template, id);
        made.map(|document| self.add_sprite(document))
    }

    pub(crate) fn new_picture(&mut self, file: &Path, size: Size) -> Result<(), Problem> {
        self.check_outside_install(file)?;
        let made =
            SpriteDocument::create_file(Rc::clone(&self.sprites.game), &self.sprite_home(), &absolute(file), size);
        made.map(|document| self.add_sprite(document))
    }

    pub(crate) fn show_sprite(&mut self, origin: &Origin) {
        self.sprites.front.set(self.sprites.place_of(origin).unwrap_or(0));
        self.sprite_errands.push(SpriteErrand::Show);
    }

    pub(crate) fn reveal_sprite(&mut self, origin: &Origin, sheet: usize, frame: Option<usize>) {
        let count = self.sprites.with(origin, |document| {
            document.turn_to(sheet);
            document.sprite().frames.len()
        });
        self.sprites.frame_to_show.set(frame.filter(|frame| Some(*frame) < count));
        self.show_sprite(origin);
    }

    /// Whether it has files that only a project could take.
    pub(crate) fn sprite_needs_project(&self, origin: &Origin) -> Result<bool, Problem> {
        let files = self.sprites.with(origin, |document| document.unsaved_files()).transpose()?.unwrap_or_default();
        Ok(files.iter().any(|(file, _)| file.starts_with(self.nowhere())) && !matches!(origin, Origin::File(_)))
    }

    pub(crate) fn save_sprite(&mut self, origin: &Origin) -> Result<(), Problem> {
        let rules = self.save_rules(Some(self.project.data.first().cloned().unwrap_or_else(|| self.sample_folder())));
        let save = |document: &mut SpriteDocument| {
            let written = document.save(&rules)?;
            self.around.problems.ok(document.keep_for_recovery(&self.recovery_folder()));
            Ok::<_, Problem>(written)
        };
        let written = self.sprites.with(origin, save).transpose()?;
        self.announce_save(written);
        Ok(())
    }

    /// Whatever they have that is not saved is lost.
    pub(crate) fn close_sprites(&mut self, is_closed: impl Fn(&SpriteDocument) -> bool) {
        let (folder, front) = (self.recovery_folder(), self.sprites.with_front(|it| it.origin().clone()));
        let documents = self.sprites.documents.get_mut();
        documents.extract_if(.., |it| is_closed(it)).for_each(|mut closed| closed.discard_recovery(&folder));
        let nearest = self.sprites.front.get().min(documents.len().saturating_sub(1));
        self.sprites.front.set(front.and_then(|origin| self.sprites.place_of(&origin)).unwrap_or(nearest));
        self.lint_sprites();
    }

    /// Work in another project waits until that is open.
    pub(crate) fn recoverable_sprites(&self) -> Vec<Rescued> {
        let (home, has_editor) =
            (self.sprite_home(), self.project.game().kit().title().has(Command::Show(Tab::Sprite)));
        let is_elsewhere =
            |work: &Rescued| work.home() != home && work.home().exists() && !matches!(work.origin(), Origin::File(_));
        let all = sprite::rescued(&self.recovery_folder()).into_iter().filter_map(|work| self.around.problems.ok(work));
        all.filter(|work| has_editor && !is_elsewhere(work)).collect()
    }

    pub(crate) fn recover_sprite(&mut self, work: &Rescued) -> Result<(), Problem> {
        // A linked sprite has been opened already, perhaps at another of its sheets.
        self.close_sprites(|open| holds(open, work.origin()));
        SpriteDocument::recover(Rc::clone(&self.sprites.game), work).map(|document| self.add_sprite(document))
    }

    /// Saves the sprites that had no project in the one that has just been made. They open again with it.
    pub(super) fn carry_sprites_into(&mut self, project: &Path) -> Result<(), Problem> {
        let (nowhere, home) = (self.nowhere(), files::join_any_case(project, OVERRIDES));
        for document in self.sprites.documents.get_mut().iter().filter(|it| it.home() == nowhere && it.key().is_some())
        {
            for (file, bytes) in document.unsaved_files()? {
                let moved = file.strip_prefix(&nowhere).ok().map(|rest| home.join(rest));
                moved.zip(bytes).map(|(file, bytes)| files::write(&file, &bytes)).transpose()?;
            }
            self.sprite_care.carried.push(document.origin().clone());
        }
        Ok(())
    }

    /// After a project has opened. The assets of the last one go, and those that follow a file come.
    pub(super) fn settle_sprites(&mut self) {
        let (home, carried) = (self.sprite_home(), std::mem::take(&mut self.sprite_care.carried));
        let (place, art) = (self.sprites.front.get(), (self.project.data.clone(), home.clone()));
        if self.sprite_care.art.replace(art.clone()) == Some(art) {
            return;
        }
        self.close_sprites(|it| carried.contains(it.origin()) || it.key().is_some() && !it.is_dirty());
        for origin in carried.iter().chain(&sprite::linked(&home)) {
            if !self.sprites.documents.get_mut().iter().any(|open| holds(open, origin)) {
                let opened = SpriteDocument::reopen(Rc::clone(&self.sprites.game), &home, origin);
                self.sprites.documents.get_mut().extend(self.around.problems.ok(opened));
            }
        }
        self.sprites.front.set(place.min(self.sprites.documents.get_mut().len().saturating_sub(1)));
        if !carried.is_empty() {
            self.announce(format!("Saved the sprites in {}", home.display()));
        }
    }

    fn add_sprite(&mut self, document: SpriteDocument) {
        let origin = document.origin().clone();
        if self.sprites.place_of(&origin).is_none() {
            self.sprites.documents.get_mut().push(document);
        }
        self.show_sprite(&origin);
    }

    fn sprite_home(&self) -> PathBuf {
        let store = self.assets.store();
        let layer = self.edit_layer().and_then(|number| store.layers().nth(number));
        layer.map_or_else(|| self.nowhere(), |layer| absolute(layer.root))
    }

    /// The home of sprites while there is no project. It gets no asset, only the notes on a file that stands alone.
    fn nowhere(&self) -> PathBuf {
        absolute(&self.around.home.own("sprites").join(OVERRIDES))
    }
}

fn holds(document: &SpriteDocument, origin: &Origin) -> bool {
    match origin {
        Origin::Asset { path, frame } => document.find(&Key { frame: *frame, ..Key::new(path) }).is_some(),
        Origin::File(_) => document.origin() == origin,
    }
}
