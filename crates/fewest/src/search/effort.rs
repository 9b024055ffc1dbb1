//! How a portfolio divides its work between proving and finding. Work is roughly in nanoseconds.

use super::Meter;

/// The work that proving gets alone: usually, with a deadline, and if a good solution will do.
const HEAD_START: u64 = 100_000_000;
const HURRIED_HEAD_START: u64 = 50_000_000;
const TOKEN_HEAD_START: u64 = 2_000_000;

/// The work that finding gets alone on a given solution.
const SHORTENING_LEAD: u64 = 10_000_000;

/// The work that finding gets alone if a good solution will do, and a method is made for the puzzle.
const SPECIALIST_LEAD: u64 = 100_000_000;

/// Finding is thought to pay for this long while it has no solution. With one, it is until it has
/// done so many times the work that the solution took, and a little more.
const FIRST_PATIENCE: u64 = 4_000_000_000;
const PATIENCE_FACTOR: u64 = 4;
const LEAST_PATIENCE: u64 = 300_000_000;

#[derive(Default)]
pub(crate) struct Effort<'m> {
    pub(super) proving: u64,
    pub(super) finding: u64,
    /// Whether the search began with a solution that is to be shortened.
    pub is_shortening: bool,
    /// Whether an anytime method is expected to find a short solution at once.
    pub has_specialist: bool,
    /// The work of finding before the attempt that gave the best solution, if one did.
    pub(super) found_after: Option<u64>,
    /// For proofs whose work depends on the threads or on shared tables, so that a race would not be
    /// repeatable: the work that finding is due at each lower bound. A solution that took it more
    /// does not end the search, which goes on to a solution of its own.
    pub pace: Option<&'m dyn Fn(u32) -> u64>,
}

impl Effort<'_> {
    pub(super) fn is_time_to_find(
        &self,
        meter: &Meter,
        (lower, upper): (u32, Option<u32>),
        can_prove: bool,
    ) -> bool {
        let patience = match upper {
            Some(_) => PATIENCE_FACTOR * self.found_after.unwrap_or(0) + LEAST_PATIENCE,
            None => FIRST_PATIENCE,
        };
        let after = |head_start: u64| {
            self.proving.saturating_add(meter.announced()).saturating_sub(head_start)
        };
        let due = match (can_prove, meter.has_deadline()) {
            _ if upper.is_some_and(|upper| upper <= lower) => 0,
            (false, true) => u64::MAX,
            (false, false) => patience,
            _ if meter.good_enough() >= Some(lower) => after(TOKEN_HEAD_START).saturating_mul(8),
            _ if self.is_shortening => {
                patience.clamp(self.proving / 2, self.proving.saturating_mul(8))
            }
            (true, true) => {
                patience.clamp(after(HURRIED_HEAD_START) / 6, after(HURRIED_HEAD_START))
            }
            (true, false) if upper.is_none() => {
                patience.clamp(after(HEAD_START) / 32, after(HEAD_START))
            }
            (true, false) => after(HEAD_START) / 32,
        };
        let is_open = upper.is_none_or(|upper| upper > lower);
        let lead = match is_open {
            true if self.has_specialist && meter.good_enough() >= Some(lower) => SPECIALIST_LEAD,
            true if self.is_shortening => SHORTENING_LEAD,
            _ => 0,
        };
        self.finding < due.max(lead)
            || is_open && self.pace.is_some_and(|pace| self.finding < pace(lower))
    }

    /// Whether the best solution, which meets this lower bound, is the answer.
    pub(super) fn may_settle(&self, lower: u32) -> bool {
        self.pace.zip(self.found_after).is_none_or(|(pace, work)| work < pace(lower))
    }
}
