use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use camelot::client::{self, CamelotCatalogue, Land, Player, Scenes, zones_of};
use camelot::formats::zones::{self, Zones};
use camelot::formats::{ARCHIVES, figures, fixtures, glb, mask};
use camelot::protocol::OpenDaoc;
use camelot::protocol::link::LinkOptions;
use camelot::sandbox::{Content, Sandbox, sample};
use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::Catalogue;
use lanthorn_assets::files::{self, join_any_case};
use lanthorn_assets::store::{ArchiveFormat, Store};
use lanthorn_core::game::SceneBuilder;
use lanthorn_core::geometry::Size;
use lanthorn_core::journal::Journal;
use lanthorn_core::problem::{Problem, Problems};
use lanthorn_core::scene::Scene;
use lanthorn_core::terrain::Terrain;
use lanthorn_panels::{Draft, Flaw, SandboxConsole, Title};

use super::{
    Client, ClientMeans, DataPart, GameKit, Login, Playtester, Rules, RunningSandbox, SandboxPlan, Start, Surveyor,
    absent, sandbox_file,
};
use crate::profiles::Profile;
use crate::project::Project;

/// What the client reads from a data folder, by what it is for.
const DATA_PARTS: [(&str, &[&str]); 5] = [
    ("Zones", &[zones::FILE]),
    ("Terrain", &[glb::TERRAIN_FILE]),
    ("Fixtures", &[fixtures::FILE]),
    ("Grass", &[mask::DENSITY_FILE, mask::GROUP_FILE]),
    ("Characters", &[figures::FILE]),
];
const OVERVIEW: Size = Size::new(2048, 2048);

pub(super) struct Camelot;

impl GameKit for Camelot {
    fn title(&self) -> Title {
        Title::Camelot
    }

    fn archives(&self) -> ArchiveFormat {
        ARCHIVES
    }

    fn catalogue(&self) -> &'static dyn Catalogue {
        &CamelotCatalogue
    }

    fn dialects(&self) -> Vec<String> {
        vec![OpenDaoc::DIALECT.into()]
    }

    fn rules(&self, dialect: &str) -> Result<Rules, Problem> {
        if !dialect.is_empty() && !dialect.trim().eq_ignore_ascii_case(OpenDaoc::DIALECT) {
            return Err(Problem::error(format!("`{dialect}` is not a dialect; there is only {}", OpenDaoc::DIALECT)));
        }
        let game = Arc::new(client::Rules::default());
        Ok(Rules { protocol: Arc::new(OpenDaoc), game: game.clone(), surveyor: Some(game) })
    }

    fn scenes(&self, assets: Rc<Assets>) -> Box<dyn SceneBuilder> {
        Box::new(Scenes::new(assets))
    }

    fn local_profile(&self) -> Profile {
        let (LinkOptions { host, port, version, .. }, dialect) = (LinkOptions::default(), OpenDaoc::DIALECT.into());
        Profile { name: "Local server".into(), host, port, client_version: version, dialect, character: String::new() }
    }

    fn controls(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("W, S, Up, Down", "Run ahead, or back away; with Shift, walk"),
            ("A, D, Left, Right", "Turn"),
            ("Right-drag, wheel", "Look around; come nearer"),
            ("Click, double-click", "Pick anything for the Sources tab; walk there"),
            ("F", "Fly with W, A, S, D, Q and E, or follow the player again"),
            ("Space, Tab", "Open or shut the nearest door; target the next one"),
            ("Enter, /", "Chat; give a command, such as /quit"),
        ]
    }

    fn connect(&self, journal: &Journal, login: Login, means: ClientMeans) -> Result<Client, Problem> {
        let (account, character) = login.account_and_character()?;
        let Login { profile: Profile { host, port, client_version, .. }, password, is_new } = login;
        let options = LinkOptions {
            host,
            port,
            version: client_version,
            account,
            password,
            character,
            create: is_new,
            ..LinkOptions::default()
        };
        let player = Player::connect(journal, options, means.assets);
        let interceptor = player.interceptor().clone();
        Ok(Client::new(Box::new(player), interceptor))
    }

    fn start_sandbox(&self, plan: SandboxPlan<'_>, _: &Problems) -> Result<RunningSandbox, Problem> {
        let has_content = sandbox_file::is_in(plan.content) || !is_data_folder(plan.content);
        let mut content = if has_content { Content::open(plan.content) } else { Content::bare() }?;
        plan.map.map(|key| content.start_at(key)).transpose()?;
        let sandbox = Sandbox::start(content, plan.store, plan.options(OpenDaoc))?;
        let (address, console) = (sandbox.address(), SandboxConsole::Camelot(sandbox.console()));
        Ok(RunningSandbox { address, console, content: plan.content.to_owned(), _server: Box::new(sandbox) })
    }

    fn playtester(&self, _: Option<&Store>) -> Arc<dyn Playtester> {
        Arc::new(Self)
    }

    fn sample_scripts(&self) -> &'static [(&'static str, &'static str)] {
        &[("rounds.js", include_str!("../../../sample-config/camelot/scripts/rounds.js"))]
    }

    fn sample_project(&self) -> &'static str {
        include_str!("../../../sample-config/camelot/lanthorn.ron")
    }

    fn sample_version(&self) -> u32 {
        sample::VERSION
    }

    fn write_sample(&self, folder: &Path, progress: &(dyn Fn(f32) + Sync)) -> Result<(), Problem> {
        sample::write(folder, progress)
    }

    fn check_data(&self, store: &Store) -> Result<(), Problem> {
        let cause = "not a Camelot data folder; that is one with zones.csv, or with a zone's terrain.glb or zone.csv";
        if store.roots().any(is_data_folder) { Ok(()) } else { Err(Problem::error(cause)) }
    }

    fn survey(&self, folder: &Path) -> Vec<DataPart> {
        let folders = zone_folders(folder);
        if is_data_folder(folder) { DataPart::survey(&DATA_PARTS, |name| any_has(&folders, name)) } else { Vec::new() }
    }

    fn project_of_folder(&self, folder: &Path) -> Project {
        sandbox_file::project_of_folder(folder, is_data_folder(folder))
    }

    fn project_of_file(&self, file: &Path) -> Option<Project> {
        let file = std::path::absolute(file)
            .ok()
            .filter(|it| it.is_dir() || self.catalogue().format_named(&it.to_string_lossy()).is_some())?;
        let around = || file.ancestors().filter(|it| it.is_dir()).take(3);
        let root = around()
            .find(|it| join_any_case(it, zones::FILE).is_file())
            .or_else(|| around().find(|it| is_data_folder(it)))?;
        Some(Project { data: vec![root.to_owned()], ..Project::default() })
    }

    /// The sample's NPCs have their places on the sample's ground, so other zones are served empty.
    fn map_in_data(&self, folder: &Path, _: Option<&str>) -> Option<PathBuf> {
        is_data_folder(folder).then(|| folder.to_owned())
    }

    fn terrain(
        &self,
        map: &Path,
        _: Option<Size>,
        _: &str,
        assets: &Assets,
        problems: &Problems,
    ) -> Result<Arc<dyn Terrain>, Problem> {
        Ok(Arc::new(open_zone(map, assets, problems)?))
    }

    fn map_scene(&self, map: &Path, _: Option<Size>, assets: &Assets, problems: &Problems) -> Result<Scene, Problem> {
        Scenes::overview(&open_zone(map, assets, problems)?, OVERVIEW)
            .ok_or_else(|| Problem::with_file(map, "has nothing to draw"))
    }
}

