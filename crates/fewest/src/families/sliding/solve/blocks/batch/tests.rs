//! The vector path against the scalar kernel, and against the plain reference.

use std::collections::HashSet;

use fearless_simd::Level;
use rand::seq::IndexedRandom;

use super::super::blockers::Blockers;
use super::super::kernel::Kernel;
use super::super::layout::Layout;
use super::super::tests::UNITS;
use super::signature::power_sums;
use super::two_gaps::TwoGaps;
use super::{Journeys, Keyed, breadth_first};
use crate::search::bits::Bits;
use crate::search::{Charge, Finding, Meter};
use crate::support::blocks::Blocks;
use crate::support::random;
use crate::{Budget, Metric, Puzzle};

/// Boards with lists of twins, with and without a mirror. The last has keys of two words.
const LARGER: [(&str, &str); 4] = [
    ("AABBCC./AADDEE./FGHIJ../FGHKL..", ".....AA/.....AA/......./......."),
    ("BB.AA.CC/DD.AA.EE/F.GHIJ.K/F.G..J.K", "......../......../...AA.../...AA..."),
    ("BAAC/BAAC/DEEF/DGGF/HIJK/H..L", "..../..../..../..../.AA./.AA."),
    (
        "AABBCCDD/AAEEFFGG/H.I.J.K./H.I.J.K./L.M.N.../..O...PP/......P.",
        "......../......../......../......../......../......AA/......AA",
    ),
];

fn layout(blocks: &Blocks, charge: &mut Charge) -> Layout {
    let Ok(Puzzle::Slide(board)) = blocks.text().parse() else { panic!("{}", blocks.text()) };
    Layout::new(&board, charge).unwrap().with_mirror(&board)
}

fn sorted(mut keys: Vec<Bits<2>>) -> Vec<Bits<2>> {
    keys.sort_unstable();
    keys
}

#[test]
fn a_batch_has_the_moves_that_the_scalar_kernel_gives() {
    let larger = LARGER.iter().flat_map(|(start, goal)| vec![Blocks::parse(start, goal); 3]);
    let (budget, mut with_lists) = (Budget::default(), 0);
    for (blocks, seed) in larger.chain((0..150).map(Blocks::small)).zip(0..) {
        let (meter, metric) = (Meter::new(&budget), UNITS[seed % 3].0);
        let (mut charge, mut random) = (Charge::new(&meter), random(seed as u64));
        let layout = layout(&blocks, &mut charge);
        let kernel = Kernel::<2, 1>::new(&layout, metric, &mut charge).unwrap();
        let scalar = |key| {
            let mut children = Vec::new();
            kernel.each_move(key, &mut |made| children.push(made.key));
            sorted(children)
        };
        let start = kernel.key(&layout.start);
        let walk =
            std::iter::successors(Some(start), |&key| scalar(key).choose(&mut random).copied());
        let (keys, blockers) = (Vec::from_iter(walk.take(60)), Blockers::new(&layout, &kernel));
        for level in [Level::new(), Level::baseline()] {
            let mut journeys = Journeys::new(&kernel, &mut charge).unwrap();
            journeys.level = level;
            let Some(keyed) = Keyed::new(&kernel, &journeys, start, &mut charge) else { continue };
            with_lists += kernel.coding.lists().unwrap().len();
            let mut children = Vec::new();
            let parents = keyed.successors(&keys, &mut children);
            for (&key, number) in keys.iter().zip(0..) {
                let its = children.iter().zip(&parents).filter(|(_, parent)| **parent == number);
                let (its, mut alone) = (Vec::from_iter(its.map(|(child, _)| *child)), Vec::new());
                keyed.successors(&[key], &mut alone);
                assert_eq!(
                    (&its, sorted(alone.clone())),
                    (&alone, scalar(key)),
                    "{}",
                    blocks.text()
                );
            }
            for (blockers, steps) in blockers.iter().cycle().zip(1..10) {
                let (mut got, mut want) = (Vec::new(), Vec::new());
                assert_eq!(
                    (keyed.promising(blockers, &keys, steps, &mut got), sorted(got)),
                    (blockers.promising(&kernel, &keys, steps, &mut want), sorted(want))
                );
            }
        }
    }
    assert!(with_lists > 10, "{with_lists}");
}

/// The length of a shortest solution, and whether the table for two empty cells found it.
fn search(blocks: &Blocks, metric: Metric, level: Level) -> Option<(Option<usize>, bool)> {
    let budget = Budget::default();
    let meter = Meter::new(&budget);
    let mut charge = Charge::new(&meter);
    let layout = Some(layout(blocks, &mut charge)).filter(|layout| layout.can_reach_goal)?;
    let kernel = Kernel::<2, 1>::new(&layout, metric, &mut charge).unwrap();
    let mut journeys = Journeys::new(&kernel, &mut charge).unwrap();
    journeys.level = level;
    let mut search = breadth_first(&meter, &layout, &journeys).unwrap();
    let length = loop {
        match search.advance(None).unwrap() {
            Finding::Shortest(path) => break Some(path.len()),
            Finding::Exhausted => break None,
            _ => {}
        }
    };
    Some((length, TwoGaps::new(&meter, &layout, &journeys).is_some()))
}

#[test]
fn breadth_first_search_agrees_with_the_reference() {
    let mut by_table = 0;
    for (blocks, (metric, unit)) in (0..900).map(Blocks::small).zip(UNITS.into_iter().cycle()) {
        let truth = blocks.shortest(unit);
        for level in [Level::new(), Level::baseline()] {
            let Some((length, has_two_gaps)) = search(&blocks, metric, level) else { continue };
            assert_eq!(length, truth, "{metric} {}", blocks.text());
            by_table += usize::from(has_two_gaps);
        }
    }
    assert!(by_table > 100, "{by_table}");
}

#[test]
fn no_two_sets_of_one_size_have_the_same_power_sums() {
    for (width, most) in (1..=8).zip([1, 2, 4, 5, 4, 3, 2, 2]) {
        for count in 1..=most {
            // Each set is its sums, and the least place that may still join it.
            let extend = |(sums, next): (u128, u32)| {
                (next..1 << width)
                    .map(move |place| (sums ^ power_sums(place, count, width), place + 1))
            };
            let sets = (0..count)
                .fold(vec![(0, 0)], |sets, _| sets.into_iter().flat_map(extend).collect());
            let distinct: HashSet<_> = sets.iter().map(|set| set.0).collect();
            assert_eq!(distinct.len(), sets.len(), "{count} of {width} bits");
        }
    }
}
