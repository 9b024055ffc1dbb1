//! A set of positions in order of arrival, which takes no time to empty.

use std::ops::Deref;

use super::Lot;

const LEAST_SLOTS: usize = 1 << 12;

/// A collision is a mispredicted branch, so the slots are kept mostly vacant.
const SLOTS_FOR_EACH: usize = 4;

/// All positions in it must have the same bars in each lane.
pub(super) struct Lots {
    /// The first `count` are in the set. There is always room for one more.
    lots: Vec<Lot>,
    count: usize,
    /// A position's number plus `base`. Anything less than `base` is from before, and so vacant.
    slots: Vec<u32>,
    base: u32,
    /// How many of the slots are in use, which is a power of two.
    width: usize,
}

impl Default for Lots {
    fn default() -> Self {
        let mut lots = Self { lots: Vec::new(), count: 0, slots: Vec::new(), base: 1, width: 0 };
        lots.clear();
        lots
    }
}

impl Lots {
    pub fn clear(&mut self) {
        self.vacate(LEAST_SLOTS);
    }

    fn vacate(&mut self, width: usize) {
        self.base += std::mem::take(&mut self.count) as u32;
        if self.base > u32::MAX / 2 {
            self.slots.fill(0);
            self.base = 1;
        }
        self.slots.resize(self.slots.len().max(width), 0);
        self.lots.resize(self.slots.len() / SLOTS_FOR_EACH, Lot::default());
        self.width = width;
    }

    /// The position's number. It is written past the end first, where a vacant slot leads, so
    /// that no branch depends on whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, lot: Lot) -> usize {
        let mixed = lot.across.wrapping_mul(0x9E37_79B9_7F4A_7C15)
            ^ lot.down.wrapping_mul(0xD6E8_FEB8_6659_FD93);
        let (mut at, count) = ((((mixed >> 32) * self.width as u64) >> 32) as usize, self.count);
        self.lots[count] = lot;
        let number = loop {
            let number = count.min(self.slots[at].wrapping_sub(self.base) as usize);
            let known = &self.lots[number];
            if (known.across ^ lot.across) | (known.down ^ lot.down) == 0 {
                break number;
            }
            at = (at + 1) & (self.width - 1);
        };
        self.slots[at] = self.base + number as u32;
        self.count += usize::from(number == count);
        if SLOTS_FOR_EACH * self.count == self.width {
            self.grow();
        }
        number
    }

    #[cold]
    fn grow(&mut self) {
        let count = self.count;
        self.vacate(self.width * if count < 1 << 16 { 4 } else { 2 });
        (0..count).for_each(|number| _ = self.insert(self.lots[number]));
    }
}

impl Deref for Lots {
    type Target = [Lot];

    fn deref(&self) -> &[Lot] {
        &self.lots[..self.count]
    }
}
