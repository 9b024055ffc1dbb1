//! The limits that all families share.

/// The most rows or columns of a board.
pub(crate) const MAX_SIDE: usize = 32;
