//! Keeps what is wrong with the project's packs and pictures listed, as they are saved again.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::{Catalogue, stray_pictures};
use lanthorn_core::problem::{Problem, Problems};

use crate::job::Job;

#[derive(Default)]
pub(super) struct LayerLint {
    revision: u64,
    /// The packs that were last checked, and when each had been saved.
    checked: Vec<(PathBuf, Option<SystemTime>)>,
    /// The loose files that there were then.
    files: Vec<String>,
    /// Checking decodes every picture, which takes too long for a frame.
    job: Option<Job<Vec<Problem>>>,
    listed: Vec<Problem>,
}

impl LayerLint {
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
            if self.checked != saved || !store.overriding_files().eq(&self.files) {
                (self.checked, self.files) = (saved, store.overriding_files().map(str::to_owned).collect());
                let reopen = store.reopener();
                self.job = Some(Job::start("Checking the layers", move |_| {
                    let found = Problems::default();
                    catalogue.check_packs(&packs, &found);
                    let strays = reopen(&Problems::default()).map(|store| stray_pictures(catalogue, &store));
                    let in_packs = found.list().into_iter().map(|reported| reported.problem);
                    Ok(in_packs.chain(strays.unwrap_or_default()).collect())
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
