//! Loading the sample's zones, and frames of its hamlet. All in CPU time, and without the GL driver's.
#![expect(clippy::unwrap_used, reason = "in a benchmark, as in a test, a failure is a panic")]

#[path = "../../../tests/figure.rs"]
mod figure;
#[path = "../src/testing/studio.rs"]
mod studio;

use std::hint::black_box;
use std::time::Duration;

use camelot::client::{Land, Tuning};
use camelot::formats::mask::Mask;
use camelot::place::RegionPoint;
use camelot::sandbox::Command;
use camelot::{client, formats, protocol, sandbox};
use cpu_time::ThreadTime;
use lanthorn_core::game::SceneBuilder as _;
use lanthorn_core::geometry::Size;
use lanthorn_core::preference::{Choice, Preferences};
use lanthorn_core::space::Role;
use lanthorn_paint::{HeadlessGl, count_mesh_calls};

use self::studio::{SAMPLE, Studio, assets_of};

const LIST: &str = "zones/zone500/zone.csv";
const MASK: &str = "zones/zone500/densemap.pcx";

fn median(rounds: usize, mut work: impl FnMut()) -> Duration {
    let time = |_| {
        let start = ThreadTime::now();
        work();
        start.elapsed()
    };
    let mut times = Vec::from_iter((0..rounds).map(time));
    times.sort();
    times[rounds / 2]
}

fn frames(title: &str, studio: &Studio, gl: &mut Option<HeadlessGl>) {
    let scene = studio.scene();
    let space = scene.passes[0].space.as_ref().unwrap();
    let count = |role| space.batches.iter().filter(|it| it.role == role).map(|it| it.instances.len()).sum::<usize>();
    let entities = studio.world().state(studio.view().conn).unwrap().get("entities").unwrap().children().len();
    let time = median(201, || {
        let scene = studio.scene();
        black_box(count_mesh_calls(scene.passes[0].space.as_ref().unwrap(), scene.size));
    });
    // The names and the chat take one more.
    let calls = gl.as_mut().map_or(count_mesh_calls(space, scene.size) + 1, |gl| gl.count_draw_calls(&scene));
    let (fixtures, tufts) = (count(Role::Thing) - entities - 1, count(Role::Plant));
    figure::within(format!("{title} ({fixtures} fixtures, {tufts} tufts, {entities} entities)"), time, 2.0);
    figure::at_most("  its painting", calls as f64, 64.0, "draw calls");
}

fn main() {
    let data = SAMPLE.join("data");
    let load = median(7, || {
        _ = black_box(Land::around(&assets_of(&[&data]), 600, RegionPoint::new(584_000.0, 557_000.0, 0.0), 650.0))
    });
    figure::within("load both zones of the sample", load, 1000.0);

    let (layer, mut gl) = (tempfile::tempdir().unwrap(), HeadlessGl::new().ok());
    let mut studio = Studio::at("Hamlet", &[layer.path()]);
    (0..8).for_each(|kind| studio.sandbox.as_ref().unwrap().console().send(Command::Spawn { kind, count: 23 }));
    studio.wait(1000);
    let start = ThreadTime::now();
    studio.scene();
    println!("first frame, with its models and grass: {:.0?}", start.elapsed());
    frames("frame", &studio, &mut gl);

    let (mut preferences, distance) =
        (Preferences::default(), Tuning::TUNABLES.iter().find(|it| it.key == "grass_distance"));
    preferences.set(distance.unwrap(), Choice::Number(300));
    studio.scenes.set_preferences(&preferences);
    studio.scenes.set_room(Size::new(1920, 540));
    let (mask, thick) = (layer.path().join(MASK), Mask::new(Size::new(2, 2), vec![u8::MAX; 4]));
    lanthorn_assets::files::write(&mask, &thick.write().unwrap()).unwrap();
    studio.assets.catch_up();
    frames("frame with the thickest grass to 300 m", &studio, &mut gl);
    std::fs::remove_file(mask).unwrap();

    studio.scenes.set_preferences(&Preferences::default());
    studio.scenes.set_room(Size::new(960, 540));
    let text = std::fs::read_to_string(data.join(LIST)).unwrap();
    let tenfold = text.clone() + &text.split_once('\n').unwrap().1.repeat(9);
    lanthorn_assets::files::write(&layer.path().join(LIST), tenfold.as_bytes()).unwrap();
    studio.assets.catch_up();
    frames("frame with ten times the fixtures", &studio, &mut gl);
}
