//! The way from one end of a live connection to the other, where packets can be held, dropped, changed and added.
//!
//! The journal gets the client's view: its packets as they leave it, and the server's as they reach it.

mod allowance;
mod line;
mod link;
mod rule;
mod tether;

use std::collections::BTreeMap;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use lanthorn_core::clock::Time;
use lanthorn_core::journal::{ConnId, Event, EventKind, Journal, Packet, Sender, Tampering};
use lanthorn_core::problem::Problem;
use parking_lot::Mutex;

use self::line::Message;
pub use self::line::{Line, Silence};
pub use self::link::Link;
pub use self::rule::{Lag, Rule, RuleAction};
pub use self::tether::Tether;
use crate::Protocol;

/// How many packets can be held. Beyond that a rule lets them pass, so that a forgotten one costs no memory.
const MOST_HELD: usize = 1000;

/// Stands between the ends of live connections and records what passes, without secrets. Clones are the same one.
#[derive(Clone)]
pub struct Interceptor {
    journal: Journal,
    protocol: Arc<dyn Protocol>,
    state: Arc<Mutex<State>>,
}

struct State {
    rules: Vec<Rule>,
    lag: Lag,
    random: fastrand::Rng,
    routes: BTreeMap<ConnId, Route>,
    held: Vec<Held>,
    next_held: u64,
    problem: Option<Problem>,
}

/// The way into a [`Line`].
struct Route {
    inbox: mpsc::Sender<Message>,
    /// When the client's and the server's latest packets are due.
    last_due: [Time; 2],
}

/// Names a held packet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HeldId(u64);

/// A packet that a rule holds. It is not in the journal yet.
#[derive(Clone, Debug)]
pub struct Held {
    /// What to release or discard it by.
    pub id: HeldId,
    /// Its connection.
    pub conn: ConnId,
    /// When it was caught.
    pub time: Time,
    /// The packet.
    pub packet: Packet,
}

impl Interceptor {
    /// An interceptor without rules or lag. Jitter comes from `seed`, and time from the journal's clock.
    pub fn new(journal: Journal, protocol: Arc<dyn Protocol>, seed: u64) -> Self {
        let state = State {
            rules: Vec::new(),
            lag: Lag::default(),
            random: fastrand::Rng::with_seed(seed),
            routes: BTreeMap::new(),
            held: Vec::new(),
            next_held: 0,
            problem: None,
        };
        Self { journal, protocol, state: Arc::new(Mutex::new(state)) }
    }

    /// The journal that it records in.
    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// The protocol of its connections.
    pub fn protocol(&self) -> &Arc<dyn Protocol> {
        &self.protocol
    }

    /// The connections that are open.
    pub fn connections(&self) -> Vec<ConnId> {
        self.state.lock().routes.keys().copied().collect()
    }

    /// How long the server of `conn` has sent nothing, if it is open.
    pub fn silence_of(&self, conn: ConnId) -> Option<Duration> {
        let [_, last_heard] = self.state.lock().routes.get(&conn)?.last_due;
        Some(self.journal.clock().now().since(last_heard))
    }

    /// Replaces the rules. What is held stays so.
    pub fn set_rules(&self, rules: Vec<Rule>) {
        let mut state = self.state.lock();
        (state.rules, state.problem) = (rules, None);
    }

    /// Why a rule last failed to act, since the rules were set. Its packet went on as it was.
    pub fn rule_problem(&self) -> Option<Problem> {
        self.state.lock().problem.clone()
    }

    /// Sets the latency and jitter of packets from now on.
    pub fn set_lag(&self, lag: Lag) {
        self.state.lock().lag = lag;
    }

    /// The packets that rules hold, oldest first and without their secrets.
    pub fn held(&self) -> Vec<Held> {
        let shown = |held: &Held| Held { packet: self.protocol.schemas().without_secrets(&held.packet), ..*held };
        self.state.lock().held.iter().map(shown).collect()
    }

    /// Lets a held packet go on, or sends `edited` in its place.
    pub fn release(&self, id: HeldId, edited: Option<Packet>) {
        self.settle(id, |packet| match edited {
            Some(edited) if edited != self.protocol.schemas().without_secrets(&packet) => {
                Packet { sender: packet.sender, tampering: Some(Tampering::Changed), ..edited }
            }
            _ => packet,
        });
    }

