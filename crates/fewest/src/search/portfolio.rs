//! Runs several methods on one puzzle by turns, until the bounds meet.
//!
//! Turns are shared by counted work, never by the clock, so a run is repeatable.

use super::anytime::Finders;
use super::effort::Effort;
use super::{AnyMethod, Finding, Halt, Meter, Outcome, Result};

/// The method that proves most for the same work gets this many times its usual share.
const LEADER_BONUS: u64 = 8;

/// Is told of each better solution that is not yet proved shortest.
type Listener<'m, Step> = &'m dyn Fn(&[Step]);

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
    listener: Option<Listener<'m, Step>>,
    pub effort: Effort<'m>,
}

impl<'m, Step> Portfolio<'m, Step> {
    /// For a start that is no goal.
    pub fn new(meter: &'m Meter<'m>) -> Self {
        let (members, best, listener, effort) = Default::default();
        Self { meter, members, lower_bound: 1, best, listener, effort }
    }

    /// Begins with a known solution, if there is one, and tells of better ones.
    pub fn improving(self, best: Option<Vec<Step>>, listener: Listener<'m, Step>) -> Self {
        Self { best, listener: Some(listener), ..self }
    }

    pub fn run_alone(mut self, method: Result<AnyMethod<'m, Step>>) -> Outcome<Step> {
        self.add(method, 1);
        self.run()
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
        self.run_while(|own| own.effort.proving < allowance(own.lower_bound))
    }

    /// Runs until the end, or until anytime methods are due. Most puzzles never need them.
    pub fn run_ahead(&mut self) -> Option<Outcome<Step>> {
        self.run_while(|own| !own.is_time_to_find())
    }

    pub fn run(mut self) -> Outcome<Step> {
        self.run_while(|_| true).unwrap_or_else(|| self.give_up())
    }

    /// Runs to the end, with turns for these anytime methods too.
    pub fn run_with(mut self, mut finders: Finders<Step>) -> Outcome<Step> {
        let mut known = None;
        loop {
            if let Some(best) = self.best.as_ref().filter(|best| known != Some(best.len())) {
                let plain = finders.adopt(best);
                self.offer(plain, None);
            }
            known = self.best.as_ref().map(Vec::len);
            let members = self.members.len();
            let outcome = match finders.next_turn().filter(|_| self.is_time_to_find()) {
                Some(turn) => {
                    let outcome = self.find(&mut finders, turn);
                    known = self.best.as_ref().map(Vec::len);
                    outcome
                }
                None => match self.next_turn() {
                    Some(turn) => self.give_turn(turn),
                    None => Some(self.give_up()),
                },
            };
            match outcome {
                Some(outcome) => return outcome,
                None if self.members.len() < members => finders.revive(),
                None => {}
            }
        }
    }

    fn run_while(&mut self, goes_on: impl Fn(&Self) -> bool) -> Option<Outcome<Step>> {
        let mut outcome = self.best.is_some().then(|| self.conclude()).flatten();
        while outcome.is_none() && goes_on(self) {
            outcome = self.give_turn(self.next_turn()?);
        }
        outcome
    }

    fn is_time_to_find(&self) -> bool {
        self.effort.is_time_to_find(self.meter, self.bounds(), !self.members.is_empty())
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
        let to_beat = self.bounds().1;
        let member = &mut self.members[turn];
        let before = member.method.work();
        let finding = self.meter.poll().and_then(|()| member.method.advance(to_beat));
        let (proved, work) = (member.method.lower_bound().unwrap_or(0), member.method.work());
        member.proofs.resize(member.proofs.len().max(proved as usize), work);
        self.effort.proving += work - before;
        let has_result = !matches!(finding, Ok(Finding::Nothing | Finding::Spent) | Err(_));
        // A bound that falls short of the best solution leaves the credit with that solution.
        let is_decisive = proved > self.lower_bound && to_beat.is_none_or(|best| proved >= best);
        if has_result || is_decisive {
            self.meter.credit(member.method.name());
        }
        // A method that looks only for better solutions rules out no more than those.
        self.lower_bound = self.lower_bound.max(proved.min(to_beat.unwrap_or(u32::MAX)));
        match finding {
            Ok(Finding::Nothing) => {}
            Ok(Finding::Solution(steps)) => self.offer(steps, None),
            Ok(Finding::Shortest(steps)) => return Some(Outcome::Solved(steps)),
            Ok(Finding::Exhausted) => {
                return Some(self.best.take().map_or(Outcome::Unsolvable, Outcome::Solved));
            }
            Ok(Finding::Spent) => drop(self.members.remove(turn)),
            Err(Halt::Memory) if self.meter.has_deadline() || self.meter.spill.is_allowed() => {
                drop(self.members.remove(turn));
            }
            Err(Halt::Memory) => self.members.clear(),
            Err(Halt::Stopped) => return Some(self.give_up()),
        }
        self.conclude()
    }

    fn find(&mut self, finders: &mut Finders<Step>, turn: usize) -> Option<Outcome<Step>> {
        let Ok((work, better)) = self.meter.poll().and_then(|()| finders.give_turn(turn)) else {
            return Some(self.give_up());
        };
        if let Some((name, steps)) = better {
            self.meter.credit(name);
            self.offer(steps, Some(self.effort.finding));
        }
        self.effort.finding += work;
        self.lower_bound = self.lower_bound.max(finders.lower_bound());
        self.conclude()
    }

    fn offer(&mut self, steps: Vec<Step>, found_after: Option<u64>) {
        if self.best.as_ref().is_none_or(|best| steps.len() < best.len()) {
            self.listener.inspect(|tell| tell(&steps));
            (self.best, self.effort.found_after) = (Some(steps), found_after);
        }
    }

    /// The outcome, if the best solution is enough.
    fn conclude(&mut self) -> Option<Outcome<Step>> {
        let (lower, upper) = self.bounds();
        self.meter.report_bounds(lower, upper);
        let upper = upper?;
        let is_proved = upper <= lower && self.effort.may_settle(lower);
        let can_prove = self.members.iter().any(|member| member.method.lower_bound().is_some());
        let will_do = Some(upper) <= self.meter.good_enough()
            && (upper <= lower || !can_prove || self.effort.has_had_a_moment(lower, upper));
        (is_proved || will_do).then(|| self.give_up())
    }

    fn bounds(&self) -> (u32, Option<u32>) {
        (self.lower_bound, self.best.as_ref().map(|steps| steps.len() as u32))
    }

    fn give_up(&mut self) -> Outcome<Step> {
        match self.best.take() {
            Some(best) if best.len() <= self.lower_bound as usize => Outcome::Solved(best),
            best => Outcome::Limit { lower_bound: self.lower_bound, best },
        }
    }
}
