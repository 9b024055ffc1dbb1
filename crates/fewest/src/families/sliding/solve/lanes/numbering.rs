//! How a state is packed into words.

use super::layout::Layout;
use crate::search::bits::{Field, Packer};

/// A field for each bar, and the words that they take.
pub(super) fn fields(layout: &Layout) -> (Vec<Field>, usize) {
    let mut packer = Packer::default();
    let fields = layout.bars.iter().map(|bar| {
        let width = bar.position_count().next_power_of_two().ilog2() as usize;
        Field::new(&mut packer, width.max(1), bar.low)
    });
    (fields.collect(), packer.words())
}
