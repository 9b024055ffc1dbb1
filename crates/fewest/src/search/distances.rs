//! The distance of every state of a cascade from some seeds, in two bits each.
//!
//! An entry is the distance modulo 3, or blank. A step changes a distance by one at most, so
//! whoever knows one state's distance can tell each neighbour's.

use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use xxhash_rust::xxh3::Xxh3;

use super::{Cascade, Digits, Halt, Meter};

pub(super) const PER_WORD: usize = 32;

/// Words to write, save or load between looks at the budget.
const STRETCH: usize = 1 << 16;

/// The entry for a distance. A blank entry is zero.
#[inline]
pub(super) fn code(distance: u32) -> u64 {
    u64::from(distance % 3 + 1)
}

#[inline]
pub(super) fn entry(row: &[AtomicU64], column: usize) -> u64 {
    row[column / PER_WORD].load(Relaxed) >> (2 * (column % PER_WORD)) & 3
}

/// A state, and how far it is from a seed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Located {
    digits: Digits,
    pub distance: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry(usize);

pub(crate) struct Distances {
    pub(super) cascade: Cascade,
    /// Threads read any row while each writes its own.
    words: Vec<AtomicU64>,
    row_words: usize,
}

impl Distances {
    /// All blank. The caller must charge its [`bytes`](Self::bytes) for as long as it is kept.
    pub fn new(meter: &Meter, cascade: Cascade) -> Result<Self, Halt> {
        let row_words = cascade.last().values().div_ceil(PER_WORD);
        let count = cascade.rows().checked_mul(row_words).ok_or(Halt::Memory)?;
        let _charge = meter.charge(count.saturating_mul(8).saturating_add(cascade.bytes()))?;
        let mut words = Vec::new();
        words.try_reserve_exact(count).map_err(|_| Halt::Memory)?;
        while words.len() < count {
            words.resize_with(count.min(words.len() + STRETCH), AtomicU64::default);
            meter.poll()?;
        }
        Ok(Self { cascade, words, row_words })
    }

    pub fn bytes(&self) -> usize {
        8 * self.words.len() + self.cascade.bytes()
    }

    pub fn cascade(&self) -> &Cascade {
        &self.cascade
    }

    #[inline]
    pub(super) fn row(&self, row: usize) -> &[AtomicU64] {
        &self.words[row * self.row_words..][..self.row_words]
    }

    #[inline]
    fn index(&self, (row, column): (usize, usize)) -> usize {
        row * self.row_words * PER_WORD + column
    }

    #[inline]
    fn at(&self, place: (usize, usize)) -> u64 {
        entry(&self.words, self.index(place))
    }

    pub fn clear(&mut self) {
        self.words.iter_mut().for_each(|word| *word.get_mut() = 0);
    }

    /// Puts a state at distance zero, before the table is flooded.
    pub fn seed(&mut self, digits: &Digits) {
        let (row, column) = self.cascade.place(digits);
        *self.words[row * self.row_words + column / PER_WORD].get_mut() |=
            code(0) << (2 * (column % PER_WORD));
    }

    pub fn is_reached(&self, digits: &Digits) -> bool {
        self.at(self.cascade.place(digits)) != 0
    }

    /// Measures a state's distance by walking down to a seed. `None` if there is no way.
    pub fn locate(&self, digits: Digits) -> Option<Located> {
        let nearer = |here: &Digits| {
            let wanted = code(self.at(self.cascade.place(here)) as u32 + 1);
            let mut steps = (0..self.cascade.inputs()).map(|input| self.cascade.step(here, input));
            steps.find(|(_, place)| self.at(*place) == wanted).map(|(digits, _)| digits)
        };
        let distance = || std::iter::successors(nearer(&digits), nearer).count() as u32;
        self.is_reached(&digits).then(|| Located { digits, distance: distance() })
    }

    /// Where to read about a step. Finding many before reading any lets their cache misses overlap.
    #[inline]
    pub fn entry_after(&self, from: &Located, input: usize) -> Entry {
        Entry(self.index(self.cascade.place_after(&from.digits, input)))
    }

    /// A test of whether a step from a state at distance `from` leads to `most` or less, where
    /// `most` is `from` or one less.
    #[inline]
    pub fn within(&self, from: u32, most: u32) -> impl Fn(Entry) -> bool {
        let near = 1 << code(from + 2) | u64::from(from == most) << code(from);
        move |Entry(index)| near >> entry(&self.words, index) & 1 == 1
    }

    #[inline]
    pub fn after(&self, from: &Located, input: usize) -> Located {
        let (digits, place) = self.cascade.step(&from.digits, input);
        let rise = (self.at(place) as u32 + 3 - from.distance % 3) % 3;
        Located { digits, distance: from.distance + rise - 1 }
    }

    /// Writes the entries, then a checksum that also covers `fingerprint`.
    pub fn save(&self, meter: &Meter, file: &mut dyn Write, fingerprint: u64) -> io::Result<()> {
        let (mut checksum, mut bytes) = (Xxh3::with_seed(fingerprint), Vec::new());
        for words in self.words.chunks(STRETCH) {
            meter.poll().map_err(|_| io::ErrorKind::TimedOut)?;
            bytes.clear();
            bytes.extend(words.iter().flat_map(|word| word.load(Relaxed).to_le_bytes()));
            checksum.update(&bytes);
            file.write_all(&bytes)?;
        }
        file.write_all(&checksum.digest128().to_le_bytes())
    }

    /// Reads what [`save`](Self::save) wrote. If that fails, the entries mean nothing.
    pub fn load(&mut self, meter: &Meter, file: &mut dyn Read, fingerprint: u64) -> io::Result<()> {
        let (mut checksum, mut bytes) = (Xxh3::with_seed(fingerprint), Vec::new());
        for words in self.words.chunks_mut(STRETCH) {
            meter.poll().map_err(|_| io::ErrorKind::TimedOut)?;
            bytes.resize(8 * words.len(), 0);
            file.read_exact(&mut bytes)?;
            checksum.update(&bytes);
            for (word, bytes) in words.iter_mut().zip(bytes.as_chunks().0) {
                *word.get_mut() = u64::from_le_bytes(*bytes);
            }
        }
        let mut stated = [0; 16];
        file.read_exact(&mut stated)?;
        let is_whole = u128::from_le_bytes(stated) == checksum.digest128();
        if is_whole { Ok(()) } else { Err(io::ErrorKind::InvalidData.into()) }
    }
}
