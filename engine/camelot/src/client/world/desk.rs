//! The part of the interface that only the user's own actions change.

use lanthorn_core::input::{Action, Address};
use lanthorn_core::state::{Occasion, Traced};

#[derive(Clone, Default)]
pub(crate) struct Desk {
    /// The chat line's text, while it is open.
    pub typed: Option<Traced<String>>,
    /// How fast the player's next moves turn, in degrees a second clockwise. No packet holds it.
    pub turning: i16,
}

impl Desk {
    /// The chat line's name in actions. Recordings hold it, so it stays as it is.
    pub(crate) const CHAT_LINE: &str = "chat line";

    pub(crate) fn chat_text() -> Address {
        Address { panel: Self::CHAT_LINE.into(), name: "text".into() }
    }

    pub(crate) fn turn() -> Address {
        Address { panel: "controls".into(), name: "turning".into() }
    }

    pub(super) fn act(&mut self, action: &Action, now: Occasion) {
        match action {
            Action::Open(panel) if panel == Self::CHAT_LINE => self.typed = Some(now.set(String::new())),
            Action::Close(panel) if panel == Self::CHAT_LINE => self.typed = None,
            Action::Splice(at, range, inserted) if *at == Self::chat_text() => {
                if let Some(typed) = self.typed.as_mut().filter(|typed| typed.get(range.clone()).is_some()) {
                    *typed = now.set([&typed[..range.start], inserted, &typed[range.end..]].concat());
                }
            }
            Action::Set(at, value) if *at == Self::turn() => self.turning = value.read().unwrap_or(0),
            _ => {}
        }
    }
}
