//! `lanthorn asset info`.

use std::io::Write as _;
use std::path::PathBuf;
use std::process::ExitCode;

use lanthorn_assets::catalogue::Description;
use serde_json::{Map, Value};

use super::Reader;
use crate::cli::batch::Batch;

/// Longer lists are only counted, unless JSON is asked for.
const LONGEST_SHOWN: usize = 72;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files, or entries such as setoa.dat/_nlogin.txt
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args, reader: &mut Reader) -> anyhow::Result<ExitCode> {
    let (mut batch, mut out) = (Batch::new(), std::io::stdout().lock());
    for (done, path) in args.files.iter().enumerate() {
        batch.progress(done, args.files.len());
        let described = reader.open(path).and_then(|input| {
            let bytes = input.bytes()?;
            Ok((reader.describe(&input, &bytes)?, bytes.len(), input))
        });
        let Some((Description { format, details, warnings }, size, input)) = batch.ok(described) else { continue };
        warnings.into_iter().for_each(|warning| batch.report(&input.named(warning)));

        let mut row = Map::new();
        row.insert("file".into(), path.to_string_lossy().into());
        row.insert("format".into(), format.into());
        row.insert("size".into(), size.into());
        row.extend(details.as_object().cloned().unwrap_or_default());
        let has_sprites = reader.catalogue.can_repaint(&input.name());
        let art = has_sprites.then(|| batch.ok(reader.art(&input))).flatten().flatten();
        if let Some(rule) = art.map(|art| art.palette_rule).filter(|rule| !rule.is_empty()) {
            row.insert("palette_rule".into(), rule.into());
        }
        batch.make_room();
        writeln!(out, "{}", if args.json { Value::Object(row).to_string() } else { in_words(&row) })?;
    }
    Ok(batch.finish())
}

fn in_words(row: &Map<String, Value>) -> String {
    let lines = row.iter().map(|(key, value)| match value {
        Value::String(file) if key == "file" => file.clone(),
        Value::String(text) => format!("  {key}: {text}"),
        Value::Array(items) if value.to_string().len() > LONGEST_SHOWN => {
            format!("  {key}: {} (--json lists them)", items.len())
        }
        _ => format!("  {key}: {value}"),
    });
    Vec::from_iter(lines).join("\n")
}
