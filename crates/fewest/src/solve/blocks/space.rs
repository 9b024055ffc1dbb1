//! Blocks as a state space.

use std::marker::PhantomData;

use super::heuristic::Bound;
use super::kernel::Kernel;
use super::layout::Layout;
use crate::search::{Ordinal, Space};
use crate::solve::bits::Bits;

#[derive(Clone)]
pub(super) struct Blocks<'a, const K: usize, const C: usize, O> {
    layout: &'a Layout,
    kernel: &'a Kernel<K, C>,
    bound: &'a Bound,
    ordinal: PhantomData<O>,
}

impl<'a, const K: usize, const C: usize, O> Blocks<'a, K, C, O> {
    pub fn new(layout: &'a Layout, kernel: &'a Kernel<K, C>, bound: &'a Bound) -> Self {
        Self { layout, kernel, bound, ordinal: PhantomData }
    }
}

impl<const K: usize, const C: usize, O: Ordinal> Space for Blocks<'_, K, C, O> {
    type State = Bits<K>;
    /// The state that it leads to.
    type Step = Bits<K>;
    type Ordinal = O;

    fn start(&self) -> Bits<K> {
        self.kernel.key(&self.layout.start)
    }

    #[inline]
    fn is_goal(&self, key: &Bits<K>) -> bool {
        self.kernel.is_goal(*key)
    }

    fn steps(&self, key: &Bits<K>, steps: &mut Vec<Bits<K>>) {
        self.successors(&[*key], |_, _, next| steps.push(next));
    }

    fn after(&self, _: &Bits<K>, step: Bits<K>) -> Bits<K> {
        step
    }

    fn heuristic(&self, key: &Bits<K>) -> Option<u32> {
        self.bound.of(|add| self.kernel.coding.unpack(key, add))
    }

    fn only_goal(&self) -> Option<Bits<K>> {
        let places: Option<Vec<usize>> =
            self.layout.classes.iter().map(|class| class.goal).collect();
        places.map(|places| self.kernel.key(&places))
    }

    fn batch_size(&self) -> usize {
        self.kernel.batch_size
    }

    #[inline]
    fn successors(&self, keys: &[Bits<K>], mut emit: impl FnMut(u8, usize, Bits<K>)) {
        let mut mover = self.kernel.mover(self.kernel.metric);
        for (parent, key) in (0..=u8::MAX).zip(keys) {
            let mut ordinal = 0;
            mover.each_move(*key, |_, _, next| {
                emit(parent, ordinal, next);
                ordinal += 1;
            });
        }
    }

    fn steps_along(&self, path: &[Bits<K>]) -> Vec<Bits<K>> {
        path[1..].to_vec()
    }
}
