//! Opening, saving and closing maps. Neither an install nor the generated sample is ever written.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use lanthorn_assets::store::ASSET_LIMIT;
use lanthorn_assets::{catalogue, files};
use lanthorn_core::geometry::{Point, Size};
use lanthorn_core::problem::Problem;
use lanthorn_core::terrain::MapName;
use lanthorn_edit::{MapDocument, MapModel, Outside, Unsaved, recovery};
use lanthorn_panels::{Command, MapNews, Tab};

use super::{Session, Source};
use crate::project::Project;
use crate::sample::Sample;

/// What the window has yet to do about something that was done to the maps.
pub(crate) enum Errand {
    Show,
    Tell(MapNews),
    /// Nothing says what size this map is.
    AskShape(PathBuf),
}

/// Why a map cannot be saved where it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shelter {
    /// A new project would take it, with all that goes with it.
    Sample,
    Install,
}

/// One file has one name, however it was reached and whether or not it exists yet.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real = path.ancestors().find_map(|known| {
        let mut real = known.canonicalize().ok()?;
        real.extend(path.strip_prefix(known).ok()?);
        Some(real)
    });
    real.unwrap_or(path)
}

impl Session {
    /// Brings the map at `path` to the front. Without a `size`, its template's is used, or else the user is asked.
    pub(crate) fn open_map(&mut self, path: &Path, size: Option<Size>) -> Result<(), Problem> {
        let (path, game) = (absolute(path), Rc::clone(&self.maps.game));
        if let Some(place) = self.maps.place_of(&path) {
            self.maps.front.set(place);
            self.errands.push(Errand::Show);
            return Ok(());
        }
        let bytes = files::read(&path, ASSET_LIMIT)?;
        let stated = size.or_else(|| self.around.problems.ok(self.project.game().kit().map_size(&path)?));
        match (stated.filter(|size| game.read(&bytes, *size).is_ok()), game.likely_sizes(&bytes).as_slice()) {
            (Some(size), _) | (None, &[size]) => self.add_map(MapDocument::open(game, &path, size)?),
            (None, []) => return Err(Problem::with_file(&path, format!("no map is {} bytes long", bytes.len()))),
            (None, _) => self.errands.push(Errand::AskShape(path)),
        }
        Ok(())
    }

    pub(crate) fn open_map_asset(&mut self, asset: &str) -> Result<(), Problem> {
        let roots = Vec::from_iter(self.assets.store().roots().map(Path::to_owned));
        let file = roots.iter().rev().filter_map(|root| catalogue::loose_path(root, asset)).find(|it| it.is_file());
        self.open_map(&file.ok_or_else(|| Problem::warning("is in a pack, so export it first").about(asset))?, None)
    }

    /// The name and the file of each map in the sandbox's content or the project's, or else of the data folders' one.
    pub(crate) fn served_maps(&mut self) -> Vec<(String, PathBuf)> {
        let (atlas, kit) = (self.atlas(), self.project.game().kit());
        let named = |map: &MapName| Some((map.name.clone(), kit.map_file(self.maps.content.as_ref()?, map.id)?));
        let served = Vec::from_iter(atlas.charts.iter().filter_map(|chart| named(&chart.map)));
        if !served.is_empty() {
            return served;
        }
        let topmost = self.assets.store().roots().filter_map(|folder| kit.map_in_data(folder, None)).last();
        Vec::from_iter(topmost.map(|file| (lanthorn_panels::map_name(&file), file)))
    }

