//! Prefabs, and the RON that binds a project's own panel to one.

use std::rc::Rc;

use dark_ages_client::{design, lint_panels};
use dark_ages_formats::table::Prefab;
use lanthorn_assets::cache::Assets;
use lanthorn_core::game::{SceneBuilder, View, World};
use lanthorn_core::input::Action;
use lanthorn_core::journal::{Event, EventIndex, EventKind};

use crate::Target;
use crate::folds::entered_world;
use crate::games::Title;
use crate::seeds::Specimen;

const PREFAB: &str = "setoa.dat/quests.txt";
const BINDINGS: &str = "setoa.dat/quests.ron";

/// The sample world with its quest tracker open.
struct Stage {
    assets: Rc<Assets>,
    scenes: Box<dyn SceneBuilder>,
    world: Box<dyn World>,
    view: View,
}

impl Stage {
    fn new() -> Self {
        let assets = Title::DarkAges.assets();
        let (rules, scenes) = Title::DarkAges.rules_and_scenes(Rc::clone(&assets));
        let (mut world, Event { time, conn, .. }) = entered_world(Title::DarkAges, &*rules);
        let kind = EventKind::Action(Action::Open("project quests".into()));
        world.apply(EventIndex(1000), &Event { time, conn, kind });
        Self { assets, scenes, world, view: View { conn, time, pointer: None } }
    }

    fn show(&self, path: &str, bytes: &[u8]) {
        self.assets.set_unsaved(path, Some(bytes.to_vec().into()));
        self.assets.end_frame();
        self.assets.catch_up();
        if lint_panels(&self.assets).is_empty() && crate::gets_slow_step(bytes) {
            self.scenes.scene(&*self.world, self.view);
        }
    }
}

pub struct Prefabs(Stage);

impl Prefabs {
    pub fn new() -> Self {
        Self(Stage::new())
    }
}

impl Target for Prefabs {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        file.if_like(".txt", "<CONTROL>")
    }

    fn feed(&self, input: &[u8]) {
        let Ok(prefab) = Prefab::read(input) else { return };
        assert!(prefab.write().is_ok_and(|written| written == input), "it is not written back as it was");
        prefab.control_lines();
        if let Some((last, control)) = prefab.rows().iter().enumerate().next_back() {
            let mut edited = prefab.clone();
            _ = (edited.amend(0, control), edited.push_copy(&prefab, last));
            edited.reorder(last, 0);
            _ = edited.write();
        }
        if crate::gets_slow_step(input) {
            design::lint_file(&self.0.assets, true, "_nlogin.txt", input);
            self.0.show(PREFAB, input);
            design::thumbnail(&self.0.assets, PREFAB);
        }
    }
}

pub struct Panels(Stage);

impl Panels {
    pub fn new() -> Self {
        Self(Stage::new())
    }
}

impl Target for Panels {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        file.if_like(".ron", "controls: [")
    }

    fn feed(&self, input: &[u8]) {
        self.0.show(BINDINGS, input);
    }
}
