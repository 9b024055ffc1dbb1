//! Each family compiles its model to packed states and heuristics, and picks its methods.

mod bits;
pub(crate) mod blocks;
mod dispatch;
mod lanes;
pub(crate) mod permute;
mod problem;
pub(crate) mod rotation;
mod strategy;

pub use problem::Problem;
pub use strategy::{Heuristic, Report, SearchError, Strategy};

use strategy::{Job, Menu};
