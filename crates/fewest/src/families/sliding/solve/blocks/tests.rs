//! The parts that only large searches reach, against the plain reference.

use rand::RngExt;

use super::blockers::Blockers;
use super::graph::BlocksGraph;
use super::heuristic::Bound;
use super::kernel::Kernel;
use super::layout::Layout;
use super::numbers::Numbers;
use super::pressure::Pressures;
use super::space::Blocks as Keys;
use crate::search::anytime::{Finder, GreedyBeam, Translate};
use crate::search::bits::{Bits, Field, Packer};
use crate::search::{Charge, Finding, Meter, Method, SortedLayers};
use crate::support::blocks::{Blocks, Unit};
use crate::support::random;
use crate::{Budget, Metric, Puzzle};

pub(super) const UNITS: [(Metric, Unit); 3] = [
    (Metric::Moves, Unit::AnyPath),
    (Metric::Slides, Unit::StraightLine),
    (Metric::Steps, Unit::OneCell),
];

#[test]
fn sorted_layers_and_their_bound_agree_with_the_reference() {
    let (budget, no_bound, mut tight) = (Budget::default(), Bound::default(), 0);
    for (blocks, (metric, unit)) in (0..900).map(Blocks::small).zip(UNITS.into_iter().cycle()) {
        let Ok(Puzzle::Slide(board)) = blocks.text().parse() else { panic!() };
        let meter = Meter::new(&budget);
        let (mut charge, truth) = (Charge::new(&meter), blocks.shortest(unit));
        let layout = Layout::new(&board, &mut charge).unwrap().with_mirror(&board);
        if !layout.can_reach_goal || truth == Some(0) {
            continue;
        }
        let kernel = Kernel::<2, 1>::new(&layout, metric, &mut charge).unwrap();
        let space = Keys::<2, 1, u16>::new(&layout, &kernel, &no_bound);
        let mut search = SortedLayers::new(&meter, space).unwrap();
        let path = loop {
            match search.advance(None).unwrap() {
                Finding::Shortest(path) => break Some(path),
                Finding::Exhausted => break None,
                _ => assert!(truth.is_none_or(|truth| search.lower_bound() <= Some(truth as u32))),
            }
        };
        assert_eq!(path.as_ref().map(Vec::len), truth, "{metric} {}", blocks.text());

        let (Some(path), Some(blockers)) = (path, Blockers::new(&layout, &kernel)) else {
            continue;
        };
        let keys = Vec::from_iter([kernel.key(&layout.start)].into_iter().chain(path));
        for (pair, distance) in keys.windows(2).rev().zip(1..) {
            let promising = |steps| {
                let mut children = Vec::new();
                (blockers.promising(&kernel, &pair[..1], steps, &mut children), children)
            };
            assert!(promising(distance).1.contains(&pair[1]), "{metric} {}", blocks.text());
            tight += usize::from(distance > 1 && promising(distance - 1).0 == 0);
        }
    }
    assert!(tight > 100, "{tight}");
}

#[test]
fn numbers_stay_sorted_as_a_plain_list_does() {
    for mut random in (0..2000).map(random) {
        let width = random.random_range(1..=10);
        let count = random.random_range(1..=64 / width);
        let numbers =
            Numbers::new(Field::new(&mut Packer::default(), width * count, 0), width, count);
        let pack = |list: &[u64]| {
            numbers
                .each()
                .zip(list)
                .fold(Bits::<1>::EMPTY, |key, (field, &it)| key | field.with(it))
        };
        let mut list = Vec::from_iter((0..=count).map(|_| random.random_range(0..1 << width)));
        let added = list[count];
        list[..count].sort_unstable();
        let key = pack(&list);
        list.sort_unstable();
        assert_eq!(numbers.insert(key, added), (pack(&list[1..]), list[0]));

        let key = pack(&list[1..]);
        let removed = list.remove(random.random_range(1..=count));
        assert_eq!(numbers.remove(key, removed, list[0]).0, pack(&list));
    }
}

#[test]
fn a_beam_under_pressure_finds_true_solutions_to_nearly_all_small_boards() {
    let (budget, mut solvable, mut found) = (Budget::default(), 0, 0);
    for (blocks, (metric, unit)) in (0..300).map(Blocks::small).zip(UNITS.into_iter().cycle()) {
        let puzzle: Puzzle = blocks.text().parse().unwrap();
        let (Puzzle::Slide(board), Some(truth)) = (&puzzle, blocks.shortest(unit)) else {
            continue;
        };
        let meter = Meter::new(&budget);
        let (graph, _charge) = BlocksGraph::<2, 1>::new(&meter, board, metric).unwrap();
        let Some(guides) = Pressures::new(&meter, &graph) else { continue };
        let mut beam = GreedyBeam::new(&meter, &graph, guides, 0);
        let paths = Vec::from_iter((0..6).filter_map(|_| beam.attempt(None).unwrap().solution));
        for moves in paths.iter().map(|path| graph.spell(path)) {
            assert!(
                moves.len() >= truth && puzzle.is_solved_by(&moves, metric),
                "{}",
                blocks.text()
            );
        }
        (solvable, found) = (solvable + 1, found + usize::from(!paths.is_empty()));
    }
    assert!(solvable > 150 && 10 * found > 9 * solvable, "{found} of {solvable}");
}
