//! Lists the solutions of any puzzle: all the shortest, or all up to a length.

mod dispatch;
mod nearby;

pub use dispatch::{ListEnd, Listing, SolutionList};
