//! How much each source has brought and when, and what of it is in a wrong place.

use std::time::Duration;

use lanthorn_core::clock::Time;
use lanthorn_core::game::{View, World};

use super::{Picked, Scenes, Sight};
use crate::client::Source;
use crate::client::land::{Parcel, Placed};
use crate::client::world::{Encoding, Entity};
use crate::place::{EnginePoint, METRES_PER_UNIT, RegionPoint};

/// How far from the terrain something may be before it is pointed out, in game units.
const GROUND_TOLERANCE: f32 = 160.0;

/// What one source has brought.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    /// Which.
    pub source: Source,
    /// How many things: meshes, fixtures, tufts in view, or entities.
    pub count: usize,
    /// More about them, in words.
    pub detail: String,
    /// For a baked source, how long it took to load. For a live one, how long after the player its first came.
    pub first: Option<Duration>,
    /// For a live source, when its latest packet came.
    pub latest: Option<Time>,
}

/// Something that is outside its zone, or far from the ground.
#[derive(Clone, Debug, PartialEq)]
pub struct Misplaced {
    /// Which.
    pub picked: Picked,
    /// What it is called.
    pub name: String,
    /// What brought it.
    pub source: Source,
    /// What is wrong, in words.
    pub faults: Vec<String>,
}

impl Scenes {
    /// One for each of [`Source::ALL`].
    pub fn census(&self, world: &dyn World, view: View) -> Option<[Census; 6]> {
        let (sight, meadows) = (self.sight(world, view)?, self.meadows.borrow());
        let (land, [terrain_time, fixtures_time]) = (&sight.land, sight.land.load_times());
        Some(Source::ALL.map(|source| {
            let baked = |count, detail, time| Census {
                source,
                count,
                detail,
                first: Some(time).filter(|_| count > 0),
                latest: None,
            };
            match source {
                Source::Terrain => {
                    let meshes = || land.grounds().map(|ground| &ground.body.mesh);
                    let triangles: usize = meshes().map(|mesh| mesh.triangles().len()).sum();
                    baked(
                        meshes().map(|mesh| mesh.parts().len()).sum(),
                        format!("meshes, of {triangles} triangles"),
                        terrain_time,
                    )
                }
                Source::Fixtures => {
                    let kinds = || land.sceneries().flat_map(|scenery| &scenery.kinds);
                    let models = std::collections::BTreeSet::from_iter(kinds().map(|(body, _)| &body.path)).len();
                    baked(
                        kinds().map(|(_, places)| places.len()).sum(),
                        format!("fixtures, of {models} models"),
                        fixtures_time,
                    )
                }
                Source::Grass => {
                    let detail = format!("tufts drawn, of {} sown", meadows.sown());
                    baked(meadows.drawn, detail, meadows.first_sowing.unwrap_or_default())
                }
                _ => {
                    let own = || sight.visit.everyone(sight.time).filter(|it| it.look.kind.source() == source);
                    let moving = own().filter(|it| it.track().speed_at(sight.time) != 0.0).count();
                    let first = own().map(|it| it.appeared.since(sight.visit.entered)).min();
                    let (detail, latest) =
                        (format!("in range, of which {moving} move"), own().map(|it| it.track().since).max());
                    Census { source, count: own().count(), detail, first, latest }
                }
            }
        }))
    }

    /// All that is in a wrong place, the live things first.
    pub fn misplaced(&self, world: &dyn World, view: View) -> Vec<Misplaced> {
        let Some(sight) = self.sight(world, view) else { return Vec::new() };
        let live = sight
            .visit
            .everyone(sight.time)
            .chain(sight.visit.strays(sight.time))
            .map(|it| (Picked::Entity(it.id), &it.look.name, it.look.kind.source(), sight.faults_of_entity(it)));
        let mut all = Vec::from_iter(live.filter(|it| !it.3.is_empty()));
        for parcel in &sight.land.parcels {
            for (scenery, placed) in
                parcel.scenery.iter().flat_map(|it| it.placed.iter().map(move |placed| (it, placed)))
            {
                let faults = sight.faults_of_fixture(parcel, placed);
                let key = || Picked::Fixture(scenery.key_of(placed));
                all.extend((!faults.is_empty()).then(|| (key(), &placed.fixture.model, Source::Fixtures, faults)));
            }
        }
        let named = all.into_iter().map(|(picked, name, source, faults)| Misplaced {
            picked,
            name: name.clone(),
            source,
            faults,
        });
        named.chain(sight.land.parcels.iter().filter_map(stray_terrain)).collect()
    }
}

