//! Which menu each command is in.

use std::sync::LazyLock;

use egui::ThemePreference;

use super::{Command, Preset, Scope};
use crate::{
    DesignCommand, DressingCommand, MapCommand, Probe, Scale, ScriptCommand, SpriteCommand, Tab, Title, ZoneCommand,
};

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
}
