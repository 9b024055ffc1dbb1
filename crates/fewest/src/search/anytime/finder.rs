//! An anytime method on the paths of a graph. `attempts` makes a [`Method`](crate::search::Method) of it.

use crate::search::{Path, Result};

/// What an attempt came to.
pub(crate) struct Attempt {
    /// It may be no better than the best.
    pub solution: Option<Path>,
    /// Roughly the nanoseconds that it took.
    pub work: u64,
}

/// It makes attempts of growing size. They depend on nothing but the puzzle and the best solution.
pub(crate) trait Finder {
    fn name(&self) -> &'static str;

    /// See [`Method::urgency`](crate::search::Method::urgency).
    fn urgency(&self, best: Option<&[u32]>) -> u64;

    /// The length that it has seen no solution to be below, if its tables show such a thing.
    fn lower_bound(&self) -> u32 {
        0
    }

    /// It looks at the budget every few milliseconds.
    fn attempt(&mut self, best: Option<&[u32]>) -> Result<Attempt>;
}
