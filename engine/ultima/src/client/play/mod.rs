//! Our own client: input and deeds become actions and packets, which reach the world through the journal.

mod answers;
mod controls;
mod deeds;
mod errand;
mod mouse;
mod senses;
mod speech;
mod stepper;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use lanthorn_assets::cache::Assets;
use lanthorn_core::avatar::{self, Ability, Avatar, Deed, Heard, Prompt, Stance, Steering, Task, Thing, Vitals};
use lanthorn_core::clock::Time;
use lanthorn_core::game::{self, Status, Wish};
use lanthorn_core::geometry::Rect;
use lanthorn_core::input::Input;
use lanthorn_core::journal::{ConnId, EventIndex, Journal};
use lanthorn_core::preference::Preferences;
use lanthorn_wire::intercept::Interceptor;

use self::controls::Controls;
use self::errand::Errands;
use self::stepper::Stepper;
use super::world::{Mobile, Visit, World};
use super::{Ground, Tuning};
use crate::formats::tiledata::Flags;
use crate::protocol::Dialect;
use crate::protocol::client::{DoubleClick, MobileQuery, QueryKind, SingleClick};
use crate::protocol::link::{self, Link, LinkOptions};
use crate::protocol::types::{Layer, Serial};

/// A character on a live connection, under the user's control. Dropping it disconnects.
pub struct Player {
    link: Link,
    dialect: Dialect,
    /// With those of the server's items that can be stood on. It is the same value until they change.
    ground: Option<RefCell<Arc<Ground>>>,
    /// Where that comes from, if it is to follow edits.
    assets: Option<Rc<Assets>>,
    hands: Hands,
    controls: Controls,
    /// The mobiles in view whose status has been asked for, and the pack once it has been opened.
    asked_about: BTreeSet<Serial>,
}

/// What sends, and keeps to the server's pace.
#[derive(Default)]
struct Hands {
    stepper: Stepper,
    errands: Errands,
}

/// All that acting needs at one moment.
struct Sight<'a> {
    link: &'a Link,
    dialect: Dialect,
    visit: &'a Visit,
    id: Serial,
    player: &'a Mobile,
    ground: Option<Arc<Ground>>,
    now: Time,
}

impl Player {
    /// Starts to connect, on the network's own thread. Everything that is sent and received goes into `journal`.
    ///
    /// Without `ground` it can step but not find its way.
    pub fn connect(journal: &Journal, options: LinkOptions, ground: Option<Arc<Ground>>) -> Self {
        Self {
            dialect: options.dialect,
            link: link::connect(journal.clone(), options),
            ground: ground.map(RefCell::new),
            assets: None,
            hands: Hands::default(),
            controls: Controls::default(),
            asked_about: BTreeSet::new(),
        }
    }

    /// The same on the map of `assets`, which it follows as that is edited.
    pub fn connect_on(journal: &Journal, options: LinkOptions, assets: Rc<Assets>) -> Self {
        let ground = Ground::of(&assets, options.dialect, None);
        Self { assets: Some(assets), ..Self::connect(journal, options, ground) }
    }

    /// Where inspectors set rules and inject packets.
    pub fn interceptor(&self) -> &Interceptor {
        self.link.interceptor()
    }

    fn sight<'a>(&'a self, world: &'a dyn game::World) -> Option<Sight<'a>> {
        Sight::of(&self.link, self.dialect, self.ground.as_ref(), world)
    }
}

impl<'a> Sight<'a> {
    fn of(
        link: &'a Link,
        dialect: Dialect,
        ground: Option<&RefCell<Arc<Ground>>>,
        world: &'a dyn game::World,
    ) -> Option<Self> {
        let visit = World::behind(world)?.visit(link.conn()?).filter(|_| link.status() == Status::Playing)?;
        let ground = ground.filter(|_| visit.map().id == 0).map(|ground| {
            let floors = visit.furniture(|_, tile| tile.flags & (Flags::SURFACE | Flags::IMPASSABLE) == Flags::SURFACE);
            let mut ground = ground.borrow_mut();
            if *ground.furniture() != floors {
                *ground = Arc::new(ground.furnished(floors));
            }
            ground.clone()
        });
        let now = link.interceptor().journal().clock().now();
        Some(Self { link, dialect, visit, id: visit.player_id()?, player: visit.player()?, ground, now })
    }

