//! Goals by name, as facelets with `?` and up to some moves, and scrambles that keep them.

use std::collections::{HashMap, HashSet};

use fewest::levels::Scrambler;
use fewest::permute::Definition;
use fewest::{Budget, Metric, Puzzle};
use rand::RngExt;

use crate::cube_sizes::{built_in, facelets, scramble, spell};
use crate::support::{cube, random};
use crate::{position, shortest};

const FACES: [&str; 6] = ["U", "R", "F", "D", "L", "B"];

const CROSS: &str = "????U???? ????R??R? ????F??F? ?D?DDD?D? ????L??L? ????B??B?";
const F2L: &str = "????U???? ???RRRRRR ???FFFFFF DDDDDDDDD ???LLLLLL ???BBBBBB";
const OLL: &str = "UUUUUUUUU ???RRRRRR ???FFFFFF DDDDDDDDD ???LLLLLL ???BBBBBB";
const BLOCK: &str = "????U???? ????R???? ???FF?F?? D??DD?D?? ???LLLLLL ????BB??B";

/// Where a sticker that begins as an `e` must end on an `e`.
const EO: &str = ".e.e.e.e. ......... ...e.e... .e.e.e.e. ......... ...e.e...";
const DR: &str = "eeeeeeeee ......... ...s.s... eeeeeeeee ......... ...s.s...";

fn matches(pattern: &str, signs: &str) -> bool {
    pattern
        .replace(' ', "")
        .chars()
        .zip(signs.chars())
        .all(|(wanted, sign)| wanted == '?' || wanted == sign)
}

/// Scrambles of a few moves that each meet many goals, and miss many.
fn near_misses() -> impl Iterator<Item = String> {
    let words =
        ["U", "D", "R2", "R", "L", "F", "B2", "R U R'", "F R U R' U' F'", "R U R' U R U2 R'"];
    let mut random = random(3);
    (0..150).map(move |round| {
        String::from_iter(
            (0..1 + round % 3).map(|_| format!("{} ", words[random.random_range(0..words.len())])),
        )
    })
}

#[test]
fn named_goals_are_met_just_where_their_stickers_are() {
    // Each goal, as its stickers lie after the cube is turned so.
    let cases = [
        ("cross", CROSS, ""),
        ("cross-U", CROSS, "x2"),
        ("cross-R", CROSS, "z'"),
        ("cross-L", CROSS, "z"),
        ("cross-F", CROSS, "x"),
        ("cross-B", CROSS, "x'"),
        ("F2L", F2L, ""),
        ("oll", OLL, ""),
        ("fb", BLOCK, ""),
        ("eo", EO, ""),
        ("eo-rl", EO, "y"),
        ("eo-ud", EO, "x"),
        ("eoline", ".e.e.e.e. ......... ...e.e.F. .f.e.e.b. ......... ...e.e.B.", ""),
        ("eocross", ".e.e.e.e. .......R. ...e.e.F. .f.l.r.b. .......L. ...e.e.B.", ""),
        ("dr", DR, ""),
        ("dr-fb", DR, "x"),
        ("dr-rl", DR, "z"),
    ];
    for (name, pattern, rotation) in cases {
        let (mask, mut met) = (cube::after(&pattern.replace(' ', ""), rotation), 0);
        let definitions = [built_in(3), built_in(3).with_generators("stm").unwrap()]
            .map(|cube| cube.with_goal(name).unwrap());
        for moves in near_misses() {
            let is_met = matches(&mask, &cube::after(&mask, &moves));
            met += usize::from(is_met);
            for definition in &definitions {
                assert_eq!(
                    position(definition, &moves).unwrap().is_solved(),
                    is_met,
                    "{name}: {moves}"
                );
            }
        }
        assert!((1..150).contains(&met), "{name}");
    }
    assert!(built_in(3).with_goal("zbll").unwrap_err().message().contains("cross-any"));
}

#[test]
fn facelets_with_gaps_ask_only_for_the_stickers_that_they_show() {
    let (mut random, mut met) = (random(5), 0);
    for (seed, size) in (0..60).zip([3, 3, 2, 4].into_iter().cycle()) {
        let names: &[&str] = if size == 2 { &["U", "R", "F"] } else { &FACES };
        let whole = cube::after(&cube::solved(size), &scramble(names, 2, seed));
        let shown = 2 + seed as usize % 4;
        let pattern = String::from_iter(
            whole
                .chars()
                .map(|sign| if random.random_range(0..whole.len()) < shown { sign } else { '?' }),
        );
        let definition = built_in(size).with_goal(&pattern).unwrap();
        let moves = scramble(names, 3, 100 + seed);
        let (puzzle, signs) =
            (position(&definition, &moves).unwrap(), cube::after(&cube::solved(size), &moves));
        // Only the 4x4x4 has nothing that stays in place.
        let grips = ["", "x", "x2", "x'", "z", "z'"]
            .into_iter()
            .flat_map(|up| ["", "y", "y2", "y'"].map(|front| format!("{up} {front}")));
        let grips = Vec::from_iter(grips.take(if size == 4 { 24 } else { 1 }));
        let is_met =
            |signs: &str| grips.iter().any(|grip| matches(&pattern, &cube::after(signs, grip)));
        assert_eq!(puzzle.is_solved(), is_met(&signs), "{pattern} after {moves}");
        met += usize::from(puzzle.is_solved());
        let outcome = puzzle.solve(Metric::Moves, &Budget::default());
        assert!(
            is_met(&cube::after(&signs, &spell(outcome.shortest().unwrap()))),
            "{pattern} after {moves}"
        );
    }
    assert!((5..50).contains(&met), "{met}");
}

