//! The triangles of every node, put in place.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine3A, Mat4, Vec3, Vec4};
use gltf_json::material::AlphaMode;
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::texture::WrappingMode;
use gltf_json::validation::Checked::Valid;
use gltf_json::{Material, Node};
use lanthorn_core::color::Rgba;
use lanthorn_core::problem::Problem;
use lanthorn_core::space::{Finish, Vertex};

use super::container::Container;
use super::motion::{Joint, Nodes};
use super::{Model, Surface};

/// Nodes can repeat a mesh without end, so the file's size is no bound.
const MOST_VERTICES: usize = 4 << 20;
const MOST_TRIANGLES: usize = 8 << 20;
const MOST_SURFACES: usize = 4096;
const MOST_JOINTS: usize = 256;

struct Gatherer<'a> {
    file: &'a Container<'a>,
    model: Model,
    triangles: usize,
    joints: Vec<Joint>,
    /// By the index of their image.
    pictures: BTreeMap<usize, Arc<[u8]>>,
}

/// Where a node's vertices go, and which of the model's joints its own are.
struct Placing {
    rest_from_mesh: Affine3A,
    joints: Vec<u8>,
}

pub(super) fn gather(file: &Container<'_>, nodes: &Nodes, problems: &mut Vec<Problem>) -> (Model, Vec<Joint>) {
    let mut all =
        Gatherer { file, model: Model::default(), triangles: 0, joints: Vec::new(), pictures: BTreeMap::new() };
    let rest = nodes.at_rest();
    let shown = nodes.order.iter().filter_map(|&number| Some((number, file.root.nodes[number].mesh?)));
    for (attempt, (number, index)) in shown.enumerate() {
        let node = &file.root.nodes[number];
        let added = file.get(index, "mesh").and_then(|mesh| {
            let (placing, name) = (all.place(number, node, &rest)?, mesh.name.as_ref().or(node.name.as_ref()));
            mesh.primitives.iter().try_for_each(|it| all.add(it, name.map_or("", String::as_str), &placing))
        });
        problems
            .extend(added.err().map(|cause| Problem::error(format!("mesh {} is left out: {cause}", index.value()))));
        if attempt == MOST_SURFACES || problems.len() == 20 {
            problems.push(Problem::error("the meshes after these are left out"));
            break;
        }
    }
    (all.model, all.joints)
}

