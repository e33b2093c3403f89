//! `lanthorn new`.

use std::path::PathBuf;

use lanthorn_assets::files;
use lanthorn_core::problem::Problem;

use super::Context;
use crate::project::PROJECT_FILE;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder to make. It may exist, but must not hold a project already
    dir: PathBuf,
}

pub(super) fn run(Args { dir }: &Args, context: &Context) -> Result<(), Problem> {
    let mut ours = [PROJECT_FILE, "data", "content"].into_iter().map(|name| files::join_any_case(dir, name));
    if let Some(taken) = ours.find(|path| path.exists()) {
        return Err(Problem::with_file(&taken, "exists already, and is left as it is; choose another folder"));
    }
    std::fs::create_dir_all(dir).map_err(|error| files::io_problem(dir, &error))?;
    context.overrides.game().kit().write_sample(dir, &|_| {})?;
    files::write(&dir.join(PROJECT_FILE), include_bytes!("../../../sample-config/lanthorn.ron"))?;
    eprintln!("Made a project. Open it with: lanthorn {}", dir.display());
    Ok(())
}
