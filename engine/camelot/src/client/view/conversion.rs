//! Where a picked thing comes from, and each step from its raw coordinates to the picture.

use glam::Vec2;
use lanthorn_core::game::{View, World};
use lanthorn_core::journal::EventIndex;

use super::{Picked, Scenes, Sight};
use crate::client::Source;
use crate::client::land::{FixtureKey, OpenMask};
use crate::client::world::{Corner, Encoding};
use crate::formats::{fixtures, mask};
use crate::place::{METRES_PER_UNIT, RegionPoint};

/// A file or a packet that has a say in something.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Provenance {
    /// A path in the store, and perhaps a line of it.
    File(String, Option<usize>),
    /// A packet.
    Event(EventIndex),
    /// A path in the state's tree.
    State(String),
}

/// All that is known of a picked thing.
#[derive(Clone, Debug, PartialEq)]
pub struct Conversion {
    /// What it is called.
    pub name: String,
    /// What brought it.
    pub source: Source,
    /// Each with the part that it plays.
    pub origins: Vec<(&'static str, Provenance)>,
    /// How its coordinates are written there.
    pub encoding: &'static str,
    /// From the raw coordinates on: what is done, and what that gives.
    pub steps: Vec<(String, String)>,
    /// What is wrong with its place.
    pub faults: Vec<String>,
}

impl Scenes {
    /// `None` once the thing has gone.
    pub fn explain(&self, world: &dyn World, view: View, picked: &Picked) -> Option<Conversion> {
        let sight = self.sight(world, view)?;
        match picked {
            Picked::Entity(id) => sight.explain_entity(*id),
            Picked::Fixture(key) => sight.explain_fixture(key),
            Picked::Ground(point) => sight.explain_ground(*point),
        }
    }
}

fn step(what: impl ToString, result: impl ToString) -> (String, String) {
    (what.to_string(), result.to_string())
}

fn pair(place: Vec2) -> String {
    format!("{}, {}", place.x, place.y)
}

impl Sight<'_> {
    fn last_steps(&self, at: RegionPoint) -> impl Iterator<Item = (String, String)> {
        let over = self
            .land
            .height(at.on_map())
            .map(|ground| step("Over the terrain, in units", format!("{:.0}", at.z - ground + 0.0)));
        let pixel = self.project(at).map_or("behind the camera".to_owned(), |pixel| pair(pixel.round()));
        [step(format!("Engine: (x, z, y) × {METRES_PER_UNIT} m"), at.to_engine()), step("In the picture", pixel)]
            .into_iter()
            .chain(over)
    }

    fn explain_entity(&self, id: u16) -> Option<Conversion> {
        let entity = self.visit.everyone(self.time).chain(self.visit.strays(self.time)).find(|it| it.id == id)?;
        let (report, track) = (&entity.report, entity.track());
        let raw = |numbers: String| step(format!("Raw, in 0x{:02X}", report.opcode), numbers);
        let (encoding, mut steps) = match report.encoding {
            Encoding::Floats(at, _) => {
                ("region-global, 32-bit floats, little-endian", vec![raw(format!("{}, {}, {}", at.x, at.y, at.z))])
            }
            Encoding::Integers(at) => {
                ("region-global, 32-bit integers (z has 16), big-endian", vec![raw(at.to_string())])
            }
            Encoding::ZoneLocal(local, corner) => {
                let name = self.visit.zones.get(local.zone).filter(|_| matches!(corner, Corner::Listed(_)));
                let zone = format!("{}{}", local.zone, name.map(|zone| format!(", {}", zone.name)).unwrap_or_default());
                let how = if name.is_some() {
                    "Its corner, from zones.csv"
                } else {
                    "Its corner, guessed: zones.csv lacks it"
                };
                let steps = vec![
                    raw(format!("{}, {}, {}", local.x, local.y, local.z)),
                    step(format!("Zone: byte {} + ninth bit {} × 256", local.zone & 0xFF, local.zone >> 8), zone),
                    step(how, pair(corner.place())),
                    step("Region: corner + raw", local.to_region(corner.place())),
                ];
                ("zone-local, 16-bit integers, big-endian", steps)
            }
        };
        if let Some(goal) = track.goal {
            steps
                .extend([step("Less the server's lag of 0.15 s", track.from), step("Its goal, in the same way", goal)]);
        }
        if track.speed != 0.0 {
            let seconds = self.time.since(track.since).as_secs_f32();
            steps.push(step(format!("After {seconds:.1} s at {} units a second", track.speed), track.at(self.time)));
        }
        let bearing = track.bearing_at(self.time);
        steps.extend(self.last_steps(track.at(self.time)));
        steps.push(step(
            format!("Heading {} of 4096", bearing.steps()),
            format!("{:.1}° about +y", 0.0 - bearing.radians().to_degrees()),
        ));

        let state = if id == self.player.id { "player".to_owned() } else { format!("entities.{id}") };
        let mut origins = vec![
            ("Created by", Provenance::Event(entity.look.set_by())),
            ("Placed by", Provenance::Event(report.set_by())),
            ("State", Provenance::State(state)),
        ];
        let body = self.figure(id).map(|figure| figure.body).filter(|body| !body.is_missing);
        origins.extend(body.map(|body| ("Model", Provenance::File(body.path.to_string(), None))));
        let (name, source) =
            (format!("{} (#{id}, {})", entity.look.name, entity.model_id()), entity.look.kind.source());
        Some(Conversion { name, source, origins, encoding, steps, faults: self.faults_of_entity(entity) })
    }

