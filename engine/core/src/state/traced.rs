//! How a fold keeps a value together with where and when it came from.

use std::ops::Deref;
use std::time::Duration;

use super::{Node, Value};
use crate::clock::Time;
use crate::journal::EventIndex;

/// A piece of state that remembers the event that last set it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traced<T> {
    value: T,
    set_by: EventIndex,
}

impl<T> Traced<T> {
    /// `value`, as set by the event at `set_by`.
    pub fn new(value: T, set_by: EventIndex) -> Self {
        Self { value, set_by }
    }

    /// The event that last set it.
    pub fn set_by(&self) -> EventIndex {
        self.set_by
    }

    /// A leaf of the tree that shows one part of this value.
    pub fn leaf<'a, V: Into<Value>>(&'a self, name: &'static str, part: impl FnOnce(&'a T) -> V) -> Node {
        Node { set_by: Some(self.set_by), ..Node::new(name, part(&self.value)) }
    }
}

impl<T> Deref for Traced<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// Something that began at a known time. How long it lasts is for the scene to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timed<T> {
    /// What began.
    pub value: T,
    /// When.
    pub since: Time,
}

impl<T> Timed<T> {
    /// How long it has been going on at `time`.
    pub fn age(&self, time: Time) -> Duration {
        time.since(self.since)
    }
}

/// The event that a fold is applying.
#[derive(Clone, Copy, Debug, Default)]
pub struct Occasion {
    /// Its place in the journal.
    pub index: EventIndex,
    /// Its time.
    pub time: Time,
}

impl Occasion {
    /// `value`, as set by this event.
    pub fn set<T>(self, value: T) -> Traced<T> {
        Traced::new(value, self.index)
    }

    /// `value`, as beginning with this event.
    pub fn timed<T>(self, value: T) -> Timed<T> {
        Timed { value, since: self.time }
    }

    /// Both.
    pub fn start<T>(self, value: T) -> Traced<Timed<T>> {
        self.set(self.timed(value))
    }
}
