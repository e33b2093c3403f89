use std::sync::Arc;

use dark_ages_protocol::server::*;
use dark_ages_protocol::types::{DialogType, ExchangeRequestType, ExchangeResponseType, ServerMessageType};
use dark_ages_protocol::{ClientPacket, ServerPacket};
use lanthorn_core::state::{Occasion, Traced};

use super::boards::Boards;
use super::desk::Desk;
use super::exchange::Exchange;
use super::panel::Panel;

/// A packet that is kept whole. It can be large, and snapshots share it.
pub(crate) type Shown<T> = Option<Traced<Arc<T>>>;

/// The panels that a client can close without a word to the server.
const LEFT_BEHIND: &[Panel] = &[
    Panel::DIALOG,
    Panel::MENU,
    Panel::BOARDS,
    Panel::BOARD,
    Panel::POST,
    Panel::OUTCOME,
    Panel::PROFILE,
    Panel::OTHER_PROFILE,
    Panel::WHO,
    Panel::INVITATION,
    Panel::NOTEPAD,
    Panel::NOTE,
    Panel::SIGN,
];

/// What the server has given the player to look at or to answer.
#[derive(Clone, Default)]
pub(crate) struct Popups {
    pub dialog: Shown<DisplayDialog>,
    pub menu: Shown<DisplayMenu>,
    pub boards: Boards,
    /// What came of a change to a board, or of an exchange.
    pub outcome: Option<Traced<String>>,
    pub world_map: Shown<WorldMap>,
    pub other_profile: Shown<OtherProfile>,
    pub world_list: Shown<WorldList>,
    pub group_invite: Shown<DisplayGroupInvite>,
    pub notepad: Shown<DisplayEditableNotepad>,
    pub note: Shown<DisplayReadonlyNotepad>,
    /// A scroll, a window or a sign.
    pub notice: Shown<ServerMessage>,
    /// The line that stays on screen until the server empties it.
    pub banner: Shown<ServerMessage>,
    pub exchange: Option<Exchange>,
}

impl Popups {
    /// An answer closes what asked for it. The server opens the next page itself.
    ///
    /// A capture of another client does not say when a panel was closed, so there each closes once the client moves on.
    pub(super) fn send(&mut self, packet: &ClientPacket, desk: &mut Desk) {
        match packet {
            ClientPacket::DialogInteraction(_) => self.close(Panel::DIALOG, desk),
            ClientPacket::MenuInteraction(_) => self.close(Panel::MENU, desk),
            ClientPacket::WorldMapClick(_) => self.close(Panel::WORLD_MAP, desk),
            ClientPacket::BoardInteraction(request) => self.boards.send(request),
            ClientPacket::ExchangeInteraction(step) => self.offer(step.exchange_request_type, desk),
            ClientPacket::SetNotepad(_) => self.close(Panel::NOTEPAD, desk),
            _ => {}
        }
        if !desk.has_input && is_deliberate(packet) {
            let left = LEFT_BEHIND.iter().copied().filter(|panel| !is_about(packet, *panel));
            left.for_each(|panel| self.close(panel, desk));
            if matches!(packet, ClientPacket::SelfProfileRequest(_)) {
                desk.show(Panel::PROFILE);
            }
        }
    }

    pub(super) fn receive(&mut self, packet: ServerPacket, desk: &mut Desk, now: Occasion) {
        fn kept<T>(packet: T, now: Occasion) -> Shown<T> {
            Some(now.set(Arc::new(packet)))
        }
        fn shown<T>(packet: T, panel: Panel, desk: &mut Desk, now: Occasion) -> Shown<T> {
            desk.show(panel);
            kept(packet, now)
        }
        match packet {
            ServerPacket::DisplayDialog(dialog) => {
                [Panel::DIALOG, Panel::MENU].into_iter().for_each(|panel| self.close(panel, desk));
                if dialog.dialog_type != DialogType::CloseDialog {
                    self.dialog = shown(dialog, Panel::DIALOG, desk, now);
                }
            }
            ServerPacket::DisplayMenu(menu) => {
                self.close(Panel::DIALOG, desk);
                self.menu = shown(menu, Panel::MENU, desk, now);
            }
            ServerPacket::DisplayBoard(board) => {
                let outcome = board.outcome.clone();
                self.boards.receive(board, desk, now);
                self.keep_those_on(desk);
                outcome.into_iter().for_each(|outcome| self.tell(outcome.response_message, desk, now));
            }
            ServerPacket::WorldMap(map) => self.world_map = shown(map, Panel::WORLD_MAP, desk, now),
            ServerPacket::OtherProfile(profile) => self.other_profile = shown(profile, Panel::OTHER_PROFILE, desk, now),
            ServerPacket::WorldList(list) => self.world_list = shown(list, Panel::WHO, desk, now),
            ServerPacket::DisplayGroupInvite(invite) => self.group_invite = shown(invite, Panel::INVITATION, desk, now),
            ServerPacket::DisplayEditableNotepad(notepad) => self.notepad = shown(notepad, Panel::NOTEPAD, desk, now),
            ServerPacket::DisplayReadonlyNotepad(note) => self.note = shown(note, Panel::NOTE, desk, now),
            ServerPacket::DisplayExchange(step) => self.trade(step, desk, now),
            ServerPacket::ServerMessage(message) => match message.server_message_type {
                ServerMessageType::ClosePopup => self.close(Panel::SIGN, desk),
                ServerMessageType::PersistentMessage => {
                    self.banner = kept(message, now).filter(|banner| !banner.message.trim().is_empty())
                }
                _ => self.notice = shown(message, Panel::SIGN, desk, now),
            },
            _ => {}
        }
    }

