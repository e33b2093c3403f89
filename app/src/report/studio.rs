//! Painting a recording away from the Game tab: with no pointer and no trial light, and on the CPU unless it has meshes.

use std::rc::Rc;

use lanthorn_assets::cache::Assets;
use lanthorn_assets::store::{Access, Folder, Store};
use lanthorn_core::game::{SceneBuilder, View, World};
use lanthorn_core::image::Image;
use lanthorn_core::preference::Preferences;
use lanthorn_core::problem::{Problem, Problems};
use lanthorn_core::scene::Scene;
use lanthorn_paint::CpuPainter;

use crate::games::GameId;

pub(crate) struct Studio {
    pub game: GameId,
    pub assets: Rc<Assets>,
    /// Only those that the scenes know.
    pub settings: Preferences,
    scenes: Box<dyn SceneBuilder>,
}

impl Studio {
    pub(crate) fn new(game: GameId, assets: Rc<Assets>, preferences: &Preferences) -> Self {
        let (mut scenes, mut settings) = (game.kit().scenes(Rc::clone(&assets)), Preferences::default());
        scenes.tunables().iter().for_each(|tunable| settings.set(tunable, preferences.get(tunable)));
        scenes.set_preferences(&settings);
        Self { game, assets, settings, scenes }
    }

    /// A world that needs GL says so in the picture, where there is none.
    pub(crate) fn paint(&self, world: &dyn World, view: View) -> Image {
        let scene = self.scene(world, view);
        lanthorn_paint::render(&scene).unwrap_or_else(|_| CpuPainter::render(&scene))
    }

    pub(crate) fn scene(&self, world: &dyn World, view: View) -> Scene {
        self.scenes.scene(world, view)
    }

    /// Opens the same again on whichever thread calls it, since assets cannot be sent to one.
    pub(crate) fn opener(&self) -> impl FnOnce() -> Result<Self, Problem> + Send + use<> {
        let store = self.assets.store();
        let layers = store.layers().filter(|layer| layer.is_enabled);
        let folders = Vec::from_iter(layers.map(|it| Folder { root: it.root.to_owned(), access: Access::Watched }));
        let (game, settings) = (self.game, self.settings.clone());
        move || {
            // The window's own assets report whatever is wrong with them.
            let problems = Problems::default();
            let store = Store::open(&folders, game.kit().archives(), &problems)?;
            Ok(Self::new(game, Rc::new(Assets::new(store, Assets::DEFAULT_BUDGET, &problems)), &settings))
        }
    }
}
