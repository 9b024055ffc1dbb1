//! What lanes levels to make.

use std::ops::RangeInclusive;

use crate::families::sliding::model::Direction;

/// What lanes levels to make. Their pieces have two or three cells.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The rows and columns, each from 3 to 8.
    pub size: (usize, usize),
    /// The moves in the shortest solution.
    pub lengths: RangeInclusive<u32>,
    /// The pieces, with the target.
    pub pieces: RangeInclusive<u32>,
    /// The walls.
    pub walls: RangeInclusive<u32>,
    /// The side that has the exit.
    pub exit: Direction,
}

impl Request {
    /// With any number of pieces, no walls, and the exit on the right.
    pub fn new(size: (usize, usize), lengths: RangeInclusive<u32>) -> Self {
        Self { size, lengths, pieces: 1..=u32::MAX, walls: 0..=0, exit: Direction::Right }
    }
}
