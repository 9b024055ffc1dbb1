//! Makes a position of a permutation puzzle at an exact distance.

use xxhash_rust::xxh3::xxh3_128;

use super::attempt::{Attempt, Like, Random};
use super::level::{Level, Result, proved};
use crate::{Budget, Move, Puzzle};

/// No walk is longer, whatever the distance that is wanted.
const LONGEST_WALK: u32 = 10_000;

impl Like {
    /// Walks at random and solves, again and again until the position is far enough. Then it follows
    /// the solution back to the distance that is wanted.
    pub fn scramble(&self, random: &mut Random, budget: &Budget) -> Result<Attempt> {
        let &Self { ref model, ref lengths, metric } = self;
        let solve = |puzzle: &Puzzle| proved(puzzle, metric, budget);
        let turns = model.legal_moves(metric);
        // With no upper end, nearly every draw would be beyond what can be solved.
        let wanted =
            if *lengths.end() == u32::MAX { *lengths.start() } else { random.within(lengths) };
        let (mut puzzle, mut longest) = (model.clone(), 0);
        let mut moves: Vec<Move> = solve(&puzzle)?;
        for round in 0..wanted.min(20) + 4 {
            // Each stretch is no longer than what is missing, so no search is harder than it must be.
            let missing =
                if round == 0 { wanted } else { wanted.saturating_sub(moves.len() as u32) };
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
        let spelled = puzzle.as_permutation().map(|position| position.to_string());
        let identity = xxh3_128(spelled.unwrap_or_default().as_bytes());
        let level = Some((Level { puzzle, length, states: None }, identity));
        Ok(Attempt { level: level.filter(|_| lengths.contains(&length)), longest })
    }
}
