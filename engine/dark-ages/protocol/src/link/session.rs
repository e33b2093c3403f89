//! The link's thread: one connection after another, as redirects lead.

use lanthorn_core::journal::Sender;
use lanthorn_core::problem::{Problem, Severity};
use lanthorn_wire::intercept::{Line, Silence};
use lanthorn_wire::{Protocol, socket};

use super::login::Progress;
use super::{DISCONNECTED, LinkHandle, LinkOptions, LinkStatus};
use crate::ServerPacket;
use crate::client::{HeartBeatResponse, SynchronizeTicksResponse};
use crate::server::Redirect;

type Responder = Box<dyn FnMut(&ServerPacket, &LinkHandle) + Send>;

/// More redirects in a row than any way into the world has.
const MOST_REDIRECTS: usize = 8;

pub(super) struct Session {
    link: LinkHandle,
    options: LinkOptions,
    responder: Responder,
    progress: Progress,
    random: fastrand::Rng,
}

impl Session {
    pub(super) fn new(link: LinkHandle, options: LinkOptions, responder: Responder) -> Self {
        let mut random = fastrand::Rng::with_seed(options.seed);
        Self { link, progress: Progress::new(options.clone(), random.u16(..)), options, responder, random }
    }

    pub(super) fn run(mut self) {
        let mut server = (self.options.host.trim().trim_matches(['[', ']']).to_owned(), self.options.port);
        let (mut came_by, mut redirects) = (None, 0);
        loop {
            let peer = if server.0.contains(':') {
                format!("[{}]:{}", server.0, server.1)
            } else {
                format!("{}:{}", server.0, server.1)
            };
            let mut line = self.link.interceptor.open(&peer);
            let outcome = self.converse(&mut line, &server, came_by.as_ref());
            redirects = if self.progress.is_in_world() { 0 } else { redirects + 1 };
            let problem = match outcome {
                Ok(_) if redirects == MOST_REDIRECTS => Problem::error("the server redirects without end"),
                Ok(redirect) => {
                    line.close(&format!("redirected to {}", redirect.end_point));
                    server = (redirect.end_point.ip().to_string(), redirect.end_point.port());
                    came_by = Some(redirect);
                    continue;
                }
                Err(problem) => problem,
            };
            // The status comes first, so that whoever the last event wakes finds it.
            self.link.set_status(LinkStatus::Closed(problem.clone().about(peer)));
            return line.close(&problem.cause);
        }
    }

    /// Talks to one server until it names the next.
    fn converse(
        &mut self,
        line: &mut Line,
        server: &(String, u16),
        came_by: Option<&Redirect>,
    ) -> Result<Redirect, Problem> {
        self.progress.check_credentials()?;
        let stream = socket::connect(server, self.options.patience)?;
        let codec = self.options.dialect.codec(self.random.u64(..));
        let (reader, writer) = socket::split(stream, codec, Sender::Server).map_err(Problem::error)?;
        // The ticket is queued before anyone else learns of the connection, so that it is the first packet.
        for packet in came_by.into_iter().flat_map(|redirect| self.progress.arrive(redirect)) {
            self.link.interceptor.pass(line.conn(), packet.to_packet(self.options.dialect));
        }
        self.adopt(line)?;
        line.listen(reader, |packet| packet).map_err(Problem::error)?;
        loop {
            let patience = (!self.progress.is_in_world()).then_some(self.options.patience);
            let packet = line.next(patience).map_err(|silence| self.explain(silence))?;
            if packet.sender == Sender::Client {
                writer.send(&packet)?;
            } else if let Ok(packet) = ServerPacket::parse(&packet, self.options.dialect) {
                self.keep_alive(&packet);
                self.progress.advance(&packet, &self.link)?;
                (self.responder)(&packet, &self.link);
                if let ServerPacket::Redirect(redirect) = packet {
                    return Ok(redirect);
                }
            }
        }
    }

    /// Makes `line` the one that the link sends on, unless the link has been dropped meanwhile.
    fn adopt(&self, line: &Line) -> Result<(), Problem> {
        let mut state = self.link.state.lock();
        state.conn = Some(line.conn());
        if state.is_dropped { Err(Problem::warning(DISCONNECTED)) } else { Ok(()) }
    }

    fn keep_alive(&self, packet: &ServerPacket) {
        match packet {
            ServerPacket::HeartBeat(beat) => {
                self.link.send(HeartBeatResponse { first: beat.second, second: beat.first });
            }
            ServerPacket::SynchronizeTicks(request) => {
                let client_ticks = self.link.interceptor.journal().clock().now().millis() as u32;
                self.link.send(SynchronizeTicksResponse { server_ticks: request.ticks, client_ticks });
            }
            _ => {}
        }
    }

    fn explain(&self, silence: Silence) -> Problem {
        let severity = if self.link.state.lock().is_dropped { Severity::Warning } else { Severity::Error };
        let cause = match silence {
            Silence::Ended(reason) if severity == Severity::Warning => reason,
            Silence::Ended(reason) => reason + &self.progress.hint(),
            Silence::TimedOut => format!("the server does not answer{}", self.progress.hint()),
        };
        Problem { severity, ..Problem::error(cause) }
    }
}
