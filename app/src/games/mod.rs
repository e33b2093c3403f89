//! The games, each tied to the workbench through one trait.

mod absent;
mod camelot;
mod dark_ages;
mod dark_ages_playtest;
mod id;
mod sandbox_file;
mod ultima;

use std::any::Any;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::str::FromStr;
use std::sync::Arc;

use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::Catalogue;
use lanthorn_assets::store::{ArchiveFormat, Store};
use lanthorn_core::clock::Clock;
use lanthorn_core::game::{Game, Player, SceneBuilder};
use lanthorn_core::geometry::{Point, Size};
use lanthorn_core::journal::Journal;
use lanthorn_core::problem::{Problem, Problems};
use lanthorn_core::scene::Scene;
use lanthorn_core::terrain::{Atlas, Terrain};
use lanthorn_edit::{MapDocument, MapGame};
use lanthorn_panels::{Draft, Flaw, SandboxConsole, Title};
use lanthorn_script::navigation::{Navigator, Notice};
use lanthorn_wire::intercept::Interceptor;
use lanthorn_wire::{Protocol, host};

pub use self::id::GameId;
use crate::profiles::Profile;
use crate::project::Project;

/// One dialect of a game: its packets, and what they mean.
#[derive(Clone)]
pub(crate) struct Rules {
    pub protocol: Arc<dyn Protocol>,
    pub game: Arc<dyn Game>,
    /// For a game whose packets cannot be understood without its map.
    pub surveyor: Option<Arc<dyn Surveyor>>,
}

/// Gives a fold the map that it reads. It has to be told before the first event.
pub(crate) trait Surveyor: Send + Sync {
    fn open(&self, store: &Store);

    /// The same with unsaved edits. It is cheap enough for every frame.
    fn follow(&self, assets: &Assets);
}

impl Rules {
    /// Takes up what the packets and the fold need of `assets`.
    pub(crate) fn follow(&self, assets: &Assets) {
        lanthorn_wire::custom::follow(&self.protocol, assets);
        self.surveyor.iter().for_each(|surveyor| surveyor.follow(assets));
    }
}

/// What a client needs to get into a world.
pub(crate) struct Login {
    pub profile: Profile,
    pub password: String,
    /// Make the character first.
    pub is_new: bool,
}

impl Login {
    /// The account and the character, for a client that has no login screens. The second may be empty.
    fn account_and_character(&self) -> Result<(String, String), Problem> {
        let given = &self.profile.character;
        let (account, character) = given.split_once('/').unwrap_or((given, ""));
        if account.trim().is_empty() {
            return Err(Problem::error("give the account, since this client has no login screens"));
        }
        Ok((account.trim().to_owned(), character.trim().to_owned()))
    }
}

/// What a client works with.
pub(crate) struct ClientMeans {
    pub assets: Rc<Assets>,
    /// Where it may keep what it downloads.
    pub cache: Option<PathBuf>,
    /// Where it keeps what belongs to each character.
    pub characters: PathBuf,
    /// Nobody will watch it, so it needs no interface.
    pub is_headless: bool,
    pub seed: u64,
}

/// Our own client, on its way into a world.
pub(crate) struct Client {
    pub player: Box<dyn Player>,
    pub interceptor: Interceptor,
    pub navigator: Navigator,
    /// What the navigator has told since the last frame.
    pub notices: Vec<Notice>,
}

impl Client {
    pub(crate) fn new(player: Box<dyn Player>, interceptor: Interceptor) -> Self {
        Self { player, interceptor, navigator: Navigator::default(), notices: Vec::new() }
    }
}

/// One kind of thing that a data folder should have.
pub(crate) struct DataPart {
    pub purpose: &'static str,
    /// Those of its files that are not there.
    pub missing: Vec<&'static str>,
}

