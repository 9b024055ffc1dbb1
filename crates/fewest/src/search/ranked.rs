//! A closed set for reversible steps and keys that are small ranks: a bit for each.

use std::cell::Cell;
use std::ops::Range;

use super::closed_set::Window;
use super::store::Store;
use super::{Charge, ClosedSet, Edge, Expander, Meter, Result};

/// Between searches all threads together keep this many bytes, or a 32nd of the budget if more.
const SPARE_BYTES: usize = 16 << 20;

thread_local! {
    /// All zeros between searches. A search touches few of its bits, so clearing those is far
    /// quicker than getting new ones.
    static SPARE: Cell<Vec<u64>> = const { Cell::new(Vec::new()) };
}

pub(crate) struct Ranked<'m, S: Expander> {
    window: Window<'m, S::Node>,
    bits: Vec<u64>,
    /// The ranks whose bits are set, in order of arrival.
    ranks: Store<'m, u32>,
    _bits_charge: Charge<'m>,
    is_worth_keeping: bool,
    edges: Vec<Edge<u32, S::Link>>,
}

impl<'m, S: Expander> Ranked<'m, S> {
    /// `ranks` must be small enough to allocate without care: 2²⁷ at most.
    pub fn new(meter: &'m Meter<'m>, ranks: u32) -> Result<Self> {
        let words = ranks.div_ceil(64) as usize;
        let kept_words = SPARE_BYTES.max(meter.spare_memory() / 32) / 8 / meter.threads();
        let _bits_charge = meter.charge(8 * words)?;
        let spare = Some(SPARE.take()).filter(|spare| spare.len() >= words);
        let ample = (4 * words).next_power_of_two().min(kept_words).min(1 << 20);
        let bits = spare.unwrap_or_else(|| vec![0; ample.max(words)]);
        let is_worth_keeping = bits.len() <= kept_words;
        let (window, ranks) = (Window::new(meter), Store::new(meter));
        Ok(Self { window, bits, ranks, _bits_charge, is_worth_keeping, edges: Vec::new() })
    }
}

impl<S: Expander> Drop for Ranked<'_, S> {
    fn drop(&mut self) {
        if self.is_worth_keeping {
            self.ranks.iter().for_each(|&rank| self.bits[rank as usize / 64] = 0);
            SPARE.set(std::mem::take(&mut self.bits));
        }
    }
}

#[cold]
fn lengthen<L: Copy + Default>(edges: &mut Vec<Edge<u32, L>>) {
    edges.resize(2 * edges.len() + 256, Edge { key: 0, parent: 0, link: L::default() });
}

#[inline]
fn insert(bits: &mut [u64], rank: u32) -> bool {
    let (word, bit) = (&mut bits[rank as usize / 64], 1 << (rank % 64));
    let is_new = *word & bit == 0;
    *word |= bit;
    is_new
}

impl<'m, S: Expander<Key = u32>> ClosedSet<'m, S> for Ranked<'m, S> {
    fn window(&self) -> &Window<'m, S::Node> {
        &self.window
    }

    fn begin_layer(&mut self, first: usize) {
        self.window.begin_layer(first);
        // Reusing the front of the window keeps it in the cache.
        if 6 * self.window.stale() > 5 * self.window.nodes.len() {
            self.window.forget_stale();
        }
    }

    fn start(&mut self, expander: &S) -> Result {
        let node = expander.start();
        self.ranks.push(expander.key(&node))?;
        insert(&mut self.bits, expander.key(&node));
        self.window.nodes.push(node)
    }

    /// Every edge is written down, and kept only by counting it, so nothing branches on a bit.
    #[inline]
    fn expand(&mut self, expander: &S, parents: Range<usize>) -> Result<&[Edge<u32, S::Link>]> {
        let Self { window, bits, ranks, edges, .. } = self;
        let (bits, mut kept, mut generated) = (&mut bits[..], 0, 0);
        expander.expand(window.get(parents.clone()), |edge| {
            if kept >= edges.len() {
                lengthen(edges);
            }
            (edges[kept], generated) = (edge, generated + 1);
            kept += usize::from(insert(bits, edge.key));
        });
        ranks.meter().count_expansions(parents.len(), generated);
        let edges = &edges[..kept];
        // Bits that could not be listed could not be cleared, so then none are kept for reuse.
        let listed = ranks.extend(edges.iter().map(|edge| edge.key));
        listed.inspect_err(|_| self.is_worth_keeping = false)?;

        let base = parents.start - window.first;
        let children = window.nodes.extend_from_own(edges.len(), |nodes, at| {
            expander.follow(&nodes[base + usize::from(edges[at].parent)], &edges[at])
        });
        children.map(|()| edges)
    }
}
