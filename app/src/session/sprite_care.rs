//! What the open sprites need now and then: their links followed, their work put by, their mistakes listed.

use std::collections::BTreeSet;
use std::path::PathBuf;

use lanthorn_core::problem::Problem;
use lanthorn_edit::Outside;
use lanthorn_edit::sprite::{LinkNews, Origin};

use super::Session;

#[derive(Default)]
pub(super) struct SpriteCare {
    /// The data folders that the sprites were opened on, and the one that they are saved into.
    pub art: Option<(Vec<PathBuf>, PathBuf)>,
    /// These have been saved in a project that is still being opened.
    pub carried: Vec<Origin>,
    /// The revision of each sprite that was last linted.
    linted: Vec<(Origin, u64)>,
    /// What was wrong with each sprite's linked files when they last changed.
    link_faults: Vec<(Origin, Problem)>,
}

impl Session {
    /// Returns a sprite, and its files, that has been changed both here and by another program.
    pub(crate) fn tend_sprites(&mut self) -> Option<(Origin, Vec<PathBuf>)> {
        let (folder, problems, mut conflict) = (self.recovery_folder(), &self.around.problems, None);
        for document in self.sprites.documents.get_mut() {
            let (news, origin) = (document.follow_links(), document.origin().clone());
            let faults = &mut self.sprite_care.link_faults;
            for (_, mended) in faults.extract_if(.., |(of, _)| *of == origin && !news.is_empty()) {
                problems.retain(|problem| *problem != mended);
            }
            for fault in news.into_iter().flat_map(faults_of) {
                problems.report(fault.clone());
                faults.push((origin.clone(), fault));
            }
            document.show();
            if let Some(Outside::Conflict(files)) = problems.ok(document.check_outside()) {
                conflict = Some((origin, files));
            }
            problems.ok(document.keep_for_recovery(&folder));
        }
        self.lint_sprites();
        conflict
    }

    pub(super) fn lint_sprites(&mut self) {
        let (documents, findings) = (self.sprites.documents.get_mut(), &mut self.sprites.findings);
        let now = Vec::from_iter(documents.iter().map(|it| (it.origin().clone(), it.revision())));
        let before = std::mem::replace(&mut self.sprite_care.linted, now.clone());
        let is_current = |origin: &Origin| now.iter().any(|it| it.0 == *origin && before.contains(it));
        let stale = Vec::from_iter(findings.extract_if(.., |(origin, _)| !is_current(origin)));
        self.around.problems.retain(|problem| !stale.iter().any(|(_, finding)| finding.problem == *problem));
        for document in documents.iter().filter(|document| !is_current(document.origin())) {
            let mut causes = BTreeSet::new();
            for finding in document.lint() {
                // A garment has many sheets, and what holds for all of them is listed once.
                if causes.insert(finding.problem.cause.clone()) {
                    self.around.problems.report(finding.problem.clone());
                }
                findings.push((document.origin().clone(), finding));
            }
        }
    }
}

fn faults_of(news: LinkNews) -> Vec<Problem> {
    match news {
        LinkNews::Taken { warnings, .. } => warnings,
        LinkNews::Broken(problem) => vec![problem],
    }
}
