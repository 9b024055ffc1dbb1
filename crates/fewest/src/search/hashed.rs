//! A closed set for any keys: a state registry over the window.

use std::ops::Range;

use super::closed_set::Window;
use super::expander::{EdgeOf, list_edges};
use super::{ClosedSet, Expander, Key, Meter, Registry, Result, Store};

pub(crate) struct Hashed<'m, S: Expander> {
    window: Window<'m, S::Node>,
    registry: Registry<Store<'m, u32>>,
    may_forget: bool,
    edges: Vec<EdgeOf<S>>,
    hashes: Vec<u64>,
}

impl<'m, S: Expander> Hashed<'m, S> {
    pub fn new(meter: &'m Meter<'m>, may_forget: bool) -> Self {
        let (window, registry) = (Window::new(meter), Registry::new(meter));
        Self { window, registry, may_forget, edges: Vec::new(), hashes: Vec::new() }
    }

    pub(super) fn into_parts(self) -> (Vec<S::Node>, Registry<Vec<u32>>) {
        (self.window.nodes.into_vec(), self.registry.into_plain())
    }

    /// The first of `nodes` that is here, with its number here.
    pub(super) fn find_any(&self, expander: &S, nodes: &[S::Node]) -> Option<(usize, usize)> {
        self.registry.warm(nodes.iter().map(|node| expander.key(node).hash()));
        nodes.iter().map(|node| expander.key(node)).enumerate().find_map(|(at, key)| {
            let matches = |known: usize| expander.key(&self.window.nodes[known]) == key;
            Some((at, self.window.first + self.registry.find(key.hash(), matches)?))
        })
    }
}

impl<'m, S: Expander> ClosedSet<'m, S> for Hashed<'m, S> {
    fn window(&self) -> &Window<'m, S::Node> {
        &self.window
    }

    fn start(&mut self, expander: &S) -> Result {
        self.window.nodes.push(expander.start())?;
        self.registry.rebuild(1, 0, |_| expander.key(&self.window.nodes[0]).hash())
    }

    fn begin_layer(&mut self, first: usize) {
        if self.may_forget {
            self.window.begin_layer(first);
        }
    }

    fn expand(&mut self, expander: &S, parents: Range<usize>) -> Result<&[EdgeOf<S>]> {
        let Self { window, registry, edges, hashes, .. } = self;
        list_edges(expander, window.get(parents.clone()), edges);
        window.nodes.meter().count_expansions(parents.len(), edges.len());
        if !registry.can_hold(window.nodes.len() + edges.len()) {
            window.forget_stale();
            let hash = |known: usize| expander.key(&window.nodes[known]).hash();
            registry.rebuild(window.nodes.len(), edges.len(), hash)?;
        }
        hashes.clear();
        hashes.extend(edges.iter().map(|edge| edge.key.hash()));
        registry.warm(hashes.iter().copied());
        let (nodes, base, mut kept) = (&mut window.nodes, parents.start - window.first, 0);
        for (at, &hash) in hashes.iter().enumerate() {
            let edge = edges[at];
            let matches = |known: usize| expander.key(&nodes[known]) == edge.key;
            if registry.find_or_insert(hash, nodes.len(), matches).is_none() {
                nodes.push(expander.follow(&nodes[base + usize::from(edge.parent)], &edge))?;
                edges[kept] = edge;
                kept += 1;
            }
        }
        Ok(&edges[..kept])
    }
}
