//! Puzzles whose moves permute cells.

pub mod rotation;
