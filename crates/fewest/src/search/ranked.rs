//! A closed set for reversible steps and keys that are small ranks: a bit for each.

use std::cell::Cell;
use std::ops::Range;

use super::closed_set::Window;
use super::expander::list_edges;
use super::store::Store;
use super::{Charge, ClosedSet, Edge, Expander, Meter, Result, prefer_huge_pages, prefetch};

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
        let bits = spare.unwrap_or_else(|| {
            let mut bits = vec![0; ample.max(words)];
            prefer_huge_pages(&mut bits);
            bits
        });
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

    /// All of a batch's bits are asked for before any is tested, so that their misses overlap. An edge
    /// is kept only by counting it, so nothing branches on a bit.
    #[inline]
    fn expand(&mut self, expander: &S, parents: Range<usize>) -> Result<&[Edge<u32, S::Link>]> {
        let Self { window, bits, ranks, edges, .. } = self;
        let (bits, mut kept) = (&mut bits[..], 0);
        list_edges(expander, window.get(parents.clone()), edges);
        edges.iter().for_each(|edge| prefetch(bits, edge.key as usize / 64));
        for at in 0..edges.len() {
            let edge = edges[at];
            edges[kept] = edge;
            kept += usize::from(insert(bits, edge.key));
        }
        ranks.meter().count_expansions(parents.len(), edges.len());
        let edges = &edges[..kept];
        // Bits that could not be listed could not be cleared, so then none are kept for reuse.
        let listed = ranks.extend(edges.iter().map(|edge| edge.key));
        listed.inspect_err(|_| self.is_worth_keeping = false)?;
        window.follow(expander, parents.start, edges)?;
        Ok(edges)
    }
}
