//! One face for every family of puzzle.

use std::fmt;
use std::sync::LazyLock;

use crate::permute::{self, Definition, Draft, Turn};
use crate::rotation::{Position, Pull};
use crate::search::Wanted;
use crate::slide::{Board, Slide};
use crate::text::read_moves;
use crate::{Budget, IllegalMove, Metric, Outcome};

/// A valid puzzle in some position. Get one with [`str::parse`] or a [`Reader`](crate::text::Reader).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Puzzle {
    /// A sliding puzzle.
    Slide(Board),
    /// The Rotation Game.
    Rotation(Position),
    /// Any puzzle whose moves permute cells.
    Permute(permute::Position),
}

/// A move of any puzzle. It displays in the notation that [`Puzzle::verify`] reads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move {
    /// A move of a sliding puzzle.
    Slide(Slide),
    /// A move of the Rotation Game.
    Pull(Pull),
    /// A move of a permutation puzzle.
    Turn(Turn),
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
            Self::Permute(position) => {
                let first = position.solve(metric, Wanted::First, budget);
                wrap(first.map(|mut solutions| solutions.pop().unwrap_or_default()), Move::Turn)
            }
        }
    }

    /// Finds every shortest solution, in the order of the alphabet. `None` for a sliding puzzle.
    pub fn solve_all(&self, metric: Metric, budget: &Budget) -> Option<Outcome<Vec<Move>>> {
        let played = |turn: Turn| self.move_of(turn);
        let all = self.as_permutation()?.solve(metric, Wanted::All, budget);
        Some(all.map(|all| {
            all.into_iter().map(|turns| turns.into_iter().map(played).collect()).collect()
        }))
    }

    /// A move of the general engine as this puzzle takes it.
    fn move_of(&self, turn: Turn) -> Move {
        let pull = turn.as_pull().filter(|_| matches!(self, Self::Rotation(_)));
        pull.map_or(Move::Turn(turn), Move::Pull)
    }

    /// This puzzle as the general engine for permutations takes it.
    pub(crate) fn as_permutation(&self) -> Option<permute::Position> {
        match self {
            Self::Slide(_) => None,
            Self::Permute(position) => Some(position.clone()),
            Self::Rotation(position) => {
                let mark = |symbol: u8| permute::Mark {
                    label: symbol.to_string(),
                    twist: permute::Twist::Unsaid,
                };
                // Each gets a definition of its own, so that its tables are freed with it.
                static DRAFT: LazyLock<Option<Draft>> =
                    LazyLock::new(|| Some(Definition::built_in("rotation").ok()?.draft().clone()));
                Definition::new(DRAFT.clone()?)
                    .ok()?
                    .position(&[Some(position.symbols().map(mark).into())])
                    .ok()
            }
        }
    }

    /// The metric in which this kind of puzzle is usually counted.
    pub fn usual_metric(&self) -> Metric {
        match self {
            Self::Slide(_) => Metric::Moves,
            Self::Rotation(_) => Metric::Steps,
            Self::Permute(position) => position.definition().draft().metric,
        }
    }

    /// Whether this position is a goal.
    pub fn is_solved(&self) -> bool {
        match self {
            Self::Slide(board) => board.is_solved(),
            Self::Rotation(position) => position.centre().is_some(),
            Self::Permute(position) => position.is_solved(),
        }
    }

    /// Every move that counts as one. No two of a sliding puzzle lead to the same position.
    pub fn legal_moves(&self, metric: Metric) -> Vec<Move> {
        if let Self::Slide(board) = self {
            return board.legal_moves(metric).into_iter().map(Move::Slide).collect();
        }
        let turns = self.as_permutation().map(|position| position.definition().all_turns(metric));
        turns.into_iter().flatten().map(|turn| self.move_of(turn)).collect()
    }

    /// Makes the moves that a text gives, in any common notation, and returns them.
    ///
    /// # Errors
    ///
    /// If one is illegal or cannot be read. The position then stays as it was.
    pub fn play_text(&mut self, moves: &str) -> Result<Vec<Move>, IllegalMove> {
        let mut end = self.clone();
        let play =
            |read: Result<Move, _>| read.and_then(|played| end.play(&played).map(|()| played));
        let moves = read_moves(self, moves).into_iter().map(play).collect::<Result<_, _>>()?;
        *self = end;
        Ok(moves)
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
                *position = position.after([*pull]);
                Ok(())
            }
            (Self::Permute(position), Move::Turn(turn)) => position.play(turn),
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
            Self::Turn(turn) => turn.cost(metric),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Slide(slide) => slide.fmt(f),
            Self::Pull(pull) => pull.fmt(f),
            Self::Turn(turn) => turn.fmt(f),
        }
    }
}
