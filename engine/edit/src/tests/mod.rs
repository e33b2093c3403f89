//! What needs no game's files. Documents are tested with each game's own.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use lanthorn_core::geometry::{Point, Rect, Size};

use crate::*;

const LAYERS: &[Layer] = &[
    Layer { name: "Land", kind: LayerKind::Tile, tile_set: 0 },
    Layer { name: "Height", kind: LayerKind::Height, tile_set: 0 },
    Layer { name: "Statics", kind: LayerKind::Objects, tile_set: 1 },
];

fn at(x: i32, y: i32) -> Point {
    Point::new(x, y)
}

/// A digit is a tile.
fn drawn(rows: &[&'static str]) -> MapModel {
    let rows = rows.to_vec();
    let size = Size::new(rows[0].len() as u32, rows.len() as u32);
    let load = move |cells: Rect, chunk: &mut Chunk| {
        let id = |at: Point| rows[at.y as usize].as_bytes()[at.x as usize].saturating_sub(b'0').into();
        cells.points().for_each(|at| chunk.set(0, at, &Value::Tile(id(at))));
    };
    MapModel::on_demand(LAYERS, size, load).unwrap()
}

fn hut() -> Stamp {
    let objects = Value::Objects(vec![Object { id: 7, z: -5, hue: 0 }, Object { id: 8, z: 20, hue: 33 }]);
    let values = [Value::Tile(3), Value::Height(-5), objects].into_iter().enumerate();
    let changes = values.map(|(layer, value)| Change { at: at(1, 0), layer, value }).collect();
    Stamp { name: "Hut".into(), size: Size::new(2, 1), changes }
}

#[test]
fn each_tool_changes_what_it_should() {
    let map = drawn(&["1112", "1.12", "2211"]);
    let (all, five) = (LayerSet::ALL, Stamp::tile(0, 5));
    let pair = Stamp::copy(&map, &Selection::rect(at(2, 0), at(3, 0)), all);
    let cases = [
        (tools::brush(&pair, at(0, 1)), ["1112", "2.12", "2211"]),
        (tools::line(&five, at(0, 0), at(3, 2)), ["5512", "1552", "2255"]),
        (tools::cover(&five, &Selection::outline(at(2, 2), at(0, 0))), ["5552", "5.52", "5551"]),
        (tools::cover(&five, &Selection::connected(&map, 0, at(3, 2))), ["5552", "5.52", "2255"]),
        (tools::cover(&pair, &Selection::rect(at(0, 1), at(9, 1))), ["1112", "1212", "2211"]),
        (tools::erase(&map, &Selection::same_tile(&map, 0, at(0, 2)), all), ["111.", "1.1.", "..11"]),
        (tools::shift(&map, &Selection::rect(at(0, 1), at(1, 2)), all, at(2, -1)), ["1112", "..22", "..11"]),
        (tools::replace(&map, all, 2, 9).within(&Selection::rect(at(1, 1), at(3, 2))), ["1112", "1.19", "2911"]),
    ];
    for (patch, expected) in cases {
        assert!(analysis::difference(&map.with(&patch, LayerSet::NONE), &drawn(&expected)).is_empty(), "{expected:?}");
        assert_eq!(map.with(&patch, LayerSet::only(0)), map, "the layer is locked");
    }
    assert_eq!(map.resized(Size::new(3, 3), at(-2, 1)).unwrap(), drawn(&["...", "12.", "12."]));
    assert_eq!(map.used_tiles(0), [(1, 7), (2, 4)]);

    let scattered = tools::scatter(&pair, &Selection::rect(at(0, 0), at(3, 2)), 1);
    assert_eq!(map.with(&scattered, LayerSet::NONE).used_tiles(0).len(), 2);
    let one = Selection::rect(at(2, 1), at(2, 1));
    assert_eq!(tools::scatter(&pair, &one, 1), scattered.within(&one), "a preview is what gets painted");
}

#[test]
fn the_largest_map_loads_and_compares_only_the_chunks_that_are_touched() {
    let loads = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&loads);
    let map =
        MapModel::on_demand(LAYERS, Size::new(6144, 4096), move |_, _| _ = counter.fetch_add(1, Relaxed)).unwrap();
    let built = map.with(&tools::brush(&hut(), at(6143, 4095)), LayerSet::NONE);
    let moved = tools::shift(&built, &tools::brush(&hut(), at(6143, 4095)).cells(), LayerSet::ALL, at(-100, 0));
    let moved = built.with(&moved, LayerSet::NONE);
    assert_eq!(moved.value(2, at(6043, 4095)), Some(hut().changes[2].value.clone()));
    assert_eq!(Vec::from_iter(analysis::difference(&built, &moved).points()), [at(6043, 4095), at(6143, 4095)]);
    assert_eq!(loads.load(Relaxed), 2);
}

#[test]
fn a_gesture_is_one_step_and_one_that_changes_nothing_is_none() {
    let mut history = History::new(0);
    history.edit("Set", |it| *it = 5);
    history.begin();
    ["Drag", "Later"].into_iter().for_each(|name| history.edit(name, |it| *it += 1));
    history.end();
    history.go_to(1);
    history.edit("Nothing", |it| *it = 5);
    assert_eq!((*history.now(), Vec::from_iter(history.steps())), (5, vec!["Set", "Drag"]));
    history.go_to(9);
    assert_eq!(*history.now(), 7);
    history.go_to(0);
    history.edit("Instead", |it| *it += 2);
    assert_eq!((*history.now(), Vec::from_iter(history.steps())), (2, vec!["Instead"]));
}

