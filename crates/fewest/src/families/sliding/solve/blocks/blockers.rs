//! A lower bound for blocks: the target, and the pieces in the emptiest of its ways to the goal.
//!
//! Whichever way the target takes, each piece on a cell that it sweeps must move. A *sweep* that holds
//! another counts no fewer pieces, so only the least sets of cells are kept. Where those are too many,
//! two are replaced by what they share, which can only lower the bound.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::kernel::Kernel;
use super::layout::Layout;
use crate::Metric;
use crate::search::bits::Bits;

/// The most sweeps from one place.
const SWEEPS: usize = 64;

/// Past these there is no bound: the bytes of the table, and the sweeps that are tried.
const MOST_BYTES: usize = 8 << 20;
const MOST_TRIES: usize = 1 << 18;

pub(super) struct Blockers {
    /// The target's places, and for each the units that it takes by itself.
    target: Range<usize>,
    targets_moves: Vec<u32>,
    /// For each of those and then each place of any piece, a one for each sweep that it lies in.
    hits: Vec<[u8; SWEEPS]>,
    places: usize,
}

impl Blockers {
    /// For the largest piece that has a goal.
    pub fn new<const K: usize, const C: usize>(
        layout: &Layout,
        kernel: &Kernel<K, C>,
    ) -> Option<Self> {
        let named = layout
            .classes
            .iter()
            .filter_map(|class| Some((class.places.clone(), class.own_goal()?)));
        let (target, goal) = named.max_by_key(|&(_, goal)| layout.places[goal].cells.len())?;
        let places = layout.places.len();
        if target.len() * places * SWEEPS > MOST_BYTES {
            return None;
        }
        let sweeps = sweeps(layout, kernel, goal)?;
        let hits = |(from, place): (usize, usize)| {
            // The unused ones repeat the first.
            let sweep = |at: usize| *sweeps[from].get(at).unwrap_or(&sweeps[from][0]);
            std::array::from_fn(|at| {
                u8::from(place != from && !(sweep(at) & kernel.body(place)).is_empty())
            })
        };
        let pairs = target.clone().flat_map(|from| (0..places).map(move |place| (from, place)));
        let targets_moves = target.clone().map(|place| {
            let [from, to] = [place, goal].map(|place| layout.places[place].cells[0]);
            let spans = [from.row.abs_diff(to.row), from.column.abs_diff(to.column)].map(u32::from);
            match kernel.metric {
                Metric::Moves => u32::from(place != goal),
                Metric::Slides => spans[0].min(1) + spans[1].min(1),
                Metric::Steps | Metric::Pushes => spans[0] + spans[1],
            }
        });
        Some(Self {
            targets_moves: targets_moves.collect(),
            hits: pairs.map(hits).collect(),
            target,
            places,
        })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.hits[..])
    }

    #[inline(always)]
    pub fn bound<const K: usize, const C: usize>(
        &self,
        kernel: &Kernel<K, C>,
        key: &Bits<K>,
    ) -> u32 {
        let from = kernel.coding.place_among(key, &self.target) - self.target.start;
        let (hits, mut counts) = (&self.hits[from * self.places..][..self.places], [0_u8; SWEEPS]);
        kernel.coding.unpack(
            key,
            #[inline(always)]
            |place| {
                for (count, hit) in counts.iter_mut().zip(&hits[place]) {
                    *count = count.wrapping_add(*hit);
                }
            },
        );
        self.targets_moves[from] + u32::from(counts.into_iter().fold(u8::MAX, u8::min))
    }
}

/// For each place of the target, sets of cells such that any way to the goal sweeps all of one.
fn sweeps<const K: usize, const C: usize>(
    layout: &Layout,
    kernel: &Kernel<K, C>,
    goal: usize,
) -> Option<Vec<Vec<Bits<C>>>> {
    let mut sweeps = vec![Vec::<Bits<C>>::new(); layout.places.len()];
    let mut queue = BinaryHeap::from([(Reverse(0), goal, kernel.body(goal))]);
    for _ in 0..MOST_TRIES {
        let Some((_, place, mut cells)) = queue.pop() else { return Some(sweeps) };
        let known = &mut sweeps[place];
        if known.iter().any(|&other| other & cells == other) {
            continue;
        } else if known.len() == SWEEPS {
            cells = known.iter().map(|&other| other & cells).max_by_key(|shared| shared.count())?;
        }
        known.retain(|&other| other & cells != cells);
        known.push(cells);
        for before in layout.places[place].beside {
            let cells = cells | kernel.body(before);
            queue.push((Reverse(cells.count()), before, cells));
        }
    }
    None
}
