//! What the formats that list cars have in common.

use crate::slide::{Axis, Board, Cell, Draft, MAX_SIDE, Piece};
use crate::text::error::quote;
use crate::text::lines::Line;
use crate::text::picture::{self, Target};
use crate::text::tokens::number;
use crate::text::{Entry, Options, ReadError};

pub(super) struct Car<'a> {
    pub line: &'a Line,
    pub label: String,
    pub axis: Axis,
    /// Counted from 0.
    pub row: usize,
    pub column: usize,
    pub length: usize,
}

impl Car<'_> {
    /// The rows and columns that a board needs to hold the car.
    pub fn extent(&self) -> (usize, usize) {
        match self.axis {
            Axis::Horizontal => (self.row + 1, self.column + self.length),
            Axis::Vertical => (self.row + self.length, self.column + 1),
        }
    }
}

pub(super) fn axis(word: &str) -> Option<Axis> {
    let is = |name: &str| word.eq_ignore_ascii_case(name) || word.eq_ignore_ascii_case(&name[..1]);
    is("horizontal").then_some(Axis::Horizontal).or(is("vertical").then_some(Axis::Vertical))
}

/// A coordinate counted from `first`, or a length of at least `first`, less `first`.
pub(super) fn measure(word: &str, what: &str, first: usize) -> Result<usize, String> {
    let valid = number(word).filter(|number| (first..=MAX_SIDE).contains(number));
    let message =
        || format!("the {what} must be from {first} to {MAX_SIDE}, but is {}", quote(word));
    valid.map(|number| number - first).ok_or_else(message)
}

pub(super) fn board(
    head: &Line,
    cars: &[Car],
    (rows, columns): (usize, usize),
    target: &str,
    options: &Options,
) -> Result<Entry, ReadError> {
    let mut draft = Draft::new(rows, columns).map_err(|flaw| head.fault(flaw.message))?;
    for car in cars {
        if draft.find(&car.label).is_some() {
            return Err(car.line.fault(format!("there is already a car called {}", car.label)));
        }
        let mut cell = Cell::new(car.row, car.column);
        for _ in 0..car.length {
            draft.place(cell, &car.label).map_err(|flaw| car.line.fault(flaw.message))?;
            cell = cell.step(car.axis.direction(true));
        }
    }
    picture::finish(draft, Target::Named(target), options).map_err(|flaw| {
        let car = cars.iter().find(|car| flaw.cell == Some(Cell::new(car.row, car.column)));
        car.map_or(head, |car| car.line).fault(flaw.message)
    })
}

/// Each piece's index, first cell, axis letter and length, with the target first.
pub(super) fn list(board: &Board) -> impl Iterator<Item = (usize, Cell, char, usize)> {
    let mut pieces: Vec<(usize, &Piece)> = board.pieces().iter().enumerate().collect();
    pieces.sort_by_key(|&(at, piece)| (!board.is_target(at), piece.label().len(), piece.label()));
    pieces.into_iter().map(|(at, piece)| {
        let letter = if piece.axis() == Some(Axis::Horizontal) { 'H' } else { 'V' };
        (at, piece.cells()[0], letter, piece.cells().len())
    })
}
