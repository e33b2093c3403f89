//! Tells the log what has changed.

use lanthorn_panels::{Activity, LogLevel};

use super::Workbench;

/// What the log was last told.
#[derive(Default)]
pub(super) struct Logged {
    connection: Option<String>,
    work: Option<String>,
}

impl Workbench {
    /// Once a frame, whether or not the window shows.
    pub(super) fn keep_log(&mut self) {
        self.log.follow(&self.problems);
        let work = match self.session.activity() {
            Activity::Working { what, .. } if self.session.is_busy() => Some(what),
            _ => None,
        };
        let connection = Some(self.connection_status().1);
        for (last, now) in [(&mut self.logged.connection, connection), (&mut self.logged.work, work)] {
            if *last != now {
                now.iter().for_each(|news| self.log.note(LogLevel::Event, news));
                *last = now;
            }
        }
    }
}
