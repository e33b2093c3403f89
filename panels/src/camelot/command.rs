//! The zone's part of the command table.

use egui::{Key, KeyboardShortcut};

use crate::Command;
use crate::command::keys::{ctrl, plain};
use crate::theme::icon;

/// What the left button does on the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "`ZoneCommand::entry` describes each")]
pub enum ZoneTool {
    #[default]
    Pick,
    Move,
    Turn,
    Scale,
    Place,
    Grass,
}

impl ZoneTool {
    pub(super) const ALL: [Self; 6] = [Self::Pick, Self::Move, Self::Turn, Self::Scale, Self::Place, Self::Grass];

    pub(super) fn icon(self) -> &'static str {
        [icon::PICK, icon::MOVE, icon::REDO, icon::FLIP_DOWN, icon::ADD, icon::BRUSH][self as usize]
    }
}

/// A command of the Sources tab. One whose shortcut is a plain key works while the picture has the pointer or the focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`ZoneCommand::entry` describes each")]
pub enum ZoneCommand {
    FreeCamera,
    LookAt,
    Enhanced,
    Tool(ZoneTool),
    Duplicate,
    Delete,
    Undo,
    Redo,
    Save,
}

impl From<ZoneCommand> for Command {
    fn from(command: ZoneCommand) -> Self {
        Self::Zone(command)
    }
}

impl ZoneCommand {
    /// The Zone menu.
    pub(crate) fn groups() -> Vec<Vec<Command>> {
        let groups = [
            vec![Self::FreeCamera, Self::LookAt, Self::Enhanced],
            ZoneTool::ALL.map(Self::Tool).to_vec(),
            vec![Self::Duplicate, Self::Delete],
            vec![Self::Undo, Self::Redo, Self::Save],
        ];
        groups.into_iter().map(|group| group.into_iter().map(Command::Zone).collect()).collect()
    }

    /// The label, the tooltip and the shortcut.
    pub(crate) fn entry(self) -> (&'static str, &'static str, Option<KeyboardShortcut>) {
        match self {
            Self::FreeCamera => {
                ("Free Camera", "Fly with W, A, S, D, Q and E, or follow the player again", plain(Key::F))
            }
            Self::LookAt => ("Look at Picked", "Take the free camera to what is picked", plain(Key::G)),
            Self::Enhanced => ("Enhanced", "Sharper filtering and generated normal maps, or the classic look", None),
            Self::Tool(ZoneTool::Pick) => {
                ("Pick", "Click anything to see where it comes from. Double-click to walk there", plain(Key::Num1))
            }
            Self::Tool(ZoneTool::Move) => ("Move Fixture", "Drag one over the ground", plain(Key::Num2)),
            Self::Tool(ZoneTool::Turn) => ("Turn Fixture", "Drag one sideways. Shift turns by 15°", plain(Key::Num3)),
            Self::Tool(ZoneTool::Scale) => ("Scale Fixture", "Drag one up or down", plain(Key::Num4)),
            Self::Tool(ZoneTool::Place) => ("Place Fixture", "Click the ground to put a model there", plain(Key::Num5)),
            Self::Tool(ZoneTool::Grass) => {
                ("Paint Grass", "Drag to set its density. Shift clears it", plain(Key::Num6))
            }
            Self::Duplicate => ("Duplicate", "Put a copy of the picked fixture beside it", ctrl(Key::D)),
            Self::Delete => ("Delete", "Remove the picked fixture", plain(Key::Delete)),
            Self::Undo => ("Undo", "Take back the last edit", ctrl(Key::Z)),
            Self::Redo => ("Redo", "Make it again", ctrl(Key::Y)),
            Self::Save => {
                ("Save Zone", "Write the edited lines and masks into the project, keeping backups", ctrl(Key::S))
            }
        }
    }
}
