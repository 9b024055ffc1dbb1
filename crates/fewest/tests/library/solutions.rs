//! A solution may use all that a scramble may, and still keeps the puzzle's rules.

use fewest::Metric::{Moves, Pushes, Steps};
use fewest::permute::Definition;
use fewest::{Budget, Metric, Puzzle, Verdict};
use rand::prelude::*;

use crate::puzzle;

fn scrambled(definition: &Definition, scramble: &str) -> Puzzle {
    Puzzle::Permute(definition.scrambled(scramble).unwrap())
}

fn cube(size: u8) -> Definition {
    Definition::built_in(&format!("cube:{size}")).unwrap()
}

/// The length of a solution, or else what is wrong with it. It makes no search.
fn judged(puzzle: &Puzzle, answer: &str, metric: Metric) -> String {
    match puzzle.grade(answer, metric, &Budget::default().with_deadline(|| true)).verdict {
        Verdict::Optimal { length, .. }
        | Verdict::Longer { length, .. }
        | Verdict::Unproved { length, .. } => length.to_string(),
        Verdict::Illegal { first_illegal, .. } => format!("illegal at {first_illegal}"),
        Verdict::Unfinished { .. } => "unfinished".into(),
        other => format!("{other:?}"),
    }
}

#[test]
fn rotations_wide_moves_and_slices_count_as_face_turns() {
    for (size, scramble, answer, face_turns, quarter_turns) in [
        (3, "D B R", "y F' R' D'", "3", "3"),
        (3, "U B", "Fw' L'", "2", "2"),
        (3, "R2", "l2 x2 z", "1", "2"),
        (3, "R L'", "M'", "2", "2"),
        (3, "U2 D2", "E2", "2", "4"),
        (3, "F B'", "S", "2", "2"),
        (3, "B D2 L", "L' D2 // first block\nB3 // rest\n(3f*)", "3", "6"),
        (3, "R U (2 HTM)", "-U.-R (2f, 2q)", "2", "2"),
        (3, "[R, U]", "[y: [U, F]]", "4", "4"),
        (3, "R U", "U'-R'", "illegal at 1", "illegal at 1"),
        (3, "R", "x y M done", "illegal at 4", "illegal at 4"),
        (2, "L D2", "D2 L'", "2", "3"),
        (2, "R", "z D'", "1", "1"),
    ] {
        let cube = scrambled(&cube(size), scramble);
        let lengths = [Moves, Steps].map(|metric| judged(&cube, answer, metric));
        assert_eq!(lengths, [face_turns, quarter_turns], "{answer}");
    }
}

#[test]
fn each_move_is_what_its_name_says() {
    for (name, meaning) in [
        ("x U x'", "F"),
        ("y F y'", "R"),
        ("z U z'", "L"),
        ("r", "L x"),
        ("M", "R L' x'"),
        ("E", "U D' y'"),
        ("S", "F' B z"),
    ] {
        let after = |moves| scrambled(&cube(3), &format!("R U F2 D {moves}"));
        assert_eq!(after(name), after(meaning), "{name}");
    }
}

#[test]
fn a_cube_is_left_as_it_is_held_so_moves_may_come_one_at_a_time() {
    let mut random = StdRng::seed_from_u64(1);
    for (size, names) in [(2, "U R F D L B x y z"), (3, "U R F D L B x y z u r f Dw Lw Bw M E S")] {
        let (cube, names) = (cube(size), Vec::from_iter(names.split(' ')));
        for _ in 0..20 {
            let mut pick = || {
                [*names.choose(&mut random).unwrap(), ["", "2", "'"].choose(&mut random).unwrap()]
                    .concat()
            };
            let moves = Vec::from_iter((0..12).map(|_| pick()));
            let (text, mut stepped) = (moves.join(" "), scrambled(&cube, ""));
            moves.iter().for_each(|played| _ = stepped.play_text(played).unwrap());
            assert_eq!(stepped, scrambled(&cube, &text), "{text}");

            let mut upright = stepped.clone();
            let face_turns = stepped.play_text(&format!("({text})'")).unwrap();
            face_turns.iter().for_each(|turn| upright.play(turn).unwrap());
            assert!(stepped.is_solved() && upright.is_solved(), "{text}");
        }
    }
}

