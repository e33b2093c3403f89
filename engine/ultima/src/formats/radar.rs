//! `radarcol.mul`: the one colour that stands for each tile on the radar.

use super::art::{Color, FIRST_ITEM};

/// The file's name.
pub(crate) const FILE: &str = "radarcol.mul";

/// Numbered as the art is: land, then items.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct RadarColors(pub Vec<Color>);

impl RadarColors {
    /// Decodes a file.
    pub(crate) fn read(bytes: &[u8]) -> Self {
        Self(Color::read_all(bytes).collect())
    }

    /// Encodes a file.
    pub(crate) fn write(&self) -> Vec<u8> {
        self.0.iter().flat_map(|color| color.to_bytes()).collect()
    }

    /// The colour of a land tile.
    pub(crate) fn land(&self, id: u16) -> Color {
        self.0.get(usize::from(id)).copied().unwrap_or_default()
    }

    /// The colour of an item.
    pub(crate) fn item(&self, id: u16) -> Color {
        self.0.get(FIRST_ITEM as usize + usize::from(id)).copied().unwrap_or_default()
    }
}
