use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::Catalogue;
use lanthorn_assets::files::join_any_case;
use lanthorn_assets::store::{ArchiveFormat, Store};
use lanthorn_core::game::SceneBuilder;
use lanthorn_core::geometry::Size;
use lanthorn_core::journal::Journal;
use lanthorn_core::problem::{Problem, Problems};
use lanthorn_core::scene::Scene;
use lanthorn_core::terrain;
use lanthorn_edit::MapGame;
use lanthorn_edit::sprite::SpriteGame;
use lanthorn_panels::{Draft, Flaw, SandboxConsole, Title};
use ultima::client::{self, Ground, Player, Scenes, UltimaCatalogue, UltimaMaps, UltimaSprites};
use ultima::formats::blacklist::Blacklist;
use ultima::formats::block::MAP_FILE;
use ultima::formats::{ARCHIVES, Terrain, WithMap};
use ultima::protocol::Dialect;
use ultima::protocol::link::LinkOptions;
use ultima::sandbox::{Command, Content, Sandbox, sample};

use super::{
    Client, ClientMeans, DataPart, GameKit, Login, Playtester, Rules, RunningSandbox, SandboxPlan, Start, Surveyor,
    parse_dialect, sandbox_file,
};
use crate::profiles::Profile;
use crate::project::Project;

/// What the client reads from a data folder, by what it is for.
const DATA_PARTS: [(&str, &[&str]); 7] = [
    ("Tiles", &["tiledata.mul", "animdata.mul"]),
    ("Map", &["map0.mul", "staidx0.mul", "statics0.mul"]),
    ("Land and items", &["art.mul", "artidx.mul"]),
    ("Slopes", &["texmaps.mul", "texidx.mul"]),
    ("Mobiles", &["anim.mul", "anim.idx"]),
    ("Hues", &["hues.mul"]),
    ("Radar", &["radarcol.mul"]),
];

pub(super) struct Ultima;

impl GameKit for Ultima {
    fn title(&self) -> Title {
        Title::Ultima
    }

    fn archives(&self) -> ArchiveFormat {
        ARCHIVES
    }

    fn catalogue(&self) -> &'static dyn Catalogue {
        &UltimaCatalogue
    }

    fn dialects(&self) -> Vec<String> {
        Dialect::ALL.iter().map(Dialect::to_string).collect()
    }

    fn rules(&self, dialect: &str) -> Result<Rules, Problem> {
        let dialect: Dialect = parse_dialect(dialect)?;
        let game = Arc::new(client::Rules::new(dialect, None));
        Ok(Rules { protocol: dialect.protocol(), game: game.clone(), surveyor: Some(game) })
    }

    fn scenes(&self, assets: Rc<Assets>) -> Box<dyn SceneBuilder> {
        Box::new(Scenes::new(assets))
    }

    fn local_profile(&self) -> Profile {
        let (name, host, dialect) = ("Local shard".into(), "127.0.0.1".into(), Dialect::default().to_string());
        Profile { name, host, port: 2593, client_version: 207, dialect, character: String::new() }
    }

    fn controls(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("Right-click", "Walk there, or close a window"),
            ("Arrows", "Run; with Shift, walk"),
            ("Click, Alt+click", "Ask for a name or pick a target; follow someone"),
            ("Double-click", "Use or open; in war mode, attack"),
            ("Drag", "Move an item or a window; the wheel changes how many"),
            ("Space, Tab", "Open the door ahead; switch between war and peace"),
            ("M, Alt+P, Alt+I", "Show the radar, the paperdoll or the backpack"),
            ("Enter", "Chat. Say \"vendor buy\", \"vendor sell\" or \"bank\" to trade"),
            ("Esc", "Decline a question, stop walking, or close a window"),
        ]
    }

    fn connect(&self, journal: &Journal, login: Login, means: ClientMeans) -> Result<Client, Problem> {
        let (account, character) = login.account_and_character()?;
        let Login { profile: Profile { host, port, client_version, dialect, .. }, password, is_new } = login;
        let options = LinkOptions {
            host,
            port,
            version: format!("{}.{}.{}", client_version / 100, client_version / 10 % 10, client_version % 10),
            dialect: parse_dialect(&dialect)?,
            account,
            password,
            character,
            create: is_new,
            seed: means.seed,
            ..LinkOptions::default()
        };
        let player = Player::connect_on(journal, options, means.assets);
        let interceptor = player.interceptor().clone();
        Ok(Client::new(Box::new(player), interceptor))
    }

    fn start_sandbox(&self, plan: SandboxPlan<'_>, problems: &Problems) -> Result<RunningSandbox, Problem> {
        let mut content = if plan.content.is_file() { Content::bare() } else { Content::open(plan.content) }?;
        plan.map.map(|key| content.start_at(key)).transpose()?;
        let terrain = Terrain::open(&mut &*plan.store)?.reporting_to(problems);
        let sandbox = Sandbox::start(content, terrain.into(), plan.options(parse_dialect(plan.dialect)?))?;
        let (address, console) = (sandbox.address(), SandboxConsole::Ultima(sandbox.console()));
        Ok(RunningSandbox { address, console, content: plan.content.to_owned(), _server: Box::new(sandbox) })
    }

    fn playtester(&self, art: Option<&Store>) -> Arc<dyn Playtester> {
        let roots = art.into_iter().flat_map(Store::roots);
        Arc::new(PlayedMaps(roots.filter_map(|root| join_any_case(root, MAP_FILE).canonicalize().ok()).collect()))
    }

    fn sample_scripts(&self) -> &'static [(&'static str, &'static str)] {
        &[("lumberjack.js", include_str!("../../../sample-config/ultima/scripts/lumberjack.js"))]
    }

    fn sample_project(&self) -> &'static str {
        include_str!("../../../sample-config/ultima/lanthorn.ron")
    }

    fn sample_version(&self) -> u32 {
        sample::VERSION
    }

    fn write_sample(&self, folder: &Path, progress: &(dyn Fn(f32) + Sync)) -> Result<(), Problem> {
        sample::write(folder, progress)
    }

    fn check_data(&self, store: &Store) -> Result<(), Problem> {
        let cause = "not an Ultima Online data folder; that is the one with tiledata.mul and map0.mul in it";
        if store.roots().any(is_data_folder) { Ok(()) } else { Err(Problem::error(cause)) }
    }

    fn survey(&self, folder: &Path) -> Vec<DataPart> {
        let has = |name: &str| join_any_case(folder, name).is_file();
        if is_data_folder(folder) { DataPart::survey(&DATA_PARTS, has) } else { Vec::new() }
    }

    fn project_of_folder(&self, folder: &Path) -> Project {
        sandbox_file::project_of_folder(folder, is_data_folder(folder))
    }

    fn project_of_file(&self, file: &Path) -> Option<Project> {
        self.catalogue().format_named(&file.to_string_lossy())?;
        let content = file.file_name()?.eq_ignore_ascii_case(MAP_FILE).then(|| file.to_owned());
        Some(Project {
            data: vec![std::path::absolute(file).ok()?.parent()?.to_owned()],
            content,
            ..Project::default()
        })
    }

    /// There is one map, so a key names only where on it to start.
    fn map_in_data(&self, folder: &Path, _: Option<&str>) -> Option<PathBuf> {
        Some(join_any_case(folder, MAP_FILE)).filter(|path| path.is_file())
    }

    fn maps(&self, assets: Rc<Assets>) -> Rc<dyn MapGame> {
        Rc::new(UltimaMaps::new(assets))
    }

    fn sprites(&self, assets: Rc<Assets>) -> Rc<dyn SpriteGame> {
        Rc::new(UltimaSprites::new(assets))
    }

    fn terrain(
        &self,
        map: &Path,
        size: Option<Size>,
        dialect: &str,
        assets: &Assets,
        problems: &Problems,
    ) -> Result<Arc<dyn terrain::Terrain>, Problem> {
        let terrain = open_map(map, size, assets, problems)?;
        let blacklist = Blacklist::open(&mut &*assets.store(), terrain.size())?;
        Ok(Arc::new(Ground::new(terrain.into(), parse_dialect(dialect)?, blacklist)))
    }

    fn map_scene(
        &self,
        map: &Path,
        size: Option<Size>,
        assets: &Assets,
        problems: &Problems,
    ) -> Result<Scene, Problem> {
        UltimaMaps::whole_scene(assets, &open_map(map, size, assets, problems)?).map_err(|it| it.about(map.display()))
    }
}

