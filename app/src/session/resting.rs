//! Whether the window can stop drawing.

use std::sync::atomic::Ordering;

use lanthorn_core::game::Status;

use super::Session;

impl Session {
    /// Whether the picture is paused and nothing works a frame at a time. While that is so, packets wake nothing:
    /// they wait in the journal, as they do for a hidden window.
    pub(crate) fn rest_if_paused(&self) -> bool {
        let is_paused = match &self.capture {
            Some(feed) => !feed.timeline().transport.is_playing(),
            None => self.live.feed.is_in_past() && !self.live.feed.timeline().transport.is_playing(),
        };
        let is_resting = is_paused && !self.has_work_in_frames();
        self.is_resting.store(is_resting, Ordering::Relaxed);
        is_resting
    }

    /// A login, a walk and a script go on behind a paused picture, and an edited script has yet to be put by.
    fn has_work_in_frames(&self) -> bool {
        self.live.cast.is_performing()
            || self.script_files.has_drafts_to_keep()
            || (self.live.seats.clients())
                .any(|client| client.navigator.goal().is_some() || client.player.status() == Status::Connecting)
    }
}
