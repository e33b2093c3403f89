use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lanthorn_core::problem::{Problem, Problems};
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};
use parking_lot::Mutex;

/// A save is often several writes. Waiting this long after the last one avoids reading half of it.
const QUIET: Duration = Duration::from_millis(60);

/// Notices that something changed in some folders. Folders are watched, not files, so a rename loses nothing.
pub(super) struct Watch {
    _watchers: Vec<RecommendedWatcher>,
    shared: Arc<Mutex<Shared>>,
}

#[derive(Default)]
struct Shared {
    last_change: Option<Instant>,
    wake: Option<Box<dyn Fn() + Send>>,
}

impl Watch {
    pub(super) fn start<'a>(folders: impl Iterator<Item = &'a Path>, problems: &Problems) -> Self {
        let shared = Arc::<Mutex<Shared>>::default();
        let watch = |folder: &Path| {
            let shared = Arc::clone(&shared);
            let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                if !event.is_ok_and(|event| event.kind.is_access()) {
                    let mut shared = shared.lock();
                    shared.last_change = Some(Instant::now());
                    shared.wake.iter().for_each(|wake| wake());
                }
            })?;
            match folder.parent().filter(|_| folder.is_file()) {
                Some(around_pack) => watcher.watch(&Path::new(".").join(around_pack), RecursiveMode::NonRecursive)?,
                None => watcher.watch(folder, RecursiveMode::Recursive)?,
            }
            Ok(watcher)
        };
        let watchers = folders.filter_map(|folder| {
            problems.ok(watch(folder).map_err(|error: notify::Error| {
                Problem::warning(format!("changes will not be noticed: {error}")).about(folder.display())
            }))
        });
        Self { _watchers: watchers.collect(), shared: Arc::clone(&shared) }
    }

    pub(super) fn on_change(&self, wake: impl Fn() + Send + 'static) {
        self.shared.lock().wake = Some(Box::new(wake));
    }

    pub(super) fn is_pending(&self) -> bool {
        self.shared.lock().last_change.is_some()
    }

    pub(super) fn take_settled(&self) -> bool {
        self.shared.lock().last_change.take_if(|last| last.elapsed() >= QUIET).is_some()
    }
}
