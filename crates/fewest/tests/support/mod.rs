//! Plain reference solvers and random puzzles, for the tests and the benchmarks.
//! Nothing here uses the library.
#![allow(dead_code, reason = "each user of this module needs a different part")]

pub mod blocks;
pub mod cube;
pub mod kinds;
pub mod lanes;
pub mod permute;
pub mod rotation;
pub mod sokoban;
pub mod tiles;

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

pub fn random(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// Textbook breadth-first search. Gives each state's distance from the nearest start, and stops
/// at the first for which `is_end` holds, which it also gives.
pub fn explore<S: Clone + Eq + Hash>(
    starts: Vec<S>,
    successors: impl Fn(&S) -> Vec<S>,
    is_end: impl Fn(&S) -> bool,
) -> (HashMap<S, usize>, Option<usize>) {
    let mut distances: HashMap<S, usize> = starts.iter().map(|start| (start.clone(), 0)).collect();
    let mut queue = VecDeque::from(starts);
    while let Some(state) = queue.pop_front() {
        let distance = distances[&state];
        if is_end(&state) {
            return (distances, Some(distance));
        }
        for next in successors(&state) {
            distances.entry(next).or_insert_with_key(|next| {
                queue.push_back(next.clone());
                distance + 1
            });
        }
    }
    (distances, None)
}
