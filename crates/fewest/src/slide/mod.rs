//! Sliding puzzles: Rush Hour and its kin.

mod bits;
mod board;
mod draft;
mod geometry;
mod lanes;
mod moves;

pub use board::{Board, Finish, Piece, Tile};
pub use geometry::Direction;
pub use moves::Slide;

pub(crate) use board::{Rules, Terrain};
pub(crate) use draft::{Draft, Flaw, MAX_PIECES, MAX_SIDE};
pub(crate) use geometry::{Axis, Cell};

use crate::{Budget, Metric, Outcome};

impl Board {
    pub(crate) fn solve(&self, metric: Metric, budget: &Budget) -> Outcome<Slide> {
        match self.rules {
            Rules::Lanes(goal) => lanes::solve(self, goal, metric, budget),
        }
    }
}
