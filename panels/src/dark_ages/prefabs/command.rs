//! The Designer's part of the command table.

use dark_ages_client::design::Stacking;
use egui::{Event, Key, KeyboardShortcut};
use lanthorn_edit::arrange::{Axis, Side};

use crate::command::Scope;
use crate::command::keys::{ctrl, plain, shift};
use crate::{Command, Shortcuts};

/// A command of the Designer. Its shortcut works only while the Designer has the focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`DesignCommand::entry` describes each")]
pub enum DesignCommand {
    Pick,
    New,
    Save,
    Export,
    Close,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    Add,
    SelectAll,
    Align(Axis, Side),
    Distribute(Axis),
    Restack(Stacking),
    Fit,
}

impl From<DesignCommand> for Command {
    fn from(command: DesignCommand) -> Self {
        Self::Design(command)
    }
}

impl DesignCommand {
    pub(super) const EDITS: &[Self] = &[Self::Add, Self::Cut, Self::Copy, Self::Paste, Self::Duplicate, Self::Delete];
    pub(super) const STACKINGS: &[Self] = &[
        Self::Restack(Stacking::Front),
        Self::Restack(Stacking::Forward),
        Self::Restack(Stacking::Backward),
        Self::Restack(Stacking::Back),
    ];
    pub(super) const ARRANGEMENTS: &[Self] = &[
        Self::Align(Axis::Across, Side::Start),
        Self::Align(Axis::Across, Side::Middle),
        Self::Align(Axis::Across, Side::End),
        Self::Align(Axis::Down, Side::Start),
        Self::Align(Axis::Down, Side::Middle),
        Self::Align(Axis::Down, Side::End),
        Self::Distribute(Axis::Across),
        Self::Distribute(Axis::Down),
    ];
    /// The Prefab menu.
    pub(crate) const GROUPS: &[&[Self]] = &[
        &[Self::Pick, Self::New, Self::Save, Self::Export, Self::Close],
        &[Self::Undo, Self::Redo, Self::SelectAll, Self::Fit],
        Self::EDITS,
        Self::STACKINGS,
        Self::ARRANGEMENTS,
    ];

    /// Whether there has to be a prefab in front.
    pub fn needs_prefab(self) -> bool {
        !matches!(self, Self::Pick | Self::New)
    }

    /// The command that `event` stands for.
    pub(crate) fn of(shortcuts: &Shortcuts, event: &Event) -> Option<Self> {
        match event {
            Event::Copy => Some(Self::Copy),
            Event::Cut => Some(Self::Cut),
            Event::Paste(_) => Some(Self::Paste),
            _ => match shortcuts.struck(Scope::Prefab, event)? {
                Command::Design(command) => Some(command),
                _ => None,
            },
        }
    }

    /// The label, the tooltip and the shortcut.
    pub(crate) fn entry(self) -> (&'static str, &'static str, Option<KeyboardShortcut>) {
        let aligned = |label| (label, "Line the selection up, or one control with its panel", None);
        let spaced = |label| (label, "Even out the gaps between three or more controls", None);
        match self {
            Self::Pick => ("Pick a Control", "Click a control in the game to open it in the Designer", None),
            Self::New => ("New Panel…", "Start a panel of your own from a template", None),
            Self::Save => ("Save Prefab", "Write what has changed into the project, keeping backups", ctrl(Key::S)),
            Self::Export => ("Export Prefab…", "Write its .txt. File > Export Project writes patched archives", None),
            Self::Close => ("Close Prefab", "Close the prefab in front", ctrl(Key::W)),
            Self::Undo => ("Undo", "Take back the last edit", ctrl(Key::Z)),
            Self::Redo => ("Redo", "Make it again", ctrl(Key::Y)),
            Self::Cut => ("Cut", "Copy the selected controls and delete them", ctrl(Key::X)),
            Self::Copy => ("Copy", "Put the text of the selected controls on the clipboard", ctrl(Key::C)),
            Self::Paste => ("Paste", "Add the copied controls, under names that are free", ctrl(Key::V)),
            Self::Duplicate => ("Duplicate", "Add a copy of the selected controls", ctrl(Key::D)),
            Self::Delete => ("Delete", "Remove the selected controls", plain(Key::Delete)),
            Self::Add => ("Add Control", "Add an empty control in the middle of the panel", plain(Key::Insert)),
            Self::SelectAll => ("Select All", "Select every control that is not hidden", ctrl(Key::A)),
            Self::Fit => ("Fit Prefab in View", "Show the whole panel", plain(Key::Home)),
            Self::Restack(Stacking::Front) => ("Bring to Front", "Put them last in the file", shift(Key::PageUp)),
            Self::Restack(Stacking::Forward) => ("Bring Forward", "Put them one later in the file", plain(Key::PageUp)),
            Self::Restack(Stacking::Backward) => {
                ("Send Backward", "Put them one earlier in the file", plain(Key::PageDown))
            }
            Self::Restack(Stacking::Back) => {
                ("Send to Back", "Put them just after the panel itself", shift(Key::PageDown))
            }
            Self::Align(Axis::Across, Side::Start) => aligned("Align Left"),
            Self::Align(Axis::Across, Side::Middle) => aligned("Align Centres"),
            Self::Align(Axis::Across, Side::End) => aligned("Align Right"),
            Self::Align(Axis::Down, Side::Start) => aligned("Align Top"),
            Self::Align(Axis::Down, Side::Middle) => aligned("Align Middles"),
            Self::Align(Axis::Down, Side::End) => aligned("Align Bottom"),
            Self::Distribute(Axis::Across) => spaced("Distribute Across"),
            Self::Distribute(Axis::Down) => spaced("Distribute Down"),
        }
    }
}
