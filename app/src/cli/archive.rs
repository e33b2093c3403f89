//! `lanthorn archive`.

use std::collections::BTreeMap;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use dark_ages_formats::archive::{Archive, Entry};
use lanthorn_assets::files;
use lanthorn_assets::store::{ASSET_LIMIT, Bytes};
use lanthorn_core::problem::{Problem, Problems};
use serde::Serialize;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List the entries in the order of the file
    List {
        /// The archive
        file: PathBuf,
        /// Print one JSON object a line
        #[arg(long)]
        json: bool,
    },
    /// Write every entry as a file
    Extract {
        /// The archive
        file: PathBuf,
        /// The folder to write to
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Make an archive of the files in a folder, sorted by name as the game's own are
    Pack {
        /// The folder
        dir: PathBuf,
        /// The archive to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
}

pub(crate) fn run(command: Command, problems: &Problems) -> anyhow::Result<()> {
    match command {
        Command::List { file, json } => list(&read(&file, &Bytes::map(&file)?)?, json)?,
        Command::Extract { file, out } => extract(&read(&file, &Bytes::map(&file)?)?, &file, &out, problems)?,
        Command::Pack { dir, out } => pack(&dir, &out, problems)?,
    }
    Ok(())
}

fn read<'a>(path: &Path, bytes: &'a [u8]) -> Result<Archive<'a>, Problem> {
    Archive::read(bytes).map_err(|problem| problem.about(path.display()))
}

fn list(archive: &Archive<'_>, json: bool) -> anyhow::Result<()> {
    #[derive(Serialize)]
    struct Row<'a> {
        name: &'a str,
        size: usize,
    }

    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    for entry in &archive.entries {
        let row = Row { name: &entry.name, size: entry.data.len() };
        match json {
            true => writeln!(out, "{}", serde_json::to_string(&row)?)?,
            false => writeln!(out, "{:>10}  {}", row.size, row.name.escape_debug())?,
        }
    }
    Ok(out.flush()?)
}

fn extract(archive: &Archive<'_>, file: &Path, out: &Path, problems: &Problems) -> Result<(), Problem> {
    std::fs::create_dir_all(out).map_err(|error| files::io_problem(out, &error))?;
    let mut times_seen = BTreeMap::new();
    for entry in &archive.entries {
        let subject = format!("{}/{}", file.display(), entry.name.escape_debug());
        if !files::is_plain_name(&entry.name) {
            problems.report(Problem::error("not extracted: its name is not a plain file name").about(subject));
            continue;
        }
        let times: usize = *times_seen.entry(entry.name.to_lowercase()).and_modify(|times| *times += 1).or_insert(1);
        let folder = if times == 1 { out.to_owned() } else { out.join(format!("repeat-{times}")) };
        if times > 1 {
            problems
                .report(Problem::warning(format!("the name repeats, so it is in {}", folder.display())).about(subject));
        }
        let path = folder.join(&entry.name);
        let written = std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(&path, &entry.data));
        problems.ok(written.map_err(|error| files::io_problem(&path, &error)));
    }
    Ok(())
}

fn pack(dir: &Path, out: &Path, problems: &Problems) -> Result<(), Problem> {
    let (mut entries, mut names) = (Vec::new(), BTreeMap::new());
    let itself = out.canonicalize().ok();
    for path in files::list(dir)?.into_iter().filter(|path| itself.is_none() || path.canonicalize().ok() != itself) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if path.is_dir() || name.starts_with('.') {
            problems.report(Problem::warning("left out: it is a folder or a hidden file").about(path.display()));
            continue;
        }
        if let Some(twin) = names.insert(name.to_lowercase(), name.clone()) {
            return Err(Problem::with_file(
                &path,
                format!("only letter case tells it from {twin}, and the game ignores case"),
            ));
        }
        entries.push(Entry::new(name, files::read(&path, ASSET_LIMIT)?));
    }
    files::write(out, &Archive::new(entries).write().map_err(|problem| problem.about(dir.display()))?)
}
