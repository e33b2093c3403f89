//! Writes the sample's models, as any glTF viewer opens them.

use glam::{Mat4, Vec3};
use lanthorn_core::space::{Bounds, Finish, Vertex};
use serde_json::{Value, json};

use super::container::{BINARY_CHUNK, JSON_CHUNK, MAGIC};
use lanthorn_artwork::vale::{Joint, Motion};

const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const CLAMP_TO_EDGE: u32 = 33071;

/// A model that is to be written.
#[derive(Default)]
pub(crate) struct Draft<'a> {
    pub pieces: Vec<DraftPiece<'a>>,
    /// Each after its parent.
    pub joints: &'a [Joint],
    pub motions: &'a [Motion],
}

/// One mesh of one material.
pub(crate) struct DraftPiece<'a> {
    /// Of the mesh, its material and its picture.
    pub name: String,
    /// A PNG.
    pub picture: Option<&'a [u8]>,
    pub finish: Finish,
    pub is_two_sided: bool,
    pub is_clamped: bool,
    pub vertices: &'a [Vertex],
    pub triangles: &'a [[u32; 3]],
}

#[derive(Default)]
struct Writer {
    binary: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Writer {
    fn view(&mut self, bytes: &[u8]) -> usize {
        self.views.push(json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()}));
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    fn accessor(&mut self, bytes: &[u8], count: usize, kind: u32, shape: &str) -> usize {
        let view = self.view(bytes);
        self.accessors.push(json!({"bufferView": view, "count": count, "componentType": kind, "type": shape}));
        self.accessors.len() - 1
    }

    fn floats<const N: usize>(&mut self, items: impl Iterator<Item = [f32; N]>) -> usize {
        let bytes = Vec::from_iter(items.flatten().flat_map(f32::to_le_bytes));
        let shape = match N {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{N}"),
        };
        self.accessor(&bytes, bytes.len() / 4 / N, FLOAT, &shape)
    }

    fn bounded(&mut self, accessor: usize, min: &[f32], max: &[f32]) -> usize {
        (self.accessors[accessor]["min"], self.accessors[accessor]["max"]) = (json!(min), json!(max));
        accessor
    }

    fn mesh(&mut self, piece: &DraftPiece<'_>, number: usize, is_skinned: bool) -> Value {
        let (vertices, count) = (|| piece.vertices.iter(), piece.vertices.len());
        let Bounds { min, max } = Bounds::around(vertices().map(|it| it.position.into())).unwrap_or_default();
        let positions = self.floats(vertices().map(|it| it.position));
        let mut attributes = json!({
            "POSITION": self.bounded(positions, &min.to_array(), &max.to_array()),
            "NORMAL": self.floats(vertices().map(|it| it.normal)),
            "TEXCOORD_0": self.floats(vertices().map(|it| it.uv)),
        });
        if vertices().any(|it| it.color != lanthorn_core::color::Rgba::WHITE) {
            let linear = |it: &Vertex| {
                let [r, g, b, a] = [it.color.r, it.color.g, it.color.b, it.color.a].map(|it| f32::from(it) / 255.0);
                [r * r, g * g, b * b, a]
            };
            attributes["COLOR_0"] = self.floats(vertices().map(linear)).into();
        }
        if is_skinned {
            let joints = Vec::from_iter(vertices().flat_map(|it| it.joints));
            attributes["JOINTS_0"] = self.accessor(&joints, count, UNSIGNED_BYTE, "VEC4").into();
            attributes["WEIGHTS_0"] =
                self.floats(vertices().map(|it| it.weights.map(|it| f32::from(it) / 255.0))).into();
        }
        let order = Vec::from_iter(piece.triangles.as_flattened().iter().flat_map(|index| index.to_le_bytes()));
        let indices = self.accessor(&order, order.len() / 4, UNSIGNED_INT, "SCALAR");
        json!({"name": piece.name, "primitives": [{"attributes": attributes, "indices": indices, "material": number}]})
    }

