//! `lanthorn asset list`, `uses` and `diff`.

use std::io::{BufWriter, Write as _};
use std::path::PathBuf;

use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::{self, Catalogue, Difference, DifferenceKind, Use};
use lanthorn_assets::store::{Access, ArchiveFormat, Folder, Store};
use lanthorn_core::problem::{Problem, Problems};
use serde_json::{Value, json};

#[derive(clap::Args)]
pub(crate) struct ListArgs {
    /// Words that must all fit: an id, a group such as walls, or part of a path
    words: Vec<String>,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub(crate) struct UsesArgs {
    /// An asset as `asset list` gives it, such as ia.dat/stc00013.hpf or seo.dat/tilea.bmp/0004
    asset: String,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub(crate) struct DiffArgs {
    /// A data folder or a pack
    before: PathBuf,
    /// Another
    after: PathBuf,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
struct Output {
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

impl Output {
    /// Each row is given in words and as JSON.
    fn print(&self, rows: impl IntoIterator<Item = (String, Value)>) -> anyhow::Result<()> {
        let mut out = BufWriter::new(std::io::stdout().lock());
        for (words, value) in rows {
            writeln!(out, "{}", if self.json { value.to_string() } else { words })?;
        }
        Ok(out.flush()?)
    }
}

pub(super) fn list(args: &ListArgs, catalogue: &dyn Catalogue, assets: &Assets) -> anyhow::Result<()> {
    let roots = Vec::from_iter(assets.store().layers().map(|layer| layer.root.display().to_string()));
    let listing = catalogue.list(&assets.store());
    args.output.print(listing.search(&args.words.join(" ")).map(|item| {
        let (asset, layers) = (item.key.to_string(), Vec::from_iter(item.layers.iter().map(|&layer| &*roots[layer])));
        let id = item.id.map_or(String::new(), |id| id.to_string());
        let words = format!("{asset:<32} {:<13} {id:>6}  {}", item.group, layers.last().unwrap_or(&""));
        (words, json!({"asset": asset, "group": item.group, "id": item.id, "size": item.size, "layers": layers}))
    }))
}

pub(super) fn uses(args: &UsesArgs, catalogue: &dyn Catalogue, assets: &Assets) -> anyhow::Result<()> {
    let (store, wanted) = (assets.store(), args.asset.to_lowercase());
    let item = catalogue.list(&store).items.into_iter().find(|item| item.key.to_string() == wanted);
    let item = item.ok_or_else(|| Problem::error("not in any data folder").about(&args.asset))?;
    let row = |Use { path, detail }| (format!("{path}: {detail}"), json!({"asset": path, "detail": detail}));
    args.output.print(catalogue.uses(&store, &item.key).into_iter().map(row))
}

pub(super) fn diff(args: &DiffArgs, archives: ArchiveFormat, problems: &Problems) -> anyhow::Result<()> {
    let open =
        |root: &PathBuf| Store::open(&[Folder { root: root.clone(), access: Access::Mapped }], archives, problems);
    let differences = catalogue::differences(&open(&args.before)?, &open(&args.after)?)?;
    args.output.print(differences.into_iter().map(|Difference { path, kind }| {
        let kind = match kind {
            DifferenceKind::Added => "added",
            DifferenceKind::Removed => "removed",
            DifferenceKind::Changed => "changed",
        };
        (format!("{kind:<8} {path}"), json!({"asset": path, "difference": kind}))
    }))
}
