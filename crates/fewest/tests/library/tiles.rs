//! Numbered tiles: reading, parity, both metrics and the notations.

use fewest::Metric::{Moves, Pushes, Steps};
use fewest::slide::Motion;
use fewest::text::{Entry, Format, Options, ReadError, write};
use fewest::{Budget, Metric, Outcome, Puzzle, Strategy, Verdict};

use crate::support::tiles::Tiles;
use crate::{puzzle, read, shortest};

const EIGHT: &str = "0 1 3/4 2 5/7 8 6";
const FIFTEEN: &str = "1 2 3 4/5 6 0 8/9 10 7 11/13 14 15 12";

fn toward(goal: &str, text: &str) -> Result<Entry, ReadError> {
    let mut options = Options::default();
    options.goal = Some(goal.into());
    Entry::parse(text, options)
}

#[test]
fn lengths_and_parity_agree_with_the_reference() {
    for seed in 0..84 {
        let (rules, metric) = (Tiles::sample(seed), [Moves, Pushes, Steps][seed as usize % 3]);
        let rows = rules.goal.len() / rules.width;
        let start = Tiles::shuffled(rows, rules.width, 1000 + seed).goal;
        // Each unsolvable 8-puzzle costs the reference its whole space.
        let start = if rules.goal.len() == 9 && seed > 21 { rules.walk(seed, 99) } else { start };
        let truth = rules.shortest(&start, metric == Pushes);
        assert_eq!(shortest(&puzzle(&rules.document(&start)), metric), truth, "{seed}");
    }
}

#[test]
fn every_way_to_type_a_board_gives_the_same_puzzle() {
    let eights = [
        "3\n 0  1  3\n 4  2  5\n 7  8  6\n",
        "# one\n3\n0 1 3 # top\n4 2 5\n7 8 6\n",
        "013425786",
        "_13/425/786",
        ".13\n425\n786",
        "x 1 3 4 2 5 7 8 6",
        "* 1 3\r\n4 2 5\r\n7 8 6",
        "7  0 1 3 4 2 5 7 8 6",
        "[[0, 1, 3], [4, 2, 5], [7, 8, 6]]",
        "[[0 1 3]\n [4 2 5]\n [7 8 6]]",
        "[\n [0, 1, 3],\n [4, 2, 5],\n [7, 8, 6]\n]",
        "((0, 1, 3), (4, 2, 5), (7, 8, 6))",
        "(0, 1, 3, 4, 2, 5, 7, 8, 6)",
        "[0 1 3; 4 2 5; 7 8 6]",
        ",1,3\n4,2,5\n7,8,6",
        "\t1\t3\t\n4\t2\t5\t\n7\t8\t6\t",
        "0.0;1.0;3.0\n4.0;2.0;5.0\n7.0;8.0;6.0",
        "+---+---+---+\n|   | 1 | 3 |\n+---+---+---+\n| 4 | 2 | 5 |\n| 7 | 8 | 6 |\n+---+---+---+",
        "3x3:0,1,3,4,2,5,7,8,6",
        "Level 1\n00 01 03\n04 02 05\n07 08 06",
        "{\"rules\": \"tiles\", \"start\": \".13/425/786\", \"goal\": \"ordered\"}",
    ];
    for text in eights {
        assert_eq!(puzzle(text), puzzle(EIGHT), "{text}");
    }
    assert_eq!(puzzle("3x2:4,1,2,5,0,3"), puzzle("4 1 2\n5 0 3"));
    assert_eq!(puzzle("123\n456\n78."), puzzle("1,2,3\n4,5,6\n7,8,"));
    assert_eq!(puzzle("12.\n453\n786"), puzzle("1 2 0/4 5 3/7 8 6"));
    assert_eq!(shortest(&puzzle(".AC/DBE/GHF"), Moves), Some(4));
}

#[test]
fn a_list_has_a_puzzle_on_each_line_and_goes_on_after_a_bad_one() {
    let text = "1 0 1 3 4 2 5 7 8 6\n2 1 2 3 4 5 5 7 8 0\n9 1 2 3 4 5 6 7 0 8\n3\n1 2 3\n4 5 6\n7 8 0\n2\n1 2\n0 3\n";
    let lengths = read(text).into_iter().map(|entry| shortest(entry.ok()?.puzzle(), Moves));
    assert_eq!(Vec::from_iter(lengths), [Some(4), None, Some(1), Some(0), Some(1)]);
    // Its first row alone would be an 8-puzzle.
    let wide = Tiles { width: 9, goal: (0..18).collect() };
    let rows = wide.text(&wide.goal).replace('/', "\n");
    assert!(toward("blank-first", &rows).unwrap().puzzle().is_solved());
}

#[test]
fn a_wrong_list_names_what_is_missing_and_repeated() {
    let cases = [
        ("1 2 3\n4 5 5\n7 8 0", "line 2, column 5: 5 is repeated, and 6 is missing"),
        ("1 2 3/4 5 6/7 9 0", "`9` is no tile of a 3x3 board, and 8 is missing"),
        ("1 2 3/4 5 6/7 8 9", "and the blank is missing (see setting `empty`)"),
        ("ABC/DEE/GH.", "E is repeated, and F is missing"),
        ("1 2 3\n4 5\n6 7 8 0", "this row has"),
        ("4\n1 2 3\n4 5 6\n7 8 0", "the size is 4x4, but this board is 3x3"),
        ("1 2 3 4 5 0", "see setting `size`"),
    ];
    for (text, want) in cases {
        let error = text.parse::<Puzzle>().unwrap_err().to_string();
        assert!(error.contains(want), "{error}");
    }
    let huge = Tiles { width: 12, goal: (0..144).collect() };
    assert!(huge.text(&huge.goal).parse::<Puzzle>().unwrap_err().message().contains("128 tiles"));
    assert!(toward("spiral", EIGHT).unwrap_err().message().contains("ordered, blank-first, snail"));
}

