//! Each bound and each size of table against exact distances. Small puzzles are solved before the
//! search would ask for tables.

use super::abstraction::Databases;
use super::pushes::Pushes;
use super::shape::Shape;
use super::steps::Steps;
use crate::families::sliding::model::Size;
use crate::pdb::{Abstraction, Growth, Tier};
use crate::search::{Given, IdaStar, Meter, Method, Plan};
use crate::support::tiles::{Cells, Tiles};
use crate::{Budget, Heuristic};

fn homes(Tiles { goal, .. }: &Tiles, cells: &Cells) -> Vec<u8> {
    cells
        .iter()
        .map(|tile| goal.iter().position(|at_home| at_home == tile).unwrap() as u8)
        .collect()
}

fn compile(tiles: &Tiles, is_by_pushes: bool) -> Databases {
    let size = Size { rows: tiles.goal.len() / tiles.width, columns: tiles.width };
    Databases { shape: Shape { size, home: homes(tiles, &vec![0])[0].into() }, is_by_pushes }
}

fn check_bounds(width: usize, goals: [Cells; 3], is_by_pushes: bool) {
    let budget = Budget::default();
    for tiles in goals.map(|goal| Tiles { width, goal }) {
        let (rules, whole) = (compile(&tiles, is_by_pushes), tiles.goal.len() - 1);
        let tables =
            [4, 3, 5, whole].map(|size| rules.build(&Meter::new(&budget), &size).unwrap().0);
        let distances = tiles.distances(is_by_pushes);
        if (width, is_by_pushes, tiles.goal[4]) == (3, false, 5) {
            let farthest = distances.values().filter(|&&distance| distance >= 31);
            assert_eq!((distances.len(), Vec::from_iter(farthest)), (181_440, vec![&31, &31]));
        }
        for (cells, &distance) in &distances {
            let homes = homes(&tiles, cells);
            let bound =
                |heuristic, tables| rules.bound(heuristic, tables, &homes).unwrap() as usize;
            let [misplaced, manhattan, conflicts] =
                [Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::LinearConflict]
                    .map(|heuristic| bound(heuristic, None));
            assert!([misplaced, manhattan, conflicts, distance].is_sorted(), "{cells:?}");
            let is_sampled =
                crate::search::mix(cells.iter().fold(0, |all, &tile| 16 * all + u64::from(tile)))
                    >> 59
                    == 0;
            for (at, tables) in tables.iter().enumerate().take(if is_sampled { 4 } else { 1 }) {
                let least = if at == 3 {
                    distance
                } else if is_by_pushes {
                    0
                } else {
                    manhattan
                };
                assert!(
                    (least..=distance).contains(&bound(Heuristic::Pdb, Some(tables))),
                    "{at} {cells:?}"
                );
            }
        }
    }
}

#[test]
fn no_bound_exceeds_a_distance_in_steps() {
    check_all(false);
}

#[test]
fn no_bound_exceeds_a_distance_in_pushes() {
    check_all(true);
}

fn check_all(is_by_pushes: bool) {
    let goals = |count: u8, snail: &[u8]| {
        [(1..count).chain([0]).collect(), (0..count).collect(), snail.into()]
    };
    check_bounds(3, goals(9, &[1, 2, 3, 8, 0, 4, 7, 6, 5]), is_by_pushes);
    check_bounds(4, goals(8, &[1, 2, 3, 4, 0, 7, 6, 5]), is_by_pushes);
}

#[test]
fn two_tiles_that_must_pass_cost_two_more_steps() {
    let rules = compile(&Tiles { width: 3, goal: (0..9).collect() }, false);
    let bound = |heuristic| rules.bound(heuristic, None, &[0, 2, 1, 5, 4, 3, 6, 7, 8]);
    assert_eq!([Heuristic::Manhattan, Heuristic::LinearConflict].map(bound), [Some(6), Some(12)]);
}

#[test]
fn no_table_or_automaton_hides_the_first_shortest_solution() {
    let budget = Budget::default().with_threads(3.try_into().unwrap());
    let meter = &Meter::new(&budget);
    let shapes =
        [(3, 3, 6), (2, 5, 7), (4, 3, 5), (4, 4, 4), (5, 5, 3), (3, 7, 3), (6, 6, 2), (8, 8, 2)];
    for (seed, (rows, width, size)) in (0..24).zip(shapes.into_iter().cycle()) {
        let (tiles, is_by_pushes) = (Tiles::shuffled(rows, width, seed), seed / 8 == 1);
        let growth = |tiers| {
            let growth = Growth::new(meter, compile(&tiles, is_by_pushes), Default::default());
            let mut growth = growth.with_tiers(tiers);
            growth.improve(meter, 0, Some(0)).map(|_| growth).unwrap()
        };
        let growths = [vec![], vec![Tier { patterns: size, entries: 1.0, work: 0.0 }]].map(growth);
        assert!(
            growths[1].heuristic().additive().is_some()
                != growths[1].heuristic().maximum().is_some()
        );
        for start in
            (0..6).map(|walk| tiles.walk(walk, 70 / (rows + width))).filter(|at| *at != tiles.goal)
        {
            let (homes, blank) =
                (homes(&tiles, &start), start.iter().position(|&tile| tile == 0).unwrap());
            let [plain, guided] = growths.clone().map(|growth| {
                let method = match (is_by_pushes, start.len()) {
                    (true, _) => IdaStar::new(meter, Pushes::new(growth, &homes, blank)).boxed(),
                    (_, ..=32) => IdaStar::new(meter, Steps::<32, 8>::new(growth, &homes)).boxed(),
                    _ => IdaStar::new(meter, Steps::<128, 16>::new(growth, &homes)).boxed(),
                };
                Plan::only(Some(method)).run(meter, Given::default())
            });
            assert_eq!(guided, plain, "{start:?}");
            assert_eq!(guided.shortest().map(<[_]>::len), tiles.shortest(&start, is_by_pushes));
        }
    }
}
