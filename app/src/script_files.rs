//! A project's scripts on disk, with the edits that have not been saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use lanthorn_assets::files::{self, join_any_case};
use lanthorn_core::problem::{Problem, Problems};
use lanthorn_edit::SaveRules;
use lanthorn_panels::ScriptFile;
use lanthorn_script::host::{DECLARATIONS, EDITOR_CONFIG, Source};
use sha2::{Digest as _, Sha256};

use crate::games::GameId;
use crate::home::Home;
use crate::project::Project;

const FOLDER: &str = "scripts";
/// How often the files are read again and drafts are put away.
const POLL: Duration = Duration::from_millis(400);
const LARGEST_SCRIPT: usize = 1 << 20;
const NEW_SCRIPT: &str = "console.log(`${Player.name} is in ${World.map.name}.`);\n";

pub(crate) fn read(path: &Path) -> Result<Source, Problem> {
    let text = files::read_text(path)?;
    if text.len() > LARGEST_SCRIPT {
        return Err(Problem::with_file(path, format!("larger than the limit of {LARGEST_SCRIPT} bytes for a script")));
    }
    Ok(Source { name: path.display().to_string(), text })
}

/// Gives a new project the samples. What is there already stays.
pub(crate) fn write_samples(project: &Path, game: GameId) -> Result<(), Problem> {
    let folder = join_any_case(project, FOLDER);
    write_missing(&folder, game.kit().sample_scripts())?;
    write_editor_support(&folder)
}

fn write_editor_support(folder: &Path) -> Result<(), Problem> {
    write_missing(folder, &[("lanthorn.d.ts", DECLARATIONS), ("tsconfig.json", EDITOR_CONFIG)])
}

fn write_missing(folder: &Path, texts: &[(&str, &str)]) -> Result<(), Problem> {
    let mut missing = texts.iter().map(|(name, text)| (folder.join(name), text)).filter(|(path, _)| !path.exists());
    missing.try_for_each(|(path, text)| files::write(&path, text.as_bytes()))
}

/// Edits are copied to the user's own folder as they are made, so neither quitting nor a crash loses them.
pub(crate) struct ScriptFiles {
    folder: PathBuf,
    /// In order of name.
    pub files: Vec<ScriptFile>,
    front: Option<PathBuf>,
    /// What each file held when it was last read or saved, line ends and all.
    stored: BTreeMap<PathBuf, String>,
    /// Those whose drafts are behind.
    edited: Vec<PathBuf>,
    home: Home,
    problems: Problems,
    polled: Instant,
}

impl ScriptFiles {
    /// Those beside the project's file. Without one they are the user's own, and the samples are among them.
    pub(crate) fn of(project: &Project, home: &Home, problems: &Problems) -> Self {
        let parents = project.data.iter().rev().chain(&project.content).filter_map(|path| path.parent());
        let root = parents.into_iter().find(|parent| Project::file_at(parent).is_some());
        let own = || home.own(FOLDER).join(project.game().to_string());
        let mut all = Self {
            folder: root.map_or_else(own, |root| join_any_case(root, FOLDER)),
            files: Vec::new(),
            front: None,
            stored: BTreeMap::new(),
            edited: Vec::new(),
            home: home.clone(),
            problems: problems.clone(),
            polled: Instant::now(),
        };
        all.find_new();
        if root.is_none() || all.files.is_empty() {
            let samples = project.game().kit().sample_scripts().iter();
            samples.for_each(|(name, text)| all.add(all.folder.join(name), (*text).to_owned()));
        }
        all
    }

    /// Turns to the scripts of `project`. One that is among them stays in front.
    pub(crate) fn follow(&mut self, project: &Project) {
        self.keep_drafts();
        let front = self.front.take();
        *self = Self::of(project, &self.home, &self.problems);
        self.front = front;
    }

    pub(crate) fn has_drafts_to_keep(&self) -> bool {
        !self.edited.is_empty()
    }

    pub(crate) fn front(&self) -> Option<&ScriptFile> {
        self.front.as_ref().and_then(|path| self.get(path)).or(self.files.first())
    }

    pub(crate) fn get(&self, path: &Path) -> Option<&ScriptFile> {
        self.files.iter().find(|file| file.path == path)
    }

    pub(crate) fn show(&mut self, path: PathBuf) {
        self.front = Some(path);
    }

    /// Puts in front the script with this name, with or without its ending, or else the one at this path.
    pub(crate) fn open(&mut self, name: &str) -> Result<(), Problem> {
        self.find_new();
        let is_named =
            |file: &&ScriptFile| [name, &format!("{name}.js")].iter().any(|it| file.name.eq_ignore_ascii_case(it));
        let known = self.files.iter().find(is_named).map(|file| file.path.clone());
        let path = known.unwrap_or_else(|| std::path::absolute(name).unwrap_or_default());
        if self.get(&path).is_none() {
            self.add(path.clone(), read(Path::new(name))?.text);
        }
        self.show(path);
        Ok(())
    }

