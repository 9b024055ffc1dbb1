//! A puzzle in plain words, for a worksheet or a prompt.

mod parts;
mod sliding;
mod turning;

use crate::{Metric, Puzzle};
use parts::Description;

impl Puzzle {
    /// The position, the rules, the goal and the form of an answer, in English. It makes no search,
    /// and so gives nothing away. The wording may change in any release.
    ///
    /// ```
    /// let puzzle: fewest::Puzzle = "..B./AAB./..../....".parse()?;
    /// assert!(puzzle.describe(fewest::Metric::Moves).contains("A A B ."));
    /// # Ok::<(), fewest::text::ReadError>(())
    /// ```
    pub fn describe(&self, metric: Metric) -> String {
        let metric = self.counted_in(metric);
        let Description { position, rules, goal, notation } = match (self, self.as_permutation()) {
            (Self::Slide(board), _) => sliding::describe(board, metric),
            (_, Some(position)) => turning::describe(&position, metric),
            (_, None) => return String::new(),
        };
        format!(
            "{position}\n\n{rules}\n\n{goal} Use as few moves as you can.\n\n{notation}\n\n\
             End with one line that has \"Answer:\" and then all the moves in order, with a space \
             between each two. If there is no solution, end with \"Answer: unsolvable\".\n"
        )
    }
}
