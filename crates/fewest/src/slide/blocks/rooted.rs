//! The positions that can be reached from one, as a space for breadth-first search.

use std::marker::PhantomData;

use super::kernel::Kernel;
use crate::search::{Edge, Space};
use crate::slide::bits::Bits;

/// Which of a position's moves was made. Large boards need a wider type to count them.
pub(super) trait Ordinal: Copy + Default + TryFrom<usize> + PartialEq {}

impl Ordinal for u16 {}
impl Ordinal for u32 {}

/// The positions that can be reached from one.
pub(super) struct Rooted<'k, const K: usize, const C: usize, O> {
    kernel: &'k Kernel<K, C>,
    root: Bits<K>,
    ordinal: PhantomData<O>,
}

impl<'k, const K: usize, const C: usize, O> Rooted<'k, K, C, O> {
    pub fn new(kernel: &'k Kernel<K, C>, spots: &[usize]) -> Self {
        Self { kernel, root: kernel.key(spots), ordinal: PhantomData }
    }
}

impl<const K: usize, const C: usize, O: Ordinal> Space for Rooted<'_, K, C, O> {
    type Node = Bits<K>;
    type Key = Bits<K>;
    type Step = O;
    /// A path is every position on it, the first too.
    type Move = Bits<K>;

    const NODE_WORK: u64 = 100;

    fn start(&self) -> Bits<K> {
        self.root
    }

    fn batch_size(&self) -> usize {
        self.kernel.batch_size
    }

    #[inline]
    fn key(&self, node: &Bits<K>) -> Bits<K> {
        *node
    }

    #[inline]
    fn is_goal(&self, node: &Bits<K>) -> bool {
        self.kernel.is_goal(*node)
    }

    #[inline]
    fn expand(&self, nodes: &[Bits<K>], mut emit: impl FnMut(Edge<Bits<K>, O>)) {
        let mut mover = self.kernel.mover();
        for (parent, node) in (0..=u8::MAX).zip(nodes) {
            let mut ordinal = 0;
            mover.each_move(*node, |_, _, key| {
                emit(Edge { key, parent, step: O::try_from(ordinal).unwrap_or_default() });
                ordinal += 1;
            });
        }
    }

    #[inline]
    fn follow(&self, _: &Bits<K>, edge: &Edge<Bits<K>, O>) -> Bits<K> {
        edge.key
    }

    fn moves(&self, steps: Vec<O>) -> Vec<Bits<K>> {
        let mut path = vec![self.root];
        for (at, step) in steps.into_iter().enumerate() {
            self.expand(&[path[at]], |edge| path.extend((edge.step == step).then_some(edge.key)));
        }
        path
    }
}
