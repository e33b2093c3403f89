//! Assets on their way in from files, and out to them.
//!
//! Each function calls `accept` with whatever would be lost, before it writes anything, and stops if that fails.

use std::path::Path;

use lanthorn_assets::art::Art;
use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::check_overrides;
use lanthorn_assets::catalogue::{Document, Key, Shipment};
use lanthorn_assets::files;
use lanthorn_assets::interchange::{Encoded, PictureFormat, frames};
use lanthorn_assets::store::{ASSET_LIMIT, Bytes};
use lanthorn_core::problem::{Problem, Problems, Severity};

use super::Session;

/// How many of a project's losses are spelled out in one warning.
const LOSSES_LISTED: usize = 12;

type Accepted = Result<(), Problem>;

/// The file that the asset at `key` becomes when `source` takes its place.
pub(crate) fn import(
    session: &Session,
    source: &Path,
    key: &Key,
    accept: impl FnOnce(Problem) -> Accepted,
) -> Result<Vec<u8>, Problem> {
    let (catalogue, name) = (session.catalogue(), source.to_string_lossy());
    let about_source = |problem: Problem| problem.about(source.display());
    let mut art = if source.is_dir() {
        frames::read(source)?
    } else {
        let bytes = files::read(source, ASSET_LIMIT)?;
        let is_same_format = Path::new(&key.path).extension().map(|it| it.to_ascii_lowercase())
            == source.extension().map(|it| it.to_ascii_lowercase());
        match PictureFormat::of(&name).filter(|_| !is_same_format) {
            Some(format) => format.decode(&bytes).map_err(about_source)?,
            // Decoded first, so that a broken file is refused here and not found in play.
            None if key.frame.is_none() && (is_same_format || !catalogue.can_repaint(&key.path)) => {
                let is_known = catalogue.format_of(&key.path, &bytes).is_some();
                return if is_known { catalogue.rewrite(&key.path, &bytes).map_err(about_source) } else { Ok(bytes) };
            }
            None => art_of(
                &catalogue.decode(&mut session.assets.loader(), &name, &Bytes::from(bytes)).map_err(about_source)?,
                &name,
            )?,
        }
    };
    if let Some(number) = key.frame {
        let mut whole = open_art(session, &Key { frame: None, ..key.clone() })?;
        let (Some(place), Some(frame)) = (whole.frames.get_mut(number), art.frames.into_iter().next()) else {
            return Err(Problem::with_file(source, "has no frame to take"));
        };
        *place = frame;
        art = whole;
    }
    let base = session.assets.store().read(&key.path).ok();
    let encoded =
        catalogue.encode(&mut session.assets.loader(), &key.path, &art, base.as_deref()).map_err(about_source)?;
    if encoded.palette_file.is_some() {
        return Err(Problem::error("the data folders have no palette for an asset of this name").about(key));
    }
    accepted(encoded, source, accept)
}

/// Writes the asset at `key` in the form that the extension of `path` names.
pub(crate) fn export(session: &Session, key: &Key, path: &Path, accept: impl FnOnce(Problem) -> Accepted) -> Accepted {
    let is_own_format = |extension: &std::ffi::OsStr| {
        key.frame.is_none() && key.path.ends_with(&format!(".{}", extension.to_string_lossy().to_lowercase()))
    };
    match path.extension() {
        Some(extension) if is_own_format(extension) && session.assets.store().contains(&key.path) => {}
        None if open_art(session, key).is_err() => {}
        _ => return export_art(session, &key.to_string(), &open_art(session, key)?, path, accept),
    }
    let faults = Vec::from_iter(session.prefab_faults().into_iter().filter(|fault| fault.subject == key.path));
    if !faults.is_empty() {
        accept(Problem::warning(Vec::from_iter(faults.iter().take(LOSSES_LISTED).map(Problem::to_string)).join("\n")))?;
    }
    files::write(path, &session.assets.store().read(&key.path)?)
}

