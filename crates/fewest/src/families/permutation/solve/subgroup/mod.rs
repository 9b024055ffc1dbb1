//! What a subgroup of the moves gives: solutions in phases, and symmetry-reduced tables.
//!
//! Both see a position as the subgroup's cosets do: pieces that its moves exchange look alike.

mod colouring;
mod coset_search;
mod cosets;
mod feature;
mod keyed;
mod phase;
mod phase_search;
mod symmetry;
#[cfg(test)]
mod tests;
mod viewpoints;

pub(super) use coset_search::CosetSearch;
pub(super) use cosets::Cosets;
pub(super) use phase_search::PhaseSearch;
