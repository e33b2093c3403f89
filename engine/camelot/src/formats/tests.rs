use glam::{Quat, Vec3};
use lanthorn_core::geometry::{Point, Size};
use lanthorn_core::problem::Place;
use serde_json::{Value, json};

use super::fixtures::{self, Fixture};
use super::glb;
use super::mask::Mask;
use crate::place::RegionPoint;
use crate::testing::SAMPLE;

const LIST: &str = "glb,x,y,z,angle,scale\nkeep.glb,574208,530432,2880,0,1\nélm.glb,574300.5,530100,-12,45.5,1.25\n";

fn read(bytes: &[u8]) -> Vec<Fixture> {
    let listed = fixtures::read(bytes).unwrap();
    assert_eq!(listed.problems, []);
    listed.value.into_iter().map(|it| it.fixture).collect()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_list_of_fixtures_reads_the_same_however_it_was_saved() {
    let clean = read(LIST.as_bytes());
    assert_eq!(
        clean[1],
        Fixture {
            model: "élm.glb".into(),
            at: RegionPoint::new(574_300.5, 530_100.0, -12.0),
            angle: 45.5,
            scale: 1.25
        }
    );
    let european = LIST.replace(',', ";").replace(".5", ",5").replace(".25", ",25");
    let texts = [
        format!("\u{feff}{}", LIST.replace('\n', "\r\n")),
        LIST.replace('\n', "\r"),
        LIST.trim_end().to_owned(),
        LIST.replace(',', " , ").replace("glb , x", "GLB , X"),
        LIST.replace('\n', ",,\n,,,,,,,\n\n"),
        LIST.split_once('\n').unwrap().1.to_owned(),
        format!("\"{}\"", LIST.trim_end().replace(',', "\",\"").replace('\n', "\"\n\"")),
        format!("sep=;\n{european}"),
        format!("The vale\n\n,Place,,,Pose,\n{LIST}"),
        format!("The vale, as surveyed\n{european}"),
        european.replace("574208", "574.208").replace("574300", "574.300"),
        european.replace("574208", "574\u{a0}208"),
        LIST.replace(',', ";"),
        LIST.replace("574208", "\"574,208\"").replace("574300.5", "\"574,300.50\""),
        LIST.replace("574300.5", "\"574300,5\"").replace("45.5", "\"45,5\"").replace("1.25", "\"1,250\""),
        LIST.replace("574208", "5.74208E+05"),
        "Note,Scale,Angle,Z,Y,X,GLB\n\"a, \"\"b\"\"\nc\",,,2880,530432,574208,keep.glb\n,1.25,45.5,-12,530100,574300.5,élm.glb".to_owned(),
        european,
    ];
    texts.iter().for_each(|text| assert_eq!(read(text.as_bytes()), clean, "{text}"));
    assert_eq!(read(&utf16(&LIST.replace(',', "\t"))), clean);
    assert_eq!(read(&encoding_rs::WINDOWS_1252.encode(LIST).0), clean);
}

#[test]
fn a_bad_line_is_named_and_the_others_are_read() {
    let listed = fixtures::read(
        format!("{LIST}a.glb,1,two,3\n\"b.glb,1,2,3\nc.glb,1,2\nd.glb,1,2,3,0,-1\ne.glb,1,2,NaN\nf.glb,1,2,3")
            .as_bytes(),
    )
    .unwrap();
    assert_eq!(Vec::from_iter(listed.value.iter().map(|it| it.line)), [2, 3, 9]);
    assert_eq!(
        Vec::from_iter(listed.problems.iter().map(|it| it.place)),
        [4, 5, 6, 7, 8].map(|it| Some(Place::Line(it)))
    );
    assert_eq!(listed.problems[0].cause, "`y` is `two`, which is no number, so the line is left out");
    let totalled = fixtures::read(b"glb,x,y,z\noak.glb,1,2,3\nTotal:,1,2,3\n").unwrap();
    assert_eq!((totalled.value.len(), totalled.problems.len()), (1, 0));
    assert_eq!(fixtures::read(b"glb,x,height\n").unwrap_err().to_string(), "line 1: has no column `y`");
    assert_eq!(fixtures::read("?\n".repeat(5000).as_bytes()).unwrap().problems.len(), 101);
}

#[test]
fn an_edit_changes_only_its_own_cells_and_in_the_files_own_spelling() {
    let text =
        "GLB;X;Y;Z;Angle;Scale;Note\r\n\r\n\"keep.glb\"; 574208,00 ;530432;2880;0;1;\"a;b\"\r\nelm.glb;1,5;2;3;0;1;";
    let (file, mut keep) = (utf16(text), read(&utf16(text)).remove(0));
    (keep.at.y, keep.scale) = (530_000.0, 1.5);
    assert_eq!(
        fixtures::with_changed(&file, 3, &keep).unwrap(),
        utf16(&text.replace("530432;2880;0;1", "530000;2880;0;1,5"))
    );
    let added = fixtures::with_added(&file, &Fixture { model: "=a;b.glb".into(), ..keep }).unwrap();
    assert_eq!(added, (utf16(&format!("{text}\r\n\"=a;b.glb\";574208;530000;2880;0;1,5;")), 5));
    assert_eq!(
        fixtures::sheet(&added.0).unwrap().without(4).unwrap().len(),
        added.0.len() - 2 * "elm.glb;1,5;2;3;0;1;\r\n".len()
    );
}

#[test]
fn a_mask_survives_saving_and_a_cut_one_names_its_row() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mask = Mask::new(Size::new(37, 20), (0..37 * 20).map(|_| rng.u8(..) & 0xF0).collect());
    let bytes = mask.write().unwrap();
    assert_eq!(Mask::read(&bytes).unwrap(), mask);
    assert_eq!(mask.value(Point::new(99, -3)), mask.values()[36]);
    assert!(Mask::read(&bytes[..300]).unwrap_err().cause.starts_with("ends or is broken in row"));
    assert!(Mask::read(&[&bytes[..8], &[0xFF, 0x7F], &bytes[10..]].concat()).is_err());
    assert_eq!(Mask::read(b"\x89PNG").unwrap_err().to_string(), "offset 0: is not a PCX file");
}

