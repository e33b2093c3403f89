//! Long work off the UI thread, with progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use lanthorn_core::problem::Problem;

/// Work under way. Dropping it throws the result away.
pub(crate) struct Job<T> {
    what: String,
    fraction: Arc<AtomicU32>,
    result: Receiver<Result<T, Problem>>,
}

impl<T: Send + 'static> Job<T> {
    /// Starts `work`, which may report how far it is, from 0 to 1.
    pub(crate) fn start(
        what: impl Into<String>,
        work: impl FnOnce(&(dyn Fn(f32) + Sync)) -> Result<T, Problem> + Send + 'static,
    ) -> Self {
        let (fraction, (sender, result)) = (Arc::new(AtomicU32::new(0)), mpsc::channel());
        let shared = Arc::clone(&fraction);
        std::thread::spawn(move || sender.send(work(&|done| shared.store(done.to_bits(), Ordering::Relaxed))).is_ok());
        Self { what: what.into(), fraction, result }
    }

    pub(crate) fn what(&self) -> &str {
        &self.what
    }

    /// `None` until the work has said anything.
    pub(crate) fn fraction(&self) -> Option<f32> {
        Some(f32::from_bits(self.fraction.load(Ordering::Relaxed))).filter(|done| *done > 0.0)
    }

    /// The result, once there is one.
    pub(crate) fn poll(&self) -> Option<Result<T, Problem>> {
        match self.result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(Problem::error("stopped unexpectedly").about(&self.what))),
        }
    }
}