    pub(super) fn close(&mut self, panel: Panel, desk: &mut Desk) {
        desk.hide(panel);
        self.keep_those_on(desk);
    }

    /// Forgets the packets whose panels have been closed.
    pub(super) fn keep_those_on(&mut self, desk: &Desk) {
        self.dialog.take_if(|_| !desk.is_open(Panel::DIALOG));
        self.menu.take_if(|_| !desk.is_open(Panel::MENU));
        self.boards.keep_those_on(desk);
        self.outcome.take_if(|_| !desk.is_open(Panel::OUTCOME));
        self.world_map.take_if(|_| !desk.is_open(Panel::WORLD_MAP));
        self.other_profile.take_if(|_| !desk.is_open(Panel::OTHER_PROFILE));
        self.world_list.take_if(|_| !desk.is_open(Panel::WHO));
        self.group_invite.take_if(|_| !desk.is_open(Panel::INVITATION));
        self.notepad.take_if(|_| !desk.is_open(Panel::NOTEPAD));
        self.note.take_if(|_| !desk.is_open(Panel::NOTE));
        self.notice.take_if(|_| !desk.is_open(Panel::SIGN));
        self.exchange.take_if(|_| !desk.is_open(Panel::EXCHANGE));
        if let Some(exchange) = &mut self.exchange {
            exchange.asked_slot.take_if(|_| !desk.is_open(Panel::EXCHANGE_AMOUNT));
        }
    }

    fn tell(&mut self, outcome: String, desk: &mut Desk, now: Occasion) {
        if !outcome.trim().is_empty() {
            desk.show(Panel::OUTCOME);
            self.outcome = Some(now.set(outcome));
        }
    }

    /// The server does not echo one's own acceptance.
    fn offer(&mut self, step: ExchangeRequestType, desk: &mut Desk) {
        self.close(Panel::EXCHANGE_AMOUNT, desk);
        match (step, &mut self.exchange) {
            (ExchangeRequestType::Accept, Some(exchange)) => exchange.ours.is_accepted = true,
            (ExchangeRequestType::Cancel, _) => self.close(Panel::EXCHANGE, desk),
            _ => {}
        }
    }

    fn trade(&mut self, step: DisplayExchange, desk: &mut Desk, now: Occasion) {
        use ExchangeResponseType as Step;
        match (step.exchange_response_type, &mut self.exchange) {
            (Step::StartExchange, _) => {
                desk.hide(Panel::EXCHANGE_AMOUNT);
                desk.show(Panel::EXCHANGE);
                self.exchange = Some(Exchange::start(step, now));
            }
            (Step::Cancel | Step::Accept, _) if !step.persist_exchange => {
                [Panel::EXCHANGE_AMOUNT, Panel::EXCHANGE].into_iter().for_each(|panel| self.close(panel, desk));
                self.tell(step.message, desk, now);
            }
            (kind, Some(exchange)) => {
                exchange.advance(step, now);
                if kind == Step::RequestAmount {
                    desk.show(Panel::EXCHANGE_AMOUNT);
                }
            }
            (_, None) => {}
        }
    }
}

/// Whether the player did this, and not the client by itself.
fn is_deliberate(packet: &ClientPacket) -> bool {
    use ClientPacket::*;
    !matches!(
        packet,
        HeartBeatResponse(_)
            | SynchronizeTicksResponse(_)
            | MetaDataRequest(_)
            | MapDataRequest(_)
            | EditableProfile(_)
    )
}

/// Whether a client sends `packet` from within `panel`.
fn is_about(packet: &ClientPacket, panel: Panel) -> bool {
    match packet {
        ClientPacket::BoardInteraction(_) => Boards::PANELS.contains(&panel),
        ClientPacket::Unequip(_) | ClientPacket::ToggleGroup(_) => panel == Panel::PROFILE,
        _ => false,
    }
}
