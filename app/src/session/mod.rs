//! What is open: the art, the live connection, and perhaps a capture. There is no egui here.

mod asset_work;
mod connecting;
mod console;
mod cutting;
mod editing;
mod feed;
mod layer_lint;
mod live;
mod map_kit;
mod maps;
mod opening;
mod own_files;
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
use lanthorn_assets::catalogue::Key;
use lanthorn_assets::store::Store;
use lanthorn_audio::Mixer;
use lanthorn_core::clock::Clock;
use lanthorn_core::game::{SceneBuilder, View};
use lanthorn_core::preference::Preferences;
use lanthorn_core::problem::{Problem, Problems};
use lanthorn_core::sound::Soundscape;
use lanthorn_panels::widgets::counted;
use lanthorn_panels::{Comparison, OpenMaps, OpenPrefabs, OpenSprites, OpenZone, Recent};
use lanthorn_wire::capture::{self, Recorder, Secrets};

pub(crate) use self::feed::Feed;
use self::layer_lint::LayerLint;
pub(crate) use self::live::{Live, Source};
pub(crate) use self::maps::{Errand, Shelter, absolute};
use self::opening::Done;
pub(crate) use self::opening::Then;
use self::reporting::ArtCheck;
pub(crate) use self::rewinding::WHAT_IF;
use self::speaker::Speaker;
pub(crate) use self::sprites::SpriteErrand;
use crate::home::Home;
use crate::job::Job;
use crate::project::Project;
use crate::recent::RecentFile;
use crate::script_files::ScriptFiles;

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
    layer_lint: LayerLint,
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
            layer_lint: LayerLint::default(),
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
        self.layer_lint.update(&self.assets, self.catalogue(), &self.around.wake);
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

    /// Says which files a save has written.
    fn announce_save(&mut self, files: Option<Vec<PathBuf>>) {
        self.announce(match files.as_deref().unwrap_or_default() {
            [] => "There was nothing to save".to_owned(),
            [only] => format!("Saved {}", only.display()),
            [first, rest @ ..] => format!("Saved {} and {}", first.display(), counted(rest.len(), "other file")),
        });
    }

    pub(crate) fn take_announcement(&mut self) -> Option<String> {
        self.announcement.take()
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
}
