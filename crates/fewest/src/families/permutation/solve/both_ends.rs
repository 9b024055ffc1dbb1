//! Search from both ends, as a part of the default plan.

use super::problem::Problem;
use super::space::{Arrangements, Bound};
use crate::search::{AnyMethod, Expander, FirstShortest, Meter, Method, Result, Rooted, Space};

/// The most bytes of states that it may hold.
const MOST_BYTES: usize = 1 << 30;

/// It is compiled for states of these many cells.
const WIDTHS: [usize; 3] = [32, 128, 1024];

fn width(cells: usize) -> usize {
    WIDTHS.into_iter().find(|&width| cells <= width).unwrap_or(WIDTHS[2])
}

/// `None` unless the goal is one whole position.
pub(super) fn search<'m>(
    meter: &'m Meter<'m>,
    problem: Problem<'m>,
) -> Option<Result<AnyMethod<'m, u16>>> {
    match width(problem.start.len()) {
        32 => sized::<32>(meter, problem),
        128 => sized::<128>(meter, problem),
        _ => sized::<1024>(meter, problem),
    }
}

fn sized<'m, const N: usize>(
    meter: &'m Meter<'m>,
    problem: Problem<'m>,
) -> Option<Result<AnyMethod<'m, u16>>> {
    let space = Arrangements::<N>::new(problem, Bound::None).ok()?;
    Some(FirstShortest::new(meter, &space, space.only_goal()?).map(Method::boxed))
}

/// The work by which its states fill a quarter of the memory. The rest is for IDA*'s tables.
pub(super) fn most_work(meter: &Meter, cells: usize) -> u64 {
    let states = (meter.spare_memory() / 4).min(MOST_BYTES) / (width(cells) * size_of::<u16>());
    states as u64 * Rooted::<Arrangements<32>>::NODE_WORK
}
