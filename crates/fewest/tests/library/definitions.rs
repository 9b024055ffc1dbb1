use fewest::Metric::Moves;
use fewest::Puzzle;
use fewest::permute::Definition;
use fewest::text::{Options, Reader};

use crate::formats::as_saved;
use crate::{position, shortest};

const TWS: &str = "Name Three pieces\nSet P 3 3\nSolved\nP\n1 2 3\nEnd\n\nMove M\nP\n2 3 1\n1 0 0\nEnd\n\
                   MoveTransformation T\nP\n1 2 0\n1 0 0\nEnd\nMoveSequence S M T'\nMoveAlias N M\nMoveAlias Tv T";

const KPUZZLE: &str = r#"{
  "orbits": [{"orbitName": "P", "numPieces": 4, "numOrientations": 4}],
  "defaultPattern": {"P": {"pieces": [0, 1, 2, 3], "orientation": [0, 0, 0, 0], "orientationMod": [0, 0, 1, 2]}},
  "moves": {
    "A": {"P": {"permutation": [1, 0, 2, 3], "orientationDelta": [1, 0, 3, 3]}},
    "x": {"P": {"permutation": [1, 2, 3, 0], "orientationDelta": [0, 0, 0, 0]}}
  },
  "derivedMoves": {"C": "[A, B]", "B": "[x: A]", "D": "(A B)2"}
}"#;

fn after(definition: &str, moves: &str) -> String {
    definition.parse::<Definition>().unwrap().scrambled(moves).unwrap().to_string()
}

#[test]
fn each_block_indexes_twists_in_its_own_way() {
    assert_eq!(after(TWS, "M"), "2 3 1+1");
    assert_eq!(after(TWS, "T"), "2+1 3 1");
    assert_eq!(after(TWS, "S"), after(TWS, "N T'"));
    assert_eq!(after(KPUZZLE, "A"), "1+1 0 2+? 3+1%2");
    assert_eq!(after(KPUZZLE, "C D"), after(KPUZZLE, "A x A x' A' x A' x' A B A B"));
}

#[test]
fn rotations_and_duplicates_are_not_searched() {
    let generators =
        |text: &str| text.parse::<Definition>().unwrap().generators().collect::<Vec<_>>().join(" ");
    assert_eq!([generators(TWS), generators(KPUZZLE)], ["M T S", "A B C D"]);
}

#[test]
fn a_move_of_order_seven_has_six_names() {
    let ring: Definition = "cells = 7\nmoves.X = '(1 2 3 4 5 6 7)'".parse().unwrap();
    let undo = |times| {
        let outcome = Puzzle::Permute(ring.scrambled(&format!("X{times}'")).unwrap())
            .solve(Moves, &Default::default());
        outcome.shortest().unwrap()[0].to_string()
    };
    assert_eq!([1, 2, 3, 4, 5, 6].map(undo), ["X", "X2", "X3", "X3'", "X2'", "X'"]);
}

#[test]
fn definitions_and_positions_survive_being_saved() {
    for text in [TWS, KPUZZLE, include_str!("../../puzzles/cube3.toml")] {
        for (how, bytes) in as_saved(text) {
            assert_eq!(Definition::read(&bytes[..]), text.parse(), "{how}");
        }
    }
    let mut options = Options::default();
    options.definition = TWS.parse().ok();
    for text in [
        "Scramble my first\nP\n2 3 1\n0 0 1\nEnd",
        "scramblestate s\nP\n1, 2, 0,\n0, 0, 1\nend",
        "ScrambleAlg s\n  T T' # nothing yet\n M\nEnd",
        "{\n\"P\": {\n\"pieces\": [1, 2, 0],\n\"orientation\": [0, 0, 1]\n}\n}",
        "Easy:\n2 3\n1+1",
        "2;3;1+1",
        "M",
    ] {
        for (how, bytes) in as_saved(text) {
            let read: Vec<_> = Reader::new(&bytes[..], options.clone())
                .map(|entry| entry.map(|entry| entry.puzzle().clone()))
                .collect();
            assert_eq!(read, [position(&TWS.parse().unwrap(), "2 3 1+1")], "{how}\n{text}");
        }
    }
}

