//! Sliding puzzles: lanes, such as Rush Hour, and blocks, such as Klotski.

mod bits;
mod blocks;
mod board;
mod draft;
mod geometry;
mod lanes;
mod legal;
mod likeness;
mod moves;
mod remake;
mod replay;
mod space;

pub use board::{Board, Finish, Motion, Piece, Tile};
pub use geometry::Direction;
pub use moves::Slide;
pub use space::StateSpace;

pub(crate) use board::{Rules, Terrain};
pub(crate) use draft::{Draft, Fault, Flaw, MAX_PIECES, MAX_SIDE};
pub(crate) use geometry::{Axis, Cell};
pub(crate) use space::Stride;

use crate::{Budget, Metric, Outcome};

impl Board {
    pub(crate) fn solve(&self, metric: Metric, budget: &Budget) -> Outcome<Slide> {
        match &self.rules {
            Rules::Lanes(goal) => lanes::solve(self, *goal, metric, budget),
            Rules::Blocks(_) => blocks::solve(self, metric, budget),
        }
    }
}
