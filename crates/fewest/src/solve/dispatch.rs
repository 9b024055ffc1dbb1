//! The one way to every family. No solution leaves it until the plain rules have replayed it.

use super::{Job, Menu, Numbered, Report, SearchError, Strategy};
use super::{blocks, lanes, permute, rotation, tiles};
use crate::puzzle::slide::{Board, Motion, Rules};
use crate::puzzle::{Metric, Move, Puzzle};
use crate::search::{Budget, Meter, Outcome, Result};

impl Puzzle {
    /// Finds a shortest solution, or proves that there is none, within the budget.
    pub fn solve(&self, metric: Metric, budget: &Budget) -> Outcome<Move> {
        let report = self.search(metric, Strategy::default(), budget);
        report.map_or(Outcome::UNKNOWN, |report| report.outcome)
    }

    /// Like [`solve`](Self::solve), but by a chosen strategy, and with what the search cost.
    ///
    /// ```
    /// use fewest::{Algorithm, Budget, Heuristic, Metric, Puzzle, Strategy};
    ///
    /// let puzzle: Puzzle = "..B./AAB./..../....".parse()?;
    /// let strategy = Strategy::new(Algorithm::IdaStar, Heuristic::Blockers);
    /// let report = puzzle.search(Metric::Moves, strategy, &Budget::default())?;
    /// assert_eq!((report.stats.method, report.stats.expanded), ("idastar", 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the strategy cannot serve this puzzle.
    pub fn search(
        &self,
        metric: Metric,
        mut strategy: Strategy,
        budget: &Budget,
    ) -> Result<Report<Move>, SearchError> {
        fn wrap<M>(outcome: Outcome<M>, variant: impl Fn(M) -> Move) -> Outcome<Move> {
            outcome.map(|moves| moves.into_iter().map(variant).collect())
        }
        let (meter, metric) = (&Meter::new(budget), self.counted_in(metric));
        if strategy != Strategy::default() {
            strategy = self.menu(metric).resolve(meter, strategy)?;
        }
        let job = Job { meter, metric, strategy };
        let outcome = match self {
            _ if self.is_solved() => Outcome::Solved(Vec::new()),
            Self::Slide(board) => match (board.rules(), board.as_tiles()) {
                (Rules::Lanes(goal), _) => wrap(lanes::solve(job, board, *goal), Move::Slide),
                (_, Some(own)) => wrap(tiles::solve(job, board, &own), Move::Slide),
                _ => wrap(blocks::solve(job, board), Move::Slide),
            },
            Self::Rotation(position) => wrap(rotation::solve(job, position), Move::Pull),
            Self::Permute(position) => wrap(permute::solve(job, position), Move::Turn),
        };
        let is_sound = outcome.best().is_none_or(|moves| self.is_solved_by(moves, metric));
        debug_assert!(is_sound, "{outcome:?} does not solve {self:?}");
        is_sound.then(|| Report { outcome, stats: meter.stats() }).ok_or(SearchError::Internal)
    }

    /// Finds every shortest solution, in the order of the alphabet. `None` for a sliding puzzle.
    pub fn solve_all(&self, metric: Metric, budget: &Budget) -> Option<Outcome<Vec<Move>>> {
        let metric = self.counted_in(metric);
        let moves = |turns: Vec<_>| turns.into_iter().map(|turn| self.move_of(turn)).collect();
        let job = Job { meter: &Meter::new(budget), metric, strategy: Strategy::default() };
        let all = permute::solve_all(job, &self.as_permutation()?);
        let all: Outcome<Vec<Move>> = all.map(|all| all.into_iter().map(moves).collect());
        let is_sound =
            all.best().into_iter().flatten().all(|moves| self.is_solved_by(moves, metric));
        Some(if is_sound { all } else { Outcome::UNKNOWN })
    }

    /// Each algorithm that can serve this puzzle, with each heuristic that it can use.
    pub fn strategies(&self, metric: Metric) -> Vec<Strategy> {
        self.menu(self.counted_in(metric)).strategies()
    }

    fn menu(&self, metric: Metric) -> Menu {
        match self {
            Self::Slide(board) if board.exit().is_some() => lanes::MENU,
            Self::Slide(board) if board.as_tiles().is_some() => tiles::MENU,
            Self::Slide(board) => blocks::menu(board, metric),
            Self::Rotation(position) => rotation::menu(position),
            Self::Permute(position) => permute::menu(position, metric),
        }
    }
}

impl Board {
    pub(crate) fn number_positions(&self, meter: &Meter) -> Result<Box<dyn Numbered>> {
        match self.as_tiles().filter(|_| self.motion() == Motion::Tiles) {
            Some(own) => tiles::number_positions(meter, self, &own),
            None => blocks::number_positions(meter, self),
        }
    }
}
