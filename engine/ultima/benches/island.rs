//! Opening a map of Britannia's size, a long route on it, and frames of the sample's town. All in CPU time.
//!
//! The large map repeats the sample island's land and statics, with the sea between them filled in.
#![expect(clippy::unwrap_used, reason = "in a benchmark, as in a test, a failure is a panic")]

#[path = "../../../tests/figure.rs"]
mod figure;
#[path = "../src/client/view/tests/studio.rs"]
mod studio;

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use cpu_time::ThreadTime;
use lanthorn_artwork::kit::Landmark;
use lanthorn_assets::store::{Access, Folder, Store};
use lanthorn_core::geometry::Point;
use lanthorn_core::problem::Problems;
use lanthorn_core::terrain::{Heading, Spot};
use lanthorn_paint::CpuPainter;
use lanthorn_script::navigation::route;
use ultima::client::Ground;
use ultima::formats::blacklist::Blacklist;
use ultima::formats::block::{self, LAND_BYTES};
use ultima::formats::{ARCHIVES, Terrain};
use ultima::protocol::Dialect;
use ultima::protocol::server::GlobalLight;
use ultima::{client, formats, protocol, sandbox};

use self::studio::{SAMPLE, Studio, WOODSMAN};

const ROUNDS: usize = 21;
/// In blocks.
const BRITANNIA: (usize, usize) = (768, 512);
const ISLAND: usize = 16;

fn median(mut work: impl FnMut()) -> Duration {
    let time = |_| {
        let start = ThreadTime::now();
        work();
        start.elapsed()
    };
    let mut times = Vec::from_iter((0..ROUNDS).map(time));
    times.sort();
    times[ROUNDS / 2]
}

fn open(layers: &[&Path]) -> Terrain {
    let folders = Vec::from_iter(layers.iter().map(|root| Folder { root: root.into(), access: Access::Watched }));
    Terrain::open(&mut &Store::open(&folders, ARCHIVES, &Problems::default()).unwrap()).unwrap()
}

fn write_continent(folder: &Path) {
    let island = open(&[&SAMPLE]);
    let [mut land, index] = ["map0.mul", "staidx0.mul"].map(|name| fs::read(SAMPLE.join(name)).unwrap());
    let beach = island.land(Landmark::Beach.tile()).unwrap().id;
    for bytes in land.as_chunks_mut::<LAND_BYTES>().0 {
        let mut cells = block::read_land(bytes).unwrap();
        let wet = cells.iter_mut().filter(|cell| !island.tiles().land(cell.id).flags.is_empty());
        wet.for_each(|cell| cell.id = beach);
        block::write_land(&cells, bytes);
    }
    let repeated = |bytes: &[u8], size: usize| {
        let blocks = (0..BRITANNIA.0).flat_map(|x| (0..BRITANNIA.1).map(move |y| x % ISLAND * ISLAND + y % ISLAND));
        Vec::from_iter(blocks.flat_map(|number| &bytes[number * size..][..size]).copied())
    };
    fs::write(folder.join("map0.mul"), repeated(&land, LAND_BYTES)).unwrap();
    fs::write(folder.join("staidx0.mul"), repeated(&index, 12)).unwrap();
}

fn frames() {
    let square = Landmark::Square.tile();
    let (mut studio, mut painter) = (Studio::at(square), CpuPainter::default());
    for number in 0..30 {
        let tile = square + Point::new(number % 6 * 2 - 5, number / 6 * 2 - 5);
        studio.mobile(2 + number as u32, 400, tile, Heading::ALL[number as usize % 8], &WOODSMAN);
    }
    let mut measure = |name: &str, studio: &mut Studio| {
        let frame = median(|| {
            studio.wait(16);
            painter.paint(&studio.scene());
        });
        figure::within(name, frame, 8.0);
    };
    measure("The town by day, with 30 people", &mut studio);
    studio.server(GlobalLight { level: 22 });
    measure("The same by night", &mut studio);
    measure("The hillside", &mut Studio::at(Landmark::Summit.tile() + Point::new(-6, 8)));
    measure("The wood", &mut Studio::at(Landmark::NearGrove.tile()));
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    write_continent(folder.path());
    let layers = [&SAMPLE, folder.path()];
    let opening = median(|| _ = open(&layers).land(Point::new(3000, 2000)));
    figure::within(format!("Opening {}", open(&layers).size()), opening, 200.0);

    let start = Spot::from(Landmark::Square.tile() + Point::new(1280, 1280));
    for (name, way) in
        [("east", Point::new(1024, 0)), ("south-east", Point::new(1024, 384)), ("diagonally", Point::new(1024, 1024))]
    {
        let mut grounds = Vec::from_iter(
            (0..=ROUNDS).map(|_| Ground::new(Arc::new(open(&layers)), Dialect::RunUo, Blacklist::default())),
        );
        let walked = grounds.pop().unwrap();
        let search = |ground: &Ground| route(ground, start, start.tile() + way, None).unwrap();
        let (found, mut unread) = (search(&walked), grounds.iter());
        let (cold, warm) = (median(|| _ = search(unread.next().unwrap())), median(|| _ = search(&walked)));
        let what = format!("{} steps {name}, {} nodes ({warm:.1?} once read)", found.steps.len(), found.expanded);
        figure::within(what, cold, 50.0);
    }
    frames();
}
