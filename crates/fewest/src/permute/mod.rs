//! Puzzles whose moves permute cells, and may twist the pieces in them.
//!
//! ```
//! use fewest::permute::Definition;
//! use fewest::{Budget, Metric, Puzzle};
//!
//! let cube = Definition::built_in("cube:2")?;
//! let puzzle = Puzzle::Permute(cube.scrambled("R U R' U' R U R' U' R U R' U' R U R' U'")?);
//! let outcome = puzzle.solve(Metric::Moves, &Budget::default());
//! assert_eq!(outcome.shortest().map(|moves| moves.len()), Some(8));
//! # Ok::<(), fewest::text::ReadError>(())
//! ```

mod definition;
mod draft;
mod engine;
mod labels;
mod position;
pub mod rotation;
mod shuffle;

pub use definition::Definition;
pub use position::{Position, Turn};

pub(crate) use draft::{Draft, Goal, MAX_CELLS, MAX_MOVES, Named, Role};
pub(crate) use engine::Growth;
pub(crate) use labels::{Mark, Twist};
pub(crate) use shuffle::{Piece, Shuffle};
