//! What the tabs read, and what they can ask for.

use std::borrow::Cow;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use lanthorn_assets::cache::{Assets, EntryId};
use lanthorn_assets::catalogue::{Catalogue, Key, TableEdit};
use lanthorn_audio::Mixer;
use lanthorn_core::clock::Time;
use lanthorn_core::game::{Game, SceneBuilder, View, World};
use lanthorn_core::image::Image;
use lanthorn_core::input::Input;
use lanthorn_core::journal::{ConnId, Events, Packet, Sender};
use lanthorn_core::light::LightTrial;
use lanthorn_core::preference::{Choice, Preferences, Tunable};
use lanthorn_core::problem::{Problem, Problems};
use lanthorn_core::timeline::Motion;
use lanthorn_wire::Protocol;
use lanthorn_wire::intercept::Interceptor;

use crate::{
    Command, Comparison, Link, Log, MapRequest, OpenMaps, Recent, SavedFilter, Scale, Screen, Seat, SeatState,
    Shortcut, Timeline,
};

/// Everything that the tabs show, for one frame.
pub struct Subject<'a> {
    /// The game that is open.
    pub title: crate::Title,
    /// The journal: the live one, or a capture.
    pub events: &'a Events,
    /// What its packets are.
    pub protocol: &'a Arc<dyn Protocol>,
    /// What they mean.
    pub game: &'a dyn Game,
    /// The world at the moment shown.
    pub world: &'a dyn World,
    /// Whose view of it, and when.
    pub view: View,
    /// Which moment that is.
    pub timeline: Timeline<'a>,
    /// What draws that view.
    pub scenes: &'a dyn SceneBuilder,
    /// The art.
    pub assets: &'a Assets,
    /// What its files are.
    pub catalogue: &'a dyn Catalogue,
    /// The layer that edits go to, if the project has one.
    pub edit_layer: Option<usize>,
    /// The data folder that it is being compared with.
    pub comparison: Option<&'a Comparison>,
    /// The maps that are being edited.
    pub maps: &'a OpenMaps,
    /// The sprites that are being edited.
    pub sprites: &'a crate::OpenSprites,
    /// The prefabs that are being edited.
    pub prefabs: &'a crate::OpenPrefabs,
    /// The edits of a baked world.
    pub zone: &'a crate::OpenZone,
    /// The scripts, and how the active client's is doing.
    pub scripts: crate::Scripts<'a>,
    /// The console's transcript.
    pub console: &'a lanthorn_script::console::Console,
    /// What has gone wrong.
    pub problems: &'a Problems,
    /// What each Game tab shows. There is at least one.
    pub seats: Vec<SeatState>,
    /// The ways into the live connections: the proxy's, or one for each client.
    pub interceptors: Vec<&'a Interceptor>,
    /// Whether the journal is a capture, and so does not grow.
    pub is_capture: bool,
    /// Where scenes are shown. A window without GL has none.
    pub screen: Option<&'a Screen>,
    /// How the game's picture fills its tab.
    pub scale: Scale,
    /// The user's saved filters.
    pub filters: &'a [SavedFilter],
    /// What the user has set.
    pub preferences: &'a Preferences,
    /// What plays sound.
    pub mixer: &'a Mixer,
    /// The built-in server, while the user's client is on it.
    pub sandbox: Option<&'a SandboxConsole>,
    /// What the user has opened, the latest first.
    pub recent: &'a [Recent],
    /// What has happened.
    pub log: &'a Log,
}

/// The way to give commands to a game's built-in server.
#[derive(Clone)]
#[non_exhaustive]
pub enum SandboxConsole {
    /// Dark Ages.
    DarkAges(dark_ages_sandbox::Console),
    /// Ultima Online.
    Ultima(ultima::sandbox::Console),
    /// Camelot.
    Camelot(camelot::sandbox::Console),
}

impl SandboxConsole {
    /// Whether someone is in its world, as opposed to at its login screens.
    pub fn has_player(&self) -> bool {
        match self {
            Self::DarkAges(console) => console.status().player.is_some(),
            Self::Ultima(console) => console.status().player.is_some(),
            Self::Camelot(console) => console.has_player(),
        }
    }

    /// Has it take up what it reads from `assets`: a project's own packets, or the map.
    pub fn follow(&self, assets: &Assets) {
        match self {
            Self::DarkAges(console) => console.protocol().follow(assets),
            Self::Ultima(console) => console.follow(assets),
            Self::Camelot(_) => {}
        }
    }
}

