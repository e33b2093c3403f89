use std::sync::Arc;

use dark_ages_protocol::client::BoardInteraction;
use dark_ages_protocol::server::{Attributes, DisplayBoard, PostHeading};
use dark_ages_protocol::types::{BoardOrResponseType as Type, BoardRequestType as Request, StatUpdate};
use lanthorn_core::journal::Packet;
use lanthorn_core::state::Occasion;

use super::desk::Desk;
use super::panel::Panel;
use super::popups::Shown;

/// A page with so many posts may have another after it.
const FULL_PAGE: usize = 127;

/// The boards, one of them, and one of its posts. Each panel covers the one before, so closing it goes up.
#[derive(Clone, Default)]
pub(crate) struct Boards {
    pub list: Shown<DisplayBoard>,
    /// With the posts of every page so far.
    pub board: Shown<DisplayBoard>,
    pub post: Shown<DisplayBoard>,
    pub has_older_posts: bool,
    /// Whether the server made the player a moderator just before it listed this board.
    pub is_moderated: bool,
    is_about_to_moderate: bool,
    /// Whether the draft has been sent, and the server has not said what came of it.
    pub is_sending: bool,
    /// The last request. Answers name neither its board nor its post.
    asked: Option<Asked>,
}

#[derive(Clone, Copy)]
struct Asked {
    request: Request,
    board_id: u16,
    post_id: i16,
}

impl Boards {
    /// Back to front.
    pub(crate) const PANELS: [Panel; 5] = [Panel::BOARDS, Panel::BOARD, Panel::POST, Panel::DRAFT, Panel::DELETION];

    /// Of the board that is being read.
    pub(crate) fn id(&self) -> u16 {
        let listed = self.board.as_ref().and_then(|shown| shown.board.as_ref()).map(|board| board.board_id);
        listed.or(self.asked.map(|asked| asked.board_id)).unwrap_or(0)
    }

    /// Chaos-Server sends every post as mail, so its board has the last word.
    pub(crate) fn is_mail(&self) -> bool {
        match &self.board {
            Some(board) => board.r#type == Type::MailBoard,
            None => self.id() == 0,
        }
    }

    /// The newest first.
    pub(crate) fn headings(&self) -> &[PostHeading] {
        self.board.as_ref().and_then(|shown| shown.board.as_ref()).map_or(&[], |board| &board.posts)
    }

    pub(super) fn send(&mut self, packet: &BoardInteraction) {
        let (request, board_id) = (packet.board_request_type, packet.board_id);
        let post_id = if request == Request::ViewBoard { packet.start_post_id } else { packet.post_id };
        self.is_sending |= matches!(request, Request::NewPost | Request::SendMail);
        self.asked = Some(Asked { request, board_id, post_id });
    }

    /// The second game master bit alone marks a moderator. It has no field, so this reads the flags themselves.
    pub(super) fn note(&mut self, packet: &Packet) {
        let (first, second) = (StatUpdate::GameMasterA.number(), StatUpdate::GameMasterB.number());
        let flags = packet.body.first().filter(|_| packet.opcode == Attributes::OPCODE);
        self.is_about_to_moderate |= flags.is_some_and(|flags| flags & (first | second) == second);
    }

    pub(super) fn receive(&mut self, packet: DisplayBoard, desk: &mut Desk, now: Occasion) {
        match packet.r#type {
            Type::BoardList => {
                Self::PANELS.into_iter().for_each(|panel| desk.hide(panel));
                desk.show(Panel::BOARDS);
                self.list = Some(now.set(Arc::new(packet)));
            }
            Type::PublicBoard | Type::MailBoard => self.list_posts(packet, desk, now),
            // It would take the keys from what is being written.
            Type::PublicPost | Type::MailPost if desk.is_open(Panel::DRAFT) => {}
            Type::PublicPost | Type::MailPost => {
                if let Some(post) = packet.post.as_ref().filter(|_| self.is_mail()) {
                    self.change_posts(now, |posts| highlight(posts, post.post_id, false));
                }
                desk.show(Panel::POST);
                self.post = Some(now.set(Arc::new(packet)));
            }
            _ => self.conclude(&packet, desk, now),
        }
    }

    pub(super) fn keep_those_on(&mut self, desk: &Desk) {
        self.list.take_if(|_| !desk.is_open(Panel::BOARDS));
        self.board.take_if(|_| !desk.is_open(Panel::BOARD));
        self.post.take_if(|_| !desk.is_open(Panel::POST));
        self.is_sending &= desk.is_open(Panel::DRAFT);
    }

    fn list_posts(&mut self, packet: DisplayBoard, desk: &mut Desk, now: Occasion) {
        let Some(page) = &packet.board else { return };
        let is_same = self.board.is_some() && self.id() == page.board_id;
        let is_older = self.asked.take().is_some_and(|it| it.request == Request::ViewBoard && it.post_id != i16::MAX);
        self.is_moderated = std::mem::take(&mut self.is_about_to_moderate);
        self.has_older_posts = page.posts.len() >= FULL_PAGE;
        desk.hide(Panel::POST);
        if is_same && is_older {
            return self.change_posts(now, |posts| {
                for post in &page.posts {
                    if posts.last().is_none_or(|last| post.post_id < last.post_id) {
                        posts.push(post.clone());
                    }
                }
            });
        }
        if !is_same {
            [Panel::DRAFT, Panel::DELETION].into_iter().for_each(|panel| desk.hide(panel));
            desk.show(Panel::BOARD);
        }
        self.board = Some(now.set(Arc::new(packet)));
    }

    /// A draft that is refused stays, to be mended.
    fn conclude(&mut self, packet: &DisplayBoard, desk: &mut Desk, now: Occasion) {
        let was_sending = std::mem::take(&mut self.is_sending);
        if !packet.outcome.as_ref().is_some_and(|outcome| outcome.success) {
            return;
        }
        match (packet.r#type, self.asked) {
            (Type::SubmitPostResponse, _) if was_sending => desk.hide(Panel::DRAFT),
            (Type::DeletePostResponse, Some(Asked { request: Request::Delete, post_id, .. })) => {
                desk.hide(Panel::POST);
                self.change_posts(now, |posts| posts.retain(|post| post.post_id != post_id));
            }
            (Type::HighlightPostResponse, Some(Asked { request: Request::Highlight, post_id, .. })) => {
                self.change_posts(now, |posts| highlight(posts, post_id, true));
            }
            _ => {}
        }
    }

    fn change_posts(&mut self, now: Occasion, change: impl FnOnce(&mut Vec<PostHeading>)) {
        let Some(mut shown) = self.board.as_deref().map(|shown| DisplayBoard::clone(shown)) else { return };
        if let Some(board) = &mut shown.board {
            change(&mut board.posts);
        }
        self.board = Some(now.set(Arc::new(shown)));
    }
}

fn highlight(posts: &mut [PostHeading], id: i16, is_highlighted: bool) {
    posts.iter_mut().filter(|post| post.post_id == id).for_each(|post| post.is_highlighted = is_highlighted);
}
