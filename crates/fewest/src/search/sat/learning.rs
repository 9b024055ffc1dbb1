//! Conflict analysis: the clause that a conflict teaches, or the assumptions that are to blame.

use super::Literal;
use super::activity::Activity;
use super::clauses::Clauses;
use super::order::Order;
use super::trail::{Conflict, Reason, Trail};

/// How far back to look for a proof that a literal of a learnt clause follows from the others.
const MOST_DEPTH: u32 = 12;

/// The implication graph.
pub(super) struct Graph<'a> {
    pub trail: &'a Trail,
    pub clauses: &'a Clauses,
    pub order: &'a Order,
}

impl Graph<'_> {
    /// Shows the false literals that force this one.
    #[inline]
    fn causes(&self, literal: Literal, reason: Reason, mut show: impl FnMut(Literal)) {
        match reason {
            Reason::Choice => {}
            Reason::Binary(other) => show(other),
            Reason::Clause(place) => {
                self.clauses.get(place).iter().filter(|&&it| it != literal).for_each(|&it| show(it))
            }
            Reason::Order => self.order.explain(literal, &mut show),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// It is in the clause, or follows from what is.
    Seen,
    Needed,
}

#[derive(Default)]
pub(super) struct Analysis {
    marks: Vec<Mark>,
    marked: Vec<Literal>,
}

impl Analysis {
    pub fn add_variable(&mut self) {
        self.marks.push(Mark::Unseen);
    }

    /// Whether a literal is new, and not certain.
    #[inline]
    fn meet(&mut self, literal: Literal, trail: &Trail) -> bool {
        let is_new = self.marks[literal.variable()] == Mark::Unseen && trail.level_of(literal) > 0;
        if is_new {
            self.mark(literal, Mark::Seen);
        }
        is_new
    }

    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal);
    }

    fn is_seen(&self, literal: Literal) -> bool {
        self.marks[literal.variable()] == Mark::Seen
    }

    fn clear(&mut self) {
        self.marked.drain(..).for_each(|literal| self.marks[literal.variable()] = Mark::Unseen);
    }

    /// The clause at the first unique implication point, by falling decision level.
    pub fn learn(
        &mut self,
        graph: &Graph,
        conflict: Conflict,
        vsids: &mut Activity,
    ) -> Vec<Literal> {
        let (trail, mut clause, mut pending) = (graph.trail, Vec::new(), 0);
        let mut resolve = |own: &mut Self, cause: Literal, pending: &mut usize| {
            if own.meet(cause, trail) {
                vsids.bump(cause);
                if trail.level_of(cause) == trail.level() {
                    *pending += 1
                } else {
                    clause.push(cause)
                }
            }
        };
        resolve(self, conflict.0, &mut pending);
        graph.causes(conflict.0, conflict.1, |cause| resolve(self, cause, &mut pending));
        let point = trail.literals.iter().rev().find(|&&literal| {
            if !self.is_seen(literal) {
                return false;
            }
            pending -= 1;
            let is_last = pending == 0;
            if !is_last {
                let reason = trail.reason(literal);
                graph.causes(literal, reason, |cause| resolve(self, cause, &mut pending));
            }
            is_last
        });
        clause.retain(|&literal| !self.is_implied(graph, literal, MOST_DEPTH));
        clause.extend(point.map(|&literal| !literal));
        clause.sort_unstable_by_key(|&literal| !trail.level_of(literal));
        self.clear();
        clause
    }

    /// Whether the literals of the clause make this one false too.
    fn is_implied(&mut self, graph: &Graph, literal: Literal, depth: u32) -> bool {
        let reason = graph.trail.reason(literal);
        let mut is_implied = reason != Reason::Choice && depth > 0;
        graph.causes(!literal, reason, |cause| {
            if is_implied && graph.trail.level_of(cause) > 0 {
                if self.marks[cause.variable()] == Mark::Unseen {
                    let follows = self.is_implied(graph, cause, depth - 1);
                    self.mark(cause, if follows { Mark::Seen } else { Mark::Needed });
                }
                is_implied = self.is_seen(cause);
            }
        });
        is_implied
    }

    /// The assumptions that lead to a conflict, when nothing else has been chosen.
    pub fn core(&mut self, graph: &Graph, (literal, reason): Conflict) -> Vec<Literal> {
        let mut core = Vec::from_iter((reason == Reason::Choice).then_some(literal));
        self.meet(literal, graph.trail);
        graph.causes(literal, reason, |cause| _ = self.meet(cause, graph.trail));
        for &literal in graph.trail.literals.iter().rev() {
            match graph.trail.reason(literal) {
                _ if !self.is_seen(literal) => {}
                Reason::Choice => core.push(literal),
                reason => graph.causes(literal, reason, |it| _ = self.meet(it, graph.trail)),
            }
        }
        self.clear();
        core
    }
}
