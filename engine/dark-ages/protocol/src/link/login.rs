//! What a client says to get from the lobby into the world, and out again.

use lanthorn_core::problem::Problem;
use lanthorn_wire::text;

use super::{LinkHandle, LinkOptions, LinkStatus};
use crate::client::*;
use crate::lobby::ServerTable;
use crate::server::{LoginMessage, Redirect};
use crate::types::{LoginMessageType, ServerTableRequestType};
use crate::{ClientPacket, Dialect, ENCODING, ServerPacket};

/// What the client waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Greeting,
    Key,
    ServerTable,
    LoginServer,
    Notice,
    NameReserved,
    CharacterCreated,
    Admission,
    World,
    Playing,
    Leaving,
}

/// How far the client has got.
pub(super) struct Progress {
    options: LinkOptions,
    mask_seed: u16,
    stage: Stage,
    /// Why the name could not be reserved. That is no failure where the character exists.
    name_refusal: Option<String>,
}

impl Progress {
    pub(super) fn new(options: LinkOptions, mask_seed: u16) -> Self {
        Self { options, mask_seed, stage: Stage::Greeting, name_refusal: None }
    }

    pub(super) fn is_in_world(&self) -> bool {
        self.stage == Stage::Playing
    }

    /// Fails where the name or the password would not arrive as it was typed.
    pub(super) fn check_credentials(&self) -> Result<(), Problem> {
        for (what, text) in [("name", &self.options.name), ("password", &self.options.password)] {
            match text::encode(ENCODING, text) {
                (_, Some(_)) => return Err(Problem::error(format!("the {what} has a character that the game lacks"))),
                (bytes, _) if bytes.len() > 255 => return Err(Problem::error(format!("the {what} is too long"))),
                _ => {}
            }
        }
        Ok(())
    }

    /// What to add to the news that the server has gone quiet.
    pub(super) fn hint(&self) -> String {
        match self.stage {
            Stage::Greeting => "; is this a Dark Ages lobby?".to_owned(),
            Stage::Key => format!("; it may want another version than {}", self.options.version),
            _ => String::new(),
        }
    }

    /// The packets to open with at the server that `redirect` named.
    pub(super) fn arrive(&mut self, redirect: &Redirect) -> Vec<ClientPacket> {
        if matches!(self.stage, Stage::Admission | Stage::World | Stage::Playing) {
            self.stage = Stage::World;
            return vec![redirect.ticket().into()];
        }
        self.stage = Stage::Notice;
        vec![redirect.ticket().into(), HomepageRequest {}.into()]
    }

    /// Answers `packet` if it is what the client waits for. It fails where the way ends here.
    pub(super) fn advance(&mut self, packet: &ServerPacket, link: &LinkHandle) -> Result<(), Problem> {
        self.stage = match (self.stage, packet) {
            (Stage::Greeting, ServerPacket::AcceptConnection(_)) => {
                link.set_status(LinkStatus::LoggingIn);
                if self.options.dialect == Dialect::Retail {
                    link.send(SequenceChange {});
                }
                link.send(Version { version: self.options.version });
                Stage::Key
            }
            (Stage::Key, ServerPacket::ConnectionInfo(info)) if info.refusal != 0 => {
                return Err(Problem::error(format!("the server refuses version {}", self.options.version)));
            }
            (Stage::Key, ServerPacket::ConnectionInfo(_)) => {
                link.send(ServerTableRequest {
                    server_table_request_type: ServerTableRequestType::RequestTable,
                    server_id: None,
                });
                Stage::ServerTable
            }
            (Stage::ServerTable, ServerPacket::ServerTableResponse(response)) => {
                let (table, _) = ServerTable::read(response).map_err(Problem::error)?;
                let first = table.servers.first().ok_or_else(|| Problem::error("the lobby lists no server"))?;
                link.send(ServerTableRequest {
                    server_table_request_type: ServerTableRequestType::ServerId,
                    server_id: Some(first.id),
                });
                Stage::LoginServer
            }
            (Stage::Notice, ServerPacket::LoginNotice(notice)) if !notice.is_full_response => {
                link.send(NoticeRequest {});
                Stage::Notice
            }
            (Stage::Notice, ServerPacket::LoginNotice(_)) if self.options.create.is_some() => {
                let (name, password) = (self.options.name.clone(), self.options.password.clone());
                link.send(CreateCharInitial { name, password, ..Default::default() });
                Stage::NameReserved
            }
            (Stage::Notice, ServerPacket::LoginNotice(_)) => self.log_in(link),
            (Stage::NameReserved | Stage::CharacterCreated | Stage::Admission, ServerPacket::LoginMessage(answer)) => {
                self.hear(answer, link)?
            }
            (Stage::World, ServerPacket::UserId(_)) => {
                link.set_status(LinkStatus::InWorld);
                Stage::Playing
            }
            (Stage::Playing, ServerPacket::ExitResponse(answer)) if answer.exit_confirmed => {
                link.send(ExitRequest { is_request: false });
                Stage::Leaving
            }
            (Stage::Leaving, ServerPacket::Redirect(_)) => return Err(Problem::warning("logged out")),
            (stage, _) => stage,
        };
        Ok(())
    }

    fn hear(&mut self, answer: &LoginMessage, link: &LinkHandle) -> Result<Stage, Problem> {
        let words = match answer.message.trim_matches(['\0', ' ', '.']) {
            "" => format!("{:?}", answer.login_message_type),
            words => words.to_owned(),
        };
        let not_created = |words| Problem::error(format!("the character cannot be created: {words}"));
        match (self.stage, answer.login_message_type, self.name_refusal.take()) {
            (Stage::NameReserved, LoginMessageType::Confirm, _) => {
                link.send(self.options.create.clone().unwrap_or_default());
                Ok(Stage::CharacterCreated)
            }
            (Stage::NameReserved, ..) => {
                self.name_refusal = Some(words);
                Ok(self.log_in(link))
            }
            (Stage::CharacterCreated, LoginMessageType::Confirm, _) => Ok(self.log_in(link)),
            (Stage::CharacterCreated, ..) => Err(not_created(words)),
            (_, LoginMessageType::Confirm, _) => Ok(Stage::Admission),
            (_, LoginMessageType::CharacterDoesntExist, Some(refusal)) => Err(not_created(refusal)),
            _ => Err(Problem::error(format!("the login was refused: {words}"))),
        }
    }

    fn log_in(&self, link: &LinkHandle) -> Stage {
        let (name, password) = (self.options.name.clone(), self.options.password.clone());
        link.send(Login { name, password, mask_seed: self.mask_seed, client_id1: 1, client_id2: 1 });
        Stage::Admission
    }
}
