//! What a reader can be told rather than left to detect.

use std::fmt;

use crate::puzzle::permute::Definition;
use crate::puzzle::slide::{Direction, Finish, Motion};

named_enum! {
    /// A way to write a puzzle down.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Format {
        /// The cells row by row on one line.
        Line = "line",
        /// One row to a line.
        Grid = "grid",
        /// The size, the count of pieces, and a grid with the exit `K` beside it.
        ExitGrid = "exit-grid",
        /// The candy problem's grid of integers.
        Numbers = "numbers",
        /// A table of cars.
        Csv = "csv",
        /// A name, the size and a list of cars.
        Jams = "jams",
        /// A level of GNOME Klotski.
        Gnome = "gnome",
        /// The 20 cells of a Klotski board on one line.
        Huarong = "huarong",
        /// This project's own, in TOML.
        Toml = "toml",
        /// This project's own, in JSON.
        Json = "json",
        /// The Rotation Game's 24 symbols.
        Rotation = "rotation",
        /// A Klotski board drawn with `1`, `2` and arrows, as at the University of Toronto.
        Toronto = "toronto",
        /// The width, the height and a grid of integers, as at Drexel University.
        Drexel = "drexel",
        /// Numbered tiles and one blank.
        Tiles = "tiles",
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
    /// A picture of the goal, with only the pieces that it names. The rules are then blocks, unless
    /// it has every tile, or is a goal of tiles by name: `ordered`, `blank-first` or `snail`.
    pub goal: Option<String>,
    /// The file's name, which is where the CSV format keeps the board's size.
    pub file_name: Option<String>,
    /// The permutation puzzle whose positions the text holds. The other options then do nothing.
    pub definition: Option<Definition>,
}
