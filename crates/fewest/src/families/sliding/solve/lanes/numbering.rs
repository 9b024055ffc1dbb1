//! Keys for states that a move updates by one subtraction and one addition.

use super::layout::Layout;
use crate::search::Key;
use crate::search::bits::{Field, Packer};

/// A key that is the sum of one weight for each bar, chosen by its position.
pub(super) trait Sum: Key {
    const ZERO: Self;

    fn exchange(self, removed: Self, added: Self) -> Self;
}

impl Sum for u32 {
    const ZERO: Self = 0;

    #[inline]
    fn exchange(self, removed: Self, added: Self) -> Self {
        self - removed + added
    }
}

impl<const K: usize> Sum for [u64; K] {
    const ZERO: Self = [0; K];

    #[inline]
    fn exchange(self, removed: Self, added: Self) -> Self {
        std::array::from_fn(|word| self[word] - removed[word] + added[word])
    }
}

/// Numbers the arrangements of each lane without gaps, and the lanes as digits of one number.
/// Gives the weight of each position of each bar in turn, and the count of numbers, if that is
/// no more than `most`.
pub(super) fn ranks(layout: &Layout, most: u32) -> Option<(Vec<u32>, u32)> {
    let (mut weights, mut count) = (Vec::with_capacity(64), 1_u32);
    for lane in layout.bars.chunk_by(|a, b| a.shares_lane(b)) {
        // For each offset, the arrangements of all the bars so far that end before it.
        let mut before = [count; crate::puzzle::MAX_SIDE + 1];
        for bar in lane {
            let mut with_bar = [0; crate::puzzle::MAX_SIDE + 1];
            count = 0;
            for position in bar.positions() {
                weights.push(count);
                let more = if bar.stops_at(position) { before[position] } else { 0 };
                count = count.checked_add(more).filter(|&count| count <= most)?;
                with_bar[position + bar.length..].fill(count);
            }
            before = with_bar;
        }
    }
    Some((weights, count))
}

/// A field for each bar, and the words that they take.
pub(super) fn fields(layout: &Layout) -> (Vec<Field>, usize) {
    let mut packer = Packer::default();
    let fields = layout.bars.iter().map(|bar| {
        let width = bar.position_count().next_power_of_two().ilog2() as usize;
        Field::new(&mut packer, width.max(1), bar.low)
    });
    (fields.collect(), packer.words())
}
