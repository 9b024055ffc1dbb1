//! The distance of every position, worked out once.

use std::fmt;

use super::level::{LevelError, Result, refuse};
use super::state_space::StateSpace;
use crate::search::Meter;
use crate::solve::permute::AllDistances;
use crate::solve::rotation::is_balanced;
use crate::{Budget, Metric, Puzzle};

/// The positions of the Rotation Game with eight of each symbol, which all reach each other.
const BALANCED_POSITIONS: u64 = 9_465_511_770;

/// How far each position that a puzzle can reach is from a goal.
///
/// ```
/// use fewest::{Budget, Metric, Puzzle};
///
/// let mut puzzle: Puzzle = "..B./AAB./..../....".parse()?;
/// let map = puzzle.distance_map(Metric::Moves, &Budget::default())?;
/// puzzle.play_text("B+2")?;
/// assert_eq!(map.distance(&puzzle)?, Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct DistanceMap(Source);

enum Source {
    Slide(StateSpace),
    Permute(Box<AllDistances>),
    /// The Rotation Game has its table already.
    Balanced,
}

impl Puzzle {
    /// Visits every position that can be reached, and keeps its distance.
    ///
    /// # Errors
    ///
    /// If there are too many for the budget, or the target must leave the board.
    pub fn distance_map(&self, metric: Metric, budget: &Budget) -> Result<DistanceMap> {
        let metric = self.counted_in(metric);
        Ok(DistanceMap(match self {
            Self::Slide(board) => Source::Slide(board.explore(metric, budget)?),
            Self::Rotation(position) if metric == Metric::Steps && is_balanced(position) => {
                Source::Balanced
            }
            _ => Source::Permute(Box::new(self.all_distances(metric, budget)?)),
        }))
    }

    pub(super) fn all_distances(&self, metric: Metric, budget: &Budget) -> Result<AllDistances> {
        let position = self.as_permutation().ok_or(LevelError::OverBudget)?;
        Ok(position.all_distances(&Meter::new(budget), metric)?)
    }
}

impl DistanceMap {
    /// How many positions there are, counted as [`Analysis`](super::Analysis) counts them.
    pub fn states(&self) -> u64 {
        match &self.0 {
            Source::Slide(space) => space.states() as u64,
            Source::Permute(all) => all.states,
            Source::Balanced => BALANCED_POSITIONS,
        }
    }

    /// The length of a position's shortest solution, if it has one. No search is made: the time
    /// does not grow with the count of positions.
    ///
    /// # Errors
    ///
    /// If the position is not one of those that were reached.
    pub fn distance(&self, position: &Puzzle) -> Result<Option<u32>> {
        let found = match (&self.0, position) {
            (Source::Slide(space), Puzzle::Slide(board)) => {
                space.find(board).map(|state| space.distance(state))
            }
            (Source::Permute(all), _) => {
                position.as_permutation().and_then(|position| all.find(&position))
            }
            (Source::Balanced, Puzzle::Rotation(symbols)) if is_balanced(symbols) => {
                let outcome = position.solve(Metric::Steps, &Budget::default());
                Some(outcome.shortest().map(|pulls| pulls.len() as u32))
            }
            _ => None,
        };
        let reason = "this position cannot be reached from the one that was explored";
        found.map_or_else(|| refuse(reason), Ok)
    }
}

impl fmt::Debug for DistanceMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistanceMap").field("states", &self.states()).finish_non_exhaustive()
    }
}
