//! The link's thread: the login server's connection, and then perhaps the game server's.

use std::time::{Duration, Instant};

use lanthorn_core::game::Status;
use lanthorn_core::journal::Sender;
use lanthorn_core::problem::Problem;
use lanthorn_wire::intercept::{Line, Silence, Tether};
use lanthorn_wire::socket;

use super::LinkOptions;
use super::login::{Login, Next};
use crate::protocol::client::PingRequest;
use crate::protocol::server::Relay;
use crate::protocol::{ClientPacket, Dialect, ServerPacket};

/// RunUO drops a connection after 90 s of silence.
const PING_INTERVAL: Duration = Duration::from_secs(30);

pub(super) fn run(link: &Tether, options: &LinkOptions) {
    let mut login = Login::new(options);
    let (mut server, mut peer) = socket::server_named(&options.host, options.port);
    let mut opening = login.account_login();
    loop {
        let mut line = link.interceptor().open(&peer);
        match opening.and_then(|opening| converse(link, &mut line, &server, opening, &mut login)) {
            Ok(relay) => {
                line.close(&format!("relayed to {}", relay.address));
                // A server that listens on all addresses may not know its own.
                let named = Some(relay.address.ip()).filter(|address| !address.is_unspecified());
                (server, peer) =
                    socket::server_named(&named.map_or(server.0, ToString::to_string), relay.address.port());
                opening = Ok(login.game_login(&relay));
            }
            Err(problem) => return link.close(line, &peer, &problem),
        }
    }
}

/// Talks to one server until it names the next.
fn converse(
    link: &Tether,
    line: &mut Line,
    server: &(String, u16),
    opening: ClientPacket,
    login: &mut Login<'_>,
) -> Result<Relay, Problem> {
    let LinkOptions { dialect, patience, seed, .. } = *login.options;
    let writer = link.dial(line, server, patience, seed, opening.to_packet(dialect))?;
    let send = |packet: ClientPacket| link.send(packet.to_packet(dialect));
    let (mut last_sent, mut pings) = (Instant::now(), (0..=u8::MAX).cycle());
    loop {
        if login.is_over() && dialect == Dialect::RunUo && last_sent.elapsed() >= PING_INTERVAL {
            send(PingRequest { sequence: pings.next().unwrap_or(0) }.into());
            last_sent = Instant::now();
        }
        let packet = match line.next(Some(if login.is_over() { PING_INTERVAL } else { patience })) {
            Ok(packet) => packet,
            Err(Silence::TimedOut) if login.is_over() => continue,
            Err(Silence::TimedOut) => return Err(login.broken_off("the server does not answer")),
            Err(Silence::Ended(reason)) if link.is_cut() => return Err(Problem::warning(reason)),
            Err(Silence::Ended(reason)) => return Err(login.broken_off(&reason)),
        };
        if packet.sender == Sender::Client {
            writer.send(&packet)?;
            last_sent = Instant::now();
        } else if let Ok(packet) = ServerPacket::parse(&packet, dialect) {
            match login.answer(packet)? {
                Next::Send(packets) => packets.into_iter().for_each(send),
                Next::Reconnect(relay) => return Ok(relay),
            }
            if login.is_over() {
                link.set_status(Status::Playing);
            }
        }
    }
}
