//! Runs several methods on one puzzle by turns, until the bounds meet.
//!
//! Turns are shared by counted work, never by the clock, so a run is repeatable.

use super::{AnyMethod, Finding, Halt, Meter, Outcome, Result};

/// The method that proves most for the same work gets this many times its usual share.
const LEADER_BONUS: u64 = 8;

struct Member<'m, Step> {
    method: AnyMethod<'m, Step>,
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
    /// For a start that is no goal.
    pub fn new(meter: &'m Meter<'m>) -> Self {
        Self { meter, members: Vec::new(), lower_bound: 1, best: None }
    }

    pub fn run_alone(meter: &'m Meter<'m>, method: Result<AnyMethod<'m, Step>>) -> Outcome<Step> {
        let mut portfolio = Self::new(meter);
        portfolio.add(method, 1);
        portfolio.run()
    }

    /// Adds a method, which gets turns in proportion to `share`, unless it could not be set up.
    pub fn add(&mut self, method: Result<AnyMethod<'m, Step>>, share: u64) {
        if let Ok(method) = method {
            self.members.push(Member { method, share, proofs: Vec::new() });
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
        let has_result = !matches!(finding, Ok(Finding::Nothing | Finding::Spent) | Err(_));
        if has_result || proved > self.lower_bound {
            self.meter.credit(member.method.name());
        }
        self.lower_bound = self.lower_bound.max(proved);
        match finding {
            Ok(Finding::Nothing) => {}
            Ok(Finding::Solution(steps)) => {
                if to_beat.is_none_or(|best| steps.len() < best as usize) {
                    self.best = Some(steps);
                }
            }
            Ok(Finding::Shortest(steps)) => return Some(Outcome::Solved(steps)),
            Ok(Finding::Exhausted) => {
                return Some(self.best.take().map_or(Outcome::Unsolvable, Outcome::Solved));
            }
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
