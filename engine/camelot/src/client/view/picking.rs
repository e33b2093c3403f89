//! From a pixel to the thing that it shows, and back.

use glam::{Vec2, Vec3};
use lanthorn_core::game::{View, World};
use lanthorn_core::space::Bounds;

use super::figures::Figure;
use super::{Scenes, Sight};
use crate::client::Source;
use crate::client::land::{FixtureKey, Hit};
use crate::place::{EnginePoint, RegionPoint};

/// Something in the world.
#[derive(Clone, Debug, PartialEq)]
pub enum Picked {
    /// The player, or what a server has put in view, by its id.
    Entity(u16),
    /// A line of a `zone.csv`.
    Fixture(FixtureKey),
    /// A point of the terrain, and the grass there.
    Ground(RegionPoint),
}

impl Scenes {
    /// The nearest thing at `pixel`, among the sources that are shown.
    pub fn pick(&self, world: &dyn World, view: View, pixel: Vec2) -> Option<Picked> {
        let sight = self.sight(world, view)?;
        let (ray, shows) = (sight.camera.ray(pixel, sight.size), |source| sight.survey.shows(source));
        let ground = sight.land.hit_ground(ray).filter(|_| shows(Source::Terrain) || shows(Source::Grass));
        let baked = ground.into_iter().chain(sight.land.hit_fixture(ray).filter(|_| shows(Source::Fixtures)));
        let baked = baked.map(|(distance, hit)| match hit {
            Hit::Ground => (distance, Picked::Ground(EnginePoint(ray.at(distance)).to_region())),
            Hit::Fixture(scenery, placed) => (distance, Picked::Fixture(scenery.key_of(placed))),
        });
        // A figure is thin and moves, so its box stands for it.
        let figures = sight.figures();
        let live = figures
            .iter()
            .filter_map(|it| Some((it.bounds().hit(ray).filter(|it| *it > 0.0)?, Picked::Entity(it.entity.id))));
        let within_sight = baked.chain(live).filter(|(distance, _)| *distance < sight.tuning.view_distance as f32);
        within_sight.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, picked)| picked)
    }

    /// The point of the terrain at `pixel`, whatever stands before it.
    pub fn ground_at(&self, world: &dyn World, view: View, pixel: Vec2) -> Option<RegionPoint> {
        let sight = self.sight(world, view)?;
        let ray = sight.camera.ray(pixel, sight.size);
        sight.land.hit_ground(ray).map(|(distance, _)| EnginePoint(ray.at(distance)).to_region())
    }

    /// The box around something, with its corners in the order of [`Bounds::corners`]. `None` once it has gone.
    pub fn corners_of(&self, world: &dyn World, view: View, picked: &Picked) -> Option<[Vec3; 8]> {
        let sight = self.sight(world, view)?;
        match picked {
            Picked::Entity(id) => Some(sight.figure(*id)?.corners()),
            Picked::Fixture(key) => {
                let (scenery, placed) = sight.land.fixture(key)?;
                let corners = scenery.body_of(placed).mesh.bounds().corners();
                Some(corners.map(|corner| placed.instance.world_from_mesh().transform_point3(corner)))
            }
            Picked::Ground(point) => {
                Some(Bounds { min: point.to_engine().0 - 0.15, max: point.to_engine().0 + 0.15 }.corners())
            }
        }
    }
}

impl Sight<'_> {
    pub(super) fn figure(&self, id: u16) -> Option<Figure<'_>> {
        let entity = self.visit.everyone(self.time).find(|entity| entity.id == id)?;
        Figure::of(self.assets, &self.land, self.visit, entity, self.time)
    }
}
