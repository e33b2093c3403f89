use std::mem::offset_of;

use glow::HasContext as _;
use lanthorn_core::geometry::{Point, Size};
use lanthorn_core::scene::{Blend, Quad};
use lanthorn_core::sprite::Pixels;

use super::atlas::Atlas;
use super::program::Program;
use super::texture::Format;
use crate::premultiplied::Premultiplied;

const PALETTE: Size = Size::new(256, 1);
const NO_PALETTE: f32 = -1.0;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Vertex {
    position: [f32; 2],
    texel: [f32; 2],
    /// The frame's corner in its atlas, and its size.
    frame: [f32; 4],
    clip: [f32; 4],
    tint: Premultiplied,
    palette_row: f32,
}

/// Gathers quads into as few draw calls as their blends and the atlases allow.
pub(super) struct Batch {
    program: Program,
    vertex_array: glow::VertexArray,
    buffer: glow::Buffer,
    indexed: Atlas,
    true_color: Atlas,
    palettes: Atlas,
    vertices: Vec<Vertex>,
}

impl Batch {
    pub(super) fn new(gl: &glow::Context) -> Result<Self, String> {
        let program = Program::new(gl, include_str!("quad.vert"), include_str!("quad.frag"))?;
        let attributes = [
            (2, glow::FLOAT, offset_of!(Vertex, position)),
            (2, glow::FLOAT, offset_of!(Vertex, texel)),
            (4, glow::FLOAT, offset_of!(Vertex, frame)),
            (4, glow::FLOAT, offset_of!(Vertex, clip)),
            (4, glow::UNSIGNED_BYTE, offset_of!(Vertex, tint)),
            (1, glow::FLOAT, offset_of!(Vertex, palette_row)),
        ];
        // SAFETY: see the note on the `gl` module; the attributes lie inside `Vertex`.
        let (vertex_array, buffer) = unsafe {
            gl.use_program(Some(program.id));
            for (unit, name) in (0..).zip(["indexed", "true_color", "palettes"]) {
                gl.uniform_1_i32(program.uniform(gl, name).as_ref(), unit);
            }
            let (vertex_array, buffer) = (gl.create_vertex_array()?, gl.create_buffer()?);
            gl.bind_vertex_array(Some(vertex_array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            for (location, (count, kind, offset)) in (0..).zip(attributes) {
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_pointer_f32(location, count, kind, true, size_of::<Vertex>() as i32, offset as i32);
            }
            gl.bind_vertex_array(None);
            (vertex_array, buffer)
        };
        Ok(Self {
            program,
            vertex_array,
            buffer,
            indexed: Atlas::new(gl, Format::Index, Size::new(2048, 2048))?,
            true_color: Atlas::new(gl, Format::Color, Size::new(1024, 1024))?,
            palettes: Atlas::new(gl, Format::Color, Size::new(PALETTE.width, 2048))?,
            vertices: Vec::new(),
        })
    }

    pub(super) fn atlases(&self) -> [(&'static str, &Atlas); 3] {
        [("Indexed", &self.indexed), ("True colour", &self.true_color), ("Palettes", &self.palettes)]
    }

    /// Draws `quads` into the bound target and returns the number of draw calls.
    pub(super) fn draw<'a>(
        &mut self,
        gl: &glow::Context,
        target: Size,
        quads: impl Iterator<Item = &'a Quad>,
    ) -> usize {
        let mut draw_calls = 0;
        let mut blend = Blend::Over;
        for quad in quads.filter(|quad| quad.frame.size().area() > 0) {
            if quad.blend != blend {
                draw_calls += self.flush(gl, target, std::mem::replace(&mut blend, quad.blend));
            }
            if let Err(full) = self.push(gl, quad) {
                draw_calls += self.flush(gl, target, blend);
                self.make_room(gl, full, quad);
            }
        }
        draw_calls + self.flush(gl, target, blend)
    }

    fn make_room(&mut self, gl: &glow::Context, full: Full, quad: &Quad) {
        match full {
            Full::Indexed => self.indexed.restart(gl, quad.frame.size()),
            Full::TrueColor => self.true_color.restart(gl, quad.frame.size()),
            Full::Palettes => self.palettes.restart(gl, PALETTE),
        }
        // Failing twice in one atlas means a frame larger than any texture, which is left out.
        if let Err(next) = self.push(gl, quad)
            && next > full
        {
            self.make_room(gl, next, quad);
        }
    }

    fn push(&mut self, gl: &glow::Context, quad: &Quad) -> Result<(), Full> {
        let (id, size) = (quad.frame.id(), quad.frame.size());
        let (corner, palette_row) = match (quad.frame.pixels(), &quad.palette) {
            (Pixels::TrueColor(colors), _) => {
                (self.true_color.place(gl, id, size, bytemuck::cast_slice(colors)).ok_or(Full::TrueColor)?, NO_PALETTE)
            }
            (Pixels::Indexed(indexes), Some(palette)) => {
                let corner = self.indexed.place(gl, id, size, indexes).ok_or(Full::Indexed)?;
                let row = self.palettes.place(gl, palette.id(), PALETTE, bytemuck::cast_slice(palette.colors()));
                (corner, row.ok_or(Full::Palettes)?.y as f32)
            }
            (Pixels::Indexed(_), None) => return Ok(()),
        };
        let (width, height) = (size.width as f32, size.height as f32);
        let texels = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]];
        let clip = quad.bounds();
        self.vertices.extend([0, 1, 2, 0, 2, 3].map(|n| {
            let Point { x, y } = quad.corners[n];
            Vertex {
                position: [x as f32, y as f32],
                texel: texels[n],
                frame: [corner.x as f32, corner.y as f32, width, height],
                clip: [clip.left, clip.top, clip.right, clip.bottom].map(|edge| edge as f32),
                tint: quad.tint.into(),
                palette_row,
            }
        }));
        Ok(())
    }

    fn flush(&mut self, gl: &glow::Context, target: Size, blend: Blend) -> usize {
        if self.vertices.is_empty() {
            return 0;
        }
        // Unit 0 is bound last, since that is the one that others expect to be active.
        self.palettes.texture.bind(gl, 2);
        self.true_color.texture.bind(gl, 1);
        self.indexed.texture.bind(gl, 0);
        let kept_of_under = match blend {
            Blend::Over => glow::ONE_MINUS_SRC_ALPHA,
            Blend::Screen => glow::ONE_MINUS_SRC_COLOR,
        };
        // SAFETY: see the note on the `gl` module; the buffer holds every vertex that is drawn.
        unsafe {
            gl.use_program(Some(self.program.id));
            gl.uniform_2_f32(
                self.program.uniform(gl, "scene_size").as_ref(),
                target.width as f32,
                target.height as f32,
            );
            gl.enable(glow::BLEND);
            gl.blend_func(glow::ONE, kept_of_under);
            gl.bind_vertex_array(Some(self.vertex_array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.buffer));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(&self.vertices), glow::STREAM_DRAW);
            gl.draw_arrays(glow::TRIANGLES, 0, self.vertices.len() as i32);
        }
        self.vertices.clear();
        1
    }
}

/// The atlas that had no room, in the order in which they are tried.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Full {
    TrueColor,
    Indexed,
    Palettes,
}
