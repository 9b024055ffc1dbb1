//! One symbol as a state space, for what the table does not cover.

use super::masks::{CENTRE, OPPOSITE, pull};
use super::{Pull, table};
use crate::search::{Bounded, Edge, Meter, Node, Outcome, Pass, Space, Wanted};

/// Single pulls of a symbol with eight cells or more, for IDA*. The state is the mask, with the
/// last line pulled, plus one, above it.
pub(super) struct Singles {
    /// The most cells for which the bound consults the table, for every eight of them.
    pub table_up_to: u32,
}

impl Singles {
    /// The first in the alphabet of the shortest solutions, of which there always is one.
    pub fn solve(&self, meter: &Meter, mask: u32) -> Outcome<Pull> {
        let mut length = self.bound(mask);
        loop {
            let mut pass = Pass::new(meter, self, mask, length, Wanted::First);
            let mut solutions = loop {
                match pass.advance().map(|_| pass.solutions()) {
                    Ok(Some(solutions)) => break solutions,
                    Ok(None) => {}
                    Err(_) => return Outcome::Limit { lower_bound: length, best: None },
                }
            };
            if let Some(pulls) = solutions.pop() {
                return Outcome::Solved(pulls);
            }
            length += 1;
        }
    }

    fn bound(&self, mask: u32) -> u32 {
        if mask.count_ones() <= self.table_up_to {
            nearest_eight(mask, mask)
        } else {
            // A pull brings one cell into the centre.
            (CENTRE & !mask).count_ones()
        }
    }
}

/// The least distance of eight of the cells in `mask`, dropping only cells in `optional`.
fn nearest_eight(mask: u32, mut optional: u32) -> u32 {
    if mask.count_ones() == 8 {
        return table::distance(mask);
    }
    let mut nearest = u32::MAX;
    while optional != 0 {
        let dropped = 1 << optional.trailing_zeros();
        optional ^= dropped;
        nearest = nearest.min(nearest_eight(mask ^ dropped, optional));
    }
    nearest
}

impl Bounded for Singles {
    type State = u32;
    type Step = Pull;

    fn batch_size(&self) -> usize {
        1
    }

    fn expand(&self, parents: &[Node<Self>], left: u32, children: &mut Vec<Node<Self>>) {
        for (parent, Node { state, .. }) in parents.iter().enumerate() {
            for line in
                (0..8).filter(|&line| u32::from(OPPOSITE[usize::from(line)]) + 1 != state >> 24)
            {
                let mask = pull(*state, line);
                if self.bound(mask) <= left {
                    children.push(Node {
                        parent,
                        step: Pull::once(line),
                        state: mask | (u32::from(line) + 1) << 24,
                    });
                }
            }
        }
    }

    fn is_goal(&self, state: &u32, _: &[Pull]) -> bool {
        state & CENTRE == CENTRE
    }
}

/// Pulls by any number of cells, for breadth-first search. The state is the mask.
pub(super) struct Powers {
    pub start: u32,
}

impl Space for Powers {
    type Node = u32;
    type Key = u32;
    type Step = Pull;
    type Move = Pull;

    const NODE_WORK: u64 = 100;

    fn start(&self) -> u32 {
        self.start
    }

    fn key(&self, mask: &u32) -> u32 {
        *mask
    }

    fn is_goal(&self, mask: &u32) -> bool {
        mask & CENTRE == CENTRE
    }

    fn expand(&self, masks: &[u32], mut emit: impl FnMut(Edge<u32, Pull>)) {
        for (parent, &mask) in (0..=u8::MAX).zip(masks) {
            for line in 0..8 {
                // Four or more one way are three or fewer the other.
                let mut key = mask;
                for times in 1..=3 {
                    key = pull(key, line);
                    emit(Edge { key, parent, step: Pull { line, times } });
                }
            }
        }
    }

    fn follow(&self, _: &u32, edge: &Edge<u32, Pull>) -> u32 {
        edge.key
    }

    fn moves(&self, steps: Vec<Pull>) -> Vec<Pull> {
        steps
    }
}
