//! A player in the sample world, for the tests and the benchmark. It uses only what the crate exports.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use lanthorn_assets::cache::Assets;
use lanthorn_assets::store::{Access, Folder, Store};
use lanthorn_core::clock::Clock;
use lanthorn_core::game::{Game as _, Player as _, Playhead, SceneBuilder as _, Status, View, World};
use lanthorn_core::journal::{EventIndex, Journal};
use lanthorn_core::problem::Problems;
use lanthorn_core::scene::Scene;

use crate::client::{Player, Rules, Scenes, zones_of};
use crate::formats::ARCHIVES;
use crate::protocol::link::LinkOptions;
use crate::sandbox::{Content, Options, Sandbox, sample};

const FRAME: Duration = Duration::from_millis(20);

/// The sample's `data` and `content`, generated once for each run, beside the running program.
pub(crate) static SAMPLE: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = std::env::current_exe().unwrap().with_file_name("sample-vale");
    sample::write(&folder, &|_| {}).unwrap();
    folder
});

pub(crate) fn assets_of(folders: &[&Path]) -> Rc<Assets> {
    let folders = Vec::from_iter(folders.iter().map(|root| Folder { root: root.into(), access: Access::Watched }));
    let problems = Problems::default();
    Rc::new(Assets::new(Store::open(&folders, ARCHIVES, &problems).unwrap(), Assets::DEFAULT_BUDGET, &problems))
}

pub(crate) struct Studio {
    pub assets: Rc<Assets>,
    pub scenes: Scenes,
    pub player: Player,
    pub journal: Journal,
    pub sandbox: Option<Sandbox>,
    playhead: Playhead,
}

impl Studio {
    /// At one of the sample's places, with `layers` over its data.
    pub(crate) fn at(place: &str, layers: &[&Path]) -> Self {
        let (assets, clock) = (assets_of(&[&[&*SAMPLE.join("data")], layers].concat()), Clock::stepped());
        let mut content = Content::open(&SAMPLE.join("content")).unwrap();
        content.start_at(place).unwrap();
        let sandbox = Sandbox::start(
            content,
            &assets.store(),
            Options { port: 0, dialect: crate::protocol::OpenDaoc, clock: clock.clone(), seed: 1 },
        )
        .unwrap();
        let options =
            LinkOptions { port: sandbox.address().port(), account: "Tester".into(), ..LinkOptions::default() };
        Self { sandbox: Some(sandbox), ..Self::connect(assets, clock, options) }.entered()
    }

    pub(crate) fn connect(assets: Rc<Assets>, clock: Clock, options: LinkOptions) -> Self {
        let (journal, rules) = (Journal::new(clock), Rules::default());
        rules.set_zones(zones_of(&assets).value);
        let (playhead, player) =
            (Playhead::new(rules.world(&journal.events())), Player::connect(&journal, options, Rc::clone(&assets)));
        Self { scenes: Scenes::new(Rc::clone(&assets)), assets, player, journal, sandbox: None, playhead }
    }

    pub(crate) fn entered(mut self) -> Self {
        let started = Instant::now();
        while self.player.status() == Status::Connecting && started.elapsed() < Duration::from_secs(60) {
            std::thread::sleep(Duration::from_millis(2));
        }
        self.fold();
        self
    }

    pub(crate) fn fold(&mut self) {
        assert!(self.journal.clock().settle(Duration::from_secs(60)));
        let events = self.journal.events();
        self.playhead.advance(&events, EventIndex(events.len()));
    }

    /// Has `act` use the player, and takes in what comes of it.
    pub(crate) fn act<T>(&mut self, act: impl FnOnce(&mut Player, &dyn World) -> T) -> T {
        let result = act(&mut self.player, self.playhead.world());
        self.fold();
        result
    }

    /// Plays for so long, frame by frame.
    pub(crate) fn wait(&mut self, millis: u64) {
        for _ in 0..millis / FRAME.as_millis() as u64 {
            if self.journal.clock().is_real() {
                std::thread::sleep(FRAME)
            } else {
                self.journal.clock().advance(FRAME)
            }
            self.fold();
            self.act(|player, world| player.update(world));
        }
    }

    pub(crate) fn world(&self) -> &dyn World {
        self.playhead.world()
    }

    pub(crate) fn view(&self) -> View {
        View { conn: self.player.conn().unwrap(), time: self.journal.clock().now(), pointer: None }
    }

    pub(crate) fn scene(&self) -> Scene {
        let scene = self.scenes.scene(self.world(), self.view());
        self.assets.end_frame();
        scene
    }
}
