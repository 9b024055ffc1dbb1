//! The positions that a level of tiles or of a permutation puzzle gives away.
//!
//! Whoever has learned to solve a level has also solved each position on its shortest solutions.
//! So none of those may be in a set that is held out to test on.

use std::collections::HashSet;

use super::attempt::Like;
use super::level::{LevelError, Result};
use crate::{Budget, Metric, Outcome, Puzzle};

impl Like {
    /// The keys of all positions on the level's shortest solutions, if levels made here could be
    /// among them.
    pub fn keys_on_the_way(&self, level: &Puzzle, budget: &Budget) -> Result<HashSet<u128>> {
        match (&self.model, level) {
            (Puzzle::Slide(model), Puzzle::Slide(board))
                if self.model.is_tiles()
                    && level.is_tiles()
                    && model.pieces().len() == board.pieces().len() =>
            {
                by_solving_each_neighbour(level, self.metric, budget)
            }
            (Puzzle::Slide(_), _) | (_, Puzzle::Slide(_)) => Ok(HashSet::new()),
            (Puzzle::Permute(model), Puzzle::Permute(position))
                if model.pieces().len() != position.pieces().len() =>
            {
                Ok(HashSet::new())
            }
            _ => by_listing_all_solutions(level, self.metric, budget),
        }
    }
}

fn by_listing_all_solutions(
    level: &Puzzle,
    metric: Metric,
    budget: &Budget,
) -> Result<HashSet<u128>> {
    let solutions = match level.solve_all(metric, budget) {
        Some(Outcome::Solved(solutions)) => solutions,
        Some(Outcome::Limit { .. }) => return Err(LevelError::OverBudget),
        _ => Vec::new(),
    };
    let mut keys = HashSet::new();
    for solution in solutions {
        let mut position = level.clone();
        let mut play = |played| position.play(played).ok().map(|()| position.mirror_key());
        keys.extend(solution.iter().filter_map(&mut play));
    }
    Ok(keys)
}

fn by_solving_each_neighbour(
    level: &Puzzle,
    metric: Metric,
    budget: &Budget,
) -> Result<HashSet<u128>> {
    let distance = |position: &Puzzle| match position.solve(metric, budget) {
        Outcome::Solved(moves) => Ok(Some(moves.len())),
        Outcome::Unsolvable => Ok(None),
        Outcome::Limit { .. } => Err(LevelError::OverBudget),
    };
    let (mut keys, mut seen) = (HashSet::new(), HashSet::from([level.clone()]));
    let mut layer = vec![level.clone()];
    for wanted in (0..distance(level)?.unwrap_or(0)).rev() {
        let mut nearer = Vec::new();
        for position in &layer {
            for played in position.legal_moves(metric) {
                let mut next = position.clone();
                // A position that was seen is no nearer than those of this layer, or is listed.
                let is_new = next.play(&played).is_ok() && seen.insert(next.clone());
                if is_new && distance(&next)? == Some(wanted) {
                    keys.insert(next.mirror_key());
                    nearer.push(next);
                }
            }
        }
        layer = nearer;
    }
    Ok(keys)
}
