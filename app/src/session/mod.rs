//! What is open: the art, the live connection, and perhaps a capture. There is no egui here.

mod asset_work;
mod connecting;
mod console;
mod cutting;
mod editing;
mod feed;
mod live;
mod map_kit;
mod maps;
mod own_files;
mod pack_lint;
mod playing;
mod playtest;
mod recalling;
mod reporting;
mod resting;
mod rewinding;
mod scripting;
mod seats;
mod speaker;
mod sprite_care;
mod sprites;
pub(crate) mod transfer;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::{Difference, Key, key_of_file};
use lanthorn_assets::store::{Access, Store};
use lanthorn_audio::Mixer;
use lanthorn_core::clock::Clock;
use lanthorn_core::game::{SceneBuilder, View};
use lanthorn_core::preference::Preferences;
use lanthorn_core::problem::{Problem, Problems};
use lanthorn_core::sound::Soundscape;
use lanthorn_panels::{Comparison, OpenMaps, OpenPrefabs, OpenSprites, OpenZone, Recent};
use lanthorn_wire::capture::{self, Recorder, Secrets};

use self::connecting::Entrance;
pub(crate) use self::feed::Feed;
pub(crate) use self::live::{Live, Source};
pub(crate) use self::maps::{Errand, Shelter, absolute};
use self::pack_lint::PackLint;
use self::reporting::ArtCheck;
use self::speaker::Speaker;
pub(crate) use self::sprites::SpriteErrand;
use crate::games::{GameId, RunningSandbox, SandboxPlan};
use crate::home::Home;
use crate::job::Job;
use crate::project::Project;
use crate::recent::RecentFile;
use crate::script_files::ScriptFiles;
use crate::workspace;

/// What a session takes from outside.
pub(crate) struct Surroundings {
    pub home: Home,
    pub problems: Problems,
    /// Of captures, the proxy and the sandbox. Empty means the game's first.
    pub dialect: String,
    /// If there is none, each journal gets a real one of its own.
    pub clock: Option<Clock>,
    pub seed: u64,
    /// Called from any thread when there is something new to show.
    pub wake: Arc<dyn Fn() + Send + Sync>,
}

/// What a job hands back.
enum Done {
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

pub(crate) struct Session {
    around: Surroundings,
    project: Project,
    pub assets: Rc<Assets>,
    pub scenes: Box<dyn SceneBuilder>,
    pub speaker: Speaker,
    preferences: Preferences,
    pub live: Live,
    /// While one is open it is shown, and the live connection carries on behind it.
    pub capture: Option<Feed>,
    pub comparison: Option<Comparison>,
    /// The asset whose file was opened, until the window has gone to it.
    pub asset_to_show: Option<Key>,
    pub maps: OpenMaps,
    pub errands: Vec<Errand>,
    pub prefabs: OpenPrefabs,
    pub zone: OpenZone,
    asset_care: asset_work::AssetCare,
    pub sprites: OpenSprites,
    pub sprite_errands: Vec<SpriteErrand>,
    sprite_care: sprite_care::SpriteCare,
    script_files: ScriptFiles,
    pub console: lanthorn_script::console::Console,
    pack_lint: PackLint,
    panel_problems: Vec<Problem>,
    playtest: playtest::Playtest,
    art_check: ArtCheck,
    job: Option<Job<Done>>,
    pub recent: Vec<Recent>,
    /// What the job is opening, to be listed among those.
    opening: Option<PathBuf>,
    /// Read by the network's threads.
    is_resting: Arc<AtomicBool>,
    /// Something that has been done, and that the user has yet to be told.
    announcement: Option<String>,
    /// Counts the clients that have been started.
    pub client_number: usize,
    /// Counts the changes of the journal that is shown.
    pub journal_number: usize,
}

impl Session {
    /// A session with no art and no connection yet.
    pub(crate) fn new(project: Project, around: Surroundings, mixer: Mixer) -> Result<Self, Problem> {
        let kit = project.game().kit();
        let store = Store::open(&[], kit.archives(), &around.problems)?;
        let assets = Rc::new(Assets::new(store, Assets::DEFAULT_BUDGET, &around.problems));
        let (scenes, live) = (kit.scenes(Rc::clone(&assets)), Live::new(kit.rules(&around.dialect)?, Clock::stepped()));
        Ok(Self {
            maps: OpenMaps::new(kit.maps(Rc::clone(&assets))),
            errands: Vec::new(),
            sprites: OpenSprites::new(kit.sprites(Rc::clone(&assets))),
            prefabs: OpenPrefabs::default(),
            zone: OpenZone::default(),
            asset_care: asset_work::AssetCare::default(),
            sprite_errands: Vec::new(),
            sprite_care: sprite_care::SpriteCare::default(),
            console: Default::default(),
            script_files: ScriptFiles::of(&project, &around.home, &around.problems),
            recent: around.home.load::<RecentFile>(&around.problems).unwrap_or_default().list(),
            opening: None,
            is_resting: Arc::default(),
            around,
            project,
            assets,
            scenes,
            speaker: Speaker::new(mixer),
            preferences: Preferences::default(),
            live,
            capture: None,
            comparison: None,
            asset_to_show: None,
            pack_lint: PackLint::default(),
            panel_problems: Vec::new(),
            playtest: playtest::Playtest::default(),
            art_check: ArtCheck::default(),
            job: None,
            announcement: None,
            client_number: 0,
            journal_number: 0,
        })
    }

