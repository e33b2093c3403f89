//! Tiled's maps, and stamps.

use dark_ages_client::DarkAgesMaps;
use lanthorn_core::geometry::Point;
use lanthorn_edit::{Change, LayerKind, LayerSet, MapGame, MapModel, Object, Stamp, Value, stamps, tmx};
use ultima::client::UltimaMaps;

use crate::games::Title;
use crate::seeds::Specimen;
use crate::{Target, scratch_file};

/// A map that is larger is sound, and slow to write.
const MOST_WRITTEN: usize = 64 * 64;

fn games() -> [Box<dyn MapGame>; 2] {
    [Box::new(DarkAgesMaps::new(Title::DarkAges.assets())), Box::new(UltimaMaps::new(Title::Ultima.assets()))]
}

/// One cell with something on each layer.
fn stamp_for(game: &dyn MapGame) -> Stamp {
    let value = |kind| match kind {
        LayerKind::Tile => Value::Tile(3),
        LayerKind::Height => Value::Height(5),
        LayerKind::Objects => Value::Objects(vec![Object { id: 3, z: 5, hue: 1 }]),
    };
    let layers = game.layers().iter().enumerate();
    let changes = layers.map(|(layer, it)| Change { at: Point::ZERO, layer, value: value(it.kind) }).collect();
    Stamp { changes, ..Stamp::tile(0, 0) }
}

fn write(game: &dyn MapGame, map: &MapModel) {
    if map.size().area() <= MOST_WRITTEN {
        _ = (game.write(map), game.write_companions(map));
    }
}

pub struct Tiled([Box<dyn MapGame>; 2]);

impl Tiled {
    pub fn new() -> Self {
        Self(games())
    }
}

impl Target for Tiled {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        let exported = |game: &dyn MapGame| {
            let (path, map) = (scratch_file("seed.tmx", &[]), stamp_for(game).to_map(game.layers()).unwrap());
            tmx::export(game, &map, &path).unwrap();
            std::fs::read(path).unwrap()
        };
        let packed = br#"<map width="1" height="1"><tileset firstgid="1"/><layer name="Ground">
            <data encoding="base64" compression="zlib">eJxjZGBgAAAACAAC</data></layer></map>"#;
        let seeds = self.0.iter().map(|game| exported(&**game)).chain([packed.to_vec()]);
        if file.path == Title::DarkAges.sample("lanthorn.ron") { seeds.collect() } else { Vec::new() }
    }

    fn feed(&self, input: &[u8]) {
        let path = scratch_file("map.tmx", input);
        self.0.iter().for_each(|game| _ = tmx::import(game.layers(), &path).map(|map| write(&**game, &map)));
    }
}

/// Ours, ChaosAssetManager's and Taliesin's.
pub struct Stamps([Box<dyn MapGame>; 2]);

impl Stamps {
    pub fn new() -> Self {
        Self(games())
    }
}

impl Target for Stamps {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        let mut seeds = file.if_like(".ron", "stamps: [");
        if !seeds.is_empty() {
            let path = scratch_file("seed.ron", &[]);
            stamps::save(&path, &self.0.each_ref().map(|game| stamp_for(&**game))).unwrap();
            seeds.push(std::fs::read(path).unwrap());
            seeds.push(br#"{"Structures":[{"Id":"a","Width":2,"Height":1,"BackgroundTiles":[0,4]}]}"#.into());
            let tile = r#"{"background":1,"leftForeground":0,"rightForeground":2}"#;
            seeds.push(format!(r#"{{"name":"a","width":1,"height":1,"tiles":[{tile}]}}"#).into());
        }
        seeds
    }

    fn feed(&self, input: &[u8]) {
        let path = scratch_file("stamps.json", input);
        for game in &self.0 {
            for stamp in [stamps::load(&path), game.import_stamps(&path)].into_iter().flatten().flatten() {
                let Ok(map) = stamp.to_map(game.layers()) else { continue };
                write(&**game, &map.with(&lanthorn_edit::tools::brush(&stamp, Point::new(1, 1)), LayerSet::NONE));
            }
        }
    }
}
