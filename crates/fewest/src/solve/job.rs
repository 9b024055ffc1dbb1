//! What a family is asked to do.

use super::Strategy;
use crate::search::{Given, Meter, Outcome, Plan};
use crate::{Metric, Move};

/// What a family is asked, beside the puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Job<'m> {
    pub meter: &'m Meter<'m>,
    pub metric: Metric,
    pub strategy: Strategy,
    pub given: Given<'m, Move>,
}

impl Job<'_> {
    pub fn run(self, plan: Plan<Move>) -> Outcome<Move> {
        plan.run(self.meter, self.given)
    }
}
