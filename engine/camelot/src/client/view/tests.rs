use std::fs;
use std::path::Path;

use lanthorn_assets::png;
use lanthorn_core::image::Image;
use lanthorn_core::space::{Instance, Role};
use lanthorn_paint::{CpuPainter, count_mesh_calls};

use super::*;
use crate::client::FixtureKey;
use crate::protocol::server::{NPCCreate, ObjectUpdate};
use crate::protocol::{OpenDaoc, ServerPacket};
use crate::sandbox::Command;
use crate::testing::{SAMPLE, Studio, gl_or_skip};

const SMALL: Size = Size::new(240, 135);

fn space_of(studio: &Studio) -> Space {
    Space::clone(studio.scene().passes[0].space.as_ref().unwrap())
}

fn instances(studio: &Studio, is_wanted: impl Fn(&Batch) -> bool) -> Vec<Instance> {
    space_of(studio).batches.into_iter().filter(is_wanted).flat_map(|batch| batch.instances).collect()
}

/// The share of pixels that differ visibly.
fn difference(a: &Image, b: &Image) -> f32 {
    let differs = |(a, b): &(&Rgba, &Rgba)| a.r.abs_diff(b.r).max(a.g.abs_diff(b.g)).max(a.b.abs_diff(b.b)) > 20;
    a.pixels().iter().zip(b.pixels()).filter(differs).count() as f32 / a.pixels().len() as f32
}

fn inject(studio: &mut Studio, packet: impl Into<ServerPacket>) {
    studio.player.interceptor().pass(studio.view().conn, packet.into().to_packet(OpenDaoc));
    studio.fold();
}

#[test]
fn the_hamlet_is_as_its_reference_picture_and_each_source_changes_it() {
    let (Some(mut gl), mut studio) = (gl_or_skip(), Studio::at("Hamlet", &[])) else { return };
    studio.wait(1000);
    studio.scenes.set_room(SMALL);
    studio.scenes.tuning.show_interface = false;
    studio.scenes.tuning.names_overhead = false;
    let (whole, reference) =
        (gl.render(&studio.scene()).unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("pictures/hamlet.png"));
    if png::load(&reference).map_or(true, |it| difference(&it, &whole) > 0.06) {
        assert!(std::env::var_os("LANTHORN_BLESS").is_some(), "differs from {}", reference.display());
        png::save(&reference, &whole).unwrap();
    }
    for source in Source::ALL {
        for is_hidden in [true, false] {
            let mut survey = Survey::default();
            (survey.is_hidden[source as usize], survey.is_tinted[source as usize]) = (is_hidden, true);
            *studio.scenes.survey() = survey;
            assert!(difference(&whole, &gl.render(&studio.scene()).unwrap()) > 0.0, "{source:?}");
        }
    }
    (*studio.scenes.survey(), studio.scenes.tuning.enhanced) = (Survey::default(), true);
    let enhanced = difference(&whole, &gl.render(&studio.scene()).unwrap());
    assert!(enhanced > 0.0 && enhanced < 0.4, "{enhanced}");
    assert!(
        CpuPainter::render(&studio.scene()).pixels().iter().any(|pixel| pixel.r > 200),
        "it says that GL is needed"
    );
}

#[test]
fn a_crowd_and_ten_times_the_fixtures_add_no_draw_calls() {
    let (layer, list) = (tempfile::tempdir().unwrap(), "zones/zone500/zone.csv");
    let mut studio = Studio::at("Hamlet", &[layer.path()]);
    studio.wait(1000);
    let calls = count_mesh_calls(&space_of(&studio), USUAL_SIZE);
    assert!(calls < 64, "{calls}");

    let text = fs::read_to_string(SAMPLE.join("data").join(list)).unwrap();
    lanthorn_assets::files::write(
        &layer.path().join(list),
        (text.clone() + &text.split_once('\n').unwrap().1.repeat(9)).as_bytes(),
    )
    .unwrap();
    studio.assets.catch_up();
    studio.sandbox.as_ref().unwrap().console().send(Command::Spawn { kind: 2, count: 200 });
    studio.wait(400);
    assert!(instances(&studio, |batch| batch.role == Role::Thing).len() > 14_200);
    assert_eq!(count_mesh_calls(&space_of(&studio), USUAL_SIZE), calls);
}

#[test]
fn grass_is_the_same_on_every_run_and_thins_with_distance() {
    let tufts_of = |studio: &Studio| instances(studio, |batch| batch.role == Role::Plant);
    let (first, second) = (Studio::at("Paddock", &[]), Studio::at("Paddock", &[]));
    // What was sown on the way makes no difference.
    second.scenes.survey().viewpoint.look(Vec2::new(2.0, 0.0));
    assert_ne!(tufts_of(&second), tufts_of(&first));
    *second.scenes.survey() = Survey::default();
    assert_eq!(tufts_of(&second), tufts_of(&first));

    let (eye, tufts) = (space_of(&first).camera.eye, tufts_of(&first));
    let a_square_metre = |away: f32| {
        let stands_there =
            |it: &&Instance| (away..away + 4.0).contains(&eye.distance(it.position.into())) && it.reach > away + 2.0;
        tufts.iter().filter(stands_there).count() as f32 / (away + 2.0)
    };
    assert!(a_square_metre(14.0) > 4.0 * a_square_metre(50.0) && a_square_metre(50.0) > 0.0);
}

