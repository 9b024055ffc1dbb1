//! What counts as one move.

use std::fmt;

/// The unit in which a solution's length is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// One piece along any path, or any power of one permutation move.
    Moves,
    /// One piece in a straight line. Where pieces cannot turn, the same as `Moves`.
    Slides,
    /// One piece by one cell, or one permutation move.
    Steps,
}

impl Metric {
    /// Every metric.
    pub const ALL: &[Self] = &[Self::Moves, Self::Slides, Self::Steps];

    /// The name on the command line and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Moves => "moves",
            Self::Slides => "slides",
            Self::Steps => "steps",
        }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
