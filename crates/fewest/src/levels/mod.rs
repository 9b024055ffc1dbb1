//! Analyses, rates and makes levels.
//!
//! ```
//! use fewest::Budget;
//! use fewest::levels::{Generator, Request};
//!
//! let mut generator = Generator::lanes(Request::new((6, 6), 10..=15), 1)?;
//! let level = generator.next_level(&Budget::default())?;
//! assert!((10..=15).contains(&level.length()));
//! # Ok::<(), fewest::levels::LevelError>(())
//! ```

mod analysis;
mod bitboard;
mod census;
mod difficulty;
mod distance_map;
mod generator;
mod rearrange;
mod scramble;
pub(crate) mod state_space;

pub use analysis::Analysis;
pub use census::Census;
pub use distance_map::DistanceMap;
pub use generator::{Generator, Request};

use crate::Puzzle;
use crate::search::Halt;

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

/// A puzzle whose optimum is proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    puzzle: Puzzle,
    length: u32,
    states: Option<u64>,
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
