//! The programs that draw a space, and what they are told.

use std::collections::BTreeMap;

use glam::{Mat3, Mat4, Vec3, Vec4};
use glow::HasContext as _;
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::Size;
use lanthorn_core::space::{Batch, Finish, Material, Role, Space};

use super::canvas::ShadowMap;
use crate::gl::program::Program;

pub(super) const TEXTURE_UNIT: u32 = 0;
pub(super) const BUMPS_UNIT: u32 = 1;
pub(super) const NOISE_UNIT: u32 = 2;
pub(super) const POSES_UNIT: u32 = 3;
pub(super) const SHADOW_UNIT: u32 = 4;

/// How far towards the sun, and away from it, a thing may be from the shadows' middle and still cast one.
const SHADOW_DEPTH: f32 = 150.0;

/// The block `Frame` of `common.glsl`.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Frame {
    clip_from_offset: [f32; 16],
    sun_from_offset: [f32; 16],
    ray_from_clip: [f32; 16],
    eye_and_seconds: [f32; 4],
    sun_and_visibility: [f32; 4],
    sunlight_and_shadow_texel: [f32; 4],
    zenith_and_sharpness: [f32; 4],
    horizon: [f32; 4],
}

/// Software GL runs both sides of a branch, so each kind of surface has a program with only its own work.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Variant([bool; Variant::NAMES.len()]);

impl Variant {
    const NAMES: [&str; 8] = ["CASTS", "POSED", "GROUND", "PLANT", "CUTOUT", "CLEAR", "WATER", "BUMPY"];
}

struct Compiled {
    program: Program,
    color: Option<glow::UniformLocation>,
    wash: Option<glow::UniformLocation>,
}

pub(super) struct Shaders {
    /// Each is compiled when it is first needed.
    meshes: BTreeMap<Variant, Option<Compiled>>,
    sky: Compiled,
    frame: glow::Buffer,
}

impl Shaders {
    pub(super) fn new(gl: &glow::Context) -> Result<Self, String> {
        // Between them these two have every line of the source, so a driver that refuses any says so now.
        let variants = [
            [false, true, true, true, true, true, false, true],
            [false, false, false, false, false, true, true, false],
        ];
        let compiled = variants.map(Variant).map(|it| Ok((it, Some(compile_mesh(gl, it)?))));
        Ok(Self {
            meshes: compiled.into_iter().collect::<Result<_, String>>()?,
            sky: compile(gl, "", include_str!("sky.vert"), include_str!("sky.frag"))?,
            // SAFETY: see the note on the `gl` module.
            frame: unsafe { gl.create_buffer() }?,
        })
    }

    pub(super) fn begin_shadows(&self, gl: &glow::Context, space: &Space) {
        self.tell(gl, space, sun_from_offset(space), Mat4::IDENTITY);
    }

    pub(super) fn begin_view(&self, gl: &glow::Context, space: &Space, picture: Size) {
        let (camera, far) = (space.camera, space.air.visibility);
        let ray_from_clip = camera.axes() * Mat3::from_diagonal(camera.spread(picture).extend(1.0));
        self.tell(gl, space, camera.clip_from_offset(picture, far), Mat4::from_mat3(ray_from_clip));
    }

    fn tell(&self, gl: &glow::Context, space: &Space, clip_from_offset: Mat4, ray_from_clip: Mat4) {
        let with = |color: Rgba, fourth: f32| channels(color).truncate().powf(2.0).extend(fourth).to_array();
        let frame = Frame {
            clip_from_offset: clip_from_offset.to_cols_array(),
            sun_from_offset: sun_from_offset(space).to_cols_array(),
            ray_from_clip: ray_from_clip.to_cols_array(),
            eye_and_seconds: space.camera.eye.extend(space.seconds).to_array(),
            sun_and_visibility: space.air.sun.extend(space.air.visibility).to_array(),
            sunlight_and_shadow_texel: with(space.air.sunlight, shadow_texel(space)),
            zenith_and_sharpness: with(space.air.zenith, if space.is_enhanced { 0.6 } else { 0.0 }),
            horizon: with(space.air.horizon, 0.0),
        };
        // SAFETY: see the note on the `gl` module.
        unsafe {
            gl.bind_buffer_base(glow::UNIFORM_BUFFER, 0, Some(self.frame));
            gl.buffer_data_u8_slice(glow::UNIFORM_BUFFER, bytemuck::bytes_of(&frame), glow::STREAM_DRAW);
        }
    }