#[test]
fn a_position_reads_back_from_its_display() {
    for (text, moves) in
        [(TWS, "M T2"), (KPUZZLE, "A B x"), (include_str!("../../puzzles/cube3.toml"), "R U F'")]
    {
        let definition: Definition = text.parse().unwrap();
        let scrambled = definition.scrambled(moves).unwrap();
        assert_eq!(position(&definition, &scrambled.to_string()), Ok(Puzzle::Permute(scrambled)));
    }
}

#[test]
fn a_goal_is_another_position_or_a_mask() {
    let pancakes = Definition::built_in("pancake:5").unwrap();
    let reversed = pancakes.with_goal("5 4 3 2 1").unwrap();
    assert_eq!(shortest(&Puzzle::Permute(reversed.solved()), Moves), Some(1));
    let last_only = pancakes.with_goal("1 1 1 1 5").unwrap();
    for text in ["3 5 1 4 2", "1 5 1 1 1", "P5 P2"] {
        assert_eq!(shortest(&position(&last_only, text).unwrap(), Moves), Some(2), "{text}");
    }
}

#[test]
fn a_goal_may_ask_for_a_twist_whichever_piece_has_it() {
    let oriented = format!("{}{}", "? ".repeat(8), "?+0 ".repeat(12));
    let cube = Definition::built_in("cube:3").unwrap().with_goal(&oriented).unwrap();
    let length = |moves| shortest(&position(&cube, moves).unwrap(), Moves);
    assert_eq!(["R U D2", "F", "F R", "F B"].map(length), [0, 1, 2, 2].map(Some));

    let ring = |solved: &str, goal: &str| {
        let moves = "moves.A = '(1 2 3+1)'\nmoves.B = '(1+1 2+3)'";
        format!("cells = 3\ntwists = 4\nsolved = '{solved}'\ngoal = {goal}\n{moves}")
            .parse::<Definition>()
    };
    for goal in ["'?+1 ? ?'", "'c ?+2 ?'", "'?+1%2 ?+0 ?+?'", "['a ?+1 ?', '?+3 ?+3 a']"] {
        // Every position is as far from the goal as the nearest that meets it when it is played.
        let start = Puzzle::Permute(ring("a b c", goal).unwrap().solved());
        let moves = start.legal_moves(Moves);
        let successors = |puzzle: &Puzzle| {
            let after = |played| {
                let mut next = puzzle.clone();
                next.play(played).map(|()| next).unwrap()
            };
            moves.iter().map(after).collect()
        };
        let (_, distance) =
            crate::support::explore(vec![start.clone()], successors, Puzzle::is_solved);
        assert_ne!(distance, Some(0), "{goal}");
        assert_eq!(shortest(&start, Moves), distance, "{goal}");
        let analysis = start.analyze(Moves, &Default::default()).unwrap();
        assert_eq!(analysis.length(Moves).map(|length| length as usize), distance, "{goal}");
    }
    for (solved, goal, cause) in [
        ("a a b", "'a ?+0 ?'", "every piece a"),
        ("a b c", "['a ? ?', '?+1 ? ?']", "every piece a"),
        ("a+? b c", "'?+0 ? ?'", "ignores the twist of a"),
        ("a b c", "'?+4 ? ?'", "from 0 to 3"),
    ] {
        let error = ring(solved, goal).unwrap_err();
        assert!(error.message().contains(cause), "{goal}: {error}");
    }
}

#[test]
fn an_ignored_twist_travels_with_its_piece() {
    let definition: Definition =
        "Set P 2 2\nSolved\nP\n1 2\n? 0\nEnd\nMove S\nP\n2 1\nEnd\nMove F\nP\n1 2\n1 0\nEnd"
            .parse()
            .unwrap();
    let length = |moves| shortest(&Puzzle::Permute(definition.scrambled(moves).unwrap()), Moves);
    assert_eq!(["F", "F S", "S F S"].map(length), [0, 1, 3].map(Some));
}

