//! What a machine adds to the library: a clock, cores, memory, files and a folder for tables.

mod cache;
mod draft;
mod limits;
mod memory;
pub mod paths;
mod pool;

pub use cache::{CacheFolder, CachedTable};
pub use draft::{Draft, Ending, copy_permissions};
pub use limits::{Limit, Limits, Onlooker};
pub use pool::Pool;
