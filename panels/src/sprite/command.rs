//! The sprite editor's part of the command table. The shortcuts are Aseprite's wherever it has the command.

use egui::{Key, KeyboardShortcut};

use crate::Command;
use crate::command::keys::{alt, both, ctrl, plain, shift};

/// A command of the sprite editor. Its shortcut works only while the editor has the focus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "`SpriteCommand::entry` describes each")]
pub enum SpriteCommand {
    New,
    Open,
    Close,
    Save,
    SaveAll,
    Import,
    Export,
    Unlink,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    Deselect,
    InvertSelection,
    FillSelection,
    ReplaceColor,
    FlipHorizontal,
    FlipVertical,
    RotateRight,
    RotateLeft,
    CanvasSize,
    Crop,
    Trim,
    TryOn,
    CutTiles,
    NewFrame,
    NewEmptyFrame,
    RemoveFrames,
    SelectAllFrames,
    Spread,
    NewAnimation,
    Play,
    PreviousFrame,
    NextFrame,
    FirstFrame,
    LastFrame,
    OnionSkin,
    PixelGrid,
    Tiled,
    Guides,
    Fit,
    SwapColors,
    PreviousColor,
    NextColor,
}

impl From<SpriteCommand> for Command {
    fn from(command: SpriteCommand) -> Self {
        Self::Sprite(command)
    }
}

impl SpriteCommand {
    /// The Sprite menu.
    pub(crate) const GROUPS: &[&[Self]] = &[
        &[Self::New, Self::Open, Self::Close, Self::Save, Self::SaveAll],
        &[Self::Import, Self::Unlink, Self::Export, Self::CutTiles, Self::TryOn],
        &[Self::Undo, Self::Redo, Self::Cut, Self::Copy, Self::Paste, Self::Delete],
        &[Self::SelectAll, Self::Deselect, Self::InvertSelection, Self::FillSelection, Self::ReplaceColor],
        &[Self::FlipHorizontal, Self::FlipVertical, Self::RotateRight, Self::RotateLeft],
        &[Self::CanvasSize, Self::Crop, Self::Trim],
    ];

    /// The menu of a frame in the strip.
    pub(super) const OF_FRAMES: &[Self] = &[
        Self::NewFrame,
        Self::NewEmptyFrame,
        Self::RemoveFrames,
        Self::SelectAllFrames,
        Self::Spread,
        Self::NewAnimation,
    ];

    /// Those that are buttons of the tab, or only keys.
    const OF_VIEW: &[Self] = &[
        Self::Play,
        Self::PreviousFrame,
        Self::NextFrame,
        Self::FirstFrame,
        Self::LastFrame,
        Self::OnionSkin,
        Self::PixelGrid,
        Self::Tiled,
        Self::Guides,
        Self::Fit,
        Self::SwapColors,
        Self::PreviousColor,
        Self::NextColor,
    ];

    /// Whether it can be done with `document` in front.
    pub fn applies_to(self, document: Option<&lanthorn_edit::sprite::SpriteDocument>) -> bool {
        document.map_or(matches!(self, Self::New | Self::Open), |document| match self {
            Self::Undo => document.done() > 0,
            Self::Redo => document.done() < document.steps().count(),
            Self::Unlink => document.link().is_some(),
            _ => true,
        })
    }

    pub(crate) fn outside_menu() -> impl Iterator<Item = Self> {
        Self::OF_FRAMES.iter().chain(Self::OF_VIEW).copied()
    }

