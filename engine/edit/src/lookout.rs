//! Noticing that a document's files have changed, while no frames are drawn.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, SystemTime};

use crate::files::CLOCK_GRAIN;

const INTERVAL: Duration = Duration::from_millis(200);

/// A file's length and time, and whether another save could still leave both as they are.
type Glance = Option<(u64, SystemTime, bool)>;

/// Looks at some files from a thread of its own, until it is dropped.
///
/// It polls, since they are few, and lie in any folder or in none yet.
pub struct Lookout {
    paths: mpsc::Sender<Vec<PathBuf>>,
    has_news: Arc<AtomicBool>,
}

impl Lookout {
    /// Calls `wake` whenever there is news.
    pub fn new(wake: impl Fn() + Send + 'static) -> Self {
        let ((paths, orders), has_news) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
        let news = Arc::clone(&has_news);
        thread::spawn(move || {
            keep_watch(&orders, || {
                news.store(true, Ordering::Relaxed);
                wake();
            })
        });
        Self { paths, has_news }
    }

    /// Looks at these from now on. One that is new to it is news, since it may have changed just before.
    pub fn watch(&self, paths: Vec<PathBuf>) {
        self.paths.send(paths).ok();
    }

    /// Whether any may have changed since the last call.
    pub fn take_news(&self) -> bool {
        self.has_news.swap(false, Ordering::Relaxed)
    }
}

fn keep_watch(orders: &mpsc::Receiver<Vec<PathBuf>>, tell: impl Fn()) {
    let mut seen = BTreeMap::<PathBuf, Glance>::new();
    loop {
        let paths = match orders.recv_timeout(if seen.is_empty() { Duration::MAX } else { INTERVAL }) {
            Ok(paths) => paths,
            Err(mpsc::RecvTimeoutError::Timeout) => seen.keys().cloned().collect(),
            Err(mpsc::RecvTimeoutError::Disconnected) => return,
        };
        let now = BTreeMap::from_iter(paths.into_iter().map(|path| (path.clone(), glance(&path))));
        if now.iter().any(|(path, glance)| seen.get(path) != Some(glance)) {
            tell();
        }
        seen = now;
    }
}

fn glance(path: &Path) -> Glance {
    let metadata = path.metadata().ok()?;
    let time = metadata.modified().ok()?;
    Some((metadata.len(), time, time.elapsed().is_ok_and(|age| age <= CLOCK_GRAIN)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_appears_changes_or_goes_is_news() {
        let (folder, (waker, wakes)) = (tempfile::tempdir().unwrap(), mpsc::channel());
        let (path, lookout) = (folder.path().join("a.map"), Lookout::new(move || _ = waker.send(())));
        let is_told = || wakes.recv_timeout(Duration::from_secs(60)).is_ok() && lookout.take_news();
        lookout.watch(vec![path.clone()]);
        assert!(is_told() && !lookout.take_news());
        for contents in ["new", "longer"] {
            lanthorn_assets::files::write(&path, contents.as_bytes()).unwrap();
            assert!(is_told());
        }
        std::fs::remove_file(&path).unwrap();
        assert!(is_told());
    }
}
