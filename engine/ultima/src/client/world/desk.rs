//! The part of the interface that only the user's own actions change.

use lanthorn_core::geometry::Point;
use lanthorn_core::input::{Action, Address};
use lanthorn_core::state::{Occasion, Traced};

use crate::protocol::types::Serial;

#[derive(Clone, Default)]
pub(crate) struct Desk {
    pub shows_radar: Traced<bool>,
    /// The tile that the player is walking to.
    pub goal: Option<Traced<Point>>,
    /// The chat line's text, while it is open.
    pub typed: Option<Traced<String>>,
    /// The item that is being dragged, and how many of its stack.
    pub dragged: Option<Traced<(Serial, u16)>>,
}

impl Desk {
    /// The chat line's name in actions. Recordings hold it, so it stays as it is.
    pub(crate) const CHAT_LINE: &str = "chat line";

    pub(crate) fn chat_text() -> Address {
        Address { panel: Self::CHAT_LINE.into(), name: "text".into() }
    }

    pub(crate) fn drag() -> Address {
        Address { panel: "pointer".into(), name: "dragged".into() }
    }

    pub(super) fn act(&mut self, action: &Action, now: Occasion) {
        match action {
            Action::ToggleMap => self.shows_radar = now.set(!*self.shows_radar),
            Action::WalkTo(tile) => self.goal = Some(now.set(*tile)),
            Action::StopWalking => self.goal = None,
            Action::Open(panel) if panel == Self::CHAT_LINE => self.typed = Some(now.set(String::new())),
            Action::Close(panel) if panel == Self::CHAT_LINE => self.typed = None,
            Action::Splice(at, range, inserted) if *at == Self::chat_text() => {
                if let Some(typed) = self.typed.as_mut().filter(|typed| typed.get(range.clone()).is_some()) {
                    *typed = now.set([&typed[..range.start], inserted, &typed[range.end..]].concat());
                }
            }
            Action::Set(at, value) if *at == Self::drag() => {
                self.dragged = value.read().map(|(id, count)| now.set((Serial(id), count)));
            }
            Action::Unset(at) if *at == Self::drag() => self.dragged = None,
            _ => {}
        }
    }
}
