use fewest::{Budget, Metric, Verdict};

use crate::puzzle;

const BOARD: &str = "....../..B.../AAB.../....../....../.....x";

fn verdict(board: &str, answer: &str, metric: Metric) -> Verdict {
    puzzle(board).grade(answer, metric, &Budget::default()).verdict
}

#[test]
fn every_notation_means_the_same() {
    for answer in [
        "B-1 A+4",
        "2 moves: B-1 A+4",
        "b-1,a+4",
        "BU1 AR4",
        "BU1AR4",
        "B up 1; A right 4",
        "B up, A right by 4 cells.",
        "B^1,A>4",
        "B↑1 → A→4",
        "B−1 A＋4",
        "move(B, up, 1)\nmove(A, right, 4)\n",
        "car,move\r\nB,-1\r\nA,4\r\n",
        "sep=,\r\ncar,move\r\nB,-1\r\nA,4\r\n",
        "\"sep=;\"\nB;-1\nA;4\n",
        "B:U A:RRRR",
        r#"["B-1", "A+4"]"#,
        r#"[["B", -1], ["A", 4]]"#,
        r#"[{"piece": "B", "direction": "up", "distance": 1}, {"car": "A", "move": 4}]"#,
        r#"{"status": "solved", "moves": ["B-1", "A+4"]}"#,
        r#"[{"Piece": "B", "Direction": "up", "note": "?"}, {"id": 2, "car": "A", "dir": "R", "spaces": 4.0}]"#,
        r#"[{"step": 1, "move": "B-1 # first"}, {"step": 2, "move": "A+4"}]"#,
        "Move #1: B up 1\nMove #2: A right 4.",
        "## Solution\n### Step 1: B-1\n### Step 2: A+4",
        "```\n1. Move B up 1  # clear the way\n2) **A+4**\n```",
    ] {
        assert!(
            matches!(verdict(BOARD, answer, Metric::Steps), Verdict::Optimal { length: 5, .. }),
            "{answer}"
        );
        assert!(
            matches!(verdict(BOARD, answer, Metric::Moves), Verdict::Optimal { length: 2, .. }),
            "{answer}"
        );
    }
}

#[test]
fn an_illegal_move_is_named_with_its_cause() {
    for (answer, number, cause) in [
        ("A+4", 1, "A would hit B at row 3, column 3"),
        ("B-2", 1, "B would leave the board"),
        ("B-1 A+5", 2, "setting `finish = out`"),
        ("B-1 A+99999999999999999999", 2, "setting `finish = out`"),
        ("B left 1", 1, "B is vertical"),
        ("B-1 Z+1", 2, "no piece is Z"),
        ("B-1\nStep #2: A up 9\nA+4", 2, "A is horizontal"),
        ("### Step 1: A right 4\nB-1 A+4", 1, "A would hit B"),
        (r##"["B-1", "A+4", "#", "Z+9"]"##, 3, "no piece is Z"),
        ("move(B, up, 1.5) move(A, right, 4)", 1, "`B, up, 1.5)"),
        (r#"["B-1", {"piece": "A", "direction": "right", "far": 4}]"#, 2, r#"{"far":4}"#),
        (r#"["B-1", {"piece": "A", "way": "left", "distance": 4}]"#, 2, r#"{"way":"left"}"#),
        (r#"[{"piece": "B", "dir": "up", "distance": 1, "steps": 9}]"#, 1, r#"{"steps":9}"#),
        (r#"["B-1", {}, "A+4"]"#, 2, "`{}` is not a move"),
        ("B-1 #A+4", 2, "`#A+4` is not a move"),
        ("B+0", 1, "no distance"),
        ("B-1 A+4 A-4 jump", 4, "`jump` is not a move"),
    ] {
        let Verdict::Illegal { first_illegal, reason, .. } = verdict(BOARD, answer, Metric::Moves)
        else {
            panic!("{answer}")
        };
        assert_eq!(first_illegal, number, "{answer}");
        assert!(reason.to_string().contains(cause), "{answer}: {reason}");
    }
}

#[test]
fn moves_count_as_written() {
    let longer = verdict(BOARD, "B-1 A+1 A+3", Metric::Moves);
    assert!(matches!(longer, Verdict::Longer { length: 3, optimum: Some(2), .. }));
    let Verdict::Unfinished { length: 5, optimum: Some(5), remaining, .. } =
        verdict(BOARD, "B-1 A+3 A-1", Metric::Steps)
    else {
        panic!()
    };
    assert_eq!(remaining.shortest().unwrap().len(), 2);
    assert!(matches!(verdict(BOARD, "B-1 A+4 A-1", Metric::Moves), Verdict::Unfinished { .. }));
}

#[test]
fn long_labels_are_not_mistaken_for_directions() {
    let board = ". . AL .\nA A AL .\n. . . .\n. . . .";
    for answer in ["AL+2 AR2", "ALD2 A+2", "AL down 2, A right 2"] {
        assert!(
            matches!(verdict(board, answer, Metric::Moves), Verdict::Optimal { .. }),
            "{answer}"
        );
    }
}

#[test]
fn rotation_moves_are_letters() {
    let board = "1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 3 3 3 3 3 3 3 3";
    for answer in ["DDHH", "d d h h", "D2 H2", "DDHH\n2\n", r#"["D", "D", "H", "H"]"#] {
        assert!(
            matches!(verdict(board, answer, Metric::Steps), Verdict::Optimal { length: 4, .. }),
            "{answer}"
        );
    }
    assert!(matches!(
        verdict(board, "DDHH\n3", Metric::Steps),
        Verdict::Illegal { first_illegal: 5, reason, .. } if reason.to_string().contains("symbol")
    ));
    assert!(matches!(
        verdict(board, "DDX", Metric::Steps),
        Verdict::Illegal { first_illegal: 3, .. }
    ));
}
