//! Iterative-deepening A*: depth-first, in memory proportional to the solution's length.

use super::{Halt, Informed, Meter, Outcome, Probe};

/// States visited between looks at the budget.
const SLICE: usize = 4096;

/// Of the shortest solutions, the first in the order in which the space gives its steps.
pub(crate) fn ida_star<S: Informed>(meter: &Meter, space: &S, start: S::State) -> Outcome<S::Step> {
    let mut search = Descent { meter, space, pending: Vec::new(), path: Vec::new(), visited: 0 };
    let mut limit = 0;
    loop {
        meter.report_bounds(limit, None);
        match search.descend(&start, limit) {
            Ok(Probe::Possible) => {
                search.path.reverse();
                return Outcome::Solved(search.path);
            }
            Ok(Probe::AtLeast(bound)) => limit = bound,
            Ok(Probe::Unsolvable) => return Outcome::Unsolvable,
            Err(_) => return Outcome::Limit { lower_bound: limit, best: None },
        }
    }
}

struct Descent<'a, S: Informed> {
    meter: &'a Meter<'a>,
    space: &'a S,
    /// The steps to try from each state on the current branch.
    pending: Vec<S::Step>,
    /// The solution, last step first.
    path: Vec<S::Step>,
    visited: usize,
}

impl<S: Informed> Descent<'_, S> {
    /// `Possible` here means that a solution was found.
    fn descend(&mut self, state: &S::State, limit: u32) -> Result<Probe, Halt> {
        if self.space.is_goal(state) {
            return Ok(Probe::Possible);
        }
        self.visited += 1;
        if self.visited.is_multiple_of(SLICE) {
            self.meter.count_states(SLICE);
            self.meter.poll()?;
        }
        let first = self.pending.len();
        match self.space.probe(state, limit, &mut self.pending, &mut 0) {
            Probe::Possible => {}
            refusal => return Ok(refusal),
        }
        for at in first..self.pending.len() {
            let step = self.pending[at];
            if self.descend(&self.space.after(state, step), limit - 1)? == Probe::Possible {
                self.path.push(step);
                return Ok(Probe::Possible);
            }
        }
        self.pending.truncate(first);
        Ok(Probe::AtLeast(limit + 1))
    }
}
