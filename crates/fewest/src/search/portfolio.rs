//! Runs several methods on one puzzle by turns, until the bounds meet.
//!
//! Turns are shared by counted work, never by the clock, so a run is repeatable.

use super::{Halt, Meter, Outcome};

/// What a slice of work brought.
pub(crate) enum Finding<Step> {
    Nothing,
    /// A solution that may not be the shortest.
    Solution(Vec<Step>),
    Shortest(Vec<Step>),
    Unsolvable,
    /// The method has no more to give.
    Spent,
}

/// A search that can be run a slice at a time.
pub(crate) trait Method<Step> {
    /// Works for a few milliseconds at most. `to_beat` is the length of the best known solution.
    fn advance(&mut self, to_beat: Option<u32>) -> Result<Finding<Step>, Halt>;

    /// The length that no solution is below, from a method that proves such things.
    fn lower_bound(&self) -> Option<u32>;

    /// Roughly the nanoseconds spent so far.
    fn work(&self) -> u64;
}

/// The method that proves most for the same work gets this many times its usual share.
const LEADER_BONUS: u64 = 8;

struct Member<'m, Step> {
    method: Box<dyn Method<Step> + 'm>,
    share: u64,
    /// For each length, the work that it took to rule it out.
    proofs: Vec<u64>,
}

pub(crate) struct Portfolio<'m, Step> {
    meter: &'m Meter<'m>,
    members: Vec<Member<'m, Step>>,
    lower_bound: u32,
    best: Option<Vec<Step>>,
}

impl<'m, Step> Portfolio<'m, Step> {
    /// For a puzzle that is known to take at least `lower_bound` steps.
    pub fn new(meter: &'m Meter<'m>, lower_bound: u32) -> Self {
        Self { meter, members: Vec::new(), lower_bound, best: None }
    }

    /// Adds a method, which gets turns in proportion to `share`, unless it could not be set up.
    pub fn add(&mut self, method: Result<impl Method<Step> + 'm, Halt>, share: u64) {
        if let Ok(method) = method {
            self.members.push(Member { method: Box::new(method), share, proofs: Vec::new() });
        }
    }

    /// Runs until the end, unless the methods are spent or first do more work than `allowance`
    /// gives for the lower bound that they have reached.
    pub fn run_for(&mut self, allowance: impl Fn(u32) -> u64) -> Option<Outcome<Step>> {
        while self.work() < allowance(self.lower_bound) {
            let turn = self.next_turn()?;
            if let Some(outcome) = self.give_turn(turn) {
                return Some(outcome);
            }
        }
        None
    }

    pub fn run(mut self) -> Outcome<Step> {
        self.run_for(|_| u64::MAX).unwrap_or_else(|| self.give_up())
    }

    fn work(&self) -> u64 {
        self.members.iter().map(|member| member.method.work()).sum()
    }

    fn next_turn(&self) -> Option<usize> {
        let provers = || {
            let members = self.members.iter().enumerate();
            members.filter(|(_, member)| member.method.lower_bound().is_some())
        };
        let common_work = provers().map(|(_, member)| member.method.work()).min().unwrap_or(0);
        let proved =
            |member: &Member<Step>| member.proofs.partition_point(|&work| work <= common_work);
        let leader = provers().rev().max_by_key(|(_, member)| proved(member)).map(|(at, _)| at);
        (0..self.members.len()).min_by_key(|&at| {
            let Member { method, share, .. } = &self.members[at];
            method.work() / (share * if Some(at) == leader { LEADER_BONUS } else { 1 })
        })
    }

    fn give_turn(&mut self, turn: usize) -> Option<Outcome<Step>> {
        let to_beat = self.upper_bound();
        let member = &mut self.members[turn];
        let finding = self.meter.poll().and_then(|()| member.method.advance(to_beat));
        let proved = member.method.lower_bound().unwrap_or(0);
        member.proofs.resize(member.proofs.len().max(proved as usize), member.method.work());
        self.lower_bound = self.lower_bound.max(proved);
        match finding {
            Ok(Finding::Nothing) => {}
            Ok(Finding::Solution(steps)) => {
                if to_beat.is_none_or(|best| steps.len() < best as usize) {
                    self.best = Some(steps);
                }
            }
            Ok(Finding::Shortest(steps)) => return Some(Outcome::Solved(steps)),
            Ok(Finding::Unsolvable) => return Some(Outcome::Unsolvable),
            Ok(Finding::Spent) => drop(self.members.remove(turn)),
            Err(Halt::Memory) if self.meter.has_deadline() => drop(self.members.remove(turn)),
            Err(_) => return Some(self.give_up()),
        }
        self.meter.report_bounds(self.lower_bound, self.upper_bound());
        self.best.take_if(|best| best.len() <= self.lower_bound as usize).map(Outcome::Solved)
    }

    fn upper_bound(&self) -> Option<u32> {
        self.best.as_ref().map(|steps| steps.len() as u32)
    }

    fn give_up(&mut self) -> Outcome<Step> {
        Outcome::Limit { lower_bound: self.lower_bound, best: self.best.take() }
    }
}
