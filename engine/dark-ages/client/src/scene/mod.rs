//! The world as a scene: a function of state, time and today's assets.

mod creature;
mod entity;
mod figure;
mod hud;
mod stage;
mod terrain;
mod text;

use std::rc::Rc;
use std::sync::Arc;

use dark_ages_formats::map::Map;
use lanthorn_assets::cache::Assets;
use lanthorn_core::clock::Time;
use lanthorn_core::color::Rgba;
use lanthorn_core::game::{self, SceneBuilder, View};
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::scene::{Pass, Scene};

use self::entity::Drawn;
use self::stage::Stage;
use self::terrain::{TALLEST_WALL, Terrain};
use crate::art::MapFile;
use crate::iso;
use crate::world::{MapKey, Visit, World};

const CANVAS: Size = Size::new(640, 480);
/// Where the hero's feet are. Below the middle, so that the figure is in it.
const HERO_ON_CANVAS: Point = Point::new(320, 262);
/// How much of the hero shows through walls.
const SILHOUETTE_OPACITY: u8 = 110;

/// Builds the game's scenes from a store's art.
pub struct Scenes {
    assets: Rc<Assets>,
}

impl Scenes {
    /// A builder that draws with `assets`.
    pub fn new(assets: Rc<Assets>) -> Self {
        Self { assets }
    }
}

impl SceneBuilder for Scenes {
    fn scene(&self, world: &dyn game::World, view: View) -> Scene {
        let mut scene = Scene::new(CANVAS, Rgba::BLACK);
        let Some((world, visit)) = World::behind(world).and_then(|world| Some((world, world.visit(view.conn)?))) else {
            return scene;
        };
        let stage = Stage { assets: &self.assets, time: view.time, view: camera(visit, view.time) };
        let map = tiles_of(world, visit, &self.assets);
        let terrain = map.as_deref().map(|map| Terrain::new(stage, map));
        let drawn = entity::draw_all(stage, visit);

        let mut ground = terrain.iter().flat_map(Terrain::ground).collect::<Vec<_>>();
        let pointed_at = view.pointer.map(|pointer| iso::tile_at(pointer + stage.view.corner()));
        ground.extend(
            pointed_at
                .filter(|tile| map.as_ref().is_some_and(|map| map.cell(*tile).is_some()))
                .map(|tile| hud::tile_cursor(stage, tile)),
        );

        let (mut standing, mut waiting) = (Vec::new(), drawn.iter().peekable());
        for depth in iso::depths_in(stage.view, TALLEST_WALL) {
            while let Some(entity) = waiting.next_if(|entity| entity.depth <= depth) {
                standing.extend(entity.quads.iter().cloned());
            }
            standing.extend(terrain.iter().flat_map(|terrain| terrain.walls(depth)));
        }
        let hero = drawn.iter().filter(|entity| entity.is_hero).flat_map(|hero: &Drawn<'_>| hero.quads.clone());

        scene.passes = vec![
            Pass::direct("ground", ground),
            Pass::direct("walls and entities", standing),
            Pass::group("silhouette", SILHOUETTE_OPACITY, hero.collect()),
            Pass::direct("names and speech", hud::over_heads(stage, &drawn, view.pointer)),
            Pass::direct("interface", hud::interface(stage, visit, map.is_some())),
        ];
        scene
    }
}

/// A whole map at time zero, unlit, on a clear background.
pub fn map_scene(assets: &Assets, map: &Map) -> Scene {
    let ground = iso::bounds_of(map.size());
    let stage = Stage { assets, time: Time::ZERO, view: Rect { top: ground.top - TALLEST_WALL, ..ground } };
    let terrain = Terrain::new(stage, map);
    let walls = iso::depths_in(stage.view, 0).flat_map(|depth| terrain.walls(depth));
    let passes = vec![Pass::direct("ground", terrain.ground()), Pass::direct("walls", walls.collect())];
    let mut scene = Scene { passes, ..Scene::new(ground.size(), Rgba::CLEAR) };
    if scene.quads().next().is_some() {
        scene.fit_to_quads();
    }
    scene
}

/// The world pixels that the canvas shows. It follows the hero, or in a capture that never places them, anyone.
pub(crate) fn camera(visit: &Visit, time: Time) -> Rect {
    let anyone = visit.entities.values().next().filter(|_| visit.hero.confirmed.is_none());
    Rect::at(entity::feet_in_world(&anyone.unwrap_or(&visit.hero.entity).body, time) - HERO_ON_CANVAS, CANVAS)
}

/// The tiles of the map that `visit` is on: from the journal, or else from the data folder.
pub(crate) fn tiles_of(world: &World, visit: &Visit, assets: &Assets) -> Option<Arc<Map>> {
    let key = MapKey::of(visit.map.as_ref()?);
    world.library().get(key).cloned().or_else(|| (!visit.awaits_map).then(|| assets.get(&MapFile(key)))?)
}
