//! Sliding puzzles: lanes such as Rush Hour, blocks such as Klotski, and numbered tiles. They share
//! one model, and each has a kernel of its own.

mod draw;
mod levels;
pub(crate) mod model;
mod solve;
mod text;

pub use levels::{Census, Request};
pub use model::{Board, Slide};
