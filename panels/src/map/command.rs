//! The map editor's part of the command table.

use egui::{Key, KeyboardShortcut};

use crate::command::keys::{both, ctrl, plain};

/// A command of the map editor. Its shortcut works only while the editor has the focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`MapCommand::entry` describes each")]
pub enum MapCommand {
    New,
    Open,
    OpenPlayed,
    Save,
    SaveAs,
    SaveAll,
    Close,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    SelectNone,
    Find,
    Resize,
    Fit,
    ActualSize,
    PlayFromHere,
    CompareSaved,
    CompareFile,
    Export,
    ImportTmx,
    ImportStamps,
    LearnTerrain,
}

impl MapCommand {
    /// The Map menu.
    pub(crate) const GROUPS: &[&[Self]] = &[
        &[Self::New, Self::Open, Self::OpenPlayed, Self::Close],
        &[Self::Save, Self::SaveAs, Self::SaveAll],
        &[Self::Undo, Self::Redo, Self::Cut, Self::Copy, Self::Paste, Self::Delete],
        &[Self::SelectAll, Self::SelectNone, Self::Find, Self::Resize],
        &[Self::PlayFromHere, Self::Fit, Self::ActualSize, Self::CompareSaved, Self::CompareFile],
        &[Self::Export, Self::ImportTmx, Self::ImportStamps, Self::LearnTerrain],
    ];

    /// Whether there has to be a map in front.
    pub fn needs_map(self) -> bool {
        !matches!(self, Self::New | Self::Open | Self::OpenPlayed)
    }

    /// The label, the tooltip and the shortcut.
    pub(crate) fn entry(self) -> (&'static str, &'static str, Option<KeyboardShortcut>) {
        match self {
            Self::New => ("New Map…", "Start an empty map", ctrl(Key::N)),
            Self::Open => ("Open Map…", "Edit a map file", ctrl(Key::O)),
            Self::OpenPlayed => ("Edit the Map Being Played", "Open the map that the character stands on", None),
            Self::Save => ("Save Map", "Write the map and the files that go with it, keeping backups", ctrl(Key::S)),
            Self::SaveAs => ("Save As…", "Write the map to another file", both(Key::S)),
            Self::SaveAll => ("Save All", "Save every map that has changes", None),
            Self::Close => ("Close Map", "Close the map in front", ctrl(Key::W)),
            Self::Undo => ("Undo", "Take back the last edit", ctrl(Key::Z)),
            Self::Redo => ("Redo", "Make it again", ctrl(Key::Y)),
            Self::Cut => ("Cut", "Copy the selection and erase it", ctrl(Key::X)),
            Self::Copy => ("Copy", "Copy the selection's visible layers", ctrl(Key::C)),
            Self::Paste => ("Paste", "Make the copy the brush, in any map", ctrl(Key::V)),
            Self::Delete => ("Delete", "Erase the selection's visible, unlocked layers", plain(Key::Delete)),
            Self::SelectAll => ("Select All", "Select the whole map", ctrl(Key::A)),
            Self::SelectNone => ("Select None", "Let tools reach the whole map again", both(Key::A)),
            Self::Find => ("Find and Replace", "Find a tile, or put another in its place", ctrl(Key::F)),
            Self::Resize => ("Resize Map…", "Add or cut rows and columns", None),
            Self::Fit => ("Fit Map in View", "Show the whole map", plain(Key::Home)),
            Self::ActualSize => ("Actual Size", "Show the map at the game's own size", plain(Key::Num0)),
            Self::PlayFromHere => {
                ("Play from Here", "Walk in the unsaved map, from the tile under the pointer", plain(Key::F5))
            }
            Self::CompareSaved => ("Compare with Saved", "Mark the tiles that differ from the saved map", None),
            Self::CompareFile => ("Compare with File…", "Mark the tiles that differ from another map", None),
            Self::Export => ("Export Map…", "Write a PNG, or a TMX file for Tiled", None),
            Self::ImportTmx => ("Import TMX…", "Replace the map's tiles with those of a Tiled file", None),
            Self::ImportStamps => ("Import Stamps…", "Add another editor's stamps to yours", None),
            Self::LearnTerrain => ("Learn Terrain from File…", "Teach the terrain brush from another map", None),
        }
    }
}
