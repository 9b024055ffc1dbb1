//! The rules of every family, in their plainest form. Nothing here searches or reads text.

mod illegal;
mod memo;
mod metric;
pub(crate) mod permute;
pub(crate) mod player;
pub mod rotation;
pub(crate) mod slide;
mod units;

use std::fmt;

pub use illegal::IllegalMove;
pub(crate) use memo::Memo;
pub use metric::Metric;
use permute::{Mark, Turn, Twist};
use rotation::{Position, Pull};
use slide::{Board, Motion, Slide};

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

/// A move of any puzzle. It displays in the notation that [`Puzzle::grade`] reads.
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
    /// A move of [`as_permutation`](Self::as_permutation) as this puzzle takes it.
    pub(crate) fn move_of(&self, turn: Turn) -> Move {
        let pull = || Pull::new(turn.name().parse().ok()?, turn.times().try_into().ok()?);
        matches!(self, Self::Rotation(_)).then(pull).flatten().map_or(Move::Turn(turn), Move::Pull)
    }

    /// This puzzle as a permutation puzzle, if it is one.
    pub(crate) fn as_permutation(&self) -> Option<permute::Position> {
        match self {
            Self::Slide(_) => None,
            Self::Permute(position) => Some(position.clone()),
            Self::Rotation(position) => {
                let mark = |symbol: u8| Mark { label: symbol.to_string(), twist: Twist::Unsaid };
                // Each gets a definition of its own, so that its tables are freed with it.
                let marks = Some(position.symbols().map(mark).into());
                rotation::definition().ok()?.position(&[marks]).ok()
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

    /// What a metric comes to for this puzzle: pushes are steps, unless it is tiles.
    pub fn counted_in(&self, metric: Metric) -> Metric {
        if metric == Metric::Pushes && !self.is_tiles() { Metric::Steps } else { metric }
    }

    pub(crate) fn is_tiles(&self) -> bool {
        matches!(self, Self::Slide(board) if board.motion() == Motion::Tiles)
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
        let metric = self.counted_in(metric);
        if let Self::Slide(board) = self {
            return board.legal_moves(metric).into_iter().map(Move::Slide).collect();
        }
        let turns =
            self.as_permutation().map(|position| position.definition().turns(metric).names.clone());
        turns.into_iter().flatten().map(|turn| self.move_of(turn)).collect()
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
    pub(crate) fn slide(&self) -> Option<&Slide> {
        if let Self::Slide(slide) = self { Some(slide) } else { None }
    }

    fn pull(&self) -> Option<Pull> {
        if let Self::Pull(pull) = self { Some(*pull) } else { None }
    }

    /// How many units of `metric` this move counts for, if it pushes no other piece.
    fn cost(&self, metric: Metric) -> u32 {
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

#[cfg(test)]
mod tests {
    use crate::{Budget, Metric, Puzzle};

    #[test]
    fn a_replay_takes_a_solution_and_nothing_near_it() {
        let cube = crate::permute::Definition::built_in("cube:2").unwrap();
        let rotation = "1 1 1 1 3 2 3 2 3 1 3 2 2 3 1 2 2 2 3 1 2 1 3 3";
        let texts = ["..BC/AABC/.DD./....", "start = 'AB./...'\ngoal = '..A/...'", rotation];
        let puzzles = texts.map(|text| text.parse().unwrap());
        for puzzle in puzzles.into_iter().chain([Puzzle::Permute(cube.scrambled("R2 U").unwrap())])
        {
            let outcome = puzzle.solve(Metric::Steps, &Budget::default());
            let moves = outcome.shortest().unwrap();
            assert!(puzzle.is_solved_by(moves, Metric::Steps));
            for at in 0..moves.len() {
                assert!(
                    !puzzle.is_solved_by(&[&moves[..at], &moves[at + 1..]].concat(), Metric::Steps)
                );
            }
            let outcome = puzzle.solve(Metric::Moves, &Budget::default());
            let fewer = outcome.shortest().filter(|fewer| fewer.len() < moves.len());
            assert!(fewer.is_none_or(|fewer| !puzzle.is_solved_by(fewer, Metric::Steps)));
        }
    }
}
