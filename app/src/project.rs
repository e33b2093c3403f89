//! What to open: a game, its art and the sandbox's content, from a project file, a path and flags.

use std::path::{Path, PathBuf};

use lanthorn_assets::files::{self, Versioned, join_any_case};
use lanthorn_core::problem::Problem;
use serde::{Deserialize, Serialize};

use crate::games::GameId;

pub(crate) const PROJECT_FILE: &str = "lanthorn.ron";
/// The folder of a new project that changes go to.
pub(crate) const OVERRIDES: &str = "overrides";

/// `lanthorn.ron`. Its paths are relative to its own folder.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ProjectFile {
    version: u32,
    #[serde(default)]
    game: Option<String>,
    #[serde(default)]
    data: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    content: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    map: Option<String>,
}

impl Versioned for ProjectFile {
    const VERSION: u32 = 1;
}

/// Everything that says which world to open. Whatever is left empty comes from the sample.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Project {
    /// The game.
    pub game: Option<GameId>,
    /// The data folders and packs. A later one wins.
    pub data: Vec<PathBuf>,
    /// What the sandbox serves: a server's folder, or one map file.
    pub content: Option<PathBuf>,
    /// The map that the sandbox starts on.
    pub map: Option<String>,
}

impl Project {
    /// The project in the working folder, or else the sample.
    pub(crate) fn here() -> Result<Self, Problem> {
        let path = Path::new(PROJECT_FILE);
        if path.exists() { Self::load(path) } else { Ok(Self::default()) }
    }

    /// The project that `path` stands for. `None` for a file that is not a project, a map or part of a data folder.
    pub(crate) fn at(path: &Path, game: GameId) -> Result<Option<Self>, Problem> {
        path.metadata().map_err(|error| files::io_problem(path, &error))?;
        if let Some(file) = Self::file_at(path) {
            return Self::load(&file).map(Some);
        }
        let game = GameId::of_path(path).unwrap_or(game);
        let project =
            if path.is_dir() { Some(game.kit().project_of_folder(path)) } else { game.kit().project_of_file(path) };
        Ok(project.map(|project| Self { game: Some(game), ..project }))
    }

    /// The project or the data folder that the asset at `path` lies in. `None` for any other kind of file.
    pub(crate) fn around_asset(path: &Path, game: GameId) -> Result<Option<Self>, Problem> {
        let game = GameId::of_path(path).unwrap_or(game);
        let (kit, real) = (game.kit(), path.canonicalize().map_err(|error| files::io_problem(path, &error))?);
        let is_asset = path.is_file() && kit.catalogue().format_named(&path.to_string_lossy()).is_some();
        let around = kit.project_of_file(&real).map(|project| Self { game: Some(game), ..project });
        if !is_asset || around.as_ref().is_some_and(|project| project.content.is_some()) {
            return Ok(None);
        }
        let project = real.ancestors().skip(1).find_map(Self::file_at).map(|file| Self::load(&file)).transpose()?;
        let cause = "is in no project or data folder; Add… and Replace… in the Assets tab bring it into one";
        let found = project.filter(|project| !project.layers_holding(&real).is_empty()).or(around);
        found.map(Some).ok_or_else(|| Problem::with_file(path, cause))
    }

    /// The game of the data folder or the project that `path` is, or lies in.
    pub(crate) fn game_around(path: &Path) -> Option<GameId> {
        let file = || std::path::absolute(path).ok()?.ancestors().find_map(Self::file_at);
        GameId::of_path(path).or_else(|| Self::load(&file()?).ok()?.game)
    }

    /// The places in `data` of the folders that `path`, which need not exist, is in.
    fn layers_holding(&self, path: &Path) -> Vec<usize> {
        let real = std::path::absolute(path).unwrap_or_default().ancestors().find_map(|path| path.canonicalize().ok());
        let holds = |layer: &Path| {
            real.as_ref().zip(layer.canonicalize().ok()).is_some_and(|(real, layer)| real.starts_with(layer))
        };
        self.data.iter().enumerate().filter(|(_, layer)| holds(layer)).map(|(place, _)| place).collect()
    }

