//! Changes to the project's own folder. The install is never written, and whatever is replaced leaves a backup.

use std::fs;
use std::path::{Path, PathBuf};

use lanthorn_assets::catalogue::{self, Catalogue, TableEdit};
use lanthorn_assets::files::{self, io_problem};
use lanthorn_assets::repaint;
use lanthorn_assets::store::{Access, REMOVED};
use lanthorn_core::problem::Problem;
use lanthorn_edit::SaveRules;
use lanthorn_panels::Edit;

use super::{Done, Session};
use crate::job::Job;
use crate::project::Project;
use crate::workspace;

/// Inside the project's folder. It is hidden, so it is no part of the layer.
const BACKUPS: &str = ".backup";

impl Session {
    pub(crate) fn catalogue(&self) -> &'static dyn Catalogue {
        self.project.game().kit().catalogue()
    }

    /// The topmost folder, unless that is the first one, which is the install.
    pub(crate) fn edit_layer(&self) -> Option<usize> {
        let store = self.assets.store();
        store.layers().enumerate().skip(1).filter(|(_, layer)| !layer.is_pack).map(|(number, _)| number).last()
    }

    pub(crate) fn edit_folder(&self) -> Result<PathBuf, Problem> {
        let store = self.assets.store();
        match self.edit_layer().and_then(|number| store.layers().nth(number)) {
            Some(layer) if layer.is_enabled => Ok(layer.root.to_owned()),
            Some(layer) => {
                Err(Problem::warning("changes go to this layer, so switch it on first").about(layer.root.display()))
            }
            None => {
                Err(Problem::warning("changes go to a project, never to the install: make one with File > New Project"))
            }
        }
    }

    /// A save may write anywhere but in `install`, and in the layers over that.
    pub(super) fn save_rules(&self, install: Option<PathBuf>) -> SaveRules {
        let layers = self.project.data.iter().skip(1).cloned().collect();
        SaveRules { install, layers, backups: self.around.home.own("backups") }
    }

    /// A warning, if `path` is in the install.
    pub(crate) fn check_outside_install(&self, path: &Path) -> Result<(), Problem> {
        if self.project.is_in_install(path) {
            Err(Problem::warning("is part of the install").about(path.display()))
        } else {
            Ok(())
        }
    }

    pub(crate) fn edit_table(&mut self, path: &str, edit: &TableEdit) -> Result<(), Problem> {
        let before = self.assets.store().read(path)?;
        let bytes = self.catalogue().edit_table(path, &before, edit).map_err(|problem| problem.about(path))?;
        self.edit(&Edit::Write { path: path.to_owned(), bytes })
    }

    /// The store's watcher then sees the change, as it would anyone's.
    pub(crate) fn edit(&mut self, edit: &Edit) -> Result<(), Problem> {
        let folder = Folder(self.edit_folder()?);
        let done = match edit {
            Edit::Write { path, bytes } => format!("Saved {}", folder.write(path, bytes)?.display()),
            Edit::Rename { from, to } => {
                if self.assets.store().contains(to) {
                    return Err(Problem::error("an asset has that name already").about(to));
                }
                folder.write(to, &self.assets.store().read(from)?)?;
                folder.move_pictures(from, to)?;
                self.remove(&folder, from)?;
                format!("Renamed {from} to {to}")
            }
            Edit::Remove { path } => format!("Removed {path}. {}", self.remove(&folder, path)?),
            Edit::Revert { path } => {
                folder.set_aside(path)?;
                format!("Reverted {path}. The project's version is in {}", folder.0.join(BACKUPS).display())
            }
        };
        self.announce(done);
        Ok(())
    }

    /// Starts to make a project in `folder` over the art that is open, and then opens it.
    pub(crate) fn new_project(&mut self, folder: &Path) -> Result<(), Problem> {
        let (folder, project) = (folder.to_owned(), self.project.clone());
        self.job = Some(Job::start("Making the project", move |progress| {
            project.create(&folder, progress).map(|()| Done::Created(folder))
        }));
        Ok(())
    }

    /// Starts to find what differs between the art that is open and the data folder at `root`.
    pub(crate) fn compare_with(&mut self, root: &Path) -> Result<(), Problem> {
        let other = Project { game: self.project.game, ..self.project.game().kit().project_of_folder(root) };
        let (root, ours, home, problems) =
            (root.to_owned(), self.project.clone(), self.around.home.clone(), self.around.problems.clone());
        self.job = Some(Job::start("Comparing the folders", move |progress| {
            let [ours, store] = [&ours, &other]
                .map(|project| workspace::open_store(project, &home, Access::Watched, &problems, progress));
            let store = store?;
            Ok(Done::Compared { root, differences: catalogue::differences(&ours?, &store)?, store: store.into() })
        }));
        Ok(())
    }

    /// Returns how to get it back.
    fn remove(&self, folder: &Folder, path: &str) -> Result<String, Problem> {
        folder.set_aside(path)?;
        let beneath = self.edit_layer().and_then(|layer| layer.checked_sub(1));
        if self.assets.store().read_below(path, 0..0, beneath).is_err() {
            return Ok(format!("It is kept in {}", folder.0.join(BACKUPS).display()));
        }
        let marker = folder.file_for(&format!("{path}{REMOVED}"))?;
        files::write(&marker, &[])?;
        Ok(format!("Deleting {} brings it back", marker.display()))
    }
}

