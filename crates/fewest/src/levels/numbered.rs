//! Every position that a puzzle can reach, by number.

use crate::search::{Meter, Result, distances};
use crate::{Metric, Puzzle};

/// The start has the number 0.
pub(crate) trait Numbered: Send + Sync {
    fn states(&self) -> usize;

    fn bytes(&self) -> usize;

    fn is_goal(&self, state: usize) -> bool;

    fn position(&self, state: usize) -> Option<Puzzle>;

    fn find(&self, position: &Puzzle) -> Option<usize>;

    /// Gives the two ends of every move from each of these states in turn.
    fn each_move(&self, states: &[u32], metric: Metric, emit: &mut dyn FnMut(usize, usize));

    /// Appends what each move from a state costs, in the same order, unless they all cost one.
    fn costs(&self, _state: usize, _costs: &mut Vec<u32>) {}

    /// How far each state is from the nearest goal. The default searches from the goals, which is
    /// right only if every move can be undone.
    fn distances(&self, meter: &Meter, metric: Metric) -> Result<Vec<u32>> {
        let goals = (0..self.states() as u32).filter(|&state| self.is_goal(state as usize));
        distances(self.states(), goals, |batch, reach| {
            meter.poll().map(|()| self.each_move(batch, metric, reach))
        })
    }
}
