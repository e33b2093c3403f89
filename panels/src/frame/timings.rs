//! Where the time of the last few hundred frames went.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use egui::Ui;
use egui_plot::{Line, Plot};

use crate::theme::Colors;
use crate::widgets::{self, mono};

const FRAMES_KEPT: usize = 300;
const PARTS: [(&str, &str); 4] = [
    ("World", "Taking in packets and changed files, and the clients' own work"),
    ("Scene", "Turning the world into quads, for every Game tab"),
    ("Painter", "Drawing the quads. For GL, only the time that the processor spends"),
    ("Shell", "The rest of the window, this tab included"),
];

#[derive(Default)]
pub(crate) struct Timings {
    is_recording: bool,
    /// Milliseconds for each of [`PARTS`], oldest first.
    frames: VecDeque<[f64; 4]>,
    /// Of the frame that is under way.
    world: Option<Duration>,
    scene: Duration,
}

impl Timings {
    pub(super) fn new(is_recording: bool) -> Self {
        Self { is_recording, ..Self::default() }
    }

    pub(crate) fn of_scene<T>(&mut self, build: impl FnOnce() -> T) -> T {
        let (started, scene) = (self.is_recording.then(Instant::now), build());
        self.scene += started.map(|started| started.elapsed()).unwrap_or_default();
        scene
    }

    /// Starts a frame whose world took `world`. Only now is it known what the one before took to paint, and in all.
    pub(crate) fn begin_frame(&mut self, world: Duration, last_painter: Duration, last_whole: Duration) {
        if !self.is_recording {
            return;
        }
        let scene = std::mem::take(&mut self.scene);
        if let Some(world) = self.world.replace(world) {
            let shell = last_whole.saturating_sub(world + scene + last_painter);
            self.frames.push_back([world, scene, last_painter, shell].map(|time| time.as_secs_f64() * 1000.0));
            self.frames.drain(..self.frames.len().saturating_sub(FRAMES_KEPT));
        }
    }

    pub(super) fn ui(&self, ui: &mut Ui) {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| self.figures(ui));
            self.plot(ui);
        });
    }

    fn times(&self, part: usize) -> impl DoubleEndedIterator<Item = f64> {
        self.frames.iter().map(move |frame| frame[part])
    }

    fn figures(&self, ui: &mut Ui) {
        let colors = Colors::of(ui);
        egui::Grid::new("timings").min_col_width(44.0).show(ui, |ui| {
            ui.weak("ms");
            ["  Mean", " Worst"].into_iter().for_each(|heading| _ = ui.label(mono(heading, colors.weak)));
            ui.end_row();
            for (part, (name, meaning)) in PARTS.into_iter().enumerate() {
                ui.colored_label(colors.series(part), name).on_hover_text(meaning);
                let mean = self.times(part).fold(0.0, |sum, time| sum + time) / self.frames.len().max(1) as f64;
                for millis in [mean, self.times(part).fold(0.0, f64::max)] {
                    ui.label(mono(format!("{millis:6.2}"), colors.text));
                }
                ui.end_row();
            }
        });
        ui.weak(widgets::counted(self.frames.len(), "frame"));
    }

    fn plot(&self, ui: &mut Ui) {
        let colors = Colors::of(ui);
        let plot = Plot::new("frame times").grid_color(colors.line).include_y(0.0).include_x(-(FRAMES_KEPT as f64));
        let shown = plot.include_x(0.0).x_axis_label("frames").show(ui, |plot| {
            for (part, (name, _)) in PARTS.into_iter().enumerate() {
                let points = self.times(part).rev().enumerate().map(|(ago, millis)| [-(ago as f64), millis]);
                plot.line(Line::new(name, Vec::from_iter(points)).color(colors.series(part)).width(1.5));
            }
        });
        crate::widgets::name_canvas(&shown.response, "Plot of frame times");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shell_has_what_the_rest_leave_and_nothing_is_kept_while_closed() {
        let (mut open, mut closed, ms) = (Timings::new(true), Timings::new(false), Duration::from_millis);
        for timings in [&mut open, &mut closed] {
            (0..FRAMES_KEPT + 9).for_each(|_| timings.begin_frame(ms(1), ms(2), ms(10)));
        }
        assert_eq!((open.frames.len(), open.frames[0]), (FRAMES_KEPT, [1.0, 0.0, 2.0, 7.0]));
        assert!(closed.frames.is_empty());
    }
}
