use std::num::NonZeroUsize;

use fewest::Metric::{self, Moves, Steps};
use fewest::permute::Definition;
use fewest::{Budget, Move, Outcome, Puzzle, Verdict};

use crate::support::permute::Toy;
use crate::support::rotation;
use crate::{position, puzzle, shortest};

fn built_in(name: &str) -> Definition {
    Definition::built_in(name).unwrap()
}

fn scrambled(name: &str, moves: &str) -> Puzzle {
    Puzzle::Permute(built_in(name).scrambled(moves).unwrap())
}

fn spell(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

#[test]
fn random_puzzles_agree_with_breadth_first_search() {
    let (budget, mut unsolvable) = (Budget::default(), 0);
    for toy in (0..400).map(Toy::random) {
        let case = format!("{}\n{}", toy.definition(), toy.position());
        let puzzle =
            position(&toy.definition().parse().expect(&case), &toy.position()).expect(&case);
        for metric in [Moves, Steps] {
            let truth = toy.shortest(metric == Steps);
            assert_eq!(
                shortest(&puzzle, metric),
                truth.map(|(length, _)| length),
                "{metric}\n{case}"
            );
            let all = puzzle.solve_all(metric, &budget).unwrap();
            assert_eq!(
                all.shortest().map(|all| (all[0].len(), all.len())),
                truth,
                "{metric}\n{case}"
            );
            assert_eq!(
                all.shortest().map(|all| &all[0][..]),
                puzzle.solve(metric, &budget).shortest()
            );
            unsolvable += usize::from(truth.is_none());

            let analysis = puzzle.analyze(metric, &budget).expect(&case);
            assert_eq!(
                analysis.length(metric),
                truth.map(|(length, _)| length as u32),
                "{metric}\n{case}"
            );
            if toy.is_exact() {
                let (states, distances) = toy.distances(metric == Steps);
                let mut counts = vec![0; distances.values().max().map_or(0, |most| most + 1)];
                distances.values().for_each(|&distance| counts[distance] += 1);
                assert_eq!(
                    (analysis.states(), analysis.distances()),
                    (states as u64, &counts[..]),
                    "{metric}\n{case}"
                );
            }
        }
    }
    assert!((20..400).contains(&unsolvable), "{unsolvable}");
}

/// The cube's counts are well known; the others are among those published with CayleyPy.
#[test]
fn built_in_puzzles_have_their_published_counts() {
    let cases: [(&str, &[u64]); 6] = [
        ("cube:2", &[1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644]),
        ("loopover:3x3", &[1, 12, 96, 736, 5208, 28674, 89497, 54741, 2475]),
        ("pancake:7", &[1, 6, 30, 149, 543, 1357, 1903, 1016, 35]),
        ("topspin:6,4", &[1, 3, 6, 11, 20, 37, 63, 103, 165, 152, 106, 46, 7]),
        (
            "rings:8,4,8,4",
            &[
                1, 4, 12, 36, 106, 312, 916, 2634, 7277, 18260, 40668, 73348, 92005, 64142, 20123,
                2528, 172, 16,
            ],
        ),
        ("rings:4,1,5,2", &[1, 4, 11, 28, 72, 178, 426, 856, 1495, 1443, 490, 36]),
    ];
    for (name, counts) in cases {
        let (whole, budget) =
            (scrambled(name, ""), Budget::default().with_threads(NonZeroUsize::new(3).unwrap()));
        assert_eq!(
            whole.analyze(whole.usual_metric(), &budget).unwrap().distances(),
            counts,
            "{name}"
        );
    }
}

#[test]
fn the_cube_obeys_the_identities_of_a_real_one() {
    let cube = built_in("cube:3");
    for identity in [
        "(R U)105",
        "[R, U]6",
        "(R U2 D' B D')1260",
        "[x: U] F'",
        "[y: R] B'",
        "[y: F] R'",
        "[x2: U] D'",
        "[y2: R] L'",
        "R L' F2 B2 R L' U L R' B2 F2 L R' D'",
    ] {
        assert_eq!(cube.scrambled(identity).unwrap(), cube.solved(), "{identity}");
    }
    let superflip =
        cube.scrambled("U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2").unwrap().to_string();
    assert!(
        superflip.starts_with("URF UFL ULB UBR DFR DLF DBL DRB UR+1 UF+1")
            && superflip.matches("+1").count() == 12
    );
}

#[test]
fn the_general_engine_gives_the_strings_of_the_rotation_game() {
    let game = built_in("rotation");
    let counts = |seed| if seed < 300 { [8, 8, 8] } else { [16, 5, 3] };
    for text in (0..310).map(|seed| rotation::text(&rotation::shuffled(seed, counts(seed)))) {
        let [general, own] = [position(&game, &text).unwrap(), puzzle(&text)]
            .map(|puzzle| spell(puzzle.solve(Steps, &Budget::default()).shortest().unwrap()));
        assert_eq!(general, own, "{text}");
    }
}

#[test]
fn impossible_positions_of_large_puzzles_are_unsolvable() {
    let cube = built_in("cube:3").solved().to_string();
    let loopover = built_in("loopover:7x7").solved().to_string();
    for (name, text) in [
        ("cube:3", cube.replace("URF", "URF+1")),
        ("cube:3", cube.replace("BR BL", "BL BR").replace(" FL ", " FL+1 ")),
        ("cube:3", cube.replace("FR FL", "FL FR")),
        ("loopover:7x7", loopover.replace("48 49", "49 48")),
    ] {
        assert_eq!(shortest(&position(&built_in(name), &text).unwrap(), Moves), None, "{text}");
    }
    let two_faces = built_in("cube:3").with_generators("U,R").unwrap();
    for scramble in ["F", "R U R' U' R' F R2 U' R' U' R U R' F'"] {
        assert_eq!(shortest(&Puzzle::Permute(two_faces.scrambled(scramble).unwrap()), Moves), None);
    }
}

#[test]
fn the_solution_depends_on_neither_threads_nor_memory() {
    let solve = |threads, memory: usize| {
        let budget = Budget::default()
            .with_threads(NonZeroUsize::new(threads).unwrap())
            .with_memory(memory << 20);
        scrambled("cube:3", "R L U2 F' B D R2 U' D' L").solve(Moves, &budget)
    };
    let first = solve(1, 1000);
    assert_eq!(spell(first.shortest().unwrap()).join(" "), "L' D U R2 D' B' F U2 L' R'");
    assert_eq!([solve(2, 1000), solve(5, 2)], [first.clone(), first]);
}

#[test]
fn a_stopped_search_gives_a_true_lower_bound() {
    for polls in [0, 3, 30, 100] {
        let count = std::sync::atomic::AtomicUsize::new(0);
        let budget = Budget::default()
            .with_deadline(|| count.fetch_add(1, std::sync::atomic::Ordering::Relaxed) >= polls);
        let outcome = scrambled("cube:3", "R L U2 F' B D R2 U' D' L").solve(Moves, &budget);
        assert!(matches!(outcome, Outcome::Limit { lower_bound: 1..=10, .. }), "{outcome:?}");
    }
}

#[test]
fn answers_count_as_they_are_written() {
    let cube = Puzzle::Permute(
        built_in("cube:3").with_generators("U R F").unwrap().scrambled("R2 U").unwrap(),
    );
    let verdict =
        |answer: &str, metric: Metric| cube.grade(answer, metric, &Budget::default()).verdict;
    for answer in [
        "U' R2",
        "U’R2'",
        "1. U'\n2. R2",
        r#"["U'", "R2"]"#,
        r#"["U'", 'R2']"#,
        "(R2 U)'",
        "Answer: U3, R2.",
    ] {
        assert!(matches!(verdict(answer, Moves), Verdict::Optimal { length: 2, .. }), "{answer}");
    }
    assert!(matches!(verdict("U' R R", Moves), Verdict::Longer { length: 3, .. }));
    assert!(matches!(verdict("U3 R2", Steps), Verdict::Longer { length: 5, optimum: Some(3), .. }));
    for answer in ["U' L", "U' M", "U' Q"] {
        assert!(
            matches!(verdict(answer, Moves), Verdict::Illegal { first_illegal: 2, .. }),
            "{answer}"
        );
    }
}

#[test]
fn a_power_never_passes_for_another_name() {
    let definition: Definition =
        "cells = 6\n[moves]\nA = '(1 2 3 4)'\nA2 = '(5 6)'".parse().unwrap();
    let puzzle = Puzzle::Permute(definition.scrambled("A A A2").unwrap());
    assert_eq!(shortest(&puzzle, Moves), Some(2));
    assert_eq!(spell(puzzle.solve(Moves, &Budget::default()).shortest().unwrap()), ["(A)2", "A2"]);
}
