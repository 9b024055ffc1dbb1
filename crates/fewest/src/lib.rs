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

#[macro_use]
mod named;

pub mod draw;
mod families;
mod family;
#[doc(hidden)]
pub mod front;
mod grade;
pub mod levels;
mod list;
mod pdb;
mod problem;
mod puzzle;
mod search;
mod solve;
pub mod text;
mod verify;

#[cfg(test)]
#[path = "../tests/support/mod.rs"]
mod support;

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct ReadmeExamples;

pub use families::{Move, Puzzle};
pub use grade::Grade;
pub use list::{ListEnd, Listing, SolutionList};
pub use problem::Problem;
pub use puzzle::{IllegalMove, Metric};
pub use search::{Algorithm, Budget, Cache, Outcome, Progress, Stats};
pub use solve::{Heuristic, Report, SearchError, Strategy};
pub use verify::Verdict;

/// Sliding puzzles: lanes, such as Rush Hour, and blocks, such as Klotski.
pub mod slide {
    pub use crate::families::sliding::model::{
        Board, Direction, Finish, Motion, Piece, Slide, Tile,
    };
}

/// Sokoban, in which a player pushes boxes onto goals.
///
/// ```
/// use fewest::{Budget, Metric, Puzzle};
///
/// let puzzle: Puzzle = "######|#@-$.#|######".parse()?;
/// let outcome = puzzle.solve(Metric::Pushes, &Budget::default());
/// assert_eq!(outcome.shortest().map(|pushes| pushes[0].to_string()), Some("rR".into()));
/// # Ok::<(), fewest::text::ReadError>(())
/// ```
pub mod sokoban {
    pub use crate::families::sokoban::{Walk, Warehouse};
}

/// Puzzles whose moves permute cells, and may twist the pieces in them.
///
/// ```
/// use fewest::permute::Definition;
/// use fewest::{Budget, Metric, Puzzle};
///
/// let cube = Definition::built_in("cube:2")?;
/// let puzzle = Puzzle::Permute(cube.scrambled("R U R' U' R U R' U' R U R' U' R U R' U'")?);
/// let outcome = puzzle.solve(Metric::Moves, &Budget::default());
/// assert_eq!(outcome.shortest().map(|moves| moves.len()), Some(8));
/// # Ok::<(), fewest::text::ReadError>(())
/// ```
pub mod permute {
    pub use crate::families::permutation::model::{Definition, Position, Recipe, Turn};
}
