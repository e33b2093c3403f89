//! The world as a scene: a function of state, time, settings and today's assets.

pub(crate) mod art;
mod cause;
pub(crate) mod figure;
pub(crate) mod hud;
pub(crate) mod iso;
mod light;
pub(crate) mod radar;
pub(crate) mod scenery;
mod sight;
mod stage;
pub(crate) mod tables;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod things;

use std::rc::Rc;

use lanthorn_assets::cache::Assets;
use lanthorn_core::color::Rgba;
use lanthorn_core::game::{self, Cause, SceneBuilder, View};
use lanthorn_core::geometry::Point;
use lanthorn_core::light::{LightTrial, Lighting};
use lanthorn_core::preference::{Preferences, Tunable};
use lanthorn_core::scene::{Origin, Pass, Quad, Scene};
use lanthorn_core::terrain::Spot;

use self::light::Light;
use self::sight::Sight;
pub(crate) use self::stage::Stage;
use super::Tuning;
use super::iso::SCREEN;
use crate::formats::verdata::{self, Verdata};

/// What the dead see the world through.
const VEIL: Rgba = Rgba::new(0x78, 0x80, 0x90, 130);

/// Builds the game's scenes from a store's art.
pub struct Scenes {
    assets: Rc<Assets>,
    tuning: Tuning,
    trial: LightTrial,
    route: Vec<Spot>,
}

impl Scenes {
    /// A builder that draws with `assets`.
    pub fn new(assets: Rc<Assets>) -> Self {
        Self { assets, tuning: Tuning::default(), trial: LightTrial::default(), route: Vec::new() }
    }

    fn sight<'a>(&'a self, world: &'a dyn game::World, view: View) -> Option<Sight<'a>> {
        Sight::of(world, view, &self.assets, &self.tuning)
    }

    fn passes(&self, sight: &Sight<'_>) -> Vec<Pass> {
        let cover = |name, color| Pass::direct(name, vec![Quad::fill(SCREEN.into(), color, Origin::Control(name))]);
        let things = things::draw(sight);
        let mut passes = vec![Pass::direct("world", things.quads)];
        passes.extend(self.trial.on_white.then(|| cover("white", Rgba::WHITE)));
        passes.extend(Light::of(sight, &things.lamps, &self.trial).passes());
        passes.push(Pass::direct("effects", things::effects(sight)));
        passes.extend(sight.visit.player().filter(|player| player.is_ghost()).map(|_| cover("veil of death", VEIL)));
        passes.push(Pass::direct("over heads", sight.overhead(&things.places)));
        if self.tuning.show_interface {
            let windows = super::windows::draw(&sight.stage, sight.visit, sight.pointer);
            let parts = [sight.bars(), radar::draw(sight, &self.route), sight.journal(), windows, sight.cursor()];
            passes.push(Pass::direct("interface", parts.into_iter().flatten().collect()));
        }
        passes
    }
}

impl SceneBuilder for Scenes {
    fn scene(&self, world: &dyn game::World, view: View) -> Scene {
        let passes = self.sight(world, view).map(|sight| self.passes(&sight));
        Scene { passes: passes.unwrap_or_default(), ..Scene::new(SCREEN, Rgba::BLACK) }
    }

    fn lighting(&self, world: &dyn game::World, view: View) -> Option<Lighting> {
        let sight = self.sight(world, view)?;
        Some(Light::of(&sight, &things::draw(&sight).lamps, &self.trial).describe())
    }

    fn causes(&self, world: &dyn game::World, view: View, quads: &[&Quad]) -> Vec<Cause> {
        let sight = self.sight(world, view);
        quads.iter().map(|quad| sight.as_ref().map(|sight| cause::of(sight, quad)).unwrap_or_default()).collect()
    }

    fn outlines(&self, world: &dyn game::World, view: View, spots: &[Spot]) -> Vec<[Point; 4]> {
        let Some(Sight { stage, .. }) = self.sight(world, view) else { return Vec::new() };
        spots
            .iter()
            .map(|spot| iso::corners_of(spot.tile(), [spot.z; 4]).map(|corner| stage.in_scene(corner)))
            .collect()
    }

    fn tunables(&self) -> &'static [Tunable] {
        Tuning::TUNABLES
    }

    fn set_preferences(&mut self, preferences: &Preferences) {
        let before = std::mem::replace(&mut self.tuning, Tuning::of(preferences));
        if before.apply_patches != self.tuning.apply_patches {
            self.assets
                .set_unsaved(verdata::FILE, (!self.tuning.apply_patches).then(|| Verdata::EMPTY.to_vec().into()));
        }
    }

    fn set_light_trial(&mut self, trial: &LightTrial) {
        self.trial.clone_from(trial);
    }

    fn set_route(&mut self, route: &[Spot]) {
        route.clone_into(&mut self.route);
    }
}
