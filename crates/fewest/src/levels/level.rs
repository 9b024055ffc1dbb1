//! A level, and why there may be none.

use crate::search::Halt;
use crate::{Budget, Metric, Move, Outcome, Puzzle};

/// Why there is no analysis, or no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// The budget ran out, or its watcher ended the work.
    #[error("the time or the memory ran out")]
    OverBudget,
    /// The request is not one that can be worked on, for this reason.
    #[error("{0}")]
    Refused(String),
    /// Many tries brought no new level. The text says how near they came.
    #[error("{0}")]
    Exhausted(String),
}

impl From<Halt> for LevelError {
    fn from(_: Halt) -> Self {
        Self::OverBudget
    }
}

pub(crate) type Result<T, E = LevelError> = std::result::Result<T, E>;

pub(crate) fn refuse<T>(reason: &str) -> Result<T> {
    Err(LevelError::Refused(reason.into()))
}

/// A shortest solution.
pub(crate) fn proved(puzzle: &Puzzle, metric: Metric, budget: &Budget) -> Result<Vec<Move>> {
    match puzzle.solve(metric, budget) {
        Outcome::Solved(moves) => Ok(moves),
        Outcome::Unsolvable => refuse("the position to start from cannot reach the goal"),
        _ => Err(LevelError::OverBudget),
    }
}

/// A puzzle whose optimum is proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub(crate) puzzle: Puzzle,
    pub(crate) length: u32,
    pub(crate) states: Option<u64>,
}

impl Level {
    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The length of its shortest solution.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// For a sliding puzzle, how many positions it can reach.
    pub fn states(&self) -> Option<u64> {
        self.states
    }
}
