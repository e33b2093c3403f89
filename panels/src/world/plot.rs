//! Watched values over the whole of a journal.

use std::time::{Duration, Instant};

use egui::Ui;
use egui_plot::{Line, Plot, VLine};
use lanthorn_core::game::Playhead;
use lanthorn_core::journal::{ConnId, EventIndex};
use lanthorn_core::state::Value;

use crate::Subject;
use crate::theme::{Colors, icon};

/// How much of a frame may go to catching up with a long journal.
const WORK_A_FRAME: Duration = Duration::from_millis(5);

/// Folds the journal again by itself, so that a plot reaches back to before it was asked for.
#[derive(Default)]
pub(super) struct Watches {
    watches: Vec<Watch>,
    /// With the connection whose values have been taken.
    playhead: Option<(Playhead, ConnId)>,
}

struct Watch {
    path: String,
    /// The second at which each new value came.
    changes: Vec<[f64; 2]>,
}

/// What a plot shows for `value`. A list counts its items.
pub(super) fn number_of(value: &Value) -> Option<f64> {
    match value {
        Value::Flag(flag) => Some(f64::from(*flag)),
        Value::Number(number) | Value::Named(number, _) => Some(*number as f64),
        Value::List(items) => Some(items.len() as f64),
        Value::Text(_) | Value::Record(_) => None,
    }
}

impl Watches {
    pub(super) fn is_empty(&self) -> bool {
        self.watches.is_empty()
    }

    pub(super) fn contains(&self, path: &str) -> bool {
        self.watches.iter().any(|watch| watch.path == path)
    }

    pub(super) fn toggle(&mut self, path: &str) {
        if self.contains(path) {
            self.watches.retain(|watch| watch.path != path);
        } else {
            self.watches.push(Watch { path: path.to_owned(), changes: Vec::new() });
            self.start_again();
        }
    }

    pub(super) fn start_again(&mut self) {
        self.playhead = None;
        self.watches.iter_mut().for_each(|watch| watch.changes.clear());
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, subject: &Subject<'_>) {
        if !self.catch_up(subject) {
            ui.ctx().request_repaint();
        }
        let colors = Colors::of(ui);
        ui.horizontal_wrapped(|ui| {
            let mut rank = 0..;
            self.watches.retain(|watch| {
                let changes = crate::widgets::counted(watch.changes.len().saturating_sub(1), "change");
                ui.colored_label(colors.series(rank.next().unwrap_or(0)), &watch.path);
                ui.weak(changes);
                !crate::widgets::icon_button(ui, icon::CLEAR, &format!("Stop plotting {}", watch.path)).clicked()
            });
        });
        let now = subject.view.time.micros() as f64 / 1e6;
        let end = subject.timeline.end.time.micros() as f64 / 1e6;
        let shown = Plot::new("watches").grid_color(colors.line).x_axis_label("seconds").show(ui, |plot| {
            for (rank, Watch { path, changes }) in self.watches.iter().enumerate() {
                let ends = changes.iter().skip(1).map(|[second, _]| *second).chain([end]);
                let steps = changes.iter().zip(ends).flat_map(|(&[from, value], to)| [[from, value], [to, value]]);
                // A band would join the two ends of each step with a slope.
                plot.line(
                    Line::new(path.as_str(), Vec::from_iter(steps))
                        .allow_band(false)
                        .color(colors.series(rank))
                        .width(1.5),
                );
            }
            if subject.timeline.is_in_past() {
                plot.vline(VLine::new("shown", now).color(colors.accent));
            }
        });
        crate::widgets::name_canvas(&shown.response, "Plot of watched values");
    }

    /// Returns whether it has reached the end.
    fn catch_up(&mut self, subject: &Subject<'_>) -> bool {
        if self.playhead.as_ref().is_some_and(|(_, conn)| *conn != subject.view.conn) {
            self.start_again();
        }
        let fresh = || (Playhead::new(subject.game.world(subject.events)), subject.view.conn);
        let ((playhead, conn), started) = (self.playhead.get_or_insert_with(fresh), Instant::now());
        for (index, event) in subject.events.copies_from(playhead.position()) {
            if started.elapsed() > WORK_A_FRAME {
                return false;
            }
            playhead.advance(subject.events, EventIndex(index.0 + 1));
            let Some(tree) = playhead.world().state(*conn) else { continue };
            for Watch { path, changes } in &mut self.watches {
                let value = tree.get(path).and_then(|node| number_of(&node.value));
                let is_new = |value: &f64| changes.last().is_none_or(|[_, last]| last != value);
                changes.extend(value.filter(is_new).map(|value| [event.time.micros() as f64 / 1e6, value]));
            }
        }
        true
    }
}