impl Surveyor for client::Rules {
    fn open(&self, mut store: &Store) {
        // What is wrong with the files is reported where they are drawn or served.
        self.set_terrain(Terrain::open(&mut store).ok().map(Arc::new));
    }

    fn follow(&self, assets: &Assets) {
        Self::follow(self, assets);
    }
}

/// The map files of the data folders, which are what client and sandbox walk on.
struct PlayedMaps(Vec<PathBuf>);

impl Playtester for PlayedMaps {
    /// A project has its content beside its data.
    fn content_of(&self, path: &Path) -> PathBuf {
        let beside = path.ancestors().nth(2).map(|project| join_any_case(project, "content"));
        beside.filter(|it| sandbox_file::is_in(it)).unwrap_or_else(|| path.to_owned())
    }

    fn takes_drafts(&self) -> bool {
        false
    }

    fn serves(&self, _: &Path, map: &Path) -> bool {
        self.0.iter().any(|played| played == map)
    }

    fn lint(&self, content: &Path, _: &[Draft]) -> Vec<Flaw> {
        sandbox_file::lint(content, Content::open)
    }

    fn start(&self, plan: SandboxPlan<'_>, _: &[Draft], (map, tile): &Start) -> Result<RunningSandbox, Problem> {
        if !self.serves(plan.content, map) {
            return Err(Problem::with_file(map, "only the map0.mul of a data folder can be played; save it as that"));
        }
        Ultima.start_sandbox(SandboxPlan { map: Some(&format!("{},{}", tile.x, tile.y)), ..plan }, &Problems::default())
    }

    fn update(&self, to: &SandboxConsole, _: &Path, _: &[Draft], go: Option<&Start>) -> Result<(), Problem> {
        if let (SandboxConsole::Ultima(console), Some((_, tile))) = (to, go) {
            console.send(Command::Teleport(*tile));
        }
        Ok(())
    }
}

/// `map` is the file, or its folder.
fn open_map(map: &Path, size: Option<Size>, assets: &Assets, problems: &Problems) -> Result<Terrain, Problem> {
    let file = if map.is_dir() { join_any_case(map, MAP_FILE) } else { map.to_owned() };
    let terrain = Terrain::open(&mut WithMap { store: &assets.store(), map: &file })?.reporting_to(problems);
    match size.filter(|size| *size != terrain.size()) {
        Some(size) => {
            Err(Problem::with_file(&file, format!("its length is that of a {} map, not {size}", terrain.size())))
        }
        None => Ok(terrain),
    }
}

fn is_data_folder(folder: &Path) -> bool {
    DATA_PARTS.iter().flat_map(|(_, names)| *names).any(|name| join_any_case(folder, name).is_file())
}
