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

#[cfg(target_family = "wasm")]
mod flood;
mod masks;
mod solve;
mod spaces;
mod table;

use std::fmt;

use crate::Metric;
use masks::LINES;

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
        [7, 8, 11, 12, 15, 16, 17]
            .iter()
            .all(|&cell| self.0[cell] == self.0[6])
            .then_some(self.0[6])
    }

    /// The position after some moves.
    #[must_use]
    #[inline]
    pub fn after(mut self, pulls: impl IntoIterator<Item = Pull>) -> Self {
        for line in
            pulls.into_iter().flat_map(|pull| std::iter::repeat_n(pull.line, pull.times.into()))
        {
            let cells = &LINES[usize::from(line)];
            let wrapped = self.0[usize::from(cells[0])];
            for at in 0..6 {
                self.0[usize::from(cells[at])] = self.0[usize::from(cells[at + 1])];
            }
            self.0[usize::from(cells[6])] = wrapped;
        }
        self
    }

    /// Whether there are eight of each symbol, so that the table has its distance in steps.
    pub(crate) fn is_balanced(&self) -> bool {
        are_balanced(self.masks())
    }

    /// The cells of each symbol.
    fn masks(&self) -> [u32; 3] {
        // The product gathers one bit from each of eight bytes into the top byte.
        let plane = |bit: u32| {
            self.0.as_chunks().0.iter().rev().fold(0, |mask, bytes| {
                let bits = u64::from_le_bytes(*bytes) >> bit & 0x0101_0101_0101_0101;
                mask << 8 | (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
            })
        };
        let (odd, high) = (plane(0), plane(1));
        [odd & !high, high & !odd, odd & high]
    }
}

fn are_balanced(masks: [u32; 3]) -> bool {
    masks.iter().all(|mask| mask.count_ones() == 8)
}

impl Pull {
    /// `None` unless the letter is from A to H and it is pulled from 1 to 6 cells.
    pub(crate) fn new(letter: char, times: u8) -> Option<Self> {
        let line = "ABCDEFGH".find(letter)? as u8;
        (1..7).contains(&times).then_some(Self { line, times })
    }

    fn once(line: u8) -> Self {
        Self { line, times: 1 }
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
        Self::once(0)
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
