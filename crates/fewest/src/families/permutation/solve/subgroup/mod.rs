//! What a subgroup of the moves gives: solutions in phases, and symmetry-reduced tables.
//!
//! Both see a position as the subgroup's cosets do: pieces that its moves exchange look alike.

mod colouring;
mod coset_search;
mod cosets;
mod feature;
mod frontier;
mod keyed;
mod narrowing;
mod pairing;
mod phase;
mod phase_search;
mod phase_tables;
mod rounds;
mod subset;
mod symmetry;
#[cfg(test)]
mod tests;
mod viewpoints;

pub(super) use coset_search::CosetSearch;
pub(super) use cosets::Cosets;
pub(super) use phase_search::PhaseSearch;
