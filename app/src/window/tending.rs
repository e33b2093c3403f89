//! Looking after the open documents: putting unsaved work by, and taking in what other programs save.

use std::path::{Path, PathBuf};
use std::time::Duration;

use lanthorn_edit::Lookout;
use lanthorn_panels::Command;

use super::question::{Next, Question};
use super::sprites::work_of;
use super::work::Work;
use super::{FRAME, Workbench};
use crate::project::Project;

const INTERVAL: Duration = Duration::from_millis(250);
/// An edit can come a frame or two after the input that asked for it.
const ROUNDS_AFTER_A_STIR: u8 = 3;

pub(super) struct Tending {
    lookout: Lookout,
    /// In the window's seconds.
    last_round: f64,
    /// While there are any, frames are asked for. After that a paused window rests.
    rounds_owed: u8,
    assets_revision: u64,
    /// The project whose unsaved work has been offered for recovery.
    offered: Option<Project>,
}

impl Tending {
    pub(super) fn new(ctx: &egui::Context) -> Self {
        let ctx = ctx.clone();
        let lookout = Lookout::new(move || ctx.request_repaint_after(FRAME));
        Self { lookout, last_round: 0.0, rounds_owed: 0, assets_revision: 0, offered: None }
    }
}

impl Workbench {
    /// Once a frame, whether or not the window shows.
    pub(super) fn tend_documents(&mut self, ctx: &egui::Context) {
        if ctx.input(|input| input.viewport().close_requested()) && self.asks_before(Next::Run(Command::Quit)) {
            ctx.send_viewport_cmd(egui::ViewportCommand::CancelClose);
        }
        let is_free = self.dialog.is_none() && self.question.is_none() && !self.session.is_busy();
        if is_free && self.tending.offered.as_ref() != Some(self.session.project()) {
            self.tending.offered = Some(self.session.project().clone());
            self.question = Question::recovery(self.rescues());
        }
        if self.is_round_due(ctx) {
            let conflict = self.tend_each();
            self.question = self.question.take().or(conflict.filter(|_| is_free));
            self.tending.lookout.watch(self.watched_files());
        }
        if self.tending.rounds_owed > 0 && self.has_documents() {
            ctx.request_repaint_after(INTERVAL);
        }
    }

    fn is_round_due(&mut self, ctx: &egui::Context) -> bool {
        let (now, has_input, is_dragging) = ctx.input(|it| (it.time, !it.events.is_empty(), it.pointer.any_down()));
        let (tending, revision) = (&mut self.tending, self.session.assets.revision());
        let has_art_changed = std::mem::replace(&mut tending.assets_revision, revision) != revision;
        if tending.lookout.take_news() || has_input || has_art_changed || self.session.is_busy() {
            tending.rounds_owed = ROUNDS_AFTER_A_STIR;
        }
        // A stroke is not to stutter.
        let is_due = !is_dragging && now - tending.last_round >= INTERVAL.as_secs_f64();
        if is_due {
            (tending.last_round, tending.rounds_owed) = (now, tending.rounds_owed.saturating_sub(1));
        }
        is_due
    }

    /// Returns the question about a document that has been changed both here and by another program.
    fn tend_each(&mut self) -> Option<Question> {
        let map = self.session.tend_maps().map(|(path, files)| (Work::Map(path), files));
        let sprite = (self.session.tend_sprites())
            .and_then(|(origin, files)| Some((self.session.sprites.with(&origin, |it| work_of(it))?, files)));
        self.session.keep_assets_for_recovery();
        let assets = self.session.assets_in_conflict().map(|(path, files)| (Work::Assets(path), files));
        map.or(sprite).or(assets).map(|(work, files)| Question::outside(work, &files))
    }

    fn has_documents(&self) -> bool {
        let (maps, sprites) = (self.session.maps.documents.borrow(), self.session.sprites.documents.borrow());
        !(maps.is_empty() && sprites.is_empty() && self.session.asset_documents().is_empty())
    }

    /// Those of prefabs and zones are the store's to watch.
    fn watched_files(&self) -> Vec<PathBuf> {
        let (maps, sprites) = (self.session.maps.documents.borrow(), self.session.sprites.documents.borrow());
        let of_sprites = sprites.iter().flat_map(|sprite| sprite.watched_files());
        maps.iter().flat_map(|map| map.watched_files()).chain(of_sprites).map(Path::to_owned).collect()
    }
}
