//! Routes from corner to corner of 255x255 maps, from open ground to the worst case, where every tile is searched.
//!
//! With `LANTHORN_CORPUS` set, Chaos-Server's map 20000 is measured too.

#[path = "../../../../tests/figure.rs"]
mod figure;

use std::error::Error;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use cpu_time::ThreadTime;
use dark_ages_client::Walkway;
use dark_ages_formats::map::Map;
use dark_ages_formats::sotp::{Sotp, WallFlags};
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_script::navigation::route;

const SIZE: Size = Size::new(255, 255);
const CORNER: Point = Point::new(254, 254);
const WALL: u16 = 1;
const RUNS: usize = 41;

fn walled(mut is_wall: impl FnMut(Point) -> bool) -> Result<Walkway, Box<dyn Error>> {
    let (mut map, mut walls) = (Map::new(SIZE)?, Sotp::default());
    walls.set(WALL, WallFlags::SOLID);
    for tile in Rect::from(SIZE).points().filter(|tile| is_wall(*tile)) {
        map.cell_mut(tile).into_iter().for_each(|cell| cell.left_wall = WALL);
    }
    Ok(Walkway::new(map, Arc::new(walls)))
}

fn measure(name: &str, terrain: &Walkway) {
    let search = || route(terrain, Point::ZERO.into(), CORNER, None);
    let time = |_| {
        let start = ThreadTime::now();
        std::hint::black_box(search()).ok();
        start.elapsed()
    };
    let mut times = Vec::from_iter((0..RUNS).map(time));
    times.sort();
    let found =
        search().map_or_else(|why| why.to_string(), |it| format!("{} steps, {} nodes", it.steps.len(), it.expanded));
    figure::within(format!("corner to corner, {name} ({found})"), times[RUNS / 2], 5.0);
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut rng = fastrand::Rng::with_seed(1);
    measure("open", &walled(|_| false)?);
    measure("wooded", &walled(|tile| rng.u8(..5) == 0 && tile.steps_to(Point::ZERO).min(tile.steps_to(CORNER)) > 4)?);
    measure("switchbacks", &walled(|tile| tile.y % 8 == 7 && tile.x != if tile.y % 16 == 7 { CORNER.x } else { 0 })?);
    measure("cut off", &walled(|tile| tile.steps_to(CORNER) == 1)?);
    if let Some(corpus) = std::env::var_os("LANTHORN_CORPUS") {
        let files = Path::new(&corpus).join("dark-ages/formats/files");
        let map = Map::read(&fs::read(files.join("map/lod20000.map"))?, SIZE)?;
        let walls = Sotp::read(&fs::read(files.join("sotp/chaos/sotp.dat"))?);
        measure("map 20000", &Walkway::new(map, Arc::new(walls)));
    }
    Ok(())
}
