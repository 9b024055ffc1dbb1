//! Each family compiles its model to packed states and heuristics, and picks its methods.

mod bits;
mod blocks;
mod dispatch;
mod lanes;
mod loops;
mod numbered;
pub(crate) mod permute;
mod problem;
pub(crate) mod rotation;
mod strategy;
mod tiles;

pub use problem::Problem;
pub use strategy::{Heuristic, Report, SearchError, Strategy};

pub(crate) use loops::Known;
pub(crate) use numbered::Numbered;
use strategy::{Job, Menu};
