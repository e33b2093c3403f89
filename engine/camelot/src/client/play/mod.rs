//! Our own client: input and deeds become actions and packets, which reach the world through the journal.

mod avatar;
mod controls;
mod legs;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use lanthorn_assets::cache::Assets;
use lanthorn_core::avatar::Avatar;
use lanthorn_core::clock::Time;
use lanthorn_core::game::{self, Status, Wish};
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::input::Input;
use lanthorn_core::journal::{ConnId, Journal};
use lanthorn_core::preference::Preferences;
use lanthorn_wire::intercept::Interceptor;

use self::controls::Controls;
use self::legs::Legs;
use super::Land;
use super::world::{Entity, Kind, Stranger, Visit, World};
use crate::place::RegionPoint;
use crate::protocol::client::{CommandHandler, CreateObjectRequest, CreatePlayerRequest, DoorRequest};
use crate::protocol::link::{self, Link, LinkOptions};

/// How far around the player the land is kept for walking on, in metres.
const LAND_REACH: f32 = 400.0;
/// How far away a door can be worked, in game units.
const DOOR_REACH: f32 = 320.0;
/// How long a server has to introduce a stranger before it is asked again.
const ASKING_INTERVAL: Duration = Duration::from_secs(10);
/// A command holds 255 bytes, with `&say ` before the line.
const LONGEST_LINE: usize = 240;

/// A character on a live connection, under the user's control. Dropping it disconnects.
pub struct Player {
    link: Link,
    assets: Rc<Assets>,
    /// It is the same value until its files change, so that a route stays good.
    land: RefCell<Arc<Land>>,
    legs: Legs,
    controls: Controls,
    asked_about: BTreeMap<Stranger, Time>,
}

/// All that acting needs at one moment.
struct Sight<'a> {
    link: &'a Link,
    assets: &'a Assets,
    visit: &'a Visit,
    player: &'a Entity,
    land: Arc<Land>,
    now: Time,
}

impl Player {
    /// Starts to connect, on the network's own thread. Everything that is sent and received goes into `journal`.
    pub fn connect(journal: &Journal, options: LinkOptions, assets: Rc<Assets>) -> Self {
        let (land, legs, controls, asked_about) = Default::default();
        Self { link: link::connect(journal.clone(), options), assets, land, legs, controls, asked_about }
    }

    /// Where inspectors set rules and inject packets.
    pub fn interceptor(&self) -> &Interceptor {
        self.link.interceptor()
    }

    fn sight<'a>(&'a self, world: &'a dyn game::World) -> Option<Sight<'a>> {
        Sight::of(&self.link, &self.assets, &self.land, world)
    }
}

impl<'a> Sight<'a> {
    fn of(link: &'a Link, assets: &'a Assets, land: &RefCell<Arc<Land>>, world: &'a dyn game::World) -> Option<Self> {
        let visit =
            World::visit_in(world, link.conn()?).filter(|it| link.status() == Status::Playing && !it.is_in_transit)?;
        let (player, now) = (visit.player.as_ref()?, link.interceptor().journal().clock().now());
        let (around, mut land) =
            (Land::around(assets, *visit.region, player.track().from, LAND_REACH), land.borrow_mut());
        if !land.is_same_as(&around) {
            *land = around.into();
        }
        Some(Self { link, assets, visit, player, land: Arc::clone(&land), now })
    }

    fn here(&self) -> RegionPoint {
        self.player.track().at(self.now)
    }

    /// A line that begins with a slash is a command, and any other is said aloud.
    fn say(&self, line: &str) -> Result<(), String> {
        let line = line.trim().replace(char::is_control, " ");
        if line.chars().count() > LONGEST_LINE {
            return Err(format!("a line can have at most {LONGEST_LINE} characters"));
        }
        let text = line.strip_prefix('/').map_or_else(|| format!("&say {line}"), |command| format!("&{command}"));
        self.link.send(CommandHandler { text });
        Ok(())
    }

    fn doors(&self) -> impl Iterator<Item = &'a Entity> {
        self.visit.in_view(self.now).filter(|entity| matches!(entity.look.kind, Kind::Door { .. }))
    }

    /// Opens or shuts the door that is nearest to `place`.
    fn work_door(&self, place: RegionPoint, open: Option<bool>) -> Result<(), String> {
        let away = |door: &Entity| door.track().from.on_map().distance(place.on_map());
        let door = self.doors().filter(|door| away(door) <= DOOR_REACH).min_by(|a, b| away(a).total_cmp(&away(b)));
        let Some((door, Kind::Door { door_id })) = door.map(|door| (door, door.look.kind)) else {
            return Err("no door is within reach".into());
        };
        self.link.send(DoorRequest { door_id, open: open.unwrap_or(!self.visit.is_open(door)) });
        Ok(())
    }
}

impl game::Player for Player {
    fn conn(&self) -> Option<ConnId> {
        self.link.conn()
    }

    fn status(&self) -> Status {
        self.link.status()
    }

    fn input(&mut self, world: &dyn game::World, input: &Input) {
        self.controls.hold(input);
        if let Some(sight) = Sight::of(&self.link, &self.assets, &self.land, world) {
            self.controls.input(&sight, input);
        }
    }

    /// All of this game's settings are of the view.
    fn set_preferences(&mut self, _: &Preferences) {}

    fn update(&mut self, world: &dyn game::World) {
        let Some(sight) = Sight::of(&self.link, &self.assets, &self.land, world) else { return };
        // A newcomer is not told of those who were there before it.
        self.asked_about.retain(|_, asked| sight.now.since(*asked) < ASKING_INTERVAL);
        for (&stranger, &moved) in &sight.visit.strangers {
            if sight.now.since(moved) < ASKING_INTERVAL && !self.asked_about.contains_key(&stranger) {
                self.asked_about.insert(stranger, sight.now);
                match stranger {
                    Stranger::Session(session_id) => self.link.send(CreatePlayerRequest { session_id }),
                    Stranger::Object(id) => self.link.send(CreateObjectRequest { id }),
                }
            }
        }
        self.legs.update(&sight, self.controls.take_intent(&sight));
    }

    fn take_wishes(&mut self) -> Vec<Wish> {
        std::mem::take(&mut self.controls.wishes)
    }

    fn caret(&self) -> Option<Rect> {
        self.controls.is_typing.then_some(Rect::at(Point::new(12, 40), Size::new(1, 16)))
    }

    fn avatar(&mut self) -> Option<&mut dyn Avatar> {
        Some(self)
    }
}
