//! Breadth-first search, a batch of nodes at a time.

use std::ops::Range;

use super::store::Store;
use super::{Edge, Finding, Halt, Meter, Method, Seen, Space};

/// Nodes expanded together: enough to overlap cache misses, few enough to stay in the cache.
const BATCH: usize = 256;

/// Edges followed between looks at the budget.
const SLICE: u64 = 2048;

pub(crate) struct BreadthFirst<'m, S: Space, V> {
    space: S,
    seen: V,
    /// For each node after the first, its parent's number and the step from there.
    parents: Store<'m, u32>,
    steps: Store<'m, S::Step>,
    /// The numbers of the nodes at `depth`, and the first of them that is not yet expanded.
    layer: Range<usize>,
    next: usize,
    depth: u32,
    edges: Vec<Edge<S::Key, S::Step>>,
    edge_count: u64,
}

impl<'m, S: Space, V: Seen<'m, S>> BreadthFirst<'m, S, V> {
    /// A search from `start`, which is not a goal.
    pub fn new(meter: &'m Meter<'m>, space: S, mut seen: V, start: S::Node) -> Result<Self, Halt> {
        seen.start(&space, start)?;
        Ok(Self {
            space,
            seen,
            parents: Store::new(meter),
            steps: Store::new(meter),
            layer: 0..1,
            next: 0,
            depth: 0,
            edges: Vec::new(),
            edge_count: 0,
        })
    }

    /// Expands a batch and gives the numbers of the new nodes, or `None` if no node is left.
    #[inline]
    fn grow(&mut self) -> Result<Option<Range<usize>>, Halt> {
        let window = self.seen.window();
        let first_new = window.end();
        if self.next == self.layer.end {
            if self.next == first_new {
                return Ok(None);
            }
            window.stale = self.layer.start;
            self.layer = self.next..first_new;
            self.depth += 1;
        }
        let base = self.next;
        self.next = self.layer.end.min(base + BATCH);
        self.space.expand(window.get(base..self.next), &mut self.edges);
        self.edge_count += self.edges.len() as u64 + 1;
        self.seen.admit(&self.space, base, &mut self.edges)?;
        let end = first_new + self.edges.len();
        u32::try_from(end).map_err(|_| Halt::Memory)?;
        self.parents.extend(self.edges.iter().map(|edge| base as u32 + edge.parent))?;
        self.steps.extend(self.edges.iter().map(|edge| edge.step))?;
        self.steps.meter().count_states(self.edges.len());
        Ok(Some(first_new..end))
    }

    fn path_to(&self, mut number: usize) -> Vec<S::Step> {
        let mut path = Vec::with_capacity(self.depth as usize + 2);
        while number > 0 {
            path.push(self.steps[number - 1]);
            number = self.parents[number - 1] as usize;
        }
        path.reverse();
        path
    }
}

impl<'m, S: Space, V: Seen<'m, S>> Method<S::Move> for BreadthFirst<'m, S, V> {
    fn advance(&mut self, _: Option<u32>) -> Result<Finding<S::Move>, Halt> {
        let until = self.edge_count + SLICE;
        while self.edge_count < until {
            let Some(new) = self.grow()? else { return Ok(Finding::Unsolvable) };
            let nodes = self.seen.window().get(new.clone());
            if let Some(goal) = nodes.iter().position(|node| self.space.is_goal(node)) {
                return Ok(Finding::Shortest(self.space.moves(self.path_to(new.start + goal))));
            }
        }
        Ok(Finding::Nothing)
    }

    fn lower_bound(&self) -> Option<u32> {
        Some(self.depth + 1)
    }

    fn work(&self) -> u64 {
        self.edge_count * S::EDGE_WORK
    }
}
