//! The six sources composed into a scene.

mod baked;
mod camera;
mod census;
mod conversion;
mod figures;
mod hud;
mod picking;
#[cfg(test)]
mod tests;

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::rc::Rc;

use glam::{Vec2, Vec3};
use lanthorn_assets::cache::Assets;
use lanthorn_core::clock::Time;
use lanthorn_core::color::Rgba;
use lanthorn_core::game::{self, Cause, SceneBuilder, View};
use lanthorn_core::geometry::{Point, Size};
use lanthorn_core::light::{LightTrial, Lighting};
use lanthorn_core::preference::{Preferences, Tunable};
use lanthorn_core::problem::Problem;
use lanthorn_core::scene::{Pass, Quad, Scene};
use lanthorn_core::space::{Air, Batch, Camera, Space};
use lanthorn_core::terrain::Spot;

use self::baked::Meadows;
pub use self::camera::{Orbit, Viewpoint};
pub use self::census::{Census, Misplaced};
pub use self::conversion::{Conversion, Provenance};
pub(crate) use self::figures::Figure;
pub use self::picking::Picked;
use super::land::{Figures, Land, TILE_UNITS, zones_of};
use super::world::{Entity, Visit, World};
use super::{Source, Tuning};
use crate::place::{EnginePoint, RegionPoint};

/// The picture's size until it is told how much room there is.
const USUAL_SIZE: Size = Size::new(960, 540);
const HORIZON: Rgba = Rgba::hex(0xcfdde6);
/// How much of a tint shows.
const TINT_ALPHA: u8 = 190;

/// How the user looks at the world. It is no part of the journal, so it serves a capture as well as live play.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Survey {
    /// By [`Source`].
    pub is_hidden: [bool; 6],
    /// By [`Source`].
    pub is_tinted: [bool; 6],
    /// Where the camera is.
    pub viewpoint: Viewpoint,
}

/// The game's drawing code, bound to the assets that it draws with.
pub struct Scenes {
    assets: Rc<Assets>,
    tuning: Tuning,
    size: Cell<Size>,
    survey: RefCell<Survey>,
    meadows: RefCell<Meadows>,
    /// The problems of files that could be read in part. They stay listed for as long as they hold.
    complaints: RefCell<Vec<Problem>>,
}

/// All that one picture is made from.
struct Sight<'a> {
    assets: &'a Assets,
    tuning: &'a Tuning,
    survey: Ref<'a, Survey>,
    visit: &'a Visit,
    player: &'a Entity,
    time: Time,
    land: Land,
    camera: Camera,
    size: Size,
}

impl Scenes {
    /// Draws with `assets`.
    pub fn new(assets: Rc<Assets>) -> Self {
        let (tuning, survey, meadows, complaints) = Default::default();
        Self { assets, tuning, size: Cell::new(USUAL_SIZE), survey, meadows, complaints }
    }

    /// The builder behind the seam, if it is this game's.
    pub fn behind(scenes: &dyn SceneBuilder) -> Option<&Self> {
        (scenes as &dyn std::any::Any).downcast_ref()
    }

