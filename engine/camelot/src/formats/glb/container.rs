//! The chunks of a file, and its buffers read with every bound checked.

use gltf_json::accessor::{ComponentType, GenericComponentType};
use gltf_json::root::Get;
use gltf_json::validation::Checked;
use gltf_json::{Accessor, Index, Root, buffer};
use lanthorn_core::problem::{Place, Problem};

pub(super) const MAGIC: &[u8; 4] = b"glTF";
pub(super) const JSON_CHUNK: &[u8; 4] = b"JSON";
pub(super) const BINARY_CHUNK: &[u8; 4] = b"BIN\0";
const HEADER_BYTES: usize = 12;
const JSON_LIMIT: usize = 16 << 20;
/// A file may insist on these, and still reads well enough without them.
const HARMLESS_EXTENSIONS: [&str; 4] =
    ["KHR_materials_", "KHR_lights_", "KHR_mesh_quantization", "KHR_texture_transform"];

pub(super) struct Container<'a> {
    pub root: Root,
    binary: &'a [u8],
}

impl<'a> Container<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Problem> {
        let fail = |offset: usize, cause: &str| Problem::error(cause).at(Place::Offset(offset as u64));
        if !bytes.starts_with(MAGIC) {
            return Err(fail(0, "is not binary glTF, which begins with `glTF`"));
        }
        if bytes.get(4..8).is_some_and(|version| version != [2, 0, 0, 0]) {
            return Err(fail(4, "is not glTF 2.0"));
        }
        let chunk = |at: usize, kind: &[u8; 4]| {
            let (length, rest) = bytes.get(at..)?.split_first_chunk()?;
            rest.strip_prefix(kind)?.get(..u32::from_le_bytes(*length) as usize)
        };
        let json =
            chunk(HEADER_BYTES, JSON_CHUNK).ok_or_else(|| fail(HEADER_BYTES, "its JSON is missing or cut short"))?;
        if json.len() > JSON_LIMIT {
            return Err(fail(HEADER_BYTES, &format!("its JSON is larger than the limit of {JSON_LIMIT} bytes")));
        }
        let text = &json[..json.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1)];
        let root =
            Root::from_slice(text).map_err(|error| fail(HEADER_BYTES + 8, &format!("its JSON is wrong: {error}")))?;
        let is_harmless = |name: &String| HARMLESS_EXTENSIONS.iter().any(|known| name.starts_with(known));
        if let Some(name) = root.extensions_required.iter().find(|name| !is_harmless(name)) {
            return Err(Problem::error(format!("needs {name}, which is not read; export it without that")));
        }
        let after = HEADER_BYTES + 8 + json.len();
        let binary = chunk(after, BINARY_CHUNK).or(root.buffers.iter().all(|it| it.uri.is_some()).then_some(&[]));
        Ok(Self { binary: binary.ok_or_else(|| fail(after, "its binary part is missing or cut short"))?, root })
    }

    pub(super) fn get<T>(&self, index: Index<T>, what: &str) -> Result<&T, String>
    where
        Root: Get<T>,
    {
        self.root.get(index).ok_or_else(|| format!("there is no {what} {}", index.value()))
    }

    pub(super) fn view(&self, index: Index<buffer::View>) -> Result<&'a [u8], String> {
        let view = self.get(index, "buffer view")?;
        if self.get(view.buffer, "buffer")?.uri.is_some() {
            return Err("its data is outside the file; export it as one .glb".into());
        }
        let rest = self.binary.get(view.byte_offset.map_or(0, |it| it.0) as usize..);
        let bytes = rest.and_then(|rest| rest.get(..view.byte_length.0 as usize));
        bytes.ok_or_else(|| format!("buffer view {} reaches beyond the end of the file", index.value()))
    }

    /// The items of an accessor. Each has the components that the file gives it, and the rest of `blank`.
    pub(super) fn items<const N: usize>(
        &self,
        index: Index<Accessor>,
        blank: [f32; N],
    ) -> Result<Vec<[f32; N]>, String> {
        let (accessor, fault) =
            (self.get(index, "accessor")?, |what: &str| format!("accessor {} {what}", index.value()));
        let (Checked::Valid(GenericComponentType(kind)), Checked::Valid(shape), Some(view), None) =
            (accessor.component_type, accessor.type_, accessor.buffer_view, &accessor.sparse)
        else {
            return Err(fault("is sparse, or of a type that glTF does not have"));
        };
        let width = kind.size() * shape.multiplicity();
        let stride = self.get(view, "buffer view")?.byte_stride.map_or(width, |it| it.0.max(width));
        let bytes = self.view(view)?.get(accessor.byte_offset.map_or(0, |it| it.0) as usize..).unwrap_or_default();
        let room = bytes.len().checked_sub(width).map_or(0, |spare| spare / stride + 1);
        if accessor.count.0 > room as u64 {
            return Err(fault(&format!("has {} items, where its buffer view holds {room}", accessor.count.0)));
        }
        let item = |bytes: &[u8]| {
            let mut item = blank;
            let components = bytes[..width].chunks(kind.size()).map(|it| component(kind, it, accessor.normalized));
            item.iter_mut().zip(components).for_each(|(slot, component)| *slot = component);
            item
        };
        let items = Vec::from_iter(bytes.chunks(stride).take(accessor.count.0 as usize).map(item));
        match items.as_flattened().iter().all(|number| number.abs() < 1e10) {
            true => Ok(items),
            false => Err(fault("has a value that is no number, or is absurdly large")),
        }
    }
}

fn component(kind: ComponentType, bytes: &[u8], is_fraction: bool) -> f32 {
    let (number, most) = match (kind, bytes) {
        (ComponentType::F32, &[a, b, c, d]) => return f32::from_le_bytes([a, b, c, d]),
        (ComponentType::U32, &[a, b, c, d]) => return u32::from_le_bytes([a, b, c, d]) as f32,
        (ComponentType::U16, &[a, b]) => (u16::from_le_bytes([a, b]).into(), 65535.0),
        (ComponentType::I16, &[a, b]) => (i16::from_le_bytes([a, b]).into(), 32767.0),
        (ComponentType::I8, &[a]) => ((a as i8).into(), 127.0),
        _ => (f32::from(bytes[0]), 255.0),
    };
    if is_fraction { number / most } else { number }
}
