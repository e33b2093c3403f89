//! What one move of a drag in the designer costs until the game has painted it, in CPU time and with the CPU painter.
//!
//! With `LANTHORN_CORPUS` set, it is measured on the corpus's art too.
#![expect(clippy::unwrap_used, reason = "in a benchmark, as in a test, a failure is a panic")]

#[path = "../../../../tests/figure.rs"]
mod figure;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../src/scene/tests/studio.rs"]
mod studio;

use std::path::Path;

use cpu_time::ThreadTime;
use dark_ages_client::design::{self, LiveTree, PrefabDocument, Trial};
use dark_ages_client::{ARCHIVES, Scenes, World};
use dark_ages_formats::map::Map;
use dark_ages_protocol::types::Direction;
use lanthorn_core::geometry::{Point, Size};
use lanthorn_core::preference::Choice;
use lanthorn_core::scene::{Origin, bounds_of};
use lanthorn_edit::AssetDocument;
use lanthorn_paint::CpuPainter;

use self::studio::{HERO, SAMPLE, Studio, plain_look, sample_map};

/// The largest prefab that is always on screen.
const HUD: &str = "setoa.dat/_nbk_s.txt";
const BUTTON: &str = "BTN_HELP";
const MOVES: i32 = 200;

fn measure(name: &str, data: &Path, map: &Map) {
    let (mut studio, mut painter, here) = (Studio::new(data), CpuPainter::default(), Point::new(15, 15));
    studio.set("interface", Choice::Switch(true)).enter(99, map, 0, here).player(
        HERO,
        here,
        Direction::Down,
        plain_look(),
    );
    let assets = &*studio.assets;
    let mut document = PrefabDocument::new(assets, AssetDocument::open(assets, HUD).unwrap()).unwrap();
    let index = document.index_of(BUTTON).unwrap();
    let (start, mut to_game, mut whole) = (document.frames()[index], Vec::new(), Vec::new());
    for step in 1..=MOVES {
        let (began, rect) = (ThreadTime::now(), start.moved(Point::new(0, -step)));
        document.set_frames(assets, "Move", &[(index, rect)]).unwrap();
        let scene = studio.scene();
        painter.paint(&scene);
        to_game.push(began.elapsed());
        design::lint(assets, HUD);
        LiveTree::of(studio.world(), studio.view(), assets);
        painter.paint(&document.draw(assets, studio.world(), studio.view(), &Trial::default(), &[index]).scene);
        whole.push(began.elapsed());
        let drawn = bounds_of(scene.quads().filter(|quad| quad.origin == Origin::Control(BUTTON)));
        assert!(!drawn.intersection(rect).is_empty(), "the game did not follow");
    }
    for (what, mut times) in [("to the game's painted frame", to_game), ("with canvas, tree and lint", whole)] {
        times.sort();
        let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100 - 1].as_secs_f64() * 1000.0);
        figure::at_most(format!("{name}, {what} (99th percentile {slow:.2})"), median, 16.0, "ms");
    }
}

fn main() {
    measure("The sample village", &SAMPLE.join("data"), &sample_map(1));
    if let Some(corpus) = std::env::var_os("LANTHORN_CORPUS") {
        let data = Path::new(&corpus).join("dark-ages/install/data");
        let town = Map::read(&std::fs::read(data.join("maps/lod500.map")).unwrap(), Size::new(100, 100)).unwrap();
        measure("Corpus map 500", &data, &town);
    }
}
