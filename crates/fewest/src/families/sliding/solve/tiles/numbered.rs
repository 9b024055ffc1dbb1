//! Numbers every position that tiles can reach.

use super::abstraction::Databases;
use super::space::{Arrangements, pack};
use crate::families::sliding::model::{Board, Tiles};
use crate::levels::Numbered;
use crate::search::{Explored, Halt, Meter, Result, Space};
use crate::solve::Heuristic;
use crate::{Metric, Puzzle};

struct Listed<const N: usize> {
    board: Board,
    space: Arrangements<N>,
    explored: Explored<[u8; N]>,
}

pub(crate) fn number_positions(
    meter: &Meter,
    board: &Board,
    tiles: &Tiles,
) -> Result<Box<dyn Numbered>> {
    match tiles.homes.len() {
        _ if tiles.positions() * 28.0 > meter.spare_memory() as f64 => Err(Halt::Memory),
        ..=16 => Listed::<16>::boxed(meter, board, tiles),
        17..=32 => Listed::<32>::boxed(meter, board, tiles),
        _ => Err(Halt::Memory),
    }
}

impl<const N: usize> Listed<N> {
    fn boxed(meter: &Meter, board: &Board, tiles: &Tiles) -> Result<Box<dyn Numbered>> {
        let (rules, start) = (Databases::of(tiles, Metric::Steps), pack(&tiles.homes));
        let space = Arrangements { rules, start, heuristic: Heuristic::None, growth: None };
        Ok(Box::new(Self {
            board: board.clone(),
            explored: Explored::new(meter, space.clone())?,
            space,
        }))
    }
}

impl<const N: usize> Numbered for Listed<N> {
    fn states(&self) -> usize {
        self.explored.states.len()
    }

    fn bytes(&self) -> usize {
        self.explored.bytes()
    }

    fn is_goal(&self, state: usize) -> bool {
        self.space.is_goal(&self.explored.states[state])
    }

    fn position(&self, state: usize) -> Option<Puzzle> {
        let (mut board, size) = (self.board.clone(), self.board.size());
        for piece in 0..board.pieces().len() {
            let home =
                size.index(board.pieces()[piece].cells()[0]).map(|cell| self.space.start[cell]);
            let cell =
                self.explored.states[state].iter().take_while(|&&tile| Some(tile) != home).count();
            board.put(piece, &[size.cell(cell)]);
        }
        Some(board.into())
    }

    fn find(&self, position: &Puzzle) -> Option<usize> {
        let board: &Board = position.get()?;
        self.board.counterparts(board)?;
        self.explored.number(pack(&board.as_tiles()?.homes))
    }

    fn each_move(&self, states: &[u32], metric: Metric, emit: &mut dyn FnMut(usize, usize)) {
        let rules = Databases { is_by_pushes: metric == Metric::Pushes, ..self.space.rules };
        let space = Arrangements { rules, ..self.space.clone() };
        for batch in states.chunks(space.batch_size()) {
            let arrangements =
                Vec::from_iter(batch.iter().map(|&state| self.explored.states[state as usize]));
            let mut moves = Vec::new();
            space.successors(&arrangements, |at, _, next| {
                moves.push((batch[usize::from(at)] as usize, next))
            });
            self.explored.number_all(&mut moves, emit);
        }
    }
}
