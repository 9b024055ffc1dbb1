//! Puzzles as a learning agent sees them: numbers for cells, and numbered actions.

mod sliding;
mod turning;

use std::fmt;

use super::level::{Result, refuse};
use crate::{Metric, Move, Puzzle};
use sliding::Sliding;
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
pub struct Episode(Family);

#[derive(Clone)]
enum Family {
    Sliding(Sliding),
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
        match (puzzle, puzzle.as_permutation()) {
            (_, Some(position)) => {
                Ok(Self(Family::Turning(Turning::new(puzzle, &position, metric))))
            }
            (Puzzle::Slide(board), _) if !board.must_leave() => {
                Ok(Self(Family::Sliding(Sliding::new(board, metric))))
            }
            _ => refuse(
                "an observation cannot show a target off the board: use setting `finish = edge`",
            ),
        }
    }

    /// Whether observations and actions mean the same in both, and the goal is the same.
    pub fn is_like(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Family::Sliding(own), Family::Sliding(other)) => own.is_like(other),
            (Family::Turning(own), Family::Turning(other)) => own.is_like(other),
            _ => false,
        }
    }

    /// The rows and columns of an observation.
    pub fn shape(&self) -> (usize, usize) {
        match &self.0 {
            Family::Sliding(own) => (own.board.rows(), own.board.columns()),
            Family::Turning(own) => (own.cells(), 2),
        }
    }

    /// Writes the observation row by row, as far as there is room.
    pub fn observe(&self, cells: &mut [i16]) {
        match &self.0 {
            Family::Sliding(own) => own.observe(cells),
            Family::Turning(own) => own.observe(cells),
        }
    }

    /// How many actions there are, legal or not.
    pub fn actions(&self) -> usize {
        match &self.0 {
            Family::Sliding(own) => own.actions(),
            Family::Turning(own) => own.legal().len(),
        }
    }

    /// Those that can be taken now.
    pub fn legal_actions(&self) -> &[u32] {
        match &self.0 {
            Family::Sliding(own) => &own.legal,
            Family::Turning(own) => own.legal(),
        }
    }

    fn is_legal(&self, action: usize) -> bool {
        u32::try_from(action).is_ok_and(|action| self.legal_actions().contains(&action))
    }

    /// Takes an action, and says whether it was legal. If not, nothing changes.
    pub fn step(&mut self, action: usize) -> bool {
        let is_legal = self.is_legal(action);
        match &mut self.0 {
            Family::Sliding(own) if is_legal => own.step(action),
            Family::Turning(own) if is_legal => own.step(action),
            _ => {}
        }
        is_legal
    }

    /// What a legal action is as a move.
    pub fn move_of(&self, action: usize) -> Option<Move> {
        self.is_legal(action).then(|| match &self.0 {
            Family::Sliding(own) => own.slide(action).map(Move::Slide),
            Family::Turning(own) => Some(own.move_of(action)),
        })?
    }

    /// Whether the position is a goal.
    pub fn is_solved(&self) -> bool {
        match &self.0 {
            Family::Sliding(own) => own.board.is_solved(),
            Family::Turning(own) => own.puzzle.is_solved(),
        }
    }

    /// The position.
    pub fn puzzle(&self) -> Puzzle {
        match &self.0 {
            Family::Sliding(own) => Puzzle::Slide(own.board.clone()),
            Family::Turning(own) => own.puzzle.clone(),
        }
    }
}

impl fmt::Debug for Episode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Episode").field(&self.puzzle()).finish()
    }
}