#[test]
fn a_picked_thing_names_its_line_or_its_packet_and_each_step_from_there() {
    let mut studio = Studio::at("Keep", &[]);
    studio.wait(1000);
    let explain = |picked: &Picked| studio.scenes.explain(studio.world(), studio.view(), picked).unwrap();
    let pick = |x, y| studio.scenes.pick(studio.world(), studio.view(), Vec2::new(x, y)).unwrap();
    let keep = explain(&pick(300.0, 150.0));
    assert_eq!(keep.origins[0].1, Provenance::File("zones/zone500/zone.csv".into(), Some(2)));
    assert_eq!(keep.steps[0].1, "keep.glb,575288,555088,3040,270,1");
    assert!(
        keep.steps.contains(&("Engine: (x, z, y) × 0.025 m".into(), "14382.20, 76.00, 13877.20".into())),
        "{keep:?}"
    );
    assert!(explain(&pick(100.0, 500.0)).steps.iter().any(|(what, _)| what.starts_with("Grass density: cell")));
    assert_eq!(explain(&pick(480.0, 330.0)).origins[2].1, Provenance::State("player".into()));

    let guard = explain(&Picked::Entity(4));
    assert_eq!((guard.source, guard.encoding), (Source::Npcs, "zone-local, 16-bit integers, big-endian"));
    assert_eq!(guard.steps[1], ("Zone: byte 244 + ninth bit 1 × 256".into(), "500, Lantern Vale".into()));
    let Provenance::Event(placed_by) = guard.origins[1].1 else { panic!("{guard:?}") };
    assert_eq!(studio.journal.events().get(placed_by).unwrap().packet().unwrap().opcode, ObjectUpdate::OPCODE);
}

#[test]
fn broken_files_are_named_the_rest_loads_and_what_is_misplaced_is_pointed_out() {
    let (layer, list) = (tempfile::tempdir().unwrap(), "zones/zone500/zone.csv");
    let write = |path: &str, bytes: &[u8]| lanthorn_assets::files::write(&layer.path().join(path), bytes).unwrap();
    let lines = "glb,x,y,z\noak.glb,584000,557000,2108\npine.glb,584100,oops,2108\nyew.glb,584200,557000,2108\nbush.glb,14600,13925,52\nwell.glb,584000,557300,2600\n";
    write(list, lines.as_bytes());
    write("models/oak.glb", &fs::read(SAMPLE.join("data/models/oak.glb")).unwrap()[..9000]);
    write("zones/zone500/grassmap.pcx", b"no picture");
    let mut studio = Studio::at("Hamlet", &[layer.path()]);
    let space = space_of(&studio);
    let mut problems = Vec::from_iter(studio.assets.problems().list().iter().map(|it| it.problem.to_string()));
    problems.sort();
    let starts = [
        "models/oak.glb: offset ",
        "zones/zone500/grassmap.pcx: offset 0: is not a PCX",
        "zones/zone500/zone.csv: line 3: `y` is `oops`",
        "zones/zone500/zone.csv: line 4: yew.glb: not in any",
    ];
    assert!(
        problems.len() == 4 && problems.iter().zip(starts).all(|(problem, start)| problem.starts_with(start)),
        "{problems:#?}"
    );
    for name in ["zones/zone500/terrain.glb", "models/oak.glb", "yew.glb", "models/well.glb", "grass"] {
        assert!(space.batches.iter().any(|batch| *batch.name == *name && !batch.instances.is_empty()), "{name}");
    }

    inject(
        &mut studio,
        NPCCreate { id: 900, x: 584_200, y: 557_100, z: 1500, name: "mole".into(), model: 56, ..Default::default() },
    );
    inject(
        &mut studio,
        NPCCreate { id: 901, x: 60_000, y: 32_800, z: 2108, name: "lost".into(), model: 56, ..Default::default() },
    );
    let misplaced = studio.scenes.misplaced(studio.world(), studio.view());
    let told = Vec::from_iter(misplaced.iter().map(|it| format!("{}: {}", it.name, it.faults[0])));
    let wanted = [
        "mole: 608 units (15.2 m) under the ground",
        "lost: outside every zone of region 600",
        "bush.glb: outside its zone, Lantern Vale; it would be inside if these were metres",
        "well.glb: 476 units (11.9 m) above the ground",
    ];
    assert_eq!(told, wanted);
    assert_eq!(misplaced[3].picked, Picked::Fixture(FixtureKey { file: list.into(), line: 6 }));

    fs::remove_dir_all(layer.path().join("zones")).unwrap();
    fs::remove_dir_all(layer.path().join("models")).unwrap();
    studio.assets.catch_up();
    studio.scene();
    assert_eq!(studio.assets.problems().list(), []);
}
