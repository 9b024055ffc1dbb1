//! The choice among the lower bounds.

use super::backstop::Backstop;
use super::kernel::{Kernel, Step};
use super::matching::Matching;
use super::track::Place;
use crate::search::{Charge, Meter, Result};
use crate::solve::Heuristic;

pub(super) enum Bound {
    Zero,
    Matching(Matching),
    Backstop(Backstop),
}

impl Bound {
    /// `None` if walls alone show that there is no solution.
    pub fn new(
        meter: &Meter,
        charge: &mut Charge,
        kernel: &Kernel,
        start: &[Place],
        heuristic: Heuristic,
    ) -> Result<Option<Self>> {
        let matching = Matching::new(meter, charge, kernel, start)?;
        Ok(Some(match heuristic {
            _ if !matching.is_possible => return Ok(None),
            Heuristic::None => Self::Zero,
            Heuristic::Auto | Heuristic::Backstop if Backstop::suits(kernel) => {
                Self::Backstop(Backstop::new(meter, charge, kernel)?)
            }
            _ => Self::Matching(matching),
        }))
    }

    pub fn of(&self, kernel: &Kernel, state: &[Place]) -> u32 {
        match self {
            Self::Zero => 0,
            Self::Matching(matching) => matching.of(kernel, state).into(),
            Self::Backstop(backstop) => backstop.of(kernel, state).into(),
        }
    }

    /// Gives each of a state's steps a bound, and gives roughly the nanoseconds that it took. A bound that
    /// is below `limit` does not depend on the limit. `N` is at least the number of classes.
    #[inline]
    pub fn rate<const N: usize>(
        &self,
        kernel: &Kernel,
        state: &[Place],
        limit: u32,
        steps: &mut [Step],
    ) -> u64 {
        let step_work = if kernel.is_robots { 6 } else { 25 };
        step_work * steps.len() as u64
            + match self {
                Self::Zero => 0,
                Self::Matching(matching) => {
                    matching.rate::<N>(kernel, state, limit, steps);
                    matching.work(kernel)
                }
                Self::Backstop(backstop) => {
                    backstop.rate(kernel, state, steps);
                    0
                }
            }
    }
}