    /// Where the journal's next event will be, so that an answer can be told from what came before the question.
    fn next_event(&self) -> EventIndex {
        EventIndex(self.link.interceptor().journal().events().len())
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
        if let Some(sight) = Sight::of(&self.link, self.dialect, self.ground.as_ref(), world) {
            self.controls.input(&sight, &mut self.hands, input);
        }
    }

    fn set_preferences(&mut self, preferences: &Preferences) {
        self.hands.stepper.tuning = Tuning::of(preferences);
    }

    fn update(&mut self, world: &dyn game::World) {
        if let Some(assets) = &self.assets {
            self.ground =
                Ground::of(assets, self.dialect, self.ground.take().map(RefCell::into_inner)).map(RefCell::new);
        }
        let Some(sight) = Sight::of(&self.link, self.dialect, self.ground.as_ref(), world) else { return };
        // A server tells no name, no job and not what is in the pack until it is asked.
        let pack = sight.visit.worn(Layer::Backpack).map(|pack| pack.id);
        self.asked_about.retain(|id| sight.visit.mobiles.contains_key(id) || Some(*id) == pack);
        for (id, mobile) in sight.visit.others().filter(|(id, _)| self.asked_about.insert(*id)) {
            self.link.send(MobileQuery { kind: QueryKind::Status, id });
            if mobile.is_human() {
                self.link.send(SingleClick { id });
            }
        }
        if let Some(id) = pack.filter(|id| self.asked_about.insert(*id)) {
            self.hands.errands.queue_action([DoubleClick { id }.into()]);
        }
        self.hands.stepper.watch(&sight);
        self.hands.errands.carry_on(&sight);
        self.controls.update(&sight, &mut self.hands);
    }

    fn take_wishes(&mut self) -> Vec<Wish> {
        std::mem::take(&mut self.controls.wishes)
    }

    fn caret(&self) -> Option<Rect> {
        self.controls.caret
    }

    fn avatar(&mut self) -> Option<&mut dyn Avatar> {
        Some(self)
    }
}

impl Avatar for Player {
    fn stance(&self, world: &dyn game::World) -> Option<Stance> {
        self.sight(world).map(|sight| sight.stance(self.hands.stepper.is_ready(&sight)))
    }

    fn vitals(&self, world: &dyn game::World) -> Option<Vitals> {
        self.sight(world).map(|sight| sight.vitals())
    }

    fn things(&self, world: &dyn game::World) -> Vec<Thing> {
        self.sight(world).map(|sight| sight.things()).unwrap_or_default()
    }

    fn items(&self, world: &dyn game::World) -> Vec<avatar::Item> {
        self.sight(world).map(|sight| sight.items()).unwrap_or_default()
    }

    fn abilities(&self, world: &dyn game::World) -> Vec<Ability> {
        self.sight(world).map(|sight| sight.abilities()).unwrap_or_default()
    }

    fn prompt(&self, world: &dyn game::World) -> Option<Prompt> {
        self.sight(world)?.prompt()
    }

    fn heard(&self, world: &dyn game::World, since: EventIndex) -> Vec<Heard> {
        self.sight(world).map(|sight| sight.heard(since)).unwrap_or_default()
    }

    fn perform(&mut self, world: &dyn game::World, deed: &Deed) -> Result<(), String> {
        let sight = Sight::of(&self.link, self.dialect, self.ground.as_ref(), world);
        self.hands.perform(&sight.ok_or("the character is not in the world")?, deed)
    }

    fn task(&self) -> Task {
        self.hands.errands.task()
    }

    fn take_steering(&mut self) -> Vec<Steering> {
        std::mem::take(&mut self.controls.steering)
    }
}
