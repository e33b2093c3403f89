//! Aseprite's own files: the visible layers flattened, with tags as animations.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::binary::raw_file::parse_raw_file;
use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::Size;
use lanthorn_core::problem::Problem;

use super::film;
use crate::art::{Animation, Art, check_size};

const HEADER_BYTES: usize = 128;
const CEL_LIMIT: usize = 1 << 20;
const MAGIC: [u8; 2] = [0xe0, 0xa5];

pub(super) fn decode(bytes: &[u8]) -> Result<Art, Problem> {
    let Some(&[a, b, c, d, ..]) = bytes.get(..HEADER_BYTES).filter(|header| header[4..6] == MAGIC) else {
        return Err(Problem::error("not an Aseprite file"));
    };
    let length = u32::from_le_bytes([a, b, c, d]) as usize;
    if bytes.len() < length {
        return Err(Problem::error(format!("the file ends after {} of its {length} bytes", bytes.len())));
    }
    // A file that is being saved must never take the program down, even by a fault that `is_sound` does not know.
    let flattened = std::panic::catch_unwind(|| is_sound(bytes).then(|| flatten(bytes)));
    flattened.ok().flatten().unwrap_or_else(|| Err(damaged()))
}

/// The loader panics on a cel with no layer and on a blend mode that it does not know, and keeps a slot for each
/// layer in each frame.
fn is_sound(bytes: &[u8]) -> bool {
    let Ok(file) = parse_raw_file(bytes) else { return false };
    let chunks = || file.frames.iter().flat_map(|frame| &frame.chunks);
    let layers = chunks().filter(|chunk| matches!(chunk, Chunk::Layer(_))).count();
    let is_sound = |chunk: &Chunk<'_>| match chunk {
        Chunk::Layer(layer) => !matches!(layer.blend_mode, BlendMode::Unknown(_)),
        Chunk::Cel(cel) => usize::from(cel.layer_index) < layers,
        _ => true,
    };
    layers * file.frames.len() <= CEL_LIMIT && chunks().all(is_sound)
}

/// The loader's own messages are dumps of bytes.
fn damaged() -> Problem {
    Problem::error("a damaged Aseprite file, or one with a tilemap layer")
}

fn flatten(bytes: &[u8]) -> Result<Art, Problem> {
    let mut file = AsepriteFile::load(bytes).map_err(|_| damaged())?;
    let size = Size::new(file.size().0.into(), file.size().1.into());
    check_size(size, file.frames.len())?;
    for (index, image) in file.images.iter().enumerate() {
        let size = Size::new(image.width.into(), image.height.into());
        check_size(size, 1)?;
        file.load_image(index, &mut vec![0; 4 * size.area()]).map_err(|_| damaged())?;
    }

    let (visible, mut frames) = (visible_layers(&file), Vec::new());
    for number in 0..file.frames.len() {
        // The loader applies a layer's opacity, but not a cel's.
        let cels = file.file.layers.iter().zip(&file.file.frames[number].cels);
        for (layer, (stored, cel)) in file.layers.iter_mut().zip(cels) {
            let cel_opacity = cel.as_ref().map_or(0, |cel| cel.opacity);
            layer.opacity = (u16::from(stored.opacity) * u16::from(cel_opacity) / 255) as u8;
        }
        let mut colors = vec![Rgba::CLEAR; size.area()];
        file.render_frame(number, bytemuck::cast_slice_mut(&mut colors), &visible).map_err(|_| damaged())?;
        frames.push(colors);
    }

    let interval_at = |number: usize| file.frames.get(number).map_or(0, |frame| frame.duration.into());
    let mut art = film(size, frames, interval_at(0));
    art.animations.extend(file.tags.iter().map(|tag| {
        let mut frames = Vec::from_iter(tag.range.clone().map(usize::from).take_while(|&n| n < file.frames.len()));
        if matches!(tag.direction, AnimationDirection::Reverse | AnimationDirection::PingPongReverse) {
            frames.reverse();
        }
        Animation { name: tag.name.clone(), frames, interval_ms: interval_at(usize::from(*tag.range.start())) }
    }));
    Ok(art)
}

/// A layer shows only if every group around it does.
fn visible_layers(file: &AsepriteFile<'_>) -> LayerSelection {
    let mut groups: Vec<bool> = Vec::new();
    let shown = file.layers.iter().zip(&file.file.layers).map(|(layer, stored)| {
        groups.truncate(stored.child_level.into());
        groups.push(layer.visible);
        groups.iter().all(|&is_visible| is_visible)
    });
    LayerSelection::Mask(shown.collect())
}