impl DataPart {
    /// One for each purpose, with those of its files for which `has` fails.
    fn survey(parts: &[(&'static str, &[&'static str])], has: impl Fn(&str) -> bool) -> Vec<Self> {
        let missing = |names: &[&'static str]| names.iter().copied().filter(|name| !has(name)).collect();
        parts.iter().map(|(purpose, names)| Self { purpose, missing: missing(names) }).collect()
    }
}

/// How to start a sandbox.
pub(crate) struct SandboxPlan<'a> {
    pub content: &'a Path,
    pub map: Option<&'a str>,
    pub dialect: &'a str,
    pub store: &'a Store,
    pub port: u16,
    pub clock: Clock,
    pub seed: u64,
}

impl SandboxPlan<'_> {
    fn options<Dialect>(&self, dialect: Dialect) -> host::Options<Dialect> {
        host::Options { port: self.port, dialect, clock: self.clock.clone(), seed: self.seed }
    }
}

/// A sandbox, which stops when this is dropped.
pub(crate) struct RunningSandbox {
    pub address: SocketAddr,
    pub console: SandboxConsole,
    /// The folder or the map that it serves.
    pub content: PathBuf,
    pub _server: Box<dyn Any + Send>,
}

/// Files, each with all of its new bytes.
pub(crate) type NewFiles = Vec<(PathBuf, Vec<u8>)>;

/// A map's file, and the tile on which to put the player.
pub(crate) type Start = (PathBuf, Point);

/// Lints and plays a sandbox's content as it would be once some `drafts` were saved.
pub(crate) trait Playtester: Send + Sync {
    /// The server's folder that `path` is or that this map lies in, or else the map alone. In one spelling.
    fn content_of(&self, path: &Path) -> PathBuf;

    /// Without this, the sandbox sees unsaved maps among the assets, and there are no drafts.
    fn takes_drafts(&self) -> bool {
        true
    }

    /// Whether a sandbox that serves `served` has the map at `map`.
    fn serves(&self, served: &Path, map: &Path) -> bool {
        let content = self.content_of(map);
        served.is_dir() == content.is_dir() && self.content_of(served) == content
    }

    fn lint(&self, content: &Path, drafts: &[Draft]) -> Vec<Flaw>;

    fn start(&self, plan: SandboxPlan<'_>, drafts: &[Draft], start: &Start) -> Result<RunningSandbox, Problem>;

    /// Has a running sandbox serve it, and perhaps move the player.
    fn update(&self, to: &SandboxConsole, content: &Path, drafts: &[Draft], go: Option<&Start>) -> Result<(), Problem>;
}

/// All that the application asks of a game. An empty dialect means the first one.
pub(crate) trait GameKit: Sync {
    fn title(&self) -> Title;

    fn archives(&self) -> ArchiveFormat;

    fn catalogue(&self) -> &'static dyn Catalogue;

    fn dialects(&self) -> Vec<String>;

    fn rules(&self, dialect: &str) -> Result<Rules, Problem>;

    fn scenes(&self, assets: Rc<Assets>) -> Box<dyn SceneBuilder>;

    /// What is wrong with the RON of the panels that a project adds to the game.
    fn lint_panels(&self, _assets: &Assets) -> Vec<Problem> {
        Vec::new()
    }

    /// The paths of the prefabs that a project has added or changed.
    fn own_prefabs(&self, _store: &Store) -> Vec<String> {
        Vec::new()
    }

    /// What is wrong with one of them.
    fn lint_prefab(&self, _assets: &Assets, _path: &str) -> Vec<Problem> {
        Vec::new()
    }

    /// The same for any file, if it is a prefab. `assets` are those around it, which may be a whole game's.
    fn lint_prefab_file(&self, _assets: &Assets, _is_whole_game: bool, _name: &str, _bytes: &[u8]) -> Vec<Problem> {
        Vec::new()
    }

    /// A server on this machine, at the usual port.
    fn local_profile(&self) -> Profile;

    fn connect(&self, journal: &Journal, login: Login, means: ClientMeans) -> Result<Client, Problem>;

