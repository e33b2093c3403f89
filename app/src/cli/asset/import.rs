//! `lanthorn asset import` and `lanthorn asset convert`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lanthorn_assets::art::{Art, Swatches};
use lanthorn_assets::files;
use lanthorn_assets::interchange::{PictureFormat, sheet};
use lanthorn_core::color::{Palette, Rgba};
use lanthorn_core::geometry::Size;
use lanthorn_core::problem::{Problem, Problems};

use super::export::name_in_pack;
use super::{Input, Reader, judge};
use crate::cli::check_distinct;
use crate::project::Project;

#[derive(clap::Args)]
pub(crate) struct ImportArgs {
    /// A folder of frames, or a PNG, GIF, APNG, Aseprite or .isoa file
    #[arg(value_name = "DIR")]
    input: PathBuf,
    /// The file to write, whose extension names the format
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub(crate) struct ConvertArgs {
    /// A file, or an entry such as setoa.dat/_nlogin.txt
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write. Unless its extension names another format, it gets the same bytes
    out: PathBuf,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
struct Options {
    /// Write the file even if it cannot keep every colour and alpha
    #[arg(long)]
    accept_loss: bool,
    /// Cut a sheet into frames of this size
    #[arg(long, value_name = "WxH")]
    cell: Option<Size>,
    /// Only the frames of this animation or Aseprite tag
    #[arg(long, value_name = "NAME")]
    animation: Option<String>,
    /// The palette to match colours to [default: the exported one, or the one that the game would use]
    #[arg(long, value_name = "FILE")]
    palette: Option<PathBuf>,
    /// The file that the output is an edit of, so that all it holds besides the frames is kept
    #[arg(long, value_name = "FILE")]
    base: Option<PathBuf>,
    /// Replace a file of the install, which is the first data folder
    #[arg(long)]
    force: bool,
}

pub(super) fn import(
    args: &ImportArgs,
    reader: &mut Reader,
    project: &Project,
    problems: &Problems,
) -> Result<(), Problem> {
    let input = reader.open(&args.input)?;
    check_output(&input, &args.out, project, &args.options)?;
    write_art(&input, &args.out, &args.options, reader, problems)
}

pub(super) fn convert(
    args: &ConvertArgs,
    reader: &mut Reader,
    project: &Project,
    problems: &Problems,
) -> Result<(), Problem> {
    let ConvertArgs { input, out, options } = args;
    let input = reader.open(input)?;
    check_output(&input, out, project, options)?;
    let named = |name: &str| PictureFormat::of(name).map(PictureFormat::name).or(reader.catalogue.format_named(name));
    let (from, to) = (named(&input.name()), named(&out.to_string_lossy()));
    let extension = |path: &Path| path.extension().map(|extension| extension.to_ascii_lowercase());
    let is_other_format = to.is_some() && to != from && extension(out) != extension(&input.path);
    if is_other_format || options.cell.is_some() || options.animation.is_some() || options.palette.is_some() {
        return write_art(&input, out, options, reader, problems);
    }
    let bytes = input.bytes()?;
    let written = match PictureFormat::of(&input.name()) {
        Some(format) => format.decode(&bytes).map(|_| bytes.to_vec()),
        None => reader.catalogue.rewrite(&input.full_path(), &bytes),
    };
    files::write(out, &written.map_err(|problem| input.named(problem))?)
}

fn check_output(input: &Input, out: &Path, project: &Project, options: &Options) -> Result<(), Problem> {
    check_distinct(input.on_disk(), out)?;
    if out.parent().is_some_and(Path::is_file) {
        return Err(Problem::with_file(out, "archives are not written into; a folder of the same name overrides one"));
    }
    if !options.force && out.exists() && project.is_in_install(out) {
        return Err(Problem::with_file(out, "part of the install; write to an override folder, or add --force"));
    }
    Ok(())
}

fn write_art(
    input: &Input,
    out: &Path,
    options: &Options,
    reader: &mut Reader,
    problems: &Problems,
) -> Result<(), Problem> {
    let art = prepared(reader.required_art(input)?, options, reader).map_err(|problem| input.named(problem))?;
    let base = options.base.as_deref().map(|base| reader.open(base)?.bytes()).transpose()?;
    let full_path = std::path::absolute(out).unwrap_or_default().to_string_lossy().into_owned();
    let encoded = match PictureFormat::of(&full_path) {
        Some(format) => format.encode(&name_in_pack(reader, Path::new(&input.full_path())), &art),
        None => {
            let assets = reader.assets(out.parent().unwrap_or(out))?;
            reader.catalogue.encode(&mut assets.loader(), &full_path, &art, base.as_deref())
        }
    };
    let about_out = |problem: Problem| problem.about(out.display());
    let encoded = encoded.map_err(about_out)?;
    let warning = judge(encoded.loss, options.accept_loss).map_err(about_out)?;
    if let Some((extension, bytes)) = &encoded.palette_file {
        let path = out.with_extension(extension);
        if path.exists() {
            return Err(Problem::with_file(&path, "in the way of the palette that was made; name one with --palette"));
        }
        files::write(&path, bytes)?;
        problems.report(about_out(Problem::warning(format!("no palette was at hand, so {} was made", path.display()))));
    }
    files::write(out, &encoded.bytes)?;
    warning.into_iter().for_each(|warning| problems.report(about_out(warning)));
    Ok(())
}

fn prepared(mut art: Art, options: &Options, reader: &mut Reader) -> Result<Art, Problem> {
    if let Some(cell) = options.cell {
        let [whole] = art.frames.as_slice() else { return Err(Problem::error("--cell needs a single picture to cut")) };
        art = sheet::split(whole, cell)?;
    }
    if let Some(name) = &options.animation {
        art = art.animation(name)?;
    }
    if let Some(path) = &options.palette {
        let swatches = Swatches::new(&Arc::new(read_palette(path, reader)?));
        art.frames.iter_mut().for_each(|frame| frame.swatches = Some(swatches.clone()));
    }
    Ok(art)
}

/// A palette file, which decodes as a picture of its colours, or the palette of any indexed picture.
fn read_palette(path: &Path, reader: &mut Reader) -> Result<Palette, Problem> {
    let art = reader.required_art(&reader.open(path)?)?;
    let colors = art.frames.first().and_then(|frame| match &frame.palette {
        Some(palette) => Some(*palette.colors()),
        None => frame.image().pixels().try_into().ok(),
    });
    let mut colors: [Rgba; 256] = colors.ok_or_else(|| Problem::with_file(path, "holds no palette"))?;
    colors[0] = Rgba::CLEAR;
    Ok(Palette::new(colors))
}