#[test]
fn goals_have_names() {
    let snails = [
        "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7",
        "1 2 3 4/10 11 0 5/9 8 7 6",
        "1 2 3/10 11 4/9 0 5/8 7 6",
        "1 2/0 3/7 4/6 5",
    ];
    for text in snails {
        assert!(toward("snail", text).unwrap().puzzle().is_solved(), "{text}");
    }
    assert!(toward("Blank-First", "0 1 2/3 4 5").unwrap().notes().is_empty());
    assert_eq!(toward("1 2 3 4 5 6 7 8 0", EIGHT).unwrap().puzzle(), &puzzle(EIGHT));
    let part = toward("1../.../...", ".13/425/786").unwrap();
    assert!(matches!(part.puzzle(), Puzzle::Slide(board) if board.motion() == Motion::Blocks));
}

#[test]
fn parity_answers_at_once_and_says_why() {
    let rules = Tiles { width: 16, goal: (1..128).chain([0]).collect() };
    let mut swapped = rules.goal.clone();
    swapped.swap(0, 1);
    let blocks = "start = 'ABCD/EFGH/IJKL/MON.'\ngoal = 'ABCD/EFGH/IJKL/MNO.'";
    let cases = [
        (&rules.text(&swapped)[..], "odd number of swaps"),
        (blocks, "odd number of swaps"),
        ("2 3 1 0/", "cannot pass each other"),
        ("1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15", "setting `goal = blank-first`"),
    ];
    for (text, why) in cases {
        let entry = Entry::parse(text, Options::default()).unwrap();
        let report = entry.puzzle().search(Moves, Strategy::default(), &Budget::default()).unwrap();
        assert_eq!((report.outcome, report.stats.method), (Outcome::Unsolvable, "parity"));
        assert!(entry.note_if_unsolvable().unwrap().contains(why), "{text}");
    }
}

#[test]
fn an_answer_may_name_moves_or_tiles_or_the_blanks_way() {
    let judge = |text: &str, answer: &str, metric: Metric| match puzzle(text)
        .grade(answer, metric, &Budget::default())
        .verdict
    {
        Verdict::Optimal { length, .. } => format!("optimal {length}"),
        Verdict::Longer { length, .. } => format!("longer {length}"),
        Verdict::Illegal { first_illegal, reason, .. } => format!("{first_illegal}: {reason}"),
        other => format!("{other:?}"),
    };
    for answer in [
        "7:U 11:L 12:U",
        "DRD",
        "d r d",
        "7 11 12",
        "[7, 11, 12]",
        "7,11,12",
        "1. 7 up\n2. 11 left\n3. 12 up",
        "down, right, down",
    ] {
        assert_eq!(judge(FIFTEEN, answer, Moves), "optimal 3", "{answer}");
    }
    let line = "1 2 3/4 5 6/0 7 8";
    let answers = [
        ("8:L", Moves),
        ("8", Pushes),
        ("RR", Pushes),
        ("7 8", Pushes),
        ("RRR", Steps),
        ("5", Steps),
        ("8:R", Steps),
    ];
    assert_eq!(
        answers.map(|(answer, metric)| judge(line, answer, metric)),
        [
            "optimal 2",
            "optimal 1",
            "optimal 1",
            "longer 2",
            "3: the blank would leave the board at the right",
            "1: 5 is not in line with the blank",
            "1: 8 has no blank toward the right"
        ]
    );
    assert_eq!(judge(".AC/DBE/GHF", "A B E F", Moves), "optimal 4");
}

#[test]
fn analysis_has_the_references_counts_in_both_metrics() {
    let rules = Tiles::shuffled(2, 3, 5);
    let start = puzzle(&rules.document(&rules.walk(1, 30)));
    for metric in [Steps, Pushes] {
        let (analysis, truth) =
            (start.analyze(metric, &Budget::default()).unwrap(), rules.distances(metric == Pushes));
        let count = |distance| truth.values().filter(|&&own| own == distance).count() as u64;
        assert_eq!(
            analysis.distances(),
            Vec::from_iter((0..).map(count).take_while(|&count| count > 0))
        );
        assert_eq!(shortest(analysis.hardest().unwrap(), metric), truth.values().copied().max());
        assert_eq!(analysis.length(metric).map(|length| length as usize), shortest(&start, metric));
    }
    assert!(puzzle(FIFTEEN).analyze(Moves, &Budget::default()).is_err());
}

#[test]
fn what_is_written_reads_back() {
    let (snail, formats) =
        (toward("snail", EIGHT).unwrap(), [Format::Tiles, Format::Line, Format::Grid]);
    for start in [EIGHT, FIFTEEN, "1 0 2/", "1/0/2", "AB/.C"].map(puzzle) {
        for format in formats.into_iter().chain([Format::Json, Format::Toml]) {
            assert_eq!(puzzle(write(&start, Some("First"), format, None).unwrap().text()), start);
        }
    }
    assert!(formats.iter().all(|&format| write(snail.puzzle(), None, format, None).is_err()));
    assert_eq!(
        &puzzle(write(snail.puzzle(), None, Format::Toml, None).unwrap().text()),
        snail.puzzle()
    );
}

#[test]
fn pushes_are_steps_where_there_are_no_tiles() {
    let lanes = puzzle("..B./AAB./..../....");
    assert_eq!((lanes.counted_in(Pushes), shortest(&lanes, Pushes)), (Steps, Some(4)));
}
