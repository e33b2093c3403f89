use std::fmt;
use std::sync::Arc;

use dark_ages_formats::table::Sex;
use lanthorn_assets::cache::{Loader, Preview, Request};
use lanthorn_assets::repaint::Repaints;
use lanthorn_core::color::Palette;
use lanthorn_core::problem::Problem;
use lanthorn_core::sprite::Sprite;

use super::palette::{Family, Numbered, dyed};
use super::sprite::Sheet;
use crate::catalogue::figure_archive;

/// The standing and walking frames of one layer of a player's figure.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct FigureLayer {
    pub sex: Sex,
    /// The letter that the layer has in file names.
    pub letter: char,
    pub number: u16,
    pub colors: LayerColors,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum LayerColors {
    /// The skin palette with this number.
    Skin(u8),
    /// The layer's own palette, in this dye.
    Dye(u8),
}

impl FigureLayer {
    /// Shields are only ever taken from the male archive.
    fn archive_sex(self) -> Sex {
        if self.letter == 's' { Sex::Male } else { self.sex }
    }

    fn path(self) -> String {
        let sex = if self.archive_sex() == Sex::Male { 'm' } else { 'w' };
        format!("{}/{sex}{}{:03}01.epf", figure_archive(self.archive_sex(), self.letter), self.letter, self.number)
    }

    /// Most things leave these out: sleeves, hair in front or behind, and the far halves of weapons and accessories.
    fn is_optional(self) -> bool {
        matches!(self.letter, 'a' | 'j' | 'e' | 'f' | 'p' | 'g')
    }
}

impl fmt::Display for FigureLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (LayerColors::Skin(number) | LayerColors::Dye(number)) = self.colors;
        let colors = if matches!(self.colors, LayerColors::Skin(_)) { "skin" } else { "dye" };
        write!(f, "{:?} layer {}{} in {colors} {number}", self.sex, self.letter, self.number)
    }
}

impl Request for FigureLayer {
    /// `None` for a layer that this thing simply does not have.
    type Asset = Option<(Arc<Sprite>, Arc<Palette>)>;
    const KIND: &'static str = "figure layer";

    fn load(&self, loader: &mut Loader<'_>) -> Result<Self::Asset, Problem> {
        let sheet = Sheet(self.path());
        if self.is_optional() && !loader.contains(&sheet.0) && Repaints::find(loader, &sheet.0, None, None).is_empty() {
            return Ok(None);
        }
        let sprite = loader.get(&sheet)?;
        let palette = match self.colors {
            LayerColors::Skin(skin) => loader.get(&Numbered { family: Family::Figure('m'), number: skin.into() })?,
            LayerColors::Dye(dye) => {
                let palette =
                    Family::of_layer(self.letter).palette_for(loader, self.number.into(), Some(self.archive_sex()))?;
                dyed(loader, palette, dye)?
            }
        };
        Ok(Some((sprite, palette)))
    }

    /// The pixels are counted with their sheet.
    fn bytes(_: &Self::Asset) -> usize {
        0
    }

    fn preview(layer: &Self::Asset) -> Option<Preview> {
        let (sprite, palette) = layer.as_ref()?;
        let facing_us = sprite.cels.get(sprite.cels.len() / 2)?;
        Some(Preview { frame: Arc::clone(&facing_us.frame), palette: Some(Arc::clone(palette)) })
    }
}
