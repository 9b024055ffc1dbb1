//! What counts as one move.

use std::fmt;

named_enum! {
    /// The unit in which a solution's length is counted.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Metric {
        /// One piece along any path, or any power of one permutation move.
        Moves = "moves",
        /// One piece in a straight line. Where pieces cannot turn, the same as `Moves`.
        Slides = "slides",
        /// One piece or the player by one cell, or one permutation move.
        Steps = "steps",
        /// Any number of tiles in a line by one cell, or a push in Sokoban with the walk to it. For other
        /// puzzles, the same as `Steps`.
        Pushes = "pushes",
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
