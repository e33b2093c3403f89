//! `lanthorn asset`.

mod browse;
mod export;
mod import;
mod info;
mod input;

use std::process::ExitCode;

use lanthorn_assets::art::Loss;
use lanthorn_core::problem::Problem;

pub(super) use self::input::{Input, Reader};
use super::Context;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Say what files hold
    Info(info::Args),
    /// Write the pictures of files as PNG frames, a sheet, GIF or APNG
    Export(export::Args),
    /// Make a game file of exported frames, or of a PNG, GIF or Aseprite file
    Import(import::ImportArgs),
    /// Decode a file and encode it again, in the format that OUT's extension names
    Convert(import::ConvertArgs),
    /// Put sprites into one .isoa pack
    Pack(export::PackArgs),
    /// List the project's assets, with the layer that each comes from
    List(browse::ListArgs),
    /// List the maps, prefabs and tables that name an asset
    Uses(browse::UsesArgs),
    /// List the assets that differ between two data folders or packs
    Diff(browse::DiffArgs),
}

pub(super) fn run(command: Command, context: &Context) -> anyhow::Result<ExitCode> {
    let project = context.project()?;
    let reader = &mut Reader::new(&project);
    match command {
        Command::Info(args) => return info::run(&args, reader),
        Command::Export(args) => return Ok(export::run(&args, reader)),
        Command::Pack(args) => return Ok(export::pack(&args, reader)?),
        Command::Import(args) => import::import(&args, reader, &project, &context.problems)?,
        Command::Convert(args) => import::convert(&args, reader, &project, &context.problems)?,
        Command::List(args) => browse::list(&args, reader.catalogue, &context.assets(&project)?)?,
        Command::Uses(args) => browse::uses(&args, reader.catalogue, &context.assets(&project)?)?,
        Command::Diff(args) => browse::diff(&args, reader.archives, &context.problems)?,
    }
    Ok(ExitCode::SUCCESS)
}

/// The warning to give for a loss that was accepted, or the refusal of one that was not.
fn judge(loss: Loss, is_accepted: bool) -> Result<Option<Problem>, Problem> {
    match is_accepted {
        _ if loss.is_none() => Ok(None),
        true => Ok(Some(Problem::warning(loss))),
        false => Err(Problem::error(format!("not written: {loss}; --accept-loss takes the nearest instead"))),
    }
}
