//! Cubes of every size, and generators that move the centres, against a plain model of the facelets.

use fewest::permute::Definition;
use fewest::{Budget, Metric, Move, Outcome, Puzzle, Strategy, Verdict};
use rand::seq::IndexedRandom;

use crate::position;
use crate::support::{cube, random};

pub fn built_in(size: usize) -> Definition {
    Definition::built_in(&format!("cube:{size}")).unwrap()
}

pub fn spell(moves: &[Move]) -> String {
    Vec::from_iter(moves.iter().map(Move::to_string)).join(" ")
}

/// Moves of these names, each with any power.
pub fn scramble(names: &[impl AsRef<str>], count: usize, seed: u64) -> String {
    let mut random = random(seed);
    let turn = |_| {
        format!(
            "{}{} ",
            names.choose(&mut random).unwrap().as_ref(),
            ["", "2", "'"].choose(&mut random).unwrap()
        )
    };
    (0..count).map(turn).collect()
}

fn every_move(size: usize) -> Vec<String> {
    let mut names = Vec::from_iter("U R F D L B x y z".split(' ').map(String::from));
    for (face, depth) in "URFDLB".chars().flat_map(|face| (2..size).map(move |depth| (face, depth)))
    {
        names.extend([
            format!("{depth}{face}w"),
            format!("{depth}{face}"),
            format!("{face}w"),
            face.to_lowercase().to_string(),
        ]);
    }
    names.extend(["M", "E", "S"].into_iter().filter(|_| size % 2 == 1).map(String::from));
    names
}

pub fn facelets(puzzle: &Puzzle) -> String {
    let Puzzle::Permute(position) = puzzle else { panic!() };
    position.net().unwrap().to_string().replace(' ', "")
}

#[test]
fn a_scramble_and_its_facelets_are_one_position_which_reads_back() {
    for size in 4..=7 {
        let (definition, moves) = (built_in(size), scramble(&every_move(size), 60, size as u64));
        let (puzzle, signs) =
            (position(&definition, &moves).unwrap(), cube::after(&cube::solved(size), &moves));
        assert_eq!(position(&definition, &signs), Ok(puzzle.clone()), "{moves}");
        assert_eq!(position(&definition, &puzzle.to_string()), Ok(puzzle.clone()));
        let net = fewest::front::terminal(&puzzle, false).join("\n");
        assert_eq!(position(&definition, &net), Ok(puzzle.clone()), "{net}");
        assert!(size % 2 == 1 || facelets(&puzzle) == signs);
        let other = position(&built_in(3), &signs).unwrap_err();
        assert!(other.message().contains("facelets"), "{other}");
    }
}

#[test]
fn every_size_gets_a_solution_of_a_sensible_length() {
    for (size, most) in [(4, 65), (5, 400), (6, 650), (7, 900)] {
        let signs = cube::after(&cube::solved(size), &scramble(&every_move(size), 200, 7));
        let colours = signs.replace('U', "w").replace('F', "g").replace('R', "r");
        let puzzle = position(&built_in(size), &colours).unwrap();
        let outcome = puzzle.solve(Metric::Moves, &Budget::default().with_good_enough(u32::MAX));
        let moves = outcome.best().unwrap();
        assert!(
            moves.len() <= most && cube::is_solved(&cube::after(&signs, &spell(moves))),
            "{size}: {}",
            moves.len()
        );
    }
}

#[test]
fn a_written_solution_may_turn_the_cube_round_and_use_any_layer() {
    for size in 4..=7 {
        let moves = scramble(&every_move(size), 12, 20 + size as u64);
        let puzzle = position(&built_in(size), &moves).unwrap();
        let undone = moves.split_whitespace().rev().map(|turn| format!("({turn})' "));
        let mut end = puzzle.clone();
        let played = end.play_text(&String::from_iter(undone)).unwrap();
        assert!(
            end.is_solved() && cube::is_solved(&cube::after(&facelets(&puzzle), &spell(&played))),
            "{moves}"
        );
    }
}

#[test]
fn a_slip_on_a_large_cube_is_named() {
    let (definition, solved) = (built_in(4), cube::solved(4));
    let swapped = |a: usize, b: usize| {
        let mut signs = solved.clone().into_bytes();
        signs.swap(a, b);
        position(&definition, &String::from_utf8(signs).unwrap())
    };
    assert!(swapped(13, 33).unwrap_err().message().contains("does too"), "a flipped wing");
    assert!(swapped(5, 33).unwrap_err().message().contains("edge at"));
    assert!(position(&definition, &solved[1..]).unwrap_err().message().contains("95 facelets"));
    let mut signs = solved.into_bytes();
    (signs[15], signs[16], signs[35]) = (b'F', b'U', b'R');
    let twisted = position(&definition, &String::from_utf8(signs).unwrap()).unwrap();
    assert_eq!(twisted.solve(Metric::Moves, &Budget::default()), Outcome::Unsolvable);
}

