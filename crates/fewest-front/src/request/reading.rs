//! How to read a puzzle.

use fewest::slide::{Direction, Finish, Motion};
use fewest::text::{Format, Options};
use serde::Deserialize;

use super::named::by_name;
#[cfg(feature = "flags")]
use super::values::{one_of, size};

#[derive(Clone, Default, Deserialize)]
#[cfg_attr(feature = "flags", derive(clap::Args), command(next_help_heading = "Reading"))]
#[serde(default)]
pub struct Reading {
    /// The input's format [default: detected]
    #[cfg_attr(feature = "flags", arg(long = "from", value_parser = one_of::<Format>(), ignore_case = true))]
    #[serde(deserialize_with = "by_name")]
    format: Option<Format>,
    /// How pieces move, or the name of a game [default: lanes, unless the input says otherwise]
    #[cfg_attr(feature = "flags", arg(long, value_parser = one_of::<Motion>(), ignore_case = true))]
    #[serde(deserialize_with = "by_name")]
    rules: Option<Motion>,
    /// The piece that must reach the exit, or several that must leave, as in A,X or A:left,X:bottom
    #[cfg_attr(feature = "flags", arg(long, value_name = "PIECE"))]
    target: Option<String>,
    /// The side that has the exit
    #[cfg_attr(feature = "flags", arg(long, value_name = "SIDE", value_parser = one_of::<Direction>(), ignore_case = true))]
    #[serde(deserialize_with = "by_name")]
    exit: Option<Direction>,
    /// Whether the target must touch the edge or slide wholly off the board [default: edge]
    #[cfg_attr(feature = "flags", arg(long, value_parser = one_of::<Finish>(), ignore_case = true))]
    #[serde(deserialize_with = "by_name")]
    finish: Option<Finish>,
    /// The board's size, as N or ROWSxCOLS
    #[cfg_attr(feature = "flags", arg(long, value_parser = size))]
    size: Option<(usize, usize)>,
    /// What marks an empty cell
    #[cfg_attr(feature = "flags", arg(long, value_name = "SIGN", allow_hyphen_values = true))]
    empty: Option<String>,
}

impl Reading {
    pub fn options(&self) -> Options {
        let (Self { format, rules, target, exit, finish, size, empty }, mut options) =
            (self.clone(), Options::default());
        (options.format, options.rules, options.target) = (format, rules, target);
        (options.exit, options.finish, options.size, options.empty) = (exit, finish, size, empty);
        options
    }
}

/// What the command reads from files, and a package is handed as text.
#[derive(Clone, Deserialize)]
pub struct Texts {
    pub file_name: Option<String>,
    pub definition: Option<String>,
    pub generators: Option<String>,
    pub phases: Option<String>,
    pub goal: Option<String>,
}
