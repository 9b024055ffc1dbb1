//! One file for each format: how to know it, read it and write it.
//!
//! Each only looks ahead, from a line that is not blank. Every reading has some of that line.

pub(super) mod arrow;
pub(super) mod cars;
pub(super) mod csv;
mod document;
pub(super) mod drexel;
pub(super) mod exit_grid;
pub(super) mod frame;
pub(super) mod gnome;
pub(super) mod grid;
pub(super) mod huarong;
pub(super) mod jams;
pub(super) mod json;
pub(super) mod line;
pub(super) mod numbers;
pub(super) mod rotation;
pub(super) mod sokoban;
pub(super) mod tiles;
pub(super) mod toml;
pub(super) mod toronto;

use super::lines::End;
use super::{Entry, Result};

/// A block of text as one format reads it.
pub(super) struct Reading {
    pub entry: Result<Entry>,
    /// Where the next puzzle may begin, whether or not this one is valid.
    pub end: End,
}
