//! The states met lately, for any space: a hash index over the window.

use std::ops::Range;

use super::index::Index;
use super::seen::Window;
use super::space::EdgeOf;
use super::{Halt, Key, Meter, Seen, Space};

pub(crate) struct Hashed<'m, S: Space> {
    window: Window<'m, S::Node>,
    index: Index<'m>,
    edges: Vec<EdgeOf<S>>,
    hashes: Vec<u64>,
}

impl<'m, S: Space> Hashed<'m, S> {
    pub fn new(meter: &'m Meter<'m>) -> Self {
        Self {
            window: Window::new(meter),
            index: Index::new(meter),
            edges: Vec::new(),
            hashes: Vec::new(),
        }
    }

    /// The first of `nodes` that is here, with its number here.
    pub(super) fn find_any(&self, space: &S, nodes: &[S::Node]) -> Option<(usize, usize)> {
        self.index.warm(nodes.iter().map(|node| space.key(node).hash()));
        nodes.iter().map(|node| space.key(node)).enumerate().find_map(|(at, key)| {
            let known =
                self.index.find(key.hash(), |known| space.key(&self.window.nodes[known]) == key)?;
            Some((at, self.window.first + known))
        })
    }
}

impl<'m, S: Space> Seen<'m, S> for Hashed<'m, S> {
    fn window(&self) -> &Window<'m, S::Node> {
        &self.window
    }

    fn start(&mut self, space: &S) -> Result<(), Halt> {
        self.window.nodes.push(space.start())?;
        self.index.rebuild(&self.window.nodes, 0, |node| space.key(node).hash())
    }

    fn begin_layer(&mut self, first: usize) {
        self.window.begin_layer(first);
    }

    fn expand(&mut self, space: &S, parents: Range<usize>) -> Result<&[EdgeOf<S>], Halt> {
        let Self { window, index, edges, hashes } = self;
        edges.clear();
        space.expand(window.get(parents.clone()), |edge| edges.push(edge));
        if !index.can_hold(window.nodes.len() + edges.len()) {
            window.forget_stale();
            index.rebuild(&window.nodes, edges.len(), |node| space.key(node).hash())?;
        }
        hashes.clear();
        hashes.extend(edges.iter().map(|edge| edge.key.hash()));
        index.warm(hashes.iter().copied());
        let (nodes, base, mut kept) = (&mut window.nodes, parents.start - window.first, 0);
        for (at, &hash) in hashes.iter().enumerate() {
            let edge = edges[at];
            let matches = |known: usize| space.key(&nodes[known]) == edge.key;
            if index.find_or_insert(hash, nodes.len(), matches).is_none() {
                nodes.push(space.follow(&nodes[base + usize::from(edge.parent)], &edge))?;
                edges[kept] = edge;
                kept += 1;
            }
        }
        Ok(&edges[..kept])
    }
}
