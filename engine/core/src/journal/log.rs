use std::sync::Arc;

const CHUNK: usize = 1024;

/// An append-only list whose clones share their items. Appending copies one chunk at most.
#[derive(Clone, Debug)]
pub(super) struct Log<T> {
    full: Arc<Vec<Arc<[T]>>>,
    tail: Arc<Vec<T>>,
}

impl<T> Default for Log<T> {
    fn default() -> Self {
        Self { full: Arc::default(), tail: Arc::default() }
    }
}

impl<T: Clone> Log<T> {
    pub(super) fn len(&self) -> usize {
        self.full.len() * CHUNK + self.tail.len()
    }

    pub(super) fn push(&mut self, item: T) {
        let tail = Arc::make_mut(&mut self.tail);
        tail.push(item);
        if tail.len() == CHUNK {
            Arc::make_mut(&mut self.full).push(tail.drain(..).collect());
        }
    }

    pub(super) fn get(&self, index: usize) -> Option<&T> {
        self.chunk(index / CHUNK).get(index % CHUNK)
    }

    pub(super) fn iter_from(&self, start: usize) -> impl Iterator<Item = &T> {
        let first = self.chunk(start / CHUNK).get(start % CHUNK..).unwrap_or_default();
        first.iter().chain((start / CHUNK + 1..=self.full.len()).flat_map(|number| self.chunk(number)))
    }

    /// Finds `item` in a log whose items ascend.
    pub(super) fn position_in_order(&self, item: &T) -> Option<usize>
    where
        T: Ord,
    {
        let number = self.full.partition_point(|chunk| chunk.last() < Some(item));
        Some(number * CHUNK + self.chunk(number).binary_search(item).ok()?)
    }

    fn chunk(&self, number: usize) -> &[T] {
        match self.full.get(number) {
            Some(chunk) => chunk,
            None if number == self.full.len() => &self.tail,
            None => &[],
        }
    }
}
