//! The whole window, driven by clicks and keys as a screen reader sees it.

use std::path::Path;
use std::time::{Duration, Instant};

use egui::accesskit::Role;
use egui::{Key, Modifiers};
use egui_kittest::kittest::{By, NodeT as _, Queryable as _};
use egui_kittest::{Harness, Node};
use lanthorn::{Home, Launch, Workbench};
use lanthorn_audio::Mixer;
use lanthorn_core::clock::Clock;
use lanthorn_core::geometry::Point;
use lanthorn_core::journal::Packet;
use lanthorn_core::scene::{Origin, Scene};
use lanthorn_panels::Activity;

/// Game time that passes in each frame.
const FRAME: Duration = Duration::from_millis(20);
/// Reached only by a test that has failed.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Window {
    pub harness: Harness<'static, Workbench>,
    clock: Clock,
}

impl Window {
    /// Starts with its settings in `config`, and as `adjust` says.
    pub(crate) fn start(config: &Path, adjust: impl FnOnce(&mut Launch)) -> Self {
        Self::start_at(1.0, config, adjust)
    }

    fn start_at(display_scale: f32, config: &Path, adjust: impl FnOnce(&mut Launch)) -> Self {
        let mut launch = Launch::new(Home::new(config.to_owned(), super::cache()));
        let clock = Clock::stepped();
        (launch.clock, launch.seed, launch.mixer) = (Some(clock.clone()), 1, Some(Mixer::offline()));
        launch.greets = false;
        adjust(&mut launch);
        // Names have tests of their own, and only a real window has the system's fonts.
        let builder =
            Harness::builder().with_size([1500.0, 1100.0]).with_accessibility_check(false).allow_missing_glyphs();
        Self {
            harness: builder
                .with_pixels_per_point(display_scale)
                .with_step_dt(FRAME.as_secs_f32())
                .build_eframe(|cc| Workbench::new(cc, launch).unwrap()),
            clock,
        }
    }

    /// Starts on the sample and waits until the village is on screen.
    pub(crate) fn playing(config: &Path) -> Self {
        Self::playing_at(1.0, config)
    }

    pub(crate) fn playing_at(display_scale: f32, config: &Path) -> Self {
        let mut window = Self::start_at(display_scale, config, |launch| {
            launch.overrides.content = Some(super::STILL_CONTENT.clone())
        });
        window.wait_for_world();
        window
    }

    pub(crate) fn wait_for_world(&mut self) {
        self.until("the map is drawn", |window| {
            let tiles = window.scene().quads().filter(|quad| matches!(quad.origin, Origin::Tile { .. })).count();
            window.seat().activity == Activity::Playing && tiles > 100
        });
        self.run_for(Duration::from_millis(300));
    }

    pub(crate) fn step(&mut self) {
        self.clock.advance(FRAME);
        self.harness.step();
    }

    pub(crate) fn run_for(&mut self, game_time: Duration) {
        (0..game_time.as_millis() / FRAME.as_millis()).for_each(|_| self.step());
    }

    #[track_caller]
    pub(crate) fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !holds(self) {
            assert!(started.elapsed() < PATIENCE, "never saw that {what}; the window says {:#?}", self.texts());
            self.step();
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    #[track_caller]
    pub(crate) fn wait_for_text(&mut self, part: &str) {
        self.until(&format!("some text has `{part}`"), |window| window.shows(part));
        self.settle();
    }

    pub(crate) fn shows(&self, part: &str) -> bool {
        self.texts().iter().any(|text| text.contains(part))
    }

    pub(crate) fn texts(&self) -> Vec<String> {
        self.harness
            .root()
            .children_recursive()
            .flat_map(|node| [node.accesskit_node().label(), node.value()])
            .flatten()
            .collect()
    }

    /// The last widget with this name, which is the one in front.
    #[track_caller]
    pub(crate) fn find<'a>(&'a self, name: &'a str) -> Node<'a> {
        let named = self.harness.query_all(By::new().label(name).include_labels()).last();
        named.unwrap_or_else(|| panic!("nothing is named `{name}`; the window says {:#?}", self.texts()))
    }

    #[track_caller]
    pub(crate) fn click(&mut self, name: &str) {
        self.find(name).click();
        self.settle();
    }

    /// Clicks the last widget whose name has `part` in it, as one with an icon or a shortcut beside its words.
    #[track_caller]
    pub(crate) fn click_with(&mut self, part: &str) {
        let found = self.harness.query_all_by_label_contains(part).last();
        found.unwrap_or_else(|| panic!("no name has `{part}`; the window says {:#?}", self.texts())).click();
        self.settle();
    }

    #[track_caller]
    pub(crate) fn right_click(&mut self, name: &str) {
        self.find(name).click_secondary();
        self.settle();
    }

    #[track_caller]
    pub(crate) fn menu(&mut self, menu: &str, item: &str) {
        self.click(menu);
        // An item's name goes on with its shortcut or its tick.
        let is_item = |name: String| name.strip_prefix(item).is_some_and(|rest| !rest.contains("Layout"));
        let found = self
            .harness
            .query_all_by_role(Role::Button)
            .rfind(|node| node.accesskit_node().label().is_some_and(is_item));
        found.unwrap_or_else(|| panic!("{menu} has no `{item}`; the window says {:#?}", self.texts())).click();
        self.settle();
    }

    /// Replaces what the text field with this name holds.
    #[track_caller]
    pub(crate) fn fill(&mut self, name: &str, text: &str) {
        let is_field = |node: &Node<'_>| matches!(node.accesskit_node().role(), Role::TextInput | Role::PasswordInput);
        let field = self.harness.query_all_by_label(name).rfind(is_field);
        field.unwrap_or_else(|| panic!("no field is named `{name}`; the window says {:#?}", self.texts())).focus();
        self.settle();
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.press(Key::Backspace);
        self.type_text(text);
    }

    pub(crate) fn type_text(&mut self, text: &str) {
        self.harness.event(egui::Event::Text(text.to_owned()));
        self.settle();
    }

    pub(crate) fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.settle();
    }

