//! Pictures, as painters take them.

use std::sync::Arc;

use crate::color::{ArtId, Rgba};
use crate::geometry::{Point, Size};

/// The pixels of a frame, row by row with no padding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pixels {
    /// Indexes into a palette that is chosen when drawing.
    Indexed(Vec<u8>),
    /// Colours.
    TrueColor(Vec<Rgba>),
}

/// One picture. It never changes: an edit makes another frame.
#[derive(Clone, Debug)]
pub struct Frame {
    id: ArtId,
    size: Size,
    pixels: Pixels,
}

impl Frame {
    /// An indexed frame. Pixels that `indexes` lacks are index 0.
    pub fn indexed(size: Size, mut indexes: Vec<u8>) -> Self {
        indexes.resize(size.area(), 0);
        Self { id: ArtId::fresh(), size, pixels: Pixels::Indexed(indexes) }
    }

    /// A true-colour frame. Pixels that `colors` lacks are clear.
    pub fn true_color(size: Size, mut colors: Vec<Rgba>) -> Self {
        colors.resize(size.area(), Rgba::CLEAR);
        Self { id: ArtId::fresh(), size, pixels: Pixels::TrueColor(colors) }
    }

    /// The identity that painters cache by.
    pub fn id(&self) -> ArtId {
        self.id
    }

    /// Width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Exactly `size().area()` pixels.
    pub fn pixels(&self) -> &Pixels {
        &self.pixels
    }

    /// The memory that the pixels take.
    pub fn bytes(&self) -> usize {
        match &self.pixels {
            Pixels::Indexed(indexes) => indexes.len(),
            Pixels::TrueColor(colors) => size_of_val(colors.as_slice()),
        }
    }
}

/// A frame, and where it lies relative to the thing that it shows.
#[derive(Clone, Debug)]
pub struct Cel {
    /// The picture.
    pub frame: Arc<Frame>,
    /// From the thing's anchor to the frame's top left corner.
    pub offset: Point,
}

/// The numbered frames of one asset.
#[derive(Clone, Debug, Default)]
pub struct Sprite {
    /// The frames. An empty one keeps its number.
    pub cels: Vec<Cel>,
}

impl Sprite {
    /// The memory that the pixels take.
    pub fn bytes(&self) -> usize {
        self.cels.iter().map(|cel| cel.frame.bytes()).sum()
    }
}
