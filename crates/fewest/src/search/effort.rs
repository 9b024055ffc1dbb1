//! How a portfolio divides its work between proving and finding. Work is roughly in nanoseconds.

use super::Meter;

/// How long the exact methods run before the anytime methods start: usually, with a deadline, and
/// if a good solution will do.
const HEAD_START: u64 = 100_000_000;
const HURRIED_HEAD_START: u64 = 50_000_000;
const TOKEN_HEAD_START: u64 = 20_000_000;

/// The work that finding gets alone on a given solution.
const SHORTENING_LEAD: u64 = 10_000_000;

/// The work that finding gets alone if a good solution will do, and a method is made for the puzzle.
const SPECIALIST_LEAD: u64 = 100_000_000;

/// A specialist's first solution of an easy puzzle may be far too long, but its next ones come
/// quickly. So it works this long before a solution that is good enough may end the search.
const SPECIALIST_GLANCE: u64 = 1_000_000;

/// If the bounds are then within this many moves, the puzzle may be easy, and the exact methods get
/// their usual head start. A random cube's bounds are over ten moves apart.
const NARROW_GAP: u32 = 8;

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
        if can_prove
            && upper.is_some_and(|upper| upper > lower && Some(upper) <= meter.good_enough())
        {
            // The search goes on only because the puzzle may yet be proved in a moment.
            return self.has_specialist && self.finding < SPECIALIST_GLANCE;
        }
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

    /// Whether the puzzle has proved too hard to be solved exactly in a moment. Until then, a
    /// solution that is good enough does not end the search.
    pub(super) fn has_had_a_moment(&self, lower: u32, upper: u32) -> bool {
        if !self.has_specialist {
            return self.proving >= TOKEN_HEAD_START;
        }
        let is_hard = self.finding >= SPECIALIST_GLANCE && upper > lower + NARROW_GAP;
        is_hard || self.proving >= HEAD_START
    }

    /// Whether the best solution, which meets this lower bound, is the answer.
    pub(super) fn may_settle(&self, lower: u32) -> bool {
        self.pace.zip(self.found_after).is_none_or(|(pace, work)| work < pace(lower))
    }
}
