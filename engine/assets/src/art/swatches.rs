//! Matching colours to the indexes of a palette.

use std::sync::{Arc, LazyLock};

use lanthorn_core::color::{Palette, Rgba};
use lanthorn_core::sprite::{Frame, Pixels};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Art, ArtFrame};

/// Below this alpha a pixel becomes index 0.
const HALF_OPAQUE: u8 = 128;

/// For art whose real palette is not at hand. Each index has its own grey, so a colour always gives its index back.
pub fn stand_in_palette() -> Arc<Palette> {
    static GREYS: LazyLock<Arc<Palette>> = LazyLock::new(|| {
        Arc::new(Palette::new(std::array::from_fn(|index| match index as u8 {
            0 => Rgba::CLEAR,
            1 => Rgba::BLACK,
            grey => Rgba::rgb(grey, grey, grey),
        })))
    });
    Arc::clone(&GREYS)
}

/// A palette to match colours to. Its index 0 is clear, and is never given to an opaque pixel.
#[derive(Clone, Debug)]
pub struct Swatches {
    /// The colours.
    pub palette: Arc<Palette>,
    /// The indexes that win where the palette repeats a colour. Dyes and cycles go by index, so it matters.
    pub preferred: Option<Arc<[u8]>>,
}

impl Swatches {
    /// Where `palette` repeats a colour, the first wins.
    pub fn new(palette: &Arc<Palette>) -> Self {
        Self { palette: Arc::clone(palette), preferred: None }
    }

    /// A palette made for `art`: that of an indexed frame, or else its colours, reduced to 255 if need be.
    pub fn made_for(art: &Art) -> Self {
        let (mut seen, mut colors) = (FxHashSet::default(), Vec::new());
        let mut own = art.frames.iter().filter_map(|frame| frame.palette.as_ref());
        for frame in &art.frames {
            let image = frame.image();
            let opaque = image.pixels().iter().filter(|color| color.a >= HALF_OPAQUE);
            colors.extend(opaque.map(|color| color.with_alpha(255)).filter(|color| seen.insert(*color)));
        }
        let holds_all = |palette: &Palette| colors.iter().all(|color| palette.colors()[1..].contains(color));
        if let Some(palette) = own.next().filter(|palette| palette.colors()[0].a == 0 && holds_all(palette)) {
            return Self::new(palette);
        }
        if colors.len() > 255 {
            let reduced = color_quant::NeuQuant::new(1, 255, bytemuck::cast_slice(&colors)).color_map_rgb();
            colors = reduced.as_chunks().0.iter().map(|&[r, g, b]| Rgba::rgb(r, g, b)).collect();
        }
        let color = |index: usize| colors.get(index).copied().unwrap_or(Rgba::BLACK);
        Self::new(&Arc::new(Palette::new(std::array::from_fn(|index| index.checked_sub(1).map_or(Rgba::CLEAR, color)))))
    }

    /// `source` as indexes of this palette, by the nearest colour. An index whose colour is the same is kept.
    pub fn matched(&self, source: &ArtFrame) -> ArtFrame {
        let mut known = FxHashMap::default();
        let mut nearest = |color: Rgba| *known.entry(color).or_insert_with(|| self.nearest(color));
        let indexes = match (source.frame.pixels(), &source.palette) {
            (Pixels::TrueColor(colors), _) => colors.iter().map(|&color| nearest(color)).collect(),
            (Pixels::Indexed(indexes), Some(own)) if !self.is_same_as(own) => {
                let (theirs, ours) = (own.colors(), self.palette.colors());
                let keeps = |index: usize| index != 0 && theirs[index] == ours[index];
                let index = |&index: &u8| if keeps(index.into()) { index } else { nearest(theirs[usize::from(index)]) };
                indexes.iter().map(index).collect()
            }
            (Pixels::Indexed(indexes), _) => indexes.clone(),
        };
        let frame = Arc::new(Frame::indexed(source.frame.size(), indexes));
        ArtFrame { frame, ..source.clone() }.in_palette(&self.palette)
    }

    /// Some paint programs keep a palette but drop its transparency, which leaves index 0 meaning what it did.
    fn is_same_as(&self, other: &Palette) -> bool {
        let (ours, theirs) = (self.palette.colors(), other.colors());
        ours[1..] == theirs[1..] && (theirs[0].a == 0 || theirs[0].with_alpha(0) == ours[0])
    }

    fn nearest(&self, color: Rgba) -> u8 {
        if color.a < HALF_OPAQUE {
            return 0;
        }
        let distance = |&index: &u8| {
            let Rgba { r, g, b, .. } = self.palette.colors()[usize::from(index)];
            let squared = |ours: u8, theirs: u8| u32::from(ours.abs_diff(theirs)).pow(2);
            3 * squared(r, color.r) + 4 * squared(g, color.g) + 2 * squared(b, color.b)
        };
        let preferred = self.preferred.iter().flat_map(|indexes| indexes.iter().copied());
        preferred.filter(|&index| index != 0).chain(1..=255).min_by_key(distance).unwrap_or(1)
    }
}

impl Art {
    /// The indexes that occur in any frame.
    pub fn used_indexes(&self) -> Arc<[u8]> {
        let mut is_used = [false; 256];
        for frame in &self.frames {
            if let Pixels::Indexed(indexes) = frame.frame.pixels() {
                indexes.iter().for_each(|&index| is_used[usize::from(index)] = true);
            }
        }
        (0..=255).filter(|&index| is_used[usize::from(index)]).collect()
    }
}
