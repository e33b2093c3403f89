//! The GL painter.
//!
//! Safety, for every `unsafe` block in this module: the context passed in is current on this thread and is the one
//! that made the objects used. The window and [`HeadlessGl`] both see to that.

mod atlas;
mod batch;
mod headless;
mod program;
mod sheet;
mod space;
mod texture;

use glow::HasContext as _;
use lanthorn_core::geometry::Size;
use lanthorn_core::image::Image;
use lanthorn_core::problem::Problem;
use lanthorn_core::scene::{Pass, PassKind, Scene};

pub use self::atlas::AtlasPage;
use self::batch::Batch;
pub use self::headless::HeadlessGl;
use self::program::Program;
use self::sheet::Sheet;
use self::space::SpacePainter;
pub use self::space::count_mesh_calls;
use self::texture::Target;
use crate::CpuPainter;
use crate::premultiplied::{Premultiplied, to_image};

/// Whether `gl` is emulated on the CPU, in which case [`CpuPainter`] is much the faster.
pub fn is_software(gl: &glow::Context) -> bool {
    // SAFETY: see the module's note.
    let renderer = unsafe { gl.get_parameter_string(glow::RENDERER) }.to_lowercase();
    ["llvmpipe", "softpipe", "swiftshader", "software", "basic render"].iter().any(|name| renderer.contains(name))
}

/// Draws scenes from atlases into a picture that stays on the GPU, and shows that picture.
///
/// Its objects last as long as the context. Every method needs that context, current on the calling thread.
pub struct GlPainter {
    batch: Batch,
    picture: Target,
    offscreen: Target,
    show: Program,
    no_vertices: glow::VertexArray,
    /// Made for the first scene that has meshes.
    space: Option<Result<SpacePainter, Problem>>,
}

impl GlPainter {
    /// Needs OpenGL 3.3 or OpenGL ES 3.0.
    pub fn new(gl: &glow::Context) -> Result<Self, Problem> {
        let build = || {
            Ok(Self {
                batch: Batch::new(gl)?,
                picture: Target::new(gl)?,
                offscreen: Target::new(gl)?,
                show: Program::new(gl, include_str!("show.vert"), include_str!("show.frag"))?,
                // SAFETY: see the module's note.
                no_vertices: unsafe { gl.create_vertex_array() }?,
                space: None,
            })
        };
        build().map_err(|cause: String| Problem::error(cause).about("OpenGL"))
    }

    /// Draws `scene`, replacing the last picture, and returns the number of draw calls.
    ///
    /// It leaves its own framebuffer, viewport and blending set, and the scissor test off.
    pub fn paint(&mut self, gl: &glow::Context, scene: &Scene) -> usize {
        // SAFETY: see the module's note.
        unsafe {
            gl.disable(glow::SCISSOR_TEST);
            gl.disable(glow::DITHER);
        }
        self.picture.begin(gl, scene.size, scene.background.into());
        let (mut remaining, mut mesh_calls) = (scene.passes.as_slice(), 0);
        while !remaining.is_empty() {
            let sheet = Sheet::lay_out(remaining, scene.size);
            let passes;
            (passes, remaining) = remaining.split_at(sheet.slots.len());
            self.draw_offscreen(gl, passes, &sheet);
            self.picture.bind(gl);
            self.batch.begin(scene.size, Some(&self.offscreen.texture));
            for (pass, slot) in passes.iter().zip(&sheet.slots) {
                if let Some(space) = &pass.space {
                    self.batch.flush(gl);
                    let start = || SpacePainter::new(gl).map_err(|cause| Problem::error(cause).about("OpenGL"));
                    if let Ok(painter) = self.space.get_or_insert_with(start) {
                        mesh_calls += painter.paint(gl, space, &self.picture);
                        continue;
                    }
                    self.picture.bind(gl);
                }
                match slot {
                    Some(slot) => self.batch.put_offscreen(gl, pass.kind, *slot),
                    None => pass.quads.iter().for_each(|quad| self.batch.put(gl, quad)),
                }
            }
            self.batch.flush(gl);
        }
        self.batch.take_draw_calls() + mesh_calls
    }

    /// Why meshes could not be drawn, once a scene has had some. Their stand-in was drawn instead.
    pub(crate) fn mesh_problem(&self) -> Option<&Problem> {
        self.space.as_ref()?.as_ref().err()
    }

    /// Draws every group and all light side by side, so that the picture needs no change of target.
    fn draw_offscreen(&mut self, gl: &glow::Context, passes: &[Pass], sheet: &Sheet) {
        if sheet.size.area() == 0 {
            return;
        }
        // It only grows, since a texture of a new size in every frame is slow.
        let now = self.offscreen.texture.size;
        let size = Size::new(now.width.max(sheet.size.width), now.height.max(sheet.size.height.next_multiple_of(256)));
        self.offscreen.begin(gl, size, Premultiplied::CLEAR);
        self.batch.begin(size, None);
        let placed = || passes.iter().zip(&sheet.slots).filter_map(|(pass, slot)| Some((pass, (*slot)?)));
        let is_light = |pass: &Pass| matches!(pass.kind, PassKind::Shade { .. });
        for (pass, slot) in placed().filter(|(pass, _)| !is_light(pass)) {
            pass.quads.iter().for_each(|quad| self.batch.put(gl, &slot.take_in(quad)));
        }
        for (pass, slot) in placed().filter(|(pass, _)| is_light(pass)) {
            pass.quads.iter().for_each(|quad| self.batch.put_light(gl, &slot.take_in(quad)));
        }
        self.batch.flush(gl);
    }

    /// Takes the CPU painter's picture as the last picture, so that both are shown in the same way.
    pub fn upload(&mut self, gl: &glow::Context, painter: &CpuPainter) {
        self.picture.upload(gl, painter.size(), painter.pixels());
    }

    /// Draws the last picture over the viewport `[left, bottom, width, height]` of `framebuffer`.
    ///
    /// Pixels stay sharp and even at any scale: only their edges are blended.
    pub fn show(&self, gl: &glow::Context, framebuffer: Option<glow::Framebuffer>, viewport: [i32; 4]) {
        let [left, bottom, width, height] = viewport;
        self.picture.texture.bind(gl, 0);
        // SAFETY: see the module's note.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
            gl.viewport(left, bottom, width, height);
            gl.use_program(Some(self.show.id));
            // Our pictures keep their top row first and a window its bottom row, so the height is negative.
            gl.uniform_2_f32(self.show.uniform(gl, "viewport_size").as_ref(), width as f32, -height as f32);
            gl.enable(glow::BLEND);
            gl.blend_equation(glow::FUNC_ADD);
            gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
            gl.bind_vertex_array(Some(self.no_vertices));
            gl.draw_arrays(glow::TRIANGLE_STRIP, 0, 4);
        }
    }

    /// Reads the last picture back.
    pub fn image(&self, gl: &glow::Context) -> Image {
        let pixels = self.picture.texture.read(gl, self.picture.texture.size);
        to_image(self.picture.texture.size, &Vec::from_iter(pixels.into_iter().map(Premultiplied)))
    }

    /// Reads the atlases back. It leaves the window's framebuffer bound.
    pub fn atlases(&self, gl: &glow::Context) -> Vec<AtlasPage> {
        self.batch.atlases().iter().map(|(name, atlas)| atlas.page(gl, name)).collect()
    }
}
