//! Why a pack, or part of one, would do nothing in Brigid, which falls back without a word.

use std::path::{Path, PathBuf};

use dark_ages_formats::tile_bank::TILE_SIZE;
use lanthorn_assets::{files, png};
use lanthorn_core::problem::{Problem, Problems};

use super::names::{self, OTHER_TYPES, SERIES, UI_SPRITES};
use super::{INFLATED_LIMIT, Manifest, Pack, SCHEMA_VERSION};

/// `packs` are in the order in which they are registered, which settles a tie.
pub(in crate::catalogue) fn check(packs: &[PathBuf], problems: &Problems) {
    let mut manifests = Vec::new();
    for path in packs {
        let pack = files::read(path, INFLATED_LIMIT).and_then(|bytes| Pack::read(&bytes));
        let Some(Pack { manifest, entries }) = problems.ok(pack.map_err(|cause| cause.about(path.display()))) else {
            continue;
        };
        if problems.ok(check_manifest(path, &manifest)).is_none() {
            continue;
        }
        for (name, contents) in entries {
            let checked = check_entry(&manifest.content_type, &name.to_lowercase(), &contents);
            problems.ok(checked.map_err(|problem| problem.about(format_args!("{}/{name}", path.display()))));
        }
        manifests.push((path, manifest));
    }

    for (path, Manifest { content_type, priority, .. }) in &manifests {
        let rivals = manifests.iter().rev().filter(|(_, rival)| rival.content_type == *content_type);
        if let Some((winner, best)) =
            rivals.max_by_key(|(_, rival)| rival.priority).filter(|(winner, _)| winner != path)
        {
            let (winner, best) = (winner.display(), best.priority);
            let cause =
                format!("Brigid loads one {content_type} pack, and priority {priority} loses to {winner} ({best})");
            problems.report(Problem::warning(cause).about(path.display()));
        }
    }
}

fn check_manifest(path: &Path, manifest: &Manifest) -> Result<(), Problem> {
    let Manifest { schema_version, pack_id, content_type, .. } = manifest;
    let mut known = SERIES.iter().map(|series| series.content_type).chain(OTHER_TYPES).chain([UI_SPRITES]);
    let cause = if *schema_version != SCHEMA_VERSION {
        format!("its manifest needs a schema_version of {SCHEMA_VERSION}")
    } else if pack_id.is_empty() || pack_id == "none" {
        "its manifest needs a pack_id other than `none`".into()
    } else if !known.any(|known| known == content_type) {
        format!("Brigid skips packs whose content_type is `{content_type}`")
    } else {
        return Ok(());
    };
    Err(Problem::with_file(path, cause))
}

fn check_entry(content_type: &str, name: &str, contents: &[u8]) -> Result<(), Problem> {
    match names::asset_of(content_type, name) {
        Some((_, right)) if right != name => {
            return Err(Problem::error(format!("its number has the wrong padding; Brigid looks for {right}")));
        }
        None if !OTHER_TYPES.contains(&content_type) => {
            return Err(Problem::warning(format!("not a name that Brigid looks for in a {content_type} pack")));
        }
        _ => {}
    }
    let size = name.ends_with(".png").then(|| png::decode(contents)).transpose()?.map(|picture| picture.rect.size());
    match size.filter(|size| content_type == "static_tiles" && name.starts_with("floor") && *size != TILE_SIZE) {
        Some(size) => Err(Problem::error(format!("a floor is {TILE_SIZE}, not {size}"))),
        None => Ok(()),
    }
}
