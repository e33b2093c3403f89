//! Decoded assets, in one cache with a byte budget.
//!
//! Each entry knows which paths it was read from, so a changed file invalidates exactly what depends on it.

mod shelf;

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fmt::Display;
use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;

use lanthorn_core::color::Palette;
use lanthorn_core::problem::{Problem, Problems};
use lanthorn_core::sprite::Frame;

use self::shelf::{AnyShelf, Record, Shelf};
use crate::store::{Bytes, Store};

/// Names an asset, and knows how to decode it. The whole request is the cache key, so no part can be forgotten.
pub trait Request: Clone + Eq + Hash + Display + 'static {
    /// What it decodes to.
    type Asset: 'static;

    /// The kind of asset, for the Cache tab.
    const KIND: &'static str;

    /// Reads and decodes it.
    fn load(&self, loader: &mut Loader<'_>) -> Result<Self::Asset, Problem>;

    /// Roughly the memory that it takes.
    fn bytes(asset: &Self::Asset) -> usize;

    /// A picture of it, where it has one.
    fn preview(_asset: &Self::Asset) -> Option<Preview> {
        None
    }
}

/// A frame with its colours.
#[derive(Clone, Debug)]
pub struct Preview {
    /// The picture.
    pub frame: Arc<Frame>,
    /// The colours of an indexed frame.
    pub palette: Option<Arc<Palette>>,
}

/// Names one entry for as long as it stays in the cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryId(u64);

/// An entry, as the Cache tab shows it.
#[derive(Clone, Debug)]
pub struct EntryInfo {
    /// For [`Assets::evict`].
    pub id: EntryId,
    /// See [`Request::KIND`].
    pub kind: &'static str,
    /// The request, in words.
    pub name: String,
    /// The paths that it was read from, its own first.
    pub sources: Arc<[String]>,
    /// The memory that it takes.
    pub bytes: usize,
    /// How often it was used after loading.
    pub hits: u64,
    /// How many frames ago it was last used.
    pub frames_unused: u64,
    /// Why it could not be loaded.
    pub problem: Option<Problem>,
    /// A picture of it.
    pub preview: Option<Preview>,
}

/// A store, and what has been decoded from it.
pub struct Assets {
    store: RefCell<Store>,
    problems: Problems,
    budget: usize,
    shelves: RefCell<Vec<(TypeId, Box<dyn AnyShelf>)>>,
    bytes: Cell<usize>,
    frame: Cell<u64>,
    next_id: Cell<u64>,
}

impl Assets {
    /// A budget that holds any one map and everyone on it many times over.
    pub const DEFAULT_BUDGET: usize = 128 << 20;

    /// An empty cache over `store`. Assets that fail to load are reported to `problems`.
    pub fn new(store: Store, budget: usize, problems: &Problems) -> Self {
        Self {
            store: RefCell::new(store),
            problems: problems.clone(),
            budget,
            shelves: RefCell::default(),
            bytes: Cell::new(0),
            frame: Cell::new(0),
            next_id: Cell::new(0),
        }
    }

