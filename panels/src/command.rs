//! Every action that needs no argument, in one table that feeds the menus, shortcuts and buttons.

use std::sync::LazyLock;

use egui::{Button, Event, Key, KeyboardShortcut, Modifiers, Response, ThemePreference, Ui};

use crate::{
    DesignCommand, DressingCommand, MapCommand, Probe, Scale, ScriptCommand, Shortcut, Shortcuts, SpriteCommand, Tab,
    Title, ZoneCommand,
};

/// A dock layout that is built in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    /// The game alone.
    Play,
    /// The game among its inspectors.
    Debug,
    /// Packets first, with the tools to send and intercept them.
    Protocol,
    /// The assets, with the game beside them.
    Assets,
    /// The game, with the Sandbox and Lights tabs.
    World,
    /// The whole width for the game, for several clients side by side.
    Clients,
    /// The game, with the Pick and Frame tabs.
    Rendering,
    /// The map editor, with the game beside it.
    Maps,
    /// The sprite editor, with the game and the dressing room beside it.
    Sprites,
    /// A script, with the game that it plays.
    Scripts,
    /// The prefab designer, with the game beside it.
    Ui,
}

impl Preset {
    /// Every one, in the order of the View menu.
    pub const ALL: &[Self] = &[
        Self::Play,
        Self::Debug,
        Self::Protocol,
        Self::Assets,
        Self::World,
        Self::Clients,
        Self::Rendering,
        Self::Maps,
        Self::Sprites,
        Self::Scripts,
        Self::Ui,
    ];
}

/// Something that the user can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`Command::entry` describes each")]
pub enum Command {
    OpenDataFolder,
    OpenCapture,
    OpenSample(Title),
    NewProject,
    ExportProject,
    CompareFolders,
    CutTiles,
    Dressing(DressingCommand),
    Connect,
    PlaySandbox,
    SandboxScreens,
    AddClient,
    NextClient,
    Disconnect,
    StartProxy,
    CloseCapture,
    ExportCapture,
    StartRecording,
    StopRecording,
    PlayOrPause,
    FrameBack,
    FrameOn,
    PacketBack,
    PacketOn,
    GoLive,
    Mark,
    ResetLight,
    Probe(Probe),
    Map(MapCommand),
    Sprite(SpriteCommand),
    Design(DesignCommand),
    Zone(ZoneCommand),
    Script(ScriptCommand),
    ReportBug,
    ExpectPicture,
    ExportAnimation,
    Cancel,
    Quit,
    Back,
    Forward,
    Show(Tab),
    Layout(Preset),
    Scale(Scale),
    NextSize,
    FullScreen,
    Screenshot,
    Theme(ThemePreference),
    SaveLayout,
    Palette,
    Tour,
    Controls,
    EditShortcuts,
}

/// Where a command's shortcut works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Window,
    Map,
    Sprite,
    Prefab,
    Zone,
}

impl Scope {
    pub(crate) fn redo(self) -> Option<Command> {
        match self {
            Self::Window => None,
            Self::Map => Some(Command::Map(MapCommand::Redo)),
            Self::Sprite => Some(Command::Sprite(SpriteCommand::Redo)),
            Self::Prefab => Some(Command::Design(DesignCommand::Redo)),
            Self::Zone => Some(Command::Zone(ZoneCommand::Redo)),
        }
    }
}

struct Entry {
    label: &'static str,
    tooltip: &'static str,
    shortcut: Option<KeyboardShortcut>,
}

