use std::time::Duration;

use lanthorn_core::game::Status;
use lanthorn_core::input::Action;
use lanthorn_core::journal::{ConnId, EventKind, Packet, Sender};
use lanthorn_core::problem::Problem;
use parking_lot::Mutex;

use super::{Interceptor, Line};
use crate::socket::{self, PacketWriter};

const DROPPED: &str = "disconnected";

/// What a player shares with the thread that runs its connections.
pub struct Tether {
    interceptor: Interceptor,
    state: Mutex<State>,
}

struct State {
    conn: Option<ConnId>,
    status: Status,
    is_cut: bool,
}

impl Tether {
    pub(super) fn new(interceptor: Interceptor) -> Self {
        Self { interceptor, state: Mutex::new(State { conn: None, status: Status::Connecting, is_cut: false }) }
    }

    /// Where rules are set and packets injected.
    pub fn interceptor(&self) -> &Interceptor {
        &self.interceptor
    }

    /// The latest connection, once there has been one.
    pub fn conn(&self) -> Option<ConnId> {
        self.state.lock().conn
    }

    /// How far it has got.
    pub fn status(&self) -> Status {
        self.state.lock().status.clone()
    }

    /// For the thread to say how far it has got.
    pub fn set_status(&self, status: Status) {
        self.state.lock().status = status;
    }

    /// Connects `line` to `server`, with `opening` as its first packet, unless the player has gone.
    pub fn dial(
        &self,
        line: &Line,
        server: &(String, u16),
        patience: Duration,
        seed: u64,
        opening: Packet,
    ) -> Result<PacketWriter, Problem> {
        let stream = socket::connect(server, patience)?;
        let (clock, codec) = (self.interceptor.journal().clock(), self.interceptor.protocol().codec(seed));
        let (reader, writer) = socket::split_on(clock, stream, codec, Sender::Server).map_err(Problem::error)?;
        self.attach(line)?;
        self.send(opening);
        line.listen(reader, |packet| packet).map_err(Problem::error)?;
        Ok(writer)
    }

    fn attach(&self, line: &Line) -> Result<(), Problem> {
        let mut state = self.state.lock();
        if state.is_cut {
            return Err(Problem::warning(DROPPED));
        }
        state.conn = Some(line.conn());
        Ok(())
    }

    /// Records that `line`, to `peer`, ends for good.
    pub fn close(&self, line: Line, peer: &str, problem: &Problem) {
        // The status comes first, so that whoever the last event wakes finds it.
        self.set_status(Status::Closed(problem.clone().about(peer)));
        line.close(&problem.cause);
    }

    /// Records `packet` and queues it, without waiting for the socket. With no connection nothing happens.
    pub fn send(&self, packet: Packet) {
        self.conn().into_iter().for_each(|conn| self.interceptor.pass(conn, packet.clone()));
    }

    /// Records what the user did, on the connection in use.
    pub fn record(&self, action: Action) {
        self.conn().inspect(|conn| _ = self.interceptor.journal().record(*conn, EventKind::Action(action)));
    }

    /// Ends the connection, because the player has gone.
    pub(super) fn cut(&self) {
        self.state.lock().is_cut = true;
        self.conn().inspect(|conn| self.interceptor.cut(*conn, DROPPED));
    }

    /// Whether the player has gone.
    pub fn is_cut(&self) -> bool {
        self.state.lock().is_cut
    }
}
