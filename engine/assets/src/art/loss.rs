//! What a conversion would change, found by comparing the pictures before and after it.

use std::fmt;

use lanthorn_core::color::Rgba;
use rustc_hash::FxHashSet;

use super::ArtFrame;

/// What a format cannot hold of some art.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Loss {
    /// How many different colours change.
    pub colors: usize,
    /// How many pixels have those colours.
    pub recolored_pixels: usize,
    /// How many pixels change their opacity.
    pub alpha_pixels: usize,
    /// The first frame that changes.
    pub first_frame: Option<usize>,
}

impl Loss {
    /// The difference between frames of the same sizes.
    pub fn between(before: &[ArtFrame], after: &[ArtFrame]) -> Self {
        let (mut loss, mut colors) = (Self::default(), FxHashSet::default());
        for (number, (before, after)) in before.iter().zip(after).enumerate() {
            for (&old, &new) in before.image().pixels().iter().zip(after.image().pixels()) {
                let is_recolored = old.a > 0 && new.a > 0 && !is_same_color(old, new);
                if is_recolored {
                    colors.insert(old.with_alpha(255));
                }
                loss.recolored_pixels += usize::from(is_recolored);
                loss.alpha_pixels += usize::from(old.a != new.a);
                if is_recolored || old.a != new.a {
                    loss.first_frame.get_or_insert(number);
                }
            }
        }
        Self { colors: colors.len(), ..loss }
    }

    /// Whether every pixel stays as it is.
    pub fn is_none(&self) -> bool {
        self.first_frame.is_none()
    }
}

/// Formats in which black is clear store opaque black as the next 16-bit colour, which is no loss worth a question.
fn is_same_color(old: Rgba, new: Rgba) -> bool {
    let (old, new) = (old.with_alpha(255), new.with_alpha(255));
    old == new || (old, new) == (Rgba::BLACK, Rgba::rgb(0, 4, 0))
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { colors, recolored_pixels, alpha_pixels, first_frame: Some(first) } = *self else {
            return f.write_str("nothing is lost");
        };
        let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let parts = [
            (colors > 0).then(|| format!("{} in {}", counted(colors, "colour"), counted(recolored_pixels, "pixel"))),
            (alpha_pixels > 0).then(|| format!("the alpha of {}", counted(alpha_pixels, "pixel"))),
        ];
        write!(
            f,
            "{} cannot be kept (first in frame {first})",
            Vec::from_iter(parts.into_iter().flatten()).join(" and ")
        )
    }
}
