//! Each bound and each pruning rule against the true distances of all positions of random levels.

use std::collections::HashMap;

use rand::RngExt;

use super::distances::FAR;
use super::features::FeatureSet;
use super::fess_method::{FessMethod, Sought};
use super::grid::Grid;
use super::kernel::Kernel;
use super::matching::least_cost;
use super::optimiser::Optimiser;
use super::space::Pushes;
use super::spelling::Speller;
use super::tables::GrowingTables;
use crate::families::sokoban::model::Warehouse;
use crate::family::Model;
use crate::puzzle::geometry::Cell;
use crate::search::bits::Bits;
use crate::search::{BoundTest, Entry, Given, LONGEST, Meter, Method, Plan, Space};
use crate::support::sokoban::Level;
use crate::{Budget, Heuristic, Metric, Puzzle};

/// Gives each level that is not plainly lost or solved, in each metric, with the true distances.
fn each_case<const W: usize>(
    seeds: std::ops::Range<u64>,
    mut check: impl FnMut(&Meter, Pushes<W>, Speller<W>, &HashMap<[u64; W], Option<u32>>),
) {
    let budget = Budget::default();
    for (seed, metric) in
        seeds.flat_map(|seed| [Metric::Pushes, Metric::Steps].map(|it| (seed, it)))
    {
        let plain = Level::random(seed);
        let puzzle: Puzzle = plain.xsb(&plain.start).parse().unwrap();
        let (level, truth) =
            (puzzle.get::<Warehouse>().unwrap(), plain.distances(metric == Metric::Steps));
        let kernel =
            (!level.has_stray_part()).then(|| Kernel::<W>::new(Grid::new(level), level)).flatten();
        assert!(kernel.is_some() || truth[&plain.start].is_none(), "{puzzle}");
        let Some(kernel) = kernel.as_ref().filter(|_| !level.is_goal()) else { continue };
        let (grid, cell) =
            (&kernel.grid, |at: usize| Cell::new(at / plain.width, at % plain.width));
        let packed = truth.iter().map(|(position, distance)| {
            let boxes = position.boxes.iter().map(|&at| cell(at));
            let (boxes, player) = grid.pieces_of(
                &level.rearranged(boxes.filter(|&it| level.is_in_room(it)), cell(position.player)),
            );
            (grid.state(metric, boxes, player).0, distance.map(|it| it as u32))
        });
        let tables = &GrowingTables::new(kernel, metric);
        let space =
            Pushes { kernel, tables, metric, heuristic: Heuristic::Auto, vicinity: None, work: 0 };
        check(&Meter::new(&budget), space, Speller { level, grid, metric }, &packed.collect());
    }
}

/// Counts the states whose bound is above the matching's, and those that are found to be lost only by tables.
fn check_bounds<const W: usize>(
    space: &Pushes<W>,
    truth: &HashMap<[u64; W], Option<u32>>,
) -> [usize; 2] {
    let mut gains = [0; 2];
    for (state, &distance) in truth.iter().map(|(&words, distance)| (Bits(words), distance)) {
        let (boxes, player) = space.kernel.grid.unpack(&state);
        if distance == Some(0) || !(boxes & !space.kernel.live).is_empty() {
            assert!(
                distance.is_none_or(|distance| distance == 0),
                "a box on a dead cell can be solved"
            );
            continue;
        }
        let (mut pushes, matched) =
            (Vec::new(), space.kernel.matching(boxes, player).map(|it| it.0));
        let test = space.test_bound(&state, distance.unwrap_or(LONGEST), Some(&mut pushes), &mut 0);
        let Some(distance) = distance else {
            gains[1] += usize::from(test == BoundTest::Unsolvable && matched.is_some());
            continue;
        };
        assert_eq!(test, BoundTest::Possible { has_others: false });
        gains[0] += usize::from(space.heuristic(&state) > matched);
        let total = |push| {
            let left = truth[&space.after(&state, push).0]?;
            assert!(Pushes::<W>::bound_after(&push) <= left);
            Some(Pushes::<W>::cost(&push) + left)
        };
        assert_eq!(pushes.into_iter().filter_map(total).min(), Some(distance));
    }
    gains
}

