//! Breadth-first search, a batch of nodes at a time.
//!
//! Only the last three layers are kept as nodes. Older states leave just a trail, from which
//! the path is replayed.

use std::ops::Range;

use super::trail::Trail;
use super::{Finding, Halt, Meter, Method, Seen, Space};

/// Nodes found, and batches expanded, between looks at the budget.
const SLICE: usize = 512;
const SLICE_BATCHES: usize = 32;

pub(crate) struct BreadthFirst<'m, S: Space, V> {
    space: S,
    seen: V,
    trail: Trail<'m, S::Step>,
    /// The numbers of the nodes at `depth`, and the first of them that is not yet expanded.
    layer: Range<usize>,
    next: usize,
    depth: u32,
}

impl<'m, S: Space, V: Seen<'m, S>> BreadthFirst<'m, S, V> {
    pub fn new(meter: &'m Meter<'m>, space: S, mut seen: V) -> Result<Self, Halt> {
        seen.start(&space)?;
        Ok(Self { space, seen, trail: Trail::new(meter), layer: 0..1, next: 0, depth: 0 })
    }

    pub(super) fn space(&self) -> &S {
        &self.space
    }

    pub(super) fn seen(&self) -> &V {
        &self.seen
    }

    /// The size of the newest layer, if it is complete and its expansion has not begun.
    pub(super) fn finished_layer(&self) -> Option<usize> {
        (self.next == 0 || self.next == self.layer.end)
            .then(|| self.seen.window().end() - self.next)
    }

    /// The depth up to which every node has been found.
    pub(super) fn depth_searched(&self) -> u32 {
        self.depth + u32::from(self.next == self.layer.end)
    }

    /// Expands a batch and gives the numbers of the new nodes, or `None` if no node is left.
    #[inline]
    pub(super) fn grow(&mut self) -> Result<Option<Range<usize>>, Halt> {
        let first_new = self.seen.window().end();
        if self.next == self.layer.end {
            if self.next == first_new {
                return Ok(None);
            }
            self.layer = self.next..first_new;
            self.depth += 1;
            self.seen.begin_layer(self.next);
        }
        let batch = self.next..self.layer.end.min(self.next + self.space.batch_size());
        let edges = self.seen.expand(&self.space, batch.clone())?;
        let end = first_new + edges.len();
        self.trail.add_batch(batch.start, edges)?;
        self.next = batch.end;
        Ok(Some(first_new..end))
    }

    pub(super) fn path_to(&self, number: usize) -> Vec<S::Move> {
        self.space.moves(self.trail.steps_to(number))
    }
}

impl<'m, S: Space, V: Seen<'m, S>> Method<S::Move> for BreadthFirst<'m, S, V> {
    fn advance(&mut self, _: Option<u32>) -> Result<Finding<S::Move>, Halt> {
        if self.next == 0 && self.space.is_goal(&self.space.start()) {
            return Ok(Finding::Shortest(self.path_to(0)));
        }
        let until = self.trail.len() + SLICE;
        for _ in 0..SLICE_BATCHES {
            let Some(new) = self.grow()? else { return Ok(Finding::Unsolvable) };
            let nodes = self.seen.window().get(new.clone());
            if let Some(goal) = nodes.iter().position(|node| self.space.is_goal(node)) {
                return Ok(Finding::Shortest(self.path_to(new.start + goal)));
            } else if self.trail.len() >= until {
                break;
            }
        }
        Ok(Finding::Nothing)
    }

    fn lower_bound(&self) -> Option<u32> {
        Some(self.depth + u32::from(self.next > 0) + S::LAST_STEPS)
    }

    fn work(&self) -> u64 {
        self.trail.len() as u64 * S::NODE_WORK
    }
}
