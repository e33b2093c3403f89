use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;

use lanthorn_assets::files;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::problem::{Place, Problem};
use roxmltree::{Document, Node, ParsingOptions};

use super::TILE_SET;
use crate::{Change, Layer, LayerKind, LayerSet, MapModel, Object, Patch, TileId, Value, packed};

/// The bits of a global tile id that flip or turn the tile.
const TURNED: u32 = 0xf000_0000;
/// A layer that is compressed takes next to no room, so the size of the file is no bound.
const MOST_CELLS: usize = 1 << 20;
const MOST_LAYERS: usize = 32;

/// Reads a map whose layers are named as `layers` are. A flipped or turned tile is refused, as no game has those.
pub fn import(layers: &'static [Layer], path: &Path) -> Result<MapModel, Problem> {
    let (text, options) = (files::read_text(path)?, ParsingOptions { allow_dtd: true, ..Default::default() });
    // Tiled declares none, and a few lines of them can stand for gigabytes.
    if text.contains("<!ENTITY") {
        return Err(Problem::with_file(path, "it declares XML entities, which are not read"));
    }
    let document = Document::parse_with_options(&text, options).map_err(|error| Problem::with_file(path, error))?;
    read(layers, document.root_element()).map_err(|problem| problem.about(path.display()))
}

fn read(layers: &'static [Layer], root: Node<'_, '_>) -> Result<MapModel, Problem> {
    if !root.has_tag_name("map") {
        return Err(at(root, "not a Tiled map"));
    }
    if root.attribute("infinite") == Some("1") {
        return Err(at(root, "the map is infinite; switch that off in Tiled's map properties"));
    }
    let size = Size::new(number(root, "width")?, number(root, "height")?);
    if size.area() > MOST_CELLS {
        return Err(at(root, format!("a {size} map is beyond the limit of {MOST_CELLS} cells")));
    }
    let mut map = MapModel::new(layers, size).map_err(|problem| at(root, problem))?;
    let sets = root.children().filter(|node| node.has_tag_name("tileset"));
    let sets = sets.map(|set| Ok((number(set, "firstgid")?, property(set, TILE_SET).and_then(|it| it.parse().ok()))));
    let sets = TileSets(sets.collect::<Result<_, Problem>>()?);
    let is_used = |node: &Node<'_, '_>| node.children().any(|it| it.has_tag_name("data") || it.has_tag_name("object"));
    // A tile set's own shapes and pictures lie in it, or in one of its tiles.
    let in_map = |node: &Node<'_, '_>| !node.ancestors().take(3).any(|it| it.has_tag_name("tileset"));
    let used = Vec::from_iter(root.descendants().filter(is_used).filter(in_map));
    if let Some(surplus) = used.get(MOST_LAYERS) {
        return Err(at(*surplus, format!("beyond the limit of {MOST_LAYERS} layers")));
    }
    for node in used {
        let kind = if node.has_tag_name("layer") { LayerKind::Tile } else { LayerKind::Objects };
        let name = node.attribute("name").unwrap_or_default();
        let Some(layer) = layers.iter().position(|layer| layer.kind == kind && layer.name.eq_ignore_ascii_case(name))
        else {
            let names = Vec::from_iter(layers.iter().map(|layer| layer.name)).join(", ");
            return Err(at(node, format!("the game has no such layer as `{name}`; it has {names}")));
        };
        let id_of = |global, cell| sets.id_of(global, &layers[layer], cell).map_err(|cause| at(node, cause));
        let values = match kind {
            LayerKind::Tile => tiles(node, size, id_of)?,
            _ => objects(node, number(root, "tileheight")?, size, id_of)?,
        };
        map.apply(&values.into_iter().map(|(at, value)| Change { at, layer, value }).collect(), LayerSet::NONE);
    }
    for (layer, Layer { name, .. }) in layers.iter().enumerate().filter(|(_, layer)| layer.kind == LayerKind::Height) {
        let Some(text) = property(root, name) else { continue };
        let heights = Rect::from(size).points().zip(counted(root, list(root, text)?, size)?);
        let patch = Patch::from_iter(heights.map(|(at, height)| Change { at, layer, value: Value::Height(height) }));
        map.apply(&patch, LayerSet::NONE);
    }
    Ok(map)
}

