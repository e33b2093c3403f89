use std::collections::BTreeMap;
use std::sync::Arc;

use dark_ages_formats::meta::{MetaGroup, MetaText, Metafile};
use lanthorn_assets::files;

/// Where a data folder keeps them.
pub(super) const FOLDER: &str = "metafile/";
/// Servers have a few dozen.
pub(crate) const MOST_METAFILES: usize = 1024;
/// The memory that all of them may take. One packet can inflate to more.
const BUDGET: usize = 128 << 20;

/// Where a data folder keeps a metafile. `None` for a name that would lead anywhere else, on any system.
pub(crate) fn metafile_path(name: &str) -> Option<String> {
    files::is_plain_name(name).then(|| format!("{FOLDER}{name}"))
}

/// Roughly the memory that `file` takes.
fn weight_of(file: &Metafile) -> usize {
    let of_text = |text: &MetaText| size_of::<MetaText>() + text.0.len();
    let of_group = |group: &MetaGroup| group.values.iter().chain([&group.name]).map(of_text).sum::<usize>();
    file.groups.iter().map(of_group).sum()
}

/// The newest of each metafile. Snapshots share them.
#[derive(Clone, Default)]
pub(super) struct Metafiles {
    /// By name, in small letters.
    files: Arc<BTreeMap<String, Arc<Metafile>>>,
    weight: usize,
}

impl Metafiles {
    pub(super) fn get(&self, name: &str) -> Option<&Arc<Metafile>> {
        self.files.get(&name.to_lowercase())
    }

    pub(super) fn starting(&self, prefix: &str) -> impl Iterator<Item = &Arc<Metafile>> + use<'_> {
        let prefix = prefix.to_lowercase();
        self.files.iter().filter(move |(name, _)| name.starts_with(&prefix)).map(|(_, file)| file)
    }

    /// Returns the file, unless it cannot be read or there is no room for it.
    pub(super) fn add(&mut self, name: &str, bytes: &[u8]) -> Option<Arc<Metafile>> {
        let (file, replaced) = (Arc::new(Metafile::read(bytes).ok()?), self.get(name).map(|old| weight_of(old)));
        let weight = self.weight - replaced.unwrap_or(0) + weight_of(&file);
        if weight > BUDGET || replaced.is_none() && self.files.len() == MOST_METAFILES {
            return None;
        }
        self.weight = weight;
        Arc::make_mut(&mut self.files).insert(name.to_lowercase(), Arc::clone(&file));
        Some(file)
    }
}
