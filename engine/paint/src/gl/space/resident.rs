//! The copies of meshes and textures on the GPU. Each lasts as long as its original.

use std::collections::hash_map::Entry;
use std::mem::offset_of;
use std::sync::{Arc, Weak};

use glow::HasContext as _;
use lanthorn_core::color::{ArtId, Rgba};
use lanthorn_core::geometry::Size;
use lanthorn_core::image::Image;
use lanthorn_core::space::{Instance, Material, Mesh, Texture, Vertex};
use rustc_hash::FxHashMap;

use super::shaders::{BUMPS_UNIT, NOISE_UNIT, POSES_UNIT, TEXTURE_UNIT};
use crate::surface::{noise, normal_map};

/// A shader's input: how many numbers, of which type, whether as fractions of their range, and at which offset.
type Attribute = (i32, u32, bool, usize);

const OF_VERTEX: [Attribute; 6] = [
    (3, glow::FLOAT, false, offset_of!(Vertex, position)),
    (3, glow::FLOAT, false, offset_of!(Vertex, normal)),
    (3, glow::FLOAT, false, offset_of!(Vertex, uv)),
    (4, glow::UNSIGNED_BYTE, true, offset_of!(Vertex, color)),
    (4, glow::UNSIGNED_BYTE, false, offset_of!(Vertex, joints)),
    (4, glow::UNSIGNED_BYTE, true, offset_of!(Vertex, weights)),
];
const OF_INSTANCE: [Attribute; 3] = [
    (4, glow::FLOAT, false, offset_of!(Instance, position)),
    (3, glow::FLOAT, false, offset_of!(Instance, yaw)),
    (4, glow::UNSIGNED_BYTE, true, offset_of!(Instance, tint)),
];

struct MeshCopy {
    original: Weak<Mesh>,
    vertex_array: glow::VertexArray,
    buffers: [glow::Buffer; 2],
    poses: Option<glow::Texture>,
}

struct TextureCopy {
    original: Weak<Texture>,
    colors: glow::Texture,
    /// Made when it is first wanted.
    bumps: Option<glow::Texture>,
}

pub(super) struct Resident {
    meshes: FxHashMap<ArtId, MeshCopy>,
    textures: FxHashMap<ArtId, TextureCopy>,
    white: Arc<Texture>,
    noise: glow::Texture,
    /// By whether it is enhanced, and then by whether it is clamped.
    samplers: [[glow::Sampler; 2]; 2],
}

impl Resident {
    pub(super) fn new(gl: &glow::Context) -> Result<Self, String> {
        let samplers =
            |is_enhanced| Ok::<_, String>([sampler(gl, is_enhanced, false)?, sampler(gl, is_enhanced, true)?]);
        Ok(Self {
            meshes: FxHashMap::default(),
            textures: FxHashMap::default(),
            white: Arc::new(Texture::new(Image::new(Size::new(1, 1), vec![Rgba::WHITE]).into(), [])),
            noise: upload_images(gl, &[noise().into()])?,
            samplers: [samplers(false)?, samplers(true)?],
        })
    }

    pub(super) fn forget_dropped(&mut self, gl: &glow::Context) {
        // SAFETY: see the note on the `gl` module.
        unsafe {
            self.meshes.extract_if(|_, copy| copy.original.strong_count() == 0).for_each(|(_, copy)| {
                gl.delete_vertex_array(copy.vertex_array);
                copy.buffers.into_iter().for_each(|buffer| gl.delete_buffer(buffer));
                copy.poses.into_iter().for_each(|texture| gl.delete_texture(texture));
            });
            self.textures.extract_if(|_, copy| copy.original.strong_count() == 0).for_each(|(_, copy)| {
                copy.bumps.into_iter().chain([copy.colors]).for_each(|texture| gl.delete_texture(texture));
            });
        }
    }

