//! Levels made to order.
//!
//! Each try depends only on the seed and its own number, and tries are taken in order. So the
//! levels are the same on any platform and any number of threads.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::RangeInclusive;

use super::attempt::{Attempt, Like, Random, Request};
use super::bitboard::{SIDE, anneal};
use super::level::{Level, LevelError, Result, refuse};
use super::state_space::StateSpace;
use crate::puzzle::slide::Motion;
use crate::search::Meter;
use crate::{Budget, Metric, Puzzle};

/// A try's number has above these bits the one length that it is for, if any.
const TRY_BITS: u32 = 32;

#[derive(Clone, Debug)]
enum Order {
    Lanes(Request),
    Like(Like),
}

impl Order {
    fn has_small_tries(&self) -> bool {
        match self {
            Self::Lanes(_) => true,
            Self::Like(Like { model, has_other_pieces, .. }) => {
                *has_other_pieces && matches!(model, Puzzle::Slide(_)) && !model.is_tiles()
            }
        }
    }

    fn lengths(&mut self) -> &mut RangeInclusive<u32> {
        let (Self::Lanes(Request { lengths, .. }) | Self::Like(Like { lengths, .. })) = self;
        lengths
    }
}

/// The tries for one length, or for any.
#[derive(Default)]
struct Series {
    tries: u64,
    /// The next tries, if they were made ahead of their turn.
    ready: VecDeque<Option<Attempt>>,
}

