//! The states that breadth-first search has met lately.
//!
//! Steps are reversible, so a step from one layer lands in the layer before, the same or the
//! next. Older nodes can be forgotten.

use std::ops::Range;

use super::index::Index;
use super::space::EdgeOf;
use super::store::Store;
use super::{Halt, Key, Meter, Space};

/// Nodes numbered in order of arrival, of which the oldest may be gone.
pub(crate) struct Window<'m, N> {
    pub(super) nodes: Store<'m, N>,
    pub(super) first: usize,
    /// Nodes numbered below this can never be met again.
    pub stale: usize,
}

impl<'m, N: Copy> Window<'m, N> {
    pub(super) fn new(meter: &'m Meter<'m>) -> Self {
        Self { nodes: Store::new(meter), first: 0, stale: 0 }
    }

    /// The number that the next node will get.
    pub fn end(&self) -> usize {
        self.first + self.nodes.len()
    }

    pub fn get(&self, numbers: Range<usize>) -> &[N] {
        &self.nodes[numbers.start - self.first..numbers.end - self.first]
    }

    pub(super) fn forget_stale(&mut self) {
        self.nodes.remove(..self.stale - self.first);
        self.first = self.stale;
    }
}

pub(crate) trait Seen<'m, S: Space> {
    fn window(&mut self) -> &mut Window<'m, S::Node>;

    /// Adds the first node.
    fn start(&mut self, space: &S, node: S::Node) -> Result<(), Halt>;

    /// Expands the nodes with these numbers, appends what is new to the window, and gives the
    /// edge that led to each.
    fn expand(&mut self, space: &S, parents: Range<usize>) -> Result<&[EdgeOf<S>], Halt>;
}

/// For any space.
pub(crate) struct Hashed<'m, S: Space> {
    window: Window<'m, S::Node>,
    index: Index<'m>,
    edges: Vec<EdgeOf<S>>,
}

impl<'m, S: Space> Hashed<'m, S> {
    pub fn new(meter: &'m Meter<'m>) -> Self {
        Self { window: Window::new(meter), index: Index::new(meter), edges: Vec::new() }
    }
}

impl<'m, S: Space> Seen<'m, S> for Hashed<'m, S> {
    fn window(&mut self) -> &mut Window<'m, S::Node> {
        &mut self.window
    }

    fn start(&mut self, space: &S, node: S::Node) -> Result<(), Halt> {
        self.window.nodes.push(node)?;
        self.index.rebuild(&self.window.nodes, 0, |node| space.key(node).hash())
    }

    fn expand(&mut self, space: &S, parents: Range<usize>) -> Result<&[EdgeOf<S>], Halt> {
        let Self { window, index, edges } = self;
        edges.clear();
        space.expand(window.get(parents.clone()), |edge| edges.push(edge));
        if !index.can_hold(window.nodes.len() + edges.len()) {
            window.forget_stale();
            index.rebuild(&window.nodes, edges.len(), |node| space.key(node).hash())?;
        }
        index.warm(edges.iter().map(|edge| edge.key.hash()));
        let (nodes, base) = (&mut window.nodes, parents.start - window.first);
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
        Ok(&edges[..kept])
    }
}
