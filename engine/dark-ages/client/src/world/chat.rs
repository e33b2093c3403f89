use std::collections::VecDeque;

use lanthorn_core::clock::Time;
use lanthorn_core::state::{Occasion, Traced};

const LINES_KEPT: usize = 200;

/// What has been said.
#[derive(Clone, Default)]
pub(crate) struct Chat {
    pub log: VecDeque<Traced<Line>>,
    is_bar_cleared: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub text: String,
    pub voice: Voice,
    pub time: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Voice {
    Talk,
    Shout,
    Whisper,
    Group,
    Guild,
    Server,
}

impl Chat {
    /// The server's last message, until it sends an empty one.
    pub(crate) fn bar(&self) -> &str {
        let last = self.log.iter().rfind(|line| line.voice == Voice::Server);
        last.filter(|_| !self.is_bar_cleared).map_or("", |line| &line.text)
    }

    pub(super) fn hear(&mut self, line: Line, now: Occasion) {
        let is_empty = line.text.trim().is_empty();
        if line.voice == Voice::Server {
            self.is_bar_cleared = is_empty;
        }
        if !is_empty {
            super::push_bounded(&mut self.log, now.set(line), LINES_KEPT);
        }
    }
}