    fn start_sandbox(&self, plan: SandboxPlan<'_>, problems: &Problems) -> Result<RunningSandbox, Problem>;

    /// Without art, its lint passes over walls and tiles.
    fn playtester(&self, art: Option<&Store>) -> Arc<dyn Playtester>;

    /// The scripts that play the sample, each with its file's name.
    fn sample_scripts(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// The `lanthorn.ron` of a project that is made from the sample.
    fn sample_project(&self) -> &'static str;

    /// What the Connect dialog says of the character's name.
    fn login_advice(&self) -> &'static str {
        "Give the account to play its first character, or account/character."
    }

    /// What Help lists of the mouse and the fixed keys: each input, and what it does.
    fn controls(&self) -> &'static [(&'static str, &'static str)];

    /// Changes whenever the sample does.
    fn sample_version(&self) -> u32;

    /// Writes `data` and `content` into `folder`.
    fn write_sample(&self, folder: &Path, progress: &(dyn Fn(f32) + Sync)) -> Result<(), Problem>;

    /// Refuses folders that hold nothing of this game.
    fn check_data(&self, store: &Store) -> Result<(), Problem>;

    /// What `folder` has and lacks. Nothing, if it is no data folder.
    fn survey(&self, folder: &Path) -> Vec<DataPart>;

    /// A folder that has no project file: data, or a server's content.
    fn project_of_folder(&self, folder: &Path) -> Project;

    /// A map or an archive, with the data folder that it lies in.
    fn project_of_file(&self, file: &Path) -> Option<Project>;

    /// The map called `key` in a data folder, or without a key, a good one to start on.
    fn map_in_data(&self, folder: &Path, key: Option<&str>) -> Option<PathBuf>;

    /// The game's side of the map editor.
    fn maps(&self, _assets: Rc<Assets>) -> Rc<dyn MapGame> {
        Rc::new(absent::NoMaps)
    }

    /// The game's side of the sprite editor.
    fn sprites(&self, assets: Rc<Assets>) -> Rc<dyn lanthorn_edit::sprite::SpriteGame> {
        Rc::new(absent::NoSprites(assets, self.catalogue()))
    }

    /// The size that a server's files give this map, if it lies among any.
    fn map_size(&self, _map: &Path) -> Option<Result<Size, Problem>> {
        None
    }

    /// The file of the map with this number, in what a sandbox serves.
    fn map_file(&self, _content: &Path, _number: u32) -> Option<PathBuf> {
        None
    }

    /// A file for one more map in a server's folder.
    fn free_map_file(&self, _content: &Path, _open: &[MapDocument]) -> Option<PathBuf> {
        None
    }

    /// What a server needs beside a new map. Nothing, outside a server's folder.
    fn new_map_files(&self, _map: &Path, _size: Size, _name: &str, _open: &[MapDocument]) -> Result<NewFiles, Problem> {
        Ok(Vec::new())
    }

    /// What has to change beside a map when its size does.
    fn resize_files(&self, _document: &MapDocument, _size: Size) -> Result<NewFiles, Problem> {
        Ok(Vec::new())
    }

    /// Where one can walk on a map file.
    fn terrain(
        &self,
        map: &Path,
        size: Option<Size>,
        dialect: &str,
        assets: &Assets,
        problems: &Problems,
    ) -> Result<Arc<dyn Terrain>, Problem>;

    /// The maps, warps and merchants that a sandbox would serve from `content`.
    fn atlas(&self, _content: &Path, _store: &Store) -> Atlas {
        Atlas::default()
    }

    /// The whole of a map file at time zero, unlit, on a clear background.
    fn map_scene(&self, map: &Path, size: Option<Size>, assets: &Assets, problems: &Problems)
    -> Result<Scene, Problem>;
}

/// An empty name means the first one.
fn parse_dialect<Dialect: FromStr<Err = String> + Default>(name: &str) -> Result<Dialect, Problem> {
    if name.is_empty() { Ok(Dialect::default()) } else { name.parse().map_err(Problem::error) }
}