fn stray_terrain(parcel: &Parcel) -> Option<Misplaced> {
    let (zone, body) = (parcel.site.zone.as_ref()?, &parcel.ground.as_ref()?.body);
    let middle = EnginePoint(body.mesh.bounds().centre()).to_region();
    let faults = vec![format!(
        "its middle, {middle}, is outside {}; it has to be in metres and at its place in the region",
        zone.name
    )];
    (!zone.contains(middle)).then(|| Misplaced {
        picked: Picked::Ground(middle),
        name: body.path.to_string(),
        source: Source::Terrain,
        faults,
    })
}

fn far_from_ground(over: f32) -> Option<String> {
    let side = if over > 0.0 { "above" } else { "under" };
    (over.abs() > GROUND_TOLERANCE)
        .then(|| format!("{:.0} units ({:.1} m) {side} the ground", over.abs(), over.abs() * METRES_PER_UNIT))
}

impl Sight<'_> {
    pub(super) fn faults_of_entity(&self, entity: &Entity) -> Vec<String> {
        let (at, zones) = (entity.track().from, &self.visit.zones);
        let over = zones.at(*self.visit.region, at);
        let named = match entity.report.encoding {
            Encoding::Floats(_, zone) => zone,
            Encoding::ZoneLocal(local, _) => Some(local.zone),
            Encoding::Integers(_) => None,
        };
        let has_zones = zones.0.iter().any(|zone| zone.region == *self.visit.region);
        let of_zone = match (named, over) {
            (Some(id), Some(over))
                if id != over.id
                    && zones.get(id).is_none_or(|it| !it.comes_within(at, 200.0) || it.region != over.region) =>
            {
                let hint = if id == over.id & 0xFF { "; the ninth bit of the zone is missing" } else { "" };
                Some(format!("its packet names zone {id}, but it is in zone {} ({}){hint}", over.id, over.name))
            }
            (_, None) if has_zones => Some(format!("outside every zone of region {}", *self.visit.region)),
            _ => None,
        };
        let here = self.player.track().at(self.time);
        let is_stray = self.visit.strays(self.time).any(|it| it.id == entity.id);
        let of_range =
            is_stray.then(|| format!("{:.0} units from the player, which no server would report", at.distance(here)));
        // It may stand on a bridge or a wall.
        let height = self.land.floor(at).map(|floor| at.z - floor).filter(|over| !entity.look.is_flying || *over < 0.0);
        of_zone.into_iter().chain(of_range).chain(height.and_then(far_from_ground)).collect()
    }

    pub(super) fn faults_of_fixture(&self, parcel: &Parcel, placed: &Placed) -> Vec<String> {
        let at = placed.fixture.at;
        let of_zone = parcel.site.zone.as_ref().filter(|zone| !zone.contains(at)).map(|zone| {
            let hint = match RegionPoint::of_units(at.units() / METRES_PER_UNIT) {
                in_units if zone.contains(in_units) => "; it would be inside if these were metres",
                _ if zone.contains(RegionPoint::over(at.on_map() + zone.corner, at.z)) => {
                    "; it would be inside if counted from the zone's corner"
                }
                _ => "",
            };
            format!("outside its zone, {}{hint}", zone.name)
        });
        // A bridge's origin may be far from the ground that the bridge itself reaches.
        let [bottom, top] = [placed.bounds.min, placed.bounds.max].map(|corner| EnginePoint(corner).to_region().z);
        let over = self
            .land
            .height(at.on_map())
            .map(|ground| if top < ground { at.z - ground } else { (bottom - ground).max(0.0) });
        of_zone.into_iter().chain(over.and_then(far_from_ground)).collect()
    }
}