/// A triangle on an arm that turns, as a modelling program might write it: no normals, no indexes and no skin.
fn arm(change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let quarter = Quat::from_rotation_y(std::f32::consts::FRAC_PI_2).to_array();
    let numbers =
        [&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0][..], &[0.0, 1.0], &[0.0, 0.0, 0.0, 1.0], &quarter].concat();
    let accessor = |offset, count, shape| json!({"bufferView": 0, "byteOffset": offset, "count": count, "componentType": 5126, "type": shape});
    let mut root = json!({
        "asset": {"version": "2.0"},
        "nodes": [{"children": [1], "translation": [10, 0, 0]}, {"mesh": 0, "scale": [2, 2, 2]}, {"mesh": 1}],
        "meshes": [{"name": "Tex00-01", "primitives": [{"attributes": {"POSITION": 0}}]}, {"name": "Water", "primitives": [{"attributes": {"POSITION": 0}}]}],
        "animations": [{"name": "Walk", "samplers": [{"input": 1, "output": 2}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}]}],
        "accessors": [accessor(0, 3, "VEC3"), accessor(36, 2, "SCALAR"), accessor(44, 2, "VEC4")],
        "bufferViews": [{"buffer": 0, "byteLength": 76}],
        "buffers": [{"byteLength": 76}],
    });
    change(&mut root);
    glb::contain(&root, &Vec::from_iter(numbers.iter().flat_map(|it: &f32| it.to_le_bytes())))
}

#[test]
fn nodes_are_put_in_place_and_their_animations_sampled() {
    let model = glb::read(&arm(|_| {})).unwrap().value;
    let (surface, clip) = (model.surfaces.iter().find(|it| it.texture_name == "tex00-01").unwrap(), &model.clips[0]);
    let tip = model.vertices[surface.vertices.start + 1];
    assert_eq!((tip.position, tip.normal, &*clip.name), ([12.0, 0.0, 0.0], [0.0, 0.0, 1.0], "walk"));
    let last = model.poses.moves[(clip.poses.end - 1) * model.poses.joints + usize::from(tip.joints[0])];
    assert!(last.transform_point3(tip.position.into()).abs_diff_eq(Vec3::new(10.0, 0.0, -2.0), 1e-4));
}

#[test]
fn a_broken_part_of_a_model_is_named_and_left_out() {
    let first_problem =
        |change: fn(&mut Value)| glb::read(&arm(change)).map_or_else(|it| it, |mut it| it.problems.remove(0)).cause;
    assert_eq!(first_problem(|it| it["nodes"][2]["mesh"] = json!(9)), "mesh 9 is left out: there is no mesh 9");
    assert!(
        first_problem(|it| it["accessors"][0]["count"] = json!(4_000_000_000_u64)).contains("its buffer view holds 6")
    );
    assert!(first_problem(|it| it["bufferViews"][0]["byteLength"] = json!(999)).contains("beyond the end"));
    assert!(first_problem(|it| it["nodes"][2]["children"] = json!([1])).contains("has another parent"));
    assert!(
        first_problem(|it| it["animations"][0]["samplers"][0]["input"] = json!(7))
            .starts_with("animation `Walk` is left out")
    );
    assert!(first_problem(|it| it["extensionsRequired"] = json!(["KHR_draco_mesh_compression"])).contains("draco"));
    let whole = arm(|_| {});
    (0..whole.len()).for_each(|length| assert!(glb::read(&whole[..length]).is_err()));
}

#[test]
fn the_samples_figures_are_jointed_and_idle_and_walk() {
    for name in ["wayfarer", "goodwife", "farmer", "guard", "sheep", "wolf"] {
        let model = glb::read(&std::fs::read(SAMPLE.join(format!("data/models/{name}.glb"))).unwrap()).unwrap();
        let clips = Vec::from_iter(model.value.clips.iter().map(|clip| clip.name.as_str()));
        assert!(
            model.problems.is_empty() && model.value.poses.joints >= 7 && clips.starts_with(&["idle", "walk"]),
            "{name}"
        );
    }
}
