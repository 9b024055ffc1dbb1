//! Exact distances for a symbol that has eight cells.

use super::masks::{RANKS, pull, rank};

/// See the build script.
static TABLE: &[u8; RANKS] = include_bytes!(concat!(env!("OUT_DIR"), "/rotation.table"));

#[inline]
pub(super) fn distance(mask: u32) -> u32 {
    u32::from(TABLE[rank(mask)] / 8)
}

/// The lines to pull in the shortest solution that is first in the alphabet.
#[inline]
pub(super) fn solution(mut mask: u32) -> impl ExactSizeIterator<Item = u8> {
    (0..distance(mask)).map(move |_| {
        let line = TABLE[rank(mask)] % 8;
        mask = pull(mask, line);
        line
    })
}