impl Gatherer<'_> {
    /// A node that has no skin is moved as if it had a skin of one joint.
    fn place(&mut self, number: usize, node: &Node, rest: &[Affine3A]) -> Result<Placing, String> {
        let mut bound = vec![(number, Affine3A::IDENTITY)];
        if let Some(skin) = node.skin.map(|index| self.file.get(index, "skin")).transpose()? {
            let matrices = skin.inverse_bind_matrices.map(|index| self.file.items(index, [0.0; 16])).transpose()?;
            let matrices = matrices.iter().flatten().map(|it| Affine3A::from_mat4(Mat4::from_cols_array(it)));
            bound = skin
                .joints
                .iter()
                .map(|it| it.value())
                .zip(matrices.chain(std::iter::repeat(Affine3A::IDENTITY)))
                .collect();
        }
        let Some((first, unbind)) = bound.first().filter(|_| bound.iter().all(|(node, _)| *node < rest.len())) else {
            return Err("its skin has no joints, or names a node that is not there".into());
        };
        let rest_from_mesh = rest[*first] * *unbind;
        let mesh_from_rest =
            Some(rest_from_mesh.inverse()).filter(Affine3A::is_finite).ok_or("it is scaled to nothing")?;
        let mut joints = Vec::new();
        for (node, unbind) in bound.into_iter().filter(|_| !self.file.root.animations.is_empty()) {
            let joint = Joint { node, node_from_rest: unbind * mesh_from_rest };
            let place = self.joints.iter().position(|known| *known == joint).unwrap_or(self.joints.len());
            joints.push(u8::try_from(place).map_err(|_| format!("there are more than {MOST_JOINTS} joints"))?);
            self.joints.extend((place == self.joints.len()).then_some(joint));
        }
        Ok(Placing { rest_from_mesh, joints })
    }

    fn add(&mut self, primitive: &Primitive, mesh: &str, placing: &Placing) -> Result<(), String> {
        let Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)) = primitive.mode else {
            return Ok(());
        };
        let material = primitive.material.map(|index| self.file.get(index, "material")).transpose()?;
        let mut vertices = self.vertices(primitive, material, placing)?;
        let mut triangles = self.triangles_of(primitive, mode, vertices.len())?;
        let first = self.model.vertices.len();
        self.triangles += triangles.len();
        if first + vertices.len() > MOST_VERTICES
            || self.triangles > MOST_TRIANGLES
            || self.model.surfaces.len() == MOST_SURFACES
        {
            return Err(format!(
                "the limits are {MOST_VERTICES} vertices, {MOST_TRIANGLES} triangles and {MOST_SURFACES} primitives"
            ));
        }
        if placing.rest_from_mesh.matrix3.determinant() < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        if !primitive.attributes.contains_key(&Valid(Semantic::Normals)) {
            add_normals(&mut vertices, &triangles);
        }
        triangles.as_flattened_mut().iter_mut().for_each(|index| *index += first as u32);
        let surface = Surface { vertices: first..first + vertices.len(), triangles, ..self.surface(material, mesh)? };
        self.model.vertices.append(&mut vertices);
        self.model.surfaces.extend((!surface.triangles.is_empty()).then_some(surface));
        Ok(())
    }

    fn vertices(
        &self,
        primitive: &Primitive,
        material: Option<&Material>,
        placing: &Placing,
    ) -> Result<Vec<Vertex>, String> {
        let read = |semantic, blank: [f32; 4]| {
            let items = primitive.attributes.get(&Valid(semantic)).map(|index| self.file.items(*index, blank));
            items
                .transpose()
                .map(|items| items.into_iter().flatten().map(Vec4::from).chain(std::iter::repeat(blank.into())))
        };
        let positions = self
            .file
            .items(*primitive.attributes.get(&Valid(Semantic::Positions)).ok_or("it has no positions")?, [0.0; 3])?;
        let set =
            material.and_then(|it| it.pbr_metallic_roughness.base_color_texture.as_ref()).map_or(0, |it| it.tex_coord);
        let (normals, uvs) = (read(Semantic::Normals, [0.0; 4])?, read(Semantic::TexCoords(set), [0.0; 4])?);
        let skin = read(Semantic::Joints(0), [0.0; 4])?.zip(read(Semantic::Weights(0), [1.0, 0.0, 0.0, 0.0])?);
        let base = material.map_or(Vec4::ONE, |it| it.pbr_metallic_roughness.base_color_factor.0.into());
        let colors = read(Semantic::Colors(0), [1.0; 4])?.map(|color| shown(color * base));
        let (rest, turn) = (placing.rest_from_mesh, placing.rest_from_mesh.matrix3.inverse().transpose());
        let all = positions.into_iter().zip(normals).zip(uvs).zip(colors).zip(skin);
        let vertices = Vec::from_iter(all.map(|((((position, normal), uv), color), (joints, weights))| {
            let normal = turn.mul_vec3(normal.truncate()).normalize_or(Vec3::Y);
            let (joints, weights) = heaviest_first(joints, weights, &placing.joints);
            Vertex {
                color,
                joints,
                weights,
                ..Vertex::new(rest.transform_point3(position.into()), normal, [uv.x, uv.y])
            }
        }));
        match vertices.iter().flat_map(|it| it.position).all(|metres| metres.abs() < 1e7) {
            true => Ok(vertices),
            false => Err("it lies absurdly far away".into()),
        }
    }

    fn triangles_of(&self, primitive: &Primitive, mode: Mode, vertices: usize) -> Result<Vec<[u32; 3]>, String> {
        let order = match primitive.indices {
            Some(index) => self.file.items(index, [0.0])?.into_iter().map(|[index]| index as u32).collect(),
            None => Vec::from_iter(0..vertices as u32),
        };
        if let Some(index) = order.iter().find(|index| **index as usize >= vertices) {
            return Err(format!("a triangle names vertex {index}, and there are {vertices}"));
        }
        let runs = order.windows(3);
        Ok(match mode {
            Mode::TriangleStrip => runs.enumerate().map(|(n, it)| [it[0], it[1 + n % 2], it[2 - n % 2]]).collect(),
            Mode::TriangleFan => runs.map(|it| [order[0], it[1], it[2]]).collect(),
            _ => order.as_chunks().0.to_vec(),
        })
    }

    /// All of a surface but its triangles.
    fn surface(&mut self, material: Option<&Material>, mesh: &str) -> Result<Surface, String> {
        let file = self.file;
        let texture = material.and_then(|it| it.pbr_metallic_roughness.base_color_texture.as_ref());
        let texture = texture.map(|it| file.get(it.index, "texture")).transpose()?;
        let image = texture.map(|it| file.get(it.source, "image")).transpose()?;
        let mut picture = None;
        if let Some((texture, view)) = texture.zip(image.and_then(|it| it.buffer_view)) {
            let bytes = file.view(view)?;
            picture = Some(Arc::clone(self.pictures.entry(texture.source.value()).or_insert_with(|| bytes.into())));
        }
        let named = image.and_then(|it| it.uri.as_ref().filter(|uri| !uri.starts_with("data:")).or(it.name.as_ref()));
        let name = named.map_or(mesh, |path| path.rsplit(['/', '\\']).next().unwrap_or(path));
        let names = [Some(mesh), material.and_then(|it| it.name.as_deref())];
        let finish = match material.map(|it| it.alpha_mode) {
            _ if names.into_iter().flatten().any(|name| name.to_lowercase().starts_with("water")) => Finish::Water,
            Some(Valid(AlphaMode::Mask)) => Finish::Cutout,
            Some(Valid(AlphaMode::Blend)) => Finish::Clear,
            _ => Finish::Solid,
        };
        let sampler = texture.and_then(|it| file.root.get(it.sampler?));
        Ok(Surface {
            mesh: mesh.to_owned(),
            texture_name: name.rsplit_once('.').map_or(name, |(stem, _)| stem).replace("%20", " ").to_lowercase(),
            picture,
            wants_picture: image.is_some(),
            finish,
            is_two_sided: material.is_some_and(|it| it.double_sided),
            is_clamped: sampler.is_some_and(|it| it.wrap_s == Valid(WrappingMode::ClampToEdge)),
            vertices: 0..0,
            triangles: Vec::new(),
        })
    }
}

