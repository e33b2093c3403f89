//! Every action that needs no argument, in one table that feeds the menus, shortcuts and buttons.

pub(crate) mod keys;
mod menus;
mod table;

use egui::{Button, Event, Response, ThemePreference, Ui};

use self::table::Entry;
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

impl Command {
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
        let Shortcut(keys) = Shortcuts::of(ctx).get(self)?;
        let (words, name, symbol) =
            (ctx.format_shortcut(&keys), keys.logical_key.name(), keys.logical_key.symbol_or_name());
        // egui spells out `OpenBracket`.
        Some(
            words
                .strip_suffix(name)
                .filter(|_| symbol.is_ascii())
                .map_or(words.clone(), |held| format!("{held}{symbol}")),
        )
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
}
