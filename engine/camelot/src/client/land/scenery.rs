//! The fixtures of one zone, each with its model.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::{Vec2, Vec3Swizzles as _};
use lanthorn_assets::cache::{Loader, Request};
use lanthorn_core::problem::{Place, Problem};
use lanthorn_core::space::{Bounds, Instance, Ray};

use super::files::{about, folder_of};
use super::grid::Grid;
use super::models::{Body, Named};
use crate::formats::Partial;
use crate::formats::fixtures::{self, Fixture, Listed};

/// Each is a file to look for, and a box to make where there is none.
const MOST_MODELS: usize = 2000;

/// Names a fixture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FixtureKey {
    /// The path of its `zone.csv` in the store.
    pub file: String,
    /// Its line there, from 1.
    pub line: usize,
}

pub(crate) struct Scenery {
    pub path: String,
    pub placed: Vec<Placed>,
    /// Each model, with all its places.
    pub kinds: Vec<(Arc<Body>, Vec<Instance>)>,
    pub problems: Vec<Problem>,
    pub load_time: Duration,
    grid: Grid,
}

pub(crate) struct Placed {
    pub line: usize,
    /// The line as it stands in the file.
    pub source: String,
    pub fixture: Fixture,
    pub instance: Instance,
    /// In the world.
    pub bounds: Bounds,
    kind: usize,
}

/// The file's angle is clockwise from above, and a mesh turns the other way.
fn instance_of(fixture: &Fixture) -> Instance {
    Instance { scale: fixture.scale, yaw: -fixture.angle.to_radians(), ..Instance::at(fixture.at.to_engine().0) }
}

impl Scenery {
    pub(crate) fn body_of(&self, placed: &Placed) -> &Arc<Body> {
        &self.kinds[placed.kind].0
    }

    pub(crate) fn key_of(&self, placed: &Placed) -> FixtureKey {
        FixtureKey { file: self.path.clone(), line: placed.line }
    }

    pub(crate) fn hit(&self, placed: &Placed, ray: Ray) -> Option<f32> {
        placed.bounds.hit(ray).and_then(|_| placed.instance.hit(&self.body_of(placed).mesh, ray))
    }

    /// How far along `ray` it first meets a fixture, if that is within `reach`.
    pub(crate) fn hit_within(&self, ray: Ray, reach: f32) -> Option<f32> {
        let [from, to] = [ray.origin, ray.at(reach)].map(|end| end.xz());
        let near =
            self.near([from.min(to), from.max(to)]).filter(|it| it.bounds.hit(ray).is_some_and(|it| it <= reach));
        near.filter_map(|placed| self.hit(placed, ray)).filter(|distance| *distance <= reach).reduce(f32::min)
    }

    /// Those that may reach into a box on the map, in metres. One may come more than once.
    pub(crate) fn near(&self, bounds: [Vec2; 2]) -> impl Iterator<Item = &Placed> {
        self.grid.near(bounds).map(|number| &self.placed[number])
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct OpenScenery(pub String);

impl fmt::Display for OpenScenery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Request for OpenScenery {
    type Asset = Scenery;
    const KIND: &'static str = "fixtures";
    const IS_EVICTED_LAST: bool = true;

    fn load(&self, loader: &mut Loader<'_>) -> Result<Scenery, Problem> {
        let (started, path) = (Instant::now(), self.0.clone());
        let Partial { value: listed, mut problems } = about(loader.parse(&path, fixtures::read)?, &path);
        let (mut numbers, mut placed) = (BTreeMap::new(), Vec::new());
        let mut kinds: Vec<(Arc<Body>, Vec<Instance>)> = Vec::new();
        for Listed { line, source, fixture } in listed {
            let kind = *numbers.entry(fixture.model.to_lowercase()).or_insert(kinds.len());
            if kind == MOST_MODELS {
                let cause = format!("names more than {MOST_MODELS} models, so the rest is left out");
                problems.push(Problem::error(cause).about(&path).at(Place::Line(line)));
                break;
            } else if kind == kinds.len() {
                let body = loader.get(&Named { folder: folder_of(&path).to_owned(), name: fixture.model.clone() })?;
                let at_line = |it: &Problem| Problem::warning(it).about(&path).at(Place::Line(line));
                problems.extend(body.problems.iter().map(|it| if body.is_missing { at_line(it) } else { it.clone() }));
                kinds.push((Arc::clone(&body), Vec::new()));
            }
            let (instance, (body, instances)) = (instance_of(&fixture), &mut kinds[kind]);
            let corners =
                body.mesh.bounds().corners().map(|corner| instance.world_from_mesh().transform_point3(corner));
            placed.push(Placed {
                line,
                source,
                fixture,
                instance,
                bounds: Bounds::around(corners).unwrap_or_default(),
                kind,
            });
            instances.push(instance);
        }
        let grid = Grid::new(&Vec::from_iter(placed.iter().map(|it| [it.bounds.min.xz(), it.bounds.max.xz()])));
        Ok(Scenery { path, placed, kinds, problems, grid, load_time: started.elapsed() })
    }

    fn bytes(scenery: &Scenery) -> usize {
        scenery.placed.len() * (size_of::<Placed>() + size_of::<Instance>()) + scenery.grid.bytes()
    }
}
