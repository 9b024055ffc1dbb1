//! The observations and actions of lanes, blocks and tiles.

use std::sync::Arc;

use crate::Metric;
use crate::puzzle::slide::{
    Axis, Board, Cell, Direction, Journeys, MAX_PIECES, Motion, Slide, Terrain,
};

const WALL: i16 = -1;
const GATE: i16 = -2;

#[derive(Clone)]
pub(super) struct Sliding {
    pub board: Board,
    pub legal: Vec<u32>,
    metric: Metric,
    /// The pieces that the goal names, in the order of their places in it.
    targets: Arc<[usize]>,
    occupants: Vec<Option<u8>>,
    journeys: Journeys,
}

impl Sliding {
    pub fn new(board: &Board, metric: Metric) -> Self {
        let mut targets =
            Vec::from_iter((0..board.pieces().len()).filter(|&at| board.is_target(at)));
        targets.sort_by_key(|&at| board.goal_cells(at));
        let mut own = Self {
            board: board.clone(),
            legal: Vec::new(),
            metric,
            targets: targets.into(),
            occupants: vec![None; board.ground().len()],
            journeys: Journeys::default(),
        };
        own.survey();
        own
    }

    pub fn is_like(&self, other: &Self) -> bool {
        let outline = |Self { board, metric, targets, .. }: &Self| {
            let places = Vec::from_iter(targets.iter().map(|&at| board.goal_cells(at)));
            // The target of lanes shows which lane leads out.
            let goal = board.exit().map(|(side, _)| side).ok_or(places);
            (board.size(), board.motion(), *metric, goal)
        };
        outline(self) == outline(other)
    }

    /// The most cells that a bar or a push can go.
    fn reach(&self) -> usize {
        match (self.board.motion(), self.metric) {
            (Motion::Tiles, Metric::Moves | Metric::Slides | Metric::Steps) => 1,
            _ => self.board.rows().max(self.board.columns()) - 1,
        }
    }

    pub fn actions(&self) -> usize {
        let cells = self.occupants.len();
        match self.board.motion() {
            Motion::Lanes => cells * 2 * self.reach(),
            Motion::Blocks => cells * cells,
            Motion::Tiles => Direction::ALL.len() * self.reach(),
        }
    }

    /// The action that takes a piece's first cell from one cell to another.
    fn action(&self, from: Cell, to: Cell) -> u32 {
        let number = |cell: Cell| cell.row as usize * self.board.columns() + cell.column as usize;
        if self.board.motion() == Motion::Blocks {
            return (number(from) * self.occupants.len() + number(to)) as u32;
        }
        let (reach, by) = (self.reach() as i32, to.row - from.row + to.column - from.column);
        (number(from) as i32 * 2 * reach + reach + i32::from(by) - i32::from(by > 0)) as u32
    }

    /// The piece that a legal action moves, and where its first cell goes.
    fn journey(&self, action: usize) -> Option<(usize, Cell)> {
        let (size, each) = (self.board.size(), self.actions() / self.occupants.len());
        let piece = usize::from(self.occupants[action / each]?);
        let (Cell { row, column }, choice) = (size.cell(action / each), action % each);
        let by = choice as i16 - self.reach() as i16 + i16::from(choice >= self.reach());
        Some(match self.board.lane_of(piece) {
            None => (piece, size.cell(choice)),
            Some(Axis::Horizontal) => (piece, Cell { row, column: column + by }),
            Some(Axis::Vertical) => (piece, Cell { row: row + by, column }),
        })
    }

    pub fn slide(&self, action: usize) -> Option<Slide> {
        let (board, ways) = (&self.board, Direction::ALL);
        if board.motion() == Motion::Tiles {
            return board.blank_move(ways[action % ways.len()], action / ways.len() + 1);
        }
        let ((piece, to), mut journeys) = (self.journey(action)?, Journeys::default());
        journeys.find(board, piece, self.metric, |cell| board.piece_at(cell));
        let mut all = journeys.ends().zip(journeys.slides(board, piece));
        all.find(|(end, _)| *end == to).map(|(_, slide)| slide)
    }

    pub fn step(&mut self, action: usize) {
        if self.board.motion() == Motion::Tiles {
            self.slide(action).map(|slide| self.board.push(&slide));
        } else if let Some((piece, to)) = self.journey(action) {
            self.board.shift(piece, to);
        }
        self.survey();
    }

    /// Finds what is on each cell, and the legal actions.
    fn survey(&mut self) {
        let (size, mut legal) = (self.board.size(), std::mem::take(&mut self.legal));
        self.occupants.fill(None);
        for (piece, number) in self.board.pieces().iter().zip(0..) {
            let cells = piece.cells().iter().filter_map(|&cell| size.index(cell));
            cells.for_each(|cell| self.occupants[cell] = Some(number));
        }
        legal.clear();
        if self.board.motion() == Motion::Tiles {
            legal
                .extend((0..self.actions() as u32).filter(|&at| self.slide(at as usize).is_some()));
        } else {
            for (at, piece) in self.board.pieces().iter().enumerate() {
                let occupant = |cell| self.occupants[size.index(cell)?].map(usize::from);
                self.journeys.find(&self.board, at, self.metric, occupant);
                legal.extend(self.journeys.ends().map(|to| self.action(piece.cells()[0], to)));
            }
        }
        self.legal = legal;
    }

    /// Other pieces than targets are numbered as they are met, so like shapes are interchangeable.
    pub fn observe(&self, cells: &mut [i16]) {
        let (mut numbers, mut count) = ([0_u8; MAX_PIECES], 0);
        let mut number = |piece: usize| {
            count += u8::from(numbers[piece] == 0);
            numbers[piece] = if numbers[piece] == 0 { count } else { numbers[piece] };
            i16::from(numbers[piece])
        };
        self.targets.iter().for_each(|&piece| _ = number(piece));
        for (cell, both) in cells.iter_mut().zip(self.occupants.iter().zip(self.board.ground())) {
            *cell = match both {
                (&Some(piece), _) => number(piece.into()),
                (None, Terrain::Floor) => 0,
                (None, Terrain::Wall) => WALL,
                (None, Terrain::Gate) => GATE,
            };
        }
    }
}
