mod canvas;
mod triangle;

use lanthorn_core::geometry::{Rect, Size};
use lanthorn_core::image::Image;
use lanthorn_core::scene::{Quad, Scene};

use self::canvas::Canvas;
use crate::premultiplied::{Premultiplied, to_image};

/// Draws scenes with no GL at all. Keep one between frames to reuse its buffers.
#[derive(Default)]
pub struct CpuPainter {
    picture: Canvas,
    group: Canvas,
}

impl CpuPainter {
    /// Draws `scene`, replacing the last picture.
    pub fn paint(&mut self, scene: &Scene) {
        let whole = Rect::from(scene.size);
        self.picture.reset(whole, scene.background.into());
        for pass in &scene.passes {
            let Some(opacity) = pass.group_opacity else {
                pass.quads.iter().for_each(|quad| self.picture.draw(quad));
                continue;
            };
            let bounds = pass.quads.iter().map(Quad::bounds).fold(Rect::default(), Rect::union);
            self.group.reset(bounds.intersection(whole), Premultiplied::CLEAR);
            pass.quads.iter().for_each(|quad| self.group.draw(quad));
            self.picture.cover_with(&self.group, opacity);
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

    pub(crate) fn size(&self) -> Size {
        self.picture.rect.size()
    }

    pub(crate) fn pixels(&self) -> &[Premultiplied] {
        &self.picture.pixels
    }
}
