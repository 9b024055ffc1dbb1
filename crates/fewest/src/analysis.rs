//! The whole state space round a position.

use crate::search::Meter;
use crate::{Budget, Metric, Puzzle};

/// The budget ran out before the work was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the time or the memory ran out")]
#[non_exhaustive]
pub struct OverBudget;

/// Counts of the positions that can be reached. Pieces that the goal does not tell apart count
/// as interchangeable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub(crate) states: u64,
    pub(crate) distances: Vec<u64>,
    pub(crate) length: Option<u32>,
}

impl Analysis {
    /// How many positions can be reached, through goals too.
    pub fn states(&self) -> u64 {
        self.states
    }

    /// How many of them are 0, 1, 2 and more units from a goal. Empty if there is no solution.
    pub fn distances(&self) -> &[u64] {
        &self.distances
    }

    /// The length of a shortest solution of the position itself.
    pub fn length(&self) -> Option<u32> {
        self.length
    }
}

impl Puzzle {
    /// Visits every position that can be reached.
    ///
    /// # Errors
    ///
    /// If there are too many for the budget.
    pub fn analyze(&self, metric: Metric, budget: &Budget) -> Result<Analysis, OverBudget> {
        let position = self.as_permutation().ok_or(OverBudget)?;
        position.growth(&Meter::new(budget), metric).map_err(|_| OverBudget)
    }
}
