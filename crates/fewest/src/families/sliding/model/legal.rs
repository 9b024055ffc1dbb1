//! Lists the moves that the plain rules allow.

use std::iter::successors;

use super::{Board, Cell, Direction, Slide};
use crate::Metric;

/// The places that one piece can reach in one unit, the nearest first. It keeps its buffers from
/// piece to piece.
#[derive(Clone, Default)]
pub(crate) struct Journeys {
    /// The first is where the piece stands.
    places: Vec<Place>,
    cells: Vec<Cell>,
}

#[derive(Clone, Copy)]
struct Place {
    first_cell: Cell,
    /// The number of the place before it on a shortest way, and the step from there.
    from: Option<(usize, Direction)>,
}

impl Journeys {
    #[inline]
    pub fn find(
        &mut self,
        board: &Board,
        piece: usize,
        metric: Metric,
        occupant: impl Fn(Cell) -> Option<usize>,
    ) {
        let (Self { places, cells }, mover) = (self, &board.pieces[piece]);
        let lane = board.lane_of(piece).map(|axis| [false, true].map(|on| axis.direction(on)));
        let may_turn = metric == Metric::Moves && lane.is_none();
        places.clear();
        places.push(Place { first_cell: mover.cells[0], from: None });
        let mut next = 0;
        while let Some(&Place { first_cell, from }) = places.get(next) {
            let ways = match &from {
                None => lane.as_ref().map_or(Direction::ALL, |ways| ways),
                Some(_) if may_turn => Direction::ALL,
                Some(_) if matches!(metric, Metric::Steps | Metric::Pushes) => break,
                Some((_, last)) => std::slice::from_ref(last),
            };
            cells.clear();
            cells.extend(mover.moved(mover.cells[0], first_cell));
            for &way in ways {
                let to = first_cell.step(way);
                if board.allow_step(piece, cells, way, &occupant).is_ok()
                    && !(may_turn && places.iter().any(|known| known.first_cell == to))
                {
                    places.push(Place { first_cell: to, from: Some((next, way)) });
                }
            }
            next += 1;
        }
    }

    /// Where each takes the piece's first cell.
    pub fn ends(&self) -> impl Iterator<Item = Cell> {
        self.places.iter().skip(1).map(|place| place.first_cell)
    }

    /// Each as a move, in the same order.
    pub fn slides(&self, board: &Board, piece: usize) -> impl Iterator<Item = Slide> {
        let (mover, is_lanes) = (&board.pieces[piece], board.exit().is_some());
        self.places.iter().filter_map(move |place| {
            let steps = successors(place.from, |&(before, _)| self.places[before].from);
            let mut path = Vec::from_iter(steps.map(|(_, way)| way));
            path.reverse();
            match is_lanes {
                true => Slide::straight(mover, *path.first()?, path.len()),
                false => Slide::along(mover, path),
            }
        })
    }
}

impl Board {
    /// By label, and for each piece the nearest places first, each by a shortest way.
    pub(crate) fn legal_moves(&self, metric: Metric) -> Vec<Slide> {
        let (mut moves, mut journeys) = (Vec::new(), Journeys::default());
        if metric == Metric::Pushes {
            moves.extend(self.pushes());
        } else {
            for piece in 0..self.pieces.len() {
                journeys.find(self, piece, metric, |cell| self.piece_at(cell));
                moves.extend(journeys.slides(self, piece));
            }
        }
        moves.sort_by(|a, b| a.label().cmp(b.label()));
        moves
    }
}
