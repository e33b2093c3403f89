//! `lanthorn project`.

use std::io::Write as _;
use std::path::PathBuf;

use lanthorn_assets::catalogue::{Shipment, stray_pictures};
use lanthorn_core::problem::{Problem, Severity};

use super::Context;
use crate::project::Project;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Write all that the project changes in its first data folder, for other clients to load
    Export(ExportArgs),
}

#[derive(clap::Args)]
pub(crate) struct ExportArgs {
    /// The project [default: the one in the working folder]
    project: Option<PathBuf>,
    /// dat for patched archives, datf for Brigid's packs, mul for Ultima Online, folder for Camelot, or isoa for one pack
    #[arg(long = "as", value_name = "TARGET")]
    target: String,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// What packs are called
    #[arg(long, default_value = "overrides", value_parser = pack_name)]
    name: String,
    /// Write the files even if they cannot keep every colour and alpha
    #[arg(long)]
    accept_loss: bool,
    /// Write into the install, which is the first data folder
    #[arg(long)]
    force: bool,
}

fn pack_name(name: &str) -> Result<String, &'static str> {
    let is_plain = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    is_plain.then(|| name.to_owned()).ok_or("use letters, digits, - and _")
}

pub(super) fn run(Command::Export(args): Command, context: &Context) -> anyhow::Result<()> {
    let project = match &args.project {
        Some(path) => {
            let file = Project::file_at(path).ok_or_else(|| Problem::with_file(path, "not a project"))?;
            Project::load(&file)?.overridden_by(context.overrides.clone())
        }
        None => context.project()?,
    };
    let catalogue = project.game().kit().catalogue();
    if !catalogue.targets().contains(&args.target.as_str()) {
        let message = format!("--as takes one of {}\n", catalogue.targets().join(", "));
        clap::Error::raw(clap::error::ErrorKind::InvalidValue, message).exit();
    }
    if !args.force && project.is_in_install(&args.out) {
        Err(Problem::with_file(&args.out, "part of the install; write elsewhere, or add --force"))?;
    }

    let (assets, kit) = (context.assets(&project)?, project.game().kit());
    let prefabs = kit.own_prefabs(&assets.store());
    prefabs.iter().flat_map(|path| kit.lint_prefab(&assets, path)).for_each(|fault| context.problems.report(fault));
    stray_pictures(catalogue, &assets.store()).into_iter().for_each(|warning| context.problems.report(warning));
    let shipment = catalogue.ship(&assets, &args.target, &args.name)?;
    let Shipment { files, left_out, losses } = &shipment;
    for problem in left_out {
        context.problems.report(Problem { cause: format!("left out: {}", problem.cause), ..problem.clone() });
    }
    losses.iter().for_each(|loss| context.problems.report(loss.clone()));
    if context.problems.count(Severity::Error) > 0 {
        anyhow::bail!("nothing was written, because of the errors above");
    }
    if !losses.is_empty() && !args.accept_loss {
        anyhow::bail!("nothing was written; --accept-loss takes the nearest colours instead");
    }
    if files.is_empty() {
        context.problems.report(Problem::warning("nothing to write: no override fits this target"));
    }
    let written = shipment.write(&args.out)?;
    Ok(written.iter().try_for_each(|path| writeln!(std::io::stdout(), "{}", path.display()))?)
}
