use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};

use lanthorn_core::clock::Time;
use lanthorn_core::journal::{EventIndex, Journal};
use lanthorn_core::problem::Problem;

use super::{Format, Secrets, recording};
use crate::Protocol;

/// The most that a crash can lose.
const INTERVAL: Duration = Duration::from_millis(20);

/// Appends a journal to a `.lrec` file as it grows, on a thread of its own. Dropping it writes the rest.
pub struct Recorder {
    path: PathBuf,
    stop: mpsc::Sender<()>,
    thread: Option<JoinHandle<io::Result<()>>>,
}

impl Recorder {
    /// Starts a new file at `path` with what `journal` already holds.
    pub fn start(path: &Path, journal: Journal, protocol: Arc<dyn Protocol>) -> Result<Self, Problem> {
        if Format::named_by(path).is_ok_and(|format| format != Format::Recording) {
            return Err(Problem::with_file(path, "only a .lrec can be written as it happens; convert it afterwards"));
        }
        let failed = |error| Problem::with_file(path, error);
        let started = SystemTime::now().checked_sub(journal.clock().now().since(Time::ZERO));
        let file = BufWriter::new(File::create(path).map_err(failed)?);
        let mut writer = recording::Writer::new(file, &*protocol, started).map_err(failed)?;
        writer.out.flush().map_err(failed)?;
        let (stop, stopping) = mpsc::channel();
        let record = move || {
            let mut written = EventIndex(0);
            loop {
                let is_last = stopping.recv_timeout(INTERVAL) != Err(mpsc::RecvTimeoutError::Timeout);
                let events = journal.events();
                for (_, event) in events.iter_from(written) {
                    writer.write(&Secrets::Remove.apply(event.clone(), &*protocol))?;
                }
                written = EventIndex(events.len());
                writer.out.flush()?;
                if is_last {
                    return Ok(());
                }
            }
        };
        let thread = thread::Builder::new().name("recorder".into()).spawn(record).map_err(failed)?;
        Ok(Self { path: path.to_owned(), stop, thread: Some(thread) })
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether writing has stopped by itself, as on a full disk. [`Self::finish`] says why.
    pub fn has_failed(&self) -> bool {
        self.thread.as_ref().is_some_and(JoinHandle::is_finished)
    }

    /// Writes the rest and closes the file.
    pub fn finish(mut self) -> Result<(), Problem> {
        self.stop().map_err(|error| Problem::with_file(&self.path, error))
    }

    fn stop(&mut self) -> io::Result<()> {
        _ = self.stop.send(());
        let join =
            |thread: JoinHandle<_>| thread.join().unwrap_or_else(|_| Err(io::Error::other("the recorder failed")));
        self.thread.take().map_or(Ok(()), join)
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        _ = self.stop();
    }
}
