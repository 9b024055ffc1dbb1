//! Reduced tables against plain ones, and the search on them against a list of all positions.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use indexmap::IndexMap;
use rand::seq::IndexedRandom;

use super::colouring::{Colouring, Goal};
use super::feature::{Feature, whole};
use super::keyed::Coordinates;
use super::phase::Phases;
use super::phase_tables::PhaseTables;
use super::subset::Subset;
use super::symmetry::symmetries;
use super::viewpoints::Viewpoints;
use super::{CosetSearch, Cosets};
use crate::families::permutation::levels::Scrambler;
use crate::families::permutation::model::{Definition, Position, Transformation};
use crate::families::permutation::solve::abstraction::Projections;
use crate::families::permutation::solve::goal_search::GoalSearch;
use crate::families::permutation::solve::tests::{MemoryCache, compile, problem};
use crate::pdb::{Abstraction, Growth, Split, Tier};
use crate::search::{Finding, IdaStar, Meter, Method, Wanted};
use crate::support::permute::Toy;
use crate::{Budget, Metric, Puzzle};

/// Compares each entry with a breadth-first search and with the table without symmetries. Gives the
/// rows of the two tables, unless the position has no such tables.
fn compare(position: &Position, metric: Metric, subgroup: &[Transformation]) -> Option<[usize; 2]> {
    let (problem, budget) = (problem(position, metric), Budget::default());
    let (goal, turns) = (Goal::new(&problem)?, problem.turns);
    let colouring = Colouring::new(&goal, subgroup);
    let features = Feature::all(&goal, &colouring, &turns.effects).filter(|all| !all.is_empty())?;
    let splits = [whole(&features), Split { rows: (0..features.len()).collect(), columns: vec![] }];
    let all = symmetries(turns, &Vec::from_iter(0..turns.effects.len() as u16));
    let meter = &Meter::new(&budget);
    let coordinates = Coordinates::new(meter, &goal, &features, &turns.effects).unwrap();
    let tables = [&all[..], &[]]
        .map(|symmetries| coordinates.tables(meter, &splits, symmetries, None).unwrap());
    let look = |codes: &[u16]| Vec::from_iter(codes.iter().map(|&code| colouring.of(code)));
    let (mut seen, mut layer) = (HashMap::from([(look(&goal.codes), 0)]), vec![goal.codes.clone()]);
    for distance in 0.. {
        for codes in std::mem::take(&mut layer) {
            let values = coordinates.values(&codes).unwrap();
            for tables in &tables {
                let entries =
                    tables.iter().map(|table| table.distance(table.place(|at| values[at])));
                assert!(entries.eq([distance.min(15); 2]), "{:?}", position.definition().draft());
            }
            for effect in &turns.effects {
                let mut next = codes.clone();
                goal.palette.apply(effect, &codes, &mut next);
                seen.entry(look(&next)).or_insert_with(|| (layer.push(next), distance).1);
            }
        }
        if layer.is_empty() {
            break;
        }
    }
    Some(tables.map(|tables| tables[1].classes()))
}

#[test]
fn reduced_tables_equal_plain_ones_entry_by_entry() {
    let (mut compared, mut reduced) = (0, 0);
    for (toy, metric) in
        (3000..3300).map(Toy::random).zip([Metric::Moves, Metric::Steps].repeat(150))
    {
        let position = compile(&toy);
        for subgroup in [&[], &position.definition().turns(metric).effects[..1]] {
            if let Some([fewer, all]) = compare(&position, metric, subgroup) {
                (compared, reduced) = (compared + 1, reduced + usize::from(fewer < all));
            }
        }
    }
    assert!(compared > 150 && reduced > 10, "{compared} {reduced}");
}

#[test]
fn mirrors_and_partial_goals_are_reduced_too() {
    let rows = |name: &str, goal: &str| {
        let definition = Definition::built_in(name).unwrap().with_goal(goal).unwrap();
        compare(&definition.solved(), Metric::Moves, &[]).unwrap()
    };
    // Only a mirror keeps this corner and these edges where they are.
    let [fewer, all] = rows("cube:3", "URF ? ? ? ? ? ? ? UR UF ? ? ? ? ? ? ? ? ? ?");
    assert_eq!((all, fewer * 100 / all), (24 * 528, 50));
    // Burnside's count of the classes of the four cells of a slice, under sixteen symmetries.
    let slice = format!("{}{}{}", "a+? ".repeat(8), "b+? ".repeat(8), "c+? ".repeat(4));
    assert_eq!(rows("cube:3", &slice), [45, 495]);
    let text = include_str!("../../../../../puzzles/cube3.toml");
    let unmirrored: Definition = text[..text.find("[mirrors]").unwrap()].parse().unwrap();
    let position = unmirrored.with_goal(&slice).unwrap().solved();
    assert_eq!(compare(&position, Metric::Moves, &[]), Some([45, 495]));
    let [fewer, all] = rows("loopover:3x3", "1 2 3 ? ? ? ? ? ?");
    assert_eq!((fewer, all), ((504 + 9 + 9) / 3, 504));
}

