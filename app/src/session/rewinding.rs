//! Moving through the journal that is shown, marking it, and trying a change to it.

use std::ops::Range;
use std::time::Duration;

use lanthorn_core::clock::Time;
use lanthorn_core::journal::{EventKind, Packet, Tampering};
use lanthorn_core::timeline::{Moment, Motion};

use super::{Feed, Session};

/// What a changed copy of the live journal is called.
pub(crate) const WHAT_IF: &str = "a changed copy";

impl Session {
    pub(crate) fn go(&mut self, motion: Motion) {
        // A capture that is at its end plays from its start.
        if motion == Motion::PlayOrPause && self.capture.as_ref().is_some_and(|feed| !feed.is_in_past()) {
            self.feed_mut().go(Motion::To(Moment::default()));
        }
        self.feed_mut().go(motion);
    }

    pub(crate) fn play_on(&mut self, elapsed: Duration) {
        self.feed_mut().play_on(elapsed);
    }

    /// Goes to just after a packet, as the client that sent or received it saw things.
    pub(crate) fn seek_past_packet(&mut self, index: usize) {
        self.feed_mut().seek_past_packet(index).into_iter().for_each(|conn| self.watch(conn));
    }

    /// The stretch that is selected on the timeline.
    pub(crate) fn stretch(&self) -> Option<Range<Time>> {
        self.feed().stretch.clone()
    }

    pub(crate) fn select(&mut self, stretch: Option<Range<Time>>) {
        self.feed_mut().stretch = stretch.filter(|stretch| !stretch.is_empty());
    }

    /// Marks the moment shown. An empty note takes its mark away.
    pub(crate) fn mark(&mut self, note: &str) {
        let view = self.view();
        let mark = EventKind::Mark { at: view.time, note: note.trim().into() };
        match &mut self.capture {
            Some(feed) => feed.append(view.conn, mark),
            None => _ = self.live.journal.record(view.conn, mark),
        }
    }

    /// Shows a copy of the journal in which the packet at `index` is `packet`, or with `None`, never arrived.
    pub(crate) fn what_if(&mut self, index: usize, packet: Option<Packet>) {
        let Some((_, original)) = self.feed().events().packet(index) else { return };
        let is_restored = packet.is_none() && original.tampering == Some(Tampering::Dropped);
        let tampering =
            if packet.is_some() { Some(Tampering::Changed) } else { (!is_restored).then_some(Tampering::Dropped) };
        let packet = Packet { tampering, ..packet.unwrap_or_else(|| original.clone()) };
        let mut copy = self.feed().with_packet(self.capture.as_ref().map_or(WHAT_IF, Feed::name), index, &packet);
        if let Some(replaced) = &self.capture {
            replaced.withdraw_odd_packets(&self.around.problems);
            copy.catch_up(copy.events().clone(), &self.around.problems);
        }
        self.capture = Some(copy);
    }

    pub(super) fn feed_mut(&mut self) -> &mut Feed {
        self.live.feed.set_present(self.live.journal.clock().now());
        self.capture.as_mut().unwrap_or(&mut self.live.feed)
    }
}
