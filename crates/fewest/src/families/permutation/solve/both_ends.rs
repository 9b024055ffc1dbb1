//! Search from both ends, as a part of the default plan.

use super::problem::Instance;
use super::space::{Arrangements, Bound};
use crate::search::{AnyMethod, Expander, FirstShortest, Meter, Method, Result, Rooted, Space};

/// The most bytes of states that it may hold.
const MOST_BYTES: usize = 1 << 30;

/// `None` unless the goal is one whole position.
pub(super) fn search<'m>(
    meter: &'m Meter<'m>,
    problem: Instance<'m>,
) -> Option<Result<AnyMethod<'m, u16>>> {
    match problem.start.len() {
        ..=32 => sized::<32>(meter, problem),
        33..=128 => sized::<128>(meter, problem),
        _ => sized::<1024>(meter, problem),
    }
}

fn sized<'m, const N: usize>(
    meter: &'m Meter<'m>,
    problem: Instance<'m>,
) -> Option<Result<AnyMethod<'m, u16>>> {
    // Its states may fill a quarter of the memory. The rest is for IDA*'s tables.
    let states = (meter.spare_memory() / 4).min(MOST_BYTES) / size_of::<[u16; N]>();
    let most_work = states as u64 * Rooted::<Arrangements<N>>::NODE_WORK;
    let space = Arrangements::<N>::new(problem, Bound::None).ok()?;
    Some(FirstShortest::new(meter, &space, space.only_goal()?, most_work).map(Method::boxed))
}