    /// The joints are the first nodes.
    fn animation(&mut self, clip: &Motion, joints: &[Joint]) -> Value {
        let last = clip.keys.len() - 1;
        let times = self.floats((0..=last).map(|key| [clip.seconds * (key as f32 / last as f32)]));
        let input = self.bounded(times, &[0.0], &[clip.seconds]);
        let shifts = self.floats(clip.keys.iter().map(|(shift, _)| (joints[0].pivot + shift).to_array()));
        let mut outputs = vec![(0, "translation", shifts)];
        for joint in 0..joints.len() {
            outputs.push((joint, "rotation", self.floats(clip.keys.iter().map(|(_, turns)| turns[joint].to_array()))));
        }
        let channel = |(sampler, (node, path, _)): (usize, &(usize, &str, usize))| json!({"sampler": sampler, "target": {"node": node, "path": path}});
        json!({
            "name": clip.name,
            "samplers": Vec::from_iter(outputs.iter().map(|(_, _, output)| json!({"input": input, "output": output}))),
            "channels": Vec::from_iter(outputs.iter().enumerate().map(channel)),
        })
    }
}

fn joint_node(number: usize, joints: &[Joint]) -> Value {
    let Joint { name, parent, pivot } = &joints[number];
    let place = pivot - parent.map_or(Vec3::ZERO, |parent| joints[parent].pivot);
    let mut node = json!({"name": name, "translation": place.to_array()});
    let children = Vec::from_iter((0..joints.len()).filter(|child| joints[*child].parent == Some(number)));
    if !children.is_empty() {
        node["children"] = children.into();
    }
    node
}

fn material(piece: &DraftPiece<'_>, texture: Option<usize>) -> Value {
    let mode = match piece.finish {
        Finish::Solid => "OPAQUE",
        Finish::Cutout => "MASK",
        Finish::Clear | Finish::Water => "BLEND",
    };
    let mut surface = json!({"metallicFactor": 0});
    texture.into_iter().for_each(|index| surface["baseColorTexture"] = json!({"index": index}));
    json!({"name": piece.name, "alphaMode": mode, "doubleSided": piece.is_two_sided, "pbrMetallicRoughness": surface})
}

pub(crate) fn write(Draft { pieces, joints, motions }: &Draft<'_>) -> Vec<u8> {
    let (mut writer, is_skinned) = (Writer::default(), !joints.is_empty());
    let mut nodes = Vec::from_iter((0..joints.len()).map(|number| joint_node(number, joints)));
    let [mut meshes, mut materials, mut images, mut textures] = [const { Vec::new() }; 4];
    for (number, piece) in pieces.iter().enumerate() {
        meshes.push(writer.mesh(piece, number, is_skinned));
        materials.push(material(piece, piece.picture.map(|_| images.len())));
        if let Some(png) = piece.picture {
            textures.push(json!({"source": images.len(), "sampler": usize::from(piece.is_clamped)}));
            images.push(json!({"name": piece.name, "mimeType": "image/png", "bufferView": writer.view(png)}));
        }
        nodes.push(if is_skinned { json!({"mesh": number, "skin": 0}) } else { json!({"mesh": number}) });
    }
    let skins = Vec::from_iter(is_skinned.then(|| {
        let unbind = writer.floats(joints.iter().map(|it| Mat4::from_translation(-it.pivot).to_cols_array()));
        json!({"joints": Vec::from_iter(0..joints.len()), "inverseBindMatrices": unbind})
    }));
    let animations = Vec::from_iter(motions.iter().map(|clip| writer.animation(clip, joints)));
    let roots = Vec::from_iter((0..nodes.len()).filter(|node| joints.get(*node).is_none_or(|it| it.parent.is_none())));
    let mut root = json!({
        "asset": {"version": "2.0", "generator": "Lanthorn"},
        "scene": 0, "scenes": [{"nodes": roots}], "nodes": nodes, "meshes": meshes, "skins": skins,
        "materials": materials, "images": images, "textures": textures, "animations": animations,
        "samplers": [{}, {"wrapS": CLAMP_TO_EDGE, "wrapT": CLAMP_TO_EDGE}],
        "accessors": writer.accessors, "bufferViews": writer.views, "buffers": [{"byteLength": writer.binary.len()}],
    });
    // glTF forbids empty lists.
    root.as_object_mut().into_iter().for_each(|root| root.retain(|_, value| *value != json!([])));
    contain(&root, &writer.binary)
}

/// The file of a description and its buffer, whose length is a multiple of 4.
pub(crate) fn contain(root: &Value, binary: &[u8]) -> Vec<u8> {
    let mut text = root.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let [version, whole, text_length, length] =
        [2, 28 + text.len() + binary.len(), text.len(), binary.len()].map(|it| (it as u32).to_le_bytes());
    [MAGIC, &version[..], &whole, &text_length, JSON_CHUNK, &text, &length, BINARY_CHUNK, binary].concat()
}
