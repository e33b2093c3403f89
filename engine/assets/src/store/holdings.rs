//! Which layer has what.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use lanthorn_core::problem::Problem;

use super::layer::Layer;
use super::{Bytes, REMOVED, Store, missing};
use crate::repaint;

/// The layer of a picture file that is not saved yet.
const UNSAVED: usize = usize::MAX;

/// In what form a layer has an asset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// As an entry of an archive, or as a file that belongs in none.
    Installed,
    /// As a file in a folder that is named like its archive.
    Loose,
    /// As a picture file over all its frames, or over this one.
    Repaint(Option<usize>),
}

/// One layer's version of an asset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Holding {
    /// The asset, in lower case.
    pub path: String,
    /// The layer, from 0 at the bottom.
    pub layer: usize,
    /// How the layer has it.
    pub form: Form,
    /// In bytes.
    pub size: u64,
    file: Arc<str>,
    start: u64,
}

/// The version of an asset that is in use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Winner {
    /// Its layer, from 0 at the bottom.
    pub layer: usize,
    /// The path in that layer of the file that holds it: for an entry, its archive.
    pub file: String,
}

/// A file of one particular layer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LayerFile {
    layer: usize,
    name: String,
    on_disk: PathBuf,
}

impl LayerFile {
    /// Its path in the layer, in lower case.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }
}

impl From<LayerFile> for Winner {
    fn from(file: LayerFile) -> Self {
        Self { layer: file.layer, file: file.name }
    }
}

impl fmt::Display for LayerFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.on_disk.display().fmt(f)
    }
}

impl Store {
    /// Every version of every asset, sorted by path and then with the winner last. A broken archive is reported.
    /// Versions beneath a [`REMOVED`] marker are left out.
    pub fn holdings(&self) -> Vec<Holding> {
        let mut all = self.holdings_and_markers();
        let markers = all.extract_if(.., |holding| holding.file.ends_with(REMOVED));
        let topmost: BTreeMap<String, usize> = markers.map(|marker| (marker.path, marker.layer)).collect();
        all.retain(|holding| topmost.get(&holding.path).is_none_or(|&marked| holding.layer >= marked));
        all
    }

    /// The assets of the bottom layer that a marker hides, and that no layer brings back.
    pub(crate) fn removals(&self) -> Vec<String> {
        let all = self.holdings_and_markers();
        let is_marker = |holding: &Holding| holding.file.ends_with(REMOVED);
        let removed = all.chunk_by(|a, b| a.path == b.path).filter(|versions| {
            let (first, top) = (&versions[0], versions[versions.len() - 1].layer);
            let mut at_top = versions.iter().filter(|version| version.layer == top);
            first.layer == 0 && !is_marker(first) && at_top.all(is_marker)
        });
        removed.map(|versions| versions[0].path.clone()).collect()
    }

    fn holdings_and_markers(&self) -> Vec<Holding> {
        let layers = || self.layers_up_to(None);
        let on_disk = layers().flat_map(|(_, layer)| layer.files()).map(|(file, _)| file);
        let archives = on_disk.filter(|file| self.is_archive(file)).chain(self.format.names.iter().copied());
        let folders: BTreeSet<String> = archives.map(|archive| self.as_folder(archive)).collect();

        let mut all = Vec::new();
        for (number, layer) in layers() {
            for (file, length) in layer.files() {
                let shared = Arc::from(file);
                let holding = |path, form, Range { start, end }| Holding {
                    path,
                    layer: number,
                    form,
                    size: end - start,
                    file: Arc::clone(&shared),
                    start,
                };
                let index = self.is_archive(file).then(|| layer.index(file, self.format)).flatten();
                // Not every file with that extension is an archive.
                let is_expected = self.format.names.contains(&file);
                if let Some(index) =
                    index.and_then(|index| if is_expected { self.problems.ok(index) } else { index.ok() })
                {
                    let entries = index.iter().map(|(name, range)| (format!("{file}/{name}"), range.clone()));
                    all.extend(entries.map(|(path, range)| holding(path, Form::Installed, range)));
                    continue;
                }
                let (target, repaint) = match repaint::target_of(file) {
                    Some((target, frame)) => (target, Some(Form::Repaint(frame))),
                    None => (file.strip_suffix(REMOVED).unwrap_or(file), None),
                };
                all.push(match target.rsplit_once('/').filter(|(folder, _)| folders.contains(*folder)) {
                    Some((folder, name)) => {
                        let path = format!("{folder}{}/{name}", self.format.extension);
                        holding(path, repaint.unwrap_or(Form::Loose), 0..length)
                    }
                    None => holding(target.to_owned(), repaint.unwrap_or(Form::Installed), 0..length),
                });
            }
        }
        // Beside its frames a manifest is no version of its own, and must not make the whole asset count as changed.
        all.retain(|holding| holding.form != Form::Repaint(None) || !holding.file.ends_with(".json"));
        all.sort_by(|a, b| (&a.path, a.layer, a.form).cmp(&(&b.path, b.layer, b.form)));
        all
    }

