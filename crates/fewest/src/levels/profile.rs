//! What a pack needs to know of each of its levels.

use xxhash_rust::xxh3::xxh3_128;

use super::difficulty::{difficulty, of_tiles};
use super::level::{LevelError, Result};
use crate::puzzle::slide::Board;
use crate::search::Meter;
use crate::{Budget, Metric, Outcome, Puzzle};

/// A level's length and difficulty, and keys by which to find those that repeat it.
///
/// ```
/// use fewest::{Budget, Metric, Puzzle};
///
/// let profile = |text: &str| Ok(text.parse::<Puzzle>()?.profile(Metric::Moves, &Budget::default()));
/// let (level, flipped) = (profile("..B./AAB./..../....")?, profile("..../..../AAB./..B.")?);
/// assert_eq!(level.length, Ok(Some(2)));
/// assert!(level.position != flipped.position && level.mirrors == flipped.mirrors);
/// # Ok::<(), fewest::text::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Profile {
    /// The optimum if there is a solution, or why that is not known.
    pub length: Result<Option<u32>>,
    /// As in an [`Analysis`](super::Analysis), but for tiles of any size.
    pub difficulty: Option<f64>,
    /// The same for levels that differ only in the labels of sliding pieces.
    pub position: u128,
    /// The same also for a sliding level that is flipped or turned.
    pub mirrors: u128,
    /// For solvable lanes and blocks, the same for all levels in one state space or in its flips.
    pub space: Option<u128>,
}

impl Puzzle {
    /// Explores lanes and blocks if the budget allows, and solves any other puzzle.
    pub fn profile(&self, metric: Metric, budget: &Budget) -> Profile {
        let mut profile = Profile {
            length: Err(LevelError::OverBudget),
            difficulty: None,
            position: self.key(Board::outline),
            mirrors: self.mirror_key(),
            space: None,
        };
        let metric = self.counted_in(metric);
        let solve = |metric| match self.solve(metric, budget) {
            Outcome::Solved(moves) => Ok(Some(moves.len() as u32)),
            Outcome::Unsolvable => Ok(None),
            Outcome::Limit { .. } => Err(LevelError::OverBudget),
        };
        match self {
            Self::Slide(board) if self.is_tiles() => {
                profile.length = solve(metric);
                let is_pushed = metric == Metric::Pushes;
                let moves = if is_pushed { solve(Metric::Moves) } else { profile.length.clone() };
                profile.difficulty = moves.ok().flatten().map(|moves| of_tiles(board, moves));
            }
            Self::Slide(board) if profile.explore(board, metric, budget).is_ok() => {}
            _ => profile.length = profile.length.or_else(|_| solve(metric)),
        }
        profile
    }

    pub(super) fn mirror_key(&self) -> u128 {
        self.key(Board::free_silhouette)
    }

    fn key(&self, describe: fn(&Board) -> String) -> u128 {
        let spelled = match self {
            Self::Slide(board) => describe(board) + board.motion().name(),
            _ => self.as_permutation().map(|position| position.to_string()).unwrap_or_default(),
        };
        xxh3_128(spelled.as_bytes())
    }
}

impl Profile {
    fn explore(&mut self, board: &Board, metric: Metric, budget: &Budget) -> Result<()> {
        let meter = &Meter::new(budget);
        let mut space = board.explore_within(meter, metric)?;
        self.length = Ok(space.distance(0));
        self.space = space.distance(0).map(|_| space.identity(meter)).transpose()?;
        space.measure(meter, Metric::Moves)?;
        self.difficulty = difficulty(meter, board, &space)?;
        Ok(())
    }
}
