//! Parallel breadth-first search with delayed duplicate detection, in memory or on disk.
//!
//! A layer is a sorted, delta-coded list of keys. Threads expand parts of it into sorted runs, and then
//! merge those by ranges of keys, leaving out the two layers before. A layer is a set, so neither it
//! nor the solution depends on the threads, the memory or the disk.

mod delta;
mod expansion;
mod file;
mod flat;
mod keys;
mod layers;
mod merge;
mod method;
mod probing;
mod run;
mod search;
mod sizes;
#[cfg(test)]
mod tests;

pub(crate) use flat::{Flat, Lookahead, Storable, add_each_successor};
pub(crate) use method::SortedLayers;
