//! Makes a position of a permutation puzzle at an exact distance.

use std::ops::RangeInclusive;

use xxhash_rust::xxh3::xxh3_128;

use super::attempt::{Attempt, Random};
use super::{Level, LevelError};
use crate::{Budget, Metric, Move, Outcome, Puzzle};

/// No walk is longer, whatever the distance that is wanted.
const LONGEST_WALK: u32 = 10_000;

/// Walks at random and solves, again and again until the position is far enough. Then it follows
/// the solution back to the distance that is wanted.
pub(super) fn scramble(
    model: &Puzzle,
    lengths: &RangeInclusive<u32>,
    metric: Metric,
    random: &mut Random,
    budget: &Budget,
) -> Result<Attempt, LevelError> {
    let solve = |puzzle: &Puzzle| match puzzle.solve(metric, budget) {
        Outcome::Solved(moves) => Ok(moves),
        Outcome::Unsolvable => {
            Err(LevelError::Refused("the position to start from cannot reach the goal".into()))
        }
        _ => Err(LevelError::OverBudget),
    };
    let turns = model.legal_moves(metric);
    // With no upper end, nearly every draw would be beyond what can be solved.
    let wanted = if *lengths.end() == u32::MAX { *lengths.start() } else { random.within(lengths) };
    let (mut puzzle, mut longest) = (model.clone(), 0);
    let mut moves: Vec<Move> = solve(&puzzle)?;
    for round in 0..wanted.min(20) + 4 {
        // Each stretch is no longer than what is missing, so no search is harder than it must be.
        let missing = if round == 0 { wanted } else { wanted.saturating_sub(moves.len() as u32) };
        if missing == 0 {
            break;
        }
        for _ in 0..missing.min(LONGEST_WALK) {
            let _ = puzzle.play(&turns[random.below(turns.len())]);
        }
        moves = solve(&puzzle)?;
        longest = longest.max(moves.len() as u32);
    }
    let length = wanted.min(moves.len() as u32);
    moves[..moves.len() - length as usize].iter().for_each(|played| _ = puzzle.play(played));
    let identity = xxh3_128(
        puzzle.as_permutation().map(|position| position.to_string()).unwrap_or_default().as_bytes(),
    );
    Ok(Attempt {
        level: lengths
            .contains(&length)
            .then_some((Level { puzzle, length, states: None }, identity)),
        longest,
    })
}
