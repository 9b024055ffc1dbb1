//! Texts that could pass for another puzzle are read as they were meant, or refused by name.

use fewest::Metric::Moves;
use fewest::Puzzle;
use fewest::slide::Motion;
use fewest::text::{Entry, Format, Options, ReadError, write};

use crate::wrappings::refusal;
use crate::{puzzle, shortest};

const CARS: &str = "..B.C./..B.C./AAB.../....../.DDD../......";

fn toward(goal: &str, rules: Option<Motion>, text: &str) -> Result<Puzzle, ReadError> {
    let mut options = Options::default();
    (options.goal, options.rules) = (Some(goal.into()), rules);
    Entry::parse(text, options).map(|entry| entry.puzzle().clone())
}

fn target(text: &str) -> String {
    let Puzzle::Slide(board) = puzzle(text) else { panic!("{text}") };
    let target = (0..board.pieces().len()).find(|&piece| board.is_target(piece));
    board.pieces()[target.unwrap()].label().into()
}

#[test]
fn a_goal_keeps_bars_in_their_lanes() {
    let at_exit = "....../....../....AA/....../....../......";
    assert_eq!(toward(at_exit, None, CARS), Ok(puzzle(CARS)));
    assert_eq!(toward(at_exit, Some(Motion::Lanes), CARS), Ok(puzzle(CARS)));
    assert_eq!(shortest(&toward(at_exit, Some(Motion::Blocks), CARS).unwrap(), Moves), Some(1));
    let down = toward("..../..../..B./..B.", None, "..B./AAB./..../....");
    assert_eq!(down, Ok(puzzle("start = '..B./AAB./..../....'\ntarget = 'B'\nexit = 'bottom'")));
    for goal in ["..../.AA./..../....", "..../..../..../..AA", "..../..AA/..B./..B."] {
        let error = toward(goal, None, "..B./AAB./..../....").unwrap_err();
        assert!(error.message().contains("setting `rules = blocks`"), "{goal}");
    }
}

