//! The way back from every state that breadth-first search has found, in a byte and a step each.

use super::store::Store;
use super::{Edge, Meter, Result};

/// The numbers of a batch's first parent and first child.
#[derive(Clone, Copy)]
struct Batch {
    parents: usize,
    children: usize,
}

pub(super) struct ParentLinks<'m, Link> {
    batches: Store<'m, Batch>,
    /// For each node after the first, its parent's position in its batch and the step from there.
    parents: Store<'m, u8>,
    links: Store<'m, Link>,
}

impl<'m, Link: Copy> ParentLinks<'m, Link> {
    pub fn new(meter: &'m Meter<'m>) -> Self {
        Self { batches: Store::new(meter), parents: Store::new(meter), links: Store::new(meter) }
    }

    pub fn len(&self) -> usize {
        self.links.len()
    }

    /// Records the new children of the batch that begins with the node numbered `parents`.
    #[inline]
    pub fn add_batch<K>(&mut self, parents: usize, edges: &[Edge<K, Link>]) -> Result {
        self.batches.push(Batch { parents, children: self.len() + 1 })?;
        self.parents.extend(edges.iter().map(|edge| edge.parent))?;
        self.links.extend(edges.iter().map(|edge| edge.link))
    }

    pub fn path_to(&self, mut number: usize) -> Vec<Link> {
        let mut links = Vec::with_capacity(64);
        while number > 0 {
            let batch = self.batches.partition_point(|batch| batch.children <= number) - 1;
            links.push(self.links[number - 1]);
            number = self.batches[batch].parents + usize::from(self.parents[number - 1]);
        }
        links.reverse();
        links
    }
}
