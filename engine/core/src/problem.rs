//! What went wrong, in words that name the file, the place and the cause.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;

/// Whether work could go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Something is odd or missing, and was worked around.
    Warning,
    /// Something could not be done.
    Error,
}

/// Where in its subject a problem is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// A byte offset, from 0.
    Offset(u64),
    /// A line, from 1.
    Line(usize),
    /// A line and a column, both from 1.
    LineColumn(usize, usize),
    /// A packet's index, from 0.
    Packet(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Offset(offset) => write!(f, "offset {offset}"),
            Self::Line(line) => write!(f, "line {line}"),
            Self::LineColumn(line, column) => write!(f, "line {line}, column {column}"),
            Self::Packet(index) => write!(f, "packet {index}"),
        }
    }
}

/// The error type of the engine, and a row of the Problems tab.
///
/// A parser gives the cause and the place; whoever knows the file's name adds it with [`Self::about`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    /// Whether work could go on.
    pub severity: Severity,
    /// The file, archive entry or address concerned. Empty until someone knows it.
    pub subject: String,
    /// Where in the subject.
    pub place: Option<Place>,
    /// What is wrong, in lower case and with no full stop.
    pub cause: String,
}

impl Problem {
    /// Something could not be done because of `cause`.
    pub fn error(cause: impl fmt::Display) -> Self {
        Self { severity: Severity::Error, subject: String::new(), place: None, cause: cause.to_string() }
    }

    /// Something was worked around.
    pub fn warning(cause: impl fmt::Display) -> Self {
        Self { severity: Severity::Warning, ..Self::error(cause) }
    }

    /// An error about the file or folder at `path`.
    pub fn with_file(path: &Path, cause: impl fmt::Display) -> Self {
        Self::error(cause).about(path.display())
    }

    /// Says where.
    #[must_use]
    pub fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    /// Names the subject, unless one is named already.
    #[must_use]
    pub fn about(mut self, subject: impl fmt::Display) -> Self {
        if self.subject.is_empty() {
            self.subject = subject.to_string();
        }
        self
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.subject.is_empty() {
            write!(f, "{}: ", self.subject)?;
        }
        if let Some(place) = self.place {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Problem {}

/// A problem, and how often it was met.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reported {
    /// The problem.
    pub problem: Problem,
    /// At least 1.
    pub count: usize,
}

/// Gathers problems while work goes on. Clones share one list.
#[derive(Clone, Debug, Default)]
pub struct Problems {
    list: Arc<Mutex<Vec<Reported>>>,
}

impl Problems {
    /// How many different problems are kept. Beyond it the oldest go, so that a flood costs no memory.
    pub const LIMIT: usize = 2000;

    /// Adds `problem`, or counts it if it is listed already.
    pub fn report(&self, problem: Problem) {
        let mut list = self.list.lock();
        if let Some(known) = list.iter_mut().rfind(|known| known.problem == problem) {
            known.count += 1;
            return;
        }
        if list.len() == Self::LIMIT {
            list.remove(0);
        }
        list.push(Reported { problem, count: 1 });
    }

    /// The value of `result`, or `None` after reporting its problem.
    pub fn ok<T>(&self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.report(problem)).ok()
    }

    /// Everything reported, oldest first.
    pub fn list(&self) -> Vec<Reported> {
        self.list.lock().clone()
    }

    /// How many different problems of `severity` are listed.
    pub fn count(&self, severity: Severity) -> usize {
        self.list.lock().iter().filter(|known| known.problem.severity == severity).count()
    }

    /// Keeps only the problems that `keep` accepts.
    pub fn retain(&self, keep: impl Fn(&Problem) -> bool) {
        self.list.lock().retain(|known| keep(&known.problem));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_problem_names_file_place_and_cause_and_keeps_its_innermost_subject() {
        let problem = Problem::error("no number").at(Place::Line(3)).about("ia.dat/stcpal.tbl").about("ia.dat");
        assert_eq!(problem.to_string(), "ia.dat/stcpal.tbl: line 3: no number");
    }

    #[test]
    fn repeats_are_counted_and_a_flood_is_bounded() {
        let problems = Problems::default();
        (0..Problems::LIMIT + 5).for_each(|n| problems.report(Problem::warning(n)));
        problems.report(Problem::warning(5));
        let list = problems.list();
        assert_eq!(list.len(), Problems::LIMIT);
        assert_eq!(list[0], Reported { problem: Problem::warning(5), count: 2 });
    }
}
