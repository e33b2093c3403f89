//! The documents of every editor, as far as the questions about them need to tell them apart.

use std::path::PathBuf;

use lanthorn_core::problem::Problem;
use lanthorn_edit::sprite::{Origin, Rescued};
use lanthorn_edit::{AssetDocument, Unsaved};
use lanthorn_panels::Tab;

use super::Workbench;

/// An open document.
#[derive(Clone)]
pub(super) enum Work {
    Map(PathBuf),
    /// A prefab or a zone, by the path of its main asset.
    Assets(String),
    Sprite {
        origin: Origin,
        name: String,
    },
}

/// What a document had not saved when the program last stopped.
pub(super) enum Rescue {
    Map(Unsaved),
    Assets(Unsaved),
    Sprite(Rescued),
}

impl Work {
    pub(super) fn name(&self) -> String {
        match self {
            Self::Map(path) => path.display().to_string(),
            Self::Assets(path) => path.clone(),
            Self::Sprite { name, .. } => name.clone(),
        }
    }
}

impl Rescue {
    pub(super) fn name(&self) -> String {
        match self {
            Self::Map(work) | Self::Assets(work) => work.path().display().to_string(),
            Self::Sprite(work) => work.name(),
        }
    }

    pub(super) fn discard(self) {
        match self {
            Self::Map(work) | Self::Assets(work) => work.discard(),
            Self::Sprite(work) => work.discard(),
        }
    }
}

impl Workbench {
    pub(super) fn unsaved_work(&self) -> Vec<Work> {
        let mut all = Vec::new();
        all.extend(self.session.maps.unsaved().into_iter().map(Work::Map));
        all.extend(self.unsaved_sprites());
        all.extend(self.session.unsaved_assets().into_iter().map(Work::Assets));
        all
    }

    /// Returns false if it has to go elsewhere, which a dialog then asks about.
    pub(super) fn save_work(&mut self, work: &Work) -> Result<bool, Problem> {
        match work {
            Work::Map(path) => self.save_maps(std::slice::from_ref(path)),
            Work::Assets(path) => self.save_assets(path),
            Work::Sprite { origin, .. } => self.save_sprite(origin),
        }
    }

    /// Whatever it has that is not saved is lost.
    pub(super) fn close_work(&mut self, work: &Work) {
        match work {
            Work::Map(path) => self.session.close_maps(|document| document.path() == path),
            Work::Assets(path) => self.session.close_asset_document(path),
            Work::Sprite { origin, .. } => self.session.close_sprites(|document| document.origin() == origin),
        }
    }

    /// After another program has changed its files.
    pub(super) fn choose_version(&mut self, work: &Work, keeps_mine: bool) -> Result<(), Problem> {
        match work {
            Work::Assets(path) => {
                let choose = if keeps_mine { AssetDocument::keep_mine } else { AssetDocument::take_theirs };
                self.session.with_asset_document(path, choose);
            }
            Work::Sprite { origin, .. } if keeps_mine => _ = self.session.sprites.with(origin, |it| it.keep_mine()),
            Work::Sprite { origin, .. } => _ = self.session.sprites.with(origin, |it| it.reload()).transpose()?,
            Work::Map(path) => {
                for document in self.session.maps.documents.get_mut().iter_mut().filter(|it| it.path() == path) {
                    if keeps_mine { document.keep_mine() } else { document.reload()? }
                }
            }
        }
        Ok(())
    }

    pub(super) fn rescues(&self) -> Vec<Rescue> {
        let mut all = Vec::new();
        all.extend(self.session.recoverable_maps().into_iter().map(Rescue::Map));
        all.extend(self.session.recoverable_sprites().into_iter().map(Rescue::Sprite));
        all.extend(self.session.recoverable_assets().into_iter().map(Rescue::Assets));
        all
    }

    pub(super) fn recover(&mut self, rescue: &Rescue) -> Result<(), Problem> {
        match rescue {
            Rescue::Map(work) => self.session.recover_map(work),
            Rescue::Assets(work) => self.session.recover_assets(work).map(|()| match self.session.zone.path() {
                Some(_) => self.dock.reveal(Tab::Sources.into()),
                None => self.show_designer(),
            }),
            Rescue::Sprite(work) => self.session.recover_sprite(work),
        }
    }
}
