//! `seo.dat`, `ia.dat` and the map that uses them. Light is baked in, so every tile has pictures of its own.

use dark_ages_formats::archive::Entry;
use dark_ages_formats::map::Map;
use dark_ages_formats::sotp::{Sotp, WallFlags};
use dark_ages_formats::table::{ColorCycle, CycleTable, PaletteRule, PaletteTable};
use dark_ages_formats::tile_bank::{TILE_SIZE, Tile, TileBank};
use lanthorn_artwork::{Land, Ramp, Scenery, parallel};
use lanthorn_core::geometry::{Point, Rect};
use lanthorn_core::problem::Problem;

use super::walls::{self, Half};
use super::{File, archive, colors};

/// Walls below this id are not drawn.
const FIRST_WALL: u16 = 13;
/// Blocks a tile that has no picture of its own, such as water or the inside of a house.
const INVISIBLE_WALL: u16 = 1;
/// The ground palette whose glints cycle. Only the tiles that have some use it.
const WATER_PALETTE: u32 = 1;

pub(super) fn files(land: &Land, scenery: &Scenery) -> Result<Vec<File>, Problem> {
    let mut map = Map::new(land.size())?;
    let ground = ground_archive(scenery, &mut map)?;
    let walls = wall_archive(land, scenery, &mut map)?;
    Ok(vec![ground, walls, ("content/MapData/lod1.map".to_owned(), map.write())])
}

fn ground_archive(scenery: &Scenery, map: &mut Map) -> Result<File, Problem> {
    let (mut bank, mut palettes) = (TileBank::default(), PaletteTable::default());
    let glints = colors::indexes(Ramp::Glint);
    for (id, tile) in (1..).zip(Rect::from(map.size()).points()) {
        let pixels = ground_tile(scenery, tile);
        if pixels.iter().any(|index| glints.contains(index)) {
            let listed_as = u32::from(id) + 1;
            palettes.push(PaletteRule { ids: listed_as..=listed_as, palette: WATER_PALETTE, sex: None });
        }
        bank.tiles.push(pixels);
        if let Some(cell) = map.cell_mut(tile) {
            cell.ground = id;
        }
    }
    let cycles = CycleTable::new([ColorCycle { indexes: glints, period: 2 }]);
    let entries = vec![
        Entry::new("tilea.bmp", bank.write()),
        Entry::new("mptpal.tbl", palettes.write()?),
        colors::palette("mpt0000.pal"),
        colors::palette(format!("mpt{WATER_PALETTE:04}.pal")),
        Entry::new(format!("mpt{WATER_PALETTE:04}.tbl"), cycles.write()?),
        Entry::new("gndani.tbl", b""),
        Entry::new("gndattr.tbl", b""),
    ];
    archive("seo", entries)
}

fn ground_tile(scenery: &Scenery, tile: Point) -> Tile {
    let (width, middle_row) = (TILE_SIZE.width as i32, TILE_SIZE.height as i32 / 2);
    let corner = Half::left_of(tile).top_left();
    std::array::from_fn(|index| {
        let (x, y) = (index as i32 % width, index as i32 / width);
        let inset = 2 * (y - middle_row).abs();
        let ink = scenery.ground.get(corner + Point::new(x, y)).copied().flatten();
        ink.filter(|_| (inset..width - inset).contains(&x)).map_or(0, colors::index)
    })
}

fn wall_archive(land: &Land, scenery: &Scenery, map: &mut Map) -> Result<File, Problem> {
    let mut sotp = Sotp::default();
    sotp.set(INVISIBLE_WALL, WallFlags::SOLID);
    let strips = walls::slice(&scenery.standing, land.size());
    let pictures = parallel::map(&strips, |(_, strip)| strip.write());

    let mut entries =
        vec![colors::palette("stc0000.pal"), Entry::new("stcpal.tbl", b""), Entry::new("stcani.tbl", b"")];
    for ((id, (half, _)), picture) in (FIRST_WALL..).zip(&strips).zip(pictures) {
        entries.push(Entry::new(format!("stc{id:05}.hpf"), picture?));
        sotp.set(id, if land.is_blocked(half.tile()) { WallFlags::SOLID } else { WallFlags::OPEN });
        if let Some(cell) = map.cell_mut(half.tile()) {
            *if half.is_left() { &mut cell.left_wall } else { &mut cell.right_wall } = id;
        }
    }
    for tile in Rect::from(land.size()).points().filter(|&tile| land.is_blocked(tile)) {
        if let Some(cell) = map.cell_mut(tile).filter(|cell| cell.left_wall == 0 && cell.right_wall == 0) {
            cell.left_wall = INVISIBLE_WALL;
        }
    }
    entries.push(Entry::new("sotp.dat", sotp.write()));
    archive("ia", entries)
}