    pub(crate) fn open_played_map(&mut self) -> Result<(), Problem> {
        let (state, kit) = (self.feed().world().state(self.view().conn), self.project.game().kit());
        let number = |path: &str| state.as_ref()?.get(path)?.value.to_string().parse::<u32>().ok();
        let id = number("map.id").ok_or_else(|| Problem::warning("no map is being played"))?;
        let downloads = match &self.live.source {
            Source::Server(server) => Some(self.around.home.downloads(&server.address())),
            _ => None,
        };
        let is_on_sandbox = self.live.sandbox().is_some() && self.capture.is_none();
        let served = self.maps.content.as_ref().filter(|_| is_on_sandbox).and_then(|content| kit.map_file(content, id));
        let layers = Vec::from_iter(self.assets.store().roots().map(Path::to_owned));
        let mut folders = downloads.iter().chain(layers.iter().rev());
        let file = served.or_else(|| folders.find_map(|folder| kit.map_in_data(folder, Some(&id.to_string()))));
        let file = file.ok_or_else(|| Problem::warning(format!("no folder that is open has the file of map {id}")))?;
        let size = number("map.width").zip(number("map.height")).map(|(width, height)| Size::new(width, height));
        let tile = number("player.x").zip(number("player.y")).map(|(x, y)| Point::new(x as i32, y as i32));
        self.open_map(&file, size)?;
        self.errands.extend(tile.map(|tile| Errand::Tell(MapNews::LookAt(tile))));
        Ok(())
    }

    /// Nothing is written until it is saved.
    pub(crate) fn new_map(&mut self, path: &Path, size: Size, files: Vec<(PathBuf, Vec<u8>)>) -> Result<(), Problem> {
        let (path, game) = (absolute(path), Rc::clone(&self.maps.game));
        if path.exists() || self.maps.place_of(&path).is_some() {
            return Err(Problem::with_file(&path, "there is a map of that name already"));
        }
        let map = MapModel::new(game.layers(), size)?;
        let mut document = MapDocument::new(game, &path, map)?;
        document.set_files("Add to the server", files)?;
        self.add_map(document);
        Ok(())
    }

    /// Changes the whole of the map in front. The server's template follows its size, in the same step.
    pub(crate) fn replace_map(&mut self, name: &str, map: MapModel) -> Result<(), Problem> {
        let kit = self.project.game().kit();
        let resize = |document: &mut MapDocument| {
            let files = kit.resize_files(document, map.size())?;
            document.begin();
            let done = document.set_map(name, map).and_then(|()| document.set_files(name, files));
            if done.is_ok() {
                document.end()
            } else {
                document.cancel()
            }
            done
        };
        self.maps.with_front(resize).unwrap_or(Ok(()))
    }

    pub(crate) fn shelter_of(&self, path: &Path) -> Option<Shelter> {
        let is_sample = path.starts_with(self.sample_folder());
        match (is_sample, self.project.data.is_empty()) {
            (true, true) => Some(Shelter::Sample),
            _ => (is_sample || self.project.is_in_install(path)).then_some(Shelter::Install),
        }
    }

    /// Saves the map in front, under another name if one is given.
    pub(crate) fn save_map(&mut self, other_name: Option<&Path>) -> Result<(), Problem> {
        let other_name = other_name.map(absolute);
        if let Some(path) = &other_name {
            if self.shelter_of(path).is_some() {
                return Err(Problem::with_file(
                    path,
                    "the install and the sample are never written; choose another folder",
                ));
            }
            if self.maps.place_of(path).is_some_and(|place| place != self.maps.front.get()) {
                return Err(Problem::with_file(path, "is open in another tab"));
            }
        }
        let (sample, folder) = (self.sample_folder(), self.recovery_folder());
        let save = |document: &mut MapDocument| {
            let is_sample = document.unsaved_files().iter().any(|(path, _)| path.starts_with(&sample));
            let rules = self.save_rules(if is_sample { Some(sample) } else { self.project.data.first().cloned() });
            let written = match &other_name {
                Some(path) => document.save_as(path, &rules)?,
                None => document.save(&rules)?,
            };
            self.around.problems.ok(document.keep_for_recovery(&folder));
            Ok::<_, Problem>(written)
        };
        let written = self.maps.with_front(save).transpose()?;
        self.announce_save(written);
        Ok(())
    }

    /// Whatever they have that is not saved is lost.
    pub(crate) fn close_maps(&mut self, is_closed: impl Fn(&MapDocument) -> bool) {
        let (folder, front) = (self.recovery_folder(), self.maps.with_front(|it| it.path().to_owned()));
        let documents = self.maps.documents.get_mut();
        documents.extract_if(.., |it| is_closed(it)).for_each(|mut closed| closed.discard_recovery(&folder));
        let nearest = self.maps.front.get().min(documents.len().saturating_sub(1));
        self.maps.front.set(front.and_then(|path| self.maps.place_of(&path)).unwrap_or(nearest));
    }

