//! The link's thread.

use std::convert::Infallible;

use lanthorn_core::game::Status;
use lanthorn_core::journal::Sender;
use lanthorn_core::problem::Problem;
use lanthorn_wire::intercept::{Line, Silence, Tether};
use lanthorn_wire::socket;

use super::LinkOptions;
use super::login::Login;
use super::pulse::Pulse;
use crate::protocol::{ClientPacket, OpenDaoc, ServerPacket};

pub(super) fn run(tether: &Tether, options: &LinkOptions) {
    let (server, peer) = socket::server_named(&options.host, options.port);
    let mut line = tether.interceptor().open(&peer);
    let Err(problem) = converse(tether, &mut line, &server, options);
    tether.close(line, &peer, &problem);
}

fn converse(
    tether: &Tether,
    line: &mut Line,
    server: &(String, u16),
    options: &LinkOptions,
) -> Result<Infallible, Problem> {
    let (mut login, opening) = Login::start(options)?;
    let writer = tether.dial(line, server, options.patience, 0, opening.to_packet(OpenDaoc))?;
    let clock = tether.interceptor().journal().clock();
    let send = |packet: ClientPacket| tether.send(packet.to_packet(OpenDaoc));
    let mut pulse = Pulse::default();
    loop {
        if login.is_playing() {
            pulse.due(clock.now()).into_iter().for_each(send);
        }
        let packet = match line.next(Some(if login.is_playing() { Pulse::GRAIN } else { options.patience })) {
            Ok(packet) => packet,
            Err(Silence::TimedOut) if login.is_playing() => continue,
            Err(Silence::TimedOut) => return Err(login.broken_off("the server does not answer")),
            Err(Silence::Ended(reason)) if tether.is_cut() => return Err(Problem::warning(reason)),
            Err(Silence::Ended(reason)) => return Err(login.broken_off(&reason)),
        };
        if packet.sender == Sender::Client {
            writer.send(&packet)?;
            ClientPacket::parse(&packet, OpenDaoc).into_iter().for_each(|packet| pulse.note_sent(packet, clock.now()));
        } else if let Ok(packet) = ServerPacket::parse(&packet, OpenDaoc) {
            pulse.note_received(&packet, clock.now());
            login.answer(packet)?.into_iter().for_each(send);
            if login.is_playing() {
                tether.set_status(Status::Playing);
            }
        }
    }
}