    /// The files underneath.
    pub fn store(&self) -> std::cell::Ref<'_, Store> {
        self.store.borrow()
    }

    /// Reads from `store` from now on.
    pub fn replace_store(&self, store: Store) {
        self.evict_all();
        self.store.replace(store);
    }

    /// The asset. If it cannot be loaded, that is reported once and remembered until its files change.
    pub fn get<R: Request>(&self, request: &R) -> Option<Arc<R::Asset>> {
        self.fetch(request, None).ok()
    }

    /// Ends a frame: takes in changed files, and evicts the least recently used entries beyond the budget.
    pub fn end_frame(&self) {
        let changed = self.store.borrow_mut().refresh();
        if !changed.is_empty() {
            let store = self.store();
            self.remove(|record| {
                record.sources.iter().any(|path| changed.iter().any(|file| store.affects(file, path)))
            });
        }
        if self.bytes() > self.budget {
            self.trim();
        }
        self.frame.set(self.frame.get() + 1);
    }

    /// The memory that the entries take.
    pub fn bytes(&self) -> usize {
        self.bytes.get()
    }

    /// The memory that they may take, unless one frame needs more.
    pub fn budget(&self) -> usize {
        self.budget
    }

    /// Every entry, oldest first.
    pub fn entries(&self) -> Vec<EntryInfo> {
        let mut entries = Vec::new();
        self.shelves.borrow().iter().for_each(|(_, shelf)| shelf.describe(self.frame.get(), &mut entries));
        entries.sort_by_key(|entry| entry.id);
        entries
    }

    /// Whether `problem` is why some entry could not be loaded.
    pub fn has_failed_with(&self, problem: &Problem) -> bool {
        self.shelves.borrow().iter().any(|(_, shelf)| shelf.has_failed_with(problem))
    }

    /// Drops one entry. It is loaded again when it is next needed.
    pub fn evict(&self, id: EntryId) {
        self.remove(|record| record.id == id);
    }

    /// Drops every entry.
    pub fn evict_all(&self) {
        self.remove(|_| true);
    }

    fn fetch<R: Request>(&self, request: &R, sources: Option<&mut Vec<String>>) -> Result<Arc<R::Asset>, Problem> {
        let frame = self.frame.get();
        let found = self.with_shelf(|shelf: &mut Shelf<R>| shelf.touch(request, frame));
        let (asset, read_from) = found.unwrap_or_else(|| self.load(request));
        if let Some(sources) = sources {
            sources.extend(read_from.iter().cloned());
        }
        asset
    }

    fn load<R: Request>(&self, request: &R) -> (Result<Arc<R::Asset>, Problem>, Arc<[String]>) {
        let mut loader = Loader { assets: self, sources: Vec::new() };
        let asset = request.load(&mut loader).map(Arc::new).map_err(|problem| problem.about(request));
        let mut seen = BTreeSet::new();
        let sources: Arc<[String]> = loader.sources.into_iter().filter(|path| seen.insert(path.clone())).collect();
        let record = Record {
            id: EntryId(self.next_id.replace(self.next_id.get() + 1)),
            sources: Arc::clone(&sources),
            bytes: size_of::<Record>() + asset.as_deref().map_or(0, R::bytes),
            hits: 0,
            last_used: self.frame.get(),
            problem: asset.as_ref().err().cloned(),
        };
        record.problem.iter().for_each(|problem| self.problems.report(problem.clone()));
        self.bytes.set(self.bytes() + record.bytes);
        self.with_shelf(|shelf: &mut Shelf<R>| shelf.insert(request.clone(), asset.clone(), record));
        (asset, sources)
    }

    fn with_shelf<R: Request, T>(&self, work: impl FnOnce(&mut Shelf<R>) -> T) -> T {
        let mut shelves = self.shelves.borrow_mut();
        let position = shelves.iter().position(|(kind, _)| *kind == TypeId::of::<R>()).unwrap_or_else(|| {
            shelves.push((TypeId::of::<R>(), Box::new(Shelf::<R>::default())));
            shelves.len() - 1
        });
        let shelf: &mut dyn Any = shelves[position].1.as_mut();
        work(shelf.downcast_mut().expect("a shelf is filed under its request's type"))
    }

    /// Goes well under the budget, so that the sort is not repeated every frame.
    fn trim(&self) {
        let mut entries = self.entries();
        entries.retain(|entry| entry.frames_unused > 0 && entry.problem.is_none());
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.frames_unused));
        let mut excess = self.bytes() - self.budget / 8 * 7;
        let oldest = entries.iter().take_while(|entry| {
            let is_needed = excess > 0;
            excess = excess.saturating_sub(entry.bytes);
            is_needed
        });
        let evicted: BTreeSet<EntryId> = oldest.map(|entry| entry.id).collect();
        self.remove(|record| evicted.contains(&record.id));
    }

    /// Also withdraws the entries' problems: if one still holds, the next load reports it again.
    fn remove(&self, doomed: impl Fn(&Record) -> bool) {
        for (_, shelf) in self.shelves.borrow_mut().iter_mut() {
            for record in shelf.remove(&doomed) {
                self.bytes.set(self.bytes() - record.bytes);
                record.problem.iter().for_each(|withdrawn| self.problems.retain(|problem| problem != withdrawn));
            }
        }
    }
}

/// What a [`Request`] reads through. It notes every path that is asked for, found or not.
pub struct Loader<'a> {
    assets: &'a Assets,
    sources: Vec<String>,
}

impl Loader<'_> {
    /// Reads the asset at `path` and decodes it, naming the path in any problem.
    pub fn parse<T>(&mut self, path: &str, decode: impl FnOnce(&[u8]) -> Result<T, Problem>) -> Result<T, Problem> {
        decode(&self.store_for(path).read(path)?).map_err(|problem| problem.about(path))
    }

    /// As [`Self::parse`], for an asset that a whole data folder may well lack.
    pub fn parse_if_present<T>(
        &mut self,
        path: &str,
        decode: impl FnOnce(&[u8]) -> Result<T, Problem>,
    ) -> Result<Option<T>, Problem> {
        self.contains(path).then(|| self.parse(path, decode)).transpose()
    }

    /// See [`Store::contains`].
    pub fn contains(&mut self, path: &str) -> bool {
        self.store_for(path).contains(path)
    }

    /// See [`Store::read_part`].
    pub fn read_part(&mut self, path: &str, part: Range<u64>) -> Result<Bytes, Problem> {
        self.store_for(path).read_part(path, part)
    }

    /// Another asset, on whose files this one then depends too.
    pub fn get<R: Request>(&mut self, request: &R) -> Result<Arc<R::Asset>, Problem> {
        self.assets.fetch(request, Some(&mut self.sources))
    }

    fn store_for(&mut self, path: &str) -> std::cell::Ref<'_, Store> {
        self.sources.push(path.to_owned());
        self.assets.store()
    }
}
