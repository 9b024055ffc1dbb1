//! The Rotation Game: pull four crossing lines until one symbol fills the centre.
//!
//! ```text
//!         A     B
//!         0     1
//!         2     3
//! H  4 5  6  7  8  9 10  C
//!        11    12
//! G 13 14 15 16 17 18 19 D
//!        20    21
//!        22    23
//!         F     E
//! ```

mod definition;
mod lines;

use std::fmt;

use crate::Metric;
pub(crate) use definition::definition;
pub(crate) use lines::{CENTRE, LINES};

/// The 24 cells, each with a symbol from 1 to 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position([u8; 24]);

/// One line pulled toward its letter. It displays as `D`, or as `D2` for two cells at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pull {
    line: u8,
    times: u8,
}

impl Position {
    /// `None` unless every symbol is 1, 2 or 3.
    pub fn new(symbols: [u8; 24]) -> Option<Self> {
        let valid = symbols.iter().fold(true, |valid, symbol| valid & (1..=3).contains(symbol));
        valid.then_some(Self(symbols))
    }

    /// The symbols, numbered as in the picture above.
    pub fn symbols(&self) -> [u8; 24] {
        self.0
    }

    /// The symbol that fills the centre, if one does.
    pub fn centre(&self) -> Option<u8> {
        CENTRE.iter().all(|&cell| self.0[cell] == self.0[6]).then_some(self.0[6])
    }

    /// The position after some moves.
    #[must_use]
    #[inline]
    pub fn after(self, pulls: impl IntoIterator<Item = Pull>) -> Self {
        // Every solution is replayed here, and with room to spare no index needs checking.
        let mut symbols = [0; 32];
        symbols[..24].copy_from_slice(&self.0);
        for Pull { line, times } in pulls {
            let cells = LINES[usize::from(line % 8)].map(|cell| usize::from(cell % 32));
            for _ in 0..times {
                let first = symbols[cells[0]];
                (0..6).for_each(|at| symbols[cells[at]] = symbols[cells[at + 1]]);
                symbols[cells[6]] = first;
            }
        }
        Self(std::array::from_fn(|cell| symbols[cell]))
    }
}

impl Pull {
    /// `None` unless the letter is from A to H and it is pulled from 1 to 6 cells.
    pub(crate) fn new(letter: char, times: u8) -> Option<Self> {
        let line = "ABCDEFGH".find(letter)? as u8;
        (1..7).contains(&times).then_some(Self { line, times })
    }

    /// The line is from 0 to 7, and the times from 1 to 6.
    pub(crate) fn of_line(line: u8, times: u8) -> Self {
        Self { line, times }
    }

    pub(crate) fn line(self) -> u8 {
        self.line
    }

    /// The letter toward which the line is pulled.
    pub fn letter(self) -> char {
        char::from(b'A' + self.line)
    }

    pub(crate) fn times(self) -> u8 {
        self.times
    }

    pub(crate) fn cost(self, metric: Metric) -> u32 {
        if metric == Metric::Steps { self.times.into() } else { 1 }
    }
}

impl Default for Pull {
    fn default() -> Self {
        Self::of_line(0, 1)
    }
}

impl fmt::Display for Pull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.times {
            1 => write!(f, "{}", self.letter()),
            times => write!(f, "{}{times}", self.letter()),
        }
    }
}