/// glTF's colours are linear. The painter takes the square of what it is given.
fn shown(linear: Vec4) -> Rgba {
    let [r, g, b, a] =
        [linear.x.sqrt(), linear.y.sqrt(), linear.z.sqrt(), linear.w].map(|it| (it * 255.0).round() as u8);
    Rgba::new(r, g, b, a)
}

/// The painter stops at the first weight that is 0.
fn heaviest_first(joints: Vec4, weights: Vec4, in_model: &[u8]) -> ([u8; 4], [u8; 4]) {
    let pair = |n: usize| (in_model.get(joints[n] as usize).copied().unwrap_or(0), (weights[n] * 255.0).round() as u8);
    let mut pairs: [_; 4] = std::array::from_fn(pair);
    pairs.sort_by_key(|(_, weight)| u8::MAX - weight);
    pairs[0].1 = pairs[0].1.max(1);
    (pairs.map(|(joint, _)| joint), pairs.map(|(_, weight)| weight))
}

fn add_normals(vertices: &mut [Vertex], triangles: &[[u32; 3]]) {
    let mut sums = vec![Vec3::ZERO; vertices.len()];
    for triangle in triangles {
        let [a, b, c] = triangle.map(|index| Vec3::from(vertices[index as usize].position));
        triangle.iter().for_each(|index| sums[*index as usize] += (b - a).cross(c - a));
    }
    vertices.iter_mut().zip(sums).for_each(|(vertex, sum)| vertex.normal = sum.normalize_or(Vec3::Y).into());
}
