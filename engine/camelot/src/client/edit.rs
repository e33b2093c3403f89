//! Edits of the baked world. Each gives the new bytes of a file, for a document to hold, undo and save.

use glam::Vec2;
use lanthorn_assets::cache::Assets;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::problem::Problem;

use super::land::{FixtureKey, Land, Parcel};
use crate::formats::fixtures::{self, Fixture};
use crate::formats::glb;
use crate::formats::mask::{self, Mask};
use crate::place::RegionPoint;

/// The size of a mask that a zone is given when it has none.
const NEW_MASK: Size = Size::new(512, 512);

/// An asset's path, and all of its new bytes.
pub type NewFile = (String, Vec<u8>);

/// What a stroke does to the grass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brush {
    /// In game units.
    pub radius: f32,
    /// What the density becomes in its middle, from 0 to 255. Towards its edge it changes less.
    pub density: u8,
    /// The plant group that it sows, unless it leaves that as it is.
    pub group: Option<u8>,
}

/// The names of the models that can be placed.
pub fn models(assets: &Assets) -> Vec<String> {
    let paths = assets.store().holdings().into_iter().map(|holding| holding.path);
    let names = paths.filter_map(|path| Some(path.rsplit('/').next()?.to_owned()));
    let mut names = Vec::from_iter(names.filter(|name| name.ends_with(glb::EXTENSION) && name != glb::TERRAIN_FILE));
    names.sort();
    names.dedup();
    names
}

/// The fixture that `key` names.
pub fn fixture(land: &Land, key: &FixtureKey) -> Option<Fixture> {
    land.fixture(key).map(|(_, placed)| placed.fixture.clone())
}

/// Its list, with `fixture` in its place.
pub fn change(assets: &Assets, key: &FixtureKey, fixture: &Fixture) -> Result<NewFile, Problem> {
    rewritten(assets, &key.file, |bytes| fixtures::with_changed(bytes, key.line, fixture))
}

/// Its list without it.
pub fn remove(assets: &Assets, key: &FixtureKey) -> Result<NewFile, Problem> {
    rewritten(assets, &key.file, |bytes| fixtures::sheet(bytes)?.without(key.line))
}

/// The list of the zone that `fixture` stands in, with that added at its end.
pub fn add(assets: &Assets, land: &Land, fixture: &Fixture) -> Result<(NewFile, FixtureKey), Problem> {
    let parcel = land.parcel_at(fixture.at).ok_or_else(|| Problem::warning("no zone's files cover that place"))?;
    let mut key = FixtureKey { file: parcel.site.path(fixtures::FILE), line: 0 };
    let add = |bytes: &[u8]| fixtures::with_added(bytes, fixture).map(|(bytes, line)| (bytes, key.line = line).0);
    Ok((rewritten(assets, &parcel.site.path(fixtures::FILE), add)?, key))
}

/// The masks that a stroke from one place to another changes, in every zone that it touches.
pub fn paint(assets: &Assets, land: &Land, stroke: [RegionPoint; 2], brush: Brush) -> Result<Vec<NewFile>, Problem> {
    let mut files = Vec::new();
    for parcel in &land.parcels {
        let blend = |old: u8, depth: f32| {
            let (share, target) = ((depth * 2.0).min(1.0), f32::from(brush.density));
            // It only ever moves towards a level that the distance sets, so going over a place twice changes nothing.
            let [floor, ceiling] =
                [target * share, target + (255.0 - target) * (1.0 - share)].map(|it| it.round() as u8);
            old.max(floor).min(ceiling)
        };
        files.extend(paint_mask(assets, parcel, mask::DENSITY_FILE, stroke, brush.radius, blend)?);
        if let Some(group) = brush.group {
            files.extend(paint_mask(assets, parcel, mask::GROUP_FILE, stroke, brush.radius, |_, _| {
                group.saturating_mul(10)
            })?);
        }
    }
    Ok(files)
}

/// `change` is given a cell's value, and how deep in the stroke it lies: 0 at the edge and 1 in the middle.
fn paint_mask(
    assets: &Assets,
    parcel: &Parcel,
    file: &str,
    stroke: [RegionPoint; 2],
    radius: f32,
    change: impl Fn(u8, f32) -> u8,
) -> Result<Option<NewFile>, Problem> {
    let (Some((corner, size)), [from, to]) = (parcel.extent(), stroke.map(RegionPoint::on_map)) else {
        return Ok(None);
    };
    let [least, most] = [from.min(to) - radius, from.max(to) + radius].map(|it| (it - corner) / size);
    if most.min_element() < 0.0 || least.max_element() > 1.0 {
        return Ok(None);
    }
    let path = parcel.site.path(file);
    let before = stored(assets, &path)?.map_or_else(|| Ok(Mask::new(NEW_MASK, Vec::new())), |it| Mask::read(&it));
    let before = before.map_err(|problem| problem.about(&path))?;
    let (mut mask, [first, last]) =
        (before.clone(), [least, most].map(|it| before.cell_at(it.clamp(Vec2::ZERO, Vec2::ONE))));
    let cell_size = size / Vec2::new(mask.size().width as f32, mask.size().height as f32);
    for cell @ Point { x, y } in Rect::new(first.x, first.y, last.x + 1, last.y + 1).points() {
        let centre = corner + (Vec2::new(x as f32, y as f32) + 0.5) * cell_size;
        let along = ((centre - from).dot(to - from) / from.distance_squared(to).max(1.0)).clamp(0.0, 1.0);
        let depth = 1.0 - centre.distance(from.lerp(to, along)) / radius.max(cell_size.max_element());
        if depth > 0.0 {
            mask.set(cell, change(before.value(cell), depth));
        }
    }
    (mask != before).then(|| Ok((path, mask.write()?))).transpose()
}

fn stored(assets: &Assets, path: &str) -> Result<Option<lanthorn_assets::store::Bytes>, Problem> {
    let store = assets.store();
    store.contains(path).then(|| store.read(path)).transpose()
}

fn rewritten(
    assets: &Assets,
    path: &str,
    edit: impl FnOnce(&[u8]) -> Result<Vec<u8>, Problem>,
) -> Result<NewFile, Problem> {
    let bytes = edit(stored(assets, path)?.as_deref().unwrap_or_default()).map_err(|problem| problem.about(path))?;
    Ok((path.to_owned(), bytes))
}
