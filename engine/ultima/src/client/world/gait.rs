//! Where the player is: what the server has agreed to, and what the moves in flight will make of that.

use std::collections::VecDeque;

use lanthorn_core::clock::Time;
use lanthorn_core::journal::EventIndex;
use lanthorn_core::state::Occasion;
use lanthorn_core::terrain::{Heading, Spot};

use super::mobile::Pose;
use crate::protocol::client::MoveRequest;

/// One for each sequence number. A capture that lacks the server's answers would otherwise grow without end.
const MOST_REMEMBERED: usize = 256;

/// Where a step from a spot leads.
pub(super) type Stepper<'a> = &'a dyn Fn(Spot, Heading) -> Spot;

/// A step or a turn that the server has yet to answer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub sequence: u8,
    pub heading: Heading,
    pub running: bool,
    pub sent_at: Time,
}

impl Move {
    fn made_at(self, pose: Pose, step: Stepper<'_>) -> Pose {
        let spot = if self.heading == pose.heading { step(pose.spot, self.heading) } else { pose.spot };
        Pose { spot, heading: self.heading, running: self.running }
    }
}

/// The server answers moves in order, so each answer is applied to what it last confirmed, and prediction is only
/// ever the rest of the queue on top of that.
#[derive(Clone, Default)]
pub(crate) struct Gait {
    pub confirmed: Pose,
    /// Oldest first.
    pub in_flight: VecDeque<Move>,
    /// The last event in which the server put the player somewhere.
    pub placed_by: Option<EventIndex>,
    /// The sequence of the last move that was accepted since then.
    last_accepted: Option<u8>,
}

impl Gait {
    pub(super) fn request(&mut self, request: &MoveRequest, now: Occasion) {
        if self.in_flight.len() == MOST_REMEMBERED {
            self.in_flight.pop_front();
        }
        let (heading, running) = (request.facing.direction.into(), request.facing.running);
        self.in_flight.push_back(Move { sequence: request.sequence, heading, running, sent_at: now.time });
    }

    pub(super) fn accept(&mut self, sequence: u8, step: Stepper<'_>) {
        if let Some(accepted) = self.settle(sequence) {
            (self.confirmed, self.last_accepted) = (accepted.made_at(self.confirmed, step), Some(sequence));
        }
    }

    pub(super) fn refuse(&mut self, sequence: u8, pose: Pose, now: Occasion) {
        self.settle(sequence);
        self.place(pose, now);
    }

    pub(super) fn place(&mut self, pose: Pose, now: Occasion) {
        (self.confirmed, self.placed_by, self.last_accepted) = (pose, Some(now.index), None);
    }

    /// Where the player will be once every move is answered.
    pub(super) fn predicted(&self, step: Stepper<'_>) -> Pose {
        self.hopeful().fold(self.confirmed, |pose, next| next.made_at(pose, step))
    }

    /// The sequence that the server will want of the next move.
    pub(crate) fn next_sequence(&self) -> u8 {
        let last = self.hopeful().last().map(|last| last.sequence).or(self.last_accepted);
        last.map_or(0, |last| last.checked_add(1).unwrap_or(1))
    }

    /// The moves that can still be accepted. After a placing, those before the next with sequence 0 cannot.
    fn hopeful(&self) -> impl Iterator<Item = &Move> {
        self.in_flight.iter().skip_while(|next| self.last_accepted.is_none() && next.sequence != 0)
    }

    /// Takes the move that is answered out of the queue, and any before it, which never arrived.
    fn settle(&mut self, sequence: u8) -> Option<Move> {
        let position = self.in_flight.iter().position(|sent| sent.sequence == sequence)?;
        self.in_flight.drain(..=position).next_back()
    }
}
