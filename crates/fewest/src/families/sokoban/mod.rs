//! Sokoban: a player pushes boxes onto goals, one at a time, and can never pull one.

mod draw;
mod levels;
mod model;
mod rules;
mod solve;
mod text;

pub use model::{Walk, Warehouse};
