//! The seam: all that the workbench knows about a game's world. Its packets are behind `lanthorn_wire::Protocol`.

use std::any::Any;

use crate::avatar::Avatar;
use crate::clock::Time;
use crate::disclosure::Disclosure;
use crate::geometry::{Point, Rect, Size};
use crate::input::Input;
use crate::journal::{ConnId, Event, EventIndex, Events};
use crate::light::{LightTrial, Lighting};
use crate::preference::{Choice, Preferences, Tunable};
use crate::problem::Problem;
use crate::scene::{Quad, Scene};
use crate::sound::Soundscape;
use crate::state::Node;
use crate::terrain::Spot;

/// A game's rules for what its packets mean.
pub trait Game: Send + Sync {
    /// The world before anything has happened. It already holds the maps that are downloaded anywhere in `events`.
    fn world(&self, events: &Events) -> Box<dyn World>;

    /// The name of the map that `event` puts a client on, if it does.
    fn map_entered(&self, event: &Event) -> Option<String>;

    /// What `event` would tell a stranger. A world has to fold soundly without any event that needs care.
    fn disclosure(&self, event: &Event) -> Disclosure;
}

/// A game's drawing code, bound to the assets that it draws with.
pub trait SceneBuilder: Any {
    /// What one client sees of a world of the same game.
    fn scene(&self, world: &dyn World, view: View) -> Scene;

    /// Where the light of that scene comes from. `None` before the client is on a map.
    fn lighting(&self, world: &dyn World, view: View) -> Option<Lighting>;

    /// Why each of `quads` is in that scene. A pass is asked about as a quad whose origin is a control of its name.
    fn causes(&self, world: &dyn World, view: View, quads: &[&Quad]) -> Vec<Cause>;

    /// What the user can set.
    fn tunables(&self) -> &'static [Tunable];

    /// Draws with these from now on.
    fn set_preferences(&mut self, preferences: &Preferences);

    /// Lights its scenes with this from now on.
    fn set_light_trial(&mut self, trial: &LightTrial);

    /// How many pixels there are to fill, for a game whose picture has no size of its own.
    fn set_room(&self, _room: Size) {}

    /// The steps that the navigator has yet to take, for a game that shows them itself.
    fn set_route(&mut self, _route: &[Spot]) {}

    /// The four corners of each of `spots` in that scene's pixels, for overlays. Nothing where no map is shown.
    fn outlines(&self, _world: &dyn World, _view: View, _spots: &[Spot]) -> Vec<[Point; 4]> {
        Vec::new()
    }
}

/// The part of the world that a quad shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cause {
    /// What it is, in words.
    pub what: String,
    /// Its path in [`World::state`].
    pub state: Option<String>,
    /// The event that last set it.
    pub set_by: Option<EventIndex>,
}

/// Whose eyes, and when.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// Any connection of the client.
    pub conn: ConnId,
    /// The moment, which drives every animation.
    pub time: Time,
    /// Where the pointer is, in the scene's pixels.
    pub pointer: Option<Point>,
}

/// A fold of a journal's events. It does no I/O and reads no art, setting or clock.
pub trait World: Any + Send {
    /// Takes in the next event.
    fn apply(&mut self, index: EventIndex, event: &Event);

    /// A copy, which later events do not change.
    fn snapshot(&self) -> Box<dyn World>;

    /// The clients met so far, in order of appearance. Connections joined by redirects are one client.
    fn clients(&self) -> Vec<ClientSummary>;

    /// The state of the client that `conn` belongs to.
    fn state(&self, conn: ConnId) -> Option<Node>;

    /// The same at `time`, which is no earlier than the last event. It differs where things move between packets.
    fn state_at(&self, conn: ConnId, _time: Time) -> Option<Node> {
        self.state(conn)
    }

    /// What that client has been told to play.
    fn sounds(&self, conn: ConnId) -> Soundscape;
}

/// One client in a journal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClientSummary {
    /// Its connections, in order of opening. There is at least one.
    pub conns: Vec<ConnId>,
    /// Its character's name, once known.
    pub name: Option<String>,
    /// Whether it has got as far as a map.
    pub entered_world: bool,
}

/// Our own client on a live connection. It reads the world, and changes it only through the journal.
pub trait Player {
    /// The connection in use, once one is open.
    fn conn(&self) -> Option<ConnId>;

    /// How far it has got.
    fn status(&self) -> Status;

    /// Takes one piece of input. `world` has seen every event so far.
    fn input(&mut self, world: &dyn World, input: &Input);

    /// Plays by these from now on.
    fn set_preferences(&mut self, preferences: &Preferences);

    /// Does what is due, such as the next step of a walk.
    fn update(&mut self, world: &dyn World);

    /// What it has asked of the workbench since the last call.
    fn take_wishes(&mut self) -> Vec<Wish>;

    /// Where the caret is in the scene, while text is being typed.
    fn caret(&self) -> Option<Rect>;

    /// Its character, in a game that can be played by the navigator and by scripts.
    fn avatar(&mut self) -> Option<&mut dyn Avatar> {
        None
    }

    /// Where its last click, key or text went, if it has an interface of its own.
    fn last_delivery(&self) -> Option<Delivery> {
        None
    }
}

/// A piece of input, and the part of a game's interface that got it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Delivery {
    /// What it was, in words.
    pub input: String,
    /// A control's path, or else in words what took it.
    pub receiver: String,
}

/// Something that a [`Player`] cannot do by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Wish {
    /// Put this on the clipboard.
    Copy(String),
    /// Save a picture of the scene.
    Screenshot,
    /// Change a setting.
    Prefer(&'static Tunable, Choice),
}

/// How far a [`Player`] has got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// Connecting or logging in.
    Connecting,
    /// At the game's own screens before the world, waiting for the user.
    Waiting,
    /// In the world.
    Playing,
    /// The connection broke during play. The game says so, and still takes input, since it offers to reconnect.
    Lost(Problem),
    /// Not connected any more, or never was.
    Closed(Problem),
}

/// A world, and how much of a journal it has taken in.
pub struct Playhead {
    world: Box<dyn World>,
    next: EventIndex,
}

impl Playhead {
    /// A playhead before the first event, on a world that has seen none.
    pub fn new(world: Box<dyn World>) -> Self {
        Self { world, next: EventIndex(0) }
    }

    /// The world here.
    pub fn world(&self) -> &dyn World {
        self.world.as_ref()
    }

    /// The first event that the world has not seen.
    pub fn position(&self) -> EventIndex {
        self.next
    }

    /// Goes forward to just before the event at `end`.
    pub fn advance(&mut self, events: &Events, end: EventIndex) {
        for (index, event) in events.copies_from(self.next).take(end.0.saturating_sub(self.next.0)) {
            self.world.apply(index, &event);
            self.next = EventIndex(index.0 + 1);
        }
    }
}

impl Clone for Playhead {
    fn clone(&self) -> Self {
        Self { world: self.world.snapshot(), next: self.next }
    }
}