impl Subject<'_> {
    pub(crate) fn kind_name(&self, sender: Sender, opcode: u8) -> Cow<'_, str> {
        let schema = self.protocol.schemas().get(sender, opcode);
        schema.map_or_else(|| format!("Unknown {opcode:#04x}").into(), |schema| schema.name().into())
    }

    pub(crate) fn packet_name(&self, index: usize) -> Cow<'_, str> {
        self.events.packet(index).map(|(_, packet)| self.kind_name(packet.sender, packet.opcode)).unwrap_or_default()
    }
}

/// What a session is doing.
#[derive(Clone, Debug, PartialEq)]
pub enum Activity {
    /// Nothing.
    Idle,
    /// Something that takes a while.
    Working {
        /// What, as a heading.
        what: String,
        /// How far it is, from 0 to 1, where that is known.
        fraction: Option<f32>,
    },
    /// The user's own client takes input: in the world, or at the game's own screens.
    Playing,
    /// A capture or someone else's client is shown.
    Watching,
    /// Nothing, because of this.
    Failed(Problem),
}

/// What a tab asks the application to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Run a command.
    Run(Command),
    /// Give the player in this seat this input.
    Input(Seat, Input),
    /// Make this seat the active one.
    Choose(Seat),
    /// Disconnect this seat's client and take the seat away, unless it is the only one.
    CloseSeat(Seat),
    /// Note where the user is, so that Back can return here.
    Leave(Link),
    /// Show this.
    Follow(Link),
    /// Show the world of the client that has this connection.
    Watch(ConnId),
    /// Show the world as it was just after the packet with this index.
    Seek(usize),
    /// Move along the timeline.
    Go(Motion),
    /// Pause at this time, after everything that happened then.
    GoToTime(Time),
    /// Select this stretch of the timeline, or none.
    Select(Option<Range<Time>>),
    /// Mark the moment shown with this note. An empty one takes the mark away.
    Mark(String),
    /// Show a copy of the journal with this packet in place of the one with this index.
    Replace(usize, Packet),
    /// Show a copy in which the packet with this index never arrived, or arrives after all.
    Drop(usize),
    /// Keep this filter, in place of any with the same name.
    SaveFilter(SavedFilter),
    /// Forget the filter with this name.
    ForgetFilter(String),
    /// Change this setting.
    Tune(&'static Tunable, Choice),
    /// Light the game's picture with this.
    TryLight(LightTrial),
    /// Switch this layer on or off.
    SwitchLayer(usize, bool),
    /// Change the project's files.
    Edit(Edit),
    /// Do this for the map editor.
    Map(MapRequest),
    /// Do this for the sprite editor.
    Sprite(crate::SpriteRequest),
    /// Do this with a script.
    Script(crate::ScriptRequest),
    /// Carry out this line of the console.
    Console(String),
    /// Change the table at this path.
    EditTable(String, TableEdit),
    /// Ask the user for a file or a name, and then do this.
    File(FileRequest),
    /// Ask the user where to save these.
    SavePictures(Pictures),
    /// Let the user cut this picture into tiles.
    CutTiles(Image),
    /// Read these paths again.
    Reload(Vec<String>),
    /// Keep this entry in the cache, or let it go again.
    Pin(EntryId, bool),
    /// Drop this entry from the cache.
    Evict(EntryId),
    /// Empty the cache.
    EvictAll,
    /// Have a report check that the state at this path stays as it is at the moment shown.
    Expect(String),
    /// Empty the list of problems.
    ClearProblems,
    /// Empty the log.
    ClearLog,
    /// Open this again.
    Reopen(Recent),
    /// Take this off the list of what was opened.
    ForgetRecent(PathBuf),
    /// Give this command this shortcut, or none.
    Bind(Command, Option<Shortcut>),
    /// Give every command the shortcut that it came with.
    ResetShortcuts,
    /// Arrange the tabs as in the user's layout of this name.
    UseLayout(String),
    /// Delete the user's layout of this name.
    DeleteLayout(String),
}

/// What a tab has drawn for export.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pictures {
    /// One picture.
    Still(Image),
    /// Frames of one size, and how many play in a second.
    Film(Vec<Image>, u16),
}

/// A change to the project's files.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each field is an asset's path, or its new contents")]
pub enum Edit {
    /// Adds or replaces an asset.
    Write { path: String, bytes: Vec<u8> },
    /// Gives an asset another name.
    Rename { from: String, to: String },
    /// Takes an asset out of the game.
    Remove { path: String },
    /// Drops the project's version of an asset.
    Revert { path: String },
}

/// Something to do with an asset, for which the user has to name a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileRequest {
    /// Save it.
    Export(Key),
    /// Put a file in its place.
    Replace(Key),
    /// Add a file to this archive or folder.
    Add(String),
    /// Give the asset at this path another name.
    Rename(String),
}
