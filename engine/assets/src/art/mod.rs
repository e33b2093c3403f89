//! The pictures of one asset, in no game's format.

mod loss;
mod swatches;

use std::sync::Arc;

use lanthorn_core::color::{Palette, Rgba};
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::image::Image;
use lanthorn_core::problem::Problem;
use lanthorn_core::sprite::{Cel, Frame, Pixels, Sprite};

pub use self::loss::Loss;
pub use self::swatches::{Swatches, stand_in_palette};
use crate::cache::Preview;

/// The most pixels that are read from, or written to, one picture file or folder.
pub const PIXEL_LIMIT: usize = 1 << 27;
/// The most frames in one.
pub const FRAME_LIMIT: usize = 1 << 16;
/// How far from the origin a frame or an anchor may lie.
pub const COORDINATE_LIMIT: i32 = 1 << 20;

/// Numbered frames, and how they play.
#[derive(Clone, Debug, Default)]
pub struct Art {
    /// An empty one keeps its number.
    pub frames: Vec<ArtFrame>,
    /// The area that the frames were drawn in, where the file says.
    pub canvas: Option<Size>,
    /// Named sequences of the frames.
    pub animations: Vec<Animation>,
    /// Why the frames have these colours, in words. Empty for true colour.
    pub palette_rule: String,
    /// The file has no alpha, and stores what is clear as black.
    pub stores_clear_as_black: bool,
    /// What else the game's format needs in order to be written again. Only the game reads it.
    pub header: Option<serde_json::Value>,
}

/// One picture of an [`Art`].
#[derive(Clone, Debug)]
pub struct ArtFrame {
    /// Where it lies on the canvas. May be empty or inverted.
    pub rect: Rect,
    /// The point of the canvas that it is placed by, where it has one.
    pub anchor: Option<Point>,
    /// The pixels of `rect`.
    pub frame: Arc<Frame>,
    /// The colours of an indexed frame.
    pub palette: Option<Arc<Palette>>,
    /// The game palette that it belongs in. A paint program may since have saved it in other colours.
    pub swatches: Option<Swatches>,
}

/// Frames that play in turn.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Animation {
    /// Such as `walk`.
    pub name: String,
    /// Frame numbers.
    pub frames: Vec<usize>,
    /// The time that each shows for.
    pub interval_ms: u32,
}

impl Animation {
    /// The interval where a file gives none.
    pub const USUAL_INTERVAL_MS: u32 = 100;

    /// The first `count` frames in order.
    pub fn of_all(count: usize, interval_ms: u32) -> Self {
        let interval_ms = if interval_ms == 0 { Self::USUAL_INTERVAL_MS } else { interval_ms };
        Self { name: "all".into(), frames: (0..count).collect(), interval_ms }
    }
}

impl ArtFrame {
    /// `frame` at the origin, with no anchor or palette.
    pub fn new(frame: Frame) -> Self {
        Self { rect: frame.size().into(), anchor: None, frame: Arc::new(frame), palette: None, swatches: None }
    }

    /// A frame with no pixels.
    pub fn empty() -> Self {
        Self::new(Frame::indexed(Size::default(), Vec::new()))
    }

    /// The same indexes in a palette of the game.
    #[must_use]
    pub fn in_palette(self, palette: &Arc<Palette>) -> Self {
        Self { palette: Some(Arc::clone(palette)), swatches: Some(Swatches::new(palette)), ..self }
    }

    /// Where it lies relative to its anchor.
    pub fn bounds(&self) -> Rect {
        self.rect.moved(Point::ZERO - self.anchor.unwrap_or_default())
    }

    /// Its anchor, or else the middle of its bottom edge.
    pub fn anchor_or_feet(&self) -> Point {
        self.anchor.unwrap_or(Point::new(self.rect.left.midpoint(self.rect.right), self.rect.bottom))
    }

    /// Its colours.
    pub fn image(&self) -> Image {
        let pixels = match self.frame.pixels() {
            Pixels::TrueColor(colors) => colors.clone(),
            Pixels::Indexed(indexes) => {
                let palette = self.palette.clone().unwrap_or_else(stand_in_palette);
                indexes.iter().map(|&index| palette.colors()[usize::from(index)]).collect()
            }
        };
        Image::new(self.frame.size(), pixels)
    }

    /// The same frame with each colour changed.
    pub(crate) fn recolored(&self, change: impl Fn(Rgba) -> Rgba) -> Self {
        let colors = self.image().pixels().iter().map(|&color| change(color)).collect();
        Self { frame: Arc::new(Frame::true_color(self.frame.size(), colors)), palette: None, ..self.clone() }
    }
}

impl Art {
    /// Art of these frames and nothing more.
    pub fn of(frames: Vec<ArtFrame>) -> Self {
        Self { frames, ..Self::default() }
    }

    /// What all the frames cover, relative to their anchors.
    pub fn bounds(&self) -> Rect {
        self.frames.iter().map(ArtFrame::bounds).filter(|rect| !rect.is_empty()).fold(Rect::default(), Rect::union)
    }

    /// The frames as painters take them.
    pub fn to_sprite(&self) -> Sprite {
        let cel = |frame: &ArtFrame| Cel { frame: Arc::clone(&frame.frame), offset: frame.bounds().corner() };
        Sprite { cels: self.frames.iter().map(cel).collect() }
    }

    /// The first frame that has pixels.
    pub fn preview(&self) -> Option<Preview> {
        let ArtFrame { frame, palette, .. } = self.frames.iter().find(|frame| !frame.rect.is_empty())?;
        Some(Preview { frame: Arc::clone(frame), palette: palette.clone() })
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        self.frames.iter().map(|frame| size_of::<(ArtFrame, Frame)>() + frame.frame.bytes()).sum()
    }

    /// The frames of the animation called `name`, in the order in which they play.
    pub fn animation(&self, name: &str) -> Result<Self, Problem> {
        let Some(animation) = self.animations.iter().find(|animation| animation.name.eq_ignore_ascii_case(name)) else {
            let names = Vec::from_iter(self.animations.iter().map(|animation| animation.name.as_str()));
            let known = if names.is_empty() { "none".into() } else { names.join(", ") };
            return Err(Problem::error(format!("has no animation `{name}`; it has {known}")));
        };
        let frames = Vec::from_iter(animation.frames.iter().filter_map(|&number| self.frames.get(number).cloned()));
        let animations = vec![Animation { frames: (0..frames.len()).collect(), ..animation.clone() }];
        Ok(Self { frames, animations, header: None, ..self.clone() })
    }
}

/// Refuses pictures beyond the limits, before memory is taken for them.
pub(crate) fn check_size(size: Size, frames: usize) -> Result<(), Problem> {
    if frames > FRAME_LIMIT || size.area().saturating_mul(frames) > PIXEL_LIMIT {
        let cause = format!("{frames} x {size} is beyond the limit of {FRAME_LIMIT} frames and {PIXEL_LIMIT} pixels");
        return Err(Problem::error(cause));
    }
    Ok(())
}

/// Refuses coordinates that could overflow when they are added.
pub(crate) fn check_coordinates(mut values: impl Iterator<Item = i32>) -> Result<(), Problem> {
    match values.find(|value| !(-COORDINATE_LIMIT..=COORDINATE_LIMIT).contains(value)) {
        Some(value) => Err(Problem::error(format!("the coordinate {value} is beyond the limit of {COORDINATE_LIMIT}"))),
        None => Ok(()),
    }
}
