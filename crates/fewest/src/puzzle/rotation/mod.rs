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
pub struct Position {
    /// The low bit of each cell's symbol, and from bit 32 on its high bit. Solutions are replayed
    /// by the million, and so a pull is a few shifts.
    bits: u64,
}

/// Both bits of a cell.
const fn cell(number: usize) -> u64 {
    (1 | 1 << 32) << number
}

/// For each line: the cells that take their symbol from the same distance, and that distance.
/// The first are those that stay.
const SHIFTS: [[(u64, u32); 5]; 8] = {
    let (mut shifts, mut entry) = ([[(u64::MAX, 0), (0, 0), (0, 0), (0, 0), (0, 0)]; 8], 0);
    while entry < 8 * 7 {
        let (line, own, mut at) = (LINES[entry / 7], &mut shifts[entry / 7], 1);
        let (to, from) = (line[entry % 7] as u32, line[(entry + 1) % 7] as u32);
        let distance = (64 + from - to) % 64;
        while own[at].0 != 0 && own[at].1 != distance {
            at += 1;
        }
        own[at] = (own[at].0 | cell(to as usize), distance);
        own[0].0 ^= cell(to as usize);
        entry += 1;
    }
    shifts
};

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
        // The product gathers one bit from each of eight bytes into the top byte.
        let plane = |bit: u32| {
            symbols.as_chunks().0.iter().rev().fold(0, |mask, bytes| {
                let bits = u64::from_le_bytes(*bytes) >> bit & 0x0101_0101_0101_0101;
                mask << 8 | bits.wrapping_mul(0x0102_0408_1020_4080) >> 56
            })
        };
        valid.then(|| Self { bits: plane(0) | plane(1) << 32 })
    }

    /// The symbols, numbered as in the picture above.
    pub fn symbols(&self) -> [u8; 24] {
        std::array::from_fn(|cell| self.symbol(cell))
    }

    fn symbol(&self, cell: usize) -> u8 {
        (self.bits >> cell & 1 | self.bits >> (31 + cell) & 2) as u8
    }

    /// The cells of each symbol, a bit for each.
    pub(crate) fn masks(&self) -> [u32; 3] {
        let (odd, high) = (self.bits as u32, (self.bits >> 32) as u32);
        [odd & !high, high & !odd, odd & high]
    }

    /// The symbol that fills the centre, if one does.
    pub fn centre(&self) -> Option<u8> {
        let centre: u32 = CENTRE.iter().map(|cell| 1 << cell).sum();
        self.masks().iter().any(|mask| mask & centre == centre).then(|| self.symbol(CENTRE[0]))
    }

    /// The position after some moves.
    #[must_use]
    #[inline]
    pub fn after(mut self, pulls: impl IntoIterator<Item = Pull>) -> Self {
        for Pull { line, times } in pulls {
            for _ in 0..times {
                let shifted =
                    |&(cells, distance): &(u64, u32)| self.bits.rotate_right(distance) & cells;
                self.bits = SHIFTS[usize::from(line % 8)].iter().map(shifted).sum();
            }
        }
        self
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