#[test]
fn facelets_give_the_lengths_of_the_named_goal() {
    let colours =
        |text: &str| text.replace('U', "y").replace('D', "w").replace('F', "g").replace('B', "b");
    for (name, pattern) in [("cross", CROSS), ("oll", OLL), ("fb", BLOCK)] {
        for text in [pattern.into(), pattern.replace(' ', "\n"), colours(pattern)] {
            let definitions = [name, &text].map(|goal| built_in(3).with_goal(goal).unwrap());
            let [named, drawn] = definitions.map(|cube| {
                shortest(&position(&cube, "F R U R' U' F' U D").unwrap(), Metric::Moves)
            });
            assert_eq!(named, drawn, "{text}");
        }
    }
    let fault = |text: &str| built_in(3).with_goal(text).unwrap_err().message().to_owned();
    assert!(fault(&CROSS[1..]).contains("53 facelets"));
    assert!(
        fault(&CROSS.replacen("????U????", "????U??U?", 1).replacen("????F", "?D??F", 1))
            .contains("no piece")
    );
    assert!(fault(&CROSS.replace("??R?", "??q?")).contains("no centre"));
}

#[test]
fn a_goal_may_leave_turns_of_a_face_to_make() {
    let length = |goal: &str| {
        let puzzle = position(&built_in(3).with_goal(goal).unwrap(), "U R U R' U R U2 R'").unwrap();
        shortest(&puzzle, Metric::Moves)
    };
    assert_eq!(
        ["up to U", "pll", "Up To U, D # either", "R, up to D"].map(length),
        [Some(7), Some(7), Some(7), Some(9)]
    );
    assert!(built_in(3).with_goal("up to y").is_err() && built_in(3).with_goal("up to Q").is_err());
}

#[test]
fn a_definition_names_goals_of_its_own() {
    let text = "cells = 4\ntwists = 2\n[moves]\nA = '(1 2+1 3 4+1)'\nB = '(1 2)'\n[goals]\n";
    let goals = "one = { solved = '1' }\nhalf = { placed = ['1 2'] }\nmore = { like = 'half', oriented = ['3 4'] }";
    let definition: Definition = format!("{text}{goals}").parse().unwrap();
    assert_eq!(Vec::from_iter(definition.named_goals()), ["half", "more", "one"]);
    let met = |goal| {
        let definition = definition.with_goal(goal).unwrap();
        ["1 3 2 4", "2+1 1+1 4 3", "2+1 1 4+1 3"]
            .map(|text| position(&definition, text).unwrap().is_solved())
    };
    assert_eq!(
        ["one", "half", "more"].map(met),
        [[true, false, false], [false, true, true], [false, true, false]]
    );
    for faulty in [
        "a = { solved = '9' }",
        "a = { like = 'b' }",
        "a = { solved = '1', placed = ['1 2'] }",
        "a = { cells = '1' }",
    ] {
        assert!(format!("{text}{faulty}").parse::<Definition>().is_err(), "{faulty}");
    }
}

fn keeping(definition: &Definition, goal: &str, count: usize) -> Vec<Puzzle> {
    let solved = Puzzle::Permute(definition.solved());
    let mut scrambler = Scrambler::new(&solved, Metric::Moves, 1).unwrap().keeping(goal).unwrap();
    let next = |_| {
        let (position, scramble) = scrambler.next_scramble(&Budget::default()).unwrap();
        let mut end = solved.clone();
        scramble.iter().for_each(|turn| end.play(turn).unwrap());
        assert_eq!(end, position);
        position
    };
    (0..count).map(next).collect()
}

#[test]
fn scrambles_keep_a_goal_and_nothing_more() {
    let cube = built_in(3);
    for (goal, pattern) in [("f2l", F2L), ("oll", OLL), (CROSS, CROSS)] {
        let all = HashSet::<_>::from_iter(keeping(&cube, goal, 6).iter().map(facelets));
        assert!(all.len() > 4 && all.iter().all(|signs| matches(pattern, signs)), "{all:?}");
    }
    let domino = cube.with_goal("dr").unwrap();
    assert!(
        keeping(&cube, "dr", 3)
            .iter()
            .all(|puzzle| position(&domino, &puzzle.to_string()).unwrap().is_solved())
    );

    let mut counts = HashMap::new();
    for puzzle in keeping(&Definition::built_in("pancake:5").unwrap(), "1 1 1 4 4", 1200) {
        *counts.entry(puzzle.to_string()).or_insert(0) += 1;
    }
    assert!(
        counts.len() == 12 && counts.values().all(|count| (65..135).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn scrambles_keep_a_goal_that_names_pieces_after_its_wildcards() {
    let goal = format!("{}{}UR UF", "? ".repeat(8), "?+0 ".repeat(10));
    assert_eq!(keeping(&built_in(3), &goal, 20).len(), 20);

    let (cube, one_flip) =
        (built_in(3).solved(), format!("{}{}?+1", "? ".repeat(8), "?+0 ".repeat(11)));
    let scrambler = Scrambler::new(&Puzzle::Permute(cube), Metric::Moves, 1).unwrap();
    assert!(scrambler.keeping(&one_flip).unwrap().next_scramble(&Budget::default()).is_err());
}
