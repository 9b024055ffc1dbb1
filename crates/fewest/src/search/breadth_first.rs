//! Breadth-first search, a batch of nodes at a time.

use std::ops::Range;

use super::store::Store;
use super::{Finding, Halt, Meter, Method, Seen, Space};

/// Nodes expanded together: enough to overlap cache misses, few enough to stay in the cache.
const BATCH: usize = 256;

/// Nodes found between looks at the budget.
const SLICE: usize = 512;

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
}

impl<'m, S: Space, V: Seen<'m, S>> BreadthFirst<'m, S, V> {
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
        let edges = self.seen.expand(&self.space, base..self.next)?;
        let end = first_new + edges.len();
        u32::try_from(end).map_err(|_| Halt::Memory)?;
        self.parents.extend(edges.iter().map(|edge| base as u32 + edge.parent))?;
        self.steps.extend(edges.iter().map(|edge| edge.step))?;
        self.steps.meter().count_states(edges.len());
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
        if self.next == 0 && self.space.is_goal(&self.seen.window().get(0..1)[0]) {
            return Ok(Finding::Shortest(self.space.moves(Vec::new())));
        }
        let until = self.steps.len() + SLICE;
        for _ in 0..SLICE / 16 {
            let Some(new) = self.grow()? else { return Ok(Finding::Unsolvable) };
            let nodes = self.seen.window().get(new.clone());
            if let Some(goal) = nodes.iter().position(|node| self.space.is_goal(node)) {
                return Ok(Finding::Shortest(self.space.moves(self.path_to(new.start + goal))));
            } else if self.steps.len() >= until {
                break;
            }
        }
        Ok(Finding::Nothing)
    }

    fn lower_bound(&self) -> Option<u32> {
        Some(self.depth + u32::from(self.next > 0) + S::LAST_STEPS)
    }

    fn work(&self) -> u64 {
        self.steps.len() as u64 * S::NODE_WORK
    }
}
