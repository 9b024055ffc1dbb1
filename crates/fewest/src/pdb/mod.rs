//! Pattern databases. Nothing here knows a puzzle: each table is over ranks.

mod additive;
mod flood;
mod growth;
mod library;
mod move_tables;
mod one_bit;
pub(crate) mod orders;
mod placements;
mod pruning_table;
mod storage;

pub(crate) use additive::{AdditiveTable, Ranking};
pub(crate) use growth::{Abstraction, Growth, Rung};
pub(crate) use move_tables::{Digits, MOST_LEVELS, MoveTable, MoveTables};
pub(crate) use one_bit::{Measured, OneBitTable};
pub(crate) use placements::{Link, Placements, WAYS};
pub(crate) use pruning_table::{Located, PruningTable};
pub(crate) use storage::Slot;