/// A zone is edited in the game itself, so there are no drafts to play.
impl Playtester for Camelot {
    fn content_of(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    fn takes_drafts(&self) -> bool {
        false
    }

    fn lint(&self, content: &Path, _: &[Draft]) -> Vec<Flaw> {
        sandbox_file::lint(content, Content::open)
    }

    fn start(&self, _: SandboxPlan<'_>, _: &[Draft], _: &Start) -> Result<RunningSandbox, Problem> {
        absent::no("tile maps")
    }

    fn update(&self, _: &SandboxConsole, _: &Path, _: &[Draft], _: Option<&Start>) -> Result<(), Problem> {
        Ok(())
    }
}

impl Surveyor for client::Rules {
    fn open(&self, store: &Store) {
        // What is wrong with the list is reported where the world is drawn.
        let zones = store.read(zones::FILE).and_then(|bytes| Zones::read(&bytes)).unwrap_or_default();
        self.set_zones(zones.value.into());
    }

    fn follow(&self, assets: &Assets) {
        self.set_zones(zones_of(assets).value);
    }
}

/// `map` is a zone's folder, or a file in it.
fn open_zone(map: &Path, assets: &Assets, problems: &Problems) -> Result<Land, Problem> {
    let real = map.canonicalize().map_err(|error| files::io_problem(map, &error))?;
    let folder = real.parent().filter(|_| real.is_file()).unwrap_or(&real);
    let inner =
        assets.store().roots().find_map(|root| Some(folder.strip_prefix(root.canonicalize().ok()?).ok()?.to_owned()));
    let land = inner.and_then(|inner| Land::of_folder(assets, &inner.to_string_lossy().replace('\\', "/")));
    let land =
        land.ok_or_else(|| Problem::with_file(map, "is not the folder of a zone in the data, nor a file in one"))?;
    land.problems().for_each(|problem| problems.report(problem.clone()));
    Ok(land)
}

/// The folder itself, those in it that are named as zones, and those in its `zones`.
fn zone_folders(folder: &Path) -> Vec<PathBuf> {
    let is_zone =
        |path: &PathBuf| path.file_name().is_some_and(|it| it.to_string_lossy().to_lowercase().starts_with("zone"));
    let beside = files::list(folder).unwrap_or_default().into_iter().filter(is_zone);
    [folder.to_owned()]
        .into_iter()
        .chain(beside)
        .chain(files::list(&join_any_case(folder, "zones")).unwrap_or_default())
        .collect()
}

fn any_has(folders: &[PathBuf], name: &str) -> bool {
    folders.iter().any(|folder| folder.is_dir() && join_any_case(folder, name).is_file())
}

fn is_data_folder(folder: &Path) -> bool {
    let folders = zone_folders(folder);
    [zones::FILE, glb::TERRAIN_FILE, fixtures::FILE].iter().any(|name| any_has(&folders, name))
}
