//! Makes a position of tiles or of a permutation puzzle at an exact distance.

use super::attempt::{Attempt, Like, Random};
use super::level::{Level, Result, proved};
use crate::puzzle::permute::Position;
use crate::{Budget, Metric, Move, Puzzle};

/// No walk is longer, whatever the distance that is wanted.
const LONGEST_WALK: u32 = 10_000;

/// So many walks of this length, each solved, lead from one goal to another.
const DRIFTS: usize = 3;
const DRIFT: u32 = 6;

fn has_many_goals(puzzle: &Puzzle) -> bool {
    let is_partial = |position: &Position| position.definition().goals().concat().contains(&None);
    matches!(puzzle, Puzzle::Rotation(_))
        || matches!(puzzle, Puzzle::Permute(own) if is_partial(own))
}

impl Like {
    /// Walks at random and solves, again and again until the position is far enough. Then it follows
    /// the solution back to the distance that is wanted.
    pub fn scramble(&self, random: &mut Random, budget: &Budget) -> Result<Attempt> {
        let &Self { ref model, ref lengths, metric, .. } = self;
        let solve = |puzzle: &Puzzle| proved(puzzle, metric, budget);
        let (wanted, mut puzzle, mut stalls) = (self.wanted(random), model.clone(), 0);
        let mut moves: Vec<Move> = solve(&puzzle)?;
        // Where many positions are solved, each try sets out from one of its own.
        for _ in 0..if has_many_goals(model) { DRIFTS } else { 0 } {
            moves.drain(..).for_each(|played| _ = puzzle.play(&played));
            puzzle = walk(&puzzle, DRIFT, metric, random);
            solve(&puzzle)?.iter().for_each(|played| _ = puzzle.play(played));
        }
        for round in 0..wanted.min(20) + 4 {
            // A stretch is hardly longer than what is missing, so no search is harder than it must be.
            let missing =
                if round == 0 { wanted } else { wanted.saturating_sub(moves.len() as u32) };
            if missing == 0 {
                break;
            }
            let next = walk(&puzzle, missing.saturating_add(stalls), metric, random);
            let way_back = solve(&next)?;
            stalls = if way_back.len() > moves.len() { 0 } else { stalls + 1 };
            if round == 0 || way_back.len() >= moves.len() {
                (puzzle, moves) = (next, way_back);
            }
        }
        let (length, longest) = (wanted.min(moves.len() as u32), moves.len() as u32);
        moves[..moves.len() - length as usize].iter().for_each(|played| _ = puzzle.play(played));
        let identity = puzzle.mirror_key();
        let level = Some((Level { puzzle, length, states: None }, identity));
        Ok(Attempt { level: level.filter(|_| lengths.contains(&length)), longest })
    }
}

/// It takes no move back at once, since with as few choices as tiles have it would then get nowhere.
fn walk(start: &Puzzle, moves: u32, metric: Metric, random: &mut Random) -> Puzzle {
    let (mut before, mut puzzle) = (start.clone(), start.clone());
    let mut choices = start.legal_moves(metric);
    for _ in 0..moves.min(LONGEST_WALK) {
        let (first, count) = (random.below(choices.len()), choices.len());
        let after = |at: usize| {
            let mut next = puzzle.clone();
            next.play(&choices[at % count]).ok().map(|()| next)
        };
        let onward = (first..first + count).filter_map(after).find(|next| *next != before);
        let next = onward.unwrap_or(before);
        before = std::mem::replace(&mut puzzle, next);
        if puzzle.is_tiles() {
            choices = puzzle.legal_moves(metric);
        }
    }
    puzzle
}
