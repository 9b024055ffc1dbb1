//! What the command, the Python package and the WebAssembly package share, so that they agree.
//!
//! This is no interface for other programs: it may change in any release.

#![allow(missing_docs, reason = "only the fronts use it")]

mod advice;
mod error;
#[cfg(feature = "host")]
pub mod host;
mod notes;
mod order;
mod portable;
mod reading;
pub mod record;
pub mod spelling;

pub use advice::notes_with_options;
pub use error::{Error, ErrorKind};
pub use notes::Notes;
pub use order::Order;
pub use portable::{Portable, Saved};
pub use reading::{Parser, Reading, choose};