    /// The project file that `path` is, or holds.
    pub(crate) fn file_at(path: &Path) -> Option<PathBuf> {
        if path.is_dir() {
            return Some(join_any_case(path, PROJECT_FILE)).filter(|file| file.exists());
        }
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron")).then(|| path.to_owned())
    }

    /// Whether `path`, which need not exist, is in the first data folder and in none of the layers over it.
    pub(crate) fn is_in_install(&self, path: &Path) -> bool {
        self.layers_holding(path) == [0]
    }

    /// Writes a project in `folder` with an empty layer for overrides, over this one's data or else over the sample.
    pub(crate) fn create(&self, folder: &Path, progress: &(dyn Fn(f32) + Sync)) -> Result<(), Problem> {
        let sample = if self.data.is_empty() { &["data", "content"][..] } else { &[] };
        let mut ours = [PROJECT_FILE].iter().chain(sample).map(|name| join_any_case(folder, name));
        if let Some(taken) = ours.find(|path| path.exists()) {
            return Err(Problem::with_file(&taken, "exists already, and is left as it is; choose another folder"));
        }
        if self.is_in_install(folder) {
            return Err(Problem::with_file(folder, "part of the install; choose another folder"));
        }
        // Version control keeps no empty folder.
        files::write(&join_any_case(folder, OVERRIDES).join(".gitkeep"), &[])?;
        if !self.data.is_empty() {
            return self.to_file().save(&folder.join(PROJECT_FILE));
        }
        self.game().kit().write_sample(folder, progress)?;
        crate::script_files::write_samples(folder, self.game())?;
        files::write(&folder.join(PROJECT_FILE), self.game().kit().sample_project().as_bytes())
    }

    fn to_file(&self) -> ProjectFile {
        let absolute = |path: &PathBuf| std::path::absolute(path).unwrap_or(path.clone()).display().to_string();
        ProjectFile {
            version: ProjectFile::VERSION,
            game: Some(self.game().to_string()),
            data: self.data.iter().map(absolute).chain([OVERRIDES.into()]).collect(),
            content: self.content.as_ref().map(absolute),
            map: self.map.clone(),
        }
    }

    /// This project with whatever `flags` sets in place of its own. Nothing of it is of use to another game.
    #[must_use]
    pub(crate) fn overridden_by(self, flags: Self) -> Self {
        let game = flags.game.or_else(|| flags.data.iter().find_map(|folder| GameId::of_path(folder)));
        if self.game.zip(game).is_some_and(|(own, wanted)| own != wanted) {
            return Self { game, ..flags };
        }
        Self {
            game: game.or(self.game),
            data: if flags.data.is_empty() { self.data } else { flags.data },
            map: flags.map.or(self.map.filter(|_| flags.content.is_none())),
            content: flags.content.or(self.content),
        }
    }

    pub(crate) fn game(&self) -> GameId {
        self.game.unwrap_or_default()
    }

    pub(crate) fn load(path: &Path) -> Result<Self, Problem> {
        let file = ProjectFile::load(path)?;
        let game = file.game.map(|name| name.parse().map_err(|cause| Problem::with_file(path, cause))).transpose()?;
        let folder = std::path::absolute(path).map_err(|error| files::io_problem(path, &error))?;
        // A project is shared between systems, so either separator will do.
        let resolve = |relative: String| match Path::new(&relative).is_absolute() {
            true => PathBuf::from(relative),
            false => join_any_case(folder.parent().unwrap_or(&folder), &relative.replace('\\', "/")),
        };
        Ok(Self {
            game,
            data: file.data.into_iter().map(resolve).collect(),
            content: file.content.map(resolve),
            map: file.map,
        })
    }
}
