mod canvas;
mod history;
mod triangle;
mod visibility;

use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::image::Image;
use lanthorn_core::scene::{Pass, PassKind, Scene, bounds_of};
use lanthorn_core::sprite::Frame;

use self::canvas::Canvas;
pub use self::history::{Hidden, PixelHistory, Step, Texel};
use self::visibility::{Cutout, Visibility};
use crate::premultiplied::{Premultiplied, to_image};

/// Draws scenes with no GL at all. Keep one between frames to reuse its buffers.
#[derive(Default)]
pub struct CpuPainter {
    picture: Canvas,
    group: Canvas,
    light: Canvas<u8>,
    visibility: Visibility,
}

impl CpuPainter {
    /// Draws `scene`, replacing the last picture.
    pub fn paint(&mut self, scene: &Scene) {
        let whole = Rect::from(scene.size);
        self.picture.reset(whole, scene.background.into());
        self.visibility.find(scene);
        for pass in &scene.passes {
            match pass.kind {
                PassKind::Direct => pass.quads.iter().for_each(|quad| match Cutout::of(quad) {
                    Some(cutout) => self.visibility.draw_next(&cutout, &mut self.picture),
                    None => self.picture.draw(quad),
                }),
                PassKind::Group { opacity } => {
                    self.group.reset(bounds_of(&pass.quads).intersection(whole), Premultiplied::CLEAR);
                    pass.quads.iter().for_each(|quad| self.group.draw(quad));
                    self.picture.cover_with(&self.group, opacity);
                }
                PassKind::Shade { color, ambient } => {
                    self.light.reset(whole, ambient);
                    pass.quads.iter().for_each(|quad| self.light.brighten(quad));
                    self.picture.shade(&self.light, color);
                }
            }
        }
    }

    /// The last picture.
    pub fn image(&self) -> Image {
        to_image(self.size(), self.pixels())
    }

    /// Draws `scene` once.
    pub fn render(scene: &Scene) -> Image {
        let mut painter = Self::default();
        painter.paint(scene);
        painter.image()
    }

    /// Draws only `part` of `scene`. What lies outside the scene is clear.
    pub fn render_part(scene: &Scene, part: Rect) -> Image {
        let inside = part.intersection(scene.size.into());
        let shift = Point::ZERO - inside.corner();
        let passes = scene.passes.iter().map(|pass| {
            let near = pass.quads.iter().filter(|quad| !quad.bounds().intersection(inside).is_empty());
            Pass { quads: near.map(|quad| quad.clone().moved(shift)).collect(), space: None, ..*pass }
        });
        let scene = Scene { size: inside.size(), background: scene.background, passes: passes.collect() };
        Self::render(&scene).cropped(part.moved(shift))
    }

    /// A frame whose index at each pixel is the number of quads that are not clear there.
    pub fn overdraw(scene: &Scene) -> Frame {
        let mut counts = Canvas::<u8>::default();
        counts.reset(scene.size.into(), 0);
        scene.quads().for_each(|quad| counts.count(quad));
        Frame::indexed(scene.size, counts.pixels)
    }

    pub(crate) fn size(&self) -> Size {
        self.picture.rect.size()
    }

    pub(crate) fn pixels(&self) -> &[Premultiplied] {
        &self.picture.pixels
    }
}
