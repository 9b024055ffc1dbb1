//! The rules in their plainest form. The solvers share no code with these, so replaying a
//! solution here checks it.

use super::board::LanesGoal;
use super::{Axis, Board, Cell, Direction, Finish, Rules, Slide, Terrain};
use crate::IllegalMove;

/// What stops a piece. It displays as what follows the piece's label in a sentence.
#[derive(Debug, thiserror::Error)]
pub(super) enum Obstacle<'a> {
    #[error("is {0} and cannot move sideways")]
    Lane(Axis),
    #[error("has already left the board")]
    Gone,
    #[error("would pass the edge, which needs setting `finish = out`")]
    Exit,
    #[error("would leave the board")]
    Edge,
    #[error("would hit the wall at {0}")]
    Wall(Cell),
    #[error("is not in the goal, so it cannot cross the gate at {0}")]
    Gate(Cell),
    #[error("would hit {0} at {1}")]
    Piece(&'a str, Cell),
}

impl Board {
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
            Rules::Blocks(goals) | Rules::Tiles(goals) => {
                goals.iter().all(|(piece, cells)| self.pieces[*piece].cells == *cells)
            }
        }
    }

    /// Gives the piece that moves, and leaves in `cells` where it ends.
    pub(super) fn follow(
        &self,
        slide: &Slide,
        occupant: impl Fn(Cell) -> Option<usize>,
        cells: &mut Vec<Cell>,
    ) -> Result<usize, IllegalMove> {
        let label = slide.label();
        let piece = self.find(label).ok_or_else(|| IllegalMove(format!("no piece is {label}")))?;
        cells.clone_from(&self.pieces[piece].cells);
        for direction in slide.path() {
            self.allow_step(piece, cells, direction, &occupant)
                .map_err(|reason| IllegalMove(format!("{label} {reason}")))?;
            cells.iter_mut().for_each(|cell| *cell = cell.step(direction));
        }
        Ok(piece)
    }

    /// The axis that a piece must keep to, if any.
    #[inline]
    pub(crate) fn lane_of(&self, piece: usize) -> Option<Axis> {
        let (Rules::Lanes(_), [first, second, ..]) = (&self.rules, &self.pieces[piece].cells[..])
        else {
            return None;
        };
        Some(if first.row == second.row { Axis::Horizontal } else { Axis::Vertical })
    }

    /// Whether `piece`, were it on `cells`, could go one cell in `direction`.
    #[inline]
    pub(super) fn allow_step(
        &self,
        piece: usize,
        cells: &[Cell],
        direction: Direction,
        occupant: impl Fn(Cell) -> Option<usize>,
    ) -> Result<(), Obstacle<'_>> {
        let lanes = if let Rules::Lanes(goal) = &self.rules { Some(goal) } else { None };
        if let Some(axis) = self.lane_of(piece).filter(|&axis| axis != direction.axis()) {
            return Err(Obstacle::Lane(axis));
        }
        if cells.iter().all(|&cell| self.terrain(cell).is_none()) {
            return Err(Obstacle::Gone);
        }
        let leaving = lanes.filter(|goal| (goal.target, goal.exit) == (piece, direction));
        let finish = leaving.map(|goal| goal.finish);
        // A bar enters just one cell.
        let leading = match (lanes, direction.is_forward()) {
            (None, _) => cells,
            (_, true) => &cells[cells.len() - 1..],
            (_, false) => &cells[..1],
        };
        for cell in
            leading.iter().map(|cell| cell.step(direction)).filter(|to| !leading.contains(to))
        {
            match (self.terrain(cell), occupant(cell)) {
                (None, _) if finish == Some(Finish::Out) => {}
                (None, _) if finish.is_some() => return Err(Obstacle::Exit),
                (None, _) => return Err(Obstacle::Edge),
                (Some(Terrain::Wall), _) => return Err(Obstacle::Wall(cell)),
                (Some(Terrain::Gate), _) if !self.is_target(piece) => {
                    return Err(Obstacle::Gate(cell));
                }
                (_, Some(other)) if other != piece => {
                    return Err(Obstacle::Piece(self.pieces[other].label(), cell));
                }
                _ => {}
            }
        }
        Ok(())
    }
}
