//! A project's files, opened.

use std::path::PathBuf;

use lanthorn_assets::store::{Access, Folder, Store};
use lanthorn_core::problem::{Problem, Problems};

use crate::home::Home;
use crate::project::Project;
use crate::sample::Sample;

/// Opens the project's data folders, or the sample's where it names none. The two are never mixed.
///
/// `access` is for the user's folders: the sample is ours, so it is always mapped.
pub(crate) fn open_store(
    project: &Project,
    home: &Home,
    access: Access,
    problems: &Problems,
    progress: &(dyn Fn(f32) + Sync),
) -> Result<Store, Problem> {
    let kit = project.game().kit();
    let Some(first) = project.data.first() else {
        let root = Sample::of(project.game(), home).data(progress)?;
        return Store::open(&[Folder { root, access: Access::Mapped }], kit.archives(), problems);
    };
    let folders: Vec<Folder> = project.data.iter().map(|root| Folder { root: root.clone(), access }).collect();
    let store = Store::open(&folders, kit.archives(), problems)?;
    kit.check_data(&store).map_err(|problem| problem.about(first.display()))?;
    Ok(store)
}

/// What the sandbox serves: the project's content, or a map of its data folders, or else the sample village.
pub(crate) fn find_content(
    project: &Project,
    home: &Home,
    progress: &(dyn Fn(f32) + Sync),
) -> Result<PathBuf, Problem> {
    let kit = project.game().kit();
    let in_data = || project.data.iter().rev().find_map(|folder| kit.map_in_data(folder, project.map.as_deref()));
    project.content.clone().or_else(in_data).map_or_else(|| Sample::of(project.game(), home).content(progress), Ok)
}
