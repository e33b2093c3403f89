//! The files of a converted Camelot world.

use camelot::formats::mask::Mask;
use camelot::formats::zones::Zones;
use camelot::formats::{figures, fixtures, glb};
use lanthorn_core::geometry::Size;

use crate::Target;
use crate::seeds::Specimen;

/// A model's JSON, a zero, and its buffer. The container is made here, or no change of length would get past it.
pub struct Models;

impl Target for Models {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        let taken_apart = |model: Vec<u8>| {
            let length = u32::from_le_bytes(model[12..16].try_into().unwrap()) as usize;
            [&model[20..20 + length], &[0], &model[28 + length..]].concat()
        };
        file.if_like(glb::EXTENSION, "glTF").into_iter().map(taken_apart).collect()
    }

    fn feed(&self, input: &[u8]) {
        let (json, buffer) = input.split_at(input.iter().position(|byte| *byte == 0).unwrap_or(input.len()));
        let counted = |length: usize| (length as u32).to_le_bytes();
        let buffer = buffer.get(1..).unwrap_or_default();
        let chunks = [&counted(json.len()), &b"JSON"[..], json, &counted(buffer.len()), b"BIN\0", buffer].concat();
        let made = [&b"glTF"[..], &counted(2), &counted(12 + chunks.len()), &chunks].concat();
        _ = glb::read(&[b"glTF\x02\0\0\0", input].concat());
        let Ok(model) = glb::read(&made).map(|read| read.value) else { return };
        for surface in &model.surfaces {
            assert!(model.vertices.get(surface.vertices.clone()).is_some(), "a surface lies outside the vertices");
            assert!(surface.triangles.as_flattened().iter().all(|corner| (*corner as usize) < model.vertices.len()));
        }
        model.clips.iter().for_each(|clip| _ = clip.pose_at(0.5));
    }
}

pub struct Masks;

impl Target for Masks {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        let small = |_| Mask::new(Size::new(5, 3), vec![7, 7, 7, 200, 0, 1]).write().unwrap();
        file.if_like(".pcx", "").into_iter().map(small).collect()
    }

    fn feed(&self, input: &[u8]) {
        let Ok(mask) = Mask::read(input) else { return };
        mask.blended([0.99, 0.5].into());
        assert!(Mask::read(&mask.write().unwrap()).unwrap().values() == mask.values());
    }
}

/// A CSV file, which is read as each of the lists.
pub struct Lists;

impl Target for Lists {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        let is_list = [fixtures::FILE, figures::FILE, camelot::formats::zones::FILE].contains(&&*file.name());
        let head = || String::from_iter(String::from_utf8_lossy(&file.bytes).split_inclusive('\n').take(4));
        let spellings = |text: String| [text.replace(',', ";").replace('.', ","), text.replace(',', "\t"), text];
        is_list.then(head).into_iter().flat_map(spellings).map(Vec::from).collect()
    }

    fn feed(&self, input: &[u8]) {
        _ = (figures::read(input), Zones::read(input));
        for listed in fixtures::read(input).map(|read| read.value).unwrap_or_default().iter().take(2) {
            _ = (
                fixtures::with_changed(input, listed.line, &listed.fixture),
                fixtures::with_added(input, &listed.fixture),
            );
            _ = fixtures::sheet(input).map(|sheet| (sheet.with_copy(listed.line), sheet.without(listed.line)));
        }
    }
}
