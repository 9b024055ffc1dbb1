//! A move as it is spelled, before it has met a position.

use crate::puzzle::slide::Direction;
use crate::{IllegalMove, Move};

pub(super) enum Written<'t> {
    /// A move that means the same in every position.
    Move(Move),
    /// The tile with this index goes toward the blank.
    Tile(usize),
    /// The blank goes so many cells.
    Blank(Direction, usize),
    /// One move of a permutation puzzle, or a bracket of them.
    Turns(&'t str),
    /// The symbol that a judge's answer to the Rotation Game ends with.
    Centre(&'t str),
    /// Something that is spelled like a move, but is one in no position.
    Faulty(IllegalMove),
}

/// What was read, and the text after it.
pub(super) type Read<'t, T> = Option<(T, &'t str)>;
