//! The command line. Everything but the window works without a display.

mod archive;
mod asset;
mod batch;
mod check;
mod completions;
mod map;
mod new;
mod own_files;
mod packets;
mod prefab_check;
mod project;
mod proxy;
mod replay;
mod report;
mod route;
mod run;
mod sandbox;
mod verify;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand, ValueEnum};
use lanthorn_assets::cache::Assets;
use lanthorn_assets::store::Access;
use lanthorn_core::image::Image;
use lanthorn_core::problem::{Problem, Problems, Severity};
use lanthorn_core::scene::Scene;
use lanthorn_paint::HeadlessGl;
use lanthorn_panels::PainterKind;

use crate::games::Rules;
use crate::report::Manifest;
use crate::report::studio::Studio;
use crate::{GameId, Home, Launch, Project, window, workspace};

/// A workbench for classic online games. Without a command it opens the window.
#[derive(Parser)]
#[command(name = "lanthorn", version)]
struct Cli {
    /// A project, data folder, capture or map to open [default: the sample world]
    path: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Options for every command")]
struct Flags {
    /// The game [default: that of the project or the data, or dark-ages]
    #[arg(long, global = true)]
    game: Option<GameId>,
    /// A data folder or pack to use in place of the project's or the sample's. Repeat it to stack folders: a later one wins
    #[arg(long, global = true, value_name = "DIR")]
    data: Vec<PathBuf>,
    /// What the sandbox serves: a Chaos-Server folder, or for the other games a folder with sandbox.ron
    #[arg(long, global = true, value_name = "DIR")]
    content: Option<PathBuf>,
    /// The map that the sandbox starts on: an instance id or a map's number. For the other games, a place or X,Y
    #[arg(long = "map", id = "start_map", global = true, value_name = "KEY")]
    map: Option<String>,
    /// The dialect of captures, the proxy and the sandbox: chaos or retail; runuo or ouo; opendaoc [default: the first]
    #[arg(long, global = true, value_name = "NAME")]
    dialect: Option<String>,
    /// What draws the game [default: gl in a window that has a GPU and for Camelot, otherwise cpu]
    #[arg(long, global = true)]
    painter: Option<Painter>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Painter {
    Gl,
    Cpu,
}

#[derive(Subcommand)]
enum Command {
    /// Write an editable project, with the sample data in DIR/data
    New(new::Args),
    /// Run a script as a bot or a test, on the sandbox unless a server is named
    Run(run::Args),
    /// Run the built-in server alone, on 127.0.0.1
    Sandbox(sandbox::Args),
    /// Read every asset in files, archives, folders or a project, and report problems
    Check(check::Args),
    /// Inspect, export, import and convert assets
    #[command(subcommand)]
    Asset(asset::Command),
    /// Export a project's overrides
    #[command(subcommand)]
    Project(project::Command),
    /// List, extract and pack .dat archives
    #[command(subcommand)]
    Archive(archive::Command),
    /// Draw maps
    #[command(subcommand)]
    Map(map::Command),
    /// Print the walk that the navigator would take across a map
    Route(route::Args),
    /// List, decode, encode, convert and describe packets and captures
    #[command(subcommand)]
    Packets(packets::Command),
    /// Run the recording proxy alone
    Proxy(proxy::Args),
    /// Show the world at a moment of a capture
    Replay(replay::Args),
    /// Make and inspect bug reports, and add expectations to them
    #[command(subcommand)]
    Report(report::Command),
    /// Check the expectations in reports
    Verify(verify::Args),
    /// Print a script that completes commands and flags in a shell
    Completions(completions::Args),
}

/// What commands share.
struct Context {
    /// What the flags set.
    overrides: Project,
    dialect: Option<String>,
    painter: Option<PainterKind>,
    home: Home,
    /// Printed when the command ends. An error among them fails it.
    problems: Problems,
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let Cli { path, command, flags } = Cli::parse();
    let usage = |message: &dyn std::fmt::Display| {
        <Cli as clap::CommandFactory>::command().error(clap::error::ErrorKind::InvalidValue, message).exit()
    };
    if let (Some(path), Some(_)) = (&path, &command) {
        usage(&format!("`{}` is a path for the window, so it cannot come before a command", path.display()));
    }
    let context = Context::new(flags);
    let game =
        path.as_ref().and_then(|path| Project::at(path, context.overrides.game()).ok()?).or(context.project().ok());
    if let Some(Err(problem)) = context.dialect.as_ref().map(|it| game.unwrap_or_default().game().kit().rules(it)) {
        usage(&problem);
    }
    let outcome = run(command, path, &context);

