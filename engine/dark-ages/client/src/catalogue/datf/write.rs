//! A project's changes as packs, one for each type.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Write as _};
use std::sync::Arc;

use lanthorn_assets::art::ArtFrame;
use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::{self, Catalogue as _, Change, Document, Formats as _, Key, Shipment};
use lanthorn_assets::png;
use lanthorn_core::color::Rgba;
use lanthorn_core::problem::Problem;
use serde_json::json;
use zip::write::SimpleFileOptions;

use super::{MANIFEST, Manifest, SCHEMA_VERSION, names};
use crate::art::{Animations, Surface, Tile};
use crate::catalogue::meaning::Meaning;
use crate::catalogue::{DarkAgesCatalogue, Original};

/// The colours that Brigid replaces in an item that is listed as dyeable.
const DYE_COLORS: [u32; 6] = [0xb393c7, 0x9b7bb7, 0x8f5ba3, 0x7f3b93, 0x47235f, 0x37005b];

type Entries = BTreeMap<String, Vec<u8>>;

pub(in crate::catalogue) fn ship(assets: &Assets, name: &str) -> Result<Shipment, Problem> {
    let (mut shipment, mut packs) = (Shipment::default(), BTreeMap::<&str, Entries>::new());
    let mut dyeable = Vec::new();
    let changes = catalogue::changes(&assets.store());
    for change in changes {
        let mut leave_out = |subject: &str, cause: &str| shipment.left_out.push(Problem::warning(cause).about(subject));
        if change.is_removed {
            leave_out(&change.path, "a pack cannot remove an asset");
            continue;
        }
        let whole = Key::new(&change.path);
        if let Some((content_type, entry)) = names::entry_of(&whole) {
            packs.entry(content_type).or_default().insert(entry, assets.store().read(&change.path)?.to_vec());
            continue;
        }
        let has_frames = DarkAgesCatalogue.can_repaint(&change.path);
        if !has_frames || names::entry_of(&Key { frame: Some(0), ..whole.clone() }).is_none() {
            leave_out(&change.path, "no type of .datf pack that Lanthorn writes holds this");
            continue;
        }
        for (number, frame) in changed_frames(assets, &change) {
            let key = Key { frame: Some(number), ..whole.clone() };
            match names::entry_of(&key) {
                None => leave_out(&key.to_string(), "a pack holds only the first frame of this"),
                Some(_) if frame.rect.is_empty() => leave_out(&key.to_string(), "a pack cannot hold an empty frame"),
                Some(_) if is_animated_tile(assets, &key) => {
                    leave_out(&key.to_string(), "Brigid ignores packs for tiles that animate or cycle their colours");
                }
                Some((content_type, entry)) => {
                    packs.entry(content_type).or_default().insert(entry, png::encode(&frame)?);
                    dyeable.extend(dyeable_item(&key, &frame));
                }
            }
        }
    }
    for (content_type, entries) in packs {
        let pack_id = format!("{name}-{content_type}");
        let manifest = Manifest {
            schema_version: SCHEMA_VERSION,
            pack_id: pack_id.clone(),
            pack_version: "1.0.0".into(),
            content_type: content_type.into(),
            covers: json!({content_type: if content_type == "item_icons" { json!({"dyeable": dyeable}) } else { json!({}) }}),
            ..Manifest::default()
        };
        shipment.files.push((format!("{pack_id}.datf"), write(&manifest, &entries).map_err(Problem::error)?));
    }
    Ok(shipment)
}

/// The frames that were repainted, or that differ from the install's.
fn changed_frames(assets: &Assets, Change { path, frames, .. }: &Change) -> Vec<(usize, ArtFrame)> {
    let frames_of = |document: Option<Arc<Document>>| {
        document.as_deref().and_then(Document::art).map(|art| art.frames.clone()).unwrap_or_default()
    };
    let open = |frame| frames_of(DarkAgesCatalogue.open(assets, &Key { frame, ..Key::new(path) }));
    let one = |&number: &usize| Some((number, open(Some(number)).pop()?));
    frames.as_ref().map(|frames: &BTreeSet<_>| frames.iter().filter_map(one).collect()).unwrap_or_else(|| {
        let is_installed =
            assets.store().layers().count() > 1 && assets.store().read_below(path, 0..0, Some(0)).is_ok();
        let old = frames_of(
            is_installed.then(|| assets.get(&Original(Key { top_layer: Some(0), ..Key::new(path) }))).flatten(),
        );
        let differs = |(number, new): &(usize, ArtFrame)| old.get(*number).is_none_or(|old| old.image() != new.image());
        open(None).into_iter().enumerate().filter(differs).collect()
    })
}

/// The id of an item that has any of the dye's colours.
fn dyeable_item(key: &Key, frame: &ArtFrame) -> Option<u32> {
    let sheet @ Meaning::Items(_) = Meaning::of(&key.path) else { return None };
    let image = frame.image();
    sheet.id_of_frame(key.frame?).filter(|_| DYE_COLORS.iter().any(|&dye| image.pixels().contains(&Rgba::hex(dye))))
}

fn is_animated_tile(assets: &Assets, key: &Key) -> bool {
    let (surface, id) = match Meaning::of(&key.path) {
        Meaning::Ground { .. } => (Surface::Ground, key.frame.unwrap_or(0) as u32 + 1),
        Meaning::Wall { id, .. } => (Surface::Wall, id),
        _ => return false,
    };
    u16::try_from(id).is_ok_and(|id| {
        assets.get(&Animations(surface)).is_some_and(|tiles| tiles.contains(id))
            || assets.get(&Tile { surface, id, is_snow: false }).is_some_and(|art| art.is_cycling())
    })
}

/// The manifest first, the rest sorted, and no date or system, so that the bytes depend on the contents alone.
fn write(manifest: &Manifest, entries: &Entries) -> zip::result::ZipResult<Vec<u8>> {
    let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::DEFAULT).system(zip::System::Unix);
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(MANIFEST, options)?;
    serde_json::to_writer_pretty(&mut zip, manifest).map_err(std::io::Error::from)?;
    for (name, contents) in entries {
        zip.start_file(name, options)?;
        zip.write_all(contents)?;
    }
    Ok(zip.finish()?.into_inner())
}
