//! Makes a blocks level by dealing a puzzle's pieces afresh round its goal. Other sets of pieces
//! are found by threshold accepting on the greatest distance in a state space.

use super::attempt::{Attempt, Like, Random};
use super::level::{Level, Result};
use super::state_space::StateSpace;
use crate::puzzle::slide::Board;
use crate::search::Meter;
use crate::{Budget, Puzzle};

/// Deals to try for one in which all pieces fit, and positions to try for one in which all matter.
const DEALS: usize = 100;
const POSITIONS: usize = 10;

/// One try in so many keeps the model's own pieces.
const UNCHANGED: usize = 16;

/// A climb gives up after this many changes bring no gain.
const STALL: usize = 60;

/// Other pieces may have this many positions, or twice what the model's have.
const MOST_POSITIONS: usize = 1 << 16;

impl Like {
    pub fn rearrange(
        &self,
        model: &Board,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Attempt> {
        let &Self { ref lengths, metric, .. } = self;
        let Some(mut solved) = (0..DEALS).find_map(|_| model.dealt(|count| random.below(count)))
        else {
            return Ok(Attempt::default());
        };
        if self.has_other_pieces && random.below(UNCHANGED) > 0 {
            solved = self.climb(solved, random, budget)?;
        }
        let space = solved.explore(metric, budget)?;
        let longest = space.longest();
        if longest < *lengths.start() {
            return Ok(Attempt { level: None, longest });
        }
        let draw = |_| {
            let length = random.within(&(*lengths.start()..=longest.min(*lengths.end())));
            Some((space.position(random.pick(space.at_distance(length))?)?, length))
        };
        let candidates: Vec<(Board, u32)> = (0..POSITIONS).filter_map(draw).collect();
        let (identity, states) =
            (space.identity(&Meter::new(budget))?, Some(space.states() as u64));
        drop(space);
        for (board, length) in candidates {
            if board.idle_pieces(metric, budget)?.next().transpose()?.is_none() {
                let level = Level { puzzle: Puzzle::Slide(board), length, states };
                return Ok(Attempt { level: Some((level, identity)), longest });
            }
        }
        Ok(Attempt { level: None, longest })
    }

    /// A solved position with other pieces, whose space is as deep as is wanted if luck allows.
    fn climb(&self, dealt: Board, random: &mut Random, budget: &Budget) -> Result<Board> {
        let most = MOST_POSITIONS.max(2 * dealt.explore(self.metric, budget)?.states());
        let (shapes, wanted) = (dealt.shapes(), self.wanted(random));
        let (mut board, mut score, mut best, mut longest) = (dealt.clone(), 0, dealt, 0);
        let mut patience = STALL;
        while patience > 0 && longest < wanted {
            patience -= 1;
            let Some(next) = board.recut(&shapes, |count| random.below(count)) else { continue };
            let meter = &Meter::new(budget).up_to(most as u64);
            let space = match StateSpace::new(meter, &next, self.metric) {
                Err(_) if meter.has_too_many_states() => continue,
                space => space?,
            };
            let length = space.longest();
            if 4 * length >= 3 * score {
                let goal = random.pick(space.at_distance(0)).and_then(|at| space.position(at));
                (board, score) = (goal.unwrap_or(board), length);
            }
            if length > longest {
                (best, longest, patience) = (next, length, STALL);
            }
        }
        Ok(best)
    }
}
