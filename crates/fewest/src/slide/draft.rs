//! A board under construction. Every rule about what makes a board valid is here.

use super::board::LanesGoal;
use super::geometry::Size;
use super::{Board, Cell, Direction, Finish, Piece, Rules, Terrain};

pub(crate) const MAX_SIDE: usize = 32;
pub(crate) const MAX_PIECES: usize = 128;

/// Why a draft is no board, and the cell that shows it.
#[derive(Debug)]
pub(crate) struct Flaw {
    pub message: String,
    pub cell: Option<Cell>,
}

impl Flaw {
    fn at(cell: Cell, message: String) -> Self {
        Self { message, cell: Some(cell) }
    }
}

#[derive(Clone)]
pub(crate) struct Draft {
    size: Size,
    terrain: Vec<Terrain>,
    taken: Vec<Option<u8>>,
    pieces: Vec<Piece>,
}

impl Draft {
    pub fn new(rows: usize, columns: usize) -> Result<Self, Flaw> {
        if rows > MAX_SIDE || columns > MAX_SIDE {
            let message = format!(
                "a board of {rows} by {columns} cells is past the limit of {MAX_SIDE} by {MAX_SIDE}"
            );
            return Err(Flaw { message, cell: None });
        }
        Ok(Self {
            size: Size { rows, columns },
            terrain: vec![Terrain::Floor; rows * columns],
            taken: vec![None; rows * columns],
            pieces: Vec::with_capacity(16),
        })
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn find(&self, label: &str) -> Option<usize> {
        self.pieces.iter().rposition(|piece| piece.label() == label)
    }

    pub fn lay(&mut self, cell: Cell, terrain: Terrain) {
        if let Some(index) = self.size.index(cell) {
            self.terrain[index] = terrain;
        }
    }

    /// Gives `cell` to the piece called `label`. A piece's cells must come row by row.
    pub fn place(&mut self, cell: Cell, label: &str) -> Result<(), Flaw> {
        let Size { rows, columns } = self.size;
        let flaw = |message| Err(Flaw::at(cell, message));
        let Some(index) = self.size.index(cell) else {
            return flaw(format!("piece {label} sticks out of the {rows} by {columns} board"));
        };
        if let Some(other) = self.taken[index] {
            let other = self.pieces[usize::from(other)].label();
            return flaw(format!("piece {label} overlaps piece {other} at {cell}"));
        }
        let piece = self.find(label).unwrap_or(self.pieces.len());
        if piece == MAX_PIECES {
            return flaw(format!("piece {label} is past the limit of {MAX_PIECES} pieces"));
        }
        if piece == self.pieces.len() {
            self.pieces.push(Piece { label: label.into(), cells: Vec::new() });
        }
        self.pieces[piece].cells.push(cell);
        self.taken[index] = Some(piece as u8);
        Ok(())
    }

    pub fn into_lanes(
        mut self,
        target: &str,
        exit: Direction,
        finish: Finish,
    ) -> Result<Board, Flaw> {
        self.pieces.sort_by_key(|piece| piece.cells[0]);
        self.pieces.iter().try_for_each(require_bar)?;
        let Some(index) = self.find(target) else {
            let message = format!("there is no target: no piece is {target} (see --target)");
            return Err(Flaw { message, cell: None });
        };
        let piece = &self.pieces[index];
        if let Some(axis) = piece.axis().filter(|&axis| axis != exit.axis()) {
            let side = exit.side();
            let message = format!(
                "the target {target} is {axis}, so it can never reach an exit at the {side} \
                 (see --exit and --target)"
            );
            return Err(Flaw::at(piece.cells[0], message));
        }
        Ok(self.into_board(Rules::Lanes(LanesGoal { target: index, exit, finish })))
    }

    fn into_board(self, rules: Rules) -> Board {
        Board { size: self.size, terrain: self.terrain, pieces: self.pieces, rules }
    }
}

fn require_bar(piece: &Piece) -> Result<(), Flaw> {
    if piece.axis().is_some() {
        return Ok(());
    }
    require_connected(piece)?;
    let (label, first) = (piece.label(), piece.cells[0]);
    let in_line = |cell: &&Cell| match piece.cells.get(1) {
        Some(second) if second.row == first.row => cell.row == first.row,
        _ => cell.column == first.column,
    };
    let (cell, fault) = match piece.cells.iter().find(|cell| !in_line(cell)) {
        Some(&corner) => (corner, "is bent or square, but pieces in lanes are straight"),
        None => (first, "has one cell, but pieces in lanes have two or more"),
    };
    let message = format!("piece {label} {fault} (for any shape, use --rules blocks)");
    Err(Flaw::at(cell, message))
}

fn require_connected(piece: &Piece) -> Result<(), Flaw> {
    let (mut joined, mut apart) = (vec![piece.cells[0]], piece.cells[1..].to_vec());
    while let Some(cell) = joined.pop() {
        let touches = |other: &mut Cell| Direction::ALL.iter().any(|&way| cell.step(way) == *other);
        joined.extend(apart.extract_if(.., touches));
    }
    apart.first().map_or(Ok(()), |&cell| {
        let label = piece.label();
        Err(Flaw::at(cell, format!("piece {label} is split: one label is on two separate pieces")))
    })
}
