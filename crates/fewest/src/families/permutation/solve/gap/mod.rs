//! A bound from adjacency, of which Helmert's gap heuristic for pancakes is one case.
//!
//! Take any pairs of cells. A gap is such a pair whose pieces lie in no such pair in the goal. If no
//! turn makes more than `k` of the pairs out of other cells, it closes at most `k` gaps. So every
//! choice of pairs gives a bound, and a good one is many pairs that the turns nearly keep.

mod adjacency;
mod gaps;
mod pair_set;
mod search;
#[cfg(test)]
mod tests;

pub(super) use gaps::Gaps;
pub(super) use search::GapSearch;