impl Command {
    /// The menus, each as groups of commands.
    pub fn menus() -> [(&'static str, Vec<Vec<Self>>); 11] {
        let file = vec![
            vec![Self::OpenDataFolder, Self::CompareFolders],
            Title::ALL.iter().copied().map(Self::OpenSample).collect(),
            vec![Self::NewProject, Self::ExportProject, Self::CutTiles],
            vec![Self::Connect, Self::PlaySandbox, Self::SandboxScreens, Self::StartProxy],
            vec![Self::AddClient, Self::NextClient, Self::Disconnect],
            vec![Self::OpenCapture, Self::CloseCapture, Self::ExportCapture, Self::StartRecording, Self::StopRecording],
            vec![Self::ReportBug, Self::ExportAnimation, Self::Screenshot, Self::Quit],
        ];
        let view = vec![
            Preset::ALL.iter().copied().map(Self::Layout).chain([Self::SaveLayout]).collect(),
            vec![Self::Back, Self::Forward, Self::ResetLight],
            Probe::ALL.map(Self::Probe).to_vec(),
            vec![Self::Scale(Scale::Fit), Self::Scale(Scale::WholePixels), Self::NextSize, Self::FullScreen],
            [ThemePreference::Dark, ThemePreference::Light, ThemePreference::System].map(Self::Theme).to_vec(),
        ];
        let time = vec![
            vec![Self::PlayOrPause, Self::GoLive],
            vec![Self::FrameBack, Self::FrameOn, Self::PacketBack, Self::PacketOn],
            vec![Self::Mark, Self::ExpectPicture],
        ];
        let dressing = vec![DressingCommand::ALL.map(Self::Dressing).to_vec()];
        let map = MapCommand::GROUPS.iter().map(|group| group.iter().copied().map(Self::Map).collect()).collect();
        let sprite = SpriteCommand::GROUPS.iter().map(|it| it.iter().copied().map(Self::Sprite).collect()).collect();
        let prefab = DesignCommand::GROUPS.iter().map(|it| it.iter().copied().map(Self::Design).collect()).collect();
        let tabs = vec![Tab::ALL.iter().copied().map(Self::Show).collect()];
        [
            ("File", file),
            ("View", view),
            ("Time", time),
            ("Map", map),
            ("Sprite", sprite),
            ("Dress", dressing),
            ("Prefab", prefab),
            ("Zone", ZoneCommand::groups()),
            ("Script", ScriptCommand::groups()),
            ("Tabs", tabs),
            ("Help", vec![vec![Self::Palette, Self::Tour], vec![Self::Controls, Self::EditShortcuts]]),
        ]
    }

    /// Every one that can be given a shortcut, in the order of the menus.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::by_menu().map(|(_, command)| command)
    }

    /// The same, each with the name of the menu that it is in or belongs with.
    pub(crate) fn by_menu() -> impl Iterator<Item = (&'static str, Self)> {
        static ALL: LazyLock<Vec<(&str, Command)>> = LazyLock::new(|| {
            let of_menu = |(menu, groups): (&'static str, Vec<Vec<Command>>)| {
                let has_sprites = groups.iter().flatten().any(|command| command.scope() == Scope::Sprite);
                let in_tab = SpriteCommand::outside_menu().filter(move |_| has_sprites).map(Command::Sprite);
                groups.into_iter().flatten().chain(in_tab).map(move |command| (menu, command))
            };
            Command::menus().into_iter().flat_map(of_menu).collect()
        });
        ALL.iter().copied()
    }

    /// The command whose shortcut was just pressed. The key is used up, so that nothing else acts on it.
    pub(crate) fn pressed(ctx: &egui::Context, is_spoken_for: impl Fn(&Event) -> bool) -> Option<Self> {
        let shortcuts = Shortcuts::of(ctx);
        Self::take_first(ctx, |event| shortcuts.struck(Scope::Window, event).filter(|_| !is_spoken_for(event)))
    }

    pub(crate) fn take_first(ctx: &egui::Context, command_of: impl Fn(&Event) -> Option<Self>) -> Option<Self> {
        ctx.input_mut(|input| {
            let (position, command) =
                input.events.iter().enumerate().find_map(|(at, it)| Some((at, command_of(it)?)))?;
            input.events.remove(position);
            Some(command)
        })
    }

    /// A row of a menu. `chosen` marks the current one of a set.
    pub fn menu_item(self, ui: &mut Ui, enabled: bool, chosen: bool) -> Response {
        let Entry { label, tooltip, .. } = self.entry();
        let keys = self.keys(ui.ctx()).unwrap_or_default();
        let mark = if chosen { crate::theme::icon::FINE } else { keys.as_str() };
        ui.add_enabled(enabled, Button::new(label).shortcut_text(mark)).on_hover_text(tooltip)
    }

    /// A button with the command's name.
    pub fn button(self, ui: &mut Ui) -> Response {
        ui.button(self.entry().label).on_hover_text(self.entry().tooltip)
    }

    /// Its name and what it does, for a button that shows only an icon.
    pub fn description(self) -> String {
        format!("{}: {}", self.entry().label, self.entry().tooltip)
    }

    /// Its name outside its menu, where `Undo` alone would not say whose.
    pub fn full_name(self) -> String {
        let label = self.label();
        match self {
            Self::Map(_) => format!("Map: {label}"),
            Self::Sprite(_) => format!("Sprite: {label}"),
            Self::Design(_) => format!("Prefab: {label}"),
            Self::Zone(_) => format!("Zone: {label}"),
            Self::Dressing(_) => format!("Dress: {label}"),
            Self::Script(_) => format!("Script: {label}"),
            Self::Show(_) => format!("{label} Tab"),
            _ => label.into(),
        }
    }

