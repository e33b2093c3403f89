//! What is the same for the games whose whole content is one `sandbox.ron`.

use std::path::Path;

use lanthorn_core::problem::Problem;
use lanthorn_panels::Flaw;
use lanthorn_wire::host::content_file;

use crate::project::Project;

pub(super) fn is_in(folder: &Path) -> bool {
    content_file(folder).is_file()
}

pub(super) fn project_of_folder(folder: &Path, is_data: bool) -> Project {
    match !is_data && is_in(folder) {
        true => Project { content: Some(folder.to_owned()), ..Project::default() },
        false => Project { data: vec![folder.to_owned()], ..Project::default() },
    }
}

/// Why `open` refuses the one in `folder`, if there is one.
pub(super) fn lint<Content>(folder: &Path, open: fn(&Path) -> Result<Content, Problem>) -> Vec<Flaw> {
    let refusal = is_in(folder).then(|| open(folder).err()).flatten();
    Vec::from_iter(refusal.map(|problem| Flaw { problem, spot: None }))
}
