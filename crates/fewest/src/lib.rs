//! Shortest solutions of sliding and rotating puzzles, or proof that there is none.
//!
//! ```
//! use fewest::{Budget, Metric, Outcome, Puzzle};
//!
//! let puzzle: Puzzle = "
//!     ..B.
//!     AAB.
//!     ....
//!     ....
//! ".parse()?;
//! let Outcome::Solved(moves) = puzzle.solve(Metric::Moves, &Budget::default()) else {
//!     panic!("this one is easy");
//! };
//! assert_eq!(moves.iter().map(ToString::to_string).collect::<Vec<_>>(), ["B+2", "A+2"]);
//! # Ok::<(), fewest::text::ReadError>(())
//! ```
//!
//! [`text`] reads and writes the file formats. [`Puzzle`] solves and verifies, within a
//! [`Budget`], and [`draw`] makes pictures. The library opens no file, writes to no terminal and
//! reads no clock.

pub mod draw;
mod illegal;
pub mod levels;
mod metric;
pub mod permute;
mod puzzle;
mod search;
pub mod slide;
pub mod text;
mod verify;

#[cfg(test)]
#[path = "../tests/support/mod.rs"]
mod support;

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct ReadmeExamples;

pub use illegal::IllegalMove;
pub use metric::Metric;
use permute::rotation;
pub use puzzle::{Move, Puzzle};
pub use search::{Budget, Cache, Outcome, Progress};
pub use verify::Verdict;
