//! Pattern databases. Nothing here knows a puzzle: each table is over ranks.

mod additive;
mod classes;
mod flood;
mod growth;
mod library;
mod move_tables;
mod one_bit;
pub(crate) mod orders;
mod placements;
mod product;
mod pruning_table;
mod reduced;
mod storage;

pub(crate) use additive::{AdditiveTable, Ranking};
pub(crate) use growth::{Abstraction, Growth, Tier};
pub(crate) use move_tables::{Digits, MOST_LEVELS, MoveTable, MoveTables};
pub(crate) use one_bit::{Measured, OneBitTable};
pub(crate) use placements::{Link, Placements, WAYS};
pub(crate) use product::{Factor, MOST_FACTORS, Values};
pub(crate) use pruning_table::{Located, PruningTable};
pub(crate) use reduced::{ReducedTable, Split, TOGETHER};
pub(crate) use storage::Slot;
