//! What a machine adds to the library: a clock, cores, memory and a folder for tables.

mod cache;
mod limits;
mod memory;

pub use limits::{Allowance, Limits, Onlooker};
