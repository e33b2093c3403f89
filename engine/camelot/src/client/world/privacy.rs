//! Which events hold talk, and who was meant to read it.

use lanthorn_core::disclosure::{Disclosure, Privacy};
use lanthorn_core::input::{Action, Address};
use lanthorn_core::journal::{Event, EventKind, Packet, Sender};

use super::Desk;
use crate::protocol::client::{CharacterCreateRequest, CommandHandler, DupNameCheckRequest, LoginRequest};
use crate::protocol::server::{ChatKind, LoginGranted, Message, PlayerCreate172};
use crate::protocol::{ClientPacket, OpenDaoc, ServerPacket};

const ALOUD: [&str; 5] = ["&say ", "&s ", "&yell ", "&y ", "&emote "];

pub(super) fn of_event(event: &Event) -> Disclosure {
    match &event.kind {
        EventKind::Packet(packet) => of_packet(packet),
        // Even a public line is not public before it is sent.
        EventKind::Action(Action::Open(panel) | Action::Close(panel) | Action::Splice(Address { panel, .. }, ..))
            if panel == Desk::CHAT_LINE =>
        {
            Privacy::Private.into()
        }
        _ => Disclosure::default(),
    }
}

fn of_packet(packet: &Packet) -> Disclosure {
    let read = match packet.sender {
        Sender::Client => ClientPacket::parse(packet, OpenDaoc).map(sent),
        Sender::Server => ServerPacket::parse(packet, OpenDaoc).map(received),
    };
    // Words that cannot be read cannot be reviewed. Chat has one opcode in both directions.
    let unread = if packet.opcode == Message::OPCODE { Privacy::Private } else { Privacy::None };
    read.ok().filter(|_| packet.flaw.is_none()).unwrap_or(unread.into())
}

fn sent(packet: ClientPacket) -> Disclosure {
    match packet {
        // Servers take a new password by a command.
        ClientPacket::CommandHandler(it) if it.text.to_lowercase().starts_with("&pass") => Privacy::Secret.into(),
        ClientPacket::CommandHandler(CommandHandler { text }) => {
            words(if ALOUD.iter().any(|it| text.starts_with(it)) { Privacy::Talk } else { Privacy::Private }, text)
        }
        // An account's name is half of a login.
        ClientPacket::LoginRequest(LoginRequest { account: name, .. })
        | ClientPacket::DupNameCheckRequest(DupNameCheckRequest { name })
        | ClientPacket::CharacterCreateRequest(CharacterCreateRequest { name, .. }) => naming([name]),
        _ => Disclosure::default(),
    }
}

fn received(packet: ServerPacket) -> Disclosure {
    use ChatKind::*;
    match packet {
        ServerPacket::Message(it) => match it.kind {
            Private | Group | Guild | ChatGroup | Officer | Alliance | BattleGroup | BattleLeader | Staff | Social => {
                words(Privacy::Private, it.text)
            }
            _ => words(Privacy::Talk, it.text),
        },
        ServerPacket::LoginGranted(LoginGranted { account: name, .. })
        | ServerPacket::PlayerCreate172(PlayerCreate172 { name, .. }) => naming([name]),
        ServerPacket::CharacterOverview1126(it) => {
            naming(it.slots.into_iter().filter_map(|it| Some(it.character?.name)))
        }
        ServerPacket::AddFriend(it) => naming(it.names),
        _ => Disclosure::default(),
    }
}

fn words(privacy: Privacy, line: String) -> Disclosure {
    Disclosure { line: Some(line).filter(|line| !line.trim().is_empty()), ..privacy.into() }
}

fn naming(names: impl IntoIterator<Item = String>) -> Disclosure {
    Disclosure { names: names.into_iter().filter(|name| !name.is_empty()).collect(), ..Disclosure::default() }
}