    /// Clicks `name`, and returns what that put on the clipboard.
    pub(crate) fn copy_with(&mut self, name: &str) -> String {
        self.find(name).click_accesskit();
        self.step();
        let copied = self.harness.output().platform_output.commands.iter().find_map(|command| match command {
            egui::OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        });
        self.settle();
        copied.unwrap()
    }

    pub(crate) fn connect(&mut self, port: u16, character: &str, password: &str) {
        self.menu("File", "Connect…");
        self.fill("Port", &port.to_string());
        self.fill("Character", character);
        if !character.is_empty() {
            self.fill("Password", password);
        }
        self.click("Connect");
    }

    pub(crate) fn drop_file(&mut self, path: &Path) {
        #[derive(Debug)]
        struct Dropped(std::path::PathBuf);

        impl egui::DroppedFile for Dropped {
            fn path(&self) -> &Path {
                &self.0
            }

            fn bytes(&self) -> Result<Vec<u8>, String> {
                std::fs::read(&self.0).map_err(|error| error.to_string())
            }
        }

        self.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path.to_owned())));
        self.settle();
    }

    /// Answers the dialog of a File command that wants a path.
    pub(crate) fn give_path(&mut self, command: &str, path: &Path) {
        self.menu("File", command);
        self.fill("Path", path.to_str().unwrap());
        self.press(Key::Enter);
    }

    /// Holds `key` until the server has confirmed one step, which has to be that way.
    #[track_caller]
    pub(crate) fn walk(&mut self, key: Key, step: Point) {
        let target = self.tile("player") + step;
        self.harness.key_down(key);
        self.until("the step is predicted", |window| window.tile("player") == target);
        self.harness.key_up(key);
        self.until("the step is confirmed", |window| window.tile("player.confirmed") == target);
        self.run_for(Duration::from_millis(600));
    }

    pub(crate) fn value(&self, path: &str) -> Option<String> {
        let subject = self.harness.state().subject();
        Some(subject.world.state(subject.view.conn)?.get(path)?.value.to_string())
    }

    #[track_caller]
    pub(crate) fn tile(&self, path: &str) -> Point {
        let [x, y] = ["x", "y"].map(|axis| self.value(&format!("{path}.{axis}")).unwrap().parse().unwrap());
        Point::new(x, y)
    }

    pub(crate) fn scene(&self) -> Scene {
        let subject = self.harness.state().subject();
        subject.scenes.scene(subject.world, subject.view)
    }

    pub(crate) fn problems(&self) -> Vec<String> {
        self.harness.state().subject().problems.list().iter().map(|reported| reported.problem.to_string()).collect()
    }

    /// The journal's packets of one kind.
    pub(crate) fn packets(&self, name: &str) -> Vec<Packet> {
        let subject = self.harness.state().subject();
        let is_named = |packet: &&Packet| {
            subject.protocol.schemas().get(packet.sender, packet.opcode).is_some_and(|schema| schema.name() == name)
        };
        subject.events.packets_from(0).map(|(_, _, packet)| packet).filter(is_named).cloned().collect()
    }

    /// The loudest sample of the next tenth of a second.
    pub(crate) fn loudness(&self) -> f32 {
        let mut samples = vec![0.0; 9600];
        self.harness.state().subject().mixer.pull(&mut samples);
        samples.into_iter().map(f32::abs).fold(0.0, f32::max)
    }

    pub(crate) fn settle(&mut self) {
        (0..4).for_each(|_| self.step());
    }
}
