use glow::HasContext as _;
use lanthorn_core::geometry::{Rect, Size};

use crate::premultiplied::Premultiplied;

#[derive(Clone, Copy)]
pub(super) enum Format {
    Index,
    Color,
}

impl Format {
    /// The internal format, the layout of uploaded pixels, and their bytes.
    fn layout(self) -> (u32, u32, usize) {
        match self {
            Self::Index => (glow::R8, glow::RED, 1),
            Self::Color => (glow::RGBA8, glow::RGBA, 4),
        }
    }
}

/// The longest side that a texture can have.
pub(super) fn largest_side(gl: &glow::Context) -> u32 {
    // SAFETY: see the note on the `gl` module.
    unsafe { gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE) }.unsigned_abs().min(1 << 14)
}

/// A copy names the same texture.
#[derive(Clone, Copy)]
pub(super) struct Texture {
    id: glow::Texture,
    format: Format,
    pub size: Size,
}

impl Texture {
    pub(super) fn new(gl: &glow::Context, format: Format, size: Size) -> Result<Self, String> {
        // SAFETY: see the note on the `gl` module.
        let id = unsafe { gl.create_texture() }?;
        let mut texture = Self { id, format, size: Size::default() };
        texture.resize(gl, size);
        for (name, value) in [
            (glow::TEXTURE_MIN_FILTER, glow::LINEAR),
            (glow::TEXTURE_MAG_FILTER, glow::LINEAR),
            (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
            (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
        ] {
            // SAFETY: see the note on the `gl` module.
            unsafe { gl.tex_parameter_i32(glow::TEXTURE_2D, name, value as i32) };
        }
        Ok(texture)
    }

    pub(super) fn bind(&self, gl: &glow::Context, unit: u32) {
        // SAFETY: see the note on the `gl` module.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.id));
        }
    }

    /// A new size loses the contents.
    pub(super) fn resize(&mut self, gl: &glow::Context, size: Size) {
        if std::mem::replace(&mut self.size, size) == size {
            return;
        }
        self.bind(gl, 0);
        let (internal, layout, _) = self.format.layout();
        let (width, height, nothing) = (size.width as i32, size.height as i32, glow::PixelUnpackData::Slice(None));
        // SAFETY: see the note on the `gl` module.
        unsafe {
            gl.tex_image_2d(
                glow::TEXTURE_2D,
                0,
                internal as i32,
                width,
                height,
                0,
                layout,
                glow::UNSIGNED_BYTE,
                nothing,
            );
        }
    }

    pub(super) fn write(&self, gl: &glow::Context, rect: Rect, bytes: &[u8]) {
        let (_, layout, pixel_bytes) = self.format.layout();
        let pixels = glow::PixelUnpackData::Slice(Some(&bytes[..rect.size().area() * pixel_bytes]));
        let (width, height) = (rect.size().width as i32, rect.size().height as i32);
        self.bind(gl, 0);
        // SAFETY: see the note on the `gl` module; `pixels` has just been cut to the length that GL reads.
        unsafe {
            gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
            gl.tex_sub_image_2d(
                glow::TEXTURE_2D,
                0,
                rect.left,
                rect.top,
                width,
                height,
                layout,
                glow::UNSIGNED_BYTE,
                pixels,
            );
        }
    }

    /// The pixels of its top left corner. Indexes come back as greys.
    pub(super) fn read(&self, gl: &glow::Context, size: Size) -> Vec<[u8; 4]> {
        let mut pixels = vec![[0; 4]; size.area()];
        let bytes = glow::PixelPackData::Slice(Some(pixels.as_flattened_mut()));
        // SAFETY: see the note on the `gl` module; `bytes` holds every pixel that is asked for.
        unsafe {
            let Ok(framebuffer) = self.framebuffer(gl) else { return pixels };
            gl.read_pixels(0, 0, size.width as i32, size.height as i32, glow::RGBA, glow::UNSIGNED_BYTE, bytes);
            gl.delete_framebuffer(framebuffer);
        }
        if let Format::Index = self.format {
            pixels.iter_mut().for_each(|pixel| *pixel = [pixel[0], pixel[0], pixel[0], 255]);
        }
        pixels
    }

    /// A new framebuffer over it, which is left bound.
    fn framebuffer(&self, gl: &glow::Context) -> Result<glow::Framebuffer, String> {
        // SAFETY: see the note on the `gl` module.
        unsafe {
            let framebuffer = gl.create_framebuffer()?;
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
            gl.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, Some(self.id), 0);
            Ok(framebuffer)
        }
    }
}

/// A texture that can be drawn into.
pub(super) struct Target {
    pub framebuffer: glow::Framebuffer,
    pub texture: Texture,
}

impl Target {
    pub(super) fn new(gl: &glow::Context) -> Result<Self, String> {
        let texture = Texture::new(gl, Format::Color, Size::new(1, 1))?;
        let framebuffer = texture.framebuffer(gl)?;
        // SAFETY: see the note on the `gl` module.
        unsafe { gl.bind_framebuffer(glow::FRAMEBUFFER, None) };
        Ok(Self { framebuffer, texture })
    }

    pub(super) fn bind(&self, gl: &glow::Context) {
        // SAFETY: see the note on the `gl` module.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffer));
            gl.viewport(0, 0, self.texture.size.width as i32, self.texture.size.height as i32);
        }
    }

    /// Sizes, binds and clears it.
    pub(super) fn begin(&mut self, gl: &glow::Context, size: Size, color: Premultiplied) {
        self.texture.resize(gl, size);
        self.bind(gl);
        let [r, g, b, a] = color.0.map(|channel| f32::from(channel) / 255.0);
        // SAFETY: see the note on the `gl` module.
        unsafe {
            gl.clear_color(r, g, b, a);
            gl.clear(glow::COLOR_BUFFER_BIT);
        }
    }

    pub(super) fn upload(&mut self, gl: &glow::Context, size: Size, pixels: &[Premultiplied]) {
        self.texture.resize(gl, size);
        self.texture.write(gl, size.into(), bytemuck::cast_slice(pixels));
    }
}
