//! Puzzles as a learning agent sees them: numbers for cells, and numbered actions.

mod blocks;
mod family;
mod lanes;
mod turning;

use std::fmt;

use super::level::{Result, refuse};
use crate::{Metric, Move, Puzzle};
use blocks::Blocks;
use family::Family;
use lanes::Lanes;
use turning::Turning;

/// A position that takes numbered actions, each one unit of a metric, and is observed as an array.
/// The numbers depend on the board's size or on the definition, and never on labels;
/// `docs/learning.md` gives them.
///
/// ```
/// use fewest::levels::Episode;
/// use fewest::{Metric, Puzzle};
///
/// let mut episode = Episode::new(&"AA./.../...".parse::<Puzzle>()?, Metric::Moves)?;
/// let action = episode.legal_actions()[0] as usize;
/// assert_eq!(episode.move_of(action).map(|slide| slide.to_string()), Some("A+1".into()));
/// assert!(episode.step(action) && episode.is_solved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Episode(Kind);

#[derive(Clone)]
enum Kind {
    Lanes(Lanes),
    Blocks(Blocks),
    Turning(Turning),
}

impl Episode {
    /// Begins at this position.
    ///
    /// # Errors
    ///
    /// If the target must leave the board.
    pub fn new(puzzle: &Puzzle, metric: Metric) -> Result<Self> {
        let metric = puzzle.counted_in(metric);
        Ok(Self(match (puzzle, puzzle.as_permutation()) {
            (_, Some(position)) => Kind::Turning(Turning::new(puzzle, &position, metric)),
            (Puzzle::Slide(board), _) if board.exit().is_none() => {
                Kind::Blocks(Blocks::new(board, metric))
            }
            (Puzzle::Slide(board), _) if !board.must_leave() => {
                Kind::Lanes(Lanes::new(board, metric))
            }
            _ => {
                return refuse(
                    "an observation cannot show a target off the board: use setting `finish = edge`",
                );
            }
        }))
    }

    fn family(&self) -> &dyn Family {
        match &self.0 {
            Kind::Lanes(own) => own,
            Kind::Blocks(own) => own,
            Kind::Turning(own) => own,
        }
    }

    /// Whether observations and actions mean the same in both, and the goal is the same.
    pub fn is_like(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Kind::Lanes(own), Kind::Lanes(other)) => own.is_like(other),
            (Kind::Blocks(own), Kind::Blocks(other)) => own.is_like(other),
            (Kind::Turning(own), Kind::Turning(other)) => own.is_like(other),
            _ => false,
        }
    }

    /// The rows and columns of an observation.
    pub fn shape(&self) -> (usize, usize) {
        self.family().shape()
    }

    /// Appends the observation, row by row.
    pub fn observe(&self, cells: &mut Vec<i16>) {
        let (first, (rows, columns)) = (cells.len(), self.shape());
        cells.resize(first + rows * columns, 0);
        self.family().observe(&mut cells[first..]);
    }

    /// How many actions there are, legal or not.
    pub fn actions(&self) -> usize {
        self.family().actions()
    }

    /// Those that can be taken now.
    pub fn legal_actions(&self) -> &[u32] {
        self.family().legal()
    }

    fn is_legal(&self, action: usize) -> bool {
        u32::try_from(action).is_ok_and(|action| self.legal_actions().contains(&action))
    }

    /// Takes an action, and says whether it was legal. If not, nothing changes.
    pub fn step(&mut self, action: usize) -> bool {
        let is_legal = self.is_legal(action);
        match &mut self.0 {
            _ if !is_legal => {}
            Kind::Lanes(own) => own.step(action),
            Kind::Blocks(own) => own.step(action),
            Kind::Turning(own) => own.step(action),
        }
        is_legal
    }

    /// What a legal action is as a move.
    pub fn move_of(&self, action: usize) -> Option<Move> {
        self.is_legal(action).then(|| self.family().move_of(action))?
    }

    /// Whether the position is a goal.
    pub fn is_solved(&self) -> bool {
        self.family().is_solved()
    }

    /// The position.
    pub fn puzzle(&self) -> Puzzle {
        self.family().puzzle()
    }
}

impl fmt::Debug for Episode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Episode").field(&self.puzzle()).finish()
    }
}
