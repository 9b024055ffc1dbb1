//! The flags that `fewest` and `fewest-dask` share, but that a package takes in another form.
//!
//! Each field has the name of Python's keyword, which is how `fewest-dask` passes it on.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use fewest::text::Encoding;

use super::order::Order;
use super::values::{encoding, range, side};

#[derive(Args)]
pub struct TextFlags {
    /// What to reach: a picture with only the pieces that matter, a permutation puzzle's position or named goal such as cross, or for tiles ordered, blank-first or snail
    #[arg(long, value_name = "FILE|PICTURE|NAME", allow_hyphen_values = true)]
    pub goal: Option<OsString>,
    /// The encoding of files with no byte-order mark, such as latin1 or gbk [default: utf-8]
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    pub encoding: Option<Encoding>,
}

#[derive(Args)]
#[command(next_help_heading = "Permutation puzzles")]
pub struct DefinitionFlags {
    /// A definition, or one of rotation, loopover:RxC, topspin:N,K, pancake:N, rings:L,I,R,J, cube:2 to cube:7, pyraminx and skewb
    #[arg(long = "puzzle", value_name = "FILE|NAME")]
    pub definition: Option<PathBuf>,
    /// The moves to use, such as U,R,F2 or M,U; stm is all faces and slices of a cube [default: all but rotations, aliases and duplicates]
    #[arg(long, value_name = "MOVES")]
    pub generators: Option<String>,
    /// Subgroups to find a quick solution through, such as U,D,R2,L2,F2,B2, with ; between two [default: the definition's]
    #[arg(long, value_name = "MOVES")]
    pub phases: Option<String>,
}

/// A command that has these has [`DefinitionFlags`] too.
#[derive(Args)]
#[command(
    group = ArgGroup::new("model").args(["like", "definition"]),
    group = ArgGroup::new("moves").args(["generators", "phases"]).multiple(true).requires("model"),
)]
pub struct PackFlags {
    #[command(flatten)]
    pub order: Order,
    /// How many levels to make
    #[arg(long, value_name = "K", default_value_t = 1)]
    pub count: u64,
    /// Make blocks or tiles with the board and the goal of this one
    #[arg(long, value_name = "INPUT")]
    pub like: Option<OsString>,
    /// Repeat no level of this pack; it may be given more than once
    #[arg(long, value_name = "FILE")]
    pub avoid: Vec<OsString>,
}

#[derive(Args)]
pub struct CensusFlags {
    /// The side of the square board, from 3 to 7
    #[arg(long, value_name = "N", value_parser = side)]
    pub size: usize,
    /// How many walls
    #[arg(long, value_name = "A..B", value_parser = range, default_value = "0")]
    pub walls: (u32, u32),
}