/// Writes `art`, which is called `name`, in the form that the extension of `path` names.
pub(crate) fn export_art(
    session: &Session,
    name: &str,
    art: &Art,
    path: &Path,
    accept: impl FnOnce(Problem) -> Accepted,
) -> Accepted {
    let file = path.to_string_lossy();
    let encoded = match (path.extension(), PictureFormat::of(&file)) {
        (_, Some(format)) => format.encode(name, art)?,
        (Some(_), None) => session.catalogue().encode(&mut session.assets.loader(), &file, art, None)?,
        (None, None) => return frames::write(path, art, frames::Layout::Frames),
    };
    files::write(path, &accepted(encoded, path, accept)?)
}

/// Writes all that the layers change into `folder`, as `target`. Returns the number of files.
pub(crate) fn ship(
    session: &mut Session,
    target: &str,
    folder: &Path,
    mut accept: impl FnMut(Problem) -> Accepted,
) -> Result<usize, Problem> {
    session.assets.catch_up();
    session.follow_asset_work();
    let (broken, warnings): (Vec<_>, _) = faults_of_overrides(session)?.partition(|it| it.severity == Severity::Error);
    if !broken.is_empty() {
        let listed = Vec::from_iter(broken.iter().take(LOSSES_LISTED).map(Problem::to_string));
        return Err(Problem::error(format!(
            "nothing was written, because an override is broken\n{}",
            listed.join("\n")
        )));
    }
    let shipment = session.catalogue().ship(&session.assets, target, "overrides")?;
    let Shipment { files, left_out, losses } = &shipment;
    let replaced = files.iter().map(|(name, _)| files::join_any_case(folder, name)).filter(|path| path.exists());
    let mut lines = Vec::from_iter(session.prefab_faults().iter().chain(&warnings).map(Problem::to_string));
    lines.extend(left_out.iter().map(|problem| format!("Left out: {problem}")));
    lines.extend(
        losses
            .iter()
            .map(Problem::to_string)
            .chain(replaced.map(|path| format!("{} would be replaced", path.display()))),
    );
    if lines.len() > LOSSES_LISTED {
        let more = format!("and {} more, which `lanthorn project export` lists", lines.len() - LOSSES_LISTED);
        lines.splice(LOSSES_LISTED.., [more]);
    }
    if files.is_empty() {
        return Err(Problem::warning(
            format!("nothing to write: no override fits this target\n{}", lines.join("\n")).trim_end(),
        ));
    }
    if !lines.is_empty() {
        accept(Problem::warning(lines.join("\n")))?;
    }
    Ok(shipment.write(folder)?.len())
}

/// The session's own cache would not do: it tells of a broken file once, and keeps the last good picture.
fn faults_of_overrides(session: &Session) -> Result<impl Iterator<Item = Problem> + use<>, Problem> {
    let (found, reopen) = (Problems::default(), session.assets.store().reopener());
    let assets = Assets::new(reopen(&Problems::default())?, Assets::DEFAULT_BUDGET / 4, &found);
    check_overrides(session.catalogue(), &assets);
    Ok(found.list().into_iter().map(|reported| reported.problem))
}

fn accepted(encoded: Encoded, file: &Path, accept: impl FnOnce(Problem) -> Accepted) -> Result<Vec<u8>, Problem> {
    if !encoded.loss.is_none() {
        accept(Problem::warning(encoded.loss).about(file.display()))?;
    }
    Ok(encoded.bytes)
}

fn open_art(session: &Session, key: &Key) -> Result<Art, Problem> {
    let document = session.catalogue().open(&session.assets, key);
    art_of(
        document.as_deref().ok_or_else(|| Problem::error("cannot be read; the Problems tab says why").about(key))?,
        &key.path,
    )
}

fn art_of(document: &Document, name: &str) -> Result<Art, Problem> {
    document.art().cloned().ok_or_else(|| Problem::error("its format has no pictures").about(name))
}
