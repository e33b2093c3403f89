//! Opening projects and captures on another thread, and taking them in.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::{Difference, Key, key_of_file};
use lanthorn_assets::store::{Access, Store};
use lanthorn_core::clock::Clock;
use lanthorn_core::problem::{Problem, Problems};
use lanthorn_panels::{Comparison, OpenMaps, OpenSprites};

use super::connecting::Entrance;
use super::{Feed, Live, Session, Source, Surroundings};
use crate::games::{GameId, RunningSandbox, SandboxPlan};
use crate::job::Job;
use crate::project::Project;
use crate::workspace;

/// What a job hands back.
pub(super) enum Done {
    Opened {
        project: Box<Project>,
        store: Box<Store>,
        sandbox: Option<(RunningSandbox, Entrance)>,
        capture: Option<Box<Feed>>,
        asset: Option<Key>,
    },
    Loaded(Box<Feed>),
    Saved(PathBuf),
    Created(PathBuf),
    Compared {
        root: PathBuf,
        store: Box<Store>,
        differences: Vec<Difference>,
    },
}

/// What to do once a project's art is open.
pub(crate) enum Then {
    Nothing,
    EnterSandbox,
    /// Stops at the game's own login screens.
    ReachSandbox,
    ShowCapture(PathBuf),
    /// Enters the sandbox too.
    ShowAsset(PathBuf),
}

impl Session {
    /// Starts to open `project`. If that fails, what is open now stays so.
    pub(crate) fn open(&mut self, project: Project, then: Then) {
        let Surroundings { home, problems, dialect, seed, .. } = &self.around;
        let dialect = if project.game() == self.project.game() { dialect.clone() } else { String::new() };
        let (home, problems, seed, clock) = (home.clone(), problems.clone(), *seed, self.fresh_clock());
        self.opening = None;
        let what = if project.data.is_empty() { "Preparing the sample world" } else { "Opening the data folder" };
        self.job = Some(Job::start(what, move |progress| {
            let store = workspace::open_store(&project, &home, Access::Watched, &problems, progress)?;
            let (mut sandbox, mut capture, kit) = (None, None, project.game().kit());
            let asset =
                if let Then::ShowAsset(file) = &then { key_of_file(kit.catalogue(), &store, file) } else { None };
            let entrance = if let Then::ReachSandbox = then { Entrance::Screens } else { Entrance::Straight };
            match then {
                Then::Nothing => {}
                Then::EnterSandbox | Then::ReachSandbox | Then::ShowAsset(_) => {
                    let (content, map) = (&workspace::find_content(&project, &home, progress)?, project.map.as_deref());
                    let plan = SandboxPlan { content, map, dialect: &dialect, store: &store, port: 0, clock, seed };
                    sandbox = Some((kit.start_sandbox(plan, &problems)?, entrance));
                }
                Then::ShowCapture(path) => {
                    let rules = kit.rules(&dialect)?;
                    rules.protocol.extensible().into_iter().for_each(|it| it.adopt_from(&store, &problems));
                    rules.surveyor.iter().for_each(|surveyor| surveyor.open(&store));
                    capture = Some(read_capture(&path, rules, &problems)?);
                }
            }
            Ok(Done::Opened { project: project.into(), store: store.into(), sandbox, capture, asset })
        }));
    }

    /// Starts to open a project, a data folder, a map, an asset or a capture, whichever `path` is.
    pub(crate) fn open_path(&mut self, path: &Path) -> Result<(), Problem> {
        let is_elsewhere = (self.capture.is_some()
            || matches!(self.live.source, Source::Server(..) | Source::Proxy(..)))
            && GameId::of_path(path).is_none_or(|game| game == self.project.game());
        if let Some(project) = Project::around_asset(path, self.project.game())? {
            self.asset_to_show = key_of_file(self.catalogue(), &self.assets.store(), path);
            if self.asset_to_show.is_none() {
                self.open(project, if is_elsewhere { Then::Nothing } else { Then::ShowAsset(path.to_owned()) });
            }
            return Ok(());
        }
        let Some(project) = Project::at(path, self.project.game())? else { return self.open_capture(path) };
        // A map or a server's folder brings no art, so it is played on the art that is open.
        let project = if project.data.is_empty() { self.project.clone().overridden_by(project) } else { project };
        let then = if is_elsewhere && project.content.is_none() { Then::Nothing } else { Then::EnterSandbox };
        self.open(project, then);
        self.remember_once_open(path);
        Ok(())
    }

