//! `lanthorn replay`.

use std::io::Write as _;
use std::path::PathBuf;

use lanthorn_assets::interchange::reel::ReelFormat;
use lanthorn_assets::png;
use lanthorn_core::clock::Time;
use lanthorn_core::problem::Problem;

use super::report::{When, parse_time};
use super::{Context, check_distinct};
use crate::report::film::{FRAME_RATES, Film, SCALES};
use crate::session::Feed;

/// How long an animation is, unless `--from` says.
const USUAL_MICROS: u64 = 10_000_000;

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("animation").multiple(true)))]
pub(super) struct Args {
    /// A pcap, pcapng, Arbiter trace, recording or report
    capture: PathBuf,
    #[command(flatten)]
    when: When,
    /// Print the state as one line of JSON. This is the default where nothing is drawn
    #[arg(long, alias = "json")]
    state: bool,
    /// Draw the game's picture into this file
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Draw a stretch into this file, as a GIF
    #[arg(long, value_name = "FILE", group = "animation")]
    gif: Option<PathBuf>,
    /// Draw a stretch into this file, as an animated PNG
    #[arg(long, value_name = "FILE", group = "animation")]
    apng: Option<PathBuf>,
    /// Where the stretch starts, in seconds or as 1:23.5 [default: ten seconds before its end]
    #[arg(long, value_name = "TIME", value_parser = parse_time, requires = "animation")]
    from: Option<Time>,
    /// Where it ends [default: the moment chosen]
    #[arg(long, value_name = "TIME", value_parser = parse_time, requires = "animation")]
    to: Option<Time>,
    /// Frames a second, from 1 to 50
    #[arg(long, value_name = "N", default_value = "20", value_parser = |text: &str| within(text, FRAME_RATES))]
    fps: u16,
    /// The animation's size, from 0.25 to 4 times the game's
    #[arg(long, default_value = "1", value_parser = |text: &str| within(text, SCALES))]
    scale: f32,
}

fn within<T>(text: &str, range: std::ops::RangeInclusive<T>) -> Result<T, String>
where
    T: std::str::FromStr + PartialOrd + std::fmt::Display,
{
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
}

pub(super) fn run(args: &Args, context: &Context) -> anyhow::Result<()> {
    let rules = context.rules_for(&args.capture)?;
    let mut feed = Feed::of_capture(&args.capture, rules.clone(), &context.problems)?;
    super::packets::share_declarations(&*rules.protocol, &**feed.protocol());
    let spot = args.when.find(&mut feed)?;
    let absent =
        || Problem::with_file(&args.capture, format!("connection {} has not entered the world by then", spot.conn));
    let state = feed.world().state_at(spot.conn, spot.time).ok_or_else(absent)?;

    let outputs = [&args.png, &args.gif, &args.apng].into_iter().flatten();
    outputs.clone().try_for_each(|out| check_distinct(&args.capture, out))?;
    let is_drawn = outputs.count() > 0;
    if is_drawn {
        let (origin, events) = (feed.dossier.origin.as_ref(), feed.events());
        let studio = context.studio(origin)?;
        if let Some(origin) = origin {
            let found = origin.differing_assets(feed.rewinder(), events, &studio);
            found.into_iter().for_each(|problem| context.problems.report(problem));
        }
        if let Some(out) = &args.png {
            png::save(out, &context.paint(&studio.scene(feed.world(), spot.view()))?)?;
        }
        let end = args.to.map_or(spot.time, |time| time.min(events.end_time()));
        let start = args.from.unwrap_or(Time::from_micros(end.micros().saturating_sub(USUAL_MICROS)));
        for (format, out) in [(ReelFormat::Gif, &args.gif), (ReelFormat::Apng, &args.apng)] {
            let Some(out) = out else { continue };
            let film =
                Film { format, stretch: start..end, conn: spot.conn, frames_per_second: args.fps, scale: args.scale };
            film.save(out, (feed.rewinder(), events), &studio, |_| true)
                .map_err(|it| it.about(args.capture.display()))?;
        }
    }
    if args.state || !is_drawn {
        writeln!(std::io::stdout(), "{}", serde_json::to_string(&state.value)?)?;
    }
    Ok(())
}
