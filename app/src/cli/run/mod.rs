//! `lanthorn run`.

mod fleet;
mod log;

use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use lanthorn_assets::cache::Assets;
use lanthorn_assets::png;
use lanthorn_core::clock::Clock;
use lanthorn_core::game::View;
use lanthorn_core::journal::Journal;
use lanthorn_core::preference::Preferences;
use lanthorn_core::problem::Problem;
use lanthorn_core::terrain::Atlas;
use lanthorn_script::host::{Report, Source};
use lanthorn_wire::capture::Recorder;

use self::fleet::Fleet;
use self::log::Log;
use super::{Context, check_distinct};
use crate::games::{ClientMeans, Login, RunningSandbox, SandboxPlan};
use crate::profiles::Profile;
use crate::report::studio::Studio;
use crate::{Project, script_files, workspace};

const MOST_CLIENTS: i64 = 200;
/// Nobody rewinds here, so memory holds only the latest events: this much for each client, up to the second figure.
const JOURNAL_BYTES: [usize; 2] = [512 << 10, 16 << 20];
/// The sandbox takes any.
const DEFAULT_PASSWORD: &str = "sandbox";

#[derive(clap::Args)]
pub(super) struct Args {
    /// A JavaScript file
    script: PathBuf,
    /// Play on this server and not on the sandbox. The password is taken from LANTHORN_PASSWORD
    #[arg(long, value_name = "HOST:PORT", value_parser = parse_server)]
    server: Option<(String, u16)>,
    /// The character. Several clients add two letters each to it
    #[arg(long, value_name = "NAME", default_value = "Wayfarer", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    character: String,
    /// Make the character first
    #[arg(long)]
    create: bool,
    /// Run the script on so many clients at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=MOST_CLIENTS))]
    clients: u8,
    /// Write all that happens to this .lrec file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// End after so much game time, such as 90s, 10m or 1h. That is no failure
    #[arg(long = "for", value_name = "TIME", value_parser = parse_duration)]
    length: Option<Duration>,
    /// Fail if the script has not ended after so much game time
    #[arg(long, value_name = "TIME", value_parser = parse_duration, conflicts_with = "length")]
    timeout: Option<Duration>,
    /// Keep to the wall's clock on the sandbox too, which otherwise runs as fast as it can
    #[arg(long)]
    real_time: bool,
    /// The seed of the sandbox and of Math.random
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Where Script.screenshot saves
    #[arg(long, value_name = "DIR", default_value = "screenshots")]
    screenshots: PathBuf,
    /// Print each line of the log, and then a summary, as JSON
    #[arg(long)]
    json: bool,
}

fn parse_server(text: &str) -> Result<(String, u16), &'static str> {
    let parts = text.rsplit_once(':').filter(|(host, _)| !host.is_empty());
    parts.and_then(|(host, port)| Some((host.to_owned(), port.parse().ok()?))).ok_or("expected HOST:PORT")
}

fn parse_duration(text: &str) -> Result<Duration, &'static str> {
    let (text, units) = (text.to_lowercase(), [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("", 1.0)]);
    let seconds =
        units.into_iter().find_map(|(unit, worth)| Some(text.strip_suffix(unit)?.parse::<f64>().ok()? * worth));
    seconds.and_then(|it| Duration::try_from_secs_f64(it).ok()).ok_or("expected a time such as 500ms, 90s, 10m or 1h")
}

