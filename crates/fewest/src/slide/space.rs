//! Every position that a board can reach.

use std::collections::BTreeMap;
use std::fmt;

use super::Board;
use super::blocks::{Atlas, atlas};
use crate::Metric;
use crate::search::{Halt, Meter};

const UNKNOWN: u32 = u32::MAX;

/// States to expand between looks at the budget.
const SLICE: usize = 1024;

/// The positions that a board can reach, numbered from 0, which is the board itself. Get one with
/// [`Board::explore`].
pub struct StateSpace {
    atlas: Box<dyn Atlas>,
    metric: Metric,
    distances: Vec<u32>,
}

/// One move of a shortest solution, and how many there were to choose from.
pub(crate) struct Stride {
    pub from: usize,
    pub to: usize,
    pub choices: usize,
}

impl StateSpace {
    pub(crate) fn new(meter: &Meter, board: &Board, metric: Metric) -> Result<Self, Halt> {
        let mut space = Self { atlas: atlas(meter, board)?, metric, distances: Vec::new() };
        let _charge = meter.charge(space.bytes())?;
        space.measure(meter, metric).map(|()| space)
    }

    /// With room for the queue that measures it.
    pub(crate) fn bytes(&self) -> usize {
        self.atlas.bytes() + 8 * self.states()
    }

    /// Works out the distances in another metric.
    pub(crate) fn measure(&mut self, meter: &Meter, metric: Metric) -> Result<(), Halt> {
        if metric == self.metric && !self.distances.is_empty() {
            return Ok(());
        }
        let mut queue = Vec::with_capacity(self.states());
        queue.extend((0..self.states() as u32).filter(|&state| self.atlas.is_goal(state as usize)));
        self.metric = metric;
        self.distances.clear();
        self.distances.resize(self.states(), UNKNOWN);
        queue.iter().for_each(|&goal| self.distances[goal as usize] = 0);
        let mut next = 0;
        while next < queue.len() {
            meter.poll()?;
            let batch = queue[next..queue.len().min(next + SLICE)].to_vec();
            next += batch.len();
            self.atlas.each_move(&batch, metric, &mut |from, to| {
                if self.distances[to] == UNKNOWN {
                    self.distances[to] = self.distances[from] + 1;
                    queue.push(to as u32);
                }
            });
        }
        Ok(())
    }

    /// How many positions there are.
    pub fn states(&self) -> usize {
        self.atlas.states()
    }

    /// A position by its number. Interchangeable pieces may have each other's labels.
    pub fn position(&self, state: usize) -> Option<Board> {
        (state < self.states()).then(|| self.atlas.position(state))
    }

    pub(crate) fn find(&self, board: &Board) -> Option<usize> {
        self.atlas.find(board)
    }

    /// How far a position is from the nearest goal, if there is one.
    pub fn distance(&self, state: usize) -> Option<u32> {
        self.distances.get(state).copied().filter(|&distance| distance != UNKNOWN)
    }

    /// The positions that are one unit from this one.
    pub fn neighbours(&self, state: usize) -> Vec<usize> {
        let mut neighbours = Vec::new();
        if state < self.states() {
            self.atlas.each_move(&[state as u32], self.metric, &mut |_, to| neighbours.push(to));
        }
        neighbours
    }

    /// The first of the positions that are farthest from a goal.
    pub(crate) fn hardest(&self) -> Option<usize> {
        self.distance(0)
            .and_then(|_| (0..self.states()).rev().max_by_key(|&state| self.distances[state]))
    }

    /// Carries a value along all shortest solutions of position 0, merging it where they meet.
    pub(crate) fn fold_solutions<T: Copy>(
        &self,
        meter: &Meter,
        start: T,
        extend: impl Fn(T, Stride) -> T,
        merge: impl Fn(T, T) -> T,
    ) -> Result<Option<T>, Halt> {
        let Some(length) = self.distance(0) else { return Ok(None) };
        let mut layer = BTreeMap::from([(0, start)]);
        for left in (0..length).rev() {
            for (from, value) in std::mem::take(&mut layer) {
                meter.poll()?;
                let neighbours = self.neighbours(from);
                for &to in neighbours.iter().filter(|&&to| self.distances[to] == left) {
                    let value = extend(value, Stride { from, to, choices: neighbours.len() });
                    layer
                        .entry(to)
                        .and_modify(|known| *known = merge(*known, value))
                        .or_insert(value);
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
