//! An incremental SAT solver by conflict-driven clause learning (CDCL), with an order on events.

use super::activity::Activity;
use super::clauses::Clauses;
use super::learning::{Analysis, Graph};
use super::order::Order;
use super::trail::{Conflict, Reason, Trail};
use super::{Event, Literal};

/// The loose clauses at which half are forgotten, at first. It rises by a tenth each time.
const FIRST_REDUCTION: usize = 2000;

/// Roughly what each costs.
const VISIT_WORK: u64 = 18;
const VARIABLE_BYTES: usize = 512;

pub(super) enum Answer {
    Satisfied,
    /// These assumptions cannot all hold.
    Core(Vec<Literal>),
    Unknown,
}

pub(crate) struct Solver {
    trail: Trail,
    /// How much of the trail has been propagated.
    propagated: usize,
    clauses: Clauses,
    order: Order,
    activity: Activity,
    analysis: Analysis,
    is_refuted: bool,
    most_loose: usize,
    variables: usize,
}

impl Solver {
    pub(super) fn new() -> Self {
        let (trail, propagated, clauses, order, analysis, variables) = Default::default();
        let (activity, is_refuted, most_loose) = (Activity::new(), false, FIRST_REDUCTION);
        let mut solver = Self {
            trail,
            propagated,
            clauses,
            order,
            activity,
            analysis,
            is_refuted,
            most_loose,
            variables,
        };
        let truth = solver.variable();
        solver.add(&[truth]);
        solver
    }

    pub fn variable(&mut self) -> Literal {
        let literal = self.trail.add_variable();
        self.clauses.add_variable();
        self.order.add_variable();
        self.activity.add_variable(!literal);
        self.analysis.add_variable();
        self.variables += 1;
        literal
    }

    /// `None` if there are too many.
    pub fn event(&mut self) -> Option<Event> {
        self.order.add_event()
    }

    /// The literal that says which of two events comes first.
    pub fn before(&mut self, first: Event, second: Event) -> Literal {
        self.backtrack(0);
        self.order.literal(first, second).unwrap_or_else(|| {
            let literal = self.variable();
            self.order.define(first, second, literal);
            literal
        })
    }

    /// From now on, one of these literals must hold.
    pub fn add(&mut self, clause: &[Literal]) {
        self.backtrack(0);
        let mut open = Vec::from_iter(clause.iter().copied().filter(|&it| !self.trail.holds(!it)));
        open.sort_unstable();
        open.dedup();
        if open.iter().any(|&it| self.trail.holds(it) || open.contains(&!it)) {
            return;
        }
        let reason = self.clauses.add(&open, 0);
        self.is_refuted |= match open[..] {
            [] => true,
            [unit] => self.assign(unit, reason).is_err(),
            _ => false,
        };
    }

    /// In the assignment that was just found.
    pub fn holds(&self, literal: Literal) -> bool {
        self.trail.holds(literal)
    }

    /// Sorts the events of the assignment that was just found from first to last.
    pub fn time(&self, event: Event) -> impl Ord + use<> {
        std::cmp::Reverse(self.order.followers(event))
    }

    /// Searches from one restart to the next. The assumptions share the first decision level.
    pub(super) fn solve(&mut self, assumptions: &[Literal], mut conflicts: u32) -> Answer {
        self.backtrack(0);
        if self.is_refuted {
            return Answer::Core(Vec::new());
        }
        if self.clauses.loose > self.most_loose {
            self.clauses.reduce(&self.trail);
            self.most_loose += self.most_loose / 10;
        }
        while conflicts > 0 {
            let mut result = if self.trail.level() == 0 {
                self.trail.open_level();
                assumptions.iter().try_for_each(|&it| self.assign(it, Reason::Choice))
            } else {
                let Some(decision) = self.next_decision() else { return Answer::Satisfied };
                self.trail.open_level();
                self.assign(decision, Reason::Choice)
            };
            while let Err(conflict) = result {
                let graph =
                    Graph { trail: &self.trail, clauses: &self.clauses, order: &self.order };
                if self.trail.level() <= 1 {
                    let core = self.analysis.core(&graph, conflict);
                    self.is_refuted = core.is_empty();
                    return Answer::Core(core);
                }
                let clause = self.analysis.learn(&graph, conflict, &mut self.activity);
                result = self.backjump(&clause);
                conflicts = conflicts.saturating_sub(1);
            }
        }
        Answer::Unknown
    }

    fn next_decision(&mut self) -> Option<Literal> {
        std::iter::from_fn(|| self.activity.pop()).find(|&literal| self.trail.is_open(literal))
    }

    /// Goes back to where a learnt clause forces its first literal.
    fn backjump(&mut self, clause: &[Literal]) -> Result<(), Conflict> {
        let level = |literal: &Literal| self.trail.level_of(*literal);
        let distance = clause.chunk_by(|one, other| level(one) == level(other)).count();
        self.backtrack(clause.get(1).map_or(0, level));
        self.activity.decay();
        let reason = self.clauses.add(clause, distance as u32);
        self.assign(clause[0], reason)
    }

    fn assign(&mut self, literal: Literal, reason: Reason) -> Result<(), Conflict> {
        self.trail.imply(literal, reason)?;
        while let Some(&literal) = self.trail.literals.get(self.propagated) {
            self.propagated += 1;
            self.clauses.propagate(literal, &mut self.trail)?;
            self.order.propagate(literal, &mut self.trail)?;
        }
        Ok(())
    }

    fn backtrack(&mut self, level: u32) {
        self.trail.backtrack(level, |literal| self.activity.restore(literal));
        self.order.backtrack(level);
        self.propagated = self.propagated.min(self.trail.literals.len());
    }

    /// Roughly the nanoseconds spent so far.
    pub(super) fn work(&self) -> u64 {
        VISIT_WORK * (self.clauses.visits + self.order.visits)
    }

    pub(super) fn bytes(&self) -> usize {
        self.clauses.bytes() + self.order.bytes() + VARIABLE_BYTES * self.variables
    }
}
