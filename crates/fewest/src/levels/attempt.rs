//! What one try at a level is given, and what it gives.

use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::Level;
use crate::puzzle::slide::Direction;
use crate::{Metric, Puzzle};

/// What lanes levels to make. Their pieces have two or three cells.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The rows and columns, each from 3 to 8.
    pub size: (usize, usize),
    /// The moves in the shortest solution.
    pub lengths: RangeInclusive<u32>,
    /// The pieces, with the target.
    pub pieces: RangeInclusive<u32>,
    /// The walls.
    pub walls: RangeInclusive<u32>,
    /// The side that has the exit.
    pub exit: Direction,
}

impl Request {
    /// With any number of pieces, no walls, and the exit on the right.
    pub fn new(size: (usize, usize), lengths: RangeInclusive<u32>) -> Self {
        Self { size, lengths, pieces: 1..=u32::MAX, walls: 0..=0, exit: Direction::Right }
    }
}

/// What levels to make from the pieces and the goal of a model.
#[derive(Clone, Debug)]
pub(super) struct Like {
    pub model: Puzzle,
    pub lengths: RangeInclusive<u32>,
    pub metric: Metric,
    /// Whether blocks that the goal does not name may be exchanged for others.
    pub has_other_pieces: bool,
}

impl Like {
    /// The length for one try to aim at.
    pub fn wanted(&self, random: &mut Random) -> u32 {
        // With no upper end, nearly every draw would be beyond reach.
        let is_open = *self.lengths.end() == u32::MAX;
        if is_open { *self.lengths.start() } else { random.within(&self.lengths) }
    }
}

/// What one try brought.
#[derive(Default)]
pub(super) struct Attempt {
    /// A level, and something that it shares just with those that would be repeats of it.
    pub level: Option<(Level, u128)>,
    /// The longest optimum that it met.
    pub longest: u32,
}

/// Random choices that are the same on every platform.
pub(super) struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(stream);
        Self(random)
    }

    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    pub fn within(&mut self, range: &RangeInclusive<u32>) -> u32 {
        range.start() + self.below((range.end() - range.start()).saturating_add(1) as usize) as u32
    }

    pub fn pick<T>(&mut self, items: impl Iterator<Item = T>) -> Option<T> {
        let mut items: Vec<T> = items.collect();
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }
}