#[test]
fn a_document_keeps_its_rules_under_any_goal() {
    let is_blocks = |puzzle| matches!(puzzle, Puzzle::Slide(it) if it.motion() == Motion::Blocks);
    assert_eq!(puzzle("start = 'AA./...'\ngoal = '.AA/...'"), puzzle("AA./..."));
    assert!(refusal("start = 'AA./...'\ngoal = '.../.AA'").contains("`rules = blocks`"));
    assert!(is_blocks(puzzle(r#"{"length": 1, "board": "AA./...", "goal": ".AA/..."}"#)));
    let blocks = "rules = 'blocks'\nstart = 'AA./...'\ngoal = '.../.AA'";
    assert!(is_blocks(toward(".AA/...", None, blocks).unwrap()));
}

#[test]
fn the_target_is_the_bar_that_can_be_meant() {
    for (text, label) in [
        ("AA.B..\n...B..\nrr.B..\n......\n.CCC..\n......", "r"),
        ("AA.B../...B../RR.B../....../.CCC../......", "R"),
        ("...B../...B../RR.B../....../.CCC../......", "R"),
        ("A..B../A..B../RR.B../....../.CCC../......", "R"),
        ("RR.B../...B../AA.B../....../.CCC../......", "A"),
        ("..BB../CC..../....../AA..../....../......", "A"),
        ("..BB../....../CC..../AA..../....../......", "A"),
    ] {
        assert_eq!(target(text), label, "{text}");
    }
    for text in [
        "AA.B../...B../ZZ.B../....../.CCC../......",
        "AA.B../...B../cc.B../....../.DDD../......",
        "AA.B../...B../xx.B../....../.CCC../......",
        "AA.B../...B../CC.B../....../.DDD../......",
        "XX.B..\n...B..\nAA.B..\n......\n.CCC..\n......",
        "RR.B../...B../CC.B../....../....../......",
    ] {
        assert!(refusal(text).contains("setting `target`"), "{text}");
    }
}

#[test]
fn a_doubtful_target_is_written_so_that_it_reads_back() {
    let board = puzzle("start = 'AA../RR../..../....'");
    for format in [Format::Line, Format::Grid] {
        let written = write(&board, None, format, None).unwrap();
        assert_eq!(target(written.text()), "*");
    }
}

#[test]
fn an_error_names_what_the_text_is() {
    for (text, cause) in [
        ("3 1 1 3\n3 1 1 3\n3 3 2 2\n3 3 4 4\n0 4 4 0", "shape codes"),
        ("2442\n2442\n2332\n2112\n1001", "shape codes"),
        ("2 4 4 2 2 4 4 2 2 3 3 2 2 1 1 2 1 0 0 1", "shape codes"),
        ("3\n2 0 2 H\n0 3 3 V\n4 2 2 H", "list of pieces"),
        ("X 2 0 2 h\nA 0 3 3 v", "list of pieces"),
        ("[(2, 0, 2, 'H'), (0, 3, 3, 'V')]", "list of pieces"),
        ("A 0 1 2 2\nB 0 0 2 1\nC 0 3 2 1", "list of pieces"),
        ("R U R' U' F2 D", "scramble"),
        ("1..=>&2?<3>", "no format"),
    ] {
        assert!(refusal(text).contains(cause), "{text}\n{}", refusal(text));
    }
}

#[test]
fn no_goal_is_likelier_than_one_that_is_a_swap_away() {
    for text in ["1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0", "2 1 3/4 5 6/7 8 0", "1 2 3/4 5 6/8 0 7"]
    {
        let note = Entry::parse(text, Options::default()).unwrap().note_if_unsolvable().unwrap();
        assert!(!note.contains("likelier"), "{text}");
    }
}

#[test]
fn a_goal_is_never_solved_apart_from_its_start() {
    let (start, goal) = ("1 2 3\n4 5 6\n7 0 8\n", "1 2 3\n4 5 6\n0 7 8\n");
    let all = |text: &str, options| {
        Vec::from_iter(
            Entry::parse_all(text, options).map(|entry| Some(entry.ok()?.puzzle().clone())),
        )
    };
    let meant = toward(goal, None, start).ok();
    for (text, count) in [
        (format!("{start}\nGoal:\n{goal}"), 1),
        (format!("Start (easy)\n{start}\nGoal (easy)\n{goal}"), 1),
        (format!("Start:\n{start}\nNow reach this\nGoal:\n{goal}"), 1),
        ("board = [[1,2,3],[4,5,6],[7,0,8]]\nsolved = [[1,2,3],[4,5,6],[0,7,8]]".into(), 1),
        (format!("Goal:\n{goal}\nPuzzle 1:\n{start}\nPuzzle 2:\n{start}"), 2),
    ] {
        assert_eq!(all(&text, Options::default()), vec![meant.clone(); count], "{text}");
    }
    for title in ["# The goal is to get the red car out:", "Target practice:"] {
        assert_eq!(puzzle(&format!("{title}\n{}", CARS.replace('/', "\n"))), puzzle(CARS));
    }

    let case = "1 1 1 1 3 2 3 2 3 1 3 2 2 3 1 2 2 2 3 1 2 1 3 3";
    for refused in [
        &format!("Start:\n{case}\nGoal:\n{case}\n"),
        r#"{"puzzle": "1 2 3/4 5 6/7 0 8", "goal_state": "1 2 3/4 5 6/0 7 8"}"#,
        r#"{"puzzle": "1 2 3 4 0 5 6 7 8 9 10 11 12 13 14 15", "size": "2x8"}"#,
        "board = ['..B.', 'AAB.', '....', 'CC..']\ntarget = 'C'",
        "######\n\n#@ * #\n\n# $. #\n\n######\n",
    ] {
        assert!(all(refused, Options::default()).iter().all(Option::is_none), "{refused}");
    }
    let mut pancakes = Options::default();
    pancakes.definition = fewest::permute::Definition::built_in("pancake:4").ok();
    for [start, goal] in [["Current:", "Goal position:"], ["", "Goal:"], ["# Start", "# Goal"]] {
        let text = format!("{start}\n2 1 3 4\n\n{goal}\n4 3 2 1\n");
        assert_eq!(all(&text, pancakes.clone()), [None], "{text}");
    }
    let wrapped = all("1. P2 P3\n   P4\n2. P2\n", pancakes.clone());
    assert_eq!(wrapped, all("P2 P3 P4\nP2\n", pancakes));
}
