//! What has been said.

use std::collections::VecDeque;
use std::sync::Arc;

use lanthorn_core::state::{Occasion, Timed, Traced};

use crate::protocol::server::Voice;
use crate::protocol::types::{Serial, SpeechKind};

const MOST_LINES: usize = 200;

#[derive(Clone, Debug)]
pub(crate) struct Line {
    /// Over whose head it shows. The server's own lines have nobody.
    pub speaker: Option<Serial>,
    pub name: String,
    pub text: String,
    pub kind: SpeechKind,
    pub hue: u16,
}

impl Line {
    pub(super) fn spoken(voice: &Voice, name: String, text: String) -> Self {
        let speaker = Some(voice.id).filter(|id| ![Serial(0), Serial::NONE].contains(id));
        Self { speaker, name, text, kind: voice.kind, hue: voice.hue }
    }

    pub(super) fn notice(text: String) -> Self {
        Self { speaker: None, name: String::new(), text, kind: SpeechKind::System, hue: 0 }
    }

    /// As the journal shows it.
    pub(crate) fn shown(&self) -> String {
        match self.kind {
            SpeechKind::Label => format!("You see: {}", self.text),
            _ if self.speaker.is_none() || self.name.is_empty() => self.text.clone(),
            _ => format!("{}: {}", self.name, self.text),
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Chat {
    /// Oldest first. Snapshots share them.
    lines: VecDeque<Arc<Traced<Timed<Line>>>>,
}

impl Chat {
    /// Oldest first.
    pub(crate) fn lines(&self) -> impl DoubleEndedIterator<Item = &Traced<Timed<Line>>> {
        self.lines.iter().map(|line| &**line)
    }

    pub(super) fn add(&mut self, line: Line, now: Occasion) {
        if self.lines.len() == MOST_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(Arc::new(now.start(line)));
    }
}
