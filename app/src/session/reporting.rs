//! What reports need of a session, and what an open one changes in it.

use std::rc::Rc;

use lanthorn_core::preference::Preferences;
use lanthorn_core::problem::Problem;

use super::Session;
use crate::report::Spot;
use crate::report::expectation::Expectation;
use crate::report::studio::Studio;

/// The last comparison of the art with that of the open report.
#[derive(Default)]
pub(super) struct ArtCheck {
    /// The journal's number and the assets' revision.
    of: (usize, u64),
    found: Vec<Problem>,
}

impl Session {
    /// What the active Game tab shows.
    pub(crate) fn spot(&self) -> Spot {
        Spot::new(self.feed().moment(), self.active_view().conn)
    }

    pub(crate) fn studio(&self) -> Studio {
        Studio::new(self.project.game(), Rc::clone(&self.assets), self.picture_settings())
    }

    pub(crate) fn expectations(&self) -> &[Expectation] {
        &self.feed().dossier.expectations
    }

    /// Expects `path`, or the picture, to stay as it is at the moment shown.
    pub(crate) fn expect(&mut self, path: Option<String>) -> Result<(), Problem> {
        Expectation::of(self.spot(), path).add_to(&mut self.feed_mut().dossier.expectations)
    }

    pub(crate) fn forget_expectation(&mut self, index: usize) {
        self.feed_mut().dossier.expectations.remove(index);
    }

    /// A report is shown with its own settings. One that the user changes meanwhile applies to it too.
    pub(super) fn tune_scenes(&mut self, preferences: &Preferences) {
        let Some(origin) = self.capture.as_mut().and_then(|feed| feed.dossier.origin.as_mut()) else {
            return self.scenes.set_preferences(preferences);
        };
        let changed = self.scenes.tunables().iter().filter(|it| preferences.get(it) != self.preferences.get(it));
        changed.for_each(|tunable| origin.settings.set(tunable, preferences.get(tunable)));
        self.scenes.set_preferences(&origin.settings);
    }

    /// Keeps the settings, and the list of assets that differ, true to whichever report and art are open.
    pub(super) fn follow_report(&mut self) {
        let now = (self.journal_number, self.assets.revision());
        if self.art_check.of == now {
            return;
        }
        let settings = self.picture_settings().clone();
        self.scenes.set_preferences(&settings);
        let feed = self.feed();
        let found =
            feed.dossier.origin.as_ref().map_or_else(Vec::new, |origin| {
                origin.differing_assets(feed.rewinder(), feed.events(), &self.studio())
            });
        self.around.problems.retain(|problem| !self.art_check.found.contains(problem));
        found.iter().for_each(|problem| self.around.problems.report(problem.clone()));
        self.art_check = ArtCheck { of: now, found };
    }

    /// What to know before looking at the open capture: a report's sentence, or what the whole of it lacks.
    pub(crate) fn foreword(&self) -> Option<String> {
        let feed = self.capture.as_ref()?;
        let sentence = feed.dossier.origin.as_ref().map(|origin| &origin.sentence).filter(|it| !it.is_empty());
        let is_of_the_whole = |problem: &Problem| problem.subject == feed.name() && problem.place.is_none();
        let lack = || self.around.problems.list().into_iter().map(|it| it.problem).find(is_of_the_whole);
        sentence.map(|it| format!("The report says: {it}")).or_else(|| Some(format!("This capture: {}", lack()?.cause)))
    }

    /// How many assets are not those that the open report was made with.
    pub(crate) fn differing_assets(&self) -> usize {
        self.art_check.found.len()
    }

    fn picture_settings(&self) -> &Preferences {
        self.feed().dossier.origin.as_ref().map_or(&self.preferences, |origin| &origin.settings)
    }
}
