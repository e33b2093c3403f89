//! Our own client: input becomes actions and packets, which reach the world through the journal.

mod maps;
mod route;
mod walker;

use std::rc::Rc;

use dark_ages_protocol::client::{PublicMessage, RefreshRequest};
use dark_ages_protocol::link::{Link, LinkOptions, LinkStatus};
use dark_ages_protocol::types::{Direction, PublicMessageType};
use lanthorn_assets::cache::Assets;
use lanthorn_core::clock::Clock;
use lanthorn_core::game::{self, Status};
use lanthorn_core::geometry::Point;
use lanthorn_core::input::{Action, Input, Key};
use lanthorn_core::journal::{ConnId, EventKind, Journal};

use self::maps::MapSource;
use self::walker::Walker;
use crate::art::WallFlags;
use crate::world::{Visit, World};
use crate::{iso, scene};

/// What fits in the chat line, and in a packet even as Korean.
const CHAT_LIMIT: usize = 90;

/// A character on a live connection, under the user's control. Dropping it disconnects.
pub struct Player {
    link: Link,
    clock: Clock,
    assets: Rc<Assets>,
    walker: Walker,
    pointer: Option<Point>,
    /// While the secondary button is held, the walk follows the pointer.
    is_steering: bool,
}

impl Player {
    /// Starts to log in, on the network's own thread. Everything that is sent and received goes into `journal`.
    pub fn connect(journal: &Journal, options: LinkOptions, assets: Rc<Assets>) -> Self {
        let mut maps = MapSource::new(&assets.store());
        let link = Link::connect(journal.clone(), options, move |packet, link| maps.respond(packet, link));
        Self {
            link,
            clock: journal.clock().clone(),
            assets,
            walker: Walker::default(),
            pointer: None,
            is_steering: false,
        }
    }

    /// The connection, for inspectors that send and intercept.
    pub fn link(&self) -> &Link {
        &self.link
    }

    fn visit<'a>(&self, world: &'a dyn game::World) -> Option<(&'a World, &'a Visit)> {
        let world = World::behind(world)?;
        Some((world, world.visit(self.link.conn()?)?))
    }

    fn act(&self, action: Action) {
        self.link.record(EventKind::Action(action));
    }

    fn key_down(&mut self, key: Key, typed: Option<&String>) {
        match (key, typed) {
            (Key::Enter, None) => self.act(Action::OpenChat),
            (Key::Enter, Some(text)) => {
                if !text.trim().is_empty() {
                    self.link
                        .send(PublicMessage { public_message_type: PublicMessageType::Normal, message: text.clone() });
                }
                self.act(Action::CloseChat);
            }
            (Key::Escape, Some(_)) => self.act(Action::CloseChat),
            (Key::Backspace, Some(_)) => self.act(Action::Erase),
            (Key::Escape, None) => self.walker.stop(),
            (Key::Function(5), _) => self.link.send(RefreshRequest {}),
            _ => direction_of(key).into_iter().for_each(|direction| self.walker.press(direction)),
        }
    }

    fn head_for(&mut self, visit: &Visit, on_canvas: Point) {
        let tile = iso::tile_at(on_canvas + scene::camera(visit, self.clock.now()).corner());
        if self.walker.head_for(tile, visit) {
            self.act(Action::WalkTo(tile));
        }
    }
}

impl game::Player for Player {
    fn conn(&self) -> Option<ConnId> {
        self.link.conn()
    }

    fn status(&self) -> Status {
        match self.link.status() {
            LinkStatus::Connecting | LinkStatus::LoggingIn => Status::Connecting,
            LinkStatus::InWorld => Status::Playing,
            LinkStatus::Closed(problem) => Status::Closed(problem),
        }
    }

    fn input(&mut self, world: &dyn game::World, input: &Input) {
        let Some((_, visit)) = self.visit(world) else { return };
        let typed = visit.chat.typing.as_deref();
        match input {
            Input::KeyDown(key) => self.key_down(*key, typed),
            Input::KeyUp(key) => direction_of(*key).into_iter().for_each(|direction| self.walker.release(direction)),
            Input::Text(text) => {
                let room = typed.map_or(0, |typed| CHAT_LIMIT.saturating_sub(typed.chars().count()));
                let text: String = text.chars().filter(|letter| !letter.is_control()).take(room).collect();
                if !text.is_empty() {
                    self.act(Action::Type(text));
                }
            }
            Input::Pointer(pointer) => self.pointer = *pointer,
            Input::SecondaryPress(point) => {
                self.is_steering = true;
                self.head_for(visit, *point);
            }
            Input::SecondaryRelease => self.is_steering = false,
            Input::FocusLost => {
                self.is_steering = false;
                self.walker.release_all();
            }
        }
    }

    fn update(&mut self, world: &dyn game::World) {
        let Some((world, visit)) = self.visit(world) else { return };
        let Some(map) = scene::tiles_of(world, visit, &self.assets) else { return };
        let now = self.clock.now();
        if !self.walker.is_ready(visit, now) {
            return;
        }
        if let Some(pointer) = self.pointer.filter(|_| self.is_steering) {
            self.head_for(visit, pointer);
        }
        let walls = self.assets.get(&WallFlags);
        // Without the table of walls nothing blocks, and the server has the last word.
        let is_floor = |tile| map.cell(tile).is_some_and(|cell| walls.as_ref().is_none_or(|walls| !walls.blocks(cell)));
        if let Some(packet) = self.walker.next_move(visit, now, |tile| is_floor(tile) && !visit.is_occupied(tile)) {
            self.link.send(packet);
        }
    }
}

fn direction_of(key: Key) -> Option<Direction> {
    match key {
        Key::Up => Some(Direction::Up),
        Key::Right => Some(Direction::Right),
        Key::Down => Some(Direction::Down),
        Key::Left => Some(Direction::Left),
        _ => None,
    }
}
