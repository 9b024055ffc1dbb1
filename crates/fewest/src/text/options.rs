//! What a reader can be told rather than left to detect.

use std::fmt;

use crate::puzzle::permute::Definition;
use crate::puzzle::slide::{Direction, Finish, Motion};

/// A way to write a puzzle down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The cells row by row on one line.
    Line,
    /// One row to a line.
    Grid,
    /// The size, the count of pieces, and a grid with the exit `K` beside it.
    ExitGrid,
    /// The candy problem's grid of integers.
    Numbers,
    /// A table of cars.
    Csv,
    /// A name, the size and a list of cars.
    Jams,
    /// A level of GNOME Klotski.
    Gnome,
    /// The 20 cells of a Klotski board on one line.
    Huarong,
    /// This project's own, in TOML.
    Toml,
    /// This project's own, in JSON.
    Json,
    /// The Rotation Game's 24 symbols.
    Rotation,
    /// A Klotski board drawn with `1`, `2` and arrows, as at the University of Toronto.
    Toronto,
    /// The width, the height and a grid of integers, as at Drexel University.
    Drexel,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Line,
        Self::Grid,
        Self::ExitGrid,
        Self::Numbers,
        Self::Csv,
        Self::Jams,
        Self::Gnome,
        Self::Huarong,
        Self::Toml,
        Self::Json,
        Self::Rotation,
        Self::Toronto,
        Self::Drexel,
    ];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Grid => "grid",
            Self::ExitGrid => "exit-grid",
            Self::Numbers => "numbers",
            Self::Csv => "csv",
            Self::Jams => "jams",
            Self::Gnome => "gnome",
            Self::Huarong => "huarong",
            Self::Toml => "toml",
            Self::Json => "json",
            Self::Rotation => "rotation",
            Self::Toronto => "toronto",
            Self::Drexel => "drexel",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Overrides for a [`Reader`](super::Reader). Whatever is `None` is taken from the text.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The format.
    pub format: Option<Format>,
    /// How pieces move.
    pub rules: Option<Motion>,
    /// The label of the piece that must reach the exit.
    pub target: Option<String>,
    /// The side that has the exit.
    pub exit: Option<Direction>,
    /// How far the target must go.
    pub finish: Option<Finish>,
    /// The rows and columns of the board.
    pub size: Option<(usize, usize)>,
    /// What marks an empty cell.
    pub empty: Option<String>,
    /// A picture of the goal, with only the pieces that it names. The rules are then blocks.
    pub goal: Option<String>,
    /// The file's name, which is where the CSV format keeps the board's size.
    pub file_name: Option<String>,
    /// The permutation puzzle whose positions the text holds. The other options then do nothing.
    pub definition: Option<Definition>,
}
