//! `lanthorn replay`.

use std::io::Write as _;
use std::path::PathBuf;
use std::rc::Rc;

use lanthorn_assets::png;
use lanthorn_core::journal::{ConnId, EventIndex};
use lanthorn_core::problem::Problem;

use super::{Context, check_distinct};
use crate::session::Feed;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A pcap, pcapng, Arbiter trace or recording
    capture: PathBuf,
    /// The connection whose world to show [default: that of the packet named by --before, or else the first client's]
    #[arg(long, value_name = "N")]
    conn: Option<u32>,
    /// Stop just before the packet with this index [default: the end]
    #[arg(long, value_name = "INDEX")]
    before: Option<usize>,
    /// Print the state as one line of JSON. This is the default without --png
    #[arg(long, alias = "json")]
    state: bool,
    /// Draw the game's picture into this file
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
}

pub(super) fn run(args: &Args, context: &Context) -> anyhow::Result<()> {
    let failed = |cause: String| Problem::with_file(&args.capture, cause);
    let project = context.project()?;
    let mut feed = Feed::of_capture(&args.capture, context.rules()?, &context.problems)?;

    let count = feed.events().packet_count();
    let end = match args.before {
        Some(index) if index > count => {
            return Err(failed(format!("has no packet {index}; it has {count} packets")).into());
        }
        before => {
            before.and_then(|index| feed.events().event_of_packet(index)).unwrap_or(EventIndex(feed.events().len()))
        }
    };
    feed.seek(end);
    let of_packet = feed.events().get(end).map(|event| event.conn).filter(|conn| feed.world().state(*conn).is_some());
    if let Some(conn) = args.conn.map(ConnId).or(of_packet) {
        if feed.events().iter().all(|(_, event)| event.conn != conn) {
            return Err(failed(format!("has no connection {conn}")).into());
        }
        feed.watch(conn);
    }
    let view = feed.view();
    let state = feed.world().state(view.conn);
    let state = state.ok_or_else(|| failed(format!("connection {} has not entered the world by then", view.conn)))?;

    if let Some(out) = &args.png {
        check_distinct(&args.capture, out)?;
        let scenes = project.game().kit().scenes(Rc::new(context.assets(&project)?));
        png::save(out, &context.paint(&scenes.scene(feed.world(), view))?)?;
    }
    if args.state || args.png.is_none() {
        writeln!(std::io::stdout(), "{}", serde_json::to_string(&state.value)?)?;
    }
    Ok(())
}
