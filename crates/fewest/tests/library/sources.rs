//! Other programs' definitions mean what they mean to those programs.

use fewest::Metric::{Moves, Steps};
use fewest::Puzzle;
use fewest::permute::Definition;
use fewest::text::{Entry, Options};

use crate::{position, shortest};

const SWAPS: &str =
    "Set P 4 1\nMove A\nP\n2 1 3 4\nEnd\nMove B\nP\n1 3 2 4\nEnd\nMove C\nP\n1 2 4 3\nEnd\n";

fn definition(text: &str) -> Definition {
    text.parse().unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

fn generators(text: &str) -> String {
    definition(text).generators().collect::<Vec<_>>().join(" ")
}

fn entries(definition: &Definition, text: &str) -> Vec<Result<Entry, String>> {
    let mut options = Options::default();
    options.definition = Some(definition.clone());
    Entry::parse_all(text, options).map(|read| read.map_err(|error| error.to_string())).collect()
}

fn kpuzzle(moves: &[(&str, &str)]) -> Definition {
    let moves =
        moves.iter().map(|(name, rest)| format!(r#""{name}": {{"P": {{"permutation": {rest}}}}}"#));
    definition(&format!(
        r#"{{"orbits": [{{"orbitName": "P", "numPieces": 3, "numOrientations": 3}}],
            "defaultPattern": {{"P": {{"pieces": [0, 1, 2]}}}}, "moves": {{{}}}}}"#,
        moves.collect::<Vec<_>>().join(",")
    ))
}

#[test]
fn only_its_name_makes_a_rotation_or_an_alias() {
    for name in ["x2", "y'", "z", "UFv"] {
        assert_eq!(generators(&format!("{SWAPS}Move {name}\nP\n4 3 2 1\nEnd")), "A B C", "{name}");
    }
    assert_eq!(
        generators(&format!("{SWAPS}MoveSequence D E A\nMoveSequence E B C\nMoveAlias F E2")),
        "A B C E D"
    );
    assert_eq!(generators("cells = 3\nmoves.S = '(1 2 3)'\nrotations.r = '(1 2 3)'"), "S");
    let ring = definition("Set P 4 1\nMove R\nP\n2 3 4 1\nEnd\nMoveAlias half R2");
    assert_eq!(shortest(&position(&ring, "half").unwrap(), Steps), Some(2));
}

#[test]
fn twists_left_out_of_a_listed_set_are_zero() {
    let twisted = definition("Set P 2 2\nSolved\nP\n1 2\n1 1\nEnd\nMove T\nP\n1 2\n1 1\nEnd");
    assert_eq!(shortest(&position(&twisted, "Scramble s\nP\n1 2\nEnd").unwrap(), Moves), Some(1));
}

#[test]
fn commands_of_ksolve_are_applied_or_refused_while_they_are_in_force() {
    let ring = "Move R\nP\n2 3 4 1\nEnd\nParallelMoves\nA C\nEnd";
    let puzzle = definition(&format!("{}{ring}", SWAPS.replace("4 1\n", "4 0\n")));
    let cases = [
        ("", Ok(1)),
        ("QTM", Ok(2)),
        ("Slack 2", Ok(2)),
        ("HTM\nMoveLimits\nR* 0\nEnd", Ok(4)),
        ("MoveLimits\nR* 0\nA 0\nEnd", Ok(0)),
        ("MoveLimits\nR 0\nEnd", Err("`R 0`")),
        ("MoveLimits\nR* 1\nEnd", Err("MoveLimits")),
        ("MoveLimits\nR* 0", Err("no `End`")),
        ("MoveLimits End", Ok(1)),
        ("MaxDepth 3", Err("MaxDepth")),
        ("", Err("MaxDepth")),
        ("MaxDepth 999", Ok(1)),
    ];
    let text = cases.map(|(commands, _)| format!("{commands}\nScrambleAlg s\nR2\nEnd\n")).concat();
    let read = entries(&puzzle, &text);
    assert_eq!(read.len(), cases.len());
    assert!(read[2].as_ref().unwrap().notes()[0].contains("Slack"));
    for (entry, (commands, wanted)) in read.into_iter().zip(cases) {
        // The length 0 stands for no solution.
        match (entry.map(|entry| shortest(entry.puzzle(), entry.metric()).unwrap_or(0)), wanted) {
            (Err(error), Err(cause)) => assert!(error.contains(cause), "{commands}: {error}"),
            (length, wanted) => assert_eq!(length.ok(), wanted.ok(), "{commands}"),
        }
    }
}

#[test]
fn kpuzzle_may_list_a_move_again_and_move_sets_that_it_lacks() {
    let text = r#"{"orbits": [{"orbitName": "D", "numPieces": 2, "numOrientations": 12}],
        "defaultPattern": {"D": {"pieces": [0, 1], "orientation": [0, 0]}},
        "moves": {
            "U_PLUS_": {"D": {"permutation": [0, 1], "orientationDelta": [1, 0]}, "E": {"permutation": [0]}},
            "z": {"D": {"permutation": [1, 0]}}},
        "derivedMoves": {"U_PLUS_": "_", "D_PLUS_": "[z: U_PLUS_]", "ALL_PLUS_": "U_PLUS_ D_PLUS_"}}"#;
    let clock = definition(text);
    let length = |moves| shortest(&position(&clock, moves).unwrap(), Moves);
    assert_eq!(["U3+ D5- ALL0+", "U2- D2-", "ALL6+ U6+ D6-"].map(length), [2, 1, 0].map(Some));
    assert!(Entry::new(Puzzle::Permute(clock.solved())).notes()[0].contains("`E`"));
    let mistyped = text.replace(r#""z": {"D""#, r#""z": {"d""#);
    assert!(mistyped.parse::<Definition>().unwrap_err().message().contains("no set `d`"));
}

#[test]
fn a_definition_in_another_format_is_not_blamed_on_one_of_ours() {
    for (text, cause) in [
        ("A:=(1,2,3);\nB:=(3,4,5);\nGen:=[\nA,B\n];", "GAP"),
        ("# A cube\ncube := Group(\n( 1, 3, 8, 6),\n(9,11) );", "GAP"),
        ("Group((1,2), (2,3));", "GAP"),
        ("puzzle_type,allowed_moves\nring,\"{'r': [1, 0]}\"", "no format fits"),
        (r#"{"r": [1, 0]}"#, "no format fits"),
        ("[[1, 0], [0, 1]]", "no format fits"),
        ("name = 'a := b'\ncels = 2", "cels"),
        ("Name T\nMove A\nP\n2 1\nEnd", "the name of a set"),
    ] {
        let error = text.parse::<Definition>().unwrap_err();
        assert!(error.message().contains(cause), "{text}\n{error}");
    }
}

#[test]
fn kpuzzle_has_negative_twists_and_spare_sets() {
    let puzzle = kpuzzle(&[("T", r#"[0, 1, 2], "orientationDelta": [-1, 1, -3]"#)]);
    assert_eq!(puzzle.scrambled("T").unwrap().to_string(), "0+2 1+1 2");
    let spare = entries(
        &puzzle,
        r#"{"P": {"pieces": [0, 1, 2], "orientation": [-1, 1, 0]}, "Q": {"pieces": [0]}}"#,
    )
    .remove(0)
    .unwrap();
    assert!(spare.puzzle() == &position(&puzzle, "T").unwrap() && spare.notes()[0].contains("`Q`"));
    assert!(entries(&puzzle, r#"{"p": {"pieces": [0, 1, 2]}}"#)[0].is_err());
}

#[test]
fn cubing_js_spells_some_moves_in_its_own_way() {
    let (cycle, swap) = ("[1, 2, 0]", "[1, 0, 2]");
    let puzzle = kpuzzle(&[
        ("R_PLUSPLUS_", cycle),
        ("UR_PLUS_", cycle),
        ("U_SQ_", cycle),
        ("D_SQ_", "[0, 2, 1]"),
        ("_SLASH_", swap),
    ]);
    for (spelled, plain) in [
        ("R++ / R--", "R_PLUSPLUS_ _SLASH_ R_PLUSPLUS_'"),
        ("UR2-", "UR_PLUS_2'"),
        ("(-1, 1)/ (2,0)", "U_SQ_' D_SQ_ _SLASH_ U_SQ_2"),
    ] {
        assert_eq!(position(&puzzle, spelled), position(&puzzle, plain));
        assert!(
            position(&puzzle, spelled).is_ok() && definition(SWAPS).scrambled(spelled).is_err()
        );
    }
}

#[test]
fn a_question_mark_in_a_goal_is_any_piece() {
    let aimed = Definition::built_in("pancake:6").unwrap().with_goal("? ? ? 1 2 3").unwrap();
    for text in ["6 1 4 2 5 3", "? 1 ? 2 ? 3"] {
        assert_eq!(shortest(&position(&aimed, text).unwrap(), Moves), Some(4), "{text}");
    }
    let masked = aimed.with_goal("1 1 1 1 1 6").unwrap();
    assert!(Entry::new(Puzzle::Permute(masked.solved())).notes()[0].contains("mask"));
}

#[test]
fn loopover_may_be_in_letters() {
    let loopover = Definition::built_in("loopover:3x3").unwrap();
    for text in ["AHC\nDBF\nGEI", "ahc/dbf/gei", "A H C D B F G E I", "183\n426\n759"] {
        assert_eq!(position(&loopover, text), position(&loopover, "1 8 3 4 2 6 7 5 9"), "{text}");
    }
}
