//! How a family is searched.

use std::any::Any;
use std::sync::Arc;

use super::Model;
use crate::solve::{Job, Menu};
use crate::{Metric, Move, Outcome};

/// Keeps a puzzle's pattern databases alive for as long as it is held.
pub(crate) type Tables = Arc<dyn Any + Send + Sync>;

pub(crate) trait Solver: Model {
    /// The algorithms and the heuristics that a user may choose.
    fn menu(&self, metric: Metric) -> Menu;

    /// For a position that is no goal. [`Job::run_on`] does all of it for any [`Space`], and
    /// [`Job::run`] runs a plan of the family's own.
    ///
    /// [`Space`]: crate::search::Space
    fn solve(&self, job: Job) -> Outcome<Move>;

    /// Every shortest solution, if the family can list them.
    fn solve_all(&self, _: Job) -> Option<Outcome<Vec<Move>>> {
        None
    }

    /// What to hold on to between the puzzles of a batch, so that they share their tables.
    fn tables(&self) -> Option<Tables> {
        None
    }

    /// Whether a folder to spill to takes the default plan further, or else breadth-first search alone.
    fn can_spill(&self, is_default_plan: bool) -> bool {
        !is_default_plan
    }
}
