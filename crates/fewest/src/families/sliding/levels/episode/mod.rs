//! Boards as a learning agent sees them. `docs/learning.md` gives the numbers.

mod blocks;
mod lanes;
mod terrain;

pub(super) use blocks::Blocks;
pub(super) use lanes::Lanes;