    pub(crate) fn project(&self) -> &Project {
        &self.project
    }

    pub(crate) fn feed(&self) -> &Feed {
        self.capture.as_ref().unwrap_or(&self.live.feed)
    }

    pub(crate) fn view(&self) -> View {
        self.capture.as_ref().map_or_else(|| self.live.view(), Feed::view)
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Once a frame. If a job has just ended, says how.
    pub(crate) fn update(&mut self) -> Option<Result<(), Problem>> {
        self.assets.end_frame();
        self.follow_report();
        self.follow_edits();
        self.follow_asset_work();
        self.follow_own_files();
        self.pack_lint.update(&self.assets, self.catalogue(), &self.around.wake);
        self.comparison.iter().for_each(|other| other.assets.end_frame());
        self.live.update(&self.around.problems);
        let route =
            self.live.seats.active().client.as_ref().filter(|_| self.capture.is_none() && !self.live.feed.is_in_past());
        self.scenes.set_route(route.map_or(&[], |client| client.navigator.route()));
        self.update_console();
        self.update_scripts();
        let is_live = self.capture.is_none() && !self.live.feed.is_in_past();
        let sounds = if is_live { self.live.sounds() } else { Soundscape::default() };
        self.speaker.update(&sounds, self.live.journal.clock().now(), &self.assets);
        let result = self.job.as_ref()?.poll()?;
        self.job = None;
        let opening = self.opening.take();
        Some(result.and_then(|done| self.finish(done)).map(|()| opening.into_iter().for_each(|it| self.remember(it))))
    }

    pub(crate) fn set_preferences(&mut self, preferences: &Preferences) {
        self.tune_scenes(preferences);
        self.live.set_preferences(preferences);
        self.speaker.mixer.set_volumes(lanthorn_panels::volumes(preferences));
        self.preferences.clone_from(preferences);
    }

    pub(crate) fn announce(&mut self, message: String) {
        self.announcement = Some(message);
    }

    pub(crate) fn take_announcement(&mut self) -> Option<String> {
        self.announcement.take()
    }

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

    /// Starts to write the journal that is shown, without its secrets.
    pub(crate) fn export(&mut self, path: &Path) -> Result<(), Problem> {
        capture::Format::named_by(path)?;
        let (path, capture, protocol) = (path.to_owned(), self.feed().to_capture(), Arc::clone(self.feed().protocol()));
        self.job = Some(Job::start("Exporting", move |_| {
            capture.save(&path, protocol.as_ref(), Secrets::Remove).map(|()| Done::Saved(path))
        }));
        Ok(())
    }

    pub(crate) fn record(&mut self, path: &Path) -> Result<(), Problem> {
        self.live.recorder =
            Some(Recorder::start(path, self.live.journal.clone(), Arc::clone(self.live.feed.protocol()))?);
        Ok(())
    }

    /// Gives up whatever is being waited for.
    pub(crate) fn cancel(&mut self) {
        self.opening = None;
        if self.job.take().is_none() {
            self.disconnect();
        }
    }

    fn finish(&mut self, done: Done) -> Result<(), Problem> {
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
        (self.prefabs, self.zone, self.asset_care, self.sprite_care, self.playtest, self.pack_lint) =
            Default::default();
        (self.scenes, self.live) = (kit.scenes(Rc::clone(&self.assets)), Live::new(kit.rules("")?, Clock::stepped()));
        self.scenes.set_preferences(&self.preferences);
        self.show_capture(None);
        Ok(())
    }

    /// The problems of the last capture go with it, since they point at its packets.
    fn show_capture(&mut self, feed: Option<Feed>) {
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
