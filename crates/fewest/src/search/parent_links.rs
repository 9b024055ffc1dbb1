//! The way back from every state that breadth-first search has found, in a byte and a step each.

use super::store::Store;
use super::{Edge, Meter, Result};

/// Most searches have no more nodes than this.
const FIRST_ROOM: usize = 1000;

/// The numbers of a batch's first parent and first child.
#[derive(Clone, Copy)]
struct Batch {
    parents: usize,
    children: usize,
}

/// The position of a node's parent in its batch, and the step from there.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Origin<Link> {
    parent: u8,
    link: Link,
}

pub(super) struct ParentLinks<'m, Link: Copy> {
    batches: Store<'m, Batch>,
    /// For each node after the first.
    origins: Store<'m, Origin<Link>>,
}

impl<'m, Link: Copy> ParentLinks<'m, Link> {
    pub fn new(meter: &'m Meter<'m>) -> Result<Self> {
        Ok(Self { batches: Store::new(meter), origins: Store::with_room(meter, FIRST_ROOM)? })
    }

    pub fn len(&self) -> usize {
        self.origins.len()
    }

    /// Records the new children of the batch that begins with the node numbered `parents`.
    #[inline]
    pub fn add_batch<K>(&mut self, parents: usize, edges: &[Edge<K, Link>]) -> Result {
        self.batches.push(Batch { parents, children: self.len() + 1 })?;
        self.origins.extend(edges.iter().map(|&Edge { parent, link, .. }| Origin { parent, link }))
    }

    pub fn path_to(&self, mut number: usize) -> Vec<Link> {
        let mut links = Vec::with_capacity(64);
        for batch in self.batches.iter().rev() {
            if batch.children <= number {
                let Origin { parent, link } = self.origins[number - 1];
                links.push(link);
                number = batch.parents + usize::from(parent);
            }
        }
        links.reverse();
        links
    }
}
