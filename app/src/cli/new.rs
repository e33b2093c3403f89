//! `lanthorn new`.

use std::path::PathBuf;

use lanthorn_core::problem::Problem;

use super::Context;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder to make. It may exist, but must not hold a project already
    dir: PathBuf,
}

pub(super) fn run(Args { dir }: &Args, context: &Context) -> Result<(), Problem> {
    context.overrides.create(dir, &|_| {})?;
    eprintln!("Made a project. Open it with: lanthorn {}", dir.display());
    Ok(())
}
