//! What a space is drawn into before it reaches the picture.

use glow::HasContext as _;
use lanthorn_core::geometry::Size;

use crate::gl::texture::Target;

/// Colour and depth, with smoothed edges where GL is not software.
pub(super) struct Canvas {
    framebuffer: glow::Framebuffer,
    color: glow::Renderbuffer,
    depth: glow::Renderbuffer,
    samples: i32,
    size: Size,
}

impl Canvas {
    pub(super) fn new(gl: &glow::Context) -> Result<Self, String> {
        // SAFETY: see the note on the `gl` module.
        unsafe {
            Ok(Self {
                framebuffer: gl.create_framebuffer()?,
                color: gl.create_renderbuffer()?,
                depth: gl.create_renderbuffer()?,
                samples: if crate::is_software(gl) { 0 } else { gl.get_parameter_i32(glow::MAX_SAMPLES).min(4) },
                size: Size::default(),
            })
        }
    }

    /// Sizes and binds it, and clears its depth. The sky covers whatever else is left.
    pub(super) fn begin(&mut self, gl: &glow::Context, size: Size) {
        let (width, height) = (size.width as i32, size.height as i32);
        let buffers = [
            (self.color, glow::RGBA8, glow::COLOR_ATTACHMENT0),
            (self.depth, glow::DEPTH_COMPONENT24, glow::DEPTH_ATTACHMENT),
        ];
        // SAFETY: see the note on the `gl` module.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffer));
            for (buffer, format, attachment) in buffers.into_iter().filter(|_| self.size != size) {
                gl.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer));
                gl.renderbuffer_storage_multisample(glow::RENDERBUFFER, self.samples, format, width, height);
                gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, attachment, glow::RENDERBUFFER, Some(buffer));
            }
            gl.viewport(0, 0, width, height);
            gl.clear(glow::DEPTH_BUFFER_BIT);
        }
        self.size = size;
    }

    /// Copies it into `picture`, which is left bound.
    pub(super) fn resolve(&self, gl: &glow::Context, picture: &Target) {
        let (width, height) = (self.size.width as i32, self.size.height as i32);
        picture.bind(gl);
        // SAFETY: see the note on the `gl` module.
        unsafe {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.framebuffer));
            gl.blit_framebuffer(0, 0, width, height, 0, 0, width, height, glow::COLOR_BUFFER_BIT, glow::NEAREST);
        }
        picture.bind(gl);
    }
}

/// How far things are from the sun.
pub(super) struct ShadowMap {
    framebuffer: glow::Framebuffer,
    depths: glow::Texture,
}

impl ShadowMap {
    pub(super) const SIDE: i32 = 2048;

    pub(super) fn new(gl: &glow::Context) -> Result<Self, String> {
        let (format, nothing) = (glow::DEPTH_COMPONENT16 as i32, glow::PixelUnpackData::Slice(None));
        // SAFETY: see the note on the `gl` module.
        unsafe {
            let (framebuffer, depths) = (gl.create_framebuffer()?, gl.create_texture()?);
            gl.bind_texture(glow::TEXTURE_2D, Some(depths));
            let (side, layout) = (Self::SIDE, glow::DEPTH_COMPONENT);
            gl.tex_image_2d(glow::TEXTURE_2D, 0, format, side, side, 0, layout, glow::UNSIGNED_SHORT, nothing);
            for (name, value) in [
                (glow::TEXTURE_MIN_FILTER, glow::LINEAR),
                (glow::TEXTURE_MAG_FILTER, glow::LINEAR),
                (glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE),
                (glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE),
                (glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE),
            ] {
                gl.tex_parameter_i32(glow::TEXTURE_2D, name, value as i32);
            }
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
            gl.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::DEPTH_ATTACHMENT, glow::TEXTURE_2D, Some(depths), 0);
            gl.draw_buffers(&[glow::NONE]);
            gl.read_buffer(glow::NONE);
            gl.bind_texture(glow::TEXTURE_2D, None);
            Ok(Self { framebuffer, depths })
        }
    }

    /// Binds and clears it.
    pub(super) fn begin(&self, gl: &glow::Context) {
        // SAFETY: see the note on the `gl` module.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffer));
            gl.viewport(0, 0, Self::SIDE, Self::SIDE);
            gl.clear(glow::DEPTH_BUFFER_BIT);
        }
    }

    pub(super) fn bind(&self, gl: &glow::Context, unit: u32) {
        // SAFETY: see the note on the `gl` module.
        unsafe {
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.depths));
        }
    }
}
