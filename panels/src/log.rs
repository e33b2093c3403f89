//! The Log tab: what the workbench did and what went wrong, in the order that it happened.

use std::collections::{HashSet, VecDeque};
use std::time::Instant;

use egui::{Label, RichText, Ui};
use egui_extras::Column;
use lanthorn_core::clock::Time;
use lanthorn_core::problem::{Problem, Problems, Reported, Severity};

use crate::theme::{Colors, ROW_HEIGHT};
use crate::widgets::{self, cell, number_cell};
use crate::{Request, Subject};

/// How much a line of the log matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum LogLevel {
    /// The user ran this.
    #[default]
    Command,
    /// This happened.
    Event,
    /// This was worked around.
    Warning,
    /// This could not be done.
    Error,
}

impl LogLevel {
    fn name(self) -> &'static str {
        match self {
            Self::Command => "command",
            Self::Event => "event",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

struct Line {
    /// Since the window opened.
    time: Time,
    level: LogLevel,
    text: String,
}

/// The latest lines. Unlike a problem, a line stays when its cause has been mended.
pub struct Log {
    started: Instant,
    lines: VecDeque<Line>,
    /// The problems as they were last seen.
    known: Vec<Reported>,
}

impl Default for Log {
    fn default() -> Self {
        Self { started: Instant::now(), lines: VecDeque::new(), known: Vec::new() }
    }
}

impl Log {
    const LINES_KEPT: usize = 5000;

    /// Adds a line.
    pub fn note(&mut self, level: LogLevel, text: impl Into<String>) {
        self.lines.drain(..self.lines.len().saturating_sub(Self::LINES_KEPT - 1));
        let time = Time::ZERO + self.started.elapsed();
        self.lines.push_back(Line { time, level, text: text.into() });
    }

    /// Adds a line for a problem that no list has.
    pub fn note_problem(&mut self, problem: &Problem) {
        let level = if problem.severity == Severity::Error { LogLevel::Error } else { LogLevel::Warning };
        self.note(level, problem.to_string());
    }

    /// Adds a line for each of `problems` that was not listed at the last call.
    pub fn follow(&mut self, problems: &Problems) {
        let now = problems.list();
        if now != self.known {
            let before = std::mem::take(&mut self.known);
            let before: HashSet<_> = before.iter().map(|reported| &reported.problem).collect();
            now.iter().filter(|it| !before.contains(&it.problem)).for_each(|it| self.note_problem(&it.problem));
            self.known = now;
        }
    }

    /// Drops every line.
    pub fn clear(&mut self) {
        self.lines.clear();
    }
}

#[derive(Default)]
pub(crate) struct LogTab {
    search: String,
    least: LogLevel,
}

impl LogTab {
    pub(crate) fn ui(&mut self, ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        let is_wanted = |line: &&Line| {
            line.level >= self.least && (self.search.is_empty() || widgets::mentions(&line.text, &self.search))
        };
        let lines = Vec::from_iter(subject.log.lines.iter().filter(is_wanted));
        widgets::toolbar(ui, |ui| widgets::from_right(ui, |ui| self.toolbar(ui, &lines, requests)));
        if lines.is_empty() {
            let advice = "Commands, connections, saves and problems are listed here as they happen.";
            return widgets::empty_state(ui, "No such lines", advice);
        }
        let colors = Colors::of(ui);
        let table = widgets::table(ui, "log").resizable(false).sense(egui::Sense::hover()).stick_to_bottom(true);
        table.column(Column::exact(84.0)).column(Column::exact(64.0)).column(widgets::rest_of_width()).body(|body| {
            body.rows(ROW_HEIGHT, lines.len(), |mut row| {
                let Line { time, level, text } = lines[row.index()];
                let (kind, words) = match level {
                    LogLevel::Command => (colors.weak, colors.weak),
                    LogLevel::Event => (colors.weak, colors.text),
                    LogLevel::Warning => (colors.warning, colors.text),
                    LogLevel::Error => (colors.error, colors.text),
                };
                number_cell(&mut row, time, colors.weak);
                cell(&mut row, RichText::new(level.name()).color(kind));
                row.col(|ui| _ = ui.add(Label::new(RichText::new(text).color(words)).truncate()));
            });
        });
    }

    fn toolbar(&mut self, ui: &mut Ui, lines: &[&Line], requests: &mut Vec<Request>) {
        requests.extend(ui.button("Clear").on_hover_text("Empty the log").clicked().then_some(Request::ClearLog));
        if ui.button("Copy").on_hover_text("Copy the listed lines as text").clicked() {
            let text = lines.iter().map(|line| format!("{} {}: {}\n", line.time, line.level.name(), line.text));
            ui.ctx().copy_text(text.collect());
        }
        let levels = [
            (LogLevel::Command, "Everything"),
            (LogLevel::Event, "No commands"),
            (LogLevel::Warning, "Warnings and errors"),
            (LogLevel::Error, "Errors"),
        ];
        widgets::choice(ui, "Lines to show", &mut self.least, &levels);
        widgets::text_field(ui, &mut self.search, "Search the log", f32::INFINITY);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_problem_is_noted_each_time_that_it_appears_and_a_flood_is_bounded() {
        let (mut log, problems) = (Log::default(), Problems::default());
        for is_mended in [false, true, false] {
            problems.report(Problem::warning("odd"));
            log.follow(&problems);
            problems.retain(|_| !is_mended);
            log.follow(&problems);
        }
        assert_eq!(log.lines.len(), 2);

        (0..Log::LINES_KEPT).for_each(|number| log.note(LogLevel::Event, number.to_string()));
        assert_eq!((log.lines.len(), log.lines[0].text.as_str()), (Log::LINES_KEPT, "0"));
    }
}
