use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use dark_ages_client::{Folders, Player, Scenes, Walkway};
use dark_ages_formats::sotp::Sotp;
use dark_ages_protocol::Dialect;
use dark_ages_protocol::client::CreateCharFinalize;
use dark_ages_protocol::link::LinkOptions;
use dark_ages_protocol::types::{DisplayColor, Gender};
use dark_ages_sandbox::edit;
use dark_ages_sandbox::{Content, Sandbox, sample};
use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::Catalogue;
use lanthorn_assets::files::{self, join_any_case};
use lanthorn_assets::store::{ArchiveFormat, Store};
use lanthorn_core::game::SceneBuilder;
use lanthorn_core::geometry::Size;
use lanthorn_core::journal::Journal;
use lanthorn_core::problem::{Problem, Problems};
use lanthorn_core::scene::Scene;
use lanthorn_core::terrain::{Atlas, Terrain};
use lanthorn_edit::{MapDocument, MapGame};
use lanthorn_panels::{SandboxConsole, Title};

use super::dark_ages_playtest::DarkAgesPlaytester;
use super::{
    Client, ClientMeans, DataPart, GameKit, Login, NewFiles, Playtester, Rules, RunningSandbox, SandboxPlan,
    parse_dialect,
};
use crate::profiles::Profile;
use crate::project::Project;

/// A data folder has at least one of these, as a file or as a folder of its entries.
const TELLTALE_ARCHIVES: [&str; 6] = ["seo", "ia", "legend", "hades", "setoa", "khanpal"];
/// What the client reads from a data folder, by what it is for.
const DATA_PARTS: [(&str, &[&str]); 10] = [
    ("Ground", &["seo.dat"]),
    ("Walls", &["ia.dat"]),
    ("Creatures", &["hades.dat"]),
    (
        "Characters",
        &[
            "khanpal.dat",
            "khanmad.dat",
            "khanmeh.dat",
            "khanmim.dat",
            "khanmns.dat",
            "khanmtz.dat",
            "khanwad.dat",
            "khanweh.dat",
            "khanwim.dat",
            "khanwns.dat",
            "khanwtz.dat",
        ],
    ),
    ("Items, fonts and sounds", &["Legend.dat"]),
    ("Effects", &["roh.dat"]),
    ("Interface", &["setoa.dat"]),
    ("Town maps", &["national.dat"]),
    ("Portraits", &["npc/npcbase.dat"]),
    ("Music", &["music"]),
];
/// The town where the game begins.
const FIRST_TOWN: &str = "500";
const WALLS: &str = "ia.dat/sotp.dat";

pub(super) struct DarkAges;

impl GameKit for DarkAges {
    fn title(&self) -> Title {
        Title::DarkAges
    }

    fn archives(&self) -> ArchiveFormat {
        dark_ages_client::ARCHIVES
    }