/// The fewest of these moves, with any power, that give each face one colour.
fn distance(signs: &str, names: &[&str], most: usize) -> Option<usize> {
    fn is_within(signs: &str, turns: &[Vec<usize>], left: usize) -> bool {
        let after = |sources: &Vec<usize>| {
            String::from_iter(sources.iter().map(|&at| signs.as_bytes()[at] as char))
        };
        cube::is_solved(signs)
            || left > 0 && turns.iter().any(|turn| is_within(&after(turn), turns, left - 1))
    }
    let numbered = String::from_iter((0..signs.len() as u8).map(char::from));
    let sources =
        |turn: String| Vec::from_iter(cube::after(&numbered, &turn).bytes().map(usize::from));
    let turns = Vec::from_iter(
        names.iter().flat_map(|name| ["", "2", "'"].map(|end| sources(format!("{name}{end}")))),
    );
    (0..=most).find(|&left| is_within(signs, &turns, left))
}

#[test]
fn each_generator_counts_as_one_and_the_cube_may_end_rotated() {
    let cases = [
        (3, "M,U", 6),
        (3, "R,r,U", 4),
        (3, "U,D,R,L,F,B,M,E,S", 3),
        (3, "R,U,x", 4),
        (2, "R,U,D", 4),
        (4, "U,D,R,L,F,B,Uw,Rw,Fw", 3),
        (4, "Rw,Lw,U", 4),
    ];
    for (size, list, length) in cases {
        let (definition, names) =
            (built_in(size).with_generators(list).unwrap(), Vec::from_iter(list.split(',')));
        for moves in (0..4).map(|seed| scramble(&names, length, seed)) {
            let (puzzle, signs) =
                (position(&definition, &moves).unwrap(), cube::after(&cube::solved(size), &moves));
            let outcome = puzzle
                .search(Metric::Moves, Strategy::default(), &Budget::default())
                .unwrap()
                .outcome;
            let solution = outcome.shortest().unwrap();
            assert_eq!(Some(solution.len()), distance(&signs, &names, length), "{list}: {moves}");
            assert!(cube::is_solved(&cube::after(&signs, &spell(solution))), "{list}: {moves}");
        }
    }
}

#[test]
fn the_slice_turn_metric_counts_a_slice_or_a_wide_move_as_one() {
    let definition = built_in(3).with_generators("stm").unwrap();
    let h_perm = position(&definition, "M2 U M2 U2 M2 U M2").unwrap();
    assert_eq!(h_perm.solve(Metric::Moves, &Budget::default()).shortest().map(<[_]>::len), Some(7));
    let grade = position(&definition, "R2 L2 F").unwrap().grade(
        "b' z' M2",
        Metric::Moves,
        &Budget::default(),
    );
    assert!(matches!(grade.verdict, Verdict::Optimal { length: 2, .. }), "{grade:?}");
    // The order of the settings makes no difference.
    let later = built_in(3).with_goal("cross").unwrap().with_generators("stm").unwrap();
    assert_eq!(later, definition.with_goal("cross").unwrap());
}

#[test]
fn shorten_takes_moves_on_the_inverse_scramble() {
    let puzzle = position(&built_in(3), "R U F' D2 L B").unwrap();
    let shorten =
        |text| puzzle.shorten(text, Metric::Moves, Strategy::default(), &Budget::default(), |_| {});
    for text in ["B' L' (R U) // the end\nD2 (F')", "(R U F' D2 L B)", "(B' L') (D2 F) U' R'"] {
        assert_eq!(shorten(text).unwrap().outcome.shortest().map(<[_]>::len), Some(6), "{text}");
    }
    assert!(shorten("B' L' (R U)").is_err());
    let grade = puzzle.grade("B' L' (R U) D2 (F')", Metric::Moves, &Budget::default());
    assert!(grade.hint.unwrap().contains("inverse scramble"));
}

#[test]
fn a_link_sets_up_the_position_and_plays_the_moves() {
    let cross = built_in(3).with_goal("cross").unwrap();
    for (definition, moves) in
        [(built_in(3), "R U2 F'"), (cross, "R U2 F' D L B2"), (built_in(4), "Rw U")]
    {
        let puzzle = position(&definition, moves).unwrap();
        let solution = puzzle.solve(Metric::Moves, &Budget::default()).shortest().unwrap().to_vec();
        let link =
            puzzle.link(&solution, &Budget::default()).unwrap().replace('_', " ").replace('-', "'");
        let (setup, played) = link.split_once("&setup=").unwrap().1.split_once("&alg=").unwrap();
        assert_eq!((position(&definition, setup), played), (Ok(puzzle), &spell(&solution)[..]));
    }
    assert!("AA./.../...".parse::<Puzzle>().unwrap().link(&[], &Budget::default()).is_err());
}

#[test]
fn any_turn_of_an_inner_layer_counts_as_two() {
    let cases = [(4, "2R2 U2 2R2 Uw2 2R2 Uw2", 9), (5, "M2 2U'", 4), (6, "3R2", 2), (7, "2F3", 2)];
    for (size, moves, length) in cases {
        let mut puzzle = position(&built_in(size), "R").unwrap();
        assert_eq!(puzzle.play_text(moves).unwrap().len(), length, "{moves}");
    }
}
