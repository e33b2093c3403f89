//! `lanthorn packets`: captures and single packets, without a window.

mod listing;
mod rows;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use lanthorn_core::problem::{Problem, Severity};
use lanthorn_wire::capture::{Capture, Format, Secrets};
use lanthorn_wire::custom::{self, Description};
use lanthorn_wire::schema::{Schema, Schemas};
use lanthorn_wire::{Protocol, Reference};

pub(super) use self::listing::{Listing, Style};
use crate::games::GameId;
use crate::report::{Report, is_report};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// List the packets in a capture: pcap, pcapng, Arbiter JSON, .lrec or .lrep
    List {
        /// The file
        capture: PathBuf,
        #[command(flatten)]
        style: Style,
        /// Show passwords instead of emptying them
        #[arg(long)]
        show_secrets: bool,
    },
    /// Add `name` and `fields` to JSON rows on standard input that have `dir`, `opcode` and `body`
    Decode(rows::Options),
    /// Add `body` to JSON rows on standard input that have `dir`, `name` and `fields`
    Encode(rows::Options),
    /// Write a capture in the format that OUTPUT's extension names: .lrec, .json (Arbiter), .pcap or .pcapng
    Convert {
        /// A capture in any format
        input: PathBuf,
        /// The file to write
        output: PathBuf,
        /// Keep passwords instead of emptying them
        #[arg(long)]
        show_secrets: bool,
    },
    /// Print a description of the project's own packets for a server's authors, with example bytes, in Markdown
    Describe {
        /// The packets to describe, which may be stock ones [default: all that the project declares or extends]
        names: Vec<String>,
    },
    /// Print the reference page of every packet, the project's own among them, in Markdown
    Reference,
}

pub(crate) fn run(command: Command, protocol: Arc<dyn Protocol>) -> anyhow::Result<ExitCode> {
    let secrets = |shown| if shown { Secrets::Keep } else { Secrets::Remove };
    match command {
        Command::List { capture, style, show_secrets } => {
            let (capture, protocol) = open(&capture, protocol, secrets(show_secrets))?;
            let mut listing = Listing::new(&style, &protocol)?;
            until_pipe_closes(|out| listing.print_new(&capture.events, out))?;
            Ok(report(&capture.problems))
        }
        Command::Decode(_) => rows::transform(rows::decode, protocol.schemas()),
        Command::Encode(_) => rows::transform(rows::encode, protocol.schemas()),
        Command::Convert { input, output, show_secrets } => {
            Format::named_by(&output)?;
            super::check_distinct(&input, &output)?;
            let (capture, protocol) = open(&input, protocol, secrets(show_secrets))?;
            capture.save(&output, &*protocol, secrets(show_secrets))?;
            Ok(report(&capture.problems))
        }
        Command::Describe { names } => print(Description(&*protocol, &chosen(protocol.schemas(), &names)?)),
        Command::Reference => print(Reference(protocol.schemas())),
    }
}

fn print(page: impl std::fmt::Display) -> anyhow::Result<ExitCode> {
    until_pipe_closes(|out| write!(out, "{page}"))?;
    Ok(ExitCode::SUCCESS)
}

/// The packets with these names from either side, or without any names, the project's.
fn chosen<'a>(schemas: &'a Schemas, names: &[String]) -> Result<Vec<&'a Schema>, Problem> {
    let named = |name| schemas.iter().filter(move |schema| schema.name().eq_ignore_ascii_case(name));
    if let Some(name) = names.iter().find(|name| named(name.as_str()).next().is_none()) {
        let hint = custom::hint(name, schemas.iter().map(Schema::name));
        return Err(Problem::error(format!("there is no packet `{name}`{hint}")));
    }
    match (names, schemas.custom().next()) {
        ([], None) => Err(Problem::error(format!(
            "no packets are declared here; run this in a project that has {}/NAME.ron in a data folder",
            custom::FOLDER
        ))),
        ([], Some(_)) => Ok(schemas.custom().collect()),
        _ => Ok(names.iter().flat_map(|name| named(name.as_str())).collect()),
    }
}

/// Gives the protocol that a report has named the project's packets too, if it is the same one.
pub(super) fn share_declarations(from: &dyn Protocol, to: &dyn Protocol) {
    if let Some((from, to)) = from.extensible().zip(to.extensible()).filter(|_| from.name() == to.name()) {
        to.adopt(from.declarations().cloned());
    }
}

/// A report names its own protocol.
fn open(path: &Path, protocol: Arc<dyn Protocol>, secrets: Secrets) -> Result<(Capture, Arc<dyn Protocol>), Problem> {
    match is_report(path) {
        true => {
            let report = Report::open(path)?;
            share_declarations(&*protocol, &*report.rules.protocol);
            Ok((report.capture, report.rules.protocol))
        }
        false => Ok((GameId::open_capture(path, &*protocol, secrets)?, protocol)),
    }
}

/// Lets `print` write to standard output, and says whether anyone still reads that. `| head` is no failure.
pub(super) fn until_pipe_closes(print: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<bool> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match print(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        outcome => outcome.map(|()| true),
    }
}

/// Prints `problems` on standard error. An error among them is a failure.
pub(super) fn report(problems: &[Problem]) -> ExitCode {
    problems.iter().for_each(super::print_problem);
    if problems.iter().any(|problem| problem.severity == Severity::Error) {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    }
}