#[test]
fn a_rotation_brings_in_no_other_face() {
    let two_faces = scrambled(&cube(3).with_generators("U,R").unwrap(), "R U");
    let half_turns = scrambled(&cube(3).with_generators("U,F2").unwrap(), "F2");
    let small = scrambled(&cube(2).with_generators("U,R").unwrap(), "R");
    for (cube, answer, wanted) in [
        (&two_faces, "U' y F'", "2"),
        (&two_faces, "U' y R", "illegal at 3"),
        (&two_faces, "x x' M", "illegal at 3"),
        (&two_faces, "Rw", "illegal at 1"),
        (&half_turns, "y L2", "1"),
        (&half_turns, "y L L", "illegal at 2"),
        (&small, "L'", "1"),
        (&small, "L U", "illegal at 2"),
    ] {
        assert_eq!(judged(cube, answer, Moves), wanted, "{answer}");
    }
}

#[test]
fn a_rotation_carries_no_piece_to_a_partial_goal() {
    let cross = cube(3).with_goal("? ? ? ? ? ? ? ? ? ? ? ? DR DF DL DB ? ? ? ?").unwrap();
    for (answer, wanted) in
        [("x2", "unfinished"), ("y'", "unfinished"), ("x2 D'", "unfinished"), ("x2 U'", "1")]
    {
        assert_eq!(judged(&scrambled(&cross, "D"), answer, Moves), wanted, "{answer}");
    }
}

#[test]
fn a_definitions_rotations_and_aliases_may_be_used() {
    let text = "Name T\nSet P 4 1\nSolved\nP\n1 2 3 4\nEnd\nMove A\nP\n2 1 3 4\nEnd\nMove B\nP\n1 3 2 4\nEnd\n\
                Move C\nP\n1 2 4 3\nEnd\nMove x\nP\n4 3 2 1\nEnd\nMoveAlias both A B\nMoveAlias wide A x\n";
    let row: Definition = text.parse().unwrap();
    for (scramble, answer, wanted) in [
        ("A", "x C", "1"),
        ("A", "x A", "unfinished"),
        ("x", "x", "unfinished"),
        ("B A", "both", "2"),
        ("A B", "both'", "2"),
        ("C A", "wide A", "2"),
    ] {
        assert_eq!(judged(&scrambled(&row, scramble), answer, Moves), wanted, "{answer}");
    }
    let fewer = scrambled(&row.with_generators("A,B").unwrap(), "A");
    assert_eq!(judged(&fewer, "both x A", Moves), "illegal at 3");
}

#[test]
fn a_minus_inverts_a_move_and_a_name_is_never_a_filler() {
    let wreath =
        "cells = 5\n[moves]\np0 = '(1 2 3)'\n1q = '(3 4 5)'\nnext = '(1 5)'".parse().unwrap();
    assert_eq!(judged(&scrambled(&wreath, "next.-1q.p0"), "-p0.1q.next", Steps), "3");
    assert_eq!(judged(&scrambled(&wreath, "1q'"), "(1q)", Steps), "1");
}

#[test]
fn the_blanks_letters_take_counts() {
    let tiles = puzzle("1 2 3/0 5 6/4 7 8");
    for (answer, metric, wanted) in [
        ("D R2", Moves, "3"),
        ("d1r2", Steps, "3"),
        ("D R2", Pushes, "2"),
        ("R2 L2 D R3", Moves, "illegal at 4"),
        ("D R0", Moves, "illegal at 2"),
        ("D R1.5", Moves, "illegal at 2"),
    ] {
        assert_eq!(judged(&tiles, answer, metric), wanted, "{answer}");
    }
}

#[test]
fn a_piece_may_be_named_by_all_its_letters() {
    let board = puzzle("..D../AAD../..D../...../.....");
    for answer in [
        "DDD+2 AA+3",
        "DD2 AAR3",
        "DDD down 2, AA right 3",
        "DD:DD aa+3",
        "D two cells down, A to the right by three",
    ] {
        assert_eq!(judged(&board, answer, Moves), "2", "{answer}");
    }
    assert_eq!(judged(&board, "D+2 AAA+3", Moves), "illegal at 2");
}

#[test]
fn a_count_after_a_bracket_is_no_rotation_and_a_numbered_layer_is_no_wide_move() {
    let twice = scrambled(&cube(3), "(R U)x2");
    assert_eq!(twice, scrambled(&cube(3), "R U R U"));
    assert_eq!(judged(&twice, r"(U\' R\')*2", Moves), "4");
    assert_eq!(judged(&twice, "(U' R') x2", Moves), "unfinished");
    for layers in ["-f1.r0", "r0", "f2.d2"] {
        assert!(cube(3).scrambled(layers).unwrap_err().message().contains("Santa"), "{layers}");
    }
}