    pub(crate) fn create(&mut self, name: &str) -> Result<(), Problem> {
        let name = format!("{}.js", name.trim().trim_end_matches(".js"));
        if !files::is_plain_name(&name) {
            return Err(Problem::error(format!("`{name}` cannot be the name of a file")));
        }
        let path = join_any_case(&self.folder, &name);
        if path.exists() || self.get(&path).is_some() {
            return Err(Problem::with_file(&path, "exists already; choose another name"));
        }
        files::write(&path, NEW_SCRIPT.as_bytes())?;
        self.add(path.clone(), NEW_SCRIPT.to_owned());
        self.show(path);
        write_editor_support(&self.folder)
    }

    pub(crate) fn edit(&mut self, path: &Path, text: String) {
        let Some((file, stored)) = self.files.iter_mut().find(|it| it.path == path).zip(self.stored.get(path)) else {
            return;
        };
        file.is_dirty = text != with_line_feeds(stored);
        file.is_outdated &= file.is_dirty;
        file.text = text;
        self.edited.retain(|other| other != path);
        self.edited.push(path.to_owned());
    }

    pub(crate) fn save(&mut self, path: &Path) -> Result<(), Problem> {
        let Some(text) = self.get(path).map(|file| file.text.clone()) else { return Ok(()) };
        let has_returns = self.stored.get(path).is_some_and(|stored| stored.contains("\r\n"));
        let stored = if has_returns { text.replace('\n', "\r\n") } else { text.clone() };
        SaveRules { backups: self.home.own("backups"), ..SaveRules::default() }.replace(path, stored.as_bytes())?;
        self.stored.insert(path.to_owned(), stored);
        self.edit(path, text);
        if path.starts_with(&self.folder) { write_editor_support(&self.folder) } else { Ok(()) }
    }

    pub(crate) fn revert(&mut self, path: &Path) {
        self.stored.get(path).map(|stored| with_line_feeds(stored)).into_iter().for_each(|text| self.edit(path, text));
    }

    /// Returns the scripts that another program has saved, and that have been read again.
    pub(crate) fn poll(&mut self) -> Vec<PathBuf> {
        if self.polled.elapsed() < POLL {
            return Vec::new();
        }
        self.polled = Instant::now();
        self.keep_drafts();
        self.find_new();
        let mut reloaded = Vec::new();
        for file in &mut self.files {
            let Ok(Source { text, .. }) = read(&file.path) else { continue };
            if self.stored.get(&file.path) == Some(&text) {
                continue;
            }
            let fresh = with_line_feeds(&text);
            self.stored.insert(file.path.clone(), text);
            file.is_dirty &= file.text != fresh;
            file.is_outdated = file.is_dirty;
            if !file.is_dirty {
                file.text = fresh;
                reloaded.push(file.path.clone());
            }
        }
        self.edited.extend(reloaded.iter().cloned());
        reloaded
    }

    fn find_new(&mut self) {
        for path in files::list(&self.folder).unwrap_or_default() {
            let is_script = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("js")) && path.is_file();
            if is_script && self.get(&path).is_none() {
                match read(&path) {
                    Ok(source) => self.add(path, source.text),
                    Err(problem) if self.problems.list().iter().any(|known| known.problem == problem) => {}
                    Err(problem) => self.problems.report(problem),
                }
            }
        }
    }

    fn add(&mut self, path: PathBuf, stored: String) {
        if self.get(&path).is_some() {
            return;
        }
        let (name, clean) = (path.file_name().unwrap_or_default().display().to_string(), with_line_feeds(&stored));
        let text = files::read_text(&self.draft_of(&path)).unwrap_or_else(|_| clean.clone());
        self.stored.insert(path.clone(), stored);
        self.files.push(ScriptFile { name, path, is_dirty: text != clean, text, is_outdated: false });
        self.files.sort_by_key(|file| file.name.to_lowercase());
    }

    fn draft_of(&self, path: &Path) -> PathBuf {
        let digest = Sha256::digest(path.as_os_str().as_encoded_bytes());
        let prefix = String::from_iter(digest.iter().take(6).map(|byte| format!("{byte:02x}")));
        self.home.own("drafts").join(format!("{prefix}-{}", path.file_name().unwrap_or_default().display()))
    }

    fn keep_drafts(&mut self) {
        for path in std::mem::take(&mut self.edited) {
            match self.get(&path).filter(|file| file.is_dirty) {
                Some(file) => _ = self.problems.ok(files::write(&self.draft_of(&path), file.text.as_bytes())),
                None => _ = std::fs::remove_file(self.draft_of(&path)),
            }
        }
    }
}

impl Drop for ScriptFiles {
    fn drop(&mut self) {
        self.keep_drafts();
    }
}

fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_outlast_the_program_and_an_outside_change_and_a_save_keeps_the_line_ends() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::new(folder.path().to_owned(), folder.path().join("cache"));
        let open = || ScriptFiles::of(&Project::default(), &home, &Problems::default());
        let path = home.own("scripts/dark-ages/a.js");
        files::write(&path, b"one\r\n").unwrap();
        open().edit(&path, "mine\n".into());

        let mut scripts = open();
        files::write(&path, b"theirs\r\n").unwrap();
        scripts.polled -= POLL;
        assert_eq!(scripts.poll(), [] as [PathBuf; 0]);
        assert!(scripts.get(&path).is_some_and(|file| file.text == "mine\n" && file.is_outdated));

        scripts.save(&path).unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"mine\r\n");
        drop(scripts);
        assert_eq!(files::list(&home.own("drafts")).unwrap().len(), 0);
    }
}
