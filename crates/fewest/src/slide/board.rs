//! A valid sliding puzzle, and its rules in their plainest form. The solvers share no code with
//! these, so replaying a solution here checks it.

use std::sync::Arc;

use super::geometry::Size;
use super::{Axis, Cell, Direction, Slide};
use crate::IllegalMove;

/// How far the target of a lanes board must go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finish {
    /// Until it touches the exit's edge.
    #[default]
    Edge,
    /// Wholly off the board.
    Out,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terrain {
    Floor,
    Wall,
}

/// What is to be seen in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// Nothing.
    Empty,
    /// A wall.
    Wall,
    /// Part of the piece at this index in [`Board::pieces`].
    Piece(usize),
}

/// One rigid piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub(super) label: Arc<str>,
    /// Row by row; never empty.
    pub(super) cells: Vec<Cell>,
}

impl Piece {
    /// The name that the piece had in the input.
    pub fn label(&self) -> &str {
        &self.label
    }

    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The axis along which the piece lies, if it is a straight bar of two cells or more.
    pub(crate) fn axis(&self) -> Option<Axis> {
        [Axis::Horizontal, Axis::Vertical].into_iter().find(|axis| {
            let follows = |pair: &[Cell]| pair[0].step(axis.direction(true)) == pair[1];
            self.cells.len() > 1 && self.cells.windows(2).all(follows)
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LanesGoal {
    pub target: usize,
    pub exit: Direction,
    pub finish: Finish,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rules {
    /// Bars slide along their own axis.
    Lanes(LanesGoal),
}

/// A sliding puzzle in some position: at most 32 by 32 cells and 128 pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) size: Size,
    pub(super) terrain: Vec<Terrain>,
    /// In the order in which they first appear, row by row, at the start.
    pub(super) pieces: Vec<Piece>,
    pub(super) rules: Rules,
}

impl Board {
    /// The height in cells.
    pub fn rows(&self) -> usize {
        self.size.rows
    }

    /// The width in cells.
    pub fn columns(&self) -> usize {
        self.size.columns
    }

    /// Every piece. Their order does not change as they move.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// What is in a cell, counted from 0 at the top left. Beyond the board all is wall.
    pub fn tile(&self, row: usize, column: usize) -> Tile {
        let cell = Cell::new(row, column);
        match (self.terrain(cell), self.piece_at(cell)) {
            (None | Some(Terrain::Wall), _) => Tile::Wall,
            (_, Some(piece)) => Tile::Piece(piece),
            (Some(Terrain::Floor), None) => Tile::Empty,
        }
    }

    /// Whether the goal names the piece at this index.
    pub fn is_target(&self, piece: usize) -> bool {
        match &self.rules {
            Rules::Lanes(goal) => goal.target == piece,
        }
    }

    /// On a lanes board, the side that has the exit and the row or column that leads to it.
    pub fn exit(&self) -> Option<(Direction, usize)> {
        let Rules::Lanes(goal) = &self.rules;
        let cell = self.pieces[goal.target].cells[0];
        let lane = if goal.exit.axis() == Axis::Horizontal { cell.row } else { cell.column };
        Some((goal.exit, lane as usize))
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn find(&self, label: &str) -> Option<usize> {
        self.pieces.iter().position(|piece| piece.label() == label)
    }

    /// This board's labels for the pieces of `other`, if that is the same puzzle but for labels.
    pub(crate) fn labels_for(&self, other: &Self) -> Option<Vec<&str>> {
        let twin = |piece: &Piece| self.pieces.iter().position(|own| own.cells == piece.cells);
        let twins: Vec<usize> = other.pieces.iter().map(twin).collect::<Option<_>>()?;
        let rules = match other.rules {
            Rules::Lanes(goal) => Rules::Lanes(LanesGoal { target: twins[goal.target], ..goal }),
        };
        let same = (self.size, &self.terrain, &self.rules) == (other.size, &other.terrain, &rules);
        (same && twins.len() == self.pieces.len())
            .then(|| twins.into_iter().map(|twin| self.pieces[twin].label()).collect())
    }

    pub(super) fn terrain(&self, cell: Cell) -> Option<Terrain> {
        self.size.index(cell).map(|index| self.terrain[index])
    }

    fn piece_at(&self, cell: Cell) -> Option<usize> {
        self.pieces.iter().position(|piece| piece.cells.contains(&cell))
    }

    pub(crate) fn is_solved(&self) -> bool {
        let is_off = |cell: Cell| self.terrain(cell).is_none();
        match &self.rules {
            Rules::Lanes(LanesGoal { target, exit, finish }) => {
                let mut cells = self.pieces[*target].cells.iter();
                match finish {
                    Finish::Edge => cells.any(|cell| is_off(cell.step(*exit))),
                    Finish::Out => cells.all(|&cell| is_off(cell)),
                }
            }
        }
    }

    pub(crate) fn play(&mut self, slide: &Slide) -> Result<(), IllegalMove> {
        let label = slide.label();
        let piece = self.find(label).ok_or_else(|| IllegalMove(format!("no piece is {label}")))?;
        let mut cells = self.pieces[piece].cells.clone();
        for direction in slide.path() {
            self.allow_step(piece, &cells, direction)
                .map_err(|reason| IllegalMove(format!("{label} {reason}")))?;
            cells.iter_mut().for_each(|cell| *cell = cell.step(direction));
        }
        self.pieces[piece].cells = cells;
        Ok(())
    }

    /// Whether `piece`, were it on `cells`, could go one cell in `direction`.
    fn allow_step(&self, piece: usize, cells: &[Cell], direction: Direction) -> Result<(), String> {
        let Rules::Lanes(goal) = &self.rules;
        if let Some(axis) = self.pieces[piece].axis().filter(|&axis| axis != direction.axis()) {
            return Err(format!("is {axis} and cannot move sideways"));
        }
        if cells.iter().all(|&cell| self.terrain(cell).is_none()) {
            return Err("has already left the board".into());
        }
        let leaves = piece == goal.target && direction == goal.exit;
        for cell in cells.iter().map(|cell| cell.step(direction)).filter(|to| !cells.contains(to)) {
            match (self.terrain(cell), self.piece_at(cell)) {
                (None, _) if leaves && goal.finish == Finish::Out => {}
                (None, _) if leaves => {
                    return Err("would pass the edge, which needs --finish out".into());
                }
                (None, _) => return Err("would leave the board".into()),
                (Some(Terrain::Wall), _) => return Err(format!("would hit the wall at {cell}")),
                (_, Some(other)) if other != piece => {
                    return Err(format!("would hit {} at {cell}", self.pieces[other].label));
                }
                _ => {}
            }
        }
        Ok(())
    }
}
