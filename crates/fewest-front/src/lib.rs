//! What the command, the Python package and the WebAssembly package share, so that they agree.
//!
//! This is no interface for other programs: it may change in any release.

#![allow(missing_docs, reason = "only the fronts use it")]

mod error;
#[cfg(feature = "host")]
pub mod host;
mod order;
mod portable;
mod reading;
pub mod record;
pub mod spelling;

pub use error::{Error, ErrorKind};
pub use order::Order;
pub use portable::{Portable, Saved};
pub use reading::{Parser, Reading, choose};
