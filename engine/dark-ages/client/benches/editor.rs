//! What opening, painting and panning the largest map cost, in CPU time and with the CPU painter.
//!
//! With `LANTHORN_CORPUS` set, they are measured on the corpus's art too.
#![expect(clippy::unwrap_used, reason = "in a benchmark, as in a test, a failure is a panic")]

#[path = "../../../../tests/figure.rs"]
mod figure;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../src/scene/tests/studio.rs"]
mod studio;

use std::path::Path;
use std::rc::Rc;

use cpu_time::ThreadTime;
use dark_ages_client::{ARCHIVES, DarkAgesMaps, Scenes, World};
use dark_ages_formats::map::Map;
use dark_ages_protocol::types::Direction;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_edit::{FarView, LightBrush, MapDocument, MapGame, MapLight, MapView, Selection, Stamp, tools};
use lanthorn_paint::CpuPainter;

use self::studio::{HERO, SAMPLE, Studio, plain_look, sample_map};

const SIZE: Size = Size::new(255, 255);
const MIDDLE: Point = Point::new(128, 128);
/// That of a game frame, so that the two compare.
const CANVAS: Size = Size::new(640, 480);
/// At which the whole map fits the canvas.
const SHRINK: u32 = 24;

/// Returns the median. Both that and the target are in milliseconds.
fn report(name: &str, rounds: i32, target: Option<f64>, mut work: impl FnMut(i32)) -> f64 {
    let timed = |round| {
        let start = ThreadTime::now();
        work(round);
        start.elapsed().as_secs_f64() * 1000.0
    };
    let mut times = Vec::from_iter((0..rounds).map(timed));
    times.sort_by(f64::total_cmp);
    let (median, what) = (times[times.len() / 2], format!("  {name} (slowest {:.2})", times[times.len() - 1]));
    match target {
        Some(target) => figure::at_most(what, median, target, "ms"),
        None => println!("{what}: {median:.2} ms"),
    }
    median
}

fn around(centre: Point, shrink: u32) -> MapView {
    let size = Size::new(CANVAS.width * shrink, CANVAS.height * shrink);
    MapView::of(Rect::at(centre - Point::new(size.width as i32 / 2, size.height as i32 / 2), size))
}

fn measure(name: &str, data: &Path, pattern: &Map) {
    println!("{name}, repeated to {SIZE}");
    let (mut map, Size { width, height }) = (Map::new(SIZE).unwrap(), pattern.size());
    for tile in Rect::from(SIZE).points() {
        *map.cell_mut(tile).unwrap() = pattern.cell(Point::new(tile.x % width as i32, tile.y % height as i32)).unwrap();
    }
    let (folder, mut painter) = (tempfile::tempdir().unwrap(), CpuPainter::default());
    let path = folder.path().join("lod99.map");
    std::fs::write(&path, map.write()).unwrap();
    let open = |studio: &Studio| {
        MapDocument::open(Rc::new(DarkAgesMaps::new(Rc::clone(&studio.assets))), &path, SIZE).unwrap()
    };
    let mut studio = Studio::new(data);
    let mut document = open(&studio);
    let game: Rc<dyn MapGame> = Rc::clone(document.game());
    let centre = game.centre_of(MIDDLE);
    let (near, whole, mut far) = (around(centre, 1), around(centre, SHRINK), FarView::default());

    report("open with no art loaded, and draw the first frame", 5, Some(200.0), |_| {
        let document = open(&Studio::new(data));
        painter.paint(&document.game().scene(document.map(), &near));
        painter.paint(&FarView::default().scene(&**document.game(), document.map(), &whole, SHRINK));
    });
    report("all the frames that then fill the minimap", 1, None, |_| {
        while far.scene(&*game, document.map(), &whole, SHRINK).quads().next().is_some() && far.is_behind() {}
    });
    studio.enter(99, &map, 0, MIDDLE).player(HERO, MIDDLE, Direction::Down, plain_look());
    let frame = report("a game frame", 200, None, |_| painter.paint(&studio.wait(16).scene()));
    let pan = report("panning fully zoomed out", 200, None, |round| {
        let view = around(centre + Point::new(round % 40 * 60, round % 25 * 40), SHRINK);
        painter.paint(&far.scene(&*game, document.map(), &view, SHRINK));
    });
    figure::at_most("  that pan", pan / frame, 2.0, "game frames");
    let grounds = document.map().used_tiles(0);
    let ground = |round: i32| Stamp::tile(0, grounds[round as usize % grounds.len()].0);
    report("a brush stroke, with the view and the minimap", 200, Some(16.0), |round| {
        document.apply("Brush", &tools::line(&ground(round), MIDDLE, MIDDLE + Point::new(6, round % 5)));
        painter.paint(&game.scene(document.map(), &near));
        far.scene(&*game, document.map(), &whole, SHRINK);
    });
    document.apply("Rectangle", &tools::cover(&ground(0), &Selection::rect(Point::ZERO, Point::new(254, 254))));
    report("a fill of the whole map, with the view", 40, Some(16.0), |round| {
        document.apply("Fill", &tools::cover(&ground(round + 1), &Selection::connected(document.map(), 0, MIDDLE)));
        painter.paint(&game.scene(document.map(), &near));
    });
    report("a stroke of light, with the view", 40, Some(16.0), |round| {
        let (from, light) = (centre + Point::new(round * 10 - 200, 0), Some(MapLight { map: 99, ambient: 8 }));
        document.paint_light(folder.path(), &LightBrush::default(), from, from + Point::new(10, 0)).unwrap();
        painter.paint(&game.scene(document.map(), &MapView { light, ..near }));
    });
}

fn main() {
    measure("The sample village", &SAMPLE.join("data"), &sample_map(1));
    if let Some(corpus) = std::env::var_os("LANTHORN_CORPUS") {
        let data = Path::new(&corpus).join("dark-ages/install/data");
        let town = Map::read(&std::fs::read(data.join("maps/lod500.map")).unwrap(), Size::new(100, 100)).unwrap();
        measure("Corpus map 500", &data, &town);
        let largest = std::fs::read(Path::new(&corpus).join("dark-ages/server-content/MapData/lod20000.map")).unwrap();
        measure("Corpus map 20000", &data, &Map::read(&largest, SIZE).unwrap());
    }
}
