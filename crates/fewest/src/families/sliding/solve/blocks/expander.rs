//! Breadth-first move generation that leaves the last piece alone. Where a move is a whole journey, a
//! second move of that piece leads only where the first could have gone.

use std::marker::PhantomData;

use super::kernel::{Kernel, Made, NO_PLACE};
use crate::Metric;
use crate::search::bits::Bits;
use crate::search::{Edge, Expander, Ordinal};

#[derive(Clone, Copy)]
pub(super) struct Node<const K: usize> {
    key: Bits<K>,
    /// The place of the piece that need not move.
    resting: u32,
}

/// `O` can count the places too.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Link<O> {
    ordinal: O,
    arrival: O,
}

pub(super) struct JourneyExpander<'k, const K: usize, const C: usize, O> {
    kernel: &'k Kernel<K, C>,
    start: Bits<K>,
    ordinal: PhantomData<O>,
}

impl<'k, const K: usize, const C: usize, O> JourneyExpander<'k, K, C, O> {
    pub fn new(kernel: &'k Kernel<K, C>, places: &[usize]) -> Self {
        Self { kernel, start: kernel.key(places), ordinal: PhantomData }
    }
}

impl<const K: usize, const C: usize, O: Ordinal> Expander for JourneyExpander<'_, K, C, O> {
    type Node = Node<K>;
    type Key = Bits<K>;
    type Link = Link<O>;
    /// The state that it leads to.
    type Step = Bits<K>;

    const NODE_WORK: u64 = 100;

    fn start(&self) -> Node<K> {
        Node { key: self.start, resting: NO_PLACE }
    }

    fn batch_size(&self) -> usize {
        self.kernel.batch_size
    }

    #[inline]
    fn key(&self, node: &Node<K>) -> Bits<K> {
        node.key
    }

    #[inline]
    fn is_goal(&self, node: &Node<K>) -> bool {
        self.kernel.is_goal(node.key)
    }

    #[inline]
    fn expand(&self, nodes: &[Node<K>], mut emit: impl FnMut(Edge<Bits<K>, Link<O>>)) {
        let mut mover = self.kernel.mover(self.kernel.metric);
        let narrow = |number: usize| O::try_from(number).unwrap_or_default();
        for (parent, node) in (0..=u8::MAX).zip(nodes) {
            let mut ordinal = 0;
            mover.each_move_but(node.key, node.resting, |Made { key, arrival, .. }| {
                let link = Link { ordinal: narrow(ordinal), arrival: narrow(arrival as usize) };
                emit(Edge { key, parent, link });
                ordinal += 1;
            });
        }
    }

    #[inline]
    fn follow(&self, _: &Node<K>, edge: &Edge<Bits<K>, Link<O>>) -> Node<K> {
        let may_rest = self.kernel.metric == Metric::Moves;
        Node { key: edge.key, resting: if may_rest { edge.link.arrival.into() } else { NO_PLACE } }
    }

    fn steps(&self, links: Vec<Link<O>>) -> Vec<Bits<K>> {
        let keys = self.nodes_along(links).into_iter().map(|node| node.key);
        keys.skip(1).collect()
    }
}