    pub(crate) fn open_capture(&mut self, path: &Path) -> Result<(), Problem> {
        let rules = self.rules(&self.around.dialect)?;
        self.remember_once_open(path);
        let (path, problems) = (path.to_owned(), self.around.problems.clone());
        self.job =
            Some(Job::start("Reading the capture", move |_| read_capture(&path, rules, &problems).map(Done::Loaded)));
        Ok(())
    }

    pub(crate) fn close_capture(&mut self) {
        self.show_capture(None);
    }

    pub(super) fn finish(&mut self, done: Done) -> Result<(), Problem> {
        match done {
            Done::Saved(path) => self.announce(format!("Saved {}", path.display())),
            Done::Created(folder) => self
                .carry_sprites_into(&folder)
                .and_then(|()| self.carry_maps_into(&folder))
                .and_then(|()| self.open_path(&folder))?,
            Done::Compared { root, store, differences } => {
                let assets = Assets::new(*store, Assets::DEFAULT_BUDGET / 4, &self.around.problems);
                self.comparison = Some(Comparison { root, assets, differences });
            }
            Done::Loaded(feed) => self.show_capture(Some(*feed)),
            Done::Opened { project, store, sandbox, capture, asset } => {
                let wake = Arc::clone(&self.around.wake);
                store.on_change(move || wake());
                if project.game() != self.project.game() {
                    self.change_game(project.game())?;
                }
                if project.data != self.project.data && !self.zone.is_dirty() {
                    self.zone.replace(&self.assets, None);
                }
                self.assets.replace_store(*store);
                let last_install = self.project.data.first().cloned();
                (self.project, self.comparison, self.asset_to_show) = (*project, None, asset);
                self.settle_maps(last_install.as_deref(), sandbox.is_some());
                self.script_files.follow(&self.project);
                self.load_map_kit();
                self.settle_sprites();
                self.live.seats.active_mut().failure = None;
                capture.into_iter().for_each(|feed| self.show_capture(Some(*feed)));
                sandbox.map(|(sandbox, entrance)| self.enter(sandbox, entrance)).transpose()?;
            }
        }
        Ok(())
    }

    /// Lets go of all that belongs to the game that is open.
    fn change_game(&mut self, game: GameId) -> Result<(), Problem> {
        let kit = game.kit();
        self.close_maps(|document| !document.is_dirty());
        self.close_sprites(|document| !document.is_dirty());
        self.around.dialect.clear();
        self.around.problems.retain(|_| false);
        self.assets = Rc::new(Assets::new(
            Store::open(&[], kit.archives(), &self.around.problems)?,
            Assets::DEFAULT_BUDGET,
            &self.around.problems,
        ));
        self.maps = OpenMaps::new(kit.maps(Rc::clone(&self.assets)));
        self.sprites = OpenSprites::new(kit.sprites(Rc::clone(&self.assets)));
        (self.prefabs, self.zone, self.asset_care, self.sprite_care, self.playtest, self.layer_lint) =
            Default::default();
        (self.scenes, self.live) = (kit.scenes(Rc::clone(&self.assets)), Live::new(kit.rules("")?, Clock::stepped()));
        self.scenes.set_preferences(&self.preferences);
        self.show_capture(None);
        Ok(())
    }

    /// The problems of the last capture go with it, since they point at its packets.
    pub(super) fn show_capture(&mut self, feed: Option<Feed>) {
        let earlier = std::mem::replace(&mut self.capture, feed);
        if let Some(earlier) =
            earlier.filter(|earlier| self.capture.as_ref().is_none_or(|feed| feed.name() != earlier.name()))
        {
            self.around.problems.retain(|problem| problem.subject != earlier.name());
        }
        self.journal_number += 1;
        self.follow_report();
    }
}

fn read_capture(path: &Path, rules: crate::games::Rules, problems: &Problems) -> Result<Box<Feed>, Problem> {
    let mut feed = Feed::of_capture(path, rules, problems)?;
    feed.catch_up(feed.events().clone(), problems);
    Ok(Box::new(feed))
}
