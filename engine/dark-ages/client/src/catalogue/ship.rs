//! A project's changes as patched archives, which any client loads.

use std::collections::BTreeMap;

use dark_ages_formats::archive::{Archive, NAME_BYTES};
use dark_ages_formats::text;
use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::{self, Change, Key, Shipment};
use lanthorn_assets::store::Store;
use lanthorn_core::problem::{Problem, Severity};

use super::{encode, repainted};

/// What changes in one archive, by lower-case name.
#[derive(Default)]
struct Patch {
    put: Vec<(String, Vec<u8>)>,
    removed: Vec<String>,
}

pub(super) fn as_archives(assets: &Assets) -> Result<Shipment, Problem> {
    let (mut shipment, store) = (Shipment::default(), assets.store());
    let mut archives = BTreeMap::<String, Patch>::new();
    for Change { path, is_removed, .. } in catalogue::changes(&store) {
        let in_archive = path.rsplit_once('/').filter(|(archive, _)| archive.ends_with(".dat"));
        if let Some((archive, name)) = in_archive.filter(|_| is_removed) {
            archives.entry(archive.into()).or_default().removed.push(name.into());
            continue;
        }
        let fits = |name: &str| text::encode(name).is_ok_and(|name| name.len() <= NAME_BYTES);
        let bytes = match in_archive {
            Some((_, name)) if !fits(name) => {
                Err(Problem::error(format!("a name in an archive has at most {NAME_BYTES} bytes")))
            }
            None if is_removed => Err(Problem::error("only an entry of an archive can be removed")),
            None if !is_loose_in_an_install(&path) => Err(Problem::error("the game reads no such file")),
            _ => in_game_format(assets, &path, &mut shipment.losses),
        };
        match (bytes, in_archive) {
            (Err(problem), _) => shipment.left_out.push(Problem::warning(problem.cause).about(&path)),
            (Ok(bytes), Some((archive, name))) => {
                archives.entry(archive.into()).or_default().put.push((name.into(), bytes))
            }
            (Ok(bytes), None) => shipment.files.push((name_in_install(&store, &path), bytes)),
        }
    }
    for (path, Patch { put, removed }) in archives {
        let original = store.read_below(&path, 0..u64::MAX, Some(0));
        let mut archive = match &original {
            Ok(bytes) => Archive::read(bytes).map_err(|problem| problem.about(&path))?,
            Err(problem) if problem.severity == Severity::Error => return Err(problem.clone()),
            Err(_) => Archive::new(Vec::new()),
        };
        archive.entries.retain(|entry| !removed.contains(&entry.name.to_lowercase()));
        put.into_iter().for_each(|(name, bytes)| archive.put(&name, bytes));
        shipment.files.push((name_in_install(&store, &path), archive.write().map_err(|problem| problem.about(&path))?));
    }
    Ok(shipment)
}

fn is_loose_in_an_install(path: &str) -> bool {
    ["maps/", "metafile/", "music/"].iter().any(|folder| path.starts_with(folder))
}

/// `path` in the letter case of the lowest layer that has it, so that the export replaces that file on any system.
fn name_in_install(store: &Store, path: &str) -> String {
    let spelled = store.roots().find_map(|root| {
        let file = Some(lanthorn_assets::files::join_any_case(root, path)).filter(|file| file.exists())?;
        Some(file.strip_prefix(root).ok()?.to_str()?.replace('\\', "/"))
    });
    spelled.unwrap_or_else(|| path.to_owned())
}

fn in_game_format(assets: &Assets, path: &str, losses: &mut Vec<Problem>) -> Result<Vec<u8>, Problem> {
    let (file, mut loader) = (assets.store().read(path), assets.loader());
    let Some(art) = repainted(&mut loader, &Key::new(path))? else { return Ok(file?.to_vec()) };
    let encoded = encode::encode(&mut loader, path, &art, file.as_deref().ok())?;
    if encoded.palette_file.is_some() {
        return Err(Problem::error("the palette that the game would draw it with is in no layer"));
    }
    losses.extend((!encoded.loss.is_none()).then(|| Problem::warning(encoded.loss).about(path)));
    Ok(encoded.bytes)
}
