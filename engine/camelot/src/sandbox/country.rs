//! What the sandbox knows of the baked world: its zones and heights.

use glam::Vec2;
use lanthorn_assets::store::Store;

use crate::client::{Ground, sites_in};
use crate::formats::glb;
use crate::formats::zones::{self, ZONE_SIDE, Zone, Zones};
use crate::place::{EnginePoint, METRES_PER_UNIT, RegionPoint, ZonePoint};

/// The height of a region that has no terrain.
const FLAT: f32 = 2000.0;
/// A region's terrain is read only this far from where players start, in units.
const REACH: f32 = 1.5 * ZONE_SIDE;

pub(super) struct Country {
    pub region: u16,
    /// Where players start, unless the content says.
    pub middle: Vec2,
    zones: Vec<Zone>,
    grounds: Vec<Ground>,
}

impl Country {
    /// What cannot be read is reported where it is drawn.
    pub(super) fn open(store: &Store, region: Option<u16>, start: Option<Vec2>) -> Self {
        let all = store.read(zones::FILE).and_then(|bytes| Zones::read(&bytes)).unwrap_or_default().value;
        let sites = sites_in(store, &all);
        let mut with_terrain = sites.iter().filter_map(|site| site.zone.as_ref());
        let first = with_terrain
            .find(|zone| region.is_none_or(|it| it == zone.region))
            .or(all.0.first().filter(|_| sites.is_empty()));
        let region = region.or(first.map(|zone| zone.region)).unwrap_or(1);
        let middle = start.or(first.map(|zone| zone.corner + zone.size / 2.0));
        let is_near = |zone: &Zone| {
            zone.region == region && middle.is_none_or(|it| zone.comes_within(RegionPoint::over(it, 0.0), REACH))
        };
        let near = sites.iter().filter(|site| site.zone.as_ref().is_none_or(is_near));
        let models = near.filter_map(|site| glb::read(&store.read(&site.path(glb::TERRAIN_FILE)).ok()?).ok());
        let grounds = Vec::from_iter(models.map(|model| Ground::bare(model.value)));
        let of_ground = grounds.first().map(|it| EnginePoint(it.body.mesh.bounds().centre()).to_region().on_map());
        let middle = middle.or(of_ground).unwrap_or(Vec2::splat(ZONE_SIDE / 2.0));
        let mut zones = Vec::from_iter(all.0.into_iter().filter(|zone| zone.region == region));
        if zones.is_empty() {
            let corner = ((middle - ZONE_SIDE / 2.0) / 8192.0).round().max(Vec2::ZERO) * 8192.0;
            zones.push(Zone { id: 0, region, name: "The sandbox".into(), corner, size: Vec2::splat(ZONE_SIDE) });
        }
        Self { region, middle, zones, grounds }
    }

    pub(super) fn on_ground(&self, map: Vec2) -> RegionPoint {
        let height = self.grounds.iter().find_map(|ground| ground.height(map * METRES_PER_UNIT));
        RegionPoint::over(map, height.map_or(FLAT, |metres| (metres / METRES_PER_UNIT).round()))
    }

    /// The zone that `point` is over, or else the first.
    pub(super) fn zone_of(&self, point: RegionPoint) -> &Zone {
        self.zones.iter().find(|zone| zone.contains(point)).unwrap_or(&self.zones[0])
    }

    pub(super) fn localise(&self, point: RegionPoint) -> ZonePoint {
        let rounded = RegionPoint::of_units(point.units().round());
        self.zone_of(rounded).localise(rounded)
    }
}
