//! Keeps the list of what was opened, and opens one of those again.

use std::path::{Path, PathBuf};

use lanthorn_core::problem::Problem;
use lanthorn_panels::Recent;

use super::{Session, Then, absolute};
use crate::games::GameId;
use crate::project::{PROJECT_FILE, Project};
use crate::recent::RecentFile;

impl Session {
    /// Has `path` listed if the job that has just been started opens it.
    pub(crate) fn remember_once_open(&mut self, path: &Path) {
        let path = absolute(path);
        let folder = path.parent().filter(|_| path.ends_with(PROJECT_FILE));
        // The list is text, which cannot hold every path.
        self.opening = Some(folder.unwrap_or(&path).to_owned()).filter(|path| path.to_str().is_some());
    }

    pub(crate) fn reopen(&mut self, Recent { path, title }: &Recent) -> Result<(), Problem> {
        let game = GameId::titled(*title);
        if game == self.project.game() {
            return self.open_path(path);
        }
        // A capture does not say which game it is of.
        let (project, then) = Then::of_path(path, game)?;
        self.open(project.unwrap_or(Project { game: Some(game), ..Project::default() }), then);
        self.remember_once_open(path);
        Ok(())
    }

    pub(crate) fn forget(&mut self, path: &Path) {
        self.change_recent(|all| all.without(path));
    }

    pub(super) fn remember(&mut self, path: PathBuf) {
        let game = self.project.game();
        self.change_recent(|all| all.with(path, game));
    }

    fn change_recent(&mut self, change: impl FnOnce(RecentFile) -> RecentFile) {
        let saved = self.around.home.update(|stored: Option<RecentFile>| change(stored.unwrap_or_default()));
        self.around.problems.ok(saved).into_iter().for_each(|saved| self.recent = saved.list());
    }
}

impl Then {
    /// The project that `path` stands for, unless it is a capture, and what to do once that is open.
    pub(crate) fn of_path(path: &Path, game: GameId) -> Result<(Option<Project>, Self), Problem> {
        if let Some(project) = Project::around_asset(path, game)? {
            return Ok((Some(project), Self::ShowAsset(path.to_owned())));
        }
        let project = Project::at(path, game)?;
        let then = if project.is_some() { Self::EnterSandbox } else { Self::ShowCapture(path.to_owned()) };
        Ok((project, then))
    }
}
