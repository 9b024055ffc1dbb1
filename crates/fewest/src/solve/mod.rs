//! Solving, for any family: the choice of a strategy, a given solution, and the final replay.

mod dispatch;
mod job;
mod loops;
mod strategy;

pub use strategy::{Heuristic, Report, SearchError, Strategy};

pub(crate) use job::Job;
pub(crate) use loops::Known;
pub(crate) use strategy::Menu;
