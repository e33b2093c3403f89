//! What to draw: a list of passes and quads that either painter turns into the same pixels.

use std::sync::{Arc, LazyLock};

use crate::color::{Palette, Rgba};
use crate::geometry::{Point, Rect, Size};
use crate::space::Space;
use crate::sprite::Frame;

/// One picture's worth of drawing, back to front.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The picture's size in pixels.
    pub size: Size,
    /// What shows where nothing is drawn.
    pub background: Rgba,
    /// The passes, back to front.
    pub passes: Vec<Pass>,
}

impl Scene {
    /// A scene with nothing in it.
    pub fn new(size: Size, background: Rgba) -> Self {
        Self { size, background, passes: Vec::new() }
    }

    /// Every quad, back to front.
    pub fn quads(&self) -> impl Iterator<Item = &Quad> {
        self.passes.iter().flat_map(|pass| &pass.quads)
    }

    /// Whether it has meshes, which only the GL painter draws.
    pub fn needs_gl(&self) -> bool {
        self.passes.iter().any(|pass| pass.space.is_some())
    }

    /// Moves and resizes the scene so that it shows all of its quads and no more.
    pub fn fit_to_quads(&mut self) {
        let (bounds, passes) = (bounds_of(self.quads()), &mut self.passes);
        let shift = Point::ZERO - bounds.corner();
        passes.iter_mut().flat_map(|pass| &mut pass.quads).for_each(|quad| *quad = quad.clone().moved(shift));
        self.size = bounds.size();
    }
}

/// A run of quads with one purpose.
#[derive(Clone, Debug)]
pub struct Pass {
    /// What it draws, for inspectors.
    pub name: &'static str,
    /// How its quads reach the picture.
    pub kind: PassKind,
    /// The quads, back to front.
    pub quads: Vec<Quad>,
    /// Meshes, which the GL painter draws in place of the quads.
    pub space: Option<Arc<Space>>,
}

impl Pass {
    /// A pass that draws straight onto the picture.
    pub fn direct(name: &'static str, quads: Vec<Quad>) -> Self {
        Self { name, kind: PassKind::Direct, quads, space: None }
    }

    /// A pass of meshes. The CPU painter draws `stand_in` instead, which should say that GL is needed.
    pub fn space(name: &'static str, space: Space, stand_in: Vec<Quad>) -> Self {
        Self { space: Some(Arc::new(space)), ..Self::direct(name, stand_in) }
    }

    /// A pass that is blended as a whole.
    pub fn group(name: &'static str, opacity: u8, quads: Vec<Quad>) -> Self {
        Self { kind: PassKind::Group { opacity }, ..Self::direct(name, quads) }
    }

    /// A pass that darkens the whole picture, except where its quads shine.
    pub fn shade(name: &'static str, color: Rgba, ambient: u8, quads: Vec<Quad>) -> Self {
        Self { kind: PassKind::Shade { color, ambient }, ..Self::direct(name, quads) }
    }
}

/// How the quads of a pass reach the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PassKind {
    /// One by one.
    Direct,
    /// Drawn offscreen and blended once, so that none shows through another.
    Group {
        /// How much of the whole shows.
        opacity: u8,
    },
    /// As light. Each quad's frame is indexed, and an index is a brightness; palette, tint and blend play no part.
    /// The brightest counts at each pixel, and what it lacks of 255 is the opacity of the darkness there.
    Shade {
        /// The colour of the darkness. Its alpha is ignored.
        color: Rgba,
        /// The brightness where no quad is brighter.
        ambient: u8,
    },
}

/// How a quad's colour meets what is under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    /// Covers it, as far as the colour is opaque.
    #[default]
    Over,
    /// Lightens it: black changes nothing.
    Screen,
    /// Adds to it.
    Add,
}

