use etagere::{AtlasAllocator, size2};
use lanthorn_core::color::ArtId;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::image::Image;
use rustc_hash::FxHashMap;

use super::texture::{Format, Texture, largest_side};

/// One of the GL painter's atlases, read back.
pub struct AtlasPage {
    /// What it holds.
    pub name: &'static str,
    /// How many pictures.
    pub pictures: usize,
    /// The part that is in use. Indexes are greys.
    pub image: Image,
}

/// A texture that holds many pictures. When it is full it starts again, so its memory is bounded.
pub(super) struct Atlas {
    pub texture: Texture,
    free: AtlasAllocator,
    placed: FxHashMap<ArtId, Point>,
    used: Rect,
}

impl Atlas {
    pub(super) fn new(gl: &glow::Context, format: Format, size: Size) -> Result<Self, String> {
        Ok(Self {
            texture: Texture::new(gl, format, size)?,
            free: allocator(size),
            placed: FxHashMap::default(),
            used: Rect::default(),
        })
    }

    /// Where the picture is, after uploading it if need be. `None` if there is no room.
    pub(super) fn place(&mut self, gl: &glow::Context, id: ArtId, size: Size, bytes: &[u8]) -> Option<Point> {
        if let Some(corner) = self.placed.get(&id) {
            return Some(*corner);
        }
        let corner = self.free.allocate(size2(size.width as i32, size.height as i32))?.rectangle.min;
        let corner = Point::new(corner.x, corner.y);
        self.texture.write(gl, Rect::at(corner, size), bytes);
        self.placed.insert(id, corner);
        self.used = self.used.union(Rect::at(corner, size));
        Some(corner)
    }

    /// Forgets every picture, and grows to hold one of `needed` as far as GL allows.
    pub(super) fn restart(&mut self, gl: &glow::Context, needed: Size) {
        let limit = largest_side(gl);
        let side = |now: u32, needed: u32| now.max(needed.min(limit).next_power_of_two());
        let size =
            Size::new(side(self.texture.size.width, needed.width), side(self.texture.size.height, needed.height));
        self.texture.resize(gl, size);
        self.free = allocator(size);
        self.placed.clear();
        self.used = Rect::default();
    }

    pub(super) fn page(&self, gl: &glow::Context, name: &'static str) -> AtlasPage {
        let size = Size::new(self.used.right.max(1) as u32, self.used.bottom.max(1) as u32);
        let pixels = self.texture.read(gl, size).into_iter().map(bytemuck::cast).collect();
        AtlasPage { name, pictures: self.placed.len(), image: Image::new(size, pixels) }
    }
}

fn allocator(size: Size) -> AtlasAllocator {
    AtlasAllocator::new(size2(size.width as i32, size.height as i32))
}
