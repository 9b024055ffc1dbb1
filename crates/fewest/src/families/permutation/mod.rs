//! Puzzles whose moves permute cells, and may twist the pieces in them. The Rotation Game is one of
//! them, with a table and a format of its own.

mod draw;
mod levels;
pub(crate) mod model;
mod rotation;
mod rules;
mod solve;
mod text;

pub use levels::Scrambler;
pub use model::{Position, Turn};
pub use rotation::contest_answer;