    /// The bytes of that version.
    pub(crate) fn read_holding(&self, holding: &Holding) -> Result<Bytes, Problem> {
        let layer = self.layers.get(holding.layer).ok_or_else(|| missing(&holding.path))?;
        layer.read(&holding.file, holding.start..holding.start + holding.size)
    }

    /// The file on disk that holds that version: for an entry, its archive.
    pub fn file_of(&self, holding: &Holding) -> Option<PathBuf> {
        self.layers.get(holding.layer)?.path_of(&holding.file)
    }

    /// The version of `path` that is read, apart from any pictures that lie over it.
    pub(crate) fn winner(&self, path: &str) -> Option<Winner> {
        self.find(path, None).ok().map(|found| Winner { layer: found.layer, file: found.file })
    }

    /// The files that repaint `path`, or its `frame`, with the winner last. A layer that has the asset itself hides
    /// those beneath it.
    pub(crate) fn repaints(&self, path: &str, frame: Option<usize>, top: Option<usize>) -> Vec<LayerFile> {
        let target = self.as_folder(&path.to_lowercase());
        let one_frame = frame.map_or(String::new(), |frame| format!("{frame:04}."));
        let mut prefixes = vec![format!("{target}."), format!("{target}/{one_frame}")];
        prefixes.extend(frame.map(|_| format!("{target}/sheet.")));
        let mut files = Vec::new();
        for (number, layer) in self.layers_up_to(top) {
            if layer.removes(&target) {
                files.clear();
            }
            let names = prefixes.iter().flat_map(|prefix| layer.files_from(prefix));
            let names = names.filter(|name| repaint::target_of(name).is_some_and(|(found, _)| found == target));
            files.extend(names.filter_map(|name| layer_file(number, layer, name)));
        }
        if !files.is_empty()
            && let Ok(found) = self.find(path, top)
        {
            files.retain(|file| file.layer >= found.layer);
        }
        if top.is_none() {
            if self.unsaved_at(path).is_some() {
                files.clear();
            }
            let is_wanted = |name: &&String| {
                repaint::target_of(name).is_some_and(|(found, number)| {
                    self.as_folder(found) == target && number.zip(frame).is_none_or(|(its, wanted)| its == wanted)
                })
            };
            let unsaved = self.unsaved.keys().filter(is_wanted);
            files.extend(unsaved.map(|name| LayerFile { layer: UNSAVED, name: name.clone(), on_disk: name.into() }));
        }
        files
    }

    /// The file called `name` in the folder of frames that `file` is in.
    pub(crate) fn beside(&self, file: &LayerFile, name: &str) -> Option<LayerFile> {
        let (folder, _) = file.name.rsplit_once('/')?;
        let name = format!("{}/{name}", self.as_folder(folder));
        let mut layers = self.layers_up_to(None).rev().filter(|(number, _)| [*number, UNSAVED].contains(&file.layer));
        layers.find_map(|(number, layer)| layer_file(number, layer, &name))
    }

    pub(crate) fn read_file(&self, file: &LayerFile) -> Result<Bytes, Problem> {
        let Some(layer) = self.layers.get(file.layer) else { return self.read(&file.name) };
        layer.read(&file.name, 0..layer.length_of(&file.name).ok_or_else(|| missing(&file.name))?)
    }

    fn is_archive(&self, file: &str) -> bool {
        file.ends_with(self.format.extension) && self.split_at_archive(file).is_none()
    }
}

fn layer_file(number: usize, layer: &Layer, name: &str) -> Option<LayerFile> {
    Some(LayerFile { layer: number, name: name.to_owned(), on_disk: layer.path_of(name)? })
}