    fn catalogue(&self) -> &'static dyn Catalogue {
        &dark_ages_client::DarkAgesCatalogue
    }

    fn dialects(&self) -> Vec<String> {
        [Dialect::Chaos, Dialect::Retail].iter().map(Dialect::to_string).collect()
    }

    fn rules(&self, dialect: &str) -> Result<Rules, Problem> {
        let dialect: Dialect = parse_dialect(dialect)?;
        let protocol = dialect.protocol();
        Ok(Rules {
            game: Arc::new(dark_ages_client::Rules(dialect).speaking(Arc::clone(&protocol))),
            protocol,
            surveyor: None,
        })
    }

    fn lint_panels(&self, assets: &Assets) -> Vec<Problem> {
        dark_ages_client::lint_panels(assets)
    }

    fn own_prefabs(&self, store: &Store) -> Vec<String> {
        dark_ages_client::design::changed_paths(store)
    }

    fn lint_prefab(&self, assets: &Assets, path: &str) -> Vec<Problem> {
        dark_ages_client::design::lint(assets, path)
    }

    fn lint_prefab_file(&self, assets: &Assets, is_whole_game: bool, name: &str, bytes: &[u8]) -> Vec<Problem> {
        dark_ages_client::design::lint_file(assets, is_whole_game, name, bytes)
    }

    fn scenes(&self, assets: Rc<Assets>) -> Box<dyn SceneBuilder> {
        Box::new(Scenes::new(assets))
    }

    fn local_profile(&self) -> Profile {
        let (name, host, dialect) = ("Local server".into(), "127.0.0.1".into(), Dialect::default().to_string());
        Profile { name, host, port: 4200, client_version: 741, dialect, character: String::new() }
    }

    fn connect(&self, journal: &Journal, login: Login, means: ClientMeans) -> Result<Client, Problem> {
        let (Login { profile, password, is_new }, ClientMeans { assets, cache, characters, is_headless, seed }) =
            (login, means);
        let options = LinkOptions {
            dialect: parse_dialect(&profile.dialect)?,
            host: profile.host,
            port: profile.port,
            version: profile.client_version,
            name: profile.character,
            password,
            create: is_new.then_some(CreateCharFinalize {
                hair_style: 1,
                gender: Gender::Male,
                hair_color: DisplayColor::Brown,
            }),
            seed,
            ..LinkOptions::default()
        };
        let player =
            Player::connect(journal, options, assets, Folders { downloads: cache, characters: Some(characters) });
        let interceptor = player.link().interceptor().clone();
        Ok(Client::new(Box::new(if is_headless { player.headless() } else { player }), interceptor))
    }

    fn start_sandbox(&self, plan: SandboxPlan<'_>, problems: &Problems) -> Result<RunningSandbox, Problem> {
        let content = match plan.content.is_file() {
            true => Content::single_map(plan.content, problems)?,
            false => Content::load(plan.content, plan.map, problems)?,
        };
        serve(content, plan, problems)
    }

    fn playtester(&self, art: Option<&Store>) -> Arc<dyn Playtester> {
        Arc::new(DarkAgesPlaytester(art.map(dark_ages_sandbox::edit::Art::of)))
    }

    fn sample_scripts(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("hunter.js", include_str!("../../../sample-config/scripts/hunter.js")),
            ("smoke.js", include_str!("../../../sample-config/scripts/smoke.js")),
        ]
    }

    fn sample_project(&self) -> &'static str {
        include_str!("../../../sample-config/lanthorn.ron")
    }

    fn login_advice(&self) -> &'static str {
        "Leave the character empty to log in, or create one, on the game's own screens."
    }

    fn controls(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("Right-click", "Walk there, or follow someone; twice to attack"),
            ("Click", "Talk, pick up an item, or open or close a door"),
            ("Drag, double-click", "Move, drop or give an item; use an item, skill or spell"),
            ("Esc", "Close the panel in front, or stop walking"),
        ]
    }

    fn sample_version(&self) -> u32 {
        sample::VERSION
    }

    fn write_sample(&self, folder: &Path, progress: &(dyn Fn(f32) + Sync)) -> Result<(), Problem> {
        sample::write(folder, progress)
    }

    fn check_data(&self, store: &Store) -> Result<(), Problem> {
        let cause = "not a Dark Ages data folder; that is the one with seo.dat, ia.dat and Legend.dat in it";
        if store.roots().any(is_data_folder) { Ok(()) } else { Err(Problem::error(cause)) }
    }

    fn survey(&self, folder: &Path) -> Vec<DataPart> {
        let Some(data) = self.project_of_folder(folder).data.pop().filter(|data| is_data_folder(data)) else {
            return Vec::new();
        };
        let has = |name: &str| [name, name.trim_end_matches(".dat")].iter().any(|it| join_any_case(&data, it).exists());
        DataPart::survey(&DATA_PARTS, has)
    }

    fn project_of_folder(&self, folder: &Path) -> Project {
        if ["MapData", "Configuration/MapData", "Data/Configuration/MapData"]
            .iter()
            .any(|maps| join_any_case(folder, maps).is_dir())
        {
            return Project { content: Some(folder.to_owned()), ..Project::default() };
        }
        let inside =
            Some(join_any_case(folder, "data")).filter(|inside| !is_data_folder(folder) && is_data_folder(inside));
        Project { data: vec![inside.unwrap_or_else(|| folder.to_owned())], ..Project::default() }
    }

    fn project_of_file(&self, file: &Path) -> Option<Project> {
        let has_extension =
            |wanted: &str| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
        let data = std::path::absolute(file)
            .ok()?
            .ancestors()
            .skip(1)
            .take(2)
            .find(|folder| is_data_folder(folder))
            .map(Path::to_owned);
        let content = has_extension("map").then(|| file.to_owned());
        let is_asset = self.catalogue().format_named(&file.to_string_lossy()).is_some();
        (content.is_some() || is_asset && data.is_some()).then(|| Project {
            data: Vec::from_iter(data),
            content,
            ..Project::default()
        })
    }

    fn map_in_data(&self, folder: &Path, key: Option<&str>) -> Option<PathBuf> {
        let named = Some(join_any_case(folder, &format!("maps/lod{}.map", key.unwrap_or(FIRST_TOWN))))
            .filter(|path| path.is_file());
        let maps = || files::list(&join_any_case(folder, "maps")).unwrap_or_default();
        let is_map = |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("map"));
        named.or_else(|| key.is_none().then(maps)?.into_iter().find(is_map))
    }

    fn maps(&self, assets: Rc<Assets>) -> Rc<dyn MapGame> {
        Rc::new(dark_ages_client::DarkAgesMaps::new(assets))
    }

    fn sprites(&self, assets: Rc<Assets>) -> Rc<dyn lanthorn_edit::sprite::SpriteGame> {
        Rc::new(dark_ages_client::DarkAgesSprites::new(assets))
    }

    fn map_size(&self, map: &Path) -> Option<Result<Size, Problem>> {
        edit::template_size(map)
    }

    fn map_file(&self, content: &Path, number: u32) -> Option<PathBuf> {
        if content.is_file() {
            return Some(content.to_owned());
        }
        Some(edit::Folder::open(content).ok()?.map_path(number.try_into().ok()?))
    }

    fn free_map_file(&self, content: &Path, open: &[MapDocument]) -> Option<PathBuf> {
        let folder = edit::Folder::open(content).ok()?;
        Some(folder.map_path(folder.free_number(&unsaved_in(open))?))
    }

    fn new_map_files(&self, map: &Path, size: Size, name: &str, open: &[MapDocument]) -> Result<NewFiles, Problem> {
        let Some(folder) = edit::Folder::around(map) else { return Ok(Vec::new()) };
        let number = edit::Folder::number_of(map);
        let number = number.ok_or_else(|| Problem::with_file(map, "a server's map has a name such as lod500.map"))?;
        let id = name.to_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        folder.new_instance(&unsaved_in(open), (number, size), &id, name)
    }

    fn resize_files(&self, document: &MapDocument, size: Size) -> Result<NewFiles, Problem> {
        let (map, unsaved) = (document.path(), unsaved_in(std::slice::from_ref(document)));
        let Some((folder, number)) = edit::Folder::around(map).zip(edit::Folder::number_of(map)) else {
            return Ok(Vec::new());
        };
        folder.resized(&unsaved, number, size).map(Vec::from_iter)
    }

    fn terrain(
        &self,
        map: &Path,
        size: Option<Size>,
        _: &str,
        assets: &Assets,
        problems: &Problems,
    ) -> Result<Arc<dyn Terrain>, Problem> {
        let map = dark_ages_sandbox::load_map(map, size, problems)?;
        Ok(Arc::new(Walkway::new(map, Sotp::read(&assets.store().read(WALLS)?).into())))
    }

    fn atlas(&self, content: &Path, store: &Store) -> Atlas {
        let walls = Arc::new(Sotp::read(store.read(WALLS).as_deref().unwrap_or_default()));
        // Whatever is wrong with the content is the sandbox's to report.
        let content = Content::load_unsaved(&edit::Unsaved::default(), content, &Problems::default());
        content.map(|it| it.atlas(|map| Arc::new(Walkway::new(map, Arc::clone(&walls))))).unwrap_or_default()
    }

    fn map_scene(
        &self,
        map: &Path,
        size: Option<Size>,
        assets: &Assets,
        problems: &Problems,
    ) -> Result<Scene, Problem> {
        Ok(dark_ages_client::map_scene(assets, &dark_ages_sandbox::load_map(map, size, problems)?))
    }
}

fn unsaved_in(documents: &[MapDocument]) -> edit::Unsaved {
    let mut unsaved = edit::Unsaved::default();
    for (path, bytes) in documents.iter().flat_map(MapDocument::unsaved_files) {
        bytes.into_iter().for_each(|bytes| unsaved.insert(&path, bytes));
    }
    unsaved
}

pub(super) fn serve(content: Content, plan: SandboxPlan<'_>, problems: &Problems) -> Result<RunningSandbox, Problem> {
    let walls = Sotp::read(problems.ok(plan.store.read(WALLS)).as_deref().unwrap_or_default());
    let sandbox = Sandbox::start(content, walls, plan.options(parse_dialect(plan.dialect)?))?;
    sandbox.console().protocol().adopt_from(plan.store, problems);
    let console = SandboxConsole::DarkAges(sandbox.console());
    Ok(RunningSandbox {
        address: sandbox.address(),
        console,
        content: plan.content.to_owned(),
        _server: Box::new(sandbox),
    })
}

fn is_data_folder(folder: &Path) -> bool {
    let names = TELLTALE_ARCHIVES.iter().flat_map(|stem| [format!("{stem}.dat"), (*stem).to_owned()]);
    names.into_iter().any(|name| join_any_case(folder, &name).exists())
}
