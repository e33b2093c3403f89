//! The bookkeeping of a search: its nodes by spot, and the queue of those that are still to be expanded.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use lanthorn_core::geometry::Size;
use lanthorn_core::terrain::Spot;

const CHUNK_SIDE: usize = 32;
/// More than a step can add to an estimate: twice its own cost, the ground's toll and a hazard's.
const BUCKETS: usize = 512;

/// Counts from 1, so that 0 can mean none.
pub(super) type NodeId = u32;

pub(super) struct Node {
    pub spot: Spot,
    pub cost: u32,
    pub parent: NodeId,
    pub is_expanded: bool,
    /// Another floor of the same tile.
    sibling: NodeId,
}

/// Finds a node by its spot without hashing, and takes memory only for the chunks of the map that are touched.
pub(super) struct Nodes {
    size: Size,
    chunks_across: usize,
    /// Where each chunk ends in `latest`, or 0 before it has been touched.
    chunk_ends: Vec<u32>,
    /// The newest node of each tile.
    latest: Vec<NodeId>,
    all: Vec<Node>,
}

impl Nodes {
    pub(super) fn new(size: Size) -> Self {
        let [chunks_across, chunks_down] = [size.width, size.height].map(|side| (side as usize).div_ceil(CHUNK_SIDE));
        Self { size, chunks_across, chunk_ends: vec![0; chunks_across * chunks_down], latest: vec![], all: vec![] }
    }

    /// The node of `spot`, made at the highest cost if it is new. `None` off the map.
    #[inline(always)] // The calls were a tenth of a search.
    pub(super) fn at(&mut self, spot: Spot) -> Option<NodeId> {
        self.size.index_of(spot.tile())?;
        let (x, y) = (spot.x as usize, spot.y as usize);
        let end = &mut self.chunk_ends[y / CHUNK_SIDE * self.chunks_across + x / CHUNK_SIDE];
        if *end == 0 {
            self.latest.resize(self.latest.len() + CHUNK_SIDE * CHUNK_SIDE, 0);
            *end = self.latest.len() as u32;
        }
        let slot = *end as usize - 1 - (y % CHUNK_SIDE * CHUNK_SIDE + x % CHUNK_SIDE);
        let mut id = self.latest[slot];
        while id != 0 && self[id].spot.z != spot.z {
            id = self[id].sibling;
        }
        if id == 0 {
            self.all.push(Node { spot, cost: u32::MAX, parent: 0, is_expanded: false, sibling: self.latest[slot] });
            id = self.all.len() as NodeId;
            self.latest[slot] = id;
        }
        Some(id)
    }

    /// The spots after the start, up to that of `last`.
    pub(super) fn steps_to(&self, last: NodeId) -> Vec<Spot> {
        let back = std::iter::successors(Some(&self[last]), |node| (node.parent != 0).then(|| &self[node.parent]));
        let mut steps = Vec::from_iter(back.filter(|node| node.parent != 0).map(|node| node.spot));
        steps.reverse();
        steps
    }

    pub(super) fn expanded(&self) -> impl Iterator<Item = Spot> {
        self.all.iter().filter(|node| node.is_expanded).map(|node| node.spot)
    }
}

impl std::ops::Index<NodeId> for Nodes {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.all[id as usize - 1]
    }
}

impl std::ops::IndexMut<NodeId> for Nodes {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.all[id as usize - 1]
    }
}

/// Estimates never fall as an exact search goes on, so a ring of buckets does the work of a heap.
///
/// Among equals the newest comes out first, which carries a search straight across open ground.
pub(super) struct Frontier {
    buckets: Vec<Vec<NodeId>>,
    lowest: usize,
    len: usize,
    /// Those of a hasty search that are under the ring's lowest.
    fallen: BinaryHeap<(Reverse<u32>, NodeId)>,
}

impl Frontier {
    pub(super) fn new(estimate: u32, start: NodeId) -> Self {
        let mut frontier =
            Self { buckets: vec![Vec::new(); BUCKETS], lowest: estimate as usize, len: 0, fallen: BinaryHeap::new() };
        frontier.push(estimate, start);
        frontier
    }

    #[inline(always)]
    pub(super) fn push(&mut self, estimate: u32, id: NodeId) {
        if (estimate as usize) < self.lowest {
            return self.fallen.push((Reverse(estimate), id));
        }
        self.buckets[estimate as usize % BUCKETS].push(id);
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<NodeId> {
        if let Some((_, id)) = self.fallen.pop() {
            return Some(id);
        }
        self.len = self.len.checked_sub(1)?;
        while self.buckets[self.lowest % BUCKETS].is_empty() {
            self.lowest += 1;
        }
        self.buckets[self.lowest % BUCKETS].pop()
    }
}