    pub(super) fn use_sky(&self, gl: &glow::Context) {
        // SAFETY: see the note on the `gl` module.
        unsafe { gl.use_program(Some(self.sky.program.id)) };
    }

    pub(super) fn use_for(&mut self, gl: &glow::Context, batch: &Batch, worn: &Material, casts: bool, is_bumpy: bool) {
        let variant = Variant([
            casts,
            batch.mesh.poses().joints > 0,
            batch.role == Role::Ground && worn.finish != Finish::Water,
            batch.role == Role::Plant,
            worn.finish == Finish::Cutout,
            worn.finish >= Finish::Clear,
            worn.finish == Finish::Water,
            is_bumpy,
        ]);
        let Some(compiled) = self.meshes.entry(variant).or_insert_with(|| compile_mesh(gl, variant).ok()) else {
            return;
        };
        // SAFETY: see the note on the `gl` module.
        unsafe {
            gl.use_program(Some(compiled.program.id));
            gl.uniform_4_f32_slice(compiled.color.as_ref(), &channels(worn.color).to_array());
            gl.uniform_4_f32_slice(compiled.wash.as_ref(), &channels(batch.wash).to_array());
        }
    }
}

fn channels(Rgba { r, g, b, a }: Rgba) -> Vec4 {
    Vec4::from([r, g, b, a].map(f32::from)) / 255.0
}

fn shadow_texel(space: &Space) -> f32 {
    space.shadows.map_or(0.0, |it| (it.max - it.min).max_element() / ShadowMap::SIDE as f32)
}

/// From an offset from the eye to the shadow map's clip space. Without shadows, everything falls outside it.
fn sun_from_offset(space: &Space) -> Mat4 {
    let Some(shadows) = space.shadows else {
        return Mat4::from_translation(Vec3::splat(2.0)) * Mat4::from_scale(Vec3::ZERO);
    };
    let (side, up) = space.air.sun.any_orthonormal_pair();
    let sun_from_world = Mat3::from_cols(side, up, -space.air.sun).transpose();
    // The map moves by whole texels, or the edges of shadows would crawl. A float would round that away.
    let (texel, precise) = (f64::from(shadow_texel(space)), |it: Vec3| it.to_array().map(f64::from));
    let along = |axis: Vec3, point: Vec3| precise(axis).iter().zip(precise(point)).map(|(a, b)| a * b).sum::<f64>();
    let eye = [side, up, -space.air.sun]
        .map(|axis| (along(axis, space.camera.eye) - (along(axis, shadows.centre()) / texel).round() * texel) as f32);
    let half = texel as f32 * ShadowMap::SIDE as f32 / 2.0;
    let scale = Vec3::new(half, half, half + SHADOW_DEPTH).recip();
    Mat4::from_scale(scale) * Mat4::from_translation(eye.into()) * Mat4::from_mat3(sun_from_world)
}

fn compile_mesh(gl: &glow::Context, Variant(switches): Variant) -> Result<Compiled, String> {
    let names = Variant::NAMES.iter().zip(switches).filter(|(_, is_on)| *is_on);
    let defines = String::from_iter(names.map(|(name, _)| format!("#define {name}\n")));
    compile(gl, &defines, include_str!("mesh.vert"), include_str!("mesh.frag"))
}

fn compile(gl: &glow::Context, defines: &str, vertex: &str, fragment: &str) -> Result<Compiled, String> {
    let whole = |source: &str| format!("{defines}{}{source}", include_str!("common.glsl"));
    let program = Program::new(gl, &whole(vertex), &whole(fragment))?;
    let units = [
        ("colors", TEXTURE_UNIT),
        ("bumps", BUMPS_UNIT),
        ("grain", NOISE_UNIT),
        ("poses", POSES_UNIT),
        ("shadows", SHADOW_UNIT),
    ];
    // SAFETY: see the note on the `gl` module.
    unsafe {
        gl.use_program(Some(program.id));
        units.into_iter().for_each(|(name, unit)| gl.uniform_1_i32(program.uniform(gl, name).as_ref(), unit as i32));
    }
    Ok(Compiled { color: program.uniform(gl, "material_color"), wash: program.uniform(gl, "wash"), program })
}
