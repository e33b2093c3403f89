//! The files that commands are given: on disk or in an archive, in the game's formats or in common ones.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use lanthorn_assets::art::Art;
use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::{Catalogue, Description, Document};
use lanthorn_assets::files;
use lanthorn_assets::interchange::{PictureFormat, frames};
use lanthorn_assets::store::{ASSET_LIMIT, Access, ArchiveEntry, ArchiveFormat, Bytes, Folder, Store};
use lanthorn_core::problem::{Problem, Problems};
use serde_json::json;

use crate::cli::batch::Batch;
use crate::project::Project;

/// A file, or an entry of an archive.
pub(in crate::cli) struct Input {
    /// As the user wrote it.
    pub path: PathBuf,
    /// Its folder, or its archive.
    pub place: PathBuf,
    /// `None` for a file on disk, which is mapped only while it is worked on.
    entry: Option<Bytes>,
    on_disk: PathBuf,
}

impl Input {
    pub(in crate::cli) fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The file that holds it.
    pub(in crate::cli) fn on_disk(&self) -> &Path {
        &self.on_disk
    }

    pub(in crate::cli) fn bytes(&self) -> Result<Bytes, Problem> {
        let bytes = self.entry.clone().map_or_else(|| Bytes::map(&self.on_disk), Ok)?;
        if bytes.len() as u64 > 4 * ASSET_LIMIT {
            return Err(self.named(Problem::error(format!("larger than the limit of {} bytes", 4 * ASSET_LIMIT))));
        }
        Ok(bytes)
    }

    /// With its real folder, whose name can tell what it is.
    pub(in crate::cli) fn full_path(&self) -> String {
        std::path::absolute(self.place.join(self.name())).unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(in crate::cli) fn named(&self, problem: Problem) -> Problem {
        problem.about(self.path.display())
    }
}

/// Reads inputs for one project's game, with the palettes that lie around each or in the project's data.
pub(in crate::cli) struct Reader {
    pub catalogue: &'static dyn Catalogue,
    pub archives: ArchiveFormat,
    data: Vec<Folder>,
    /// Those around the last input, since the next is usually beside it.
    assets: Option<(PathBuf, Rc<Assets>)>,
}

impl Reader {
    pub(in crate::cli) fn new(project: &Project) -> Self {
        let kit = project.game().kit();
        let data = project.data.iter().map(|root| Folder { root: root.clone(), access: Access::Mapped }).collect();
        Self { catalogue: kit.catalogue(), archives: kit.archives(), data, assets: None }
    }

    /// The file or the archive entry at `path`, in any letter case.
    pub(in crate::cli) fn open(&self, path: &Path) -> Result<Input, Problem> {
        let on_disk = any_case(path);
        let place = on_disk.parent().unwrap_or(Path::new("")).to_owned();
        if !place.is_file() {
            on_disk.metadata().map_err(|error| files::io_problem(path, &error))?;
            return Ok(Input { path: path.to_owned(), place, entry: None, on_disk });
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let entry = self.index(&place)?.into_iter().find(|entry| entry.name.to_lowercase() == name);
        let entry = entry.ok_or_else(|| Problem::with_file(path, "the archive has no such entry"))?;
        Ok(Input { path: path.to_owned(), ..entry_of(&place, &Bytes::map(&place)?, &entry) })
    }

    /// Everything in the folder or archive at `path`, however deep. `None` if it is neither.
    pub(in crate::cli) fn inside(&self, path: &Path, batch: &mut Batch) -> Option<Vec<Input>> {
        let path = any_case(path);
        if !path.is_dir() && !self.is_archive(&path) {
            return None;
        }
        let (mut found, mut waiting, mut seen) = (Vec::new(), vec![path], BTreeSet::new());
        while let Some(path) = waiting.pop() {
            if self.is_archive(&path) {
                let whole = batch.ok(self.index(&path).and_then(|index| Ok((index, Bytes::map(&path)?))));
                found.extend(
                    whole.iter().flat_map(|(index, bytes)| index.iter().map(|row| entry_of(&path, bytes, row))),
                );
            } else if !path.is_dir() {
                let place = path.parent().unwrap_or(&path).to_owned();
                found.push(Input { on_disk: path.clone(), path, place, entry: None });
            } else if seen.insert(path.canonicalize().ok()) {
                let is_shown =
                    |path: &PathBuf| !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".");
                let children = batch.ok(files::list(&path)).unwrap_or_default().into_iter().rev();
                waiting.extend(children.filter(|child| is_shown(child) && (child.is_dir() || child.is_file())));
            }
        }
        Some(found)
    }

