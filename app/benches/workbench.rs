//! The whole workbench without a window: its start, its frames and its memory. See `docs/speed.md`.
#![expect(clippy::unwrap_used, reason = "in a benchmark, as in a test, a failure is a panic")]

#[path = "../../tests/figure.rs"]
mod figure;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use clap::ValueEnum;
use cpu_time::ThreadTime;
use eframe::App as _;
use egui::{Event, Key, Modifiers, RawInput, ViewportId};
use lanthorn::{GameId, Home, Launch, Workbench};
use lanthorn_audio::Mixer;
use lanthorn_core::scene::Scene;
use lanthorn_paint::CpuPainter;
use lanthorn_panels::Activity;

const FRAME: Duration = Duration::from_millis(16);
const FRAMES: usize = 400;

struct Bench {
    ctx: egui::Context,
    workbench: Workbench,
    started: Instant,
}

impl Bench {
    /// Returns once a frame that can be played has been painted.
    fn start(game: GameId, home: &Path) -> Self {
        let (started, ctx) = (Instant::now(), egui::Context::default());
        let mut launch = Launch::new(Home::new(home.to_owned(), home.join("cache")));
        (launch.overrides.game, launch.mixer, launch.greets) = (Some(game), Some(Mixer::offline()), false);
        let workbench = Workbench::new(&eframe::CreationContext::_new_kittest(ctx.clone()), launch).unwrap();
        let mut bench = Self { ctx, workbench, started };
        let has_world = |scene: Scene| scene.needs_gl() || scene.quads().count() > 100;
        while bench.workbench.subject().seats[0].activity != Activity::Playing || !has_world(bench.scene()) {
            assert!(started.elapsed() < Duration::from_secs(120), "it never got into the world");
            bench.frame(Vec::new());
            std::thread::sleep(FRAME);
        }
        CpuPainter::render(&bench.scene());
        bench
    }

    fn scene(&self) -> Scene {
        let subject = self.workbench.subject();
        subject.scenes.scene(subject.world, subject.view)
    }

    /// Returns how soon the next one is wanted.
    fn frame(&mut self, events: Vec<Event>) -> Duration {
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1600.0, 900.0)));
        let input =
            RawInput { screen_rect, events, time: Some(self.started.elapsed().as_secs_f64()), ..Default::default() };
        let mut frame = eframe::Frame::_new_kittest();
        let mut output = self.ctx.run_ui(input, |ui| {
            self.workbench.logic(ui, &mut frame);
            self.workbench.ui(ui, &mut frame);
        });
        output.textures_delta.clear();
        self.ctx.tessellate(output.shapes, output.pixels_per_point);
        output.viewport_output[&ViewportId::ROOT].repaint_delay
    }

    /// The median frame, less the game's scene.
    fn shell_time(&mut self) -> Duration {
        let mut times = Vec::from_iter((0..FRAMES).map(|_| {
            std::thread::sleep(FRAME);
            let start = ThreadTime::now();
            self.frame(Vec::new());
            let (whole, start) = (start.elapsed(), ThreadTime::now());
            self.scene();
            whole.saturating_sub(start.elapsed())
        }));
        *times.select_nth_unstable(FRAMES / 2).1
    }

    fn frames_wanted_while_paused(&mut self) -> usize {
        let modifiers = Modifiers::COMMAND;
        self.frame(vec![Event::Key { key: Key::P, physical_key: None, pressed: true, repeat: false, modifiers }]);
        let mut wants_frame = |_: &usize| {
            std::thread::sleep(FRAME);
            self.frame(Vec::new()) < Duration::from_secs(60)
        };
        // The first second is for what fades.
        (0..60).filter(&mut wants_frame).count();
        (0..120).filter(wants_frame).count()
    }
}

/// Each start is a process of its own, so that neither memory nor caches carry over.
fn main() {
    let arguments = Vec::from_iter(std::env::args());
    if let [_, turn, game, home] = &arguments[..] {
        return measure(turn == "first", game.parse().unwrap(), Path::new(home));
    }
    for game in GameId::value_variants() {
        let home = tempfile::tempdir().unwrap();
        for turn in ["first", "later"] {
            let status = Command::new(&arguments[0]).args([turn, &game.to_string()]).arg(home.path()).status();
            assert!(status.unwrap().success());
        }
    }
}

fn measure(is_first: bool, game: GameId, home: &Path) {
    let mut bench = Bench::start(game, home);
    if is_first {
        return figure::within(format!("{game}, first start"), bench.started.elapsed(), 15_000.0);
    }
    figure::within(format!("{game}, a later start"), bench.started.elapsed(), 1000.0);
    figure::within(format!("{game}, the shell's frame"), bench.shell_time(), 2.0);
    if let Some(resident) = figure::megabytes(std::process::id(), "VmHWM") {
        figure::at_most(format!("{game}, resident at the peak"), resident, 250.0, "MB");
    }
    figure::at_most(format!("{game}, repaints while paused"), bench.frames_wanted_while_paused() as f64, 0.0, "frames");
}
