//! The baked half of the world: the terrain, fixtures and grass of the zones around a place.

mod files;
mod grass;
mod grid;
mod ground;
mod models;
mod plants;
mod scenery;
#[cfg(test)]
mod tests;
mod walking;

use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;
use lanthorn_assets::cache::Assets;
use lanthorn_core::problem::Problem;
use lanthorn_core::space::{Bounds, Instance, Ray};

pub use self::files::zones_of;
pub(crate) use self::files::{Figures, OpenMask, Site, sites_in};
pub(crate) use self::grass::Meadow;
pub(crate) use self::ground::Ground;
pub(crate) use self::models::{Body, body_of};
pub(crate) use self::plants::plant;
pub use self::scenery::FixtureKey;
pub(crate) use self::scenery::{Placed, Scenery};
pub use self::walking::TILE_UNITS;
pub(crate) use self::walking::{centre_of, tile_of};
use crate::place::{EnginePoint, METRES_PER_UNIT, RegionPoint};

/// What is baked of one zone.
#[derive(Clone)]
pub(crate) struct Parcel {
    pub site: Site,
    pub ground: Option<Arc<Ground>>,
    pub scenery: Option<Arc<Scenery>>,
}

/// The zones around a place, as the files have them now.
#[derive(Clone, Default)]
pub struct Land {
    pub(crate) parcels: Vec<Parcel>,
}

/// What a ray meets.
pub(crate) enum Hit<'a> {
    Ground,
    Fixture(&'a Scenery, &'a Placed),
}

impl Land {
    /// The zones of `region` that come within `metres` of `centre`.
    pub fn around(assets: &Assets, region: u16, centre: RegionPoint, metres: f32) -> Self {
        let sites = assets.get(&files::Sites).unwrap_or_default();
        let is_near = |site: &&Site| {
            site.zone.as_ref().is_none_or(|it| it.region == region && it.comes_within(centre, metres / METRES_PER_UNIT))
        };
        Self { parcels: sites.iter().filter(is_near).map(|site| Parcel::open(assets, site)).collect() }
    }

    /// The zone whose files are in `folder` of the store.
    pub fn of_folder(assets: &Assets, folder: &str) -> Option<Self> {
        let site = assets.get(&files::Sites)?.iter().find(|site| site.folder.eq_ignore_ascii_case(folder))?.clone();
        Some(Self { parcels: vec![Parcel::open(assets, &site)] })
    }

    /// The height of the terrain at a place on the map, in game units.
    pub fn height(&self, map: Vec2) -> Option<f32> {
        self.grounds().find_map(|ground| ground.height(map * METRES_PER_UNIT)).map(|it| it / METRES_PER_UNIT)
    }

    /// What was read past in its files.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        let scenery = self.parcels.iter().flat_map(|it| &it.scenery).flat_map(|it| &it.problems);
        self.grounds().flat_map(|ground| &ground.body.problems).chain(scenery)
    }

    /// The wall time that reading the terrain, and the fixtures, took.
    pub(crate) fn load_times(&self) -> [Duration; 2] {
        let scenery = self.parcels.iter().flat_map(|it| &it.scenery);
        [self.grounds().map(|it| it.load_time).sum(), scenery.map(|it| it.load_time).sum()]
    }

    /// Whether `other` is made of the very same files.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let marks = |it: &Parcel| (it.ground.as_ref().map(Arc::as_ptr), it.scenery.as_ref().map(Arc::as_ptr));
        self.parcels.iter().map(marks).eq(other.parcels.iter().map(marks))
    }

    pub(crate) fn grounds(&self) -> impl Iterator<Item = &Ground> {
        self.parcels.iter().filter_map(|parcel| parcel.ground.as_deref())
    }

    pub(crate) fn sceneries(&self) -> impl Iterator<Item = &Scenery> {
        self.parcels.iter().filter_map(|parcel| parcel.scenery.as_deref())
    }

    pub(crate) fn fixture(&self, key: &FixtureKey) -> Option<(&Scenery, &Placed)> {
        let scenery = self.sceneries().find(|scenery| scenery.path == key.file)?;
        Some((scenery, scenery.placed.iter().find(|placed| placed.line == key.line)?))
    }

    /// The parcel that `point` is over.
    pub(crate) fn parcel_at(&self, point: RegionPoint) -> Option<&Parcel> {
        let is_over = |(corner, size): (Vec2, Vec2)| {
            (point.on_map() - corner).cmpge(Vec2::ZERO).all() && (point.on_map() - corner).cmplt(size).all()
        };
        self.parcels.iter().find(|parcel| parcel.extent().is_some_and(is_over))
    }

    /// How far along `ray` it meets the terrain.
    pub(crate) fn hit_ground(&self, ray: Ray) -> Option<(f32, Hit<'_>)> {
        let hits = self.grounds().filter_map(|ground| Some((ground.hit(ray)?, Hit::Ground)));
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// How far along `ray` it meets a fixture.
    pub(crate) fn hit_fixture(&self, ray: Ray) -> Option<(f32, Hit<'_>)> {
        let all = self.sceneries().flat_map(|scenery| scenery.placed.iter().map(move |placed| (scenery, placed)));
        let hits = all.filter_map(|(scenery, placed)| Some((scenery.hit(placed, ray)?, Hit::Fixture(scenery, placed))));
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Things that are no fixtures, and yet can be walked into.
    pub(crate) fn hit_other(others: &[(Arc<Body>, Instance)], ray: Ray) -> Option<f32> {
        others.iter().filter_map(|(body, instance)| instance.hit(&body.mesh, ray)).reduce(f32::min)
    }
}

impl Parcel {
    fn open(assets: &Assets, site: &Site) -> Self {
        let ground =
            site.has_terrain.then(|| assets.get(&ground::OpenGround(site.path(crate::formats::glb::TERRAIN_FILE))));
        let list = site.path(crate::formats::fixtures::FILE);
        let has_list = assets.store().contains(&list);
        Self {
            site: site.clone(),
            ground: ground.flatten(),
            scenery: has_list.then(|| assets.get(&scenery::OpenScenery(list))).flatten(),
        }
    }

    /// The corner and the size of what its masks cover, in game units.
    pub(crate) fn extent(&self) -> Option<(Vec2, Vec2)> {
        let of_ground = || {
            let Bounds { min, max } = self.ground.as_ref()?.body.mesh.bounds();
            Some((EnginePoint(min).to_region().on_map(), EnginePoint(max - min).to_region().on_map()))
        };
        self.site.zone.as_ref().map(|zone| (zone.corner, zone.size)).or_else(of_ground)
    }
}