    context.problems.list().iter().for_each(|reported| print_problem(&reported.problem));
    match outcome {
        Ok(status) if context.problems.count(Severity::Error) == 0 => status,
        Ok(_) => ExitCode::FAILURE,
        // Whoever reads our output, such as `head`, has had enough.
        Err(error) if error.downcast_ref().is_some_and(|io: &std::io::Error| io.kind() == ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Option<Command>, path: Option<PathBuf>, context: &Context) -> anyhow::Result<ExitCode> {
    match command {
        None => {
            let Context { overrides, dialect, painter, home, .. } = context;
            let (overrides, dialect) = (overrides.clone(), dialect.clone());
            window::run(Launch { path, overrides, dialect, painter: *painter, ..Launch::new(home.clone()) })?;
        }
        Some(Command::New(args)) => new::run(&args, context)?,
        Some(Command::Run(args)) => return run::run(&args, context),
        Some(Command::Sandbox(args)) => sandbox::run(&args, context)?,
        Some(Command::Check(args)) => return check::run(&args, context),
        Some(Command::Asset(command)) => return asset::run(command, context),
        Some(Command::Project(command)) => project::run(command, context)?,
        Some(Command::Archive(command)) => archive::run(command, &context.problems)?,
        Some(Command::Map(command)) => map::run(command, context)?,
        Some(Command::Route(args)) => route::run(args, context)?,
        Some(Command::Packets(command)) => return packets::run(command, context.rules()?.protocol),
        Some(Command::Proxy(args)) => return proxy::run(args, context.rules()?.protocol),
        Some(Command::Replay(args)) => replay::run(&args, context)?,
        Some(Command::Report(command)) => report::run(command, context)?,
        Some(Command::Verify(args)) => return verify::run(&args, context),
        Some(Command::Completions(args)) => completions::run(&args, <Cli as clap::CommandFactory>::command())?,
    }
    Ok(ExitCode::SUCCESS)
}

fn print_problem(problem: &Problem) {
    eprintln!("{}: {problem}", if problem.severity == Severity::Error { "error" } else { "warning" });
}

impl Context {
    fn new(Flags { game, data, content, map, dialect, painter }: Flags) -> Self {
        let painter = painter.map(|painter| match painter {
            Painter::Gl => PainterKind::Gl,
            Painter::Cpu => PainterKind::Cpu,
        });
        let overrides = Project::default().overridden_by(Project { game, data, content, map });
        Self { overrides, dialect, painter, home: Home::of_user(), problems: Problems::default() }
    }

    /// The project in the working folder, or the sample, under the flags.
    fn project(&self) -> Result<Project, Problem> {
        Ok(Project::here()?.overridden_by(self.overrides.clone()))
    }

    /// The same, unless `file` lies in another game's data or project.
    fn project_for(&self, file: &Path) -> Result<Project, Problem> {
        let game = self.overrides.game.or_else(|| Project::game_around(file));
        Ok(self.project()?.overridden_by(Project { game, ..Project::default() }))
    }

    /// With the packets that the project's data folders declare.
    fn rules(&self) -> Result<Rules, Problem> {
        let project = self.project()?;
        let rules = project.game().kit().rules(self.dialect.as_deref().unwrap_or_default())?;
        if let (Some(protocol), Ok(layers)) = (rules.protocol.extensible(), own_files::layers_of(&project)) {
            protocol.adopt_from(&layers, &self.problems);
        }
        Ok(rules)
    }

    /// The same, with the map that the fold of `capture` reads. Another program's capture is not of the sample's map.
    fn rules_for(&self, capture: &Path) -> Result<Rules, Problem> {
        let (project, rules) = (self.project()?, self.rules()?);
        let is_foreign = capture.extension().is_some_and(|it| it.to_string_lossy().to_lowercase().starts_with("pcap"));
        if let Some(surveyor) = rules.surveyor.as_ref().filter(|_| !(is_foreign && project.data.is_empty())) {
            surveyor.follow(&self.assets(&project)?);
        }
        Ok(rules)
    }

    fn assets(&self, project: &Project) -> Result<Assets, Problem> {
        let store = workspace::open_store(project, &self.home, Access::Mapped, &self.problems, &|_| {})?;
        Ok(Assets::new(store, Assets::DEFAULT_BUDGET, &self.problems))
    }

    /// With the settings of `report`, if there is one.
    fn studio(&self, report: Option<&Manifest>) -> Result<Studio, Problem> {
        let (project, settings) = (self.project()?, report.map(|it| it.settings.clone()).unwrap_or_default());
        let game = report.and_then(|it| it.game.parse().ok());
        let project = project.overridden_by(Project { game, ..Project::default() });
        Ok(Studio::new(project.game(), self.assets(&project)?.into(), &settings))
    }

    fn paint(&self, scene: &Scene) -> Result<Image, Problem> {
        match self.painter {
            Some(PainterKind::Gl) => HeadlessGl::new()?.render(scene),
            Some(PainterKind::Cpu) if scene.needs_gl() => {
                Err(Problem::error("a world in three dimensions needs OpenGL; leave out `--painter cpu`"))
            }
            Some(PainterKind::Cpu) | None => lanthorn_paint::render(scene),
        }
    }
}

/// Refuses an output that would replace the input.
fn check_distinct(input: &Path, output: &Path) -> Result<(), Problem> {
    match (input.canonicalize(), output.canonicalize()) {
        (Ok(input), Ok(same)) if input == same => Err(Problem::with_file(output, "the output would replace the input")),
        _ => Ok(()),
    }
}
