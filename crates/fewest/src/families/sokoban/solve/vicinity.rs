//! The positions near a solution: those in which only a few boxes stand otherwise than at some moment of it.

use std::sync::Arc;

use super::corral::Pushable;
use super::grid::{Grid, WAYS, by_way};
use crate::search::bits::Bits;

#[derive(Clone)]
pub(super) struct Vicinity<const W: usize> {
    /// The boxes at the start and after each push.
    pub path: Arc<[Bits<W>]>,
    /// How many boxes may stand otherwise.
    pub radius: usize,
}

impl<const W: usize> Vicinity<W> {
    /// Those of some pushes that do not lead out of it.
    #[inline(always)]
    pub fn restrict(&self, grid: &Grid<W>, boxes: Bits<W>, pushable: Pushable<W>) -> Pushable<W> {
        let (mut allowed, mut at) = ([Bits::EMPTY; 4], 0);
        while let Some(&on_path) = self.path.get(at) {
            let (astray, wanted) = (boxes & !on_path, on_path & !boxes);
            let Some(excess) = astray.count().checked_sub(self.radius) else { return pushable };
            for way in WAYS.into_iter().filter(|_| excess < 2) {
                let arriving = grid.shift(wanted, way ^ 1);
                allowed[way] |= if excess == 0 { astray | arriving } else { astray & arriving };
            }
            // The count changes by one at most from each moment to the next.
            at += excess.saturating_sub(1).max(1);
        }
        by_way!(|way| pushable[way] & allowed[way])
    }
}
