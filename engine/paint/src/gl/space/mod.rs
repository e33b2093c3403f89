//! Draws a [`Space`]: the sun's shadows, what is solid, the sky behind it, and then what is clear.

mod canvas;
mod culling;
mod resident;
mod shaders;

use glow::HasContext as _;
use lanthorn_core::geometry::Size;
use lanthorn_core::space::{Batch, Finish, Material, Role, Space};

use self::canvas::{Canvas, ShadowMap};
use self::culling::{Draw, Plan};
use self::resident::Resident;
use self::shaders::Shaders;
use super::texture::Target;

/// The draw calls that `space` takes in a picture of `size`. This is all the painter's work that is not the driver's.
pub fn count_mesh_calls(space: &Space, size: Size) -> usize {
    let mut plan = Plan::default();
    plan.make(space, size);
    plan.draw_calls()
}

pub(super) struct SpacePainter {
    shaders: Shaders,
    resident: Resident,
    canvas: Canvas,
    shadow_map: ShadowMap,
    instances: glow::Buffer,
    no_vertices: glow::VertexArray,
    plan: Plan,
}

impl SpacePainter {
    pub(super) fn new(gl: &glow::Context) -> Result<Self, String> {
        // SAFETY: see the note on the `gl` module.
        let (instances, no_vertices) = unsafe { (gl.create_buffer()?, gl.create_vertex_array()?) };
        Ok(Self {
            shaders: Shaders::new(gl)?,
            resident: Resident::new(gl)?,
            canvas: Canvas::new(gl)?,
            shadow_map: ShadowMap::new(gl)?,
            instances,
            no_vertices,
            plan: Plan::default(),
        })
    }

    /// Covers `picture` with `space`, and returns the number of draw calls.
    pub(super) fn paint(&mut self, gl: &glow::Context, space: &Space, picture: &Target) -> usize {
        let size = picture.texture.size;
        let mut plan = std::mem::take(&mut self.plan);
        plan.make(space, size);
        self.resident.forget_dropped(gl);
        // SAFETY: see the note on the `gl` module.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.instances));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(&plan.instances), glow::STREAM_DRAW);
            gl.disable(glow::BLEND);
            gl.enable(glow::DEPTH_TEST);
            gl.depth_func(glow::LEQUAL);
            // The top row comes first, which mirrors every triangle.
            gl.front_face(glow::CW);
        }
        self.cast_shadows(gl, space, &plan);
        self.draw_seen(gl, space, &plan, size);
        // SAFETY: see the note on the `gl` module.
        unsafe {
            gl.depth_mask(true);
            gl.disable(glow::DEPTH_TEST);
            gl.disable(glow::CULL_FACE);
            gl.front_face(glow::CCW);
        }
        self.resident.unbind(gl);
        self.canvas.resolve(gl, picture);
        let draw_calls = plan.draw_calls();
        self.plan = plan;
        draw_calls
    }

    fn cast_shadows(&mut self, gl: &glow::Context, space: &Space, plan: &Plan) {
        self.shadow_map.begin(gl);
        self.shaders.begin_shadows(gl, space);
        for draw in &plan.casting {
            let (batch, material) = draw.subject(space);
            // A wall that has one side only still keeps the sun out.
            self.draw(gl, space, draw, batch, &Material { is_two_sided: true, ..material.clone() }, true);
        }
    }

    fn draw_seen(&mut self, gl: &glow::Context, space: &Space, plan: &Plan, size: Size) {
        self.canvas.begin(gl, size);
        self.shadow_map.bind(gl, shaders::SHADOW_UNIT);
        self.shaders.begin_view(gl, space, size);
        let solid = plan.seen.partition_point(|draw| draw.subject(space).1.finish < Finish::Clear);
        for draw in &plan.seen[..solid] {
            let (batch, material) = draw.subject(space);
            self.draw(gl, space, draw, batch, material, false);
        }
        self.shaders.use_sky(gl);
        self.resident.bind_noise(gl);
        // SAFETY: see the note on the `gl` module.
        unsafe {
            gl.depth_mask(false);
            gl.disable(glow::CULL_FACE);
            gl.bind_vertex_array(Some(self.no_vertices));
            gl.draw_arrays(glow::TRIANGLE_STRIP, 0, 4);
            gl.enable(glow::BLEND);
            gl.blend_equation(glow::FUNC_ADD);
            gl.blend_func_separate(glow::SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA, glow::ZERO, glow::ONE);
        }
        for draw in &plan.seen[solid..] {
            let (batch, material) = draw.subject(space);
            self.draw(gl, space, draw, batch, material, false);
        }
    }

    fn draw(&mut self, gl: &glow::Context, space: &Space, draw: &Draw, batch: &Batch, worn: &Material, casts: bool) {
        let is_bumpy = space.is_enhanced && !casts && batch.role != Role::Plant && worn.finish == Finish::Solid;
        // A mesh that the driver has no room for is left out.
        if self.resident.bind_mesh(gl, &batch.mesh, self.instances, draw.instances.start).is_err() {
            return;
        }
        self.resident.bind_material(gl, worn, space.is_enhanced, is_bumpy);
        self.shaders.use_for(gl, batch, worn, casts, is_bumpy);
        let (count, offset) = (3 * draw.triangles.len(), size_of::<[u32; 3]>() * draw.triangles.start);
        // SAFETY: see the note on the `gl` module; a mesh's indexes are all within its vertices.
        unsafe {
            if worn.is_two_sided {
                gl.disable(glow::CULL_FACE)
            } else {
                gl.enable(glow::CULL_FACE)
            }
            let instances = draw.instances.len() as i32;
            gl.draw_elements_instanced(glow::TRIANGLES, count as i32, glow::UNSIGNED_INT, offset as i32, instances);
        }
    }
}