    /// What is shown, and from where.
    pub fn survey(&self) -> RefMut<'_, Survey> {
        self.survey.borrow_mut()
    }

    /// The settings that it draws with.
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// The zones that are in view. `None` before the client is in a region, as for all that follows.
    pub fn land(&self, world: &dyn game::World, view: View) -> Option<Land> {
        Some(self.sight(world, view)?.land)
    }

    /// The camera, and the size of its picture.
    pub fn camera(&self, world: &dyn game::World, view: View) -> Option<(Camera, Size)> {
        self.sight(world, view).map(|sight| (sight.camera, sight.size))
    }

    /// The whole of `land` from above, with no fog and nobody in it.
    pub fn overview(land: &Land, size: Size) -> Option<Scene> {
        let (camera, batches) = (camera::over(land, size)?, baked::batches(land, &Survey::default()));
        let space =
            Space { camera, air: air(camera.eye.y * 40.0), shadows: None, is_enhanced: false, seconds: 0.0, batches };
        Some(Scene { passes: vec![Pass::space("world", space, Vec::new())], ..Scene::new(size, HORIZON) })
    }

    fn sight<'a>(&'a self, world: &'a dyn game::World, view: View) -> Option<Sight<'a>> {
        let (visit, survey, time) = (World::visit_in(world, view.conn)?, self.survey.borrow(), view.time);
        let (player, assets, tuning) = (visit.player.as_ref()?, &*self.assets, &self.tuning);
        let centre = match survey.viewpoint {
            Viewpoint::Follow(_) => player.track().at(time),
            Viewpoint::Free(camera) => EnginePoint(camera.eye).to_region(),
        };
        let land = Land::around(assets, *visit.region, centre, tuning.view_distance as f32);
        let camera = survey.viewpoint.camera(&land, figures::stance_of(&land, visit, player, time));
        Some(Sight { assets, tuning, survey, visit, player, time, land, camera, size: self.size.get() })
    }

    fn complain(&self, problems: Vec<&Problem>) {
        let (mut listed, all) = (self.complaints.borrow_mut(), self.assets.problems());
        if !listed.iter().eq(problems.iter().copied()) {
            all.retain(|problem| !listed.contains(problem) || problems.contains(&problem));
            problems.iter().filter(|it| !listed.contains(it)).for_each(|it| all.report(Problem::clone(it)));
            *listed = problems.into_iter().cloned().collect();
        }
    }

    fn passes(&self, sight: &Sight<'_>) -> Vec<Pass> {
        let (figures, mut batches) = (sight.figures(), baked::batches(&sight.land, &sight.survey));
        batches.extend(baked::bare_floor(sight));
        batches.extend(self.meadows.borrow_mut().batches(sight));
        batches.extend(figures::batches(&figures, &sight.survey));

        let (zones, list) = (zones_of(sight.assets), sight.assets.get(&Figures).unwrap_or_default());
        let of_figures = figures.iter().flat_map(|figure| &figure.body.problems);
        let mut problems = Vec::from_iter(zones.problems.iter().chain(&list.problems).chain(sight.land.problems()));
        of_figures.for_each(|it| problems.extend((!problems.contains(&it)).then_some(it)));
        self.complain(problems);

        let space = Space {
            camera: sight.camera,
            air: air(sight.tuning.view_distance as f32),
            shadows: sight.tuning.shadows.then(|| camera::shadowed(sight)),
            is_enhanced: sight.tuning.enhanced,
            // A float would lose the hundredths within a day.
            seconds: (sight.time.millis() % 10_000_000) as f32 / 1000.0,
            batches,
        };
        let names = Pass::direct("names", hud::names(sight, &figures));
        vec![Pass::space("world", space, hud::needs_gl(sight)), names, Pass::direct("interface", hud::interface(sight))]
    }
}

/// A clear morning, with the sun in the south-east.
fn air(visibility: f32) -> Air {
    let sun = Vec3::new(0.36, 0.6, 0.72).normalize();
    Air { sun, sunlight: Rgba::hex(0xfff0d6), zenith: Rgba::hex(0x4f86cf), horizon: HORIZON, visibility }
}

impl Survey {
    fn shows(&self, source: Source) -> bool {
        !self.is_hidden[source as usize]
    }

    fn tint(&self, source: Source, batch: Batch) -> Batch {
        let wash = if self.is_tinted[source as usize] { source.tint().with_alpha(TINT_ALPHA) } else { Rgba::CLEAR };
        Batch { wash, ..batch }
    }
}

impl Sight<'_> {
    fn project(&self, point: RegionPoint) -> Option<Vec2> {
        self.camera.project(point.to_engine().0, self.size)
    }
}

impl SceneBuilder for Scenes {
    fn scene(&self, world: &dyn game::World, view: View) -> Scene {
        let passes = self.sight(world, view).map(|sight| self.passes(&sight));
        Scene { passes: passes.unwrap_or_default(), ..Scene::new(self.size.get(), Rgba::hex(0x10141a)) }
    }

    /// The sun is all the light that there is.
    fn lighting(&self, _: &dyn game::World, _: View) -> Option<Lighting> {
        None
    }

    fn causes(&self, world: &dyn game::World, view: View, quads: &[&Quad]) -> Vec<Cause> {
        let sight = self.sight(world, view);
        quads.iter().map(|quad| sight.as_ref().map(|sight| hud::cause_of(sight, quad)).unwrap_or_default()).collect()
    }

    fn tunables(&self) -> &'static [Tunable] {
        Tuning::TUNABLES
    }

    fn set_preferences(&mut self, preferences: &Preferences) {
        self.tuning = Tuning::of(preferences);
    }

    fn set_light_trial(&mut self, _: &LightTrial) {}

    fn set_room(&self, room: Size) {
        self.size.set(Size::new(room.width.max(64), room.height.max(64)));
    }

    fn outlines(&self, world: &dyn game::World, view: View, spots: &[Spot]) -> Vec<[Point; 4]> {
        let Some(sight) = self.sight(world, view) else { return Vec::new() };
        let outline = |spot: &Spot| {
            let corner = |(x, y)| {
                let map = Vec2::new((spot.x + x) as f32, (spot.y + y) as f32) * TILE_UNITS;
                sight.project(RegionPoint::over(map, spot.z as f32)).map(|it| Point::new(it.x as i32, it.y as i32))
            };
            match [(0, 0), (1, 0), (1, 1), (0, 1)].map(corner) {
                [Some(a), Some(b), Some(c), Some(d)] => [a, b, c, d],
                _ => [Point::new(-1, -1); 4],
            }
        };
        spots.iter().map(outline).collect()
    }
}
