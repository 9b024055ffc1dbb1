//! A caller's own puzzle as a family.

use std::hash::{BuildHasher, Hash};

use super::{Heuristic, Menu, Report, SearchError, Strategy};
use crate::search::{Algorithm, Budget, Entry, Given, Key, Meter, Outcome, Plan, Rooted, Space};

/// A bound that is 0 at the start may be 0 everywhere. Then A* joins breadth-first search only
/// after this much work, and gets more than a ninth of the turns only if it proves more.
const A_STAR_DELAY: u64 = 1_000_000;

/// A puzzle of your own, in which each move counts as one. Moves need not be reversible.
///
/// ```
/// use fewest::{Budget, Problem, Strategy};
///
/// /// From 1 to a number, by doubling and by adding one.
/// struct Reach(u32);
///
/// impl Problem for Reach {
///     type State = u32;
///     type Move = &'static str;
///
///     fn start(&self) -> u32 {
///         1
///     }
///
///     fn is_goal(&self, state: &u32) -> bool {
///         *state == self.0
///     }
///
///     fn successors(&self, &state: &u32) -> impl IntoIterator<Item = (&'static str, u32)> {
///         [("x2", 2 * state), ("+1", state + 1)].into_iter().filter(|(_, next)| *next <= self.0)
///     }
/// }
///
/// let report = Reach(10).search(Strategy::default(), &Budget::default())?;
/// assert_eq!(report.outcome.shortest(), Some(&["x2", "x2", "+1", "x2"][..]));
/// # Ok::<(), fewest::SearchError>(())
/// ```
pub trait Problem: Sync {
    /// A position. Millions are stored and counted against the budget, so pack it well.
    type State: Copy + Eq + Hash + Send + Sync;
    /// What a solution is a list of.
    type Move;

    /// Where to search from.
    fn start(&self) -> Self::State;

    /// Whether a position is solved.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Each legal move with its result, the same at every call.
    fn successors(
        &self,
        state: &Self::State,
    ) -> impl IntoIterator<Item = (Self::Move, Self::State)>;

    /// An admissible heuristic. If it ever exceeds the true distance, a longer solution may be
    /// called the shortest.
    fn lower_bound(&self, _state: &Self::State) -> u32 {
        0
    }

    /// Finds a shortest solution, or proves that there is none, within the budget.
    ///
    /// # Errors
    ///
    /// If the strategy is bidirectional, or has a heuristic other than `Auto` or `None`.
    fn search(&self, strategy: Strategy, budget: &Budget) -> Result<Report<Self::Move>, SearchError>
    where
        Self: Sized,
    {
        let (meter, start) = (&Meter::new(budget), self.start());
        let menu = Menu {
            heuristics: &[Heuristic::Auto],
            informed: Algorithm::AStar,
            has_one_goal: false,
        };
        let chosen =
            (strategy != Strategy::default()).then(|| menu.resolve(meter, strategy)).transpose()?;
        let space = Own { problem: self, is_informed: strategy.heuristic == Heuristic::Auto };
        let entry = |algorithm: Algorithm| {
            let (space, expander) = (space.clone(), Rooted::at_start(space.clone()));
            Entry::prover(move || algorithm.in_memory(meter, space, expander).ok())
        };
        let plan = match chosen {
            Some(Strategy { algorithm, .. }) => Plan::new([entry(algorithm)]),
            None if self.lower_bound(&start) == 0 => Plan::new([
                entry(Algorithm::BreadthFirst),
                entry(Algorithm::AStar).after(A_STAR_DELAY),
            ]),
            None => Plan::new([
                entry(Algorithm::AStar),
                entry(Algorithm::BreadthFirst),
                entry(Algorithm::Beam),
                entry(Algorithm::IdaStar).never_alone(),
            ]),
        };
        let outcome = match self.is_goal(&start) {
            true => Outcome::Solved(Vec::new()),
            false => plan.run(meter, Given::default()),
        };
        let moves = outcome.best().map(|states| replay(self, states).ok_or(SearchError::Internal));
        let moves = moves.transpose()?.unwrap_or_default();
        Ok(Report { outcome: outcome.map(|_| moves), stats: meter.stats(), spill_error: None })
    }
}

fn replay<P: Problem>(problem: &P, states: &[Option<P::State>]) -> Option<Vec<P::Move>> {
    let (mut here, mut moves) = (problem.start(), Vec::new());
    for &state in states {
        let (played, next) =
            problem.successors(&here).into_iter().find(|(_, next)| Some(*next) == state)?;
        moves.push(played);
        here = next;
    }
    problem.is_goal(&here).then_some(moves)
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Hashable<T>(T);

impl<T: Copy + Eq + Hash + Send + Sync> Key for Hashable<T> {
    fn hash(&self) -> u64 {
        foldhash::quality::FixedState::default().hash_one(self.0)
    }
}

struct Own<'p, P> {
    problem: &'p P,
    is_informed: bool,
}

impl<P> Clone for Own<'_, P> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<P: Problem> Space for Own<'_, P> {
    type State = Hashable<P::State>;
    /// The state that it leads to.
    type Step = Option<P::State>;
    type Ordinal = u32;

    const IS_REVERSIBLE: bool = false;

    fn start(&self) -> Self::State {
        Hashable(self.problem.start())
    }

    fn is_goal(&self, Hashable(state): &Self::State) -> bool {
        self.problem.is_goal(state)
    }

    fn steps(&self, Hashable(state): &Self::State, steps: &mut Vec<Self::Step>) {
        steps.extend(self.problem.successors(state).into_iter().map(|(_, next)| Some(next)));
    }

    fn after(&self, state: &Self::State, step: Self::Step) -> Self::State {
        step.map_or(*state, Hashable)
    }

    fn heuristic(&self, Hashable(state): &Self::State) -> Option<u32> {
        // A lower bound stays one when it is lowered, and the searches keep a list for each value.
        Some(if self.is_informed { self.problem.lower_bound(state).min(1 << 16) } else { 0 })
    }
}