/// Why a quad is in the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A layer of a map tile.
    Tile {
        /// The tile's coordinates.
        tile: Point,
        /// Which of its layers.
        layer: &'static str,
    },
    /// A layer of an entity.
    Entity {
        /// The entity's id on the wire.
        id: u32,
        /// Which of its layers.
        layer: &'static str,
    },
    /// A part of the game's own interface.
    Control(&'static str),
}

/// One frame, placed.
#[derive(Clone, Debug)]
pub struct Quad {
    /// The picture.
    pub frame: Arc<Frame>,
    /// The colours of an indexed frame. Without them it draws nothing.
    pub palette: Option<Arc<Palette>>,
    /// Where the frame's corners land: top left, top right, bottom right, bottom left.
    pub corners: [Point; 4],
    /// Multiplies every channel, alpha included.
    pub tint: Rgba,
    /// Before the tint, each colour moves towards this one by its alpha, as in water. The shape stays.
    pub wash: Rgba,
    /// How it meets what is under it.
    pub blend: Blend,
    /// Nothing outside this is drawn.
    pub clip: Option<Rect>,
    /// Why it is here.
    pub origin: Origin,
}

impl Quad {
    /// `frame` at its own size, with its top left corner at `corner`.
    pub fn upright(frame: &Arc<Frame>, palette: Option<&Arc<Palette>>, corner: Point, origin: Origin) -> Self {
        Self {
            frame: Arc::clone(frame),
            palette: palette.cloned(),
            corners: corners_of(Rect::at(corner, frame.size())),
            tint: Rgba::WHITE,
            wash: Rgba::CLEAR,
            blend: Blend::Over,
            clip: None,
            origin,
        }
    }

    /// A rectangle of one colour.
    pub fn fill(rect: Rect, color: Rgba, origin: Origin) -> Self {
        static WHITE: LazyLock<Arc<Frame>> =
            LazyLock::new(|| Arc::new(Frame::true_color(Size::new(1, 1), vec![Rgba::WHITE])));
        Self { corners: corners_of(rect), ..Self::upright(&WHITE, None, Point::ZERO, origin) }.tinted(color)
    }

    /// The same quad with another tint.
    #[must_use]
    pub fn tinted(self, tint: Rgba) -> Self {
        Self { tint, ..self }
    }

    /// The same quad, drawn only inside `rect`.
    #[must_use]
    pub fn clipped(self, rect: Rect) -> Self {
        Self { clip: Some(self.clip.map_or(rect, |clip| clip.intersection(rect))), ..self }
    }

    /// The same quad and its clip, moved by `offset`.
    #[must_use]
    pub fn moved(self, offset: Point) -> Self {
        Self { corners: self.corners.map(|corner| corner + offset), clip: self.clip.map(|it| it.moved(offset)), ..self }
    }

    /// The same quad reflected in the vertical line at `axis_x`.
    #[must_use]
    pub fn mirrored(self, axis_x: i32) -> Self {
        Self { corners: self.corners.map(|corner| Point::new(2 * axis_x - corner.x, corner.y)), ..self }
    }

    /// The smallest rectangle that holds all that it can draw.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.clip.map_or(self.hull(), |clip| self.hull().intersection(clip))
    }

    /// The smallest rectangle that holds its corners, whatever its clip.
    #[inline]
    pub fn hull(&self) -> Rect {
        let [a, b, c, d] = self.corners;
        Rect::new(
            a.x.min(b.x).min(c.x).min(d.x),
            a.y.min(b.y).min(c.y).min(d.y),
            a.x.max(b.x).max(c.x).max(d.x),
            a.y.max(b.y).max(c.y).max(d.y),
        )
    }
}

/// The smallest rectangle that holds all that `quads` can draw.
pub fn bounds_of<'a>(quads: impl IntoIterator<Item = &'a Quad>) -> Rect {
    quads.into_iter().map(Quad::bounds).fold(Rect::default(), Rect::union)
}

fn corners_of(Rect { left, top, right, bottom }: Rect) -> [Point; 4] {
    [Point::new(left, top), Point::new(right, top), Point::new(right, bottom), Point::new(left, bottom)]
}