fn bounds_are_admissible_and_pruning_keeps_the_optimum<const W: usize>(
    seeds: std::ops::Range<u64>,
) {
    let mut gains = [0; 2];
    each_case::<W>(seeds, |meter, space, _, truth| {
        check_bounds(&space, truth);
        while space.tables.next_work().is_some() {
            space.tables.grow(meter).unwrap();
            let [higher, lost] = check_bounds(&space, truth);
            gains = [gains[0] + higher, gains[1] + lost];
        }
    });
    assert!(gains[0] > 100 && gains[1] > 100, "{gains:?}");
}

#[test]
fn every_size_of_table_is_admissible_and_pruning_keeps_the_optimum() {
    bounds_are_admissible_and_pruning_keeps_the_optimum::<2>(0..200);
}

#[test]
fn the_same_holds_where_floods_start_from_the_reach_before() {
    bounds_are_admissible_and_pruning_keeps_the_optimum::<3>(200..300);
}

#[test]
fn each_feature_set_solves_what_can_be_solved_and_the_vicinity_makes_it_no_longer() {
    let mut shortened = 0;
    each_case::<3>(0..120, |meter, space, speller, truth| {
        let optimum = truth[&space.start().0];
        space.tables.grow(meter).unwrap();
        for feature_set in [&FeatureSet::OPEN, &FeatureSet::LOOSE, &FeatureSet::ORDERLY] {
            let finder = FessMethod::new(meter, space.clone(), speller, Sought::First, feature_set);
            let found =
                Plan::new([Entry::finder(|| Some(finder.boxed()))]).run(meter, Given::default());
            assert_eq!(found.best().is_some(), optimum.is_some());
            let Some(first) = found.best() else { continue };
            let optimiser = Optimiser::new(meter, space.clone(), speller);
            let given = Given { solution: Some(first), ..Given::default() };
            let improved = Plan::new([Entry::finder(|| Some(optimiser.boxed()))]).run(meter, given);
            let best = improved.best().unwrap();
            assert!(
                [first, best].iter().all(|moves| speller.level.is_solved_by(moves, space.metric))
            );
            assert!((optimum.unwrap() as usize..=first.len()).contains(&best.len()));
            shortened += usize::from(best.len() < first.len());
        }
    });
    assert!(shortened > 10, "{shortened}");
}

#[test]
fn the_matching_costs_what_the_best_permutation_does_whatever_the_prices() {
    fn least(rows: &[Vec<i32>], free: u32) -> i32 {
        let Some((row, rest)) = rows.split_first() else { return 0 };
        let goals = (0..row.len()).filter(|goal| free >> goal & 1 == 1);
        goals.map(|goal| row[goal] + least(rest, free ^ 1 << goal)).min().unwrap()
    }
    for seed in 0..500 {
        let mut random = crate::support::random(seed);
        let count = random.random_range(1..7);
        let mut distance = || if random.random_bool(0.3) { FAR } else { random.random_range(0..9) };
        let rows =
            Vec::from_iter((0..count).map(|_| Vec::from_iter((0..count).map(|_| distance()))));
        let mut prices = Vec::from_iter((0..count).map(|_| random.random_range(-9..9)));
        let cost = least_cost::<1>(&Vec::from_iter(rows.iter().map(Vec::as_slice)), &mut prices);
        assert_eq!(cost, Some(least(&rows, u32::MAX)).filter(|&it| it < FAR).map(|it| it as u32));
        let dual = rows
            .iter()
            .map(|row| super::matching::share(row, &prices))
            .chain(prices.iter().copied());
        assert!(cost.is_none_or(|cost| cost as i32 == dual.sum::<i32>()));
    }
}
