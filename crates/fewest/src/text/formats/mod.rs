//! One file for each format: how to know it, read it and write it.
//!
//! Each `read` consumes at least one line, and leaves the lines at the start of the next puzzle
//! whether or not this one was valid.

mod cars;
pub(super) mod csv;
mod document;
pub(super) mod exit_grid;
pub(super) mod gnome;
pub(super) mod grid;
pub(super) mod huarong;
pub(super) mod jams;
pub(super) mod json;
pub(super) mod line;
pub(super) mod numbers;
pub(super) mod rotation;
pub(super) mod toml;

/// A puzzle or a fault; `None` if the lines held neither.
type Reading = Option<Result<super::Entry, super::ReadError>>;
