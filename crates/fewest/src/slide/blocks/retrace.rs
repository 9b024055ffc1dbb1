//! From a path of keys, which know neither labels nor left from right, to the user's moves.

use std::collections::{BTreeMap, VecDeque};

use super::kernel::Kernel;
use super::layout::Layout;
use crate::slide::bits::Bits;
use crate::slide::{Board, Direction, Slide};

/// At each position, makes whichever real move leads to the next key.
pub(super) fn retrace<const K: usize, const C: usize>(
    board: &Board,
    layout: &Layout,
    kernel: &Kernel<K, C>,
    keys: &[Bits<K>],
) -> Vec<Slide> {
    let pieces: Vec<usize> = layout.pieces().collect();
    let mut spots = layout.start.clone();
    let slide = |&next: &Bits<K>| {
        let (from, to) = kernel.move_to(&spots, next)?;
        let piece = spots.iter().position(|&spot| spot == from)?;
        let path = route(layout, from, to, |spot| kernel.is_clear(&spots, from, spot));
        spots[piece] = to;
        Slide::along(&board.pieces[pieces[piece]], path)
    };
    keys.iter().skip(1).map_while(slide).collect()
}

/// A shortest way between two spots, which is straight if any is.
fn route(
    layout: &Layout,
    from: usize,
    to: usize,
    is_clear: impl Fn(usize) -> bool,
) -> Vec<Direction> {
    let (mut arrivals, mut queue) = (BTreeMap::from([(from, None)]), VecDeque::from([from]));
    while let Some(spot) = queue.pop_front().filter(|_| !arrivals.contains_key(&to)) {
        for (next, &direction) in layout.spots[spot].beside.into_iter().zip(Direction::ALL) {
            if !arrivals.contains_key(&next) && is_clear(next) {
                arrivals.insert(next, Some((spot, direction)));
                queue.push_back(next);
            }
        }
    }
    let arrival = |spot: usize| arrivals.get(&spot).copied().flatten();
    let backward = std::iter::successors(arrival(to), |&(before, _)| arrival(before));
    let mut path: Vec<Direction> = backward.map(|(_, direction)| direction).collect();
    path.reverse();
    path
}