    /// The label, the tooltip and the shortcut.
    pub(crate) fn entry(self) -> (&'static str, &'static str, Option<KeyboardShortcut>) {
        match self {
            Self::New => ("New Sprite…", "Start from a template, under an id that is free", ctrl(Key::N)),
            Self::Open => ("Open Sprite…", "Edit an asset or a picture file", ctrl(Key::O)),
            Self::Close => ("Close Sprite", "Close the sprite in front", ctrl(Key::W)),
            Self::Save => ("Save Sprite", "Write it to the project, keeping backups", ctrl(Key::S)),
            Self::SaveAll => ("Save All Sprites", "Save every sprite that has changes", None),
            Self::Import => ("Import…", "Take frames from a sheet, a GIF or an Aseprite file", ctrl(Key::I)),
            Self::Export => ("Export…", "Write a sheet, an animation or a folder of frames", ctrl(Key::E)),
            Self::Unlink => ("Unlink", "Stop following the imported file", None),
            Self::Undo => ("Undo", "Take back the last edit", ctrl(Key::Z)),
            Self::Redo => ("Redo", "Make it again", ctrl(Key::Y)),
            Self::Cut => ("Cut", "Copy the selection and erase it", ctrl(Key::X)),
            Self::Copy => ("Copy", "Put the selection, or the frame, on the system's clipboard", ctrl(Key::C)),
            Self::Paste => ("Paste", "Paste a picture from any program", ctrl(Key::V)),
            Self::Delete => ("Delete", "Erase the selection", plain(Key::Delete)),
            Self::SelectAll => ("Select All", "Select the whole canvas", ctrl(Key::A)),
            Self::Deselect => ("Deselect", "Let tools reach the whole canvas again", ctrl(Key::D)),
            Self::InvertSelection => ("Invert Selection", "Select all the rest", both(Key::I)),
            Self::FillSelection => ("Fill Selection", "Paint it in the foreground colour", plain(Key::F)),
            Self::ReplaceColor => (
                "Replace Colour",
                "Turn the foreground colour into the background colour, in the chosen frames",
                shift(Key::R),
            ),
            Self::FlipHorizontal => ("Flip Horizontal", "Mirror the selection, or the chosen frames", shift(Key::H)),
            Self::FlipVertical => ("Flip Vertical", "Turn over the selection, or the chosen frames", shift(Key::V)),
            Self::RotateRight => ("Rotate Right", "Turn the selection, or the chosen frames, by 90°", None),
            Self::RotateLeft => ("Rotate Left", "Turn the selection, or the chosen frames, by 90°", None),
            Self::CanvasSize => ("Canvas Size", "Add or cut rows and columns", plain(Key::C)),
            Self::Crop => ("Crop", "Cut the canvas down to the selection", None),
            Self::Trim => ("Trim", "Cut the canvas down to what is drawn", None),
            Self::TryOn => ("Try On", "See it in the Dressing room, and from there in the game", plain(Key::F5)),
            Self::CutTiles => ("Cut Frame into Tiles…", "Make ground or wall tiles and a stamp of this frame", None),
            Self::NewFrame => ("New Frame", "Add a copy of this frame after it", alt(Key::N)),
            Self::NewEmptyFrame => ("New Empty Frame", "Add an empty frame after this one", alt(Key::B)),
            Self::RemoveFrames => ("Remove Frames", "Remove the chosen frames. Ids never shift", alt(Key::C)),
            Self::SelectAllFrames => ("Choose All Frames", "For anchors, flips and colours", both(Key::A)),
            Self::Spread => ("Copy to Every Pose", "Put this frame on every pose that faces the same way", alt(Key::P)),
            Self::NewAnimation => ("New Animation", "Name the chosen frames, and time them", plain(Key::F2)),
            Self::Play => ("Play", "Play or stop the animation that this frame is in", plain(Key::Enter)),
            Self::PreviousFrame => ("Previous Frame", "Go back by one", plain(Key::Comma)),
            Self::NextFrame => ("Next Frame", "Go on by one", plain(Key::Period)),
            Self::FirstFrame => ("First Frame", "Go to the start", plain(Key::Home)),
            Self::LastFrame => ("Last Frame", "Go to the end", plain(Key::End)),
            Self::OnionSkin => ("Onion Skin", "Show earlier frames in red, and later ones in blue", plain(Key::F3)),
            Self::PixelGrid => ("Pixel Grid", "Draw lines between the pixels", ctrl(Key::Quote)),
            Self::Tiled => ("Tiled View", "Repeat the picture, and draw across its edges", plain(Key::T)),
            Self::Guides => ("Tile and Body", "Show the anchor over a tile, with a body for scale", plain(Key::R)),
            Self::Fit => ("Fit in View", "Show the whole canvas", ctrl(Key::Num0)),
            Self::SwapColors => ("Swap Colours", "Exchange the foreground and the background", plain(Key::X)),
            Self::PreviousColor => ("Previous Colour", "The index before this one", plain(Key::OpenBracket)),
            Self::NextColor => ("Next Colour", "The index after this one", plain(Key::CloseBracket)),
        }
    }
}
