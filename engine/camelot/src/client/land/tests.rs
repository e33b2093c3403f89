use std::fs;

use glam::Vec2;
use lanthorn_assets::png;
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::Size;
use lanthorn_core::image::Image;
use lanthorn_core::terrain::{Heading, Spot, Terrain as _};

use super::*;
use crate::client::edit::{self, Brush};
use crate::formats::mask::Mask;
use crate::testing::{SAMPLE, assets_of};

const BRIDGE: RegionPoint = RegionPoint::new(580_288.0, 557_088.0, 2200.0);

fn around_the_bridge(assets: &Assets) -> Land {
    Land::around(assets, 600, BRIDGE, 650.0)
}

#[test]
fn the_sample_has_its_fixtures_on_its_ground_and_a_bridge_over_its_river() {
    let assets = assets_of(&[&SAMPLE.join("data")]);
    let land = around_the_bridge(&assets);
    assert_eq!((land.parcels.len(), land.problems().count(), assets.problems().list()), (2, 0, Vec::new()));
    let placed = &land.sceneries().next().unwrap().placed;
    assert!((1400..1650).contains(&placed.len()), "{}", placed.len());
    for Placed { fixture, .. } in placed.iter().filter(|it| it.fixture.model != "bridge.glb") {
        assert!((land.height(fixture.at.on_map()).unwrap() - fixture.at.z).abs() < 12.0, "{fixture:?}");
    }
    let [deck, swimming, bed] = [
        land.floor(BRIDGE),
        land.floor(RegionPoint::new(BRIDGE.x, BRIDGE.y + 200.0, 0.0)),
        land.height(BRIDGE.on_map()),
    ];
    assert_eq!([deck, swimming].map(|z| z.unwrap().round()), [2172.0, 1948.0]);
    assert!(bed.unwrap() < 1920.0);
    let on_deck = Spot::on(tile_of(BRIDGE) + lanthorn_core::geometry::Point::new(0, 1), 2172);
    assert!(land.step(on_deck, Heading::West).is_some() && land.step(on_deck, Heading::South).is_none(), "the parapet");
    assert!(Land::around(&assets, 1, BRIDGE, 650.0).parcels.is_empty(), "another region");
}

#[test]
fn a_texture_or_a_model_of_the_same_name_replaces_the_classic_one_at_once() {
    let layer = tempfile::tempdir().unwrap();
    let assets = assets_of(&[&SAMPLE.join("data"), layer.path()]);
    let keep = || Arc::clone(&around_the_bridge(&assets).sceneries().next().unwrap().kinds[0].0);
    let sizes = |body: &Body| {
        Vec::from_iter(
            body.mesh.parts().iter().map(|it| it.material.texture.as_ref().unwrap().layers()[0].size().width),
        )
    };
    assert_eq!((&*keep().path, sizes(&keep())), ("models/keep.glb", vec![256]));

    png::save(&layer.path().join("Textures/Masonry.PNG"), &Image::new(Size::new(8, 8), vec![Rgba::BLACK; 64])).unwrap();
    assets.catch_up();
    assert_eq!(sizes(&keep()), [8, 256]);
    fs::copy(SAMPLE.join("data/models/barrel.glb"), layer.path().join("keep.glb")).unwrap();
    assets.catch_up();
    assert!(keep().mesh.bounds().max.y < 1.1);
}

#[test]
fn a_stroke_thickens_and_thins_the_grass_on_both_sides_of_a_border() {
    let assets = assets_of(&[&SAMPLE.join("data")]);
    let stroke = [589_000.0, 590_500.0].map(|x| RegionPoint::new(x, 556_000.0, 0.0));
    for density in [0, 255] {
        let files =
            edit::paint(&assets, &around_the_bridge(&assets), stroke, Brush { radius: 400.0, density, group: None })
                .unwrap();
        assert_eq!(
            Vec::from_iter(files.iter().map(|it| &it.0)),
            ["zones/zone500/densemap.pcx", "zones/zone501/densemap.pcx"]
        );
        let (before, after) = (OpenMask::get(&assets, files[0].0.clone()).unwrap(), Mask::read(&files[0].1).unwrap());
        let changed = before.values().iter().zip(after.values()).filter(|(old, new)| old != new).count();
        assert_eq!(after.value(after.cell_at(Vec2::new(0.995, (556_000.0 - 524_288.0) / 65536.0))), density);
        assert!((5..70).contains(&changed), "{changed}");
    }
}