#[test]
fn a_fault_is_reported_with_its_line_and_cause() {
    let deep = format!("Set P 2 1\nMove A\nP\n2 1\nEnd\nMoveSequence B {}A", "(".repeat(999));
    for (text, line, cause) in [
        ("Set P 2 1\nMove A\nP\n2 2\nEnd\nBlock\nP\n1\nEnd", 6, "`Block` is not supported"),
        ("Set P 2 1\nMove A\nP\n2 2\nEnd", 3, "each of the 2 cells"),
        ("Set P 2 1\nMove A\nP\n2 1\n0 1\nEnd", 3, "from 0 to 0"),
        ("Set P 2 1\nMove A\nP\n2 1 3\nEnd", 3, "3 numbers"),
        ("Set P 2 1\nMove A\nP\n2 1", 2, "no `End`"),
        ("Set P 99999999999 1", 1, "1024 cells"),
        ("Set P 2 1", 1, "no move"),
        (&deep, 6, "32 brackets"),
        (&KPUZZLE.replace("(A B)2", "(A B)9999"), 8, "16384 moves"),
        ("cells = 3\n[moves]\nA = '(1 2 4)'", 3, "no cell is named `4`"),
        ("cells = 3\n[moves]\nA = '(1 2)(2 3)'", 3, "twice"),
        ("cells = 3\ngoal = '1 2'\n[moves]\nA = '(1 2)'", 2, "2 pieces"),
        ("cells = 3\nformat = 2\n[moves]", 2, "format 2"),
        (&KPUZZLE.replace("[x: A]", "[x: C]"), 8, "defined first"),
        ("", 1, "no definition"),
    ] {
        let error = text.parse::<Definition>().unwrap_err();
        assert!(error.line() == line && error.message().contains(cause), "{text}\n{error}");
    }
    for (text, line, cause) in [
        ("Scramble s\nP\n1 1 3\nEnd", 2, "the set P has 2 of piece 1 here, but 1 when solved"),
        ("1 2 7", 1, "the set P has 1 of piece 7 here, but 0 when solved"),
        ("1 2", 1, "2 pieces"),
        ("2 1' 3", 1, "prime"),
        ("Start:\n2 3 1\n\nGoal:\n3 1 2", 2, "a start and its goal"),
        ("RandomScramble r\nEnd", 1, "not supported"),
        ("ScrambleAlg s\nM\nM Q\nEnd", 3, "`Q` is not a move"),
        ("((M T)999)999", 1, "limit"),
    ] {
        let error = position(&TWS.parse().unwrap(), text).unwrap_err();
        assert!(error.line() == line && error.message().contains(cause), "{text}\n{error}");
    }
}

#[test]
fn a_mask_keeps_twists_ignored() {
    let definition: Definition =
        "cells = 3\ntwists = 2\nsolved = '1+? 2+? 3+?'\nmoves.A = '(1 2+1)'".parse().unwrap();
    let masked = definition.with_goal("1 1 3").unwrap();
    assert!(["A", "2 1 3"].iter().all(|text| position(&masked, text).unwrap().is_solved()));
}

#[test]
fn twins_whose_twists_are_known_unevenly_are_refused_where_that_is_ambiguous() {
    let twins: Definition =
        "cells = 2\ntwists = 2\nsolved = '1 1'\nmoves.A = '(1 2)'".parse().unwrap();
    assert!(twins.with_goal("1+? 1").unwrap_err().message().contains("only some"));
    let matched =
        "cells = 3\ntwists = 2\nsolved = 'a a+? b'\ngoal.match = '1 2'\nmoves.A = '(1 2 3)'";
    assert!(matched.parse::<Definition>().unwrap_err().message().contains("only some"));
}

#[test]
fn a_sequence_of_rotations_is_a_rotation() {
    let definition: Definition = KPUZZLE.replace("(A B)2", "x x").parse().unwrap();
    assert!(definition.generators().eq(["A", "B", "C"]));
}

#[test]
fn twists_that_a_pattern_leaves_out_are_the_solved_ones() {
    let definition: Definition =
        KPUZZLE.replace(r#""orientation": [0, 0"#, r#""orientation": [1, 0"#).parse().unwrap();
    assert!(position(&definition, r#"{"P": {"pieces": [0, 1, 2, 3]}}"#).unwrap().is_solved());
}