/// An endless source of levels, of which no two are the same or mirror each other. No two lanes or
/// blocks levels are in one state space, and every piece and wall of a lanes level matters.
pub struct Generator {
    order: Order,
    seed: u64,
    series: HashMap<u32, Series>,
    made: HashSet<u128>,
    /// Keys of positions and of state spaces.
    avoided: HashSet<u128>,
    /// Keys of the positions on the shortest solutions of avoided levels.
    given_away: HashSet<u128>,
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
        Self::new(Order::Lanes(request), seed)
    }

    /// Makes other positions with the pieces and the goal of a blocks, tiles or permutation puzzle.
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
        // Tiles are walked from their goal, which the model may be far from, or unable to reach.
        let model = match puzzle {
            Puzzle::Slide(board) if puzzle.is_tiles() => board.dealt(|_| 0).map(Puzzle::Slide),
            _ => None,
        };
        let (model, metric) = (model.unwrap_or(puzzle.clone()), puzzle.counted_in(metric));
        Self::new(Order::Like(Like { model, lengths, metric, has_other_pieces: false }), seed)
    }

    fn new(mut order: Order, seed: u64) -> Result<Self> {
        if order.lengths().is_empty() || *order.lengths().start() == 0 {
            return refuse("the lengths must be a range from 1 or more");
        }
        let (series, made, avoided, given_away) = Default::default();
        Ok(Self { order, seed, series, made, avoided, given_away, longest: 0 })
    }

    /// Lets blocks levels have other pieces beside those that the goal names. They have the model's
    /// shapes or any of up to four cells, and leave up to two more cells empty.
    #[must_use]
    pub fn with_other_pieces(mut self) -> Self {
        if let Order::Like(like) = &mut self.order {
            like.has_other_pieces = true;
        }
        self
    }

    /// Makes no level that repeats this one, mirrors it or is in its state space. Tiles and
    /// permutations have only one state space, so there no level lies on any of its shortest
    /// solutions. Call this before any level is made: it changes what the seed gives, so that no
    /// time goes on making a pack again.
    ///
    /// # Errors
    ///
    /// If the budget runs out.
    pub fn avoid(&mut self, level: &Puzzle, budget: &Budget) -> Result<()> {
        let space = self.space_key(level, budget)?;
        for key in [level.mirror_key()].into_iter().chain(space) {
            if self.avoided.insert(key) {
                self.seed = self.seed.wrapping_add(key as u64);
            }
        }
        if let Order::Like(like) = &self.order {
            self.given_away.extend(like.keys_on_the_way(level, budget)?);
        }
        Ok(())
    }

    /// `None` unless levels made here might be in the puzzle's state space.
    fn space_key(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Option<u128>> {
        let (size, motion, metric) = match &self.order {
            Order::Lanes(request) => (request.size, Motion::Lanes, Metric::Moves),
            Order::Like(Like { model: Puzzle::Slide(model), metric, .. }) => {
                ((model.rows(), model.columns()), Motion::Blocks, *metric)
            }
            Order::Like(_) => return Ok(None),
        };
        let Puzzle::Slide(board) = puzzle else { return Ok(None) };
        if ((board.rows(), board.columns()), board.motion()) != (size, motion) || puzzle.is_solved()
        {
            return Ok(None);
        }
        let meter = &Meter::new(budget);
        let space = StateSpace::new(meter, &board.finishing_at_the_edge(), metric)?;
        Ok(space.distance(0).map(|_| space.identity(meter)).transpose()?)
    }

    /// Spreads so many levels evenly over the lengths. Gives each length that has any, in rising
    /// order, with its share.
    ///
    /// # Errors
    ///
    /// If the lengths have no upper end.
    pub fn even_curve(
        &self,
        count: u64,
    ) -> Result<impl DoubleEndedIterator<Item = (u32, u64)> + use<>> {
        let (least, most) = self.order.clone().lengths().clone().into_inner();
        if most == u32::MAX {
            return refuse("a curve needs setting `length` to have an upper end");
        }
        let (count, lengths) = (u128::from(count), u128::from(most - least) + 1);
        let used = count.min(lengths);
        Ok((0..used).map(move |at| {
            let above = (at * (lengths - 1) + (used - 1) / 2) / (used - 1).max(1);
            (least + above as u32, (count * (at + 1) / used - count * at / used) as u64)
        }))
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
        self.next_in_series(0, budget)
    }

    /// Makes the next level of just this length.
    ///
    /// # Errors
    ///
    /// As for [`next_level`](Self::next_level), and if the length is 0.
    pub fn next_level_of(&mut self, length: u32, budget: &Budget) -> Result<Level> {
        if length == 0 {
            refuse("no level has the length 0")
        } else {
            self.next_in_series(length, budget)
        }
    }

    fn next_in_series(&mut self, length: u32, budget: &Budget) -> Result<Level> {
        let meter = &Meter::new(budget);
        for _ in 0..Self::PATIENCE {
            meter.poll()?;
            let Attempt { level, longest } = self.next_try(length, meter, budget)?;
            self.longest = self.longest.max(longest);
            if let Some((level, _)) = level.filter(|(_, identity)| self.made.insert(*identity)) {
                return Ok(level);
            }
        }
        Err(LevelError::Exhausted(format!("{} tries in a row found no new level", Self::PATIENCE)))
    }

    /// What one try brings, for spreading the tries over machines: perhaps a level, with a key.
    /// The levels of tries 0, 1, 2 and so on, less each whose key came before, are those that
    /// [`next_level`](Self::next_level) makes. Those for one length count from it times 2³².
    ///
    /// # Errors
    ///
    /// If the budget runs out.
    pub fn candidate(&self, number: u64, budget: &Budget) -> Result<Option<(Level, u128)>> {
        Ok(self.unless_avoided(self.attempt(number, budget)?, budget)?.level)
    }

    fn attempt(&self, number: u64, budget: &Budget) -> Result<Attempt> {
        let (random, mut order) = (&mut Random::new(self.seed, number), self.order.clone());
        if let length @ 1.. = (number >> TRY_BITS) as u32 {
            *order.lengths() = length..=length;
        }
        match &order {
            Order::Lanes(request) => Ok(anneal(&Meter::new(budget), request, random)?),
            Order::Like(like) => match &like.model {
                Puzzle::Slide(board) if !like.model.is_tiles() => {
                    like.rearrange(board, random, budget)
                }
                _ => like.scramble(random, budget),
            },
        }
    }

    fn unless_avoided(&self, mut attempt: Attempt, budget: &Budget) -> Result<Attempt> {
        if let Some((level, _)) = attempt.level.as_ref().filter(|_| !self.avoided.is_empty()) {
            let keys = [Some(level.puzzle.mirror_key()), self.space_key(&level.puzzle, budget)?];
            let is_avoided = |key| self.avoided.contains(key) || self.given_away.contains(key);
            attempt.level.take_if(|_| keys.iter().flatten().any(is_avoided));
        }
        Ok(attempt)
    }

    /// Where tries are small, each thread makes some in its share of the memory. Any other try,
    /// and one that outgrew its share, is made alone.
    fn next_try(&mut self, length: u32, meter: &Meter, budget: &Budget) -> Result<Attempt> {
        let mut series = self.series.remove(&length).unwrap_or_default();
        let (number, threads) = (u64::from(length) << TRY_BITS | series.tries, meter.threads());
        if self.order.has_small_tries() && series.ready.is_empty() && threads > 1 {
            // Those that are left over when a length has its share are wasted.
            let each = (1 + series.tries as usize / 8).min(4);
            let numbers = (number..).take(each * threads).collect();
            series.ready =
                meter.map(numbers, |at| self.attempt(at, &budget.shared_by(threads)).ok()).into();
        }
        let ready = series.ready.front_mut().and_then(Option::take);
        let tried = ready.map_or_else(|| self.attempt(number, budget), Ok);
        let tried = tried.and_then(|attempt| self.unless_avoided(attempt, budget));
        if tried.is_ok() {
            series.ready.pop_front();
            series.tries += 1;
        }
        self.series.insert(length, series);
        tried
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
