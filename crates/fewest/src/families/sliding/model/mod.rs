//! Boards, and the rules by which their pieces slide.

mod board;
mod draft;
mod geometry;
mod legal;
mod likeness;
mod moves;
mod occupancy;
mod remake;
mod replay;
mod rules;
mod silhouette;
mod subgoals;
mod tiles;

pub use board::{Board, Finish, Motion, Piece, Tile};
pub use geometry::Direction;
pub use moves::Slide;

pub(crate) use board::{LanesGoal, Rules, Terrain};
pub(crate) use draft::{Draft, Fault, Flaw, MAX_PIECES};
pub(crate) use geometry::{Axis, Cell, Size};
pub(crate) use legal::Journeys;
pub(crate) use occupancy::Occupancy;
pub(crate) use tiles::Tiles;