    fn explain_fixture(&self, key: &FixtureKey) -> Option<Conversion> {
        let (scenery, placed) = self.land.fixture(key)?;
        let parcel = self.land.parcels.iter().find(|it| it.site.path(fixtures::FILE) == key.file)?;
        let (fixture, body) = (&placed.fixture, scenery.body_of(placed));
        let mut origins = vec![("Listed in", Provenance::File(key.file.clone(), Some(key.line)))];
        origins.extend((!body.is_missing).then(|| ("Model", Provenance::File(body.path.to_string(), None))));
        let mut steps = vec![step("Raw, the line", &placed.source), step("Region", fixture.at)];
        steps.extend(
            parcel
                .site
                .zone
                .iter()
                .map(|it| step(format!("From the corner of zone {}", it.id), pair(fixture.at.on_map() - it.corner))),
        );
        steps.extend(self.last_steps(fixture.at));
        steps.push(step(format!("Angle {}°, negated", fixture.angle), format!("{}° about +y", 0.0 - fixture.angle)));
        let (name, encoding) = (fixture.model.clone(), "region-global game units as text, and degrees");
        Some(Conversion {
            name,
            source: Source::Fixtures,
            origins,
            encoding,
            steps,
            faults: self.faults_of_fixture(parcel, placed),
        })
    }

    fn explain_ground(&self, point: RegionPoint) -> Option<Conversion> {
        let holds = |it: &&crate::client::land::Parcel| {
            it.ground.as_ref().is_some_and(|it| it.body.mesh.bounds().distance_to(point.to_engine().0) < 1.0)
        };
        let parcel = self.land.parcels.iter().find(holds)?;
        let mut origins = vec![("Terrain", Provenance::File(parcel.ground.as_ref()?.body.path.to_string(), None))];
        let mut steps = vec![
            step("Raw, in the mesh", point.to_engine()),
            step(format!("Region: (x, z, y) ÷ {METRES_PER_UNIT} m"), point),
        ];
        let (corner, size) = parcel.extent()?;
        steps.push(step("From the zone's corner", pair((point.on_map() - corner).round())));
        for (part, file) in [("Grass density", mask::DENSITY_FILE), ("Plant group", mask::GROUP_FILE)] {
            let Some(mask) = OpenMask::get(self.assets, parcel.site.path(file)) else { continue };
            let cell = mask.cell_at((point.on_map() - corner) / size);
            let meaning = if file == mask::GROUP_FILE {
                format!(", so group {}", mask.value(cell) / 10)
            } else {
                " of 255".to_owned()
            };
            origins.push((part, Provenance::File(parcel.site.path(file), None)));
            steps.push(step(
                format!("{part}: cell {cell} of {}", mask.size()),
                format!("{}{meaning}", mask.value(cell)),
            ));
        }
        let (name, encoding) = ("The ground".to_owned(), "metres with y up, at its place in the region already");
        Some(Conversion { name, source: Source::Terrain, origins, encoding, steps, faults: Vec::new() })
    }
}
