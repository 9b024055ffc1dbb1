//! The Rotation Game: pull four crossing lines until one symbol fills the centre.
//!
//! ```text
//!         A     B
//!         0     1
//!         2     3
//! H  4 5  6  7  8  9 10  C
//!        11    12
//! G 13 14 15 16 17 18 19 D
//!        20    21
//!        22    23
//!         F     E
//! ```
//!
//! It is a permutation puzzle with a table of all its distances. Cases in the contest's format come by
//! the million, so they also have a reader and a replay of their own.

pub(super) mod cases;
mod definition;
#[cfg(target_family = "wasm")]
mod flood;
mod lines;
mod masks;
pub(super) mod pulls;
pub(super) mod solve;
mod space;
mod symbols;
mod table;

pub(super) use definition::definition;
pub use solve::contest_answer;
pub(super) use symbols::Symbols;
