use crate::Seat;
use crate::theme::icon;

/// What the dock holds: a tab, and for the Game tab, whose it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Page {
    /// Its kind.
    pub tab: Tab,
    /// The default for every tab but Game.
    pub seat: Seat,
}

impl Page {
    /// The Game tab of `seat`.
    pub fn game(seat: Seat) -> Self {
        Self { tab: Tab::Game, seat }
    }
}

impl From<Tab> for Page {
    fn from(tab: Tab) -> Self {
        Self { tab, seat: Seat::default() }
    }
}

/// A tab of the dock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Tab {
    /// The game's picture.
    Game,
    /// The journal's packets.
    Packets,
    /// How often each kind of packet is sent.
    Rates,
    /// A form that makes and sends packets.
    Send,
    /// Rules for live packets.
    Intercept,
    /// The world's state.
    World,
    /// The whole journal, and the way to any moment of it.
    Timeline,
    /// The history of a value, and the difference between two moments.
    Changes,
    /// What is drawn at one pixel.
    Pick,
    /// The passes and draws of the picture.
    Frame,
    /// Where the light comes from.
    Lights,
    /// What a world in three dimensions is composed of.
    Sources,
    /// A server's maps, and how they connect.
    Content,
    /// Commands for the built-in server.
    Sandbox,
    /// Overlays, volumes and whatever else can be set.
    Settings,
    /// The files of the game.
    Assets,
    /// Whatever is worn, spawned or cast, side by side.
    DressingRoom,
    /// The map editor.
    Map,
    /// The sprite editor.
    Sprite,
    /// The layouts of the game's interface, and the panels that are on screen.
    Prefabs,
    /// The prefab editor.
    Designer,
    /// JavaScript that plays the client.
    Scripts,
    /// Commands and expressions, a line at a time.
    Console,
    /// The decoded assets.
    Cache,
    /// What went wrong.
    Problems,
    /// What happened, in order.
    Log,
    /// The ways in, recent projects and the tour.
    Welcome,
}

impl Tab {
    /// Every tab, in the order of the Tabs menu.
    pub const ALL: &[Self] = &[
        Self::Game,
        Self::Packets,
        Self::Rates,
        Self::Send,
        Self::Intercept,
        Self::World,
        Self::Timeline,
        Self::Changes,
        Self::Pick,
        Self::Frame,
        Self::Lights,
        Self::Sources,
        Self::Content,
        Self::Sandbox,
        Self::Settings,
        Self::Assets,
        Self::DressingRoom,
        Self::Map,
        Self::Sprite,
        Self::Prefabs,
        Self::Designer,
        Self::Scripts,
        Self::Console,
        Self::Cache,
        Self::Problems,
        Self::Log,
        Self::Welcome,
    ];

    /// Its name in the window and in layout files, so a tab cannot be renamed without a migration.
    pub fn name(self) -> &'static str {
        self.name_and_icon().0
    }

    /// The glyph beside its name.
    pub fn icon(self) -> &'static str {
        self.name_and_icon().1
    }

    /// The tab with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|tab| tab.name().eq_ignore_ascii_case(name))
    }

    fn name_and_icon(self) -> (&'static str, &'static str) {
        match self {
            Self::Game => ("Game", icon::GAME),
            Self::Packets => ("Packets", icon::PACKETS),
            Self::Rates => ("Rates", icon::RATES),
            Self::Send => ("Send", icon::SEND),
            Self::Intercept => ("Intercept", icon::INTERCEPT),
            Self::World => ("World", icon::WORLD),
            Self::Timeline => ("Timeline", icon::TIMELINE),
            Self::Changes => ("Changes", icon::HISTORY),
            Self::Pick => ("Pick", icon::PICK),
            Self::Frame => ("Frame", icon::FRAME),
            Self::Lights => ("Lights", icon::LIGHTS),
            Self::Sources => ("Sources", icon::MAP),
            Self::Content => ("Content", icon::FOLDER),
            Self::Sandbox => ("Sandbox", icon::SANDBOX),
            Self::Settings => ("Settings", icon::SETTINGS),
            Self::Assets => ("Assets", icon::ASSETS),
            Self::DressingRoom => ("Dressing room", icon::DRESSING_ROOM),
            Self::Map => ("Map", icon::MAP),
            Self::Sprite => ("Sprite", icon::SPRITE),
            Self::Prefabs => ("Prefabs", icon::PREFABS),
            Self::Designer => ("Designer", icon::DESIGNER),
            Self::Scripts => ("Scripts", icon::TEXT),
            Self::Console => ("Console", icon::CONSOLE),
            Self::Cache => ("Cache", icon::CACHE),
            Self::Problems => ("Problems", icon::WARNING),
            Self::Log => ("Log", icon::TABLE),
            Self::Welcome => ("Welcome", icon::WELCOME),
        }
    }
}