    /// Whether it is in a format that can be read.
    pub(in crate::cli) fn knows(&self, input: &Input, bytes: &[u8]) -> bool {
        PictureFormat::of(&input.name()).is_some() || self.catalogue.format_of(&input.full_path(), bytes).is_some()
    }

    pub(in crate::cli) fn describe(&self, input: &Input, bytes: &[u8]) -> Result<Description, Problem> {
        let described = match PictureFormat::of(&input.name()) {
            Some(format) => format.decode(bytes).map(|art| describe_art(format, &art)),
            None => self.catalogue.describe(&input.full_path(), bytes),
        };
        described.map_err(|problem| input.named(problem))
    }

    /// Its pictures, or `None` if its format has none.
    pub(in crate::cli) fn art(&mut self, input: &Input) -> Result<Option<Art>, Problem> {
        if input.entry.is_none() && input.on_disk.is_dir() {
            return frames::read(&input.on_disk).map(Some);
        }
        let bytes = input.bytes()?;
        let document = match PictureFormat::of(&input.name()) {
            Some(format) => format.decode(&bytes).map(Document::Art),
            None => self.catalogue.decode(&mut self.assets(&input.place)?.loader(), &input.full_path(), &bytes),
        };
        Ok(match document.map_err(|problem| input.named(problem))? {
            Document::Art(art) => Some(art),
            _ => None,
        })
    }

    pub(in crate::cli) fn required_art(&mut self, input: &Input) -> Result<Art, Problem> {
        self.art(input)?.ok_or_else(|| input.named(Problem::error("its format has no pictures")))
    }

    /// The project's data under whatever is in `place`. A palette that is not found there is no problem.
    pub(in crate::cli) fn assets(&mut self, place: &Path) -> Result<Rc<Assets>, Problem> {
        if let Some((_, assets)) = self.assets.as_ref().filter(|(last, _)| last == place) {
            return Ok(Rc::clone(assets));
        }
        let unheard = Problems::default();
        let store = Store::open(&self.data, self.archives, &unheard)?.around(place);
        let assets = Rc::new(Assets::new(store, Assets::DEFAULT_BUDGET, &unheard));
        self.assets = Some((place.to_owned(), Rc::clone(&assets)));
        Ok(assets)
    }

    fn is_archive(&self, path: &Path) -> bool {
        let (name, extension) = (path.to_string_lossy(), self.archives.extension);
        let format = || self.catalogue.format_of(&name, Bytes::map(path).as_deref().unwrap_or_default());
        name.to_lowercase().ends_with(extension) && path.is_file() && format() == self.catalogue.format_named(extension)
    }

    fn index(&self, archive: &Path) -> Result<Vec<ArchiveEntry>, Problem> {
        let mut file = File::open(archive).map_err(|error| files::io_problem(archive, &error))?;
        (self.archives.index)(&mut file).map_err(|problem| problem.about(archive.display()))
    }
}

fn entry_of(archive: &Path, whole: &Bytes, entry: &ArchiveEntry) -> Input {
    let bytes = whole.slice(entry.range.start as usize..entry.range.end as usize).unwrap_or(Vec::new().into());
    // The name is the archive's to choose, so it must not be able to name another place.
    let defused = || format!("_{}", entry.name.replace(|letter: char| !letter.is_alphanumeric() && letter != '.', "_"));
    let name = if files::is_plain_name(&entry.name) { entry.name.clone() } else { defused() };
    Input { path: archive.join(name), place: archive.to_owned(), entry: Some(bytes), on_disk: archive.to_owned() }
}

fn any_case(path: &Path) -> PathBuf {
    match (path.parent(), path.file_name().and_then(|name| name.to_str())) {
        (Some(folder), Some(name)) if !path.exists() => {
            files::join_any_case(&if folder.as_os_str().is_empty() { ".".into() } else { any_case(folder) }, name)
        }
        _ => path.to_owned(),
    }
}

fn describe_art(format: PictureFormat, art: &Art) -> Description {
    let frames = art.frames.iter().map(|frame| {
        let rect = frame.rect;
        json!({"rect": [rect.left, rect.top, rect.right, rect.bottom], "anchor": frame.anchor.map(|at| [at.x, at.y])})
    });
    let details =
        json!({"frame_count": art.frames.len(), "frames": Vec::from_iter(frames), "animations": art.animations});
    Description { format: format.name(), details, warnings: Vec::new() }
}
