//! What a machine adds to the library: a clock, cores, memory and a folder for tables.

mod cache;
mod limits;
mod memory;
mod pool;

pub use cache::{CacheFolder, CachedTable};
pub use limits::{Limit, Limits, Onlooker};
pub use pool::Pool;
