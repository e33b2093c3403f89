//! The stamps of ChaosAssetManager and of Taliesin.

use std::path::{Path, PathBuf};

use dark_ages_formats::map::MAX_SIDE;
use lanthorn_assets::{files, json};
use lanthorn_core::geometry::{Rect, Size};
use lanthorn_core::problem::Problem;
use lanthorn_edit::{Change, Stamp, TileId, Value};
use serde::Deserialize;

/// ChaosAssetManager's `structures.json`.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Structures {
    structures: Vec<Structure>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Structure {
    id: String,
    width: u32,
    height: u32,
    background_tiles: Option<Vec<i16>>,
    left_foreground_tiles: Option<Vec<i16>>,
    right_foreground_tiles: Option<Vec<i16>>,
}

/// One of the files in Taliesin's `.creidhne/prefabs`.
#[derive(Deserialize)]
struct Prefab {
    name: String,
    width: u32,
    height: u32,
    tiles: Vec<PrefabTile>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PrefabTile {
    background: i32,
    left_foreground: i32,
    right_foreground: i32,
}

pub(super) fn import(path: &Path) -> Result<Vec<Stamp>, Problem> {
    let is_json = |file: &PathBuf| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    let paths =
        if path.is_dir() { files::list(path)?.into_iter().filter(is_json).collect() } else { vec![path.into()] };
    let mut stamps = Vec::new();
    for path in paths {
        stamps.extend(read(&files::read_text(&path)?).map_err(|problem| problem.about(path.display()))?);
    }
    if stamps.is_empty() {
        return Err(Problem::with_file(path, "holds no stamps"));
    }
    Ok(stamps)
}

fn read(text: &str) -> Result<Vec<Stamp>, Problem> {
    let whole: serde_json::Value = json::read(text)?;
    if whole.get("Structures").is_some() {
        let Structures { structures } = json::read(text)?;
        return structures.into_iter().map(Structure::into_stamp).collect();
    }
    if whole.get("tiles").is_none() {
        return Err(Problem::error("neither ChaosAssetManager's structures.json nor a Taliesin prefab"));
    }
    let Prefab { name, width, height, tiles } = json::read(text)?;
    // Both tools read a map's ids as signed.
    let layer = |id: fn(&PrefabTile) -> i32| Some(tiles.iter().map(|tile| TileId::from(id(tile) as u16)).collect());
    let layers = [layer(|it| it.background), layer(|it| it.left_foreground), layer(|it| it.right_foreground)];
    Ok(vec![stamp(name, Size::new(width, height), layers)?])
}

impl Structure {
    fn into_stamp(self) -> Result<Stamp, Problem> {
        let layer = |ids: Option<Vec<i16>>, ahead: u16| {
            let in_map = |id: i16| if id == 0 { 0 } else { TileId::from((id as u16).wrapping_add(ahead)) };
            ids.map(|ids| ids.into_iter().map(in_map).collect())
        };
        // Its ground ids are one behind a map's.
        let layers = [
            layer(self.background_tiles, 1),
            layer(self.left_foreground_tiles, 0),
            layer(self.right_foreground_tiles, 0),
        ];
        stamp(self.id, Size::new(self.width, self.height), layers)
    }
}

fn stamp(name: String, size: Size, layers: [Option<Vec<TileId>>; 3]) -> Result<Stamp, Problem> {
    if size.area() == 0 || size.width.max(size.height) > MAX_SIDE {
        return Err(Problem::error(format!("`{name}` cannot be {size}")));
    }
    let mut changes = Vec::new();
    for (layer, ids) in layers.into_iter().enumerate().filter_map(|(layer, ids)| Some((layer, ids?))) {
        if ids.len() != size.area() {
            return Err(Problem::error(format!("`{name}` is {size}, but has {} tiles", ids.len())));
        }
        let used = Rect::from(size).points().zip(ids).filter(|(_, id)| *id != 0);
        changes.extend(used.map(|(at, id)| Change { at, layer, value: Value::Tile(id) }));
    }
    Ok(Stamp { name, size, changes })
}
