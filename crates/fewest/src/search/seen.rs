//! The states that breadth-first search has met lately.
//!
//! Steps are reversible, so a step from one layer lands in the layer before, the same or the
//! next. Older nodes can be forgotten.

use std::ops::Range;

use super::index::Index;
use super::store::Store;
use super::{Edge, Halt, Key, Meter, Space};

/// Nodes numbered in order of arrival, of which the oldest may be gone.
pub(crate) struct Window<'m, N> {
    nodes: Store<'m, N>,
    first: usize,
    /// Nodes numbered below this can never be met again.
    pub stale: usize,
}

impl<'m, N: Copy> Window<'m, N> {
    fn new(meter: &'m Meter<'m>) -> Self {
        Self { nodes: Store::new(meter), first: 0, stale: 0 }
    }

    /// The number that the next node will get.
    pub fn end(&self) -> usize {
        self.first + self.nodes.len()
    }

    pub fn get(&self, numbers: Range<usize>) -> &[N] {
        &self.nodes[numbers.start - self.first..numbers.end - self.first]
    }

    fn forget_stale(&mut self) {
        self.nodes.remove(..self.stale - self.first);
        self.first = self.stale;
    }
}

pub(crate) trait Seen<'m, S: Space> {
    fn window(&mut self) -> &mut Window<'m, S::Node>;

    /// Adds the first node.
    fn start(&mut self, space: &S, node: S::Node) -> Result<(), Halt>;

    /// Keeps only the edges that lead somewhere new, and appends their ends to the window.
    /// Their parents are counted from the node numbered `base`.
    fn admit(
        &mut self,
        space: &S,
        base: usize,
        edges: &mut Vec<Edge<S::Key, S::Step>>,
    ) -> Result<(), Halt>;
}

/// For any space.
pub(crate) struct Hashed<'m, N> {
    window: Window<'m, N>,
    index: Index<'m>,
}

impl<'m, N: Copy> Hashed<'m, N> {
    pub fn new(meter: &'m Meter<'m>) -> Self {
        Self { window: Window::new(meter), index: Index::new(meter) }
    }
}

impl<'m, S: Space> Seen<'m, S> for Hashed<'m, S::Node> {
    fn window(&mut self) -> &mut Window<'m, S::Node> {
        &mut self.window
    }

    fn start(&mut self, space: &S, node: S::Node) -> Result<(), Halt> {
        self.window.nodes.push(node)?;
        self.index.rebuild(&self.window.nodes, 0, |node| space.key(node).hash())
    }

    fn admit(
        &mut self,
        space: &S,
        base: usize,
        edges: &mut Vec<Edge<S::Key, S::Step>>,
    ) -> Result<(), Halt> {
        let Self { window, index } = self;
        if !index.can_hold(window.nodes.len() + edges.len()) {
            window.forget_stale();
            index.rebuild(&window.nodes, edges.len(), |node| space.key(node).hash())?;
        }
        index.warm(edges.iter().map(|edge| edge.key.hash()));
        let (nodes, base) = (&mut window.nodes, base - window.first);
        let mut kept = 0;
        for at in 0..edges.len() {
            let edge = edges[at];
            let matches = |known: usize| space.key(&nodes[known]) == edge.key;
            if index.find_or_insert(edge.key.hash(), nodes.len(), matches).is_none() {
                nodes.push(space.follow(&nodes[base + edge.parent as usize], &edge))?;
                edges[kept] = edge;
                kept += 1;
            }
        }
        edges.truncate(kept);
        Ok(())
    }
}

/// For a space whose keys are small numbers: a bit for each, tested without a branch.
pub(crate) struct Ranked<'m, N> {
    window: Window<'m, N>,
    bits: Store<'m, u64>,
    fresh: Vec<N>,
}

impl<'m, N: Copy> Ranked<'m, N> {
    pub fn new(meter: &'m Meter<'m>, ranks: u32) -> Result<Self, Halt> {
        let bits = Store::filled(meter, ranks.div_ceil(64) as usize, 0)?;
        Ok(Self { window: Window::new(meter), bits, fresh: Vec::new() })
    }
}

#[inline]
fn insert(bits: &mut [u64], rank: u32) -> bool {
    let (word, bit) = (&mut bits[rank as usize / 64], 1 << (rank % 64));
    let is_new = *word & bit == 0;
    *word |= bit;
    is_new
}

impl<'m, S: Space<Key = u32>> Seen<'m, S> for Ranked<'m, S::Node> {
    fn window(&mut self) -> &mut Window<'m, S::Node> {
        &mut self.window
    }

    fn start(&mut self, space: &S, node: S::Node) -> Result<(), Halt> {
        insert(&mut self.bits, space.key(&node));
        self.window.nodes.push(node)
    }

    #[inline]
    fn admit(
        &mut self,
        space: &S,
        base: usize,
        edges: &mut Vec<Edge<u32, S::Step>>,
    ) -> Result<(), Halt> {
        let Self { window, bits, fresh } = self;
        let mut kept = 0;
        for at in 0..edges.len() {
            let edge = edges[at];
            edges[kept] = edge;
            kept += usize::from(insert(bits, edge.key));
        }
        edges.truncate(kept);
        // Reusing the front of the window keeps it in the cache.
        if window.stale - window.first > 2 * (window.end() - window.stale) {
            window.forget_stale();
        }
        let parents = window.get(base..window.end());
        fresh.clear();
        fresh.extend(edges.iter().map(|edge| space.follow(&parents[edge.parent as usize], edge)));
        window.nodes.extend(fresh.iter().copied())
    }
}