/// The search with just the tables of one plan.
fn searches<'a>(meter: &Meter, cosets: &Cosets<'a>) -> Vec<Growth<Cosets<'a>>> {
    let grown = |plan| {
        let tiers = vec![Tier { patterns: std::sync::Arc::new(plan), entries: 1.0, work: 0.0 }];
        let mut growth = Growth::new(meter, cosets.clone(), Default::default()).with_tiers(tiers);
        assert_eq!(growth.improve(meter, 0, Some(0)), Ok(true));
        growth
    };
    cosets.plans().take(if cosets.problem.start.len() < 20 { 9 } else { 2 }).map(grown).collect()
}

#[test]
fn no_viewpoint_hides_a_shortest_solution() {
    let (budget, mut searched) = (Budget::default(), 0);
    let meter = &Meter::new(&budget);
    for (toy, metric) in
        (4000..4300).map(Toy::random).zip([Metric::Moves, Metric::Steps].repeat(150))
    {
        let position = compile(&toy);
        let definition = position.definition().with_phases("A").unwrap();
        let Some(cosets) = Cosets::of_any_size(&definition, &problem(&position, metric)) else {
            continue;
        };
        let shortest = toy.shortest(metric == Metric::Steps);
        let Some((length, count)) = shortest.filter(|(length, _)| (1..12).contains(length)) else {
            continue;
        };
        for growth in searches(meter, &cosets) {
            let all = IdaStar::all(meter, CosetSearch::new(growth, Wanted::All), length as u32);
            assert_eq!(
                all.map(Result::unwrap).count(),
                count,
                "{}\n{}",
                toy.definition(),
                toy.position()
            );
            searched += 1;
        }
    }
    assert!(searched > 50, "{searched}");
}

#[test]
fn narrow_passes_give_one_shortest_solution_whatever_the_tables() {
    let (budget, mut random, mut others) = (Budget::default(), crate::support::random(5), 0);
    let cube = Definition::built_in("cube:2").unwrap().with_phases("U,R2,F2").unwrap();
    let meter = &Meter::new(&budget);
    for metric in [Metric::Moves, Metric::Steps].repeat(10) {
        let moves = (0..9).map(|_| *["U", "R", "F", "U2", "R'"].choose(&mut random).unwrap());
        let position = cube.scrambled(&Vec::from_iter(moves).join(" ")).unwrap();
        let problem = problem(&position, metric);
        let solve = |growth, narrows_from| {
            let mut tree = CosetSearch::new(growth, Wanted::First);
            tree.narrows_from = narrows_from;
            let mut search = IdaStar::new(meter, tree);
            loop {
                if let Finding::Shortest(path) = search.advance(None).unwrap() {
                    return path;
                }
            }
        };
        let mut all = searches(meter, &Cosets::of_any_size(&cube, &problem).unwrap());
        let first = solve(all[0].clone(), u32::MAX);
        let narrowed = solve(all.pop().unwrap(), 1);
        assert!(narrowed.len() == first.len() && problem.is_solved_by(&narrowed));
        assert!(all.into_iter().all(|growth| solve(growth, 1) == narrowed));
        others += usize::from(narrowed != first);
    }
    assert!(others > 0);
}

#[test]
fn a_cube_has_the_same_solutions_by_either_kind_of_table_and_from_the_cache() {
    let cache = MemoryCache::default();
    let (budget, cube) =
        (Budget::default().with_cache(&cache), Definition::built_in("cube:3").unwrap());
    let meter = &Meter::new(&budget);
    let cases = [
        ("R2 L2 U2 D2 F2 B2", Metric::Moves, 6),
        ("F R U R' U' F' D2 L'", Metric::Moves, 8),
        ("R L F2 U' B D", Metric::Steps, 7),
    ];
    for (scramble, metric, length) in cases {
        let position = cube.scrambled(scramble).unwrap();
        let problem = problem(&position, metric);
        let cosets = Cosets::of_any_size(&cube, &problem).unwrap();
        let plain = Projections { problem, goals: 1, has_tables: true };
        let plain = GoalSearch::new(Growth::new(meter, plain, Default::default()), Wanted::All);
        let expected = BTreeSet::from_iter(IdaStar::all(meter, plain, length).map(Result::unwrap));
        assert!(!expected.is_empty());
        for growth in searches(meter, &cosets) {
            let found = IdaStar::all(meter, CosetSearch::new(growth, Wanted::All), length);
            assert_eq!(BTreeSet::from_iter(found.map(Result::unwrap)), expected, "{scramble}");
        }
    }
    assert_eq!(*cache.stores.lock().unwrap(), cache.blobs.lock().unwrap().len());
}

