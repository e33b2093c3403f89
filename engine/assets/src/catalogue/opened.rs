//! How a catalogue's documents go through the cache.

use std::fmt;
use std::hash::Hash;

use lanthorn_core::problem::Problem;

use super::{Document, Key};
use crate::cache::{Loader, Preview, Request};

/// The part of [`Catalogue::open`](super::Catalogue::open) that is a game's own.
pub trait LoadDocument: Copy + Eq + Hash + 'static {
    /// The asset, with whatever repaints it.
    fn load_document(self, loader: &mut Loader<'_>, key: &Key) -> Result<Document, Problem>;
}

/// Asks the cache for a document of this catalogue.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Opened<C>(pub C, pub Key);

impl<C> fmt::Display for Opened<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.1.fmt(f)
    }
}

impl<C: LoadDocument> Request for Opened<C> {
    type Asset = Document;
    const KIND: &'static str = "document";

    fn load(&self, loader: &mut Loader<'_>) -> Result<Document, Problem> {
        self.0.load_document(loader, &self.1)
    }

    fn bytes(document: &Document) -> usize {
        document.bytes()
    }

    fn preview(document: &Document) -> Option<Preview> {
        document.art()?.preview()
    }
}
