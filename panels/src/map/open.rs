//! The maps that are open, and what can be asked about them.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use lanthorn_core::geometry::{Point, Size};
use lanthorn_core::problem::Problem;
use lanthorn_edit::{MapDocument, MapGame, MapModel, Stamp};

/// The session's maps. Tabs edit them in place, since each keeps its own history; only the application saves.
pub struct OpenMaps {
    /// What reads and draws them.
    pub game: Rc<dyn MapGame>,
    /// In the order of their tabs.
    pub documents: RefCell<Vec<MapDocument>>,
    /// The place of the one that is shown.
    pub front: Cell<usize>,
    /// What the sandbox serves: a server's folder, or one map.
    pub content: Option<PathBuf>,
    /// The project's folder for changed art.
    pub overrides: Option<PathBuf>,
    /// What the lint last found.
    pub flaws: Vec<super::Flaw>,
    /// The user's saved stamps.
    pub stamps: Vec<Stamp>,
    /// The user's favourite tiles, each as its set and its number.
    pub favourites: Vec<(usize, u32)>,
}

impl OpenMaps {
    /// None yet.
    pub fn new(game: Rc<dyn MapGame>) -> Self {
        let (documents, front) = Default::default();
        Self {
            game,
            documents,
            front,
            content: None,
            overrides: None,
            flaws: Vec::new(),
            stamps: Vec::new(),
            favourites: Vec::new(),
        }
    }

    /// The place of the open map whose file is `path`.
    pub fn place_of(&self, path: &Path) -> Option<usize> {
        self.documents.borrow().iter().position(|document| document.path() == path)
    }

    /// What `read` makes of the map in front.
    pub fn with_front<T>(&self, read: impl FnOnce(&mut MapDocument) -> T) -> Option<T> {
        self.documents.borrow_mut().get_mut(self.front.get()).map(read)
    }

    /// Does `work` to the map at `place` while the list holds only the others. It returns there even after a panic.
    pub(super) fn with_lifted(&self, place: usize, work: impl FnOnce(&mut MapDocument)) {
        let mut document = self.documents.borrow_mut().remove(place);
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| work(&mut document)));
        self.documents.borrow_mut().insert(place, document);
        outcome.unwrap_or_else(|payload| panic::resume_unwind(payload));
    }

    /// The files of the maps that have unsaved changes.
    pub fn unsaved(&self) -> Vec<PathBuf> {
        self.documents.borrow().iter().filter(|it| it.is_dirty()).map(|it| it.path().to_owned()).collect()
    }
}

/// What a map is called in the window.
pub fn map_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// What a tab asks the application to do about maps.
#[derive(Clone, Debug, PartialEq)]
pub enum MapRequest {
    /// Open this file, or bring it to the front.
    Open(PathBuf),
    /// The same, and look at this tile.
    Reveal(PathBuf, Point),
    /// Open the map that has this path among the assets.
    OpenAsset(String),
    /// Start an empty map.
    New {
        /// Where it will be saved.
        path: PathBuf,
        /// In tiles.
        size: Size,
        /// The files that go with it.
        files: Vec<(PathBuf, Vec<u8>)>,
    },
    /// Close this map, after asking about unsaved work.
    Close(PathBuf),
    /// Keep this stamp.
    AddStamp(Stamp),
    /// Forget the stamp at this place.
    RemoveStamp(usize),
    /// Make this tile of this set a favourite, or no longer one.
    Favour(usize, u32),
    /// Say that this could not be done.
    Fail(Problem),
}

/// What the application tells the Map tab.
pub enum MapNews {
    /// Look at this tile of the map in front.
    LookAt(Point),
    /// Show how the map in front differs from this one, which has this name.
    CompareWith(String, MapModel),
    /// Have the terrain brush learn from this map, which has this name.
    Learn(String, MapModel),
}