    /// Keeps unsaved work for after a crash, and takes in outside changes. Returns a map, and its files, that has both.
    pub(crate) fn tend_maps(&mut self) -> Option<(PathBuf, Vec<PathBuf>)> {
        let (folder, problems, mut conflict) = (self.recovery_folder(), &self.around.problems, None);
        for document in self.maps.documents.get_mut() {
            if let Some(Outside::Conflict(files)) = problems.ok(document.check_outside()) {
                conflict = Some((document.path().to_owned(), files));
            }
            problems.ok(document.keep_for_recovery(&folder));
        }
        conflict
    }

    pub(crate) fn recoverable_maps(&self) -> Vec<Unsaved> {
        let all = recovery::list(&self.recovery_folder()).into_iter().filter_map(|work| self.around.problems.ok(work));
        let is_ours = |map: &Path| {
            self.project.game().kit().title().has(Command::Show(Tab::Map))
                && Project::game_around(map).is_none_or(|game| game == self.project.game())
        };
        all.filter(|work| is_ours(work.path())).collect()
    }

    pub(crate) fn recover_map(&mut self, work: &Unsaved) -> Result<(), Problem> {
        let document = MapDocument::recover(Rc::clone(&self.maps.game), work)?;
        self.close_maps(|open| open.path() == work.path() && !open.is_dirty());
        self.add_map(document);
        Ok(())
    }

    /// Saves the sample's open maps in the project that has just been made from it, and opens them there.
    pub(super) fn carry_maps_into(&mut self, project: &Path) -> Result<(), Problem> {
        let sample = self.sample_folder();
        let moved = |path: &Path| Some(absolute(project).join(path.strip_prefix(&sample).ok()?));
        let mut carried = Vec::new();
        for document in self.maps.documents.get_mut().iter().filter(|_| self.project.data.is_empty()) {
            let Some(path) = moved(document.path()) else { continue };
            for (file, bytes) in document.unsaved_files() {
                moved(&file).zip(bytes).map(|(file, bytes)| files::write(&file, &bytes)).transpose()?;
            }
            carried.push(MapDocument::open(Rc::clone(&self.maps.game), &path, document.map().size())?);
        }
        if !carried.is_empty() {
            let front = self.maps.with_front(|it| moved(it.path())).flatten();
            self.close_maps(|document| document.path().starts_with(&sample));
            self.maps.documents.get_mut().extend(carried);
            self.maps.front.set(front.and_then(|path| self.maps.place_of(&path)).unwrap_or(0));
            self.announce(format!("Saved the maps in {}", project.display()));
        }
        Ok(())
    }

    /// After a project has opened. Maps of the sample, or of an install that has gone, go too.
    pub(super) fn settle_maps(&mut self, last_install: Option<&Path>, has_sandbox: bool) {
        if self.project.data.first().map(PathBuf::as_path) != last_install {
            let gone = last_install.map_or_else(|| self.sample_folder(), absolute);
            self.close_maps(|document| document.path().starts_with(&gone) && !document.is_dirty());
        }
        let served =
            has_sandbox.then(|| crate::workspace::find_content(&self.project, &self.around.home, &|_| {}).ok());
        self.maps.content = served.flatten().or(self.project.content.clone()).as_deref().map(absolute);
        self.maps.overrides = self.edit_folder().ok();
    }

    fn add_map(&mut self, document: MapDocument) {
        let documents = self.maps.documents.get_mut();
        self.maps.front.set(documents.len());
        documents.push(document);
        self.errands.push(Errand::Show);
    }

    pub(super) fn sample_folder(&self) -> PathBuf {
        absolute(Sample::of(self.project.game(), &self.around.home).folder())
    }

    pub(super) fn recovery_folder(&self) -> PathBuf {
        self.around.home.own("recovery")
    }
}
