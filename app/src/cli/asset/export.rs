//! `lanthorn asset export` and `lanthorn asset pack`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use lanthorn_assets::art::Art;
use lanthorn_assets::interchange::frames::{self, Layout};
use lanthorn_assets::interchange::{PictureFormat, isoa};
use lanthorn_assets::{files, repaint};
use lanthorn_core::problem::Problem;

use super::{Input, Reader, judge};
use crate::cli::batch::Batch;
use crate::cli::check_distinct;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files, or entries such as hades.dat/mns001.mpf. An archive or a folder stands for all the sprites in it
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder to write to. Each file gets a folder, or an animation, of its own name
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The form to write
    #[arg(long = "as", value_name = "FORM", default_value = "frames")]
    form: Form,
    /// Only the frames of this animation, such as walk
    #[arg(long, value_name = "NAME")]
    animation: Option<String>,
    /// Write a GIF even if it cannot keep every colour and alpha
    #[arg(long)]
    accept_loss: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    /// 0000.png, 0001.png and so on, and frames.json
    Frames,
    /// sheet.png and frames.json
    Sheet,
    /// An animated GIF
    Gif,
    /// An animated PNG
    Apng,
}

#[derive(clap::Args)]
pub(crate) struct PackArgs {
    /// Sprites, folders of frames, pictures, or archives and folders of sprites
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The .isoa file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

/// The inputs that `paths` name, with the sprites inside any archive or folder that is not one of frames.
fn sprites(paths: &[PathBuf], reader: &Reader, batch: &mut Batch) -> Vec<Input> {
    let mut inputs = Vec::new();
    for path in paths {
        let is_frames = files::join_any_case(path, frames::MANIFEST).is_file();
        let is_sprite = |input: &Input| reader.catalogue.can_repaint(&input.name());
        match (!is_frames).then(|| reader.inside(path, batch)).flatten() {
            Some(inside) if inside.iter().any(is_sprite) => inputs.extend(inside.into_iter().filter(is_sprite)),
            Some(_) if path.is_file() => batch.report(&Problem::with_file(path, "holds no sprites")),
            _ => inputs.extend(batch.ok(reader.open(path))),
        }
    }
    inputs
}

/// Refuses a second input of the same name, whose output would replace the first's.
fn claim(taken: &mut BTreeMap<String, PathBuf>, name: &str, input: &Input) -> Result<(), Problem> {
    match taken.entry(name.to_lowercase()).or_insert_with(|| input.path.clone()) {
        first if *first == input.path => Ok(()),
        first => Err(input.named(Problem::error(format!("not written: {} has the same name", first.display())))),
    }
}

pub(super) fn run(args: &Args, reader: &mut Reader) -> ExitCode {
    let (mut batch, mut taken) = (Batch::new(), BTreeMap::new());
    let inputs = sprites(&args.files, reader, &mut batch);
    for (done, input) in inputs.iter().enumerate() {
        batch.progress(done, inputs.len());
        let exported = reader.required_art(input).and_then(|art| {
            claim(&mut taken, &input.name(), input)?;
            export(args, input, art).map_err(|problem| input.named(problem))
        });
        if let Some(warning) = batch.ok(exported).flatten() {
            batch.report(&input.named(warning));
        }
    }
    batch.finish()
}

fn export(args: &Args, input: &Input, art: Art) -> Result<Option<Problem>, Problem> {
    let art = args.animation.as_deref().map(|name| art.animation(name)).transpose()?.unwrap_or(art);
    let as_folder = |layout| {
        let folder = args.out.join(input.name());
        check_distinct(input.on_disk(), &folder)?;
        frames::write(&folder, &art, layout).map(|()| None)
    };
    let as_file = |format: PictureFormat, extension: &str| {
        let encoded = format.encode(&input.name(), &art)?;
        let warning = judge(encoded.loss, args.accept_loss)?;
        files::write(&args.out.join(format!("{}.{extension}", input.name())), &encoded.bytes).map(|()| warning)
    };
    match args.form {
        Form::Frames => as_folder(Layout::Frames),
        Form::Sheet => as_folder(Layout::Sheet),
        Form::Gif => as_file(PictureFormat::Gif, "gif"),
        Form::Apng => as_file(PictureFormat::Apng, "png"),
    }
}

pub(super) fn pack(args: &PackArgs, reader: &mut Reader) -> Result<ExitCode, Problem> {
    if PictureFormat::of(&args.out.to_string_lossy()) != Some(PictureFormat::Isoa) {
        return Err(Problem::with_file(&args.out, "a pack's name ends in .isoa"));
    }
    let (mut batch, mut taken, mut packed) = (Batch::new(), BTreeMap::new(), Vec::new());
    let inputs = sprites(&args.files, reader, &mut batch);
    for (done, input) in inputs.iter().enumerate() {
        batch.progress(done, inputs.len());
        check_distinct(input.on_disk(), &args.out)?;
        let name = name_in_pack(reader, Path::new(&input.full_path()));
        let art = claim(&mut taken, &name, input).and_then(|()| reader.required_art(input));
        packed.extend(batch.ok(art).map(|art| (name, art)));
    }
    if !packed.is_empty() {
        let bytes = isoa::encode(packed.iter().map(|(name, art)| (name.as_str(), art)));
        files::write(&args.out, &bytes.map_err(|problem| problem.about(args.out.display()))?)?;
    }
    Ok(batch.finish())
}

/// The asset that a file is, or is named as an override of. Any other picture goes by its own name.
pub(super) fn name_in_pack(reader: &Reader, path: &Path) -> String {
    let full = path.to_string_lossy().replace('\\', "/").to_lowercase();
    let repainted = repaint::target_of(&full).filter(|(target, _)| reader.catalogue.can_repaint(target));
    match repainted.unwrap_or((&full, None)) {
        (asset, Some(frame)) => format!("{}/{frame:04}", reader.catalogue.home_of(asset)),
        (asset, None) if reader.catalogue.can_repaint(asset) => reader.catalogue.home_of(asset),
        _ => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
    }
}
