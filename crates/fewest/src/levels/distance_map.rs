//! The distance of every position, worked out once.

use std::fmt;

use super::StateSpace;
use super::level::{Result, refuse};
use crate::Puzzle;

/// Gives `None` for a position that was not reached, and else its distance if it has one.
type LookUp = Box<dyn Fn(&Puzzle) -> Option<Option<u32>> + Send + Sync>;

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
pub struct DistanceMap {
    pub(crate) states: u64,
    pub(crate) look_up: LookUp,
}

impl DistanceMap {
    pub(crate) fn of_space(space: StateSpace) -> Self {
        let states = space.states() as u64;
        Self {
            states,
            look_up: Box::new(move |position| Some(space.distance(space.find(position)?))),
        }
    }

    /// How many positions there are, counted as [`Analysis`](super::Analysis) counts them.
    pub fn states(&self) -> u64 {
        self.states
    }

    /// The length of a position's shortest solution, if it has one. No search is made: the time
    /// does not grow with the count of positions.
    ///
    /// # Errors
    ///
    /// If the position is not one of those that were reached.
    pub fn distance(&self, position: &Puzzle) -> Result<Option<u32>> {
        let reason = "this position cannot be reached from the one that was explored";
        (self.look_up)(position).map_or_else(|| refuse(reason), Ok)
    }
}

impl fmt::Debug for DistanceMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistanceMap").field("states", &self.states()).finish_non_exhaustive()
    }
}