    /// Drops a held packet.
    pub fn discard(&self, id: HeldId) {
        self.settle(id, |packet| Packet { tampering: Some(Tampering::Dropped), ..packet });
    }

    /// Sends `packet` on `conn` as if its sender had, past the rules. It fails where that cannot be done.
    pub fn inject(&self, conn: ConnId, packet: Packet) -> Result<(), Problem> {
        self.protocol.codec(0).write(&packet, &mut Vec::new())?;
        let mut state = self.state.lock();
        if !state.routes.contains_key(&conn) {
            return Err(Problem::error(format!("connection {conn} is not open")));
        }
        self.forward(&mut state, conn, Packet { tampering: Some(Tampering::Injected), flaw: None, ..packet }, None);
        Ok(())
    }

    /// Takes in a packet from one end of `conn`. A client's packet that is not held is in the journal on return.
    pub fn pass(&self, conn: ConnId, packet: Packet) {
        let state = &mut *self.state.lock();
        match self.action_for(state, conn, &packet) {
            None => self.forward(state, conn, packet, None),
            Some(RuleAction::Delay(delay)) => self.forward(state, conn, packet, Some(delay)),
            Some(RuleAction::Drop) => {
                self.forward(state, conn, Packet { tampering: Some(Tampering::Dropped), ..packet }, None);
            }
            Some(RuleAction::Change(changes)) => {
                let changed = rule::changed(&packet, &changes, self.protocol.schemas());
                let packet = changed.map_err(|problem| state.problem = Some(problem)).unwrap_or(packet);
                self.forward(state, conn, packet, None);
            }
            Some(RuleAction::Hold) if state.held.len() == MOST_HELD => {
                state.problem = Some(Problem::warning(format!("{MOST_HELD} packets are held, so more pass")));
                self.forward(state, conn, packet, None);
            }
            Some(RuleAction::Hold) => {
                state.next_held += 1;
                state.held.push(Held { id: HeldId(state.next_held), conn, time: self.journal.clock().now(), packet });
            }
        }
    }

    /// Ends `conn` now, whatever is still on its way.
    pub fn cut(&self, conn: ConnId, reason: &str) {
        self.tell(conn, Message::Cut(reason.to_owned()));
    }

    fn action_for(&self, state: &State, conn: ConnId, packet: &Packet) -> Option<RuleAction> {
        if state.rules.is_empty() || !state.routes.contains_key(&conn) {
            return None;
        }
        let kind = EventKind::Packet(self.protocol.schemas().without_secrets(packet));
        let (index, event) =
            (self.journal.events().packet_count(), Event { time: self.journal.clock().now(), conn, kind });
        state.rules.iter().find(|rule| rule.filter.matches(index, &event)).map(|rule| rule.action.clone())
    }

    fn settle(&self, id: HeldId, outcome: impl FnOnce(Packet) -> Packet) {
        let state = &mut *self.state.lock();
        if let Some(position) = state.held.iter().position(|held| held.id == id) {
            let Held { conn, packet, .. } = state.held.remove(position);
            self.forward(state, conn, outcome(packet), None);
        }
    }

    /// Puts `packet` on its line. The lock on `state` makes the journal's order that of the line.
    fn forward(&self, state: &mut State, conn: ConnId, packet: Packet, delay: Option<Duration>) {
        let Some(route) = state.routes.get_mut(&conn) else { return };
        let last_due = &mut route.last_due[usize::from(packet.sender == Sender::Server)];
        *last_due = (*last_due).max(self.journal.clock().now() + state.lag.draw(&mut state.random));
        if packet.sender == Sender::Client {
            self.record(conn, &packet);
        }
        let due = *last_due + delay.unwrap_or_default();
        _ = route.inbox.send(Message::Packet(due, packet, self.journal.clock().hold()));
    }

    fn tell(&self, conn: ConnId, message: Message) {
        if let Some(route) = self.state.lock().routes.get(&conn) {
            _ = route.inbox.send(message);
        }
    }

    fn record(&self, conn: ConnId, packet: &Packet) {
        self.journal.record(conn, EventKind::Packet(self.protocol.schemas().without_secrets(packet)));
    }
}
