//! Every position that a board can reach.

use std::collections::BTreeMap;
use std::fmt;

use xxhash_rust::xxh3::xxh3_128;

use crate::puzzle::Metric;
use crate::puzzle::slide::Board;
use crate::search::{Meter, Result, UNREACHED, distances};
use crate::solve::Numbered;

/// The positions that a board can reach, numbered from 0, which is the board itself. Get one with
/// [`Board::explore`].
pub struct StateSpace {
    positions: Box<dyn Numbered>,
    metric: Metric,
    distances: Vec<u32>,
}

/// One move of a shortest solution.
pub(crate) struct Stride {
    pub from: usize,
    pub to: usize,
}

impl StateSpace {
    pub(crate) fn new(meter: &Meter, board: &Board, metric: Metric) -> Result<Self> {
        let mut space =
            Self { positions: board.number_positions(meter)?, metric, distances: Vec::new() };
        let _charge = meter.charge(space.bytes())?;
        space.measure(meter, metric).map(|()| space)
    }

    /// With room for the queue that measures it.
    pub(crate) fn bytes(&self) -> usize {
        self.positions.bytes() + 8 * self.states()
    }

    /// Works out the distances in another metric.
    pub(crate) fn measure(&mut self, meter: &Meter, metric: Metric) -> Result {
        if metric == self.metric && !self.distances.is_empty() {
            return Ok(());
        }
        (self.metric, self.distances) = (metric, Vec::new());
        let goals =
            (0..self.states() as u32).filter(|&state| self.positions.is_goal(state as usize));
        self.distances = distances(self.states(), goals, |batch, reach| {
            meter.poll().map(|()| self.positions.each_move(batch, metric, reach))
        })?;
        Ok(())
    }

    /// How many positions there are.
    pub fn states(&self) -> usize {
        self.positions.states()
    }

    /// A position by its number. Interchangeable pieces may have each other's labels.
    pub fn position(&self, state: usize) -> Option<Board> {
        (state < self.states()).then(|| self.positions.position(state))
    }

    pub(crate) fn find(&self, board: &Board) -> Option<usize> {
        self.positions.find(board)
    }

    /// How far a position is from the nearest goal, if there is one.
    pub fn distance(&self, state: usize) -> Option<u32> {
        self.distances.get(state).copied().filter(|&distance| distance != UNREACHED)
    }

    /// The positions that are one unit from this one.
    pub fn neighbours(&self, state: usize) -> Vec<usize> {
        let mut neighbours = Vec::new();
        if state < self.states() {
            self.positions
                .each_move(&[state as u32], self.metric, &mut |_, to| neighbours.push(to));
        }
        neighbours
    }

    /// The first of the positions that are farthest from a goal.
    pub(crate) fn hardest(&self) -> Option<usize> {
        self.distance(0)
            .and_then(|_| (0..self.states()).rev().max_by_key(|&state| self.distances[state]))
    }

    /// The greatest distance, or 0 if there is no solution.
    pub(crate) fn longest(&self) -> u32 {
        self.hardest().and_then(|state| self.distance(state)).unwrap_or(0)
    }

    pub(crate) fn at_distance(&self, distance: u32) -> impl Iterator<Item = usize> {
        (0..self.states()).filter(move |&state| self.distances[state] == distance)
    }

    /// What a solvable space shares just with its mirror images, from whichever position it was explored.
    pub(crate) fn identity(&self, meter: &Meter) -> Result<u128> {
        let mut farthest = self.at_distance(self.longest()).filter_map(|at| self.position(at));
        farthest.try_fold(u128::MAX, |least, board| {
            meter.poll().map(|()| least.min(xxh3_128(board.silhouette().as_bytes())))
        })
    }

    /// Carries a value along all shortest solutions of position 0, merging it where they meet.
    pub(crate) fn fold_solutions<T: Copy>(
        &self,
        meter: &Meter,
        start: T,
        extend: impl Fn(T, Stride) -> T,
        merge: impl Fn(T, T) -> T,
    ) -> Result<Option<T>> {
        let Some(length) = self.distance(0) else { return Ok(None) };
        let mut layer = BTreeMap::from([(0, start)]);
        for left in (0..length).rev() {
            for (from, value) in std::mem::take(&mut layer) {
                meter.poll()?;
                for to in self.neighbours(from).into_iter().filter(|&to| self.distances[to] == left)
                {
                    let value = extend(value, Stride { from, to });
                    let merged = layer.get(&to).map_or(value, |&known| merge(known, value));
                    layer.insert(to, merged);
                }
            }
        }
        Ok(layer.into_values().reduce(merge))
    }
}

impl fmt::Debug for StateSpace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StateSpace").field("states", &self.states()).finish_non_exhaustive()
    }
}
