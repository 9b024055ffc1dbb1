//! A move as it is spelled, before it has met a position.

use crate::IllegalMove;
use crate::families::sliding::model::{Direction, Slide};

pub(super) enum Written {
    /// A move that means the same in every position.
    Slide(Slide),
    /// The piece with this index glides one way, as far as it can.
    Glide(usize, Direction),
    /// The tile with this index goes toward the blank.
    Tile(usize),
    /// The blank goes so many cells.
    Blank(Direction, usize),
    /// Something that is spelled like a move, but is one in no position.
    Faulty(IllegalMove),
}
