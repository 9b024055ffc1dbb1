//! Makes a blocks level by dealing pieces afresh round a puzzle's goal: its own, or a random set.
//!
//! Climbing from set to set is no better: it comes back to the same few large spaces.

use std::iter::repeat_n;

use super::attempt::{Attempt, Like, Random};
use super::level::{Level, Result};
use super::state_space::StateSpace;
use crate::puzzle::slide::{Board, Cell};
use crate::search::Meter;
use crate::{Budget, Puzzle};

/// Deals to try for one in which all pieces fit, and positions to try for one in which all matter.
const DEALS: usize = 100;
const POSITIONS: usize = 10;

/// One try in so many keeps the model's own pieces.
const UNCHANGED: usize = 16;

/// Other sets of pieces to draw in one try, and for each the deals and the positions that it is worth.
const SETS: usize = 50;
const DEALS_OF_A_SET: usize = 20;
const POSITIONS_OF_A_SET: u64 = 1 << 16;

/// Another set leaves up to this many more cells empty. Larger shapes need them to pass each other.
const SPARE_CELLS: usize = 2;

impl Like {
    pub fn rearrange(
        &self,
        model: &Board,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Attempt> {
        let &Self { ref lengths, metric, .. } = self;
        let solved = match self.has_other_pieces && random.below(UNCHANGED) > 0 {
            true => self.other_set(model, random, budget)?,
            false => (0..DEALS).find_map(|_| model.dealt(|count| random.below(count))),
        };
        let Some(solved) = solved else { return Ok(Attempt::default()) };
        let space = solved.explore(metric, budget)?;
        let longest = space.longest();
        if longest < *lengths.start() {
            return Ok(Attempt { level: None, longest });
        }
        let draw = |_| {
            let length = random.within(&(*lengths.start()..=longest.min(*lengths.end())));
            Some((space.position(random.pick(space.at_distance(length))?)?, length))
        };
        let candidates: Vec<(Board, u32)> =
            (0..POSITIONS).filter_map(draw).filter(|(board, _)| !board.hides_a_gate()).collect();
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
    fn other_set(
        &self,
        model: &Board,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Option<Board>> {
        let (shapes, wanted, mut best, mut longest) =
            (model.shapes(), self.wanted(random), None, 0);
        for _ in 0..SETS {
            let cells = model.other_cells().saturating_sub(random.below(SPARE_CELLS + 1));
            let Some(set) = model.with_pieces(&random_set(&shapes, cells, random)) else {
                continue;
            };
            let meter = &Meter::new(budget).up_to(POSITIONS_OF_A_SET);
            for solved in (0..DEALS_OF_A_SET).filter_map(|_| set.dealt(|count| random.below(count)))
            {
                let length = match StateSpace::new(meter, &solved, self.metric) {
                    Err(_) if meter.has_too_many_states() => break,
                    space => space?.longest(),
                };
                if length >= wanted {
                    return Ok(Some(solved));
                } else if length > longest {
                    (best, longest) = (Some(solved), length);
                }
            }
        }
        Ok(best)
    }
}

/// There are few small shapes and many large ones, but it is the small that keep a board moving.
fn weight(cells: usize) -> usize {
    match cells {
        2 => 12,
        3 => 5,
        _ => 1,
    }
}

/// Shapes that cover so many cells.
fn random_set<'a>(shapes: &'a [Vec<Cell>], cells: usize, random: &mut Random) -> Vec<&'a [Cell]> {
    let singles = random.below(cells * 2 / 5 + 1);
    let (mut set, mut left) = (Vec::new(), cells - singles);
    loop {
        let fitting = shapes.iter().filter(|shape| (2..=left).contains(&shape.len()));
        let weighted = fitting.flat_map(|shape| repeat_n(shape, weight(shape.len())));
        let Some(shape) = random.pick(weighted) else { break };
        left -= shape.len();
        set.push(&shape[..]);
    }
    set.extend(repeat_n(&shapes[0][..], singles + left));
    set
}
