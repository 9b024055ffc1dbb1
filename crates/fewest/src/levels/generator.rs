//! Levels made to order.
//!
//! Each try depends only on the seed and its own number, and tries are taken in order. So the
//! levels are the same on any platform and any number of threads.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::RangeInclusive;

use super::attempt::{Attempt, Maker, Order, Random};
use super::level::{Level, LevelError, Result, refuse};
use crate::families::in_family;
use crate::family::Levels;
use crate::search::Meter;
use crate::{Budget, Metric, Puzzle};

/// After this many tries in a row bring nothing new, there is probably nothing left to find.
pub const PATIENCE: u64 = 5000;

/// A try's number has above these bits the one length that it is for, if any.
const TRY_BITS: u32 = 32;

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
    pub(crate) maker: Box<dyn Maker>,
    order: Order,
    seed: u64,
    series: HashMap<u32, Series>,
    made: HashSet<u128>,
    /// Keys of positions and of state spaces.
    avoided: HashSet<u128>,
    /// Keys of the positions on the shortest solutions of avoided levels.
    given_away: HashSet<u128>,
    /// The longest optimum that any try so far has met, whether or not it became a level.
    pub(crate) longest: u32,
}

impl Generator {
    /// Makes other positions with the pieces and the goal of a blocks, tiles or permutation puzzle.
    /// Every piece of a plain blocks level matters. A level with kinds or fences has the same pieces on
    /// other cells, and need only differ from the others and their mirror images. A Sokoban level keeps its
    /// walls and its goals.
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
        Self::new(
            in_family!(puzzle, model => model.maker(puzzle.counted_in(metric)))?,
            lengths,
            seed,
        )
    }

    pub(crate) fn new(
        maker: Box<dyn Maker>,
        lengths: RangeInclusive<u32>,
        seed: u64,
    ) -> Result<Self> {
        if lengths.is_empty() || *lengths.start() == 0 {
            return refuse("the lengths must be a range from 1 or more");
        }
        let order = Order { lengths, has_other_pieces: false };
        let (series, made, avoided, given_away) = Default::default();
        Ok(Self { maker, order, seed, series, made, avoided, given_away, longest: 0 })
    }

    /// Lets blocks levels have other pieces beside those that the goal names. They have the model's
    /// shapes or any of up to four cells, and leave up to two more cells empty.
    #[must_use]
    pub fn with_other_pieces(mut self) -> Self {
        self.order.has_other_pieces = true;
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
        let space = self.maker.space_key(level, budget)?;
        for key in [level.mirror_key()].into_iter().chain(space) {
            if self.avoided.insert(key) {
                self.seed = self.seed.wrapping_add(key as u64);
            }
        }
        self.given_away.extend(self.maker.given_away(level, budget)?);
        Ok(())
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
        let (least, most) = self.order.lengths.clone().into_inner();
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
        for _ in 0..PATIENCE {
            meter.poll()?;
            let Attempt { level, longest } = self.next_try(length, meter, budget)?;
            self.longest = self.longest.max(longest);
            if let Some((level, _)) = level.filter(|(_, identity)| self.made.insert(*identity)) {
                return Ok(level);
            }
        }
        Err(LevelError::Exhausted(format!("{PATIENCE} tries in a row found no new level")))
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
            order.lengths = length..=length;
        }
        self.maker.attempt(&order, random, budget)
    }

    fn unless_avoided(&self, mut attempt: Attempt, budget: &Budget) -> Result<Attempt> {
        if let Some((level, _)) = attempt.level.as_ref().filter(|_| !self.avoided.is_empty()) {
            let keys =
                [Some(level.puzzle.mirror_key()), self.maker.space_key(&level.puzzle, budget)?];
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
        if self.maker.has_small_tries(&self.order) && series.ready.is_empty() && threads > 1 {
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
        let Self { maker, order, seed, .. } = self;
        f.debug_struct("Generator")
            .field("maker", maker)
            .field("order", order)
            .field("seed", seed)
            .finish_non_exhaustive()
    }
}