/// The layer that edits go to.
struct Folder(PathBuf);

impl Folder {
    fn file_for(&self, path: &str) -> Result<PathBuf, Problem> {
        catalogue::loose_path(&self.0, path).ok_or_else(|| Problem::error("its name is not a plain path").about(path))
    }

    fn write(&self, path: &str, bytes: &[u8]) -> Result<PathBuf, Problem> {
        let file = self.file_for(path)?;
        if file.is_file() {
            files::write(&self.backup_of(&file), &files::read(&file, lanthorn_assets::store::ASSET_LIMIT)?)?;
        }
        // Pictures and markers would hide the new file.
        for other in self.versions_of(path)?.iter().filter(|other| **other != file || other.is_dir()) {
            self.retire(other)?;
        }
        files::write(&file, bytes).map(|()| file)
    }

    /// Moves all that this folder has of an asset to the backups.
    fn set_aside(&self, path: &str) -> Result<(), Problem> {
        self.versions_of(path)?.iter().try_for_each(|version| self.retire(version))
    }

    /// Lets a renamed asset keep the picture file that is painted over it.
    fn move_pictures(&self, from: &str, to: &str) -> Result<(), Problem> {
        let (own, target) = (self.file_for(from)?, self.file_for(to)?);
        for picture in self.versions_of(from)?.into_iter().filter(|version| *version != own && version.is_file()) {
            let moved = target.with_added_extension(picture.extension().unwrap_or_default());
            fs::rename(&picture, &moved).map_err(|error| io_problem(&picture, &error))?;
        }
        Ok(())
    }

    /// The asset's file or folder of frames, the pictures over it, and its marker.
    fn versions_of(&self, path: &str) -> Result<Vec<PathBuf>, Problem> {
        let file = self.file_for(path)?;
        let lower_name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let (name, mut beside) = (lower_name(&file), files::list(file.parent().unwrap_or(&file)).unwrap_or_default());
        beside.retain(|other| {
            let other = lower_name(other);
            other == name
                || other.strip_suffix(REMOVED) == Some(&name)
                || repaint::target_of(&other).is_some_and(|(target, _)| target == name)
        });
        Ok(beside)
    }

    fn retire(&self, version: &Path) -> Result<(), Problem> {
        let backup = self.backup_of(version);
        let moved = fs::create_dir_all(backup.parent().unwrap_or(&backup)).and_then(|()| fs::rename(version, &backup));
        moved.map_err(|error| io_problem(version, &error))
    }

    /// The first numbered name that is free, so that no backup replaces another.
    fn backup_of(&self, file: &Path) -> PathBuf {
        let place = self.0.join(BACKUPS).join(file.strip_prefix(&self.0).unwrap_or(file));
        (1..)
            .map(|number: u32| place.with_added_extension(number.to_string()))
            .find(|backup| !backup.exists())
            .unwrap_or(place)
    }
}