    /// Readies `mesh` to be drawn at the places in `instances`, from the `first` on.
    pub(super) fn bind_mesh(
        &mut self,
        gl: &glow::Context,
        mesh: &Arc<Mesh>,
        instances: glow::Buffer,
        first: usize,
    ) -> Result<(), String> {
        let copy = match self.meshes.entry(mesh.id()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(room) => room.insert(upload_mesh(gl, mesh)?),
        };
        bind(gl, POSES_UNIT, copy.poses.or(Some(self.noise)), None);
        // SAFETY: see the note on the `gl` module; the attributes lie inside `Instance`.
        unsafe {
            gl.bind_vertex_array(Some(copy.vertex_array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(instances));
            for (location, (count, kind, is_fraction, offset)) in (OF_VERTEX.len() as u32..).zip(OF_INSTANCE) {
                let (stride, offset) = (size_of::<Instance>() as i32, offset + first * size_of::<Instance>());
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_pointer_f32(location, count, kind, is_fraction, stride, offset as i32);
                gl.vertex_attrib_divisor(location, 1);
            }
        }
        Ok(())
    }

    pub(super) fn bind_material(&mut self, gl: &glow::Context, material: &Material, is_enhanced: bool, is_bumpy: bool) {
        self.bind_noise(gl);
        let texture = material.texture.as_ref().unwrap_or(&self.white);
        let copy = match self.textures.entry(texture.id()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(room) => {
                let Ok(colors) = upload_images(gl, texture.layers()) else { return };
                room.insert(TextureCopy { original: Arc::downgrade(texture), colors, bumps: None })
            }
        };
        if is_bumpy && copy.bumps.is_none() {
            let maps = texture.layers().iter().map(|image| normal_map(image, material.is_clamped).into());
            copy.bumps = upload_images(gl, &Vec::from_iter(maps)).ok();
        }
        let sampler = Some(self.samplers[usize::from(is_enhanced)][usize::from(material.is_clamped)]);
        bind(gl, BUMPS_UNIT, copy.bumps.or(Some(copy.colors)), sampler);
        bind(gl, TEXTURE_UNIT, Some(copy.colors), sampler);
    }

    pub(super) fn bind_noise(&self, gl: &glow::Context) {
        bind(gl, NOISE_UNIT, Some(self.noise), Some(self.samplers[0][0]));
    }

    /// A sampler that stayed bound would override the filtering of whoever draws next.
    pub(super) fn unbind(&self, gl: &glow::Context) {
        [NOISE_UNIT, BUMPS_UNIT, TEXTURE_UNIT].into_iter().for_each(|unit| bind(gl, unit, None, None));
    }
}

fn bind(gl: &glow::Context, unit: u32, texture: Option<glow::Texture>, sampler: Option<glow::Sampler>) {
    // SAFETY: see the note on the `gl` module.
    unsafe {
        gl.active_texture(glow::TEXTURE0 + unit);
        gl.bind_texture(glow::TEXTURE_2D_ARRAY, texture);
        gl.bind_sampler(unit, sampler);
    }
}

fn sampler(gl: &glow::Context, is_enhanced: bool, is_clamped: bool) -> Result<glow::Sampler, String> {
    let wrap = if is_clamped { glow::CLAMP_TO_EDGE } else { glow::REPEAT };
    let shrink = if is_enhanced { glow::LINEAR_MIPMAP_LINEAR } else { glow::LINEAR_MIPMAP_NEAREST };
    // In software it costs several times the rest of the frame.
    let is_anisotropic = is_enhanced
        && !crate::is_software(gl)
        && gl.supported_extensions().iter().any(|name| name.ends_with("texture_filter_anisotropic"));
    // SAFETY: see the note on the `gl` module.
    unsafe {
        let sampler = gl.create_sampler()?;
        let settings = [(glow::TEXTURE_WRAP_S, wrap), (glow::TEXTURE_WRAP_T, wrap), (glow::TEXTURE_MIN_FILTER, shrink)];
        settings.into_iter().for_each(|(name, value)| gl.sampler_parameter_i32(sampler, name, value as i32));
        if is_anisotropic {
            gl.sampler_parameter_f32(sampler, glow::TEXTURE_MAX_ANISOTROPY, 8.0);
        }
        Ok(sampler)
    }
}

/// `images` are of one size, and there is at least one.
fn upload_images(gl: &glow::Context, images: &[Arc<Image>]) -> Result<glow::Texture, String> {
    let layers = Vec::from_iter(images.iter().map(|image| bytemuck::cast_slice(image.pixels())));
    let texture = upload(gl, images[0].size(), (glow::RGBA8, glow::UNSIGNED_BYTE), &layers)?;
    // SAFETY: see the note on the `gl` module.
    unsafe { gl.generate_mipmap(glow::TEXTURE_2D_ARRAY) };
    Ok(texture)
}

/// Each of `layers` has four channels of `kind` for each pixel of `size`. The texture is left bound.
fn upload(
    gl: &glow::Context,
    size: Size,
    (format, kind): (u32, u32),
    layers: &[&[u8]],
) -> Result<glow::Texture, String> {
    let (target, width, height, pixels) =
        (glow::TEXTURE_2D_ARRAY, size.width as i32, size.height as i32, layers.concat());
    let (count, pixels) = (layers.len() as i32, glow::PixelUnpackData::Slice(Some(&pixels)));
    // SAFETY: see the note on the `gl` module; both callers pass every pixel of `size`.
    unsafe {
        let texture = gl.create_texture()?;
        bind(gl, TEXTURE_UNIT, Some(texture), None);
        gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
        gl.tex_image_3d(target, 0, format as i32, width, height, count, 0, glow::RGBA, kind, pixels);
        gl.tex_parameter_i32(target, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
        gl.tex_parameter_i32(target, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
        Ok(texture)
    }
}

/// A row for each pose, in which a joint takes three texels: the rows of its matrix.
fn upload_poses(gl: &glow::Context, mesh: &Mesh) -> Result<Option<glow::Texture>, String> {
    let Some(count) = mesh.poses().moves.len().checked_div(mesh.poses().joints) else { return Ok(None) };
    let rows = |it: &glam::Affine3A| [0, 1, 2].map(|row| glam::Mat4::from(*it).row(row).to_array());
    let texels = Vec::from_iter(mesh.poses().moves.iter().flat_map(rows));
    let size = Size::new(3 * mesh.poses().joints as u32, count as u32);
    upload(gl, size, (glow::RGBA32F, glow::FLOAT), &[bytemuck::cast_slice(&texels)]).map(Some)
}

fn upload_mesh(gl: &glow::Context, mesh: &Arc<Mesh>) -> Result<MeshCopy, String> {
    // SAFETY: see the note on the `gl` module; the attributes lie inside `Vertex`.
    unsafe {
        let (vertex_array, buffers) = (gl.create_vertex_array()?, [gl.create_buffer()?, gl.create_buffer()?]);
        gl.bind_vertex_array(Some(vertex_array));
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffers[0]));
        gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(mesh.vertices()), glow::STATIC_DRAW);
        gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(buffers[1]));
        gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(mesh.triangles()), glow::STATIC_DRAW);
        for (location, (count, kind, is_fraction, offset)) in (0..).zip(OF_VERTEX) {
            gl.enable_vertex_attrib_array(location);
            gl.vertex_attrib_pointer_f32(location, count, kind, is_fraction, size_of::<Vertex>() as i32, offset as i32);
        }
        Ok(MeshCopy { original: Arc::downgrade(mesh), vertex_array, buffers, poses: upload_poses(gl, mesh)? })
    }
}
