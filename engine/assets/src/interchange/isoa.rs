//! `.isoa`: named animations of raw RGBA frames, which need no image codec. `docs/isoa.md` gives the layout.

use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::problem::{Place, Problem};
use lanthorn_core::sprite::Frame;
use serde::{Deserialize, Serialize};

use crate::art::{self, Animation, Art, ArtFrame};
use crate::store::{Bytes, PackFormat};

const MAGIC: &[u8; 4] = b"ISOA";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 12;

/// As a layer, each animation repaints the asset or the frame that it is named after.
pub(crate) const LAYER: PackFormat = PackFormat { extension: ".isoa", unpack };

#[derive(Serialize, Deserialize)]
struct Manifest {
    #[serde(alias = "Animations")]
    animations: Vec<Sequence>,
}

#[derive(Serialize, Deserialize)]
struct Sequence {
    #[serde(alias = "Name")]
    name: String,
    #[serde(default, alias = "Fps")]
    fps: f64,
    #[serde(alias = "Frames")]
    frames: Vec<Row>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Row {
    #[serde(alias = "Offset")]
    offset: usize,
    #[serde(alias = "Length")]
    length: usize,
    #[serde(alias = "Width")]
    width: u32,
    #[serde(alias = "Height")]
    height: u32,
    #[serde(alias = "AnchorX")]
    anchor_x: i32,
    #[serde(alias = "AnchorY")]
    anchor_y: i32,
    /// Our addition: where the frame lay on its canvas, so that it can go back into a format that has one.
    #[serde(default, skip_serializing_if = "is_zero")]
    left: i32,
    #[serde(default, skip_serializing_if = "is_zero")]
    top: i32,
}

fn is_zero(value: &i32) -> bool {
    *value == 0
}

fn limits() -> String {
    format!("the limit of {} frames and {} pixels", art::FRAME_LIMIT, art::PIXEL_LIMIT)
}

/// A pack in which each of `sprites` is one animation of all its frames.
pub fn encode<'a>(sprites: impl IntoIterator<Item = (&'a str, &'a Art)>) -> Result<Vec<u8>, Problem> {
    let (mut animations, mut blob, mut count) = (Vec::new(), Vec::new(), 0);
    for (name, art) in sprites {
        let row = |frame: &ArtFrame| {
            let (offset, Size { width, height }, corner) = (blob.len(), frame.frame.size(), frame.bounds().corner());
            blob.extend_from_slice(bytemuck::cast_slice(frame.image().pixels()));
            let (length, Rect { left, top, .. }) = (blob.len() - offset, frame.rect);
            Row { offset, length, width, height, anchor_x: -corner.x, anchor_y: -corner.y, left, top }
        };
        let frames = art.frames.iter().map(row).collect();
        let interval_ms = art.animations.first().map_or(Animation::USUAL_INTERVAL_MS, |first| first.interval_ms);
        animations.push(Sequence { name: name.to_owned(), fps: (1e3 / f64::from(interval_ms.max(1))).round(), frames });
        count += art.frames.len().max(1);
        if blob.len() > 4 * art::PIXEL_LIMIT || count > art::FRAME_LIMIT {
            return Err(Problem::error(format!("{name} takes the pack past {}", limits())));
        }
    }
    let manifest = serde_json::to_vec(&Manifest { animations }).map_err(Problem::error)?;
    Ok([MAGIC, &VERSION.to_le_bytes()[..], &(manifest.len() as u32).to_le_bytes(), &manifest, &blob].concat())
}

/// Each animation of a pack, with its name.
pub fn sprites(bytes: &[u8]) -> Result<Vec<(String, Art)>, Problem> {
    let error_at = |offset: usize, cause: String| Problem::error(cause).at(Place::Offset(offset as u64));
    if !bytes.starts_with(&MAGIC[..bytes.len().min(MAGIC.len())]) {
        return Err(error_at(0, "not an .isoa pack: its magic number is not ISOA".into()));
    }
    let truncated = |what: &str| error_at(bytes.len(), format!("truncated: the file ends inside {what}"));
    let (header, rest) = bytes.split_at_checked(HEADER_BYTES).ok_or_else(|| truncated("the header"))?;
    let [version, length] = [1, 2].map(|word| u32::from_le_bytes(header.as_chunks().0[word]));
    if version != VERSION {
        return Err(error_at(4, format!("the pack has version {version}, and only version {VERSION} is read")));
    }
    let (manifest, blob) = rest.split_at_checked(length as usize).ok_or_else(|| truncated("the manifest"))?;
    let manifest: Manifest = serde_json::from_str(&encoding_rs::UTF_8.decode(manifest).0)
        .map_err(|error| error_at(HEADER_BYTES, format!("the manifest is not valid: {error}")))?;

    // Frames may share bytes, so the size of the file is no bound.
    let rows = || manifest.animations.iter().flat_map(|sequence| &sequence.frames);
    let pixels = rows().map(|row| Size::new(row.width, row.height).area()).fold(0, usize::saturating_add);
    if pixels > art::PIXEL_LIMIT || rows().count().max(manifest.animations.len()) > art::FRAME_LIMIT {
        return Err(error_at(HEADER_BYTES, format!("the pack is beyond {}", limits())));
    }

    let mut sprites = Vec::new();
    for Sequence { name, fps, frames } in manifest.animations {
        let frame = |(number, row): (usize, Row)| {
            let (size, what) = (Size::new(row.width, row.height), format!("frame {number} of `{name}`"));
            art::check_coordinates([row.anchor_x, row.anchor_y, row.left, row.top].into_iter())?;
            if row.length != 4 * size.area() {
                return Err(error_at(HEADER_BYTES, format!("{what} is {size}, which is not {} bytes", row.length)));
            }
            let data =
                blob.get(row.offset..).and_then(|rest| rest.get(..row.length)).ok_or_else(|| truncated(&what))?;
            let (corner, size) = (Point::new(row.left, row.top), if data.is_empty() { Size::default() } else { size });
            let picture = ArtFrame::new(Frame::true_color(size, bytemuck::cast_slice(data).to_vec()));
            let anchor = Some(corner + Point::new(row.anchor_x, row.anchor_y));
            Ok(ArtFrame { rect: Rect::at(corner, size), anchor, ..picture })
        };
        let frames = frames.into_iter().enumerate().map(frame).collect::<Result<Vec<_>, _>>()?;
        let interval_ms = if fps > 0.0 { (1e3 / fps).round() as u32 } else { 0 };
        sprites.push((name, Art { animations: vec![Animation::of_all(frames.len(), interval_ms)], ..Art::of(frames) }));
    }
    Ok(sprites)
}

/// The whole pack as one piece of art.
pub(super) fn decode(bytes: &[u8]) -> Result<Art, Problem> {
    let mut all = Art::default();
    for (name, art) in sprites(bytes)? {
        let frames = Vec::from_iter(all.frames.len()..all.frames.len() + art.frames.len());
        all.animations.push(Animation { name, frames, interval_ms: art.animations[0].interval_ms });
        all.frames.extend(art.frames);
    }
    Ok(all)
}

fn unpack(bytes: &[u8]) -> Result<Vec<(String, Bytes)>, Problem> {
    let file = |(name, art): (String, Art)| Ok((format!("{name}.isoa"), encode([(name.as_str(), &art)])?.into()));
    sprites(bytes)?.into_iter().map(file).collect()
}