    /// Its shortcut as the user has it, in the system's own words.
    pub fn keys(self, ctx: &egui::Context) -> Option<String> {
        Shortcuts::of(ctx).get(self).map(|shortcut| ctx.format_shortcut(&shortcut.0))
    }

    /// What the settings call it, such as `map_save_as`. So a command cannot be renamed without a migration.
    pub(crate) fn stored_name(self) -> String {
        let name = self.full_name().to_lowercase();
        Vec::from_iter(name.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty())).join("_")
    }

    pub(crate) fn label(self) -> &'static str {
        self.entry().label
    }

    pub(crate) fn tooltip(self) -> &'static str {
        self.entry().tooltip
    }

    pub(crate) fn default_shortcut(self) -> Option<Shortcut> {
        self.entry().shortcut.map(Shortcut)
    }

    pub(crate) fn scope(self) -> Scope {
        match self {
            Self::Map(_) => Scope::Map,
            Self::Sprite(_) => Scope::Sprite,
            Self::Design(_) => Scope::Prefab,
            Self::Zone(_) => Scope::Zone,
            _ => Scope::Window,
        }
    }

    /// The system sends these as events of their own, so their keys cannot be changed.
    pub(crate) fn is_clipboards(self) -> bool {
        matches!(
            self,
            Self::Map(MapCommand::Cut | MapCommand::Copy | MapCommand::Paste)
                | Self::Sprite(SpriteCommand::Cut | SpriteCommand::Copy | SpriteCommand::Paste)
                | Self::Design(DesignCommand::Cut | DesignCommand::Copy | DesignCommand::Paste)
        )
    }

    fn entry(self) -> Entry {
        let ctrl = |key| Some(KeyboardShortcut::new(Modifiers::COMMAND, key));
        let alt = |key| Some(KeyboardShortcut::new(Modifiers::ALT, key));
        let plain = |key| Some(KeyboardShortcut::new(Modifiers::NONE, key));
        let (label, tooltip, shortcut) = match self {
            Self::OpenDataFolder => ("Open Data Folder…", "Use the art of an install, or open a project", ctrl(Key::O)),
            Self::OpenCapture => ("Open Capture…", "Inspect and replay recorded packets", ctrl(Key::L)),
            Self::OpenSample(Title::DarkAges) => ("Dark Ages Sample", "Open the built-in village", None),
            Self::OpenSample(Title::Ultima) => ("Ultima Online Sample", "Open the built-in island", None),
            Self::OpenSample(Title::Camelot) => ("Camelot Sample", "Open the built-in vale", None),
            Self::NewProject => ("New Project…", "Make a folder for changes to the art that is open", ctrl(Key::N)),
            Self::ExportProject => ("Export Project…", "Write the overrides as patched archives or as packs", None),
            Self::CompareFolders => ("Compare Data Folders…", "List what differs from another data folder", None),
            Self::CutTiles => ("Cut Picture into Tiles…", "Make new ground or walls, and a stamp of them", None),
            Self::Dressing(command) => command.entry(),
            Self::Connect => ("Connect…", "Log in to a server", ctrl(Key::K)),
            Self::PlaySandbox => ("Play on the Sandbox", "Start the built-in server afresh and enter it", ctrl(Key::R)),
            Self::SandboxScreens => {
                ("Log In to the Sandbox", "Start the built-in server afresh, at the game's own login screens", None)
            }
            Self::AddClient => {
                ("Add Client", "Play another character on this server, in a tab of its own", ctrl(Key::T))
            }
            Self::NextClient => (
                "Next Client",
                "Give the keyboard to the next client",
                Some(KeyboardShortcut::new(Modifiers::CTRL, Key::Tab)),
            ),
            Self::Disconnect => ("Disconnect", "Close the active client's connection and keep its packets", None),
            Self::StartProxy => ("Start Proxy…", "Inspect any client by letting it connect through Lanthorn", None),
            Self::CloseCapture => ("Close Capture", "Return to the live connection", None),
            Self::ExportCapture => {
                ("Export Packets…", "Save the listed journal as a recording, Arbiter trace or pcap", ctrl(Key::E))
            }
            Self::StartRecording => ("Record to File…", "Write the live journal to disk as it grows", None),
            Self::StopRecording => ("Stop Recording", "Finish the file", None),
            Self::PlayOrPause => {
                ("Play or Pause", "Stop the picture, or play on from it. The connection stays up", ctrl(Key::P))
            }
            Self::FrameBack => ("Frame Back", "Go back by a sixtieth of a second", ctrl(Key::Comma)),
            Self::FrameOn => ("Frame On", "Go on by a sixtieth of a second", ctrl(Key::Period)),
            Self::PacketBack => ("Packet Back", "Go to just before the last packet", ctrl(Key::OpenBracket)),
            Self::PacketOn => ("Packet On", "Go to just after the next packet", ctrl(Key::CloseBracket)),
            Self::GoLive => ("Return to Live", "Show the present, or the end of a capture", ctrl(Key::G)),
            Self::Mark => ("Mark", "Put a mark on the moment shown", ctrl(Key::M)),
            Self::ResetLight => {
                ("Reset Light", "Drop the trial lights, and show all light at the server's level", None)
            }
            Self::ReportBug => {
                ("Report a Bug…", "Pause, mark what went wrong, and save it as one file", plain(Key::F8))
            }
            Self::ExpectPicture => ("Expect This Picture", "Have a report check the picture at the moment shown", None),
            Self::ExportAnimation => ("Export Animation…", "Save a stretch of the timeline as a GIF or an APNG", None),
            Self::Cancel => ("Cancel", "Stop waiting for this", None),
            Self::Quit => ("Quit", "Close Lanthorn", ctrl(Key::Q)),
            Self::Back => ("Back", "Return to where the last link came from", alt(Key::ArrowLeft)),
            Self::Forward => ("Forward", "Follow the link again", alt(Key::ArrowRight)),
            Self::Show(tab) => (tab.name(), "Show this tab", None),
            Self::Layout(Preset::Play) => ("Play Layout", "The game alone", ctrl(Key::Num1)),
            Self::Layout(Preset::Debug) => ("Debug Layout", "The game among its inspectors", ctrl(Key::Num2)),
            Self::Layout(Preset::Protocol) => {
                ("Protocol Layout", "Packets first, with Send and Intercept", ctrl(Key::Num3))
            }
            Self::Layout(Preset::Assets) => ("Assets Layout", "The assets, with the game beside them", ctrl(Key::Num4)),
            Self::Layout(Preset::World) => ("World Layout", "The game, with Sandbox and Lights", ctrl(Key::Num5)),
            Self::Layout(Preset::Clients) => ("Clients Layout", "Room for clients side by side", ctrl(Key::Num6)),
            Self::Layout(Preset::Rendering) => ("Rendering Layout", "The game, with Pick and Frame", ctrl(Key::Num7)),
            Self::Layout(Preset::Maps) => ("Maps Layout", "The map editor, with the game beside it", ctrl(Key::Num8)),
            Self::Layout(Preset::Sprites) => {
                ("Sprites Layout", "The sprite editor, with the game and the dressing room", ctrl(Key::Num9))
            }
            Self::Sprite(command) => command.entry(),
            Self::Map(command) => command.entry(),
            Self::Layout(Preset::Scripts) => ("Scripts Layout", "A script, with the game that it plays", None),
            Self::Script(command) => command.entry(),
            Self::Layout(Preset::Ui) => ("UI Layout", "The prefab designer, with the game beside it", ctrl(Key::U)),
            Self::Design(command) => command.entry(),
            Self::Zone(command) => command.entry(),
            Self::Probe(probe) => probe.entry(),
            Self::Scale(Scale::Fit) => ("Scale to Fit", "Fill the Game tab", None),
            Self::Scale(Scale::WholePixels) => ("Scale by Whole Pixels", "The largest of 1x, 2x, 3x… that fits", None),
            Self::NextSize => ("Hide Tools", "The game alone at 1x, 2x, 3x… and then full screen", alt(Key::Enter)),
            Self::FullScreen => ("Full Screen", "The game alone on the whole screen, or back again", plain(Key::F11)),
            Self::Screenshot => ("Save Screenshot", "Save the game's picture at its own size", plain(Key::F12)),
            Self::Theme(ThemePreference::Dark) => ("Dark Theme", "Light text on dark", None),
            Self::Theme(ThemePreference::Light) => ("Light Theme", "Dark text on light", None),
            Self::Theme(ThemePreference::System) => ("System Theme", "Follow the desktop", None),
            Self::SaveLayout => ("Save Layout…", "Keep this arrangement of tabs under a name of your own", None),
            Self::Palette => (
                "Command Palette…",
                "Find any command, map, packet or asset by name",
                Some(KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, Key::P)),
            ),
            Self::Tour => ("Take the Tour", "See what Lanthorn does, in a minute", None),
            Self::EditShortcuts => ("Change Shortcuts", "Give any command other keys, in the Settings tab", None),
            Self::Controls => ("Controls", "The keys and the mouse", plain(Key::F1)),
        };
        Entry { label, tooltip, shortcut }
    }
}
