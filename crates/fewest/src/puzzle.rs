//! One face for every family of puzzle.

use std::fmt;

use crate::rotation::{Position, Pull};
use crate::slide::{Board, Slide};
use crate::{Budget, IllegalMove, Metric, Outcome};

/// A valid puzzle in some position. Get one with [`str::parse`] or a [`Reader`](crate::text::Reader).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Puzzle {
    /// A sliding puzzle.
    Slide(Board),
    /// The Rotation Game.
    Rotation(Position),
}

/// A move of any puzzle. It displays in the notation that [`Puzzle::verify`] reads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// A move of a sliding puzzle.
    Slide(Slide),
    /// A move of the Rotation Game.
    Pull(Pull),
}

impl Puzzle {
    /// Finds a shortest solution, or proves that there is none, within the budget.
    pub fn solve(&self, metric: Metric, budget: &Budget) -> Outcome<Move> {
        fn wrap<M>(outcome: Outcome<M>, variant: fn(M) -> Move) -> Outcome<Move> {
            outcome.map(|moves| moves.into_iter().map(variant).collect())
        }
        match self {
            Self::Slide(board) => wrap(board.solve(metric, budget), Move::Slide),
            Self::Rotation(position) => wrap(position.solve(metric, budget), Move::Pull),
        }
    }

    /// The metric in which this kind of puzzle is usually counted.
    pub fn usual_metric(&self) -> Metric {
        match self {
            Self::Slide(_) => Metric::Moves,
            Self::Rotation(_) => Metric::Steps,
        }
    }

    /// Whether this position is a goal.
    pub fn is_solved(&self) -> bool {
        match self {
            Self::Slide(board) => board.is_solved(),
            Self::Rotation(position) => position.centre().is_some(),
        }
    }

    /// Makes a move.
    ///
    /// # Errors
    ///
    /// If the move is illegal. The position then stays as it was.
    pub fn play(&mut self, played: &Move) -> Result<(), IllegalMove> {
        match (self, played) {
            (Self::Slide(board), Move::Slide(slide)) => board.play(slide),
            (Self::Rotation(position), Move::Pull(pull)) => {
                *position = position.after(*pull);
                Ok(())
            }
            _ => Err(IllegalMove(format!("{played} is a move of another kind of puzzle"))),
        }
    }
}

impl Move {
    /// How many units of `metric` this move counts for.
    pub(crate) fn cost(&self, metric: Metric) -> u32 {
        match self {
            Self::Slide(slide) => slide.cost(metric),
            Self::Pull(pull) => pull.cost(metric),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Slide(slide) => slide.fmt(f),
            Self::Pull(pull) => pull.fmt(f),
        }
    }
}
