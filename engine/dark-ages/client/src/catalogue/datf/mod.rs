//! Brigid's `.datf` packs: a ZIP with a manifest, and pictures or sounds of one type.

mod lint;
mod names;
mod write;

use std::io::{Cursor, Read as _};

use lanthorn_assets::store::{ASSET_LIMIT, PackFormat, PackedFile};
use lanthorn_assets::{files, json};
use lanthorn_core::problem::Problem;
use serde::{Deserialize, Serialize};

pub(super) use self::lint::check;
pub(super) use self::write::ship;

pub(crate) const LAYER: PackFormat = PackFormat { extension: ".datf", unpack };

const MANIFEST: &str = "_manifest.json";
const SCHEMA_VERSION: i64 = 1;
const USUAL_PRIORITY: i64 = 100;
/// The most that all of a pack may inflate to.
const INFLATED_LIMIT: u64 = 4 * ASSET_LIMIT;

#[derive(Serialize, Deserialize)]
#[serde(default)]
struct Manifest {
    schema_version: i64,
    pack_id: String,
    pack_version: String,
    content_type: String,
    priority: i64,
    covers: serde_json::Value,
}

impl Default for Manifest {
    fn default() -> Self {
        let [pack_id, pack_version, content_type] = Default::default();
        Self { schema_version: 0, pack_id, pack_version, content_type, priority: USUAL_PRIORITY, covers: ().into() }
    }
}

struct Pack {
    manifest: Manifest,
    /// Names as they are stored, and contents.
    entries: Vec<(String, Vec<u8>)>,
}

impl Pack {
    fn read(bytes: &[u8]) -> Result<Self, Problem> {
        let broken = |error: &dyn std::fmt::Display| Problem::error(format!("not a readable ZIP file: {error}"));
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| broken(&error))?;
        let (mut entries, mut room) = (Vec::new(), INFLATED_LIMIT);
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(|error| broken(&error))?;
            let (name, size) = (entry.name(), entry.size());
            room = room.checked_sub(size).filter(|_| size <= ASSET_LIMIT).ok_or_else(|| {
                Problem::error(format!("{name} is beyond the limit of {ASSET_LIMIT} bytes, or {INFLATED_LIMIT} in all"))
            })?;
        }
        for index in 0..zip.len() {
            let entry = zip.by_index(index).map_err(|error| broken(&error))?;
            let (name, size, mut contents) = (entry.name().to_owned(), entry.size(), Vec::new());
            // One byte more than it should have, so that the reader reaches the end and tests the checksum.
            entry.take(size + 1).read_to_end(&mut contents).map_err(|error| broken(&format!("{name}: {error}")))?;
            entries.extend((!name.ends_with('/')).then_some((name, contents)));
        }

        let Some(place) = entries.iter().position(|(name, _)| name == MANIFEST) else {
            let misplaced = entries.iter().find(|(name, _)| name.to_lowercase().ends_with(MANIFEST));
            let hint = misplaced.map_or(String::new(), |(name, _)| format!("; {name} does not count"));
            return Err(Problem::error(format!("has no {MANIFEST} at its root{hint}")));
        };
        let (_, text) = entries.remove(place);
        let manifest: Manifest = files::text_of(&text)
            .and_then(|text| json::read(&text))
            .map_err(|problem| Problem::error(problem.about(MANIFEST)))?;
        if manifest.schema_version > SCHEMA_VERSION {
            let version = manifest.schema_version;
            return Err(Problem::error(format!("its schema_version is {version}, and only {SCHEMA_VERSION} is read")));
        }
        Ok(Self { manifest, entries })
    }
}

/// Entries that Brigid would not find are left out, so that both show the same.
fn unpack(bytes: &[u8]) -> Result<Vec<PackedFile>, Problem> {
    let Pack { manifest, entries } = Pack::read(bytes)?;
    let files = entries.into_iter().filter_map(|(name, contents)| {
        let name = name.to_lowercase();
        let (key, _) = names::asset_of(&manifest.content_type, &name).filter(|(_, right)| *right == name)?;
        let is_mp3 = name.ends_with(".mp3") || name.ends_with(".mus");
        let file = if key.frame.is_some() { format!("{key}.png") } else { is_mp3.then_some(key.path)? };
        Some((file, contents.into()))
    });
    Ok(files.collect())
}