#[test]
fn walls_cut_areas_off() {
    let map = drawn(&["..1..", "..1..", "111..", ".1..."]);
    let walls = tools::find(&map, LayerSet::ALL, 1);
    assert_eq!(analysis::reachable(map.size(), &walls, &[at(0, 0), at(2, 0)]), Selection::rect(at(0, 0), at(1, 1)));
    let sizes =
        |from: &[Point]| Vec::from_iter(analysis::unreachable(map.size(), &walls, from).iter().map(Selection::len));
    assert_eq!((sizes(&[]), sizes(&[at(0, 3)])), (vec![4, 1], vec![9, 4]));
}

#[test]
fn stamps_of_version_1_load_and_a_newer_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (path, fixture) = (folder.path().join("stamps.ron"), include_str!("fixtures/stamps-1.ron"));
    assert_eq!(stamps::load(&path).unwrap(), []);
    stamps::save(&path, &[hut()]).unwrap();
    assert_eq!(stamps::load(&path).unwrap(), [hut()]);
    let load = |text: &str| std::fs::write(&path, text).map(|()| stamps::load(&path)).unwrap();
    assert_eq!(load(fixture).unwrap(), [hut()]);
    assert!(load(&fixture.replace("version: 1", "version: 2")).unwrap_err().cause.contains("newer"));
    assert!(load(&fixture.replace("(2, 1)", "(1, 1)")).unwrap_err().cause.contains("`Hut` cannot be 1x1"));
}

#[test]
fn tiled_files_are_read_in_every_encoding_and_faults_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let import = |data: &str| {
        let text = format!(
            r#"<map width="2" height="1" tileheight="44"><properties><property name="Height" value="0,-5"/></properties>
            <tileset firstgid="11"/><tileset firstgid="101"><properties><property name="tile set" value="1"/></properties>
            </tileset><layer name="land">{data}</layer><objectgroup name="Statics">
            <object gid="107" x="88" y="44"><properties><property name="z" value="-5"/></properties></object>
            <object gid="108" x="87.5" y="44"><properties><property name="z" value="20"/><property name="hue" value="33"/>
            </properties></object></objectgroup></map>"#
        );
        std::fs::write(folder.path().join("a.tmx"), text).unwrap();
        tmx::import(LAYERS, &folder.path().join("a.tmx"))
    };
    let zlib =
        |bytes| format!(r#"<data encoding="base64" compression="zlib"> {} </data>"#, packed::pack(bytes).unwrap());
    let csv = |text| format!(r#"<data encoding="csv">{text}</data>"#);
    for data in [csv("0,13"), r#"<data encoding="base64">AAAAAA0AAAA=</data>"#.into(), zlib(&[0, 0, 0, 0, 13, 0, 0, 0])]
    {
        assert_eq!(import(&data).unwrap(), hut().to_map(LAYERS).unwrap(), "{data}");
    }
    for (data, cause) in [
        (csv("0,2147483661"), "line 3: the tile at (1, 0) of `Land` is flipped"),
        (csv("0,101"), "another layer's tileset"),
        (csv("0,1"), "in no tileset"),
        (csv("13"), "has 1 cells"),
        (zlib(&[0; 9999]), "longer than 8 bytes"),
        ("<data".into(), "a.tmx"),
    ] {
        let problem = import(&data).unwrap_err().to_string();
        assert!(problem.contains(cause), "{problem}");
    }
}

#[test]
fn the_terrain_brush_lays_the_edges_and_corners_that_it_has_seen() {
    // The digits are a pond with its banks, laid out as on a telephone, and the colon is grass.
    let example = drawn(&["::::::", ":1223:", ":4556:", ":4556:", ":7889:", "::::::"]);
    let mut terrain = Terrain::default();
    terrain.learn_by(&example, 0, |id| [0.0, 0.0, if id == 5 { 200.0 } else { 0.0 }]);
    let meadow = drawn(&[":::::::"; 5]);
    let pond = terrain.paint(&meadow, 0, 5, &Selection::line(at(2, 2), at(4, 2))).unwrap();
    assert_eq!(meadow.with(&pond, LayerSet::NONE), drawn(&[":::::::", ":12223:", ":45556:", ":78889:", ":::::::"]));
    let bent = Selection::line(at(2, 2), at(4, 2)).union(&Selection::line(at(2, 2), at(2, 3)));
    let filled = meadow.with(&terrain.paint(&meadow, 0, 5, &bent).unwrap(), LayerSet::NONE);
    assert_eq!(filled.tile(0, at(4, 3)), 5, "it has seen no inner corner");
    assert!(terrain.paint(&meadow, 0, 42, &bent).unwrap_err().cause.contains("in no learned map"));
}

#[test]
fn a_short_tiled_file_that_stands_for_much_is_refused() {
    let layers = r#"<layer name="Land"><data encoding="csv">0</data></layer>"#.repeat(33);
    for (text, cause) in [
        (r#"<map width="8192" height="8192"/>"#.to_owned(), "beyond the limit of 1048576 cells"),
        (format!(r#"<map width="1" height="1">{layers}</map>"#), "beyond the limit of 32 layers"),
        (r#"<!DOCTYPE map [<!ENTITY a "1">]><map width="&a;" height="1"/>"#.to_owned(), "XML entities"),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        assert!(tmx::import(LAYERS, file.path()).unwrap_err().cause.contains(cause), "{cause}");
    }
}