/// By first global id, which of the game's tile sets each is, if it says.
struct TileSets(BTreeMap<u32, Option<usize>>);

impl TileSets {
    fn id_of(&self, global: u32, layer: &Layer, cell: Point) -> Result<TileId, String> {
        let fault = match self.0.range(..=global).next_back() {
            _ if global == 0 => return Ok(0),
            _ if global & TURNED != 0 => "is flipped or turned, which the game cannot draw",
            None => "is in no tileset",
            Some((_, Some(set))) if *set != layer.tile_set => "is from another layer's tileset",
            Some((first, _)) => return Ok(global - first + 1),
        };
        Err(format!("the tile at {cell} of `{}` {fault}", layer.name))
    }
}

type Cells = Vec<(Point, Value)>;

fn tiles(
    layer: Node<'_, '_>,
    size: Size,
    id_of: impl Fn(u32, Point) -> Result<TileId, Problem>,
) -> Result<Cells, Problem> {
    let data = layer.children().find(|node| node.has_tag_name("data")).unwrap_or(layer);
    let text = data.text().unwrap_or_default();
    let globals = match data.attribute("encoding") {
        Some("csv") => list(data, text)?,
        Some("base64") => {
            let bytes = packed::unpack(text, data.attribute("compression").unwrap_or_default(), 4 * size.area());
            bytes.map_err(|problem| at(data, problem))?.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
        _ => return Err(at(data, "this encoding is not read; save it as CSV or base64")),
    };
    let cells = Rect::from(size).points().zip(counted(data, globals, size)?).filter(|(_, global)| *global != 0);
    cells.map(|(cell, global)| Ok((cell, Value::Tile(id_of(global, cell)?)))).collect()
}

fn objects(
    group: Node<'_, '_>,
    unit: f64,
    size: Size,
    id_of: impl Fn(u32, Point) -> Result<TileId, Problem>,
) -> Result<Cells, Problem> {
    let mut cells: BTreeMap<Point, Vec<Object>> = BTreeMap::new();
    for node in group.children().filter(|node| node.has_tag_name("object")) {
        let along = |name| number::<f64>(node, name).map(|pixels| ((pixels / unit).round() - 1.0) as i32);
        let cell = Point::new(along("x")?, along("y")?);
        size.index_of(cell).ok_or_else(|| at(node, "the object is outside the map"))?;
        let [z, hue] = ["z", "hue"].map(|name| property(node, name).unwrap_or("0"));
        let id = id_of(number(node, "gid")?, cell)?;
        cells.entry(cell).or_default().push(Object { id, z: parsed(node, z)?, hue: parsed(node, hue)? });
    }
    Ok(cells.into_iter().map(|(cell, objects)| (cell, Value::Objects(objects))).collect())
}

fn property<'a>(owner: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let all = owner.children().find(|node| node.has_tag_name("properties"))?;
    let found = all.children().find(|node| node.attribute("name") == Some(name))?;
    found.attribute("value").or(found.text())
}

fn number<T: FromStr>(node: Node<'_, '_>, name: &str) -> Result<T, Problem> {
    parsed(node, node.attribute(name).ok_or_else(|| at(node, format!("`{name}` is missing")))?)
}

fn list<T: FromStr>(node: Node<'_, '_>, text: &str) -> Result<Vec<T>, Problem> {
    text.split(',').map(|item| parsed(node, item)).collect()
}

fn parsed<T: FromStr>(node: Node<'_, '_>, text: &str) -> Result<T, Problem> {
    text.trim().parse().map_err(|_| at(node, format!("`{:.20}` is not a number that fits here", text.trim())))
}

fn counted<T>(node: Node<'_, '_>, cells: Vec<T>, size: Size) -> Result<Vec<T>, Problem> {
    match cells.len() {
        count if count == size.area() => Ok(cells),
        count => Err(at(node, format!("the layer has {count} cells, and a {size} map has {}", size.area()))),
    }
}

fn at(node: Node<'_, '_>, cause: impl std::fmt::Display) -> Problem {
    Problem::error(cause).at(Place::Line(node.document().text_pos_at(node.range().start).row as usize))
}
