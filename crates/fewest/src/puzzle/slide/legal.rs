//! Lists the moves that the plain rules allow.

use std::collections::HashSet;

use super::{Board, Cell, Direction, Slide};
use crate::Metric;

impl Board {
    /// By label, and for each piece the nearest places first, each by a shortest way.
    pub(crate) fn legal_moves(&self, metric: Metric) -> Vec<Slide> {
        let mut moves: Vec<Slide> = match metric {
            Metric::Pushes => self.pushes().collect(),
            _ => (0..self.pieces.len()).flat_map(|piece| self.journeys(piece, metric)).collect(),
        };
        moves.sort_by(|a, b| a.label().cmp(b.label()));
        moves
    }

    fn journeys(&self, piece: usize, metric: Metric) -> impl Iterator<Item = Slide> {
        let own = &self.pieces[piece];
        let mut reached: Vec<(Vec<Cell>, Vec<Direction>)> = vec![(own.cells.clone(), Vec::new())];
        let (mut seen, mut next) = (HashSet::new(), 0);
        while next < reached.len() {
            for &way in Direction::ALL {
                let (cells, path) = &reached[next];
                let goes_on = path.last().is_none_or(|&last| match metric {
                    Metric::Moves => true,
                    Metric::Slides => last == way,
                    Metric::Steps | Metric::Pushes => false,
                });
                let corner = cells[0].step(way);
                if goes_on
                    && corner != own.cells[0]
                    && self.allow_step(piece, cells, way, |cell| self.piece_at(cell)).is_ok()
                    && seen.insert(corner)
                {
                    let cells = cells.iter().map(|cell| cell.step(way)).collect();
                    reached.push((cells, [&path[..], &[way]].concat()));
                }
            }
            next += 1;
        }
        let is_lanes = self.exit().is_some();
        reached.into_iter().filter_map(move |(_, path)| match is_lanes {
            true => Slide::straight(own, *path.first()?, path.len()),
            false => Slide::along(own, path),
        })
    }
}