#[test]
fn a_reduced_table_is_stored_with_its_classes_and_either_is_rebuilt_if_damaged() {
    let cache = MemoryCache::default();
    let cube = Definition::built_in("cube:2").unwrap().with_phases("U,R2,F2").unwrap();
    let (budget, position) = (Budget::default().with_cache(&cache), cube.scrambled("R F").unwrap());
    let (meter, problem) = (&Meter::new(&budget), problem(&position, Metric::Moves));
    let cosets = Cosets::of_any_size(&cube, &problem).unwrap();
    let stored = || {
        let plan = std::sync::Arc::new(cosets.plans().last().unwrap());
        let Viewpoints { tables, coordinates, .. } = cosets.build(meter, &plan).unwrap().0;
        let place = |at| tables[0].place(|factor| at % coordinates.0[factor].feature.values as u16);
        let distances = Vec::from_iter((0..999).map(|at| tables[0].distance(place(at))));
        (BTreeMap::from_iter(cache.blobs.lock().unwrap().clone()), distances)
    };
    let (blobs, distances) = stored();
    let print = |(name, blob): (&String, &Vec<u8>)| {
        format!("{name} {:032x}", xxhash_rust::xxh3::xxh3_128(blob))
    };
    assert_eq!(
        Vec::from_iter(blobs.iter().map(print)),
        [
            "table-v1-27e165aac31b14b3869538c10996aa46 045d8b9b1112d16eb7561cdb7688df2b",
            "table-v1-9b9ceb38c1c22e257c4397b3f4c7cf13 df60bb3201c50e7f943f1f5c1ba03aaf"
        ]
    );
    assert_eq!((stored().1, *cache.stores.lock().unwrap()), (distances.clone(), blobs.len()));
    for name in blobs.keys() {
        for at in [0, 8, 16, 40] {
            cache.blobs.lock().unwrap().get_mut(name).unwrap()[at] ^= 1;
            assert_eq!(stored(), (blobs.clone(), distances.clone()));
        }
    }
}

#[test]
fn phases_give_the_same_solutions_with_large_tables_as_with_small() {
    let cache = MemoryCache::default();
    let solutions = |budget: Budget| {
        let cube = Puzzle::Permute(Definition::built_in("cube:3").unwrap().solved());
        let mut scrambler = Scrambler::new(&cube, Metric::Moves, 7).unwrap();
        let budget = budget.with_good_enough(21);
        let solve = |_| scrambler.next_scramble(&budget).unwrap().0.solve(Metric::Moves, &budget);
        Vec::from_iter((0..12).map(solve))
    };
    let with_small = solutions(Budget::default().with_memory(64 << 20));

    let (budget, cube) =
        (Budget::default().with_cache(&cache), Definition::built_in("cube:3").unwrap().solved());
    let (meter, problem) = (&Meter::new(&budget), problem(&cube, Metric::Moves));
    let phases = Phases::shared(meter, cube.definition(), &problem, &Goal::new(&problem).unwrap());
    let bytes = PhaseTables::new(meter, phases.unwrap()).build(meter, &true).unwrap().1;
    assert!(bytes > 100 << 20);
    assert_eq!(solutions(Budget::default().with_cache(&cache)), with_small);
}

#[test]
fn a_subset_follows_its_pieces_and_has_their_distances() {
    let ring = Definition::built_in("topspin:15,4").unwrap();
    let position = ring.with_goal("1 1 1 1 2 2 2 2 2 2 2 2 2 2 2").unwrap().solved();
    let (problem, budget) = (problem(&position, Metric::Steps), Budget::default());
    let (goal, moves) = (Goal::new(&problem).unwrap(), &problem.turns.effects);
    let subsets =
        Subset::of_orbit(&goal, &Colouring::new(&goal, &[]), moves, &Vec::from_iter(0..15));
    let [subset] = &subsets.unwrap()[..] else { panic!("two colours need one subset") };
    let table = subset.table(&Meter::new(&budget)).unwrap();
    let mut seen = IndexMap::from([(goal.codes.clone(), 0)]);
    for at in 0..subset.values {
        let (codes, distance) = seen.get_index(at).map(|(codes, &d)| (codes.clone(), d)).unwrap();
        let set = subset.value(&codes).unwrap();
        assert_eq!(table.distance(subset.rank(set)), Some(distance));
        for (turn, effect) in moves.iter().enumerate() {
            let mut next = codes.clone();
            goal.palette.apply(effect, &codes, &mut next);
            assert_eq!(subset.value(&next), Some(subset.after(set, turn)));
            seen.entry(next).or_insert(distance + 1);
        }
    }
    assert_eq!((subset.values, seen.len()), (1365, 1365));
}
