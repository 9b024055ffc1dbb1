//! What a pack needs to know of each of its levels.

use super::level::Result;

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