pub(super) fn run(args: &Args, context: &Context) -> anyhow::Result<ExitCode> {
    let (source, project) = (script_files::read(&args.script)?, context.project()?);
    let (assets, rules) = (Rc::new(context.assets(&project)?), context.rules()?);
    rules.follow(&assets);
    let is_fast = args.server.is_none() && !args.real_time;
    let budget = (JOURNAL_BYTES[0] * usize::from(args.clients)).min(JOURNAL_BYTES[1]);
    let journal = Journal::with_budget(if is_fast { Clock::stepped() } else { Clock::real() }, budget);
    args.record.iter().try_for_each(|path| check_distinct(&args.script, path))?;
    let record = |path: &PathBuf| Recorder::start(path, journal.clone(), Arc::clone(&rules.protocol));
    let recorder = args.record.as_ref().map(record).transpose()?;

    let kit = project.game().kit();
    let sandbox =
        args.server.is_none().then(|| start_sandbox(args, context, &project, &assets, &journal)).transpose()?;
    let content = sandbox.as_ref().map(|sandbox| &sandbox.content).or(project.content.as_ref());
    let atlas = content.map_or_else(Atlas::default, |content| kit.atlas(content, &assets.store()));
    let local = sandbox.as_ref().map(|it| (it.address.ip().to_string(), it.address.port()));
    let (host, port) = local.or(args.server.clone()).unwrap_or_default();
    let profile = Profile { host, port, dialect: context.dialect.clone().unwrap_or_default(), ..kit.local_profile() };

    let mut fleet = Fleet::new(journal.clone(), rules.game.as_ref(), atlas, is_fast);
    for number in 0..args.clients {
        let password = std::env::var("LANTHORN_PASSWORD").unwrap_or_else(|_| DEFAULT_PASSWORD.to_owned());
        let profile = Profile { character: args.character_of(number), ..profile.clone() };
        let means = ClientMeans {
            assets: Rc::clone(&assets),
            cache: args.server.is_some().then(|| context.home.downloads(&profile.address())),
            characters: context.home.characters(&profile.address()),
            seed: args.seed.wrapping_add(number.into()),
            is_headless: true,
        };
        fleet.admit(kit.connect(&journal, Login { profile, password, is_new: args.create }, means)?)?;
    }
    let studio = Studio::new(project.game(), assets, &Preferences::default());
    let status = play(args, context, &source, fleet, &studio)?;
    recorder.map(Recorder::finish).transpose()?;
    Ok(status)
}

fn start_sandbox(
    args: &Args,
    context: &Context,
    project: &Project,
    assets: &Assets,
    journal: &Journal,
) -> Result<RunningSandbox, Problem> {
    let plan = SandboxPlan {
        store: &assets.store(),
        content: &workspace::find_content(project, &context.home, &|_| {})?,
        map: project.map.as_deref(),
        dialect: context.dialect.as_deref().unwrap_or_default(),
        port: 0,
        clock: journal.clock().clone(),
        seed: args.seed,
    };
    project.game().kit().start_sandbox(plan, &context.problems)
}

fn play(
    args: &Args,
    context: &Context,
    source: &Source,
    mut fleet: Fleet,
    studio: &Studio,
) -> anyhow::Result<ExitCode> {
    let mut log = Log::new(&source.name, args.clients.into(), args.json);
    let (started, mut pictures) = (fleet.now(), 0);
    fleet.start(source, args.seed);
    while fleet.is_running() {
        for (client, report) in fleet.tick()? {
            let name = match report {
                Report::Line(line) => {
                    log.line(client, &line)?;
                    continue;
                }
                Report::Screenshot(Some(name)) if args.clients > 1 => format!("{name}-{client}"),
                Report::Screenshot(name) => name.unwrap_or_else(|| {
                    pictures += 1;
                    format!("{pictures:04}")
                }),
            };
            let view = View { conn: fleet.conn_of(client), time: fleet.now(), pointer: None };
            png::save(
                &args.screenshots.join(format!("{name}.png")),
                &context.paint(&studio.scene(fleet.world(), view))?,
            )?;
            studio.assets.end_frame();
        }
        let elapsed = fleet.now().since(started);
        if args.length.is_some_and(|length| elapsed >= length) {
            fleet.stop(None);
        } else if let Some(timeout) = args.timeout.filter(|timeout| elapsed >= *timeout) {
            fleet.stop(Some(Problem::error(format!("stopped: still running after {timeout:?}")).about(&source.name)));
        }
    }
    let (tally, failures) = fleet.results();
    let has_passed = tally.failed == 0 && failures.is_empty();
    failures.iter().try_for_each(|(client, problem)| log.failure(*client, fleet.now(), problem))?;
    log.summary(fleet.now().since(started), tally, has_passed)?;
    Ok(if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl Args {
    /// Servers take no digits in a name.
    fn character_of(&self, client: u8) -> String {
        let letters = [client / 26, client % 26].map(|place| char::from(b'a' + place));
        self.character.chars().chain(letters.into_iter().filter(|_| self.clients > 1)).collect()
    }
}
