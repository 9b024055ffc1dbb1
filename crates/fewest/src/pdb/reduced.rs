//! A symmetry-reduced pruning table. An entry is a whole distance in four bits, so a state can be
//! looked up without a neighbour's distance, as the inverse of a position must be.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::classes::{Classes, MOST_ROWS};
use super::product::{Factor, Product, Values};
use super::pruning_table::PER_WORD;
use super::storage::blank_words;
use super::{Digits, PruningTable, Slot};
use crate::search::{Halt, Meter, Result, prefetch};

/// An entry is this less the distance, so a blank stands for this or more.
const FARTHEST: u32 = 15;

const MOST_COLUMNS: usize = 1 << 22;

/// The low bit of every entry.
const LOW: u64 = 0x1111_1111_1111_1111;

/// The factors of a table. Only the symmetries of both parts by themselves are used.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Split {
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
}

/// A column above a row, before any symmetry. It is a sum with a term for each factor.
pub(crate) type Place = u64;

pub(crate) struct ReducedTable {
    strides: Vec<(usize, Place)>,
    classes: Classes,
    /// For each word of the flood's table, one with its even entries and one with the odd.
    words: Vec<AtomicU64>,
    row_entries: usize,
}

impl ReducedTable {
    /// Each of the `symmetries` says what it makes of each turn; those that do not hold are left
    /// out. The caller must charge the table's [`bytes`](Self::bytes) for as long as it is kept.
    pub fn new(
        meter: &Meter,
        factors: &[&Factor],
        split: &Split,
        symmetries: &[Vec<u16>],
        slot: Option<Slot>,
    ) -> Result<Self> {
        let rows = Product::new(factors, &split.rows, MOST_ROWS).ok_or(Halt::Memory)?;
        let columns = Product::new(factors, &split.columns, MOST_COLUMNS).ok_or(Halt::Memory)?;
        let (classes, moves) =
            Classes::new(meter, [&rows, &columns], factors[0].turns, symmetries)?;
        let row_entries = columns.values.next_multiple_of(PER_WORD);
        let count = moves.rows().checked_mul(2 * row_entries / PER_WORD).ok_or(Halt::Memory)?;
        let mut charge = meter.charge(classes.bytes())?;
        let words = blank_words(meter, count)?;
        charge.add(8 * count)?;
        let slot = slot.map(|slot| slot.sealed(|seal| moves.stamp(seal)));
        if !slot.as_ref().is_some_and(|slot| slot.load(&words)) {
            let mut flood = PruningTable::new(meter, moves)?;
            charge.add(flood.bytes())?;
            let record = |word: usize, new: u64, distance: u32| {
                for (word, new) in words[2 * word..].iter().zip([new & LOW, new >> 2 & LOW]) {
                    let entries = new * u64::from(FARTHEST.saturating_sub(distance));
                    word.store(word.load(Relaxed) | entries, Relaxed);
                }
            };
            flood.seed(&Digits::default());
            record(0, 1, 0);
            flood.flood_recording(meter, record)?;
            slot.inspect(|slot| slot.save(&words));
        }
        let of_columns = columns.strides().map(|stride| stride << 32);
        let factors = split.rows.iter().chain(&split.columns).copied();
        let strides = factors.zip(rows.strides().chain(of_columns)).collect();
        Ok(Self { strides, classes, words, row_entries })
    }

    pub fn bytes(&self) -> usize {
        8 * self.words.len() + self.classes.bytes()
    }

    #[cfg(test)]
    pub fn classes(&self) -> usize {
        self.words.len() * PER_WORD / 2 / self.row_entries
    }

    /// Each of the table's factors, and what one of its values adds to a place.
    pub fn strides(&self) -> &[(usize, Place)] {
        &self.strides
    }

    pub fn place(&self, values: Values) -> Place {
        self.strides.iter().map(|&(factor, stride)| u64::from(values[factor]) * stride).sum()
    }

    /// A look-up is three steps, so that those of a batch can wait for memory together.
    #[inline]
    pub fn fetch_row(&self, place: Place) {
        prefetch(&self.classes.of_row, place as u32 as usize);
    }

    #[inline]
    pub fn fetch_entry(&self, place: Place) -> usize {
        let (class, column) = self.classes.reduce(place as u32, (place >> 32) as u32);
        let entry = class * self.row_entries + column;
        prefetch(&self.words, entry / PER_WORD * 2);
        entry
    }

    #[inline]
    pub fn read(&self, entry: usize) -> u32 {
        let word = self.words[entry / PER_WORD * 2 + entry % 2].load(Relaxed);
        FARTHEST - (word >> (entry % PER_WORD / 2 * 4) & 15) as u32
    }

    /// Exact below 15, which stands for any more too.
    #[inline]
    pub fn distance(&self, place: Place) -> u32 {
        self.read(self.fetch_entry(place))
    }
}
