//! Keeps what is wrong with the project's packs listed, as they are saved again.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::Catalogue;
use lanthorn_core::problem::{Problem, Problems};

use crate::job::Job;

#[derive(Default)]
pub(super) struct PackLint {
    revision: u64,
    /// The packs that were last checked, and when each had been saved.
    checked: Vec<(PathBuf, Option<SystemTime>)>,
    /// Checking decodes every picture, which takes too long for a frame.
    job: Option<Job<Vec<Problem>>>,
    listed: Vec<Problem>,
}

impl PackLint {
    pub(super) fn update(
        &mut self,
        assets: &Assets,
        catalogue: &'static dyn Catalogue,
        wake: &Arc<dyn Fn() + Send + Sync>,
    ) {
        if std::mem::replace(&mut self.revision, assets.revision()) != self.revision {
            let stamped = |path: PathBuf| (path.clone(), path.metadata().and_then(|file| file.modified()).ok());
            let store = assets.store();
            let packs = Vec::from_iter(store.layers().filter(|layer| layer.is_pack).map(|layer| layer.root.to_owned()));
            let saved = Vec::from_iter(packs.iter().cloned().map(stamped));
            if std::mem::replace(&mut self.checked, saved) != self.checked {
                self.job = Some(Job::start("Checking the packs", move |_| {
                    let found = Problems::default();
                    catalogue.check_packs(&packs, &found);
                    Ok(found.list().into_iter().map(|reported| reported.problem).collect())
                }));
            }
        }
        match self.job.as_ref().map(Job::poll) {
            Some(Some(result)) => {
                assets.problems().retain(|problem| !self.listed.contains(problem));
                (self.listed, self.job) = (result.unwrap_or_else(|problem| vec![problem]), None);
                self.listed.iter().for_each(|problem| assets.problems().report(problem.clone()));
            }
            Some(None) => wake(),
            None => {}
        }
    }
}
