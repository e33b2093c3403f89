use std::collections::VecDeque;
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{io, thread};

use lanthorn_core::clock::{Hold, Time};
use lanthorn_core::journal::{ConnId, EventKind, Packet, Sender, Tampering};

use super::allowance::Allowance;
use super::{Interceptor, Route};
use crate::socket::PacketReader;

/// How often the journal's clock is looked at while a packet waits for it. A stepped clock gives no signal.
const TICK: Duration = Duration::from_millis(2);
/// How often an idle line looks at its patience.
const IDLE_TICK: Duration = Duration::from_millis(250);

pub(super) enum Message {
    /// A packet, and when it is due.
    Packet(Time, Packet, Hold),
    /// One end has closed. What is on its way still arrives.
    HungUp(String),
    /// The line is to end at once.
    Cut(String),
}

/// Why a line gave no packet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Silence {
    /// It has ended, for this reason.
    Ended(String),
    /// Nothing came in time.
    TimedOut,
}

/// One connection through an [`Interceptor`]. Its owner takes the packets that are due and hands them on.
pub struct Line {
    interceptor: Interceptor,
    conn: ConnId,
    inbox: mpsc::Receiver<Message>,
    /// In order of being due.
    waiting: VecDeque<(Time, Packet)>,
    hung_up: Option<String>,
    is_cut: bool,
    /// Keeps a stepped clock from settling until the owner has dealt with all that is due.
    hold: Hold,
}

impl Interceptor {
    /// Records that a connection to the server `peer` opens.
    pub fn open(&self, peer: &str) -> Line {
        let (sender, inbox) = mpsc::channel();
        let mut state = self.state.lock();
        let conn = self.journal.open(peer);
        state.routes.insert(conn, Route { inbox: sender, last_due: [Time::ZERO; 2] });
        let (waiting, hold) = (VecDeque::new(), Hold::default());
        Line { interceptor: self.clone(), conn, inbox, waiting, hung_up: None, is_cut: false, hold }
    }
}

impl Line {
    /// The connection's number.
    pub fn conn(&self) -> ConnId {
        self.conn
    }

    /// Starts a thread that passes the packets of `reader` in, each through `prepare`, until that end closes or floods.
    pub fn listen(
        &self,
        mut reader: PacketReader,
        prepare: impl Fn(Packet) -> Packet + Send + 'static,
    ) -> io::Result<()> {
        let (interceptor, conn) = (self.interceptor.clone(), self.conn);
        let listen = move || {
            let mut allowance = Allowance::default();
            let reason = loop {
                match reader.read() {
                    Ok(Some(packet)) => match allowance.spend(&packet, interceptor.journal.clock().now()) {
                        Ok(()) => interceptor.pass(conn, prepare(packet)),
                        Err(flood) => break flood,
                    },
                    Ok(None) => break format!("the {} closed the connection", reader.peer()),
                    Err(error) if error.kind() == io::ErrorKind::InvalidData => break error.to_string(),
                    Err(error) => break format!("the {} dropped the connection: {}", reader.peer(), error.kind()),
                }
            };
            interceptor.tell(conn, Message::HungUp(reason));
        };
        thread::Builder::new().name("socket reader".into()).spawn(listen).map(drop)
    }

    /// Waits for the next packet that is due at either end. Time during which one is on its way costs no `patience`.
    pub fn next(&mut self, patience: Option<Duration>) -> Result<Packet, Silence> {
        let mut idle_since = Instant::now();
        loop {
            // This is asked before the inbox is emptied, because a packet leaves the held ones by way of the inbox.
            let is_holding = self.interceptor.state.lock().held.iter().any(|held| held.conn == self.conn);
            while let Ok(message) = self.inbox.try_recv() {
                self.accept(message);
            }
            if let Some(packet) = self.take_due() {
                return Ok(packet);
            }
            if is_holding && !self.is_cut || !self.waiting.is_empty() {
                idle_since = Instant::now();
            } else if let Some(reason) = &self.hung_up {
                return Err(Silence::Ended(reason.clone()));
            } else if patience.is_some_and(|patience| idle_since.elapsed() >= patience) {
                return Err(Silence::TimedOut);
            }
            self.hold = Hold::default();
            let tick = if self.waiting.is_empty() { IDLE_TICK.min(patience.unwrap_or(IDLE_TICK)) } else { TICK };
            if let Ok(message) = self.inbox.recv_timeout(tick) {
                self.accept(message);
            }
        }
    }

    /// Records that the connection ends because of `reason`. Nothing more is recorded for it.
    pub fn close(self, reason: &str) {
        let mut state = self.interceptor.state.lock();
        state.routes.remove(&self.conn);
        state.held.retain(|held| held.conn != self.conn);
        self.interceptor.journal.record(self.conn, EventKind::Closed { reason: reason.into() });
    }

    fn accept(&mut self, message: Message) {
        match message {
            _ if self.is_cut => {}
            Message::Packet(due, packet, hold) => {
                self.hold = hold;
                self.waiting.insert(self.waiting.partition_point(|(earlier, _)| *earlier <= due), (due, packet));
            }
            Message::HungUp(reason) => _ = self.hung_up.get_or_insert(reason),
            Message::Cut(reason) => {
                // What the client has sent and no lag holds back still goes out, as it would from a socket.
                let now = self.interceptor.journal.clock().now();
                self.waiting.retain(|(due, packet)| packet.sender == Sender::Client && *due <= now);
                (self.hung_up, self.is_cut) = (Some(reason), true);
            }
        }
    }

    fn take_due(&mut self) -> Option<Packet> {
        let now = self.interceptor.journal.clock().now();
        while let Some((_, packet)) = self.waiting.pop_front_if(|(due, _)| *due <= now) {
            if packet.sender == Sender::Server {
                self.interceptor.record(self.conn, &packet);
            }
            if packet.tampering != Some(Tampering::Dropped) {
                return Some(packet);
            }
        }
        None
    }
}
