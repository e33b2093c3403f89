//! `lanthorn proxy`: the recording proxy, without a window.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use lanthorn_core::clock::Clock;
use lanthorn_core::journal::Journal;
use lanthorn_wire::Protocol;
use lanthorn_wire::capture::Recorder;
use lanthorn_wire::intercept::{Interceptor, Lag};
use lanthorn_wire::proxy::Proxy;

use super::packets::{Listing, Style, report, until_pipe_closes};

/// How often problems are looked for while no packet comes.
const IDLE_INTERVAL: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where clients connect: HOST:PORT, or a port alone for loopback
    #[arg(long, value_name = "ADDR", default_value = "2610")]
    listen: String,
    /// The server's HOST:PORT
    #[arg(long, value_name = "ADDR")]
    upstream: String,
    /// Write everything, without passwords, to this .lrec file as it happens
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Make every packet this many milliseconds late
    #[arg(long, value_name = "MS", default_value_t = 0)]
    latency: u64,
    /// Add up to this many milliseconds more, by chance
    #[arg(long, value_name = "MS", default_value_t = 0)]
    jitter: u64,
    #[command(flatten)]
    style: Style,
}

/// Relays and prints packets until the process is stopped.
pub(crate) fn run(args: Args, protocol: Arc<dyn Protocol>) -> anyhow::Result<ExitCode> {
    let mut listing = Some(Listing::new(&args.style, &protocol)?);
    let (journal, (wake, woken)) = (Journal::new(Clock::real()), mpsc::sync_channel(1));
    journal.on_record(move || _ = wake.try_send(()));

    let interceptor = Interceptor::new(journal.clone(), protocol.clone(), 0);
    interceptor
        .set_lag(Lag { latency: Duration::from_millis(args.latency), jitter: Duration::from_millis(args.jitter) });
    let proxy = Proxy::start(&args.listen, &args.upstream, interceptor, 0)?;
    let mut recorder = args.record.map(|path| Recorder::start(&path, journal.clone(), protocol)).transpose()?;
    eprintln!("Listening on {} for clients of {}. Ctrl+C stops.", proxy.address(), args.upstream);

    loop {
        // Play and recording go on when nobody reads the list any more.
        if let Some(list) = &mut listing
            && !until_pipe_closes(|out| list.print_new(&journal.events(), out))?
        {
            listing = None;
        }
        let problems: Vec<_> = proxy.problems().list().into_iter().map(|reported| reported.problem).collect();
        proxy.problems().retain(|problem| !problems.contains(problem));
        report(&problems);
        recorder.take_if(|recorder| recorder.has_failed()).map(Recorder::finish).transpose()?;
        _ = woken.recv_timeout(IDLE_INTERVAL);
    }
}
