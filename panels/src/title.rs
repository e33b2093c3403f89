//! The games by name, and which tabs and commands only some of them have.

use crate::{Command, MapCommand, Preset, Probe, SpriteCommand, Tab};

/// A game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "`Title::name` says what each is")]
pub enum Title {
    DarkAges,
    Ultima,
    Camelot,
}

impl Title {
    /// Every one, in the order of the File menu.
    pub const ALL: &[Self] = &[Self::DarkAges, Self::Ultima, Self::Camelot];

    /// What players call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::DarkAges => "Dark Ages",
            Self::Ultima => "Ultima Online",
            Self::Camelot => "Camelot",
        }
    }

    /// Whether `command` means anything in this game.
    pub fn has(self, command: Command) -> bool {
        let is_of_dark_ages = matches!(
            command,
            Command::Show(Tab::Content | Tab::DressingRoom | Tab::Prefabs | Tab::Designer)
                | Command::Layout(Preset::Ui)
                | Command::Dressing(_)
                | Command::Design(_)
                | Command::CutTiles
                | Command::SandboxScreens
                | Command::Sprite(SpriteCommand::TryOn | SpriteCommand::CutTiles)
                | Command::Map(MapCommand::ImportStamps)
        );
        let needs_tiles_and_sprites = matches!(
            command,
            Command::Show(Tab::Map | Tab::Sprite | Tab::Lights | Tab::Pick)
                | Command::Layout(Preset::Maps | Preset::Sprites)
                | Command::Map(_)
                | Command::Sprite(_)
                | Command::ResetLight
                | Command::Probe(Probe::Pick)
                | Command::Scale(_)
        );
        let is_of_camelot = matches!(command, Command::Show(Tab::Sources) | Command::Zone(_));
        match self {
            Self::DarkAges => !is_of_camelot,
            Self::Ultima => !is_of_camelot && !is_of_dark_ages,
            Self::Camelot => !is_of_dark_ages && !needs_tiles_and_sprites,
        }
    }
}
