//! Levels made to order.
//!
//! Each try depends only on the seed and its own number, and tries are taken in order. So the
//! levels are the same on any platform and any number of threads.

use std::collections::{HashSet, VecDeque};
use std::ops::RangeInclusive;

use super::attempt::{Attempt, Like, Random, Request};
use super::bitboard::{SIDE, anneal};
use super::level::{Level, LevelError, Result, refuse};
use crate::search::Meter;
use crate::{Budget, Metric, Puzzle};

#[derive(Debug)]
enum Order {
    Lanes(Request),
    Like(Like),
}

/// An endless source of levels, of which no two are the same or mirror each other. No two sliding
/// levels are in one state space, and every piece and wall of a lanes level matters.
pub struct Generator {
    order: Order,
    seed: u64,
    tries: u64,
    /// The next tries, if they were made ahead of their turn.
    ready: VecDeque<Option<Attempt>>,
    made: HashSet<u128>,
    longest: u32,
}

impl Generator {
    /// After this many tries in a row bring nothing new, there is probably nothing left to find.
    pub const PATIENCE: u64 = 5000;

    /// Makes lanes boards.
    ///
    /// # Errors
    ///
    /// If the size is not supported, or a range is empty or out of all reach.
    pub fn lanes(request: Request, seed: u64) -> Result<Self> {
        let Request { size: (rows, columns), pieces, walls, .. } = &request;
        let least_cells = 2 * u64::from(*pieces.start().max(&1)) + u64::from(*walls.start());
        if ![rows, columns].iter().all(|side| (3..=SIDE).contains(side)) {
            return refuse("levels have from 3 to 8 rows and columns");
        } else if pieces.is_empty() || walls.is_empty() || *pieces.end() == 0 {
            return refuse("a range is empty, or leaves no piece for the target");
        } else if least_cells >= (rows * columns) as u64 {
            return refuse("so many pieces and walls leave no room to move");
        }
        Self::new(request.lengths.clone(), Order::Lanes(request), seed)
    }

    /// Makes other positions with the pieces and the goal of a blocks or permutation puzzle.
    /// Every piece of a blocks level matters.
    ///
    /// # Errors
    ///
    /// If the puzzle is a lanes board, or the range is empty.
    pub fn like(
        puzzle: &Puzzle,
        lengths: RangeInclusive<u32>,
        metric: Metric,
        seed: u64,
    ) -> Result<Self> {
        if matches!(puzzle, Puzzle::Slide(board) if board.exit().is_some()) {
            return refuse("lanes levels are made from a size, not from another board");
        }
        let metric = puzzle.counted_in(metric);
        let like = Like { model: puzzle.clone(), lengths: lengths.clone(), metric };
        Self::new(lengths, Order::Like(like), seed)
    }

    fn new(lengths: RangeInclusive<u32>, order: Order, seed: u64) -> Result<Self> {
        if lengths.is_empty() || *lengths.start() == 0 {
            return refuse("the lengths must be a range from 1 or more");
        }
        Ok(Self { order, seed, tries: 0, ready: VecDeque::new(), made: HashSet::new(), longest: 0 })
    }

    /// The longest optimum that any try so far has met, whether or not it became a level.
    pub fn longest_seen(&self) -> u32 {
        self.longest
    }

    /// Makes the next level. It never settles for less than was asked.
    ///
    /// # Errors
    ///
    /// If the budget runs out, or thousands of tries bring nothing new. Another call goes on.
    pub fn next_level(&mut self, budget: &Budget) -> Result<Level> {
        let meter = &Meter::new(budget);
        for _ in 0..Self::PATIENCE {
            meter.poll()?;
            let Attempt { level, longest } = self.next_try(meter, budget)?;
            self.longest = self.longest.max(longest);
            if let Some((level, _)) = level.filter(|(_, identity)| self.made.insert(*identity)) {
                return Ok(level);
            }
        }
        Err(LevelError::Exhausted(format!("{} tries in a row found no new level", Self::PATIENCE)))
    }

    /// What one try brings, for spreading the tries over machines: perhaps a level, with a key.
    /// The levels of tries 0, 1, 2 and so on, less each whose key came before, are those that
    /// [`next_level`](Self::next_level) makes.
    ///
    /// # Errors
    ///
    /// If the budget runs out.
    pub fn candidate(&self, number: u64, budget: &Budget) -> Result<Option<(Level, u128)>> {
        Ok(self.attempt(number, budget)?.level)
    }

    fn attempt(&self, number: u64, budget: &Budget) -> Result<Attempt> {
        let random = &mut Random::new(self.seed, number);
        match &self.order {
            Order::Lanes(request) => Ok(anneal(&Meter::new(budget), request, random)?),
            Order::Like(like) => match &like.model {
                Puzzle::Slide(board) => like.rearrange(board, random, budget),
                _ => like.scramble(random, budget),
            },
        }
    }

    /// Lanes tries are small, so each thread makes some in its share of the memory. Any other try,
    /// and one that outgrew its share, is made alone.
    fn next_try(&mut self, meter: &Meter, budget: &Budget) -> Result<Attempt> {
        let threads = meter.threads();
        if let Order::Lanes(request) = &self.order
            && self.ready.is_empty()
            && threads > 1
        {
            let numbers = (self.tries..).take(4 * threads).collect();
            let random = |number| Random::new(self.seed, number);
            let share = || Meter::sharing(budget, threads);
            let attempt = |number| anneal(&share(), request, &mut random(number)).ok();
            self.ready = meter.map(numbers, attempt).into();
        }
        let ready = self.ready.front_mut().and_then(Option::take);
        let tried = ready.map_or_else(|| self.attempt(self.tries, budget), Ok)?;
        self.ready.pop_front();
        self.tries += 1;
        Ok(tried)
    }
}

impl std::fmt::Debug for Generator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { order, seed, .. } = self;
        f.debug_struct("Generator")
            .field("order", order)
            .field("seed", seed)
            .finish_non_exhaustive()
    }
}
