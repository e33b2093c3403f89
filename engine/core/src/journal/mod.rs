//! One append-only list of everything that happened, which the world is folded from.

mod event;
mod log;

use std::sync::Arc;

use parking_lot::Mutex;

pub use self::event::{ConnId, Event, EventKind, Flaw, Packet, Sender, Tampering};
use self::log::Log;
use crate::clock::Clock;

/// An event's position in its journal, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EventIndex(pub usize);

/// A journal's events up to some moment. Cloning is cheap, and reading never holds up a writer.
#[derive(Clone, Debug, Default)]
pub struct Events {
    events: Log<Event>,
    packets: Log<EventIndex>,
}

impl Events {
    /// The number of events of every kind.
    pub fn len(&self) -> usize {
        self.events.len()
    }

    /// Whether nothing has happened.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The event at `index`.
    pub fn get(&self, index: EventIndex) -> Option<&Event> {
        self.events.get(index.0)
    }

    /// The latest event.
    pub fn last(&self) -> Option<&Event> {
        self.events.get(self.len().checked_sub(1)?)
    }

    /// Every event, in order.
    pub fn iter(&self) -> impl Iterator<Item = (EventIndex, &Event)> {
        self.iter_from(EventIndex(0))
    }

    /// The events from `start` on.
    pub fn iter_from(&self, start: EventIndex) -> impl Iterator<Item = (EventIndex, &Event)> {
        (start.0..).map(EventIndex).zip(self.events.iter_from(start.0))
    }

    /// The number of packets. Users count packets alone, so a packet's index is not its event's.
    pub fn packet_count(&self) -> usize {
        self.packets.len()
    }

    /// The event that holds the packet with this index.
    pub fn event_of_packet(&self, packet_index: usize) -> Option<EventIndex> {
        self.packets.get(packet_index).copied()
    }

    /// The index of the packet that `event` holds, if it holds one.
    pub fn packet_of_event(&self, event: EventIndex) -> Option<usize> {
        self.packets.position_in_order(&event)
    }

    /// The packet with this index, and its event.
    pub fn packet(&self, packet_index: usize) -> Option<(&Event, &Packet)> {
        let event = self.get(self.event_of_packet(packet_index)?)?;
        Some((event, event.packet()?))
    }

    /// The packets from index `start` on, each with its index and event.
    pub fn packets_from(&self, start: usize) -> impl Iterator<Item = (usize, &Event, &Packet)> {
        let first = self.event_of_packet(start).unwrap_or(EventIndex(self.len()));
        let packets = self.events.iter_from(first.0).filter_map(|event| Some((event, event.packet()?)));
        (start..).zip(packets).map(|(index, (event, packet))| (index, event, packet))
    }

    /// Appends `event`.
    pub fn push(&mut self, event: Event) -> EventIndex {
        let index = EventIndex(self.len());
        if event.packet().is_some() {
            self.packets.push(index);
        }
        self.events.push(event);
        index
    }
}

impl FromIterator<Event> for Events {
    fn from_iter<I: IntoIterator<Item = Event>>(source: I) -> Self {
        let mut events = Self::default();
        for event in source {
            events.push(event);
        }
        events
    }
}

/// Where threads record what happens as it happens. Clones share one list.
#[derive(Clone)]
pub struct Journal {
    clock: Clock,
    shared: Arc<Mutex<Shared>>,
}

#[derive(Default)]
struct Shared {
    events: Events,
    connections: u32,
    on_record: Option<Arc<dyn Fn() + Send + Sync>>,
}

impl Journal {
    /// An empty journal that stamps events with `clock`.
    pub fn new(clock: Clock) -> Self {
        Self { clock, shared: Arc::default() }
    }

    /// The clock that stamps the events.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// Calls `wake` after each event, on the thread that recorded it. A window uses this to repaint.
    pub fn on_record(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.shared.lock().on_record = Some(Arc::new(wake));
    }

    /// Numbers a new connection to `peer` and records its opening.
    pub fn open(&self, peer: impl Into<Box<str>>) -> ConnId {
        let conn = {
            let mut shared = self.shared.lock();
            shared.connections += 1;
            ConnId(shared.connections - 1)
        };
        self.record(conn, EventKind::Opened { peer: peer.into() });
        conn
    }

    /// Appends an event at the present time.
    pub fn record(&self, conn: ConnId, kind: EventKind) -> EventIndex {
        let (index, wake) = {
            // The clock is read under the lock, so that times never go backwards.
            let mut shared = self.shared.lock();
            (shared.events.push(Event { time: self.clock.now(), conn, kind }), shared.on_record.clone())
        };
        if let Some(wake) = wake {
            wake();
        }
        index
    }

    /// Everything recorded so far.
    pub fn events(&self) -> Events {
        self.shared.lock().events.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packets_are_numbered_apart_from_other_events_and_snapshots_stand_still() {
        let journal = Journal::new(Clock::stepped());
        let conn = journal.open("127.0.0.1:2610");
        let record = |n: usize| journal.record(conn, EventKind::Packet(Packet::new(Sender::Server, n as u8, [])));
        (0..3000).for_each(|n| _ = record(n));
        let earlier = journal.events();
        record(3000);

        assert_eq!((earlier.len(), earlier.packet_count(), journal.events().packet_count()), (3001, 3000, 3001));
        assert_eq!(earlier.packet(2049).map(|(_, packet)| packet.opcode), Some(1));
        assert_eq!(earlier.packet_of_event(EventIndex(2050)), Some(2049));
        assert_eq!(earlier.packet_of_event(EventIndex(0)), None);
        assert_eq!(earlier.packets_from(2998).map(|(index, ..)| index).collect::<Vec<_>>(), [2998, 2999]);
    }
}
