//! A move that the rules forbid.

/// Why a move cannot be made, in words for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct IllegalMove(pub(crate) String);
