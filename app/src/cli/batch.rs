//! Work on many files, which goes on past a bad one.

use std::io::IsTerminal as _;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use lanthorn_core::problem::{Problem, Severity};

use super::print_problem;

/// Shorter work shows no progress, and longer work shows it this often.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

/// Gathers problems and prints each as it is met, so that a flood of them loses none.
pub(super) struct Batch {
    pub problems: Vec<Problem>,
    /// `None` where standard error is not a terminal.
    last_shown: Option<Instant>,
    is_showing: bool,
}

impl Batch {
    pub(super) fn new() -> Self {
        let last_shown = std::io::stderr().is_terminal().then(Instant::now);
        Self { problems: Vec::new(), last_shown, is_showing: false }
    }

    pub(super) fn progress(&mut self, done: usize, total: usize) {
        if self.last_shown.is_some_and(|last| last.elapsed() >= PROGRESS_INTERVAL) {
            eprint!("\r\x1b[K{done} of {total}");
            (self.last_shown, self.is_showing) = (Some(Instant::now()), true);
        }
    }

    /// Wipes the progress off its line.
    pub(super) fn make_room(&mut self) {
        if std::mem::take(&mut self.is_showing) {
            eprint!("\r\x1b[K");
        }
    }

    pub(super) fn report(&mut self, problem: &Problem) {
        self.make_room();
        print_problem(problem);
        self.problems.push(problem.clone());
    }

    pub(super) fn count(&self, severity: Severity) -> usize {
        self.problems.iter().filter(|problem| problem.severity == severity).count()
    }

    /// The value of `result`, or `None` after reporting its problem.
    pub(super) fn ok<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.report(&problem)).ok()
    }

    pub(super) fn finish(&mut self) -> ExitCode {
        self.make_room();
        if self.count(Severity::Error) == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}
