//! A puzzle as it was found in a text.

use crate::Puzzle;
use crate::slide::Board;

/// A puzzle, with what else its text said.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(super) puzzle: Puzzle,
    pub(super) name: Option<String>,
    pub(super) line: usize,
    pub(super) stated_length: Option<u32>,
    pub(super) notes: Vec<String>,
}

impl Entry {
    /// A puzzle that came from no text, and so has nothing else said of it.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, name: None, line: 1, stated_length: None, notes: Vec::new() }
    }

    pub(super) fn board(board: Board, notes: Vec<String>) -> Self {
        Self { notes, ..Self::new(Puzzle::Slide(board)) }
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Its title.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The line on which it begins, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The number of moves that the text claims, which may be wrong.
    pub fn stated_length(&self) -> Option<u32> {
        self.stated_length
    }

    /// What the reader had to assume, for a person to check.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}
